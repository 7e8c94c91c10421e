"""What a quiet move does at a glance: it saves a piece, hangs one, or threatens one.

The large board has a hundred moves, of which the search tries a few. Histories alone take too long
to learn which.
"""

from succession_chess.engine.core.attacks import (
    attacks_from,
    diagonal_from,
    occupied,
    officers_of,
    pawn_attacks,
    royal,
    straight_from,
)
from succession_chess.engine.core.bits import Bits, nothing, only
from succession_chess.engine.core.board import origin_of, target_of
from succession_chess.engine.core.encoding import KINDS, KNIGHT, PAWN
from succession_chess.engine.core.jit import inline, jit
from succession_chess.engine.core.state import Board, Rules, Threats

_GRADES = (0, 0, 1, 1, 2, 3, 4, 4, 4, 4)
"""For each kind. A piece gains by taking one of a higher grade, even if it is taken in turn."""

# In the unit of the histories. The first two are multiplied by the piece's bulk, plus four.
_RESCUE, _BLUNDER, _THREAT = 1200, 600, 4000


@inline
def _map_dangers(rules: Rules, board: Board, threats: Threats) -> Bits:
    """Where the mover's pieces can be won. It returns the squares that the enemy covers."""
    us, them, blockers = board.turn, 1 - board.turn, occupied(board)
    ours, twice = pawn_attacks(rules, board, us), nothing()
    for square in officers_of(board, us):
        attacks = attacks_from(rules, board.squares[square], square, blockers)
        twice |= ours & attacks
        ours |= attacks
    theirs = pawn_attacks(rules, board, them)
    lesser = nothing()
    for kind in range(KNIGHT, KINDS):
        if _GRADES[kind] > _GRADES[kind - 1]:
            lesser = theirs
        threats.endangered[kind] = lesser
        for square in board.kinds[kind] & board.colors[them]:
            theirs |= attacks_from(rules, 2 * kind, square, blockers)
    threats.endangered[PAWN] = threats.unsafe[PAWN] = theirs & ~ours
    for kind in range(KNIGHT, KINDS):
        # An officer covers the square that it goes to, so another piece must.
        threats.unsafe[kind] = threats.endangered[kind] | theirs & ~twice
        threats.endangered[kind] |= theirs & ~ours
    return theirs


@jit
def map_threats(rules: Rules, board: Board, threats: Threats) -> None:
    us, them, blockers = board.turn, 1 - board.turn, occupied(board)
    guarded = _map_dangers(rules, board, threats) & ~only(royal(board, them))
    for kind in range(PAWN, KINDS):
        threats.posts[kind] = threats.forks[kind] = nothing()
    for prey in board.colors[them] & ~(board.kinds[PAWN] & guarded):
        lines = straight_from(rules, prey, blockers) | diagonal_from(rules, prey, blockers)
        grade = _GRADES[board.squares[prey] >> 1]
        for kind in range(PAWN, KINDS):
            if _GRADES[kind] >= grade and prey in guarded:
                break
            if board.kinds[kind] & board.colors[us]:
                posts = rules.reach[prey, 2 * kind + them]
                posts = posts if kind == KNIGHT else posts & lines
                threats.forks[kind] |= threats.posts[kind] & posts
                threats.posts[kind] |= posts


@inline
def promise(rules: Rules, board: Board, threats: Threats, move: int) -> int:
    """How early to try a quiet move, by the map of its position."""
    origin, target = origin_of(move), target_of(move)
    kind, worth = board.squares[origin] >> 1, rules.bulk[board.squares[origin]] + 4
    if target in threats.unsafe[kind]:
        return -_BLUNDER * worth
    victims = (target in threats.posts[kind]) + (target in threats.forks[kind])
    return _RESCUE * worth * (origin in threats.endangered[kind]) + _THREAT * victims
