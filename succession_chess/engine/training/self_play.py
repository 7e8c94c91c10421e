"""Quick games of the engine against itself, played without leaving compiled code."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from succession_chess.engine.core.board import loses_without_a_move, play
from succession_chess.engine.core.encoding import (
    DECIDED,
    INFINITE,
    MATE,
    MAX_PLY,
    NO_MOVE,
    NOISY,
)
from succession_chess.engine.core.jit import on_demand
from succession_chess.engine.core.movegen import list_legal_moves
from succession_chess.engine.core.node import is_drawn
from succession_chess.engine.core.search import search
from succession_chess.engine.core.state import REMEMBERED, State
from succession_chess.engine.core.table import AGES, Table
from succession_chess.engine.searcher import Searcher
from succession_chess.engine.training.samples import PACKED_BYTES, Floats, Packed, pack
from succession_chess.rules import Position

_RANDOM_PLIES = 6, 10
_LOPSIDED = 600
"""A game that chance has decided by so many centipawns is not played."""
_LONGEST = 600
_LEVEL, _LEVEL_FROM, _LEVEL_PLIES = 35, 100, 20
"""A game is broken off when it has stayed within so many centipawns, so late, for so long."""


class SelfPlayed(NamedTuple):
    boards: Packed
    """Of the quiet positions: out of check, and with a best move that changes no material."""
    plies: NDArray[np.int64]
    """Where they stand in the game."""
    scores: Floats
    """White's, at every move, and then at the end. Only a mate is scored as a win."""


def self_play(
    searcher: Searcher, start: Position, nodes: int, positions: int, dice: np.random.Generator
) -> list[SelfPlayed]:
    """Games until so many positions have been searched. A move deepens until it has `nodes`."""
    searcher.load(start)
    searcher.new_game()
    games = []
    while positions > 0:
        searcher.load(start)
        chances = dice.random(dice.integers(*_RANDOM_PLIES))
        game = SelfPlayed(*play_game(searcher.state, searcher.table, chances, nodes))
        if len(game.plies):
            games.append(game)
            positions -= len(game.scores) - 1
    return games


@on_demand
def play_game(
    state: State, table: Table, chances: Floats, nodes: int
) -> tuple[Packed, NDArray[np.int64], Floats]:
    """Go on from the root, beginning with one random move for each of `chances`."""
    board = state.boards[0]
    state.keys[REMEMBERED] = board.key
    for chance in chances:
        choices = list_legal_moves(state, 0)
        if choices:
            _make(state, state.frames[0].moves[int(chance * choices)])
    boards = np.empty((_LONGEST, PACKED_BYTES), np.int8)
    plies, scores = np.empty(_LONGEST, np.int64), np.zeros(_LONGEST + 1, np.float32)
    ply = kept = level = 0
    while True:
        move, score = _think(state, table, nodes)
        is_over = is_drawn(state, 0) or (board.clock >= 100 and not board.countdown)
        scores[ply] = 0 if move and is_over else score * (1 - 2 * board.turn)
        level = level + 1 if abs(score) <= _LEVEL and ply >= _LEVEL_FROM else 0
        if not move or is_over or level > _LEVEL_PLIES or ply == _LONGEST:
            break
        if len(chances) and not ply and abs(score) > _LOPSIDED:
            break
        if not (board.in_check or move & NOISY) and abs(score) < DECIDED:
            pack(state, boards[kept])
            plies[kept] = ply
            kept += 1
        _make(state, move)
        ply += 1
    return boards[:kept].copy(), plies[:kept].copy(), scores[: ply + 1].copy()


@on_demand
def _think(state: State, table: Table, nodes: int) -> tuple[int, int]:
    """The best move and its score; NO_MOVE if there is none."""
    frame = state.frames[0]
    state.root_count = list_legal_moves(state, 0)
    for index in range(state.root_count):
        state.root_moves[index] = frame.moves[index]
    state.nodes, state.node_limit = 0, 1 << 30
    state.selective, state.stopped, state.age = 1, 0, (state.age + 1) % AGES
    move, score = NO_MOVE, -MATE if loses_without_a_move(state.rules, state.boards[0]) else 0
    for depth in range(1, MAX_PLY // 4 if state.root_count else 1):
        state.root_depth = depth
        found = search(state, table, 0, depth, -INFINITE, INFINITE, False)
        if state.stopped:
            break
        move, score = frame.line[0], found
        if state.nodes >= nodes:
            break
        state.node_limit = 10 * nodes
        for index in range(state.root_count):
            if state.root_moves[index] == move:
                state.root_moves[index], state.root_moves[0] = state.root_moves[0], move
    return move, score


@on_demand
def _make(state: State, move: int) -> None:
    play(state, 0, move)
    state.boards[0] = state.boards[1]
    for index in range(REMEMBERED):
        state.keys[index] = state.keys[index + 1]
    state.keys[REMEMBERED] = state.boards[0].key
