"""From a game's text to its draft."""

import re
from collections import Counter
from functools import cached_property

from succession_chess.decoding import UNDECODED
from succession_chess.messages import Message
from succession_chess.pgn import glyphs, limits, positions, sublines, syntax, tokens
from succession_chess.pgn.draft import LEAD, Draft, Written, WrittenLine
from succession_chess.pgn.errors import Fault, excerpt
from succession_chess.pgn.syntax import compiled
from succession_chess.pgn.tags import read_header, read_tag

_REMARKS = 5
"""The most notices of one kind that a game gives."""


class _Stop(Exception):
    def __init__(self, offset: int, kind: str, **values: object) -> None:
        self.fault = Fault(offset, Message(kind, **values))


def drafts(text: str, excess: Fault | None = None) -> list[Draft]:
    """One draft, or two if a space may be inside a move or between two: `e4 - e5`, `N c6`."""
    if excess:
        # What came before is kept, unless reading it would hold the refusal up.
        draft = _parse(text, join=True) if len(text) <= limits.COMMENT else Draft()
        draft.fault = excess
        return [draft]
    if (preface := positions.preface_of(text)) is not None:
        position = Draft()
        position.main.preface.append(preface)
        return [position]
    joined = _parse(text, join=True)
    return [joined, _parse(text, join=False)] if joined.spaced else [joined]


def _parse(text: str, join: bool) -> Draft:
    parser = _Parser(text, join)
    try:
        parser.run()
    except _Stop as stop:
        parser.draft.fault = stop.fault
    if undecoded := UNDECODED.search(text):
        parser.draft.fault = Fault(undecoded.start(), Message("pgn.undecoded"))
    return parser.draft


