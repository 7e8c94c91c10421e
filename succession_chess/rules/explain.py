"""Why a move is illegal, in a player's words."""

from succession_chess.rules import endings, movegen
from succession_chess.rules.errors import IllegalMoveError
from succession_chess.rules.moves import NULL_MOVE, Move
from succession_chess.rules.pieces import (
    EMPTY,
    PROMOTIONS,
    color_name,
    color_of,
    colored,
    opponent,
    piece_name,
    the_piece,
)
from succession_chess.rules.position_data import PositionData
from succession_chess.rules.spelling import Spelling
from succession_chess.rules.squares import (
    Square,
    file_of,
    place_name,
    rank_of,
    square_at,
    square_name,
)


def why_illegal(position: PositionData, spelling: Spelling) -> IllegalMoveError:
    """The reason, for a spelling that no legal move fits."""
    ending = endings.ending(position)
    if ending and ending.kind == "bare_monarch":
        return IllegalMoveError("rules.bare_has_lost", side=color_name(position.turn))
    if ending and ending.kind in ("checkmate", "stalemate"):
        return IllegalMoveError("rules.game_over", ending=ending)
    castle = spelling.castle_by_squares(c for c in position.castles if c.color == position.turn)
    if castle:
        return _why_no_castling(position, castle.wing)
    if spelling.wing:
        return _why_no_castling(position, spelling.wing)
    if spelling.target is None:
        return _why_unsafe(position, NULL_MOVE)
    if not position.variant.geometry.holds(spelling.target):
        return IllegalMoveError("rules.off_board", square=square_name(spelling.target))
    candidates = [
        square
        for square, piece in position.pieces()
        if color_of(piece) == position.turn
        and spelling.kind in ("", piece.upper())
        and spelling.file in (None, file_of(square))
        and spelling.rank in (None, rank_of(square))
    ]
    if not candidates:
        return _why_no_piece(position, spelling)
    return _why_none_arrives(position, candidates, spelling.target, spelling.promotion)


def _why_no_castling(position: PositionData, wing: str) -> IllegalMoveError:
    if wing not in position.variant.wings:
        return IllegalMoveError("rules.no_such_castling")
    leader = the_piece(position.variant.wings[wing].leader)
    for castle in position.castles:
        if (castle.color, castle.wing) != (position.turn, wing):
            continue
        if (square := movegen.castle_obstacle(position, castle)) is not None:
            return IllegalMoveError(
                "rules.castle_blocked", piece=leader, square=square_name(square)
            )
        square = movegen.castle_danger(position, castle)
        if square is None:
            return _why_unsafe(position, castle.move)
        if square == castle.leader.origin:
            return IllegalMoveError("rules.castle_in_check", piece=leader)
        return IllegalMoveError("rules.castle_attacked", piece=leader, square=square_name(square))
    return IllegalMoveError("rules.castle_lost", piece=leader)


def _why_no_piece(position: PositionData, spelling: Spelling) -> IllegalMoveError:
    kind, file, rank = spelling[:3]
    side = color_name(position.turn)
    if file is not None and rank is not None and not kind:
        square = square_name(square_at(file, rank))
        return IllegalMoveError("rules.nothing_there", side=side, square=square)
    piece = piece_name(kind)
    if colored(kind, position.turn) not in position.board:
        return IllegalMoveError("rules.no_piece", side=side, piece=piece)
    if rank is None:
        where = "file"
    elif file is None:
        where = "rank"
    else:
        where = "square"
    place = place_name(file, rank)
    return IllegalMoveError(f"rules.no_piece_on_{where}", side=side, piece=piece, place=place)


def _why_none_arrives(
    position: PositionData, candidates: list[Square], target: Square, promotion: str
) -> IllegalMoveError:
    board, geometry = position.board, position.variant.geometry
    kind, square = board[candidates[0]].upper(), square_name(target)
    if board[target] != EMPTY and color_of(board[target]) == position.turn:
        return IllegalMoveError("rules.own_piece", square=square, piece=piece_name(board[target]))
    for origin in movegen.origins(position, kind, target):
        if origin in candidates:
            return _why_forbidden(position, Move(origin, target, promotion))
    for origin in candidates:
        if kind == "P" and target in geometry.pawn_captures[position.turn][origin]:
            return IllegalMoveError("rules.nothing_to_take", square=square)
        steps = geometry.pawn_steps[position.turn][origin]
        rays = (steps,) if kind == "P" else geometry.rays[kind][origin]
        for ray in rays:
            if target not in ray:
                continue
            if not movegen.reaches(position.variant, board, origin, target):
                return IllegalMoveError("rules.last_steps", piece=the_piece(kind))
            obstacle = next(s for s in ray if board[s] != EMPTY)
            return IllegalMoveError(
                "rules.blocked",
                piece=the_piece(kind),
                origin=square_name(origin),
                square=square_name(obstacle),
            )
    origins = ", ".join(map(square_name, candidates))
    return IllegalMoveError(
        "rules.out_of_reach", piece=piece_name(kind), origins=origins, square=square
    )


def _why_forbidden(position: PositionData, move: Move) -> IllegalMoveError:
    """For a move that its piece could physically make."""
    if movegen.takes_royal(position, move.target):
        return IllegalMoveError("rules.takes_royal", piece=the_piece(position.board[move.target]))
    if position.board[move.origin] in "Pp" and movegen.promotes(position, move.target):
        if not move.promotion or move.promotion not in PROMOTIONS:
            return IllegalMoveError("rules.must_promote")
    elif move.promotion:
        return IllegalMoveError("rules.cannot_promote")
    return _why_unsafe(position, move)


def _why_unsafe(position: PositionData, move: Move) -> IllegalMoveError:
    if (crossed := movegen.danger_crossed(position, move)) is not None:
        piece = the_piece(position.board[move.origin])
        return IllegalMoveError("rules.last_is_wary", piece=piece, square=square_name(crossed))
    board, _, _, crownings = movegen.apply(position, move)
    royal = position.variant.royal(board, position.turn)
    assert royal is not None
    source = movegen.attacker(position.variant, board, royal, opponent(position.turn))
    assert source is not None
    crowned = any(crowning.square == source for crowning in crownings)
    return IllegalMoveError(
        "rules.crowns_attacker" if crowned else "rules.into_check",
        piece=the_piece(board[royal]),
        square=square_name(royal),
        attacker=the_piece(board[source]),
        source=square_name(source),
    )
