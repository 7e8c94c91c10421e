"""A position, and what a move makes of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from succession_chess.rules import endings, fen, movegen, san, spelling
from succession_chess.rules.moves import Capture, Castle, Crowning, Move, Travel
from succession_chess.rules.pieces import BLACK, EMPTY, Color, Piece, colored, opponent
from succession_chess.rules.squares import STRIDE, Square
from succession_chess.rules.variants import Variant, variant_named


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """An immutable position of any of the three games."""

    variant: Variant
    board: str
    """One letter for each of the hundred square numbers; a dot where there is no piece."""
    turn: Color
    castles: tuple[Castle, ...]
    en_passant: tuple[Square, ...]
    """The squares just passed by a pawn on which it can legally be captured."""
    halfmove_clock: int
    fullmove: int
    chess960: bool

    @staticmethod
    def start(variant: str | Variant = "succession") -> "Position":
        return Position.from_fen(variant_named(variant).start_fen, variant)

    @staticmethod
    def from_fen(
        text: str, variant: str | Variant | None = None, *, chess960: bool = False
    ) -> "Position":
        """Read a FEN. Without a variant, take the first that fits its board and pieces."""
        fields = fen.read(text, variant_named(variant) if variant else None, chess960)
        return Position(*fields)._with_legal_en_passant()

    def fen(self) -> str:
        return fen.write(self)

    def pieces(self) -> Iterator[tuple[Square, Piece]]:
        return ((square, piece) for square, piece in enumerate(self.board) if piece != EMPTY)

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
        board = movegen.board_after(self, move)
        origin, target, _ = move
        by_pawn = origin != target and self.board[origin] in "Pp"
        capture = self.board[target] != EMPTY and board.count(EMPTY) > self.board.count(EMPTY)
        passed: tuple[Square, ...] = ()
        if by_pawn and abs(target - origin) >= 2 * STRIDE:
            passed = tuple(range(min(origin, target) + STRIDE, max(origin, target), STRIDE))
        castles = self.castles
        if castles and (capture or self.board[origin] not in "PpNnBbQq" or self.crowns_all):
            castles = tuple(
                castle
                for castle in castles
                if board[castle.leader.origin] == castle.leader.piece
                and board[castle.rook.origin] == castle.rook.piece
                and (origin == target or origin != castle.leader.origin)
            )
        position = Position(
            self.variant,
            board,
            opponent(self.turn),
            castles,
            passed,
            0 if by_pawn or capture else self.halfmove_clock + 1,
            self.fullmove + (self.turn == BLACK),
            self.chess960,
        )
        return position._with_legal_en_passant() if passed else position

    @property
    def crowns_all(self) -> bool:
        """Whether the next half-move brings the coronation."""
        return self.turn == BLACK and self.fullmove + 1 == self.variant.coronation

    def _with_legal_en_passant(self) -> "Position":
        pawn = colored("P", self.turn)
        sources = self.variant.geometry.pawn_captures[opponent(self.turn)]
        legal = tuple(
            square
            for square in self.en_passant
            if any(
                self.board[origin] == pawn and movegen.is_safe(self, Move(origin, square))
                for origin in sources[square]
            )
        )
        return self if legal == self.en_passant else replace(self, en_passant=legal)

    def __repr__(self) -> str:
        return f"Position.from_fen({self.fen()!r}, {self.variant.name!r})"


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
