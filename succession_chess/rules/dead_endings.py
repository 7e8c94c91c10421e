"""Endings of Succession Chess that cannot be won, though no rule ends them.

benchmarks/dead_endings.py and small_endings.py work out the facts that this rests on.
"""

from functools import lru_cache
from itertools import islice

from succession_chess.rules import movegen
from succession_chess.rules.pieces import COLORS, color_of
from succession_chess.rules.position import Position
from succession_chess.rules.variants import Variant

MATING_MEN = 5
"""It takes so many pieces and pawns to force mate on a monarch that slides and has room."""
_LONGEST_MATE, _MOST_FLIGHTS = 2, 1
"""When one man fewer does mate, it is within so many moves, that leave so many replies at most."""


def winning_men(variant: Variant) -> int:
    """The fewest that can force a win against a lone monarch, their own monarch included."""
    if variant.bare_monarch == "loses":
        return 1
    if variant.last_monarch == "slides":
        return MATING_MEN
    return 1 if (variant.last_monarch, variant.stalemate) == ("wary", "loses") else 2


def lacks_the_men(position: Position) -> bool:
    """Whether neither side has the men to force a win against a monarch that has room."""
    variant = position.variant
    return bool(variant.house) and not any(_can_win(variant, men) for men in _armies(position))


def is_dead(position: Position) -> bool:
    """Whether a lone monarch faces too few men, and they have no win at hand."""
    if not lacks_the_men(position):
        return False
    return min(map(len, _armies(position))) == 1 and not _is_cornered(position)


def _armies(position: Position) -> list[str]:
    pieces = [piece for _, piece in position.pieces()]
    return ["".join(p.upper() for p in pieces if color_of(p) == color) for color in COLORS]


def _can_win(variant: Variant, army: str) -> bool:
    needed = winning_men(variant)
    if len(army) == needed == 2 and variant.stalemate == "draw":
        return "B" not in army and "N" not in army
    return len(army) >= needed


@lru_cache(maxsize=1024)
def _is_cornered(position: Position) -> bool:
    men = [len(army) for army in _armies(position)]
    if men[COLORS.index(position.turn)] == 1:
        return _is_lost(position, _LONGEST_MATE - 1)
    return max(men) >= winning_men(position.variant) - 1 and _wins(position, _LONGEST_MATE)


def _wins(position: Position, moves: int) -> bool:
    return any(_is_lost(position.after(move), moves - 1) for move in position.legal_moves())


def _is_lost(position: Position, moves: int) -> bool:
    """Whether the side to move has lost now, or will within so many more."""
    must_move = position.variant.stalemate == "loses" or movegen.in_check(position)
    if not (moves or must_move):
        return False
    flights = list(islice(movegen.legal_moves(position), _MOST_FLIGHTS + 1))
    if not flights:
        return must_move
    is_short = moves > 0 and len(flights) <= _MOST_FLIGHTS
    return is_short and all(_wins(position.after(flight), moves) for flight in flights)
