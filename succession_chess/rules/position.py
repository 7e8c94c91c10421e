"""A position, and what a move makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from succession_chess.rules import endings, fen, movegen, san, spelling
from succession_chess.rules.moves import Capture, Crowning, Move, Travel
from succession_chess.rules.playing import position_after, with_legal_en_passant
from succession_chess.rules.position_data import PositionData
from succession_chess.rules.squares import Square
from succession_chess.rules.variants import Variant, variant_named


@dataclass(frozen=True, slots=True, repr=False)
class Position(PositionData):
    """An immutable position of any of the three games."""

    @staticmethod
    def start(variant: str | Variant = "succession") -> "Position":
        return Position.from_fen(variant_named(variant).start_fen, variant)

    @staticmethod
    def from_fen(
        text: str, variant: str | Variant | None = None, *, chess960: bool = False
    ) -> "Position":
        """Read a FEN. Without a variant, take the first that fits its board and pieces."""
        fields = fen.read(text, variant_named(variant) if variant else None, chess960)
        return with_legal_en_passant(Position(*fields))

    def fen(self) -> str:
        return fen.write(self)

    def legal_moves(self) -> list[Move]:
        return list(movegen.legal_moves(self))

    def checked_square(self) -> Square | None:
        """Where the side to move is in check, if it is."""
        return movegen.checked_square(self.variant, self.board, self.turn)

    def ending(self, history: Sequence["Position"] = ()) -> endings.Ending | None:
        """How the game ends here, if it does. `history` is the positions before this one."""
        return endings.ending(self, history)

    def parse_move(self, text: str, notation: str = "en") -> Move:
        """The legal move that SAN, long notation or UCI spells here; else a `MoveError`."""
        return san.resolve(self, spelling.parse(text, notation))

    def san(self, move: Move, notation: str = "en") -> str:
        return san.write(self, move, notation)

    def play(self, move: Move | str) -> "Played":
        """Play a legal move, and report what happened."""
        move = self.parse_move(move if isinstance(move, str) else move.uci())
        return self.report(move)

    def report(self, move: Move) -> "Played":
        """Like `play`, for a move already known to be legal."""
        _, travels, capture, crownings = movegen.apply(self, move)
        return Played(self, move, self.after(move), travels, capture, crownings)

    def after(self, move: Move) -> "Position":
        """The position after a move already known to be legal."""
        return position_after(self, move)

    def __repr__(self) -> str:
        name, rules = self.variant.name, self.variant.rules
        game = f"variant_named({name!r}, {rules!r})" if rules else repr(name)
        return f"Position.from_fen({self.fen()!r}, {game})"


class Played(NamedTuple):
    """What one half-move did: what moved, what fell and who was crowned."""

    before: Position
    move: Move
    after: Position
    travels: tuple[Travel, ...]
    """One piece; two in castling, the rook last; none in a null move."""
    capture: Capture | None
    crownings: tuple[Crowning, ...]

    @property
    def is_coronation(self) -> bool:
        return self.before.crowns_all and bool(self.crownings)


def perft(position: Position, depth: int) -> int:
    """How many sequences of `depth` legal half-moves there are."""
    if depth == 0:
        return 1
    moves = position.legal_moves()
    if depth == 1:
        return len(moves)
    return sum(perft(position.after(move), depth - 1) for move in moves)
