"""A position being set up by hand, which need not be legal until it is finished."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from succession_chess.errors import SuccessionError
from succession_chess.rules import WHITE, Color, FenError, Position, Square, Variant
from succession_chess.rules.movegen import checked_square
from succession_chess.rules.moves import SHORT, Castle
from succession_chess.rules.pieces import EMPTY, colored, opponent
from succession_chess.rules.squares import STRIDE


@dataclass
class Setup:
    variant: Variant
    board: str = EMPTY * STRIDE * STRIDE
    turn: Color = WHITE
    rights: set[str] = field(default_factory=lambda: set("KQkq"))
    """Castling, in FEN's letters. Rights whose pieces are not in place count for nothing."""
    en_passant: str = "-"
    halfmove_clock: int = 0
    fullmove: int = 1
    chess960: bool = False
    rooks: dict[str, str] = field(default_factory=dict)
    """How the FEN named each right: by its rook's file, where that is not the outermost."""

    @staticmethod
    def of(position: Position) -> "Setup":
        rights, passed = position.fen().split()[2:4]
        rooks = dict(zip(map(_letter, position.castles), rights.strip("-"), strict=True))
        counts = position.halfmove_clock, position.fullmove
        fields = position.variant, position.board, position.turn, set(rooks), passed, *counts
        return Setup(*fields, position.chess960, rooks)

    def put(self, square: Square, piece: str) -> None:
        self.board = self.board[:square] + piece + self.board[square + 1 :]
        self.en_passant, self.halfmove_clock = "-", 0

    def possible_rights(self) -> dict[str, str]:
        """The castlings for which the pieces stand where they should, each with its FEN letter."""
        possible = {}
        for letter in "KQkq":
            for name in (letter, self.rooks.get(letter, letter)):
                with suppress(SuccessionError):
                    trial = Position.from_fen(f"{self._placement()} w {name}", self.variant)
                    allowed = self.chess960 or not trial.chess960
                    if allowed and letter in map(_letter, trial.castles):
                        possible[letter] = name
        return possible

    def fen(self) -> str:
        held = (name for letter, name in self.possible_rights().items() if letter in self.rights)
        rights, counts = "".join(held) or "-", f"{self.halfmove_clock} {self.fullmove}"
        return f"{self._placement()} {self.turn[0]} {rights} {self.en_passant} {counts}"

    def position(self) -> Position:
        """The finished position, or an error that says what is wrong with it."""
        position = Position.from_fen(self.fen(), self.variant, chess960=self.chess960)
        if not (any(map(str.isupper, self.board)) and any(map(str.islower, self.board))):
            raise SuccessionError("gui.setup_empty")
        last = STRIDE * (self.variant.size - 1)
        if "P" in (self.board[:STRIDE] + self.board[last:]).upper():
            raise SuccessionError("gui.setup_pawn")
        if checked_square(self.variant, self.board, opponent(self.turn)) is not None:
            raise SuccessionError("gui.setup_check")
        return position

    def _placement(self) -> str:
        size = self.variant.size
        rows = (self.board[rank * STRIDE :][:size] for rank in reversed(range(size)))
        return re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))


def _letter(castle: Castle) -> str:
    return colored("K" if castle.wing == SHORT else "Q", castle.color)


def read_fen(text: str, likeliest: Variant) -> Position:
    """With no heir or scientist, a position fits both 10x10 games: the one in hand wins."""
    text = text.strip().strip('"')
    if ";" in text:  # EPD has operations after a FEN's first four fields
        text = " ".join(text.split()[:4])
    with suppress(FenError):
        return Position.from_fen(text, likeliest)
    return Position.from_fen(text)


def looks_like_fen(text: str) -> bool:
    return bool(re.match(r'\s*"?(\w+/){4}', text))
