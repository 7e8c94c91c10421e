"""Which moves are legal, and what each does to the board."""

from collections.abc import Iterable, Iterator

from succession_chess.rules.geometry import Ray
from succession_chess.rules.moves import Capture, Castle, Crowning, Move, Travel
from succession_chess.rules.pieces import EMPTY, PROMOTIONS, WHITE, Color, colored, opponent
from succession_chess.rules.position_data import PositionData
from succession_chess.rules.squares import STRIDE, Square, rank_of, span
from succession_chess.rules.variants import Variant


def attacker(variant: Variant, board: str, square: Square, color: Color) -> Square | None:
    """Where a piece of `color` attacks `square` from, if any does."""
    for sightline in variant.geometry.sightlines[color][square]:
        for source, pieces in sightline:
            if (piece := board[source]) != EMPTY:
                if piece in pieces and reaches(variant, board, source, square):
                    return source
                break
    return None


def reaches(variant: Variant, board: str, origin: Square, target: Square) -> bool:
    """For a square on a piece's line: whether the piece goes so far, with the house as it is."""
    return not (variant.steps(board, origin) and variant.geometry.between(origin, target))


def rays(variant: Variant, board: str, square: Square) -> tuple[Ray, ...]:
    """The lines along which the officer on a square would move on an empty board."""
    lines = variant.geometry.rays[board[square].upper()][square]
    return tuple(ray[:1] for ray in lines) if variant.steps(board, square) else lines


def checked_square(variant: Variant, board: str, color: Color) -> Square | None:
    royal = variant.royal(board, color)
    if royal is None or attacker(variant, board, royal, opponent(color)) is None:
        return None
    return royal


def in_check(position: PositionData) -> bool:
    return checked_square(position.variant, position.board, position.turn) is not None


def is_mate(position: PositionData) -> bool:
    """A bare monarch that has lost has no moves either, but is not mated."""
    if not in_check(position) or position.variant.is_bare(position.board, position.turn):
        return False
    return next(legal_moves(position), None) is None


def apply(
    position: PositionData, move: Move
) -> tuple[str, tuple[Travel, ...], Capture | None, tuple[Crowning, ...]]:
    """The board after a move, succession and coronation included, and how it came about."""
    board = position.board
    origin, target, promotion = move
    travels: tuple[Travel, ...] = ()
    capture = None
    if origin == target:
        pass
    elif position.castles and (castle := castle_for(position, move)):
        travels = (castle.leader, castle.rook)
        for travel in travels:
            board = _put(board, travel.origin, EMPTY)
        for travel in travels:
            board = _put(board, travel.target, travel.piece)
    else:
        piece = board[origin]
        travels = (Travel(piece, origin, target),)
        if board[target] != EMPTY:
            capture = Capture(board[target], target)
        elif piece in "Pp" and (target - origin) % STRIDE:
            victim = passing_pawn(board, target, opponent(position.turn))
            assert victim is not None
            capture = Capture(board[victim], victim)
            board = _put(board, victim, EMPTY)
        arriving = colored(promotion, position.turn) if promotion else piece
        board = _put(_put(board, origin, EMPTY), target, arriving)
    fallen = capture.piece if capture else EMPTY
    crownings = position.variant.crownings(board, fallen, position.crowns_all)
    for crowning in crownings:
        board = _put(board, crowning.square, crowning.monarch)
    return board, travels, capture, crownings


def board_after(position: PositionData, move: Move) -> str:
    """The board that `apply` gives, found sooner for the many moves that only shift one piece."""
    board = position.board
    origin, target, promotion = move
    piece = board[origin]
    if (
        promotion
        or board[target] in "KQkq"
        or origin == target
        or position.en_passant
        or (position.castles and piece in "KOIkoi")
        or position.fullmove + 1 == position.variant.coronation
    ):
        return apply(position, move)[0]
    if origin < target:
        return f"{board[:origin]}{EMPTY}{board[origin + 1 : target]}{piece}{board[target + 1 :]}"
    return f"{board[:target]}{piece}{board[target + 1 : origin]}{EMPTY}{board[origin + 1 :]}"


def passing_pawn(board: str, passed: Square, color: Color) -> Square | None:
    """The pawn of `color` that has just stepped over `passed`."""
    step = STRIDE if color == WHITE else -STRIDE
    square = passed + step if board[passed + step] != EMPTY else passed + 2 * step
    return square if board[square] == colored("P", color) else None


def castle_for(position: PositionData, move: Move) -> Castle | None:
    for castle in position.castles:
        if castle.move == move:
            return castle
    return None


def is_safe(position: PositionData, move: Move) -> bool:
    """Whether the move, with its crownings, leaves the mover out of check, and is not barred."""
    checked = checked_square(position.variant, board_after(position, move), position.turn)
    return checked is None and not is_barred(position, move)


def is_barred(position: PositionData, move: Move) -> bool:
    """Whether a house rule forbids a move that would leave nobody in check."""
    variant = position.variant
    return bool(variant.departures) and (
        variant.is_bare(position.board, position.turn) or danger_crossed(position, move) is not None
    )


