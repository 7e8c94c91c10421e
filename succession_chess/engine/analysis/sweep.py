"""Finding the best line of each position of a game, with the most searching where the game turns.

A move loses the difference between the best lines before and after it, so evaluations and glyphs
cannot disagree. Where that difference could earn a glyph, both positions are searched again.

The game is cut into stretches that are swept apart, each from its end, and then joined. The cuts
depend only on its length, so any number of engines finds the same.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from succession_chess.commentary.evaluation import (
    LINE_PLIES,
    Line,
    before_move,
    chances,
    evaluation_at,
    ranked,
    score,
)
from succession_chess.commentary.judgement import LOST, WON, Opinion, winner_of
from succession_chess.commentary.praise import may_deserve_praise
from succession_chess.engine.analysis.searches import Searching, scaled, whole_lines
from succession_chess.engine.client import Limit
from succession_chess.pgn.game import Evaluation, Game, Node
from succession_chess.rules import Color, Move, Position
from succession_chess.rules.endings import repetitions

PLACES = 2
"""The secondary line and the tertiary."""

# Efforts, in first searches. The first is shared by three lines, and the others have one.
_SURVEY, CHECK, _APPEAL = 1.0, 2.5, 6.5
_BUDGET = 3.5
"""The mean effort for a position above which no more appeals are heard."""
_FOLLOWED = 3

_SUSPECT = 0.04
"""The change of chances across a move that is checked."""
_CLOSE_CALL = 0.075, 0.125
"""The losses that are checked a second time: those near the line between `?!` and `?`."""
_PLAIN = 0.3
"""A loss that no longer search is likely to undo."""
_REFUTED = 0.15
"""The engine's own choice is given up if what followed it loses so much."""

# Each stretch is this share of what is left, so that the engines end at about the same time.
# They are few and long, as the moves just before a cut are judged with less hindsight.
_SHARE, _SHORTEST = 0.3, 10
_LEAD_IN, _GLIMPSE = 4, 0.25
"""The positions beyond a stretch that its engine looks at first, and with what effort."""


def stretches(plies: int) -> Iterator[range]:
    """The half-moves of a game, from its last stretch to its first."""
    while plies:
        first = plies - max(_SHORTEST, round(plies * _SHARE))
        first = first if first >= _SHORTEST // 2 else 0
        yield range(first, plies)
        plies = first


@dataclass
class _Study:
    """What is known of one position of the game."""

    node: Node
    lines: list[Line]
    """The engine's, with its latest choice first."""
    effort: float
    best: Line
    """The best line, in the light of the positions that follow."""
    is_reconsidered: bool = False
    """Whether the latest search left out the move played."""


