"""The position that a move leads to."""

from dataclasses import replace

from succession_chess.rules import movegen
from succession_chess.rules.moves import Move
from succession_chess.rules.pieces import BLACK, EMPTY, colored, opponent
from succession_chess.rules.position_data import AnyPosition
from succession_chess.rules.squares import STRIDE, Square


def position_after(position: AnyPosition, move: Move) -> AnyPosition:
    """The move must be legal, but for leaving its own side in check."""
    board = movegen.board_after(position, move)
    origin, target, _ = move
    by_pawn = origin != target and position.board[origin] in "Pp"
    # The target alone does not tell: a null move names a1, and a Chess960 king his own rook.
    capture = position.board[target] != EMPTY and board.count(EMPTY) > position.board.count(EMPTY)
    passed: tuple[Square, ...] = ()
    if by_pawn and abs(target - origin) >= 2 * STRIDE:
        passed = tuple(range(min(origin, target) + STRIDE, max(origin, target), STRIDE))
    castles = position.castles
    if castles and (capture or position.board[origin] not in "PpNnBbQq" or position.crowns_all):
        castles = tuple(
            castle
            for castle in castles
            if board[castle.leader.origin] == castle.leader.piece
            and board[castle.rook.origin] == castle.rook.piece
            and (origin == target or origin != castle.leader.origin)
        )
    after = type(position)(
        position.variant,
        board,
        opponent(position.turn),
        castles,
        passed,
        0 if by_pawn or capture else position.halfmove_clock + 1,
        position.fullmove + 1 if position.turn == BLACK else position.fullmove,
        position.chess960,
    )
    return with_legal_en_passant(after) if passed else after


def with_legal_en_passant(position: AnyPosition) -> AnyPosition:
    pawn = colored("P", position.turn)
    sources = position.variant.geometry.pawn_captures[opponent(position.turn)]
    legal = tuple(
        square
        for square in position.en_passant
        if any(
            position.board[origin] == pawn and movegen.is_safe(position, Move(origin, square))
            for origin in sources[square]
        )
    )
    return position if legal == position.en_passant else replace(position, en_passant=legal)
