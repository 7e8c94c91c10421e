"""Iterative deepening around the compiled search: windows, several lines, and the clock."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import NamedTuple

import numpy as np

from succession_chess.commentary.attacks import men
from succession_chess.engine import bridge
from succession_chess.engine.core import jit
from succession_chess.engine.core.encoding import DECIDED, INFINITE, MATE, MAX_PLY
from succession_chess.engine.core.evaluation import evaluate
from succession_chess.engine.core.pruning import PLY_FRACTION
from succession_chess.engine.core.search import search
from succession_chess.engine.core.state import REMEMBERED, State
from succession_chess.engine.core.table import AGES
from succession_chess.engine.limits import Limits
from succession_chess.engine.personality.leanings import Leanings, Temper
from succession_chess.engine.weights import Weights, shipped_weights
from succession_chess.messages import Notify, ignore
from succession_chess.rules import Move, Position, Variant
from succession_chess.rules.dead_endings import MATING_MEN
from succession_chess.rules.pieces import opponent

MAX_DEPTH = MAX_PLY - 20
_NO_LIMIT = 1 << 62
_FIRST_NODES = 50_000
_HALTED_NODES = 2_000
"""What a halted search may still have: enough for depth 1, so that no move is played blind."""
_SURE_MATE = 3
_WINDOW = 18
_DRAWN = 50
"""The most that a lead counts for without the men to mate."""


class ScoredLine(NamedTuple):
    score: int
    """For the side to move: centipawns, unless `mate` has a value."""
    moves: tuple[Move, ...]

    @property
    def mate(self) -> int | None:
        """Moves until mate; negative or 0 if the side to move suffers it."""
        if abs(self.score) < DECIDED:
            return None
        return (MATE - self.score + 1) // 2 if self.score > 0 else -((MATE + self.score) // 2)


class Report(NamedTuple):
    lines: list[ScoredLine]
    """The best first. In a position with no move there is one, and it has no moves."""
    depth: int
    deepest: int
    nodes: int
    seconds: float


class _Found(NamedTuple):
    score: int
    codes: list[int]
    leaning: int = 0
    """The part of the score that is a personality's, as it was when the line was found."""


