"""Looking for the one misprint that keeps a line from being legal."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from succession_chess.messages import Message, Notify
from succession_chess.pgn.draft import WrittenLine
from succession_chess.pgn.errors import Page, PgnError, Suggestion
from succession_chess.pgn.letters import Letters, Step
from succession_chess.pgn.resolving import Break, play
from succession_chess.rules import SQUARES, WHITE, Move, Position, spelling, square_name
from succession_chess.rules.notation import FIGURINES, translate_san
from succession_chess.rules.pieces import EMPTY

_BUDGET = 100_000
"""The moves that the search may try in one game. A count, so that every machine finds the same."""
_REACH = 200
"""How many half-moves before the illegal one the misprint may be."""
_SUGGESTIONS = 5
_SIGNALS = {"1-0": ("e4", "d5"), "0-1": ("d4", "e5"), "1/2-1/2": ("d4", "d5", "e4", "e5")}
"""Where the kings are put to tell an electronic board the result."""


class _Change(NamedTuple):
    ply: int
    steps: list[Step]
    """The whole line, with the change made."""


class Mender:
    """Explains or mends the broken lines of one game."""

    def __init__(self, page: Page, letters: Letters, main: WrittenLine, result: str) -> None:
        self.page = page
        self.letters = letters
        self.main = main
        self.result = result
        self.budget = _BUDGET

    def error(self, broken: Break) -> PgnError:
        if self._is_signal(broken):
            what = Message("pgn.king_signal", what=broken.describe(self.letters))
            return self.page.error(broken.culprit.offset, what)
        changes = islice(self._changes(broken), _SUGGESTIONS)
        suggestions = tuple(self._suggestion(broken, change) for change in changes)
        what = broken.describe(self.letters)
        if suggestions:
            best = suggestions[0]
            what = Message("pgn.suggestion", what=what, old=best.old, new=best.new)
        return self.page.error(broken.culprit.offset, what, suggestions)

    def mend(self, broken: Break, notify: Notify) -> list[Step]:
        """The line with its likeliest change, or else up to its last legal move."""
        what = broken.describe(self.letters)
        if self._is_signal(broken):
            notify(self.page.notice(broken.culprit.offset, Message("pgn.signal_cut", what=what)))
            return broken.steps
        if change := next(self._changes(broken), None):
            old, new, _, _ = self._suggestion(broken, change)
            what = Message("pgn.repaired", what=what, old=old, new=new)
            notify(self.page.notice(broken.moves[change.ply].offset, what))
            return change.steps
        what = Message("pgn.cut", what=what, count=len(broken.moves) - len(broken.steps))
        notify(self.page.notice(broken.culprit.offset, what))
        return broken.steps

    def _is_signal(self, broken: Break) -> bool:
        """Whether the game only breaks off at the kings' steps to the centre after its end."""
        rest = broken.moves[len(broken.steps) :]
        if broken.moves is not self.main.moves or len(rest) > 2 or broken.start.variant.size != 8:
            return False
        centre = [SQUARES[name] for name in _SIGNALS.get(self.result, ())]
        for written in rest:
            meanings = self.letters.meanings[written.text]
            if not any(each.kind == "K" and each.target in centre for each in meanings):
                return False
        return True

    def _suggestion(self, broken: Break, change: _Change) -> Suggestion:
        position, written = broken.before(change.ply), broken.moves[change.ply]
        return Suggestion(
            self.letters.quote(position, written),
            self.letters.spell(position, change.steps[change.ply][0]),
            *self.page.locate(written.offset),
        )

    def _changes(self, broken: Break) -> Iterator[_Change]:
        """Each change of one move that makes the line legal: nearest spelling, then latest move."""
        doubtful: list[_Change] = []
        convincing = False
        for _, ply, move in sorted(self._candidates(broken), key=lambda each: each[0]):
            if self.budget <= 0:
                break
            after = broken.before(ply).after(move)
            rest = play(after, islice(broken.moves, ply + 1, None), self.letters)
            self.budget -= len(rest) + 1
            if ply + 1 + len(rest) < len(broken.moves):
                continue
            change = _Change(ply, [*broken.steps[:ply], (move, after), *rest])
            self.budget -= len(change.steps) // 4
            if _captures_as_written(broken, change):
                convincing = True
                yield change
            elif len(doubtful) < _SUGGESTIONS:
                doubtful.append(change)
        if not convincing:
            yield from doubtful

    def _candidates(self, broken: Break) -> Iterator[tuple[int, int, Move]]:
        """Every other move at each half-move, the latest first, with its distance from the text."""
        if self.letters.is_word(broken.culprit):
            return
        last = len(broken.steps)
        floor = self.budget // 2  # the other half is for trying them
        for ply in range(last, max(-1, last - _REACH), -1):
            if self.budget <= max(floor, 0):
                return
            position, written = broken.before(ply), broken.moves[ply]
            if written.by_black and position.turn == WHITE:
                continue
            meant = [move for move, _ in self.letters.steps(position, written.text)]
            for move in position.legal_moves():
                if ply == last and move in meant:
                    yield 0, ply, move  # the text was right, but ambiguous
                elif move not in meant:
                    self.budget -= 3
                    yield self._distance(position, move, written.text), ply, move

    def _distance(self, position: Position, move: Move, text: str) -> int:
        """How many characters of the text must change, keeping to its style, to spell the move."""
        meanings, typed = self.letters.meanings[text], spelling.plain(text)
        if typed[:1] in FIGURINES:
            typed = translate_san(FIGURINES[typed[0]].strip("P"), self.letters.notation) + typed[1:]
        if meanings and meanings[0].wing:
            typed = meanings[0].wing
        if meanings and meanings[0].file is not None and meanings[0].rank is not None:
            kind = position.board[move.origin].upper().strip("P") if meanings[0].kind else ""
            spelt = kind + square_name(move.origin) + square_name(move.target) + move.promotion
            typed = typed.replace("-", "").replace("x", "")
        else:
            spelt = position.san(move).rstrip("+#")
        spelt = translate_san(spelt, self.letters.notation)
        return _edits(typed.replace("=", ""), spelt.replace("=", ""))


def _captures_as_written(broken: Break, change: _Change) -> bool:
    """Whether the moves after the change capture just where they say so, if any says so at all."""
    marked = ["x" in spelling.plain(written.text) for written in broken.moves]
    empty = [position.board.count(EMPTY) for _, position in change.steps]
    later = range(change.ply + 1, len(marked))
    return not any(marked) or all(marked[n] == (empty[n] > empty[n - 1]) for n in later)


def _edits(one: str, other: str) -> int:
    """Levenshtein's distance."""
    row = list(range(len(other) + 1))
    for count, letter in enumerate(one, 1):
        above, row = row, [count]
        for index, counterpart in enumerate(other):
            replaced = above[index] if letter == counterpart else above[index] + 1
            row.append(min(replaced, above[index + 1] + 1, row[-1] + 1))
    return row[-1]
