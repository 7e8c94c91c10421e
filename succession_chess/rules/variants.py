"""The three games: data, and a few hooks for what is royal and what follows a move."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from succession_chess.errors import UsageError, advice
from succession_chess.messages import Message
from succession_chess.rules.errors import FenError
from succession_chess.rules.geometry import Geometry
from succession_chess.rules.moves import LONG, SHORT, Crowning
from succession_chess.rules.pieces import (
    CHESSMEN,
    COLORS,
    SLIDER,
    STEPPER,
    WHITE,
    Color,
    Gait,
    Piece,
    color_name,
    color_of,
    colored,
    piece_name,
)
from succession_chess.rules.squares import Square


class Wing(NamedTuple):
    """One way to castle: who leads, and the files involved."""

    leader: str
    origin: int
    target: int
    rook_target: int


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Variant:
    """A game with one royal king a side. Boards are strings, indexed by square."""

    name: str
    size: int
    start_fen: str
    gaits: Mapping[str, Gait]
    pawn_reach: int
    wings: Mapping[str, Wing]
    notations: tuple[str, ...] | None = None
    """The languages whose letters the game is written in, or None for all."""
    house: str = ""
    """The kinds that reign or inherit, in a game that has heirs."""
    coronation: int | None = None
    """The move from which no heirs remain."""
    fide: bool = False
    """Whether Chess960 castling and the draws by repetition, move count and material apply."""
    designer: str = ""
    licence: str = ""

    @cached_property
    def geometry(self) -> Geometry:
        return Geometry(self.size, self.gaits, self.pawn_reach)

    @property
    def kinds(self) -> str:
        return "".join(self.gaits) + "P"

    @property
    def title(self) -> Message:
        return Message(f"rules.{self.name}_title")

    def royal(self, board: str, color: Color) -> Square | None:
        """The square of the piece that can be in check, if the side has one."""
        square = board.find("K" if color == WHITE else "k")
        return square if square >= 0 else None

    def crownings(self, board: str, captured: Piece, coronation: bool) -> tuple[Crowning, ...]:
        """Who is crowned once a move's pieces stand on `board`."""
        return ()

    def validate(self, board: str, fullmove: int) -> None:
        for color in COLORS:
            _refuse_twins(board, colored("K", color))

    def __repr__(self) -> str:
        return f"<Variant {self.name}>"

    def __reduce__(self) -> tuple[object, ...]:
        # Variants are compared by identity, also after a trip to another process.
        return variant_named, (self.name,)


class _Dynastic(Variant):
    """Monarchs fall like any piece and heirs succeed them; only a house's last piece is royal."""

    _CROWNED = str.maketrans("OIoi", "KQkq")
    _LINE_OF_SUCCESSION: Mapping[Piece, str] = {"K": "OI", "Q": "IO", "k": "oi", "q": "io"}

    def royal(self, board: str, color: Color) -> Square | None:
        king, queen, prince, princess = tuple(colored(self.house, color))
        if prince in board or princess in board or board.count(king) + board.count(queen) != 1:
            return None
        return max(board.find(king), board.find(queen))

    def crownings(self, board: str, captured: Piece, coronation: bool) -> tuple[Crowning, ...]:
        if not coronation and captured not in self._LINE_OF_SUCCESSION:
            return ()
        line = "OIoi" if coronation else self._LINE_OF_SUCCESSION[captured]
        heirs = [heir for heir in line if heir in board]
        return tuple(
            Crowning(board.index(heir), heir, heir.translate(self._CROWNED))
            for heir in (heirs if coronation else heirs[:1])
        )

    def validate(self, board: str, fullmove: int) -> None:
        for heir in "OIoi":
            if heir not in board:
                continue
            _refuse_twins(board, heir)
            if not any(monarch in board for monarch in colored("KQ", color_of(heir))):
                raise FenError("rules.fen_orphan", side=color_name(color_of(heir)))
            if self.coronation and fullmove >= self.coronation:
                raise FenError("rules.fen_late_heir", move=self.coronation)


def _refuse_twins(board: str, piece: Piece) -> None:
    if board.count(piece) > 1:
        raise FenError("rules.fen_twins", side=color_name(color_of(piece)), piece=piece_name(piece))


_DESIGNER = "Antonio Maravi Oyague"
_LICENCE = "CC BY-NC-SA 4.0"

STANDARD = Variant(
    name="standard",
    size=8,
    start_fen="rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    gaits=CHESSMEN,
    pawn_reach=2,
    wings={SHORT: Wing("K", 4, 6, 5), LONG: Wing("K", 4, 2, 3)},
    fide=True,
)
SUCCESSION: Variant = _Dynastic(
    name="succession",
    size=10,
    start_fen="rnbiqkobnr/pppppppppp/10/10/10/10/10/10/PPPPPPPPPP/RNBIQKOBNR w KQkq - 0 1",
    gaits={**CHESSMEN, "K": SLIDER, "O": STEPPER, "I": STEPPER},
    pawn_reach=3,
    wings={SHORT: Wing("O", 6, 8, 7), LONG: Wing("I", 3, 1, 2)},
    notations=("en", "es"),
    house="KQOI",
    coronation=60,
    designer=_DESIGNER,
    licence=_LICENCE,
)
SCIENTIST = Variant(
    name="scientist",
    size=10,
    start_fen="rnbsqksbnr/pppppppppp/10/10/10/10/10/10/PPPPPPPPPP/RNBSQKSBNR w KQkq - 0 1",
    gaits={**CHESSMEN, "S": Gait(SLIDER.directions, 3)},
    pawn_reach=3,
    wings={SHORT: Wing("K", 5, 8, 7), LONG: Wing("K", 5, 2, 3)},
    notations=("en", "es"),
    designer=_DESIGNER,
    licence=_LICENCE,
)
VARIANTS = {variant.name: variant for variant in (STANDARD, SUCCESSION, SCIENTIST)}


def variant_named(name: str | Variant) -> Variant:
    if isinstance(name, Variant):
        return name
    key = "standard" if name.lower() == "chess" else name.lower()  # its name in UCI
    if key not in VARIANTS:
        raise UsageError("rules.unknown_variant", name=name, advice=advice(name, VARIANTS))
    return VARIANTS[key]