class Searcher:
    """One engine: its table, and what it has learnt since the game began."""

    def __init__(self, notify: Notify = ignore) -> None:
        jit.prepare(notify)
        self.state = State.zeroed()
        logs = np.log(np.maximum(np.arange(64), 1))
        self.state.reductions[:] = PLY_FRACTION * (1 + np.outer(logs, logs) / 2.4)
        self.table = np.zeros(0, np.int64)
        self._weights = shipped_weights()
        self._variant: Variant | None = None
        self._keys: dict[Position, int] = {}
        self._leanings = Leanings()
        self._halt = threading.Event()
        self.resize(16)

    def resize(self, megabytes: int) -> None:
        words = megabytes << 17
        if words != len(self.table):
            # It starts with a line of the processor's cache, so that no bucket lies in two.
            memory = np.zeros(words + 8, np.int64)
            self.table = memory[-memory.ctypes.data % 64 // 8 :][:words]

    def configure(self, variant: Variant, weights: Weights) -> None:
        """Choose the game and the weights. A change of either begins a new game."""
        if variant is not self._variant or weights is not self._weights:
            self._variant, self._weights = variant, weights
            self.new_game()
            bridge.load_variant(self.state, variant)
            bridge.load_weights(self.state, weights[variant.name])

    def new_game(self) -> None:
        """Forget everything, so that the same search gives the same result."""
        self.table.fill(0)
        self._keys.clear()
        lessons = self.state.lessons
        lessons.quiet[:] = lessons.noisy[:] = lessons.sequel[:] = lessons.bias[:] = 0
        np.asarray(self.state.frames)["killer"] = 0
        self.state.age = 0

    def load(self, position: Position) -> None:
        self.configure(position.variant, self._weights)
        bridge.load_position(self.state, position)

    def evaluate(self, position: Position) -> int:
        self.load(position)
        return evaluate(self.state, 0)

    def halt(self, signal: threading.Event) -> None:
        """From any thread, end the search that was or will be given this signal."""
        signal.set()
        if signal is self._halt:
            self.state.node_limit = _HALTED_NODES

    def search(
        self,
        game: Sequence[Position],
        limits: Limits,
        *,
        lines: int = 1,
        temper: Temper | None = None,
        signal: threading.Event | None = None,
        on_report: Callable[[Report], None] = lambda report: None,
    ) -> Report:
        """Search the last position of `game`; those before it count for repetitions.

        A temper decides which lines come first. Their scores are as without it.
        """
        started = time.perf_counter()
        self._halt = signal = signal or threading.Event()
        self.begin(game)
        legal = bridge.root_moves(self.state, game[-1])
        codes = [code for move, code in legal.items() if move in limits.moves] or [*legal.values()]
        with _after(limits.deadline(), lambda: self.halt(signal)):
            if temper and codes:
                self._leanings = temper.leanings(self.state, self.table, game, codes)
                self.state.stopped = False
            return self._deepen(game[-1], codes, limits, lines, started, on_report)

    def begin(self, game: Sequence[Position]) -> None:
        """Make the last position the root of a new search."""
        state, root = self.state, game[-1]
        past = game[-1 - min(root.halfmove_clock, REMEMBERED) : -1]
        keys = [self._key(position) for position in past]
        self.load(root)
        state.keys[REMEMBERED - len(keys) : REMEMBERED + 1] = [*keys, state.boards[0].key]
        state.boards[0].reversible = len(keys)
        state.nodes = state.deepest = 0
        state.age = (state.age + 1) % AGES
        state.selective = True
        state.stopped, state.node_limit = False, _FIRST_NODES
        state.leanings[:], self._leanings = 0, Leanings()

    def _key(self, position: Position) -> int:
        if position not in self._keys:
            self.load(position)
            self._keys[position] = int(self.state.boards[0].key)
        return self._keys[position]

    def _deepen(
        self,
        root: Position,
        codes: list[int],
        limits: Limits,
        count: int,
        started: float,
        on_report: Callable[[Report], None],
    ) -> Report:
        state = self.state

        def report(found: list[_Found], depth: int) -> Report:
            lines = [self._line(each, root) for each in found]
            seconds = time.perf_counter() - started
            made = Report(lines, depth, int(state.deepest), int(state.nodes), seconds)
            on_report(made)
            return made

        if not codes:
            is_lost = state.boards[0].in_check or state.rules.stalemate_loses
            return report([_Found(-MATE if is_lost else 0, [])], 0)
        codes = sorted(codes, key=lambda code: -self._leanings.each.get(code, 0))
        found = [_Found(evaluate(state, 0), [code]) for code in codes[:count]]
        last_depth = min(limits.depth or MAX_DEPTH, 3 * (limits.mate or MAX_DEPTH), MAX_DEPTH)
        nodes = min(limits.nodes or _NO_LIMIT, _NO_LIMIT)
        steady = reached = proved = 0
        for depth in range(1, last_depth + 1):
            # The first iteration is so short that even the least effort allowed may have it.
            state.node_limit = max(nodes, _FIRST_NODES) if depth == 1 else nodes
            if self._halt.is_set():
                state.node_limit = _HALTED_NODES
            if depth > 1 and (self._halt.is_set() or state.nodes >= state.node_limit):
                break
            deeper = self._iterate(root, depth, codes, found)
            if state.stopped:
                if len(deeper) == len(found):
                    found = deeper
                break
            steady = steady + 1 if deeper[0].codes[0] == found[0].codes[0] else 0
            found, reached = deeper, depth
            # Pruning hides some short mates for long, so each length is tried in full, once.
            while proved < min(_SURE_MATE, (depth + 1) // 2) and (
                limits.mate or depth == last_depth or 2 * state.nodes >= len(codes) ** (proved + 1)
            ):
                proved += 1
                found = self._exhaust(proved, codes, found)
            made = report(found, depth)
            if _is_enough(made, limits, len(codes), steady):
                return made
        else:
            if not limits.mate or limits.depth:
                return made
            found = self._exhaust(limits.mate, codes, found)
        return report(found, reached)

    def _line(self, found: _Found, root: Position) -> ScoredLine:
        score = found.score - (found.leaning if abs(found.score) < DECIDED else 0)
        moves = tuple(bridge.decode(code, root) for code in found.codes)
        # What the search learnt of livelier positions can colour its score of a dead one.
        is_lead = self.state.rules.hunts_are_long and _DRAWN < abs(score) < DECIDED
        if is_lead and _ends_with_too_few(root, moves, score):
            score = _DRAWN if score > 0 else -_DRAWN
        return ScoredLine(score, moves)

    def _offer(self, codes: list[int]) -> None:
        """Let the root try these moves, beginning with the first."""
        self.state.root_count = len(codes)
        self.state.root_moves[: len(codes)] = codes
        if leanings := self._leanings.each:
            self.state.leanings[: len(codes)] = [leanings[code] for code in codes]

    def _exhaust(self, moves: int, codes: list[int], found: list[_Found]) -> list[_Found]:
        """Try every line for a mate that pruning may have hidden, and put it first."""
        state, frame = self.state, self.state.frames[0]
        if 0 < (ScoredLine(found[0].score, ()).mate or 0) <= moves:
            return found
        state.selective = False
        frame.line_length = 0
        self._offer(codes)
        depth = min(2 * moves - 1, MAX_DEPTH)
        search(state, self.table, 0, depth, MATE - depth - 1, INFINITE, False)
        state.selective = True
        if not frame.line_length:
            return found
        mate = self._best_line()
        return [mate, *(line for line in found if line.codes[0] != mate.codes[0])][: len(found)]

    def _best_line(self) -> _Found:
        frame = self.state.frames[0]
        codes = np.asarray(frame.line)[: frame.line_length].tolist()
        return _Found(int(frame.line_score), codes, self._leanings.each.get(codes[0], 0))

    def _iterate(
        self, root: Position, depth: int, codes: list[int], earlier: list[_Found]
    ) -> list[_Found]:
        """The best lines at one depth; fewer of them, if the search is stopped."""
        self.state.root_depth = depth
        leaders = [line.codes[0] for line in earlier]
        left = leaders + [code for code in codes if code not in leaders]
        found = []
        for expected, *_ in earlier:
            line = self._aspire(depth, left, expected)
            while line and self._is_sham(line, root):
                line = self._aspire(depth, left, expected)
            if line:
                found.append(line)
                left.remove(line.codes[0])
            if self.state.stopped:
                break
        return sorted(found, key=lambda line: -line.score)

    def _is_sham(self, found: _Found, root: Position) -> bool:
        """Whether the line came first as a sacrifice, and is none. It then loses that favour."""
        first, leanings = found.codes[0], self._leanings
        if first not in leanings.on_trust:
            return False
        score, moves = self._line(found, root)
        return leanings.withdraw(first, root, moves, score)

    def _aspire(self, depth: int, codes: list[int], expected: int) -> _Found | None:
        """Search in a window around the expected score, widened until the score falls in it."""
        state, frame = self.state, self.state.frames[0]
        width = _WINDOW if depth >= 4 and abs(expected) < 2000 else 2 * INFINITE
        alpha, beta = max(expected - width, -INFINITE), min(expected + width, INFINITE)
        self._offer(codes)
        better = None
        while True:
            frame.line_length = 0
            score = search(state, self.table, 0, depth, alpha, beta, False)
            if state.stopped:
                return self._best_line() if frame.line_length else better
            if alpha < score < beta:
                return self._best_line()
            width *= 2
            if score <= alpha:
                alpha = max(score - width, -INFINITE) if score > -DECIDED else -INFINITE
            else:
                beta = min(score + width, INFINITE) if score < DECIDED else INFINITE
                better = self._best_line()
                self._offer(list(dict.fromkeys([better.codes[0], *codes])))


def _ends_with_too_few(root: Position, moves: Sequence[Move], score: int) -> bool:
    """Whether the line leaves the side that it favours with fewer men than it takes to mate."""
    leader = root.turn if score > 0 else opponent(root.turn)
    if len(men(root, leader)) - (len(moves) + 1) // 2 >= MATING_MEN:
        return False
    return len(men(reduce(Position.after, moves, root), leader)) < MATING_MEN


@contextmanager
def _after(seconds: float | None, action: Callable[[], None]) -> Iterator[None]:
    """Act, in another thread, if the block lasts so long; and never once it has ended."""
    if seconds is None:
        yield
        return
    timer = threading.Timer(seconds, action)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()


def _is_enough(report: Report, limits: Limits, choices: int, steady: int) -> bool:
    """Whether to do without the next iteration. The best move has stood for `steady` of them."""
    mates = [line.mate for line in report.lines]
    if limits.mate and mates[0] and 0 < mates[0] <= limits.mate:
        return True
    is_plain = all(mate and report.depth >= 4 * abs(mate) + 4 for mate in mates)
    if is_plain and not (limits.is_endless or limits.depth):
        return True
    share = limits.share()
    if share is None:
        return False
    return choices == 1 or report.seconds >= share * max(0.45, 1 - 0.1 * steady)
