"""Named pieces, followed through moves, crownings and promotions."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from succession_chess.errors import SuccessionError
from succession_chess.messages import LANGUAGES, say
from succession_chess.pgn import Node
from succession_chess.rules import SQUARES, Square, square_name
from succession_chess.rules.pieces import HEIRS
from succession_chess.rules.squares import SQUARE_PATTERN, file_of, rank_of, square_at

_PLACEHOLDER = re.compile(
    rf"\{{(\{{{SQUARE_PATTERN}\}})\}}|\{{({SQUARE_PATTERN})\}}", re.IGNORECASE
)
"""``{g1}``, or ``{{g1}}`` for those very characters."""
_Roster = dict[Square, tuple[Square | None, str]]
"""For each piece, by its square at the game's start: where it is, if anywhere, and what it is."""


class _Role(NamedTuple):
    key: str
    """The square on which it was named."""
    piece: str
    name: str
    raised: str
    """Its name once crowned or promoted."""

    def called(self, piece: str) -> str:
        return self.name if piece == self.piece else self.raised

    def aliases(self) -> list[str]:
        return [each for name in (self.name, self.raised) for each in (name, untitled(name))]


class PieceNames:
    """The names in one game. Naming more pieces makes a new object, and leaves this one."""

    def __init__(self) -> None:
        self._roles: dict[Square, _Role] = {}
        self._rosters: dict[Node, _Roster] = {}

    def naming(self, node: Node, names: Mapping[str, tuple[str, ...]]) -> "PieceNames":
        cast = PieceNames()
        cast._roles, cast._rosters = dict(self._roles), self._rosters
        origins = {square: origin for origin, (square, _) in self._roster(node).items()}
        for key, (name, *later) in names.items():
            square = square_named(key, node.position.variant.size)
            if square not in origins:
                raise SuccessionError("story.empty_square", square=key)
            piece = node.position.board[square]
            raised = later[0] if later else _crowned(name) if piece.upper() in HEIRS else name
            cast._roles[origins[square]] = _Role(key, piece, name, raised)
        return cast

    def at(self, node: Node) -> dict[Square, str]:
        """The name of each named piece that is on the board."""
        found = ((role, *self._roster(node)[origin]) for origin, role in self._roles.items())
        return {square: role.called(piece) for role, square, piece in found if square is not None}

    def find(self, name: str, node: Node) -> list[Square] | None:
        """Where the pieces with this name stand; None if no piece ever had it."""
        origins = [
            origin
            for origin, role in self._roles.items()
            if name.casefold() in map(str.casefold, role.aliases())
        ]
        squares = (self._roster(node)[origin][0] for origin in origins)
        return [square for square in squares if square is not None] if origins else None

    def aliases(self) -> list[str]:
        return [alias for role in self._roles.values() for alias in role.aliases()]

    def filled(self, text: str, node: Node) -> str:
        """The text with ``{g1}`` replaced by the present name of the piece named on g1."""
        names = {r.key: r.called(self._roster(node)[o][1]) for o, r in self._roles.items()}

        def name(match: re.Match[str]) -> str:
            if match[1]:
                return match[1]
            if (square := match[2].lower()) not in names:
                raise SuccessionError("story.nameless", square=square)
            return names[square]

        return _PLACEHOLDER.sub(name, text)

    def _roster(self, node: Node) -> _Roster:
        unknown = []
        while node not in self._rosters and node.parent:
            unknown.append(node)
            node = node.parent
        if node not in self._rosters:
            self._rosters[node] = {at: (at, piece) for at, piece in node.position.pieces()}
        roster = self._rosters[node]
        for child in reversed(unknown):
            roster = self._rosters[child] = _after(roster, child)
        return roster


def square_named(name: str, size: int) -> Square:
    square = SQUARES.get(name.lower())
    if square is None or max(file_of(square), rank_of(square)) >= size:
        corner = square_at(size - 1, size - 1)
        raise SuccessionError("story.no_square", square=name, last=square_name(corner))
    return square


def untitled(name: str) -> str:
    """ "Amaru", for "Prince Amaru"."""
    title, _, rest = name.partition(" ")
    return rest if rest and title.lower() in {*_titles(), *_titles().values()} else name


def verbatim(text: str) -> str:
    """What to write so that `PieceNames.filled` gives this very text."""
    return re.sub(rf"\{{{SQUARE_PATTERN}\}}", r"{\g<0>}", text, flags=re.IGNORECASE)


def _after(roster: _Roster, node: Node) -> _Roster:
    played = node.played()
    moved: dict[Square, Square | None] = {t.origin: t.target for t in played.travels}
    if played.capture:
        moved[played.capture.square] = None
    after: _Roster = {}
    for origin, (square, piece) in roster.items():
        square = None if square is None else moved.get(square, square)
        after[origin] = square, piece if square is None else node.position.board[square]
    return after


def _crowned(name: str) -> str:
    """ "King Amaru", for "Prince Amaru", in any of our languages."""
    title, space, rest = name.partition(" ")
    higher = _titles().get(title.lower(), title)
    return (higher if title.islower() else higher[:1].upper() + higher[1:]) + space + rest


@cache
def _titles() -> dict[str, str]:
    pairs = (pair for lang in LANGUAGES for pair in say("story.titles", lang).split(", "))
    return dict(pair.split() for pair in pairs)
