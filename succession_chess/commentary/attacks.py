"""Who attacks what, and what the captures on one square come to, in any of the three games."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from succession_chess.commentary.material import worth
from succession_chess.rules import WHITE, Color, Move, Played, Position, Square, movegen
from succession_chess.rules.pieces import EMPTY, color_of, opponent

ROYAL = 100
"""The value of a piece that can be mated."""


def royal(position: Position, color: Color) -> Square | None:
    """The king or last monarch: the piece that can be in check."""
    return position.variant.royal(position.board, color)


def value(position: Position, square: Square) -> int:
    piece = position.board[square]
    is_royal = piece in "KQOIkqoi" and square == royal(position, color_of(piece))
    return ROYAL if is_royal else worth(piece, position.variant)


def men(position: Position, color: Color) -> list[Square]:
    """Where a side's pieces and pawns stand."""
    return [square for square, piece in position.pieces() if color_of(piece) == color]


def balance(position: Position, color: Color = WHITE) -> int:
    """A side's lead in material, in pawns."""
    count, variant = position.board.count, position.variant
    lead = sum(worth(kind, variant) * (count(kind) - count(kind.lower())) for kind in variant.kinds)
    return lead if color == WHITE else -lead


def rays(position: Position, square: Square) -> tuple[tuple[Square, ...], ...]:
    """The lines along which a piece would attack on an empty board."""
    piece, geometry = position.board[square], position.variant.geometry
    if piece in "Pp":
        return tuple((each,) for each in geometry.pawn_captures[color_of(piece)][square])
    return movegen.rays(position.variant, position.board, square)


def attacked(position: Position, square: Square) -> Iterator[Square]:
    """The squares that a piece attacks or defends."""
    for ray in rays(position, square):
        for each in ray:
            yield each
            if position.board[each] != EMPTY:
                break


def targets(position: Position, square: Square) -> list[Square]:
    """The enemies that a piece attacks, the most valuable first."""
    board, color = position.board, color_of(position.board[square])
    found = [s for s in attacked(position, square) if board[s] != EMPTY]
    enemies = (each for each in found if color_of(board[each]) != color)
    return sorted(enemies, key=lambda each: -value(position, each))


def attackers(position: Position, square: Square, color: Color) -> list[Square]:
    """A side's pieces that bear on a square, pinned or not, the least valuable first."""
    found = []
    for sightline in position.variant.geometry.sightlines[color][square]:
        for source, pieces in sightline:
            if (piece := position.board[source]) != EMPTY:
                if piece in pieces and movegen.reaches(
                    position.variant, position.board, source, square
                ):
                    found.append(source)
                break
    return sorted(found, key=lambda each: value(position, each))


def defenders(position: Position, square: Square) -> list[Square]:
    return attackers(position, square, color_of(position.board[square]))


def between(position: Position, one: Square, other: Square) -> tuple[Square, ...]:
    """The squares between two on a rank, file or diagonal."""
    return position.variant.geometry.between(one, other)


def to_move(position: Position, color: Color) -> Position:
    """The same board with this side to move."""
    return position if position.turn == color else replace(position, turn=color, en_passant=())


def captures_on(position: Position, square: Square) -> list[Move]:
    """The legal captures of the enemy on a square, by the least valuable piece first."""
    if movegen.takes_royal(position, square):
        return []
    promotes = movegen.promotes(position, square)
    moves = (
        Move(origin, square, "Q" if promotes and position.board[origin] in "Pp" else "")
        for origin in attackers(position, square, position.turn)
    )
    return [move for move in moves if movegen.is_safe(position, move)]


def captures(position: Position) -> list[Move]:
    """Every legal capture but those en passant, of the most valuable piece first."""
    enemies = sorted(men(position, opponent(position.turn)), key=lambda s: -value(position, s))
    return [move for square in enemies for move in captures_on(position, square)]


def gain(played: Played) -> int:
    """The material that a move takes or makes."""
    variant, promotion = played.before.variant, played.move.promotion
    taken = worth(played.capture.piece, variant) if played.capture else 0
    return taken + (worth(promotion, variant) - 1 if promotion else 0)


@lru_cache(maxsize=8192)
def exchange(position: Position, square: Square) -> int:
    """What the other side wins by starting to capture on a piece's square, if anything."""
    position = to_move(position, opponent(color_of(position.board[square])))
    return max([0, *(profit(position, move) for move in captures_on(position, square))])


def profit(position: Position, move: Move) -> int:
    """What a move wins or loses, once the captures on its square are over."""
    played = position.report(move)
    return gain(played) - (exchange(played.after, move.target) if len(played.travels) == 1 else 0)


def loose(position: Position, color: Color) -> list[Square]:
    """A side's pieces that can be taken with profit, the greatest loss first."""
    found = [square for square in men(position, color) if exchange(position, square)]
    return sorted(found, key=lambda square: -exchange(position, square))
