"""The steps that every video is made of, with all that they refer to already looked up."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from succession_chess.commentary.piece_names import PieceNames
from succession_chess.pgn import Game, Node
from succession_chess.rules import Square
from succession_chess.scene import Camera, Card, Pointer, Ring


class Telling(IntEnum):
    """How much is made of the annotator's notes. Each level adds to the one before."""

    HIDDEN = 0
    SHOWN = 1
    """For as long as their segments last anyway."""
    SPOKEN = 2
    """If there is a voice; and so are the moves of side lines."""
    TIMED = 3
    """With no voice, they get time to be read."""
    WHOLE = 4
    """A side line with no words is played to its end too."""


@dataclass(frozen=True)
class View:
    """A game, and how its board is shown."""

    game: Game
    flipped: bool = False
    names: PieceNames = field(default_factory=PieceNames)
    camera: Camera | None = None
    storytelling: bool = False
    """Whether the panel keeps room for captions, and labels a move only among side lines."""


class Places(NamedTuple):
    """Fixed squares, and pieces that are followed as they move: by their letters or their names."""

    squares: tuple[Square, ...] = ()
    pieces: str = ""
    names: tuple[str, ...] = ()

    def on(self, node: Node, names: PieceNames) -> tuple[Square, ...]:
        by_letter = (square for square, piece in node.position.pieces() if piece in self.pieces)
        by_name = (square for name in self.names for square in names.find(name, node) or ())
        return tuple(sorted({*self.squares, *by_letter, *by_name}))


class Recording(NamedTuple):
    path: Path
    seconds: Fraction


class Drawing(NamedTuple):
    """``paint(image, grid, progress)`` draws on each frame, or if `still` on each change."""

    paint: Callable[[Any, Any, float], None]
    still: bool = False


@dataclass(frozen=True, kw_only=True)
class Step:
    view: View
    at: Node
    """The position in which it begins."""
    caption: str = ""
    notes: Telling = Telling.SPOKEN
    pointers: tuple[Pointer, ...] = ()
    rings: tuple[Ring, ...] = ()
    spotlight: Places | None = None
    drawing: Drawing | None = None
    recording: Recording | None = None
    seconds: Fraction | None = None
    """Its length, unless speech needs more. With None there is time to look, read and listen."""
    fade: Fraction | None = None
    """Seconds to dissolve in. With None, cards and flips dissolve and all else cuts."""
    number: int = 0
    """Its place in a script, from 1."""

    @property
    def end(self) -> Node:
        """The position in which it leaves the video."""
        return self.at


@dataclass(frozen=True, kw_only=True)
class Hold(Step):
    """The board at rest. `kind` says why, and names the segment."""

    kind: str = "pause"


@dataclass(frozen=True, kw_only=True)
class Puzzle(Step):
    """The board with nothing that gives the next move away, and then a countdown."""

    count: int
    """Its seconds. They follow the caption."""


@dataclass(frozen=True, kw_only=True)
class Title(Step):
    """A card across the frame, or beside the board."""

    card: Card
    kind: str = "title"
    """Or "chapter", which also starts a chapter of the video."""
    beside_board: bool = False


@dataclass(frozen=True, kw_only=True)
class Intro(Step):
    """The players, the event and the game's preface, beside the board."""


@dataclass(frozen=True, kw_only=True)
class Outro(Step):
    """The result, beside the board."""

    review: bool = False
    """Whether it also has each side's accuracy and mistakes, the graph and the turning point."""


@dataclass(frozen=True, kw_only=True)
class Moves(Step):
    """Half-moves that follow one another, timed in units of x."""

    moves: tuple[Node, ...]
    x: Fraction | None = None
    """With None, `seconds` or a recording sets it, or else the video's options."""
    final_pointers: tuple[Pointer, ...] = ()
    final_rings: tuple[Ring, ...] = ()
    """Marks that appear once the last move has landed."""


@dataclass(frozen=True, kw_only=True)
class Play(Moves):
    """Each half-move for 3x, with its secondary line for 2x and its tertiary line for x."""

    variations: str = "none"
    with_preface: bool = False
    """Whether the note on the position in which it begins comes first."""

    @property
    def end(self) -> Node:
        return self.moves[-1]


@dataclass(frozen=True, kw_only=True)
class WhatIf(Moves):
    """A line that is played, at 2x a half-move, and then taken back."""

    back_to: Node | None
    """With None it is not taken back, so that the next step can go on with it."""

    @property
    def end(self) -> Node:
        return self.back_to or self.moves[-1]
