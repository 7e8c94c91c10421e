"""A move chosen in plain Python, for when one is due before the search has been compiled."""

from collections.abc import Sequence
from math import inf

from succession_chess.commentary.evaluation import has_lost
from succession_chess.commentary.material import worth
from succession_chess.rules import Move, Played, Position
from succession_chess.rules.squares import file_of, rank_of


def stopgap_move(position: Position, only: Sequence[Move] = ()) -> Move | None:
    """A mate in one, or else what wins most and leaves least to be taken, nearest the centre."""
    middle = (position.variant.size - 1) / 2

    def merit(move: Move) -> tuple[float, float]:
        played = position.report(move)
        distance = abs(file_of(move.target) - middle) + abs(rank_of(move.target) - middle)
        if not (replies := played.after.legal_moves()):
            return (inf if has_lost(played.after) else 0), -distance
        captures = (reply for reply in replies if played.after.board[reply.target].isalpha())
        loss = max((_gain(played.after.report(reply)) for reply in captures), default=0)
        return _gain(played) - loss, -distance

    return max(only or position.legal_moves(), key=merit, default=None)


def _gain(played: Played) -> int:
    variant = played.before.variant
    taken = worth(played.capture.piece, variant) if played.capture else 0
    promoted = worth(played.move.promotion, variant) if played.move.promotion else 0
    return taken + promoted