class Sweep:
    """The positions before and after the half-moves of a stretch."""

    def __init__(self, game: Game, limit: Limit, stretch: range) -> None:
        self._nodes = [game.root, *game.root.line()]
        self._played = [node.played() for node in self._nodes[1:]]
        self._moves = [played.move for played in self._played]
        self._winner = winner_of(game)
        self._limit, self._first, self._last = limit, stretch.start, stretch.stop
        self._studies = {
            ply: _Study(self._nodes[ply], [], 0, Line(())) for ply in (*stretch, stretch.stop)
        }
        self._spent = 0.0

    def run(self, engine: Searching, advance: Callable[[], None]) -> "Sweep":
        """Study the positions from the last to the first, so that each sees where it led."""
        start, glimpse = self._nodes[0].position, scaled(self._limit, _GLIMPSE)
        for ply in range(min(self._last + _LEAD_IN, len(self._moves)), self._last, -1):
            engine.search(start, self._moves[:ply], glimpse)
        for ply in range(self._last, self._first - 1, -1):
            self._study(engine, ply, _SURVEY)
            if ply == len(self._moves) and self._is_a_puzzling_end():
                self._study(engine, ply, _APPEAL)
            self._settle(engine, ply)
            if ply < self._last:
                advance()
        return self

    def join(self, engine: Searching, parts: Iterable["Sweep"]) -> None:
        """Take in what its stretches found, the last first, and check where they disagree."""
        for part in parts:
            self._spent += part._spent
            seam, known = part._studies[part._last], self._studies[part._last]
            self._studies |= part._studies
            if known.effort >= seam.effort:
                self._studies[part._last] = known
            else:
                seam.lines = updated(known.lines, seam.lines)
            for ply in range(part._last, part._first - 1, -1):
                self._settle(engine, ply)

    def opinion(self, ply: int) -> Opinion:
        """Of a half-move, with no glyph yet."""
        played, best = self._played[ply], self._best(ply)
        others = [line for line in self._studies[ply].lines if line.moves[0] != played.move]
        others = [capped(line, best, played.before.turn) for line in others]
        return Opinion(played, self._line(ply), ranked(others, played.before.turn))

    def best(self, ply: int) -> Line:
        return self._studies[ply].best

    def may_deserve_praise(self, ply: int, opinion: Opinion) -> bool:
        return may_deserve_praise(opinion, self._played[ply - 1] if ply else None)

    def known(self) -> dict[Position, tuple[Line, bool]]:
        """The best line of each position of the game, and whether it was searched again."""
        studies = [study for study in self._studies.values() if study.best.moves]
        return {study.node.position: (study.best, study.effort > _SURVEY) for study in studies}

    def _is_a_puzzling_end(self) -> bool:
        """Whether the loser gave up where the engine sees no loss. They may have seen further."""
        lines = self._studies[self._last].lines
        end = lines[0].evaluation if lines else None
        return bool(self._winner and end and chances(score(end, self._winner)) < WON)

    def _settle(self, engine: Searching, first: int) -> None:
        """Check this move, and any later one that the checks then put in doubt."""
        ply = first
        while ply >= first:
            before, after = self._efforts_due(ply)
            if after and self._studies[ply + 1].effort < after:
                ply += 1
                self._study(engine, ply, after)
            elif self._studies[ply].effort < before:
                self._study(engine, ply, before)
            elif self._is_refuted(ply):
                self._reconsider(engine, ply)
            else:
                self._studies[ply].best = self._best(ply)
                ply -= 1

    def _study(self, engine: Searching, ply: int, effort: float) -> None:
        study, is_last = self._studies[ply], ply == len(self._moves)
        if not (is_last and self._verdict()):
            count = PLACES + 1 if effort == _SURVEY and ply < self._last else 1
            start, limit = self._nodes[0].position, scaled(self._limit, effort)
            found = whole_lines(engine, start, self._moves[:ply], limit, count)
            study.lines = updated(study.lines, found)
            self._spent += effort
        study.effort, study.is_reconsidered = effort, False

    def _is_refuted(self, ply: int) -> bool:
        """Whether the engine chose the move played, and did not foresee the harm that it did."""
        study, points = self._studies[ply], self._points(ply)
        if not points or study.is_reconsidered or study.lines[0].moves[0] != self._moves[ply]:
            return False
        mover = self._played[ply].before.turn
        is_unforeseen = _is_mated(self._line(ply), mover) and not _is_mated(study.lines[0], mover)
        return is_unforeseen or points[0] - points[1] >= _REFUTED

    def _reconsider(self, engine: Searching, ply: int) -> None:
        """Search the other moves, or that harm would be blamed on an earlier move, as forced."""
        study, start = self._studies[ply], self._nodes[0].position
        study.is_reconsidered = True
        if rest := [move for move in study.node.position.legal_moves() if move != self._moves[ply]]:
            limit = scaled(self._limit, study.effort)
            found = whole_lines(engine, start, self._moves[:ply], limit, only=rest)
            study.lines = updated(study.lines, found)
            self._spent += study.effort

    def _efforts_due(self, ply: int) -> tuple[float, float]:
        """What the positions before and after a move need, for all that is known now."""
        if not (points := self._points(ply)):
            return 0, 0
        loss, before, after = points[0] - points[1], self._studies[ply], self._studies[ply + 1]
        if not (max(points) >= LOST and min(points) <= WON and abs(loss) >= _SUSPECT):
            is_fine = self.may_deserve_praise(ply, self.opinion(ply))
            return (CHECK, CHECK) if is_fine else (0, 0)
        is_checked = min(before.effort, after.effort) >= CHECK
        if not is_checked or before.lines[0].moves[0] == self._moves[ply]:
            return CHECK, CHECK
        # An appeal that has begun is finished.
        may_spend = self._spent < _BUDGET * len(self._studies) or after.effort == _APPEAL
        if may_spend and _CLOSE_CALL[0] <= loss <= _CLOSE_CALL[1]:
            return _APPEAL, _APPEAL
        # The game goes on to test the move played, but nothing tests the one that seems better.
        return _APPEAL if _CLOSE_CALL[1] < loss < _PLAIN else CHECK, CHECK

    def _points(self, ply: int) -> tuple[float, float] | None:
        """The mover's chances by the search before a move, and by what followed it."""
        if ply == self._last or self._moves[ply].is_null:
            return None
        before, after = self._studies[ply].lines[0].evaluation, self._line(ply).evaluation
        if not (before and after):
            return None
        mover = self._played[ply].before.turn
        return chances(score(before, mover)), chances(score(after, mover))

    def _best(self, ply: int) -> Line:
        study = self._studies[ply]
        if not study.lines:
            return Line((), self._verdict())
        if not (points := self._points(ply)):
            return study.lines[0]
        is_surer = study.effort > self._backing(ply + 1) and not study.is_reconsidered
        if is_surer and abs(points[0] - points[1]) < _SUSPECT:
            return study.lines[0]
        if study.lines[0].moves[0] == self._moves[ply]:  # so the engine's choice loses nothing
            return self._line(ply)
        return ranked([self._line(ply), study.lines[0]], study.node.position.turn)[0]

    def _backing(self, ply: int) -> float:
        """The greatest effort behind a position's best line, which may follow the game a while."""
        last = ply
        while last < min(ply + _FOLLOWED, self._last):
            if self._studies[last].best.moves[:1] != (self._moves[last],):
                break
            last += 1
        return max(self._studies[each].effort for each in range(ply, last + 1))

    def _line(self, ply: int) -> Line:
        """The move played, and the best line after it."""
        return joined(self._moves[ply], self._studies[ply + 1].best, self._played[ply].before.turn)

    def _verdict(self) -> Evaluation | None:
        """The evaluation of the last position, if the rules give it one."""
        *history, last = (node.position for node in self._nodes)
        if last.ending():
            return evaluation_at(self._nodes[-1])
        is_repeated = last.variant.fide and repetitions(last, history) >= 3
        return Evaluation(centipawns=0) if is_repeated else None


def _is_mated(line: Line, mover: Color) -> bool:
    return bool(line.evaluation and line.evaluation.mate and score(line.evaluation, mover) < 0)


def joined(move: Move, reply: Line, mover: Color) -> Line:
    return Line(
        (move, *reply.moves[:LINE_PLIES]), before_move(reply.evaluation, mover), reply.depth
    )


def updated(old: Sequence[Line], new: Sequence[Line]) -> list[Line]:
    firsts = {line.moves[0] for line in new}
    return [*new, *(line for line in old if line.moves[0] not in firsts)]


def capped(line: Line, best: Line, mover: Color) -> Line:
    """A line from a shorter search cannot be worth more than the best of a longer one."""
    if ranked([best, line], mover)[0] is best:
        return line
    return line._replace(evaluation=best.evaluation)
