"""A quick look, in compiled code, for a monarch's sacrifice two half-moves from the root."""

import numpy as np
from numpy.typing import NDArray

from succession_chess.engine.core.board import origin_of, play, target_of
from succession_chess.engine.core.encoding import KING, NO_MOVE, QUEEN
from succession_chess.engine.core.jit import on_demand
from succession_chess.engine.core.movegen import add_noisy_moves, list_legal_moves
from succession_chess.engine.core.search import search
from succession_chess.engine.core.state import State
from succession_chess.engine.core.table import Table

Codes = NDArray[np.int64]

_DEPTHS = 0, 2, 4


@on_demand
def offers(state: State, table: Table, snare: int, baits: Codes, bar: int) -> list[tuple[int, int]]:
    """After the snare: each of the baits that allows a sacrifice scoring above `bar`, with that."""
    play(state, 0, snare)
    found, replies = [], list_legal_moves(state, 1)
    for bait in baits:
        for reply in range(replies):
            if state.frames[1].moves[reply] == bait and play(state, 1, bait):
                offer = _sound_offer(state, table, bar)
                if offer:
                    found.append((bait, offer))
    return found


@on_demand
def _sound_offer(state: State, table: Table, bar: int) -> int:
    for index in range(_list_captures(state, 2)):
        offer = state.frames[2].moves[index]
        if _is_monarch(state.boards[2].squares[origin_of(offer)]) and _can_be_taken(state, offer):
            state.nodes, state.stopped = 0, 0
            for depth in _DEPTHS:
                if search(state, table, 3, depth, -bar - 1, -bar, False) >= -bar:
                    break
            else:
                return offer
    return NO_MOVE


@on_demand
def _is_monarch(piece: int) -> bool:
    return QUEEN <= piece >> 1 <= KING


@on_demand
def _list_captures(state: State, ply: int) -> int:
    frame = state.frames[ply]
    frame.generated = 0
    add_noisy_moves(state.rules, state.boards[ply], frame)
    return frame.generated


@on_demand
def _can_be_taken(state: State, offer: int) -> bool:
    """Play the offer. Whether it takes a lesser piece, and can be taken."""
    square = target_of(offer)
    if state.rules.in_house[state.boards[2].squares[square]] or not play(state, 2, offer):
        return False
    for index in range(_list_captures(state, 3)):
        if target_of(state.frames[3].moves[index]) == square:
            return True
    return False