def danger_crossed(position: PositionData, move: Move) -> Square | None:
    """The first attacked square on the way of a last monarch that may cross none."""
    variant, board, turn = position.variant, position.board, position.turn
    if variant.last_monarch != "wary" or move.origin != variant.royal(board, turn):
        return None
    way = variant.geometry.between(move.origin, move.target)
    return _first_attacked(position, move.origin, way)


def takes_royal(position: PositionData, target: Square) -> bool:
    if position.board[target] not in "KQOIkqoi":
        return False
    return target == position.variant.royal(position.board, opponent(position.turn))


def castle_obstacle(position: PositionData, castle: Castle) -> Square | None:
    """The first occupied square that castling needs, counting from the leader."""
    leader, rook = castle.leader, castle.rook
    needed = {*span(leader.origin, leader.target), *span(rook.origin, rook.target)}
    occupied = [s for s in needed - {leader.origin, rook.origin} if position.board[s] != EMPTY]
    return min(occupied, key=lambda square: abs(square - leader.origin), default=None)


def castle_danger(position: PositionData, castle: Castle) -> Square | None:
    """The first attacked square on a royal leader's way."""
    _, origin, target = castle.leader
    if position.variant.royal(position.board, position.turn) != origin:
        return None
    return _first_attacked(position, origin, sorted(span(origin, target), reverse=target < origin))


def _first_attacked(position: PositionData, origin: Square, way: Iterable[Square]) -> Square | None:
    """The piece that travels is lifted from `origin`, so that it shields no square of its way."""
    board = _put(position.board, origin, EMPTY)
    for square in way:
        if attacker(position.variant, board, square, opponent(position.turn)) is not None:
            return square
    return None


def can_castle(position: PositionData, castle: Castle) -> bool:
    return (
        castle.color == position.turn
        and castle_obstacle(position, castle) is None
        and castle_danger(position, castle) is None
        and is_safe(position, castle.move)
    )


def promotes(position: PositionData, target: Square) -> bool:
    return rank_of(target) == (position.variant.size - 1 if position.turn == WHITE else 0)


def origins(position: PositionData, kind: str, target: Square) -> list[Square]:
    """Where the mover has a `kind` that can go to `target`, leaving check aside."""
    board, turn, geometry = position.board, position.turn, position.variant.geometry
    piece = colored(kind, turn)
    if board[target] != EMPTY and board[target].isupper() == (turn == WHITE):
        return []
    if kind == "P":
        return _pawn_origins(position, piece, target)
    found = []
    for ray in geometry.rays[kind][target]:
        for square in ray:
            if board[square] != EMPTY:
                if board[square] == piece and reaches(position.variant, board, square, target):
                    found.append(square)
                break
    return found


def legal_moves(position: PositionData) -> Iterator[Move]:
    variant, board, turn = position.variant, position.board, position.turn
    untouchable = variant.royal(board, opponent(turn))
    # No move of its own gives a side a last monarch, unless it has no house and promotes.
    exposed = variant.royal(board, turn) is not None
    for move in _piece_moves(position):
        if move.target != untouchable and (
            not (exposed or move.promotion) or is_safe(position, move)
        ):
            yield move
    yield from (castle.move for castle in position.castles if can_castle(position, castle))


def _piece_moves(position: PositionData) -> Iterator[Move]:
    variant, board = position.variant, position.board
    own = colored(variant.kinds, position.turn)
    for origin, piece in enumerate(board):
        if piece not in own:
            continue
        if piece in "Pp":
            for target in _pawn_targets(position, origin):
                for promotion in PROMOTIONS if promotes(position, target) else ("",):
                    yield Move(origin, target, promotion)
            continue
        for ray in rays(variant, board, origin):
            for target in ray:
                if board[target] not in own:
                    yield Move(origin, target)
                if board[target] != EMPTY:
                    break


def _pawn_origins(position: PositionData, pawn: str, target: Square) -> list[Square]:
    board, turn, geometry = position.board, position.turn, position.variant.geometry
    found = []
    if board[target] != EMPTY or target in position.en_passant:
        found = [s for s in geometry.pawn_captures[opponent(turn)][target] if board[s] == pawn]
    if board[target] == EMPTY:
        behind = -STRIDE if turn == WHITE else STRIDE
        for square in range(target + behind, -1 if behind < 0 else len(board), behind):
            if board[square] != EMPTY:
                if board[square] == pawn and target in geometry.pawn_steps[turn][square]:
                    found.append(square)
                break
    return found


def _pawn_targets(position: PositionData, origin: Square) -> list[Square]:
    board, turn, geometry = position.board, position.turn, position.variant.geometry
    targets = []
    for target in geometry.pawn_steps[turn][origin]:
        if board[target] != EMPTY:
            break
        targets.append(target)
    for target in geometry.pawn_captures[turn][origin]:
        enemy = board[target] != EMPTY and board[target].isupper() != (turn == WHITE)
        if enemy or target in position.en_passant:
            targets.append(target)
    return targets


def _put(board: str, square: Square, piece: str) -> str:
    return f"{board[:square]}{piece}{board[square + 1 :]}"