class _Parser:
    """Each method named after a kind of token takes one, and may move `at` beyond it."""

    def __init__(self, text: str, join: bool) -> None:
        self.join = join
        self.text = syntax.visible(text)
        self.original = text
        self.draft = Draft()
        self.lines = [self.draft.main]
        self.comments = self.draft.main.preface
        """Where the next comment belongs."""
        self.comment_length = 0
        self.at = read_header(text, 0)[1]
        self.count = 0
        self.remarked = Counter[str]()
        self.pending_number: int | None = None
        self.pending_dots = 0
        self.forks: dict[str, tuple[WrittenLine, int]] = {}
        """For each label of a sub-line, the line and the move that its alternatives replace."""

    def run(self) -> None:
        next_token = tokens.pattern().match
        while token := next_token(self.text, self.at):
            kind = token.lastgroup or ""
            self.at = token.end()
            if kind != "usual" and self._subline(token.start(kind)):
                continue
            if kind == "usual":
                if token[1]:
                    self.pending_number, self.pending_dots = int(token[1]), len(token[2])
                self.move(token[kind], token.start(kind))
            elif kind == "move" and compiled(tokens.NOVELTY).fullmatch(token[kind]):
                self.move(token[kind][:-1], token.start(kind))
                self.at -= 1  # so that the N is read next, as a glyph
            else:
                self._take(kind, token[kind], token.start(kind))
        self._leave_sublines()
        if len(self.lines) > 1:
            raise _Stop(self.lines[-1].offset, "pgn.open_variation")

    def _take(self, kind: str, text: str, offset: int) -> None:
        if kind != "move" and self._skip_prose(offset):
            return
        if kind in ("move", "symbol", "word") and self._spaced_move(offset):
            return
        if kind not in ("ignored", "sign"):
            getattr(self, kind)(text, offset)

    def move(self, text: str, offset: int) -> None:
        self.count += 1
        if self.count > limits.MOVES:
            self.draft.main.moves.clear()  # a refusal should not wait for them to be played
            raise _Stop(offset, "pgn.too_many_moves", limit=limits.MOVES)
        move = Written(text, offset, self.pending_number, self.pending_dots > 1)
        if self.comments and (last := self.comments[-1].rstrip()).endswith(LEAD):
            move.lead = last.removesuffix(LEAD)
            self.comments.pop()
        self.lines[-1].moves.append(move)
        self.draft.texts.add(text)
        self.comments, self.comment_length = move.comments, 0
        self.pending_number, self.pending_dots = None, 0

    def dash(self, text: str, offset: int) -> None:
        """A null move, as a word processor or ChessForge has it. Elsewhere it is punctuation."""
        moves = self.lines[-1].moves
        if self.pending_number is not None:
            is_null = self.pending_dots > 0
        else:
            after_white = moves and moves[-1].number is not None and not moves[-1].by_black
            is_null = bool(after_white and compiled(tokens.NULL_IS_DUE).match(self.text, self.at))
        if is_null:
            self.move(text[:2], offset)

    def number(self, text: str, offset: int) -> None:
        if self.pending_dots and compiled(r"(?<=\. )[0-9]+(?![0-9.…])").match(self.text, offset):
            self.move(text, offset)  # where a move is due, as in "5. 44"
            return
        self.pending_number, self.pending_dots = int(text.rstrip(".-º°")), 0
        if len(self.lines) == 1 and self.text.startswith(")", self.at):
            self.at += 1

    def dots(self, text: str, offset: int) -> None:
        if self.pending_number is not None or not self.lines[-1].moves:
            self.pending_dots += len(text) if text != "…" else 3

    def word(self, text: str, offset: int) -> None:
        if text == "}":
            raise _Stop(offset, "pgn.stray_brace")
        heading = compiled(rf"[^{{}}]{{1,500}}?(?={syntax.FIRST_MOVE})")
        at_top = not self.count and self.pending_number is None and len(self.lines) == 1
        if at_top and (match := heading.match(self.text, offset)):
            self.at = match.end()
        elif sentence := self._sentence(offset):
            self.at = offset + len(sentence)
            self.command(sentence, offset)
            self._remark(offset, "pgn.sentence", text=excerpt(sentence))
        elif text.isalpha() and (more := compiled(rf" {syntax.WORD}").match(self.text, self.at)):
            self.at = more.end()
            self.move(excerpt(text + more[0]), offset)  # so that "The move" is not mended as one
        else:
            self.move(excerpt(text), offset)  # it fails as a move, and can be mended as one

    def result(self, text: str, offset: int) -> None:
        self._leave_sublines()
        is_alone_in_brackets = len(self.lines) == 2 and not self.lines[-1].moves
        if len(self.lines) == 1 or is_alone_in_brackets:
            self.draft.result = syntax.result(text)

    def nag(self, text: str, offset: int) -> None:
        self._glyph(int(text.lstrip("\\$")))

    def symbol(self, text: str, offset: int) -> None:
        if text.isalpha() and self.pending_number is not None:
            self.move(text, offset)  # the N of "2. N f3" is no novelty
        else:
            self._glyph(glyphs.typed(text))

    def comment(self, text: str, offset: int) -> None:
        self.at, closed = syntax.comment_end(self.text, offset)
        if not closed:
            if self.at - offset > limits.COMMENT + 1:
                raise _Stop(offset, "pgn.long_comment", limit=limits.COMMENT)
            raise _Stop(offset, "pgn.open_comment")
        text = self.original[offset + 1 : self.at - 1]
        self.command(text, offset)
        is_unpaired = text.count("{") > text.count("}")
        if is_unpaired and compiled(syntax.ANY_MOVE).search(text, 0, text.rindex("{")):
            self._remark(offset, "pgn.brace_in_comment")

    def semicolon(self, text: str, offset: int) -> None:
        if sublines.follows(self.text, self.at, self.forks):
            return
        if self._begins_sibling(offset):
            self._leave_sublines()
            bracket = self.lines[-1].offset
            self.closing(text, offset)
            self._open(bracket)
        elif offset not in self._separators:
            self.at = syntax.line_end(self.text, offset)
            self._rest_of_line(self.text[offset : self.at], offset)

    def _rest_of_line(self, text: str, offset: int) -> None:
        if self.count and compiled(tokens.HIDDEN_MOVES).match(text):
            self._remark(offset, "pgn.semicolon")
        self.command(text[1:], offset)

    def command(self, text: str, offset: int) -> None:
        self.comment_length += len(text)
        if self.comment_length > limits.COMMENT:
            raise _Stop(offset, "pgn.long_comment", limit=limits.COMMENT)
        self.comments.append(text)

    def escape(self, text: str, offset: int) -> None:
        if not self._begins_line(offset):
            self.at = offset + 1
            self.move("%", offset)

    def opening(self, text: str, offset: int) -> None:
        if text == "[" and (tag := read_tag(self.original, offset)):
            self.at = tag[2]
            self.comments.clear()  # what stands among the tags is no preface
            return
        self._open(offset)
        if text == "(" and (aside := compiled(tokens.ASIDE).match(self.text, self.at)):
            has_words = compiled(rf"{syntax.WORD}|(?i:^(?:or|if|o|si)$)").search(aside[1])
            is_known = compiled(syntax.REMARK).fullmatch(aside[1])
            if has_words and not is_known and not compiled(syntax.ANY_MOVE).search(aside[1]):
                self.at = aside.end()
                self.command(aside[1], offset)

    def _open(self, offset: int, instead_of: Written | None = None) -> WrittenLine:
        if len(self.lines) > limits.NESTING:
            raise _Stop(offset, "pgn.too_deep", limit=limits.NESTING)
        line = WrittenLine(offset)
        if moves := self.lines[-1].moves:
            (instead_of or moves[-1]).variations.append(line)
        elif self.text[offset] == "[":
            raise _Stop(offset, "pgn.bad_tag", text=excerpt(self.text[offset:].partition("\n")[0]))
        self.lines.append(line)
        self.comments, self.comment_length = line.preface, 0
        self.pending_number, self.pending_dots = None, 0
        return line

    def closing(self, text: str, offset: int) -> None:
        self._leave_sublines()
        if len(self.lines) == 1:
            raise _Stop(offset, "pgn.stray_bracket", text=text)
        line, outer = self.lines.pop(), self.lines[-1]
        self.pending_number, self.pending_dots = None, 0
        if not outer.moves:
            if line.moves:
                raise _Stop(line.offset, "pgn.early_variation")
            self.comments = outer.preface
        else:
            move = outer.moves[-1]
            if not line.moves:
                move.variations.pop()
                for nag in line.glyphs:
                    self._glyph(nag)
            # In the tree, a variation on a variation's first move stands beside it, not inside.
            beside = len(outer.moves) == 1 and len(self.lines) > 1
            inside = move.variations and not beside
            self.comments = move.variations[-1].afterword if inside else move.comments
        self.comment_length = sum(map(len, self.comments))
        if not line.moves:
            for comment in line.preface:
                self.command(comment, offset)

    def _subline(self, offset: int) -> bool:
        """Take a label. The first goes on with the line, and the others are its variations."""
        if not (label := sublines.label_at(self.text, offset, self.forks)):
            return False
        self.at = offset + len(label) + 1
        fork = self.forks.get(sublines.elder(label) or "")
        if not fork or fork[0] not in self.lines or fork[1] == len(fork[0].moves):
            self.forks[label] = self.lines[-1], len(self.lines[-1].moves)
            return True
        outer, index = self.forks[label] = fork
        while self.lines[-1] is not outer and self.lines[-1].is_labelled:
            self.lines.pop()
        if self.lines[-1] is not outer:
            raise _Stop(self.lines[-1].offset, "pgn.open_variation")
        self._open(offset, outer.moves[index]).is_labelled = True
        return True

    def _leave_sublines(self) -> None:
        while self.lines[-1].is_labelled:
            self.lines.pop()

    def _spaced_move(self, offset: int) -> bool:
        """Take a move that goes on past the token, after a space."""
        match = compiled(syntax.SPACED).match(self.text, offset) if self.join else None
        if not match or match.end() <= self.at or len(parts := match[0].split()) == 1:
            return False
        self.at = match.end()
        self.move(" ".join(parts), offset)
        self.draft.spaced = True
        return True

    def _sentence(self, offset: int) -> str | None:
        """Whole sentences after a move, if they name no move themselves."""
        if not self.count or self.pending_number is not None or not self.text[offset].isupper():
            return None
        match = compiled(tokens.SENTENCE).match(self.text, offset)
        if not match or compiled(syntax.ANY_MOVE).search(match[0]):
            return None
        return match[0] if len(match[0].split()) > 1 else None

    def _begins_sibling(self, offset: int) -> bool:
        """Whether the semicolon is that of `[1...c5 2.Nf3; 1...e6]`, where the numbers go back."""
        line = next(line for line in reversed(self.lines) if not line.is_labelled)
        if line is self.draft.main or not line.moves:
            return False
        match = syntax.moves_after_semicolon(self.text, offset, self.text[line.offset])
        if not match:
            return False
        dots = match[2] or ""
        by_black = "…" in dots or dots.count(".") > 1
        return (int(match[1]), by_black) == (line.moves[0].number, line.moves[0].by_black)

    @cached_property
    def _separators(self) -> set[int]:
        """The semicolons of a newspaper's `1. e4, e5; 2. Nf3, Nc6; 3. Bb5`. One is no habit."""
        glued = (match.start() for match in re.finditer(r"(?<=[\w+#!?]);(?= ?[0-9])", self.text))
        found = {at for at in glued if syntax.moves_after_semicolon(self.text, at)}
        return found if len(found) > 1 else set()

    def _glyph(self, nag: int) -> None:
        line = self.lines[-1]
        holder = line.moves[-1] if line.moves else line
        if nag not in holder.glyphs:
            holder.glyphs += (nag,)

    def _begins_line(self, offset: int) -> bool:
        before = self.text[max(0, offset - 200) : offset]
        return not before.rpartition("\n")[2].strip()

    def _skip_prose(self, offset: int) -> bool:
        """Pass over a heading or a sentence that has a line to itself."""
        could_be = compiled(syntax.PROSE_START).match(self.text, offset)
        if not could_be or not self._begins_line(offset):
            return False
        line = self.text[offset : syntax.line_end(self.text, offset)]
        if not syntax.is_prose(line, syntax.is_resumed(self.text, offset + len(line))):
            return False
        self.at = offset + len(line)
        if self.count:
            self.draft.result = syntax.final_result(line) or self.draft.result
        if self.count or not compiled(syntax.NUMBERED).search(self.text, self.at, self.at + 2000):
            self._remark(offset, "pgn.prose", text=excerpt(line))
        return True

    def _remark(self, offset: int, kind: str, **values: object) -> None:
        self.remarked[kind] += 1
        if self.remarked[kind] <= _REMARKS:
            self.draft.remarks.append(Fault(offset, Message(kind, **values)))
