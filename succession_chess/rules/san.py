"""From a move's spelling to the legal move that it names, and back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from succession_chess.rules import movegen
from succession_chess.rules.errors import AmbiguousMoveError
from succession_chess.rules.explain import why_illegal
from succession_chess.rules.moves import NULL_MOVE, Move
from succession_chess.rules.notation import translate_san
from succession_chess.rules.pieces import EMPTY, PROMOTIONS
from succession_chess.rules.spelling import Spelling
from succession_chess.rules.squares import FILES, Square, file_of, rank_of, square_at, square_name

if TYPE_CHECKING:
    from succession_chess.rules.position import Position


def resolve(position: Position, spelling: Spelling) -> Move:
    """The one legal move that fits, or an error that says why there is not exactly one."""
    moves = matches(position, spelling)
    if not moves:
        raise why_illegal(position, spelling)
    if len(moves) > 1:
        squares = ", ".join(sorted(square_name(move.origin) for move in moves))
        raise AmbiguousMoveError("rules.ambiguous", squares=squares)
    return moves[0]


def matches(position: Position, spelling: Spelling) -> list[Move]:
    """Every legal move that fits."""
    kind, file, rank, target, promotion, wing = spelling
    if wing:
        castles = (castle for castle in position.castles if castle.wing == wing)
        return [castle.move for castle in castles if movegen.can_castle(position, castle)]
    if target is None:
        return [NULL_MOVE] if movegen.is_safe(position, NULL_MOVE) else []
    if file is not None and rank is not None:
        kind = kind or position.board[square_at(file, rank)].upper()
    moves = []
    if _can_arrive(position, kind, target, promotion):
        for origin in movegen.origins(position, kind, target):
            if file in (None, file_of(origin)) and rank in (None, rank_of(origin)):
                move = Move(origin, target, promotion)
                if movegen.is_safe(position, move):
                    moves.append(move)
    if not moves and (castle := spelling.castle_by_squares(position.castles)):
        return [castle.move] if movegen.can_castle(position, castle) else []
    return moves


def write(position: Position, move: Move, notation: str = "en") -> str:
    after = position.after(move)
    sign = ""
    if not move.is_null and after.checked_square() is not None:
        sign = "+" if next(movegen.legal_moves(after), None) else "#"
    return translate_san(_bare(position, move) + sign, notation)


def _can_arrive(position: Position, kind: str, target: Square, promotion: str) -> bool:
    variant = position.variant
    if (kind != "P" and kind not in variant.gaits) or not variant.geometry.holds(target):
        return False
    if kind == "P" and movegen.promotes(position, target):
        promotes_rightly = bool(promotion) and promotion in PROMOTIONS
    else:
        promotes_rightly = not promotion
    return promotes_rightly and not movegen.takes_royal(position, target)


def _bare(position: Position, move: Move) -> str:
    if move.is_null:
        return "--"
    if castle := movegen.castle_for(position, move):
        return castle.wing
    origin, target, promotion = move
    kind = position.board[origin].upper()
    if kind == "P":
        capture = f"{FILES[file_of(origin)]}x" if file_of(origin) != file_of(target) else ""
        return capture + square_name(target) + (f"={promotion}" if promotion else "")
    rivals = [m.origin for m in matches(position, Spelling(kind, target=target)) if m != move]
    capture = "x" if position.board[target] != EMPTY else ""
    return kind + _disambiguation(origin, rivals) + capture + square_name(target)


def _disambiguation(origin: Square, rivals: list[Square]) -> str:
    name = square_name(origin)
    if not rivals:
        return ""
    if all(file_of(rival) != file_of(origin) for rival in rivals):
        return name[0]
    if all(rank_of(rival) != rank_of(origin) for rival in rivals):
        return name[1:]
    return name
