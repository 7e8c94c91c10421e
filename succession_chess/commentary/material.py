"""Counting material, to tell a sacrifice from a trade or a forced loss."""

from collections.abc import Sequence
from dataclasses import replace

from succession_chess.rules import Move, Played, Position, Square, Variant
from succession_chess.rules.pieces import HEIRS, MONARCHS, Piece

_WORTH = {"P": 1, "N": 3, "B": 3, "R": 5} | dict.fromkeys(MONARCHS + HEIRS, 9)
_SCIENTIST_BY_RANGE = (3, 5, 6, 7, 8, 8, 9, 9, 9)
SACRIFICE = 1.5  # a piece for two pawns
LASTING = 6
"""The half-moves for which a real sacrifice leaves its maker short."""


def worth(piece: Piece, variant: Variant) -> int:
    """In pawns. An heir is the monarch that it will be, so a crowning changes nothing."""
    return _WORTH.get(piece.upper()) or _SCIENTIST_BY_RANGE[variant.gaits["S"].reach - 1]


def is_sacrifice(played: Played, continuation: Sequence[Move]) -> bool:
    """Whether the move, by choice, gives up more than a pawn's worth."""
    return offered_square(played, continuation) is not None


def offered_square(played: Played, continuation: Sequence[Move]) -> Square | None:
    """Where the move lets the opponent win more than a pawn's worth, if it need not have."""
    squares = [played.move.target]
    if len(continuation) >= 2:
        reply = played.after.report(continuation[0])
        answer = reply.after.report(continuation[1])
        if _gain(reply) - _gain(answer) - _gain(played) >= SACRIFICE:
            squares.append(reply.move.target)  # a piece left to its fate
    square = max(squares, key=lambda square: _exchange(played.after, square))
    if _exchange(played.after, square) - _gain(played) < SACRIFICE:
        return None
    before = played.before
    by_choice = any(_at_stake(before.report(move)) < SACRIFICE for move in before.legal_moves())
    return square if by_choice else None


def stays_given(played: Played, continuation: Sequence[Move]) -> bool:
    """Whether what a move gives is still missing later. What is won straight back was only lent."""
    won = balances(played.before, [played.move, *continuation][:LASTING])
    # A capture counts once the reply has not undone it.
    return all(min(won[ply : ply + 2]) <= -SACRIFICE for ply in range(0, len(won), 2))


def is_recapture(move: Move, previous: Played | None) -> bool:
    """Whether the move takes the piece with which the opponent has just captured."""
    return bool(previous and previous.capture and previous.move.target == move.target)


def is_escape(played: Played) -> bool:
    """Whether the piece that moves could have been won where it stood."""
    passed = replace(played.before, turn=played.after.turn, en_passant=())
    return _exchange(passed, played.move.origin) > 0


def balances(position: Position, moves: Sequence[Move]) -> list[float]:
    """What the side to move has won so far, in pawns, after each of the moves."""
    found, total = [], 0.0
    for ply, move in enumerate(moves):
        played = position.report(move)
        total += -_gain(played) if ply % 2 else _gain(played)
        found.append(total)
        position = played.after
    return found


def _at_stake(played: Played) -> float:
    """What the opponent can win at once after the move, less what the move won."""
    after = played.after
    targets = {move.target for move in after.legal_moves() if after.report(move).capture}
    return max((_exchange(after, square) for square in targets), default=0) - _gain(played)


def _exchange(position: Position, square: Square) -> float:
    """What the side to move wins by captures on one square, each made with the least piece."""
    onto = (position.report(move) for move in position.legal_moves() if move.target == square)
    if not (captures := [played for played in onto if played.capture]):
        return 0
    least = min(
        captures, key=lambda each: (worth(each.travels[0].piece, position.variant), -_gain(each))
    )
    return max(0, _gain(least) - _exchange(least.after, square))


def _gain(played: Played) -> float:
    variant, promotion = played.before.variant, played.move.promotion
    taken = _in_practice(played.capture.piece, variant) if played.capture else 0
    return taken + (_in_practice(promotion, variant) - 1 if promotion else 0)


def _in_practice(piece: Piece, variant: Variant) -> float:
    """A piece is a little more than its count in pawns: three of them barely pay for a knight."""
    return worth(piece, variant) + (0 if piece in "Pp" else 0.5)
