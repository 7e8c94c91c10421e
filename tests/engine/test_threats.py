"""The quiet moves that the search tries first, before it has learnt anything."""

import pytest

from succession_chess.engine import bridge
from succession_chess.engine.core.jit import on_demand
from succession_chess.engine.core.threats import map_threats, promise
from succession_chess.engine.searcher import Searcher
from succession_chess.rules import Position


@on_demand
def promise_at_the_root(state, move):
    map_threats(state.rules, state.boards[0], state.threats)
    return promise(state.rules, state.boards[0], state.threats, move)


@pytest.mark.parametrize(
    ("variant", "fen", "moves"),
    [
        # a fork, a check, and nothing; then a knight put where a pawn takes it
        ("standard", "r3k3/8/1p6/3N4/8/8/8/1N2K3 w", "Nc7+ Nf6+ Nf4"),
        ("standard", "4k3/8/8/8/1p6/8/8/1N2K3 w", "Nd2 Nc3"),
        # the dearer of two attacked pieces is saved first
        ("standard", "7k/8/8/8/8/2p5/1N1R4/K7 w", "Rd1 Nd3 Kb1"),
        # a guarded square is safe from a greater piece, and an unguarded one is not
        ("standard", "3r2k1/8/8/8/8/2P2N2/8/K7 w", "Nd4 Nd2"),
        # a scientist is worth less than a queen, and more than a rook
        ("scientist", "kq2r5/10/10/10/P1S7/3P6/10/10/10/9K w", "Sb7 Sc5 Se6"),
        # an heir is prey like a queen, guarded or not
        ("succession", "kqi7/10/10/10/10/10/10/10/9R/8KQ w", "Rc2 Rd2"),
    ],
)
def test_each_move_promises_more_than_the_next(variant, fen, moves):
    position, searcher = Position.from_fen(fen, variant), Searcher()
    searcher.load(position)
    codes = bridge.root_moves(searcher.state, position)
    chosen = [codes[position.parse_move(move)] for move in moves.split()]
    found = [promise_at_the_root(searcher.state, code) for code in chosen]
    assert found == sorted(set(found), reverse=True)
