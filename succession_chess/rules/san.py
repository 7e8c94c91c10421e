"""From a move's spelling to the legal move that it names, and back."""

from succession_chess.rules import movegen
from succession_chess.rules.errors import AmbiguousMoveError
from succession_chess.rules.explain import why_illegal
from succession_chess.rules.moves import NULL_MOVE, Castle, Move
from succession_chess.rules.notation import translate_san
from succession_chess.rules.pieces import EMPTY, PROMOTIONS
from succession_chess.rules.playing import position_after
from succession_chess.rules.position_data import AnyPosition, PositionData
from succession_chess.rules.spelling import Spelling
from succession_chess.rules.squares import FILES, Square, file_of, rank_of, square_at, square_name


def resolve(position: PositionData, spelling: Spelling) -> Move:
    """The one legal move that fits, or an error that says why there is not exactly one."""
    moves = matches(position, spelling)
    if not moves:
        raise why_illegal(position, spelling)
    if len(moves) > 1:
        squares = ", ".join(sorted(square_name(move.origin) for move in moves))
        raise AmbiguousMoveError("rules.ambiguous", squares=squares)
    return moves[0]


def matches(position: PositionData, spelling: Spelling) -> list[Move]:
    """Every legal move that fits."""
    return [move for move, _ in outcomes(position, spelling)]


def outcomes(position: AnyPosition, spelling: Spelling) -> list[tuple[Move, AnyPosition]]:
    """Every legal move that fits, with the position after it."""
    kind, file, rank, target, promotion, wing = spelling
    if wing:
        return _castlings(position, [castle for castle in position.castles if castle.wing == wing])
    if target is None:
        is_safe = movegen.is_safe(position, NULL_MOVE)
        return [(NULL_MOVE, position_after(position, NULL_MOVE))] if is_safe else []
    if file is not None and rank is not None:
        kind = kind or position.board[square_at(file, rank)].upper()
    found = []
    if _can_arrive(position, kind, target, promotion):
        for origin in movegen.origins(position, kind, target):
            if file is not None and file != file_of(origin):
                continue
            if rank is not None and rank != rank_of(origin):
                continue
            move = Move(origin, target, promotion)
            after = position_after(position, move)
            # As `movegen.is_safe`, which would make the board a second time.
            checked = movegen.checked_square(position.variant, after.board, position.turn)
            if checked is None and not movegen.is_barred(position, move):
                found.append((move, after))
    if not found and (castle := spelling.castle_by_squares(position.castles)):
        return _castlings(position, [castle])
    return found


def write(position: PositionData, move: Move, notation: str = "en") -> str:
    after = position_after(position, move)
    sign = ""
    if not move.is_null and movegen.in_check(after):
        sign = "#" if movegen.is_mate(after) else "+"
    return translate_san(_bare(position, move) + sign, notation)


def _castlings(position: AnyPosition, castles: list[Castle]) -> list[tuple[Move, AnyPosition]]:
    moves = [castle.move for castle in castles if movegen.can_castle(position, castle)]
    return [(move, position_after(position, move)) for move in moves]


def _can_arrive(position: PositionData, kind: str, target: Square, promotion: str) -> bool:
    variant = position.variant
    if (kind != "P" and kind not in variant.gaits) or not variant.geometry.holds(target):
        return False
    if kind == "P" and movegen.promotes(position, target):
        promotes_rightly = bool(promotion) and promotion in PROMOTIONS
    else:
        promotes_rightly = not promotion
    return promotes_rightly and not movegen.takes_royal(position, target)


def _bare(position: PositionData, move: Move) -> str:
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
