"""What one picture shows: the one thing that the timeline and the renderer share.

Everything here is a frozen, comparable value, in the viewer's language, and free of pixels.
A square is ``10 * rank + file``. A point is (file, rank), with whole numbers at squares' centres.
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, NamedTuple

Tone = Literal["move", "secondary", "tertiary"]
"""Which of the three kinds of line something is signalled as."""

Point = tuple[float, float]


def centre_of(square: int) -> Point:
    return square % 10, square // 10


class Figure(NamedTuple):
    """A piece that is not simply standing on a square."""

    piece: str
    at: Point
    opacity: float = 1
    scale: float = 1


class Pointer(NamedTuple):
    """An arrow. Its ink is a tone or an annotator's colour: green, red, yellow or blue."""

    origin: int
    target: int
    ink: str
    number: int = 0


class Ring(NamedTuple):
    square: int
    ink: str


class Label(NamedTuple):
    """A few characters attached to a square: a glyph's badge, or a piece's name."""

    square: int
    text: str


class Camera(NamedTuple):
    """A view of part of the board: the point at its centre, and how many squares fit across."""

    centre: Point
    span: float


class Board(NamedTuple):
    size: int
    pieces: str
    """A FEN letter or a dot for each square."""
    flipped: bool = False
    tone: Tone = "move"
    figures: tuple[Figure, ...] = ()
    last_move: tuple[int, ...] = ()
    check: int | None = None
    crowned: tuple[int, ...] = ()
    ceremony: float = 1
    """How far the crowning of the `crowned` squares has come, from 0 to 1."""
    banner: str = ""
    """A proclamation, placed clear of the crowned squares."""
    pointers: tuple[Pointer, ...] = ()
    rings: tuple[Ring, ...] = ()
    badges: tuple[Label, ...] = ()
    names: tuple[Label, ...] = ()
    targets: tuple[int, ...] = ()
    """Where a piece that the user has picked up may go."""
    spotlight: tuple[int, ...] = ()
    darkness: float = 1
    """How far the board outside the spotlight has dimmed, from 0 to 1."""
    camera: Camera | None = None


class Word(NamedTuple):
    text: str
    style: Literal["prose", "played", "current", "coming"] = "prose"
    glued: bool = False
    """Whether it follows the word before with no space."""


Paragraph = tuple[Word, ...]


def prose(text: str) -> Paragraph:
    return tuple(Word(word) for word in re.findall(r"[\S\xa0]+", text))


class Rank(NamedTuple):
    """The members of a house who share a station, under its name."""

    title: str
    pieces: str
    station: Literal["reigning", "heir", "last"]


class Player(NamedTuple):
    name: str
    """Empty if it is not known."""
    rating: str = ""
    clock: str = ""
    house: tuple[Rank, ...] = ()
    captured: str = ""
    """The opponent's pieces that this side has taken."""
    active: bool = False
    remark: str = ""
    """Shown after the name, such as what the side's pieces are called."""
    photo: Path | None = None


class Entry(NamedTuple):
    """A half-move in the list of recent moves."""

    number: int
    by_white: bool
    text: str
    tone: Tone = "move"


class Note(NamedTuple):
    """The card that says what is being shown: a label, the move, and the words about it."""

    label: str = ""
    move: str = ""
    piece: str = ""
    text: Paragraph = ()


class Gauge(NamedTuple):
    share: float
    """White's share of the chances, from 0 to 1."""
    text: str = ""


class Graph(NamedTuple):
    shares: tuple[float, ...]
    cursor: int


NoteRoom = Literal["move", "lines", "remarks", "prose"]


class Panel(NamedTuple):
    white: Player
    black: Player
    title: str = ""
    subtitle: str = ""
    moves: tuple[Entry, ...] = ()
    note: Note = Note()
    graph: Graph | None = None
    room: NoteRoom = "prose"
    """The most that the note ever holds in this game, so that the board keeps its size."""


class Billing(NamedTuple):
    """A player's line on a card."""

    piece: str
    name: str
    aside: str = ""
    photo: Path | None = None


class Figures(NamedTuple):
    """A row of a card's table. The first row, which has no label, names the columns."""

    glyph: str
    label: str
    white: str
    black: str


class Card(NamedTuple):
    """An intro, an outro or a chapter title. With no board, it fills the frame."""

    kicker: str = ""
    headline: str = ""
    subhead: str = ""
    players: tuple[Billing, ...] = ()
    details: str = ""
    text: Paragraph = ()
    footnote: str = ""
    picture: Path | None = None
    table: tuple[Figures, ...] = ()
    graph: Graph | None = None
    """Of the whole game. Its cursor, unless negative, marks a move."""
    rules: tuple[str, ...] = ()
    """A heading, and under it the house rules."""


class Overlay(NamedTuple):
    """A user's own drawing: ``draw(image, layout, progress)`` paints on the finished picture."""

    draw: Callable[[Any, Any, float], None]
    progress: float


class Countdown(NamedTuple):
    """In seconds."""

    left: int
    whole: int


class Scene(NamedTuple):
    board: Board | None
    panel: Panel | None = None
    gauge: Gauge | None = None
    card: Card | None = None
    label: str = ""
    """The kind of line, where no panel names it."""
    caption: str = ""
    overlay: Overlay | None = None
    has_labels: bool = False
    """Whether other scenes of the video may have a label, for which room is kept."""
    countdown: Countdown | None = None


class Poster(NamedTuple):
    """A thumbnail: a board, a few big words, and who played."""

    board: Board
    words: str
    players: tuple[Billing, ...] = ()


class Blend(NamedTuple):
    """One scene dissolving into another."""

    first: Scene
    second: Scene
    amount: float


Picture = Scene | Blend

Fits = Callable[[Scene], bool]
"""Whether a scene's paragraph fits its place whole: all that the timeline knows of pixels."""
