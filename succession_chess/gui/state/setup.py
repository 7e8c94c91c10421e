"""A position being set up by hand, which need not be legal until it is finished."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from succession_chess.errors import SuccessionError
from succession_chess.rules import WHITE, Color, FenError, Position, Square, Variant
from succession_chess.rules.movegen import checked_square
from succession_chess.rules.pieces import EMPTY, opponent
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

    @staticmethod
    def of(position: Position) -> "Setup":
        rights, passed = position.fen().split()[2:4]
        counts = position.halfmove_clock, position.fullmove
        rights_held = set(rights.strip("-"))
        return Setup(position.variant, position.board, position.turn, rights_held, passed, *counts)

    def put(self, square: Square, piece: str) -> None:
        self.board = self.board[:square] + piece + self.board[square + 1 :]
        self.en_passant, self.halfmove_clock = "-", 0

    def possible_rights(self) -> set[str]:
        """The castlings for which the pieces stand where they should."""
        row = {True: self.board[:STRIDE], False: self.board[STRIDE * (self.variant.size - 1) :]}
        wings = dict(zip("KQ", self.variant.wings.values(), strict=True))
        possible = set()
        for letter in "KQkq":
            wing, own = wings[letter.upper()], row[letter.isupper()]
            own = own if letter.isupper() else own.swapcase()
            corner = self.variant.size - 1 if letter in "Kk" else 0
            if own[wing.origin] == wing.leader and own[corner] == "R":
                possible.add(letter)
        return possible

    def fen(self) -> str:
        size = self.variant.size
        rows = (self.board[rank * STRIDE :][:size] for rank in reversed(range(size)))
        placement = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))
        rights = "".join(sorted(self.rights & self.possible_rights())) or "-"
        counts = f"{self.halfmove_clock} {self.fullmove}"
        return f"{placement} {self.turn[0]} {rights} {self.en_passant} {counts}"

    def position(self) -> Position:
        """The finished position, or an error that says what is wrong with it."""
        position = Position.from_fen(self.fen(), self.variant)
        if not (any(map(str.isupper, self.board)) and any(map(str.islower, self.board))):
            raise SuccessionError("gui.setup_empty")
        last = STRIDE * (self.variant.size - 1)
        if "P" in (self.board[:STRIDE] + self.board[last:]).upper():
            raise SuccessionError("gui.setup_pawn")
        if checked_square(self.variant, self.board, opponent(self.turn)) is not None:
            raise SuccessionError("gui.setup_check")
        return position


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
