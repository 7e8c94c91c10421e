"""An annotator's prose as paragraphs: one for a move played, and one for a side line."""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from succession_chess.pgn import Game, Node
from succession_chess.pgn.attribution import CLOSING, Attribution
from succession_chess.pgn.sentences import ends_sentence, last_sentence_apart
from succession_chess.rules import WHITE
from succession_chess.scene import Word
from succession_chess.timeline.paging import MORE, words_of

_LINK = "(?:and|or|but|as|while|y|o|pero|и|или|но|а|und|oder|et|ou)"
_LEADING_LINK = re.compile(rf"^[,;]?\s*{_LINK}\b\s*")
_TRAILING_LINK = re.compile(rf"[,;]?\s*\b{_LINK}$")
_BARE_OPENER = 4
"""Words. An opener this short, such as "White could try", says nothing without its line."""


class NoteText(NamedTuple):
    """A paragraph, and for each of its moves which node it is."""

    words: tuple[Word, ...]
    nodes: dict[int, Node]


SILENCE = NoteText((), {})


class Notes:
    def __init__(self, game: Game, spell: Callable[[Node, bool], str]) -> None:
        """`spell` writes a node's move, with or without its number."""
        self._spell = spell
        self._attribution = Attribution(game)
        self._fork = cache(self._attribution.fork)  # each of many lines at one move asks for it

    def longest(self, nodes: Iterable[Node]) -> int:
        """The most characters of prose that any of these moves has to show."""
        lengths = (len(n.preface) + len(n.comment) + len(n.afterword) for n in nodes if n.parent)
        return max(lengths, default=0)

    def of_move(
        self, node: Node, shown: Container[Node] = (), echoes: Iterable[Node] = ()
    ) -> NoteText:
        """What is said of a move. `shown` begin the lines that will say their own part."""
        said, openers, _ = self._attribution.around(node)
        inline = node.parent and (node.preface or CLOSING.match(said))
        parts: list[str | Node] = [node.preface, node, said] if inline else [said]
        parts += [echo.comment for echo in echoes]
        for other, opener in openers.items():
            if other not in shown and len(opener.split()) > _BARE_OPENER:
                parts += [opener, other, MORE.text if other.children else ""]
        return self._joined(parts)

    def of_line(self, line: Sequence[Node], with_prose: bool) -> NoteText:
        """A side line as one paragraph with its moves inline."""
        if not (with_prose and line[0].parent and line[0] in line[0].parent.children):
            return self._joined(line)
        return self._joined(self._parts(line))

    def of_line_alone(self, line: Sequence[Node]) -> NoteText:
        """As `of_line`, for a listener, who hears the lines apart and not in the order written.

        "(6.Re1 and) (6.d3 are popular)" is all said at 6.d3, and no line begins or ends with "or".
        """
        first = line[0]
        rivals = first.parent.children if first.parent else []
        if first not in rivals[1:]:
            return self.of_line(line, with_prose=True)
        place, parts = rivals.index(first), self._parts(line)
        if rivals[place + 1 :] and isinstance(parts[-1], str):
            parts[-1] = _TRAILING_LINK.sub("", parts[-1])
        if isinstance(parts[0], str):
            parts[0] = _LEADING_LINK.sub("", parts[0])
        if place > 1:
            earlier = self._parts([rivals[place - 1], *rivals[place - 1].line()])
            if isinstance(earlier[-1], str) and _TRAILING_LINK.search(earlier[-1]):
                parts[:0] = _last_sentence(earlier)
        return self._joined(parts)

    def _parts(self, line: Sequence[Node]) -> list[str | Node]:
        assert line[0].parent
        fork = self._fork(line[0].parent)
        parts: list[str | Node] = [fork.openers.get(line[0], "")]
        for node in line:
            parts += [node.preface, node, self._attribution.around(node).said]
        return list(filter(None, [*parts, fork.closers.get(line[0], "")]))

    def _joined(self, parts: Iterable[str | Node]) -> NoteText:
        words: list[Word] = []
        places = {}
        for part in parts:
            if isinstance(part, Node):
                by_black = part.position.turn == WHITE
                numbered = not (by_black and words and words[-1].style != "prose")
                places[len(words)] = part
                words.append(Word(self._spell(part, numbered), "coming"))
                continue
            text = part if words else part.lstrip(",;: ")
            if said := words_of(" ".join(text.split())):
                words += (said[0]._replace(glued=bool(CLOSING.match(said[0].text))), *said[1:])
        return NoteText(tuple(words), places)


def _last_sentence(parts: Sequence[str | Node]) -> list[str | Node]:
    kept: list[str | Node] = []
    for part in reversed(parts):
        if isinstance(part, Node):
            kept.append(part)
            continue
        finished, tail = (part, "") if ends_sentence(part) else last_sentence_apart(part)
        kept.append(tail)
        if finished:
            break
    return kept[::-1]
