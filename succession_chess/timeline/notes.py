"""An annotator's prose as paragraphs: what belongs to a move, and what to a side line."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from succession_chess.pgn import Game, Node
from succession_chess.rules import WHITE
from succession_chess.scene import Word, prose
from succession_chess.timeline.reading import ends_sentence, sentences

# Words that leave a sentence waiting for a move, in English, Spanish, Russian, German and French.
_WAITING = re.compile(
    r"(?:[:,;(]|\b(?:is|was|be|were|are|with|after|by|of|to|for|or|and|but|not|than|if|instead"
    r"|play|played|try|tried|prefer|preferred|better|also|e\.g\.|es|era|con|tras|de|si|o|y|pero"
    r"|mejor|sería|jugar|лучше|сильнее|точнее|после|если|или|но|было|на|ist|war|mit|nach|oder"
    r"|besser|est|était|avec|après|ou))$",
    re.IGNORECASE,
)
_CLOSING = tuple(",.;:!?)…")


class Draft(NamedTuple):
    """A paragraph, and for each of its moves which node it is."""

    words: tuple[Word, ...]
    nodes: dict[int, Node]


class Notes:
    def __init__(self, game: Game, spell: Callable[[Node, bool], str], enabled: bool) -> None:
        """`spell` writes a node's move, with or without its number."""
        self._spell = spell
        self._enabled = enabled
        closed = [
            ends_sentence(node.comment)
            for node in game.root.walk()
            if node.comment and not (node.parent and node.parent.children[1:])
        ]
        self._author_punctuates = 2 * sum(closed) > len(closed)

    def longest(self, nodes: Iterable[Node]) -> int:
        """The most characters of prose that any of these moves has to show."""
        lengths = (len(n.preface) + len(n.comment) + len(n.afterword) for n in nodes if n.parent)
        return max(lengths, default=0) if self._enabled else 0

    def of_move(self, node: Node) -> Draft:
        """What is said of a move played, less any sentence that leads into a side line."""
        if not self._enabled:
            return Draft((), {})
        siblings = node.parent.children if node.parent else [node]
        said = self._divide(node.comment, siblings[1] if siblings[1:] else None)[0]
        return Draft(prose(f"{node.preface} {said}"), {})

    def of_line(self, line: Iterable[Node]) -> Draft:
        """A side line as one paragraph with its moves inline."""
        nodes = list(line)
        words: list[Word] = []
        places = {}

        def write(text: str) -> None:
            for index, word in enumerate(text.split() if self._enabled else ()):
                words.append(Word(word, glued=index == 0 and word.startswith(_CLOSING)))

        write(f"{self._opener(nodes[0])} {nodes[0].preface}")
        for node in nodes:
            assert node.parent
            numbered = node.parent.position.turn == WHITE or not words or words[-1].style == "prose"
            places[len(words)] = node
            words.append(Word(self._spell(node, numbered), "coming"))
            rivals = node.parent.children[1:] if node is not nodes[0] else []
            write(self._divide(node.comment, rivals[0] if rivals else None)[0])
        write(self._divide(nodes[0].afterword, _next_sibling(nodes[0]))[0])
        return Draft(tuple(words), places)

    def _opener(self, first: Node) -> str:
        assert first.parent
        siblings = first.parent.children
        index = siblings.index(first)
        before = siblings[0].comment if index == 1 else siblings[index - 1].afterword
        return self._divide(before, first)[1] if index else ""

    def _divide(self, text: str, following: Node | None) -> tuple[str, str]:
        """The text that stands by itself, and the unfinished sentence that `following` goes on."""
        if not (text and following):
            return text, ""
        *finished, last = sentences(prose(text)) or [()]
        tail = " ".join(word.text for word in last)
        waiting = _WAITING.search(tail)
        if not waiting and (ends_sentence(tail) or following.preface[:1].isupper()):
            return text, ""
        # "Best by test" has no full stop either, so its lack alone proves nothing.
        sequel = next((n.comment for n in (following, *following.line()) if n.comment), "")
        carries_on = sequel.startswith(_CLOSING) or sequel[:1].islower()
        if waiting or finished or carries_on or self._author_punctuates:
            return " ".join(word.text for sentence in finished for word in sentence), tail
        return text, ""


def _next_sibling(node: Node) -> Node | None:
    assert node.parent
    later = node.parent.children[node.parent.children.index(node) + 1 :]
    return later[0] if later else None
