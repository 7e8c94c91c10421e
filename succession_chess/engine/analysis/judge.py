"""Judging every move of a game, with the most searching where the game turns.

Each position has one best line. A move loses the difference between the best lines before and
after it, so evaluations and glyphs cannot disagree. Where that difference could earn a glyph, both
positions are searched again.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace

from succession_chess.commentary.evaluation import (
    LINE_PLIES,
    Line,
    before_move,
    chances,
    evaluation_at,
    ranked,
    score,
)
from succession_chess.commentary.judgement import LOST, WON, Opinion, blame, wary_blame, winner_of
from succession_chess.commentary.praise import acceptances, may_deserve_praise, praise
from succession_chess.engine.analysis.searches import scaled, whole_lines
from succession_chess.engine.client import Engine, Limit
from succession_chess.pgn.game import Evaluation, Game, Node
from succession_chess.rules import Color, Move, Played, Position
from succession_chess.rules.endings import repetitions

PLACES = 2
"""The secondary line and the tertiary."""

# Efforts, in first searches. The first is shared by three lines, and the others have one.
_SURVEY, _CHECK, _APPEAL = 1.0, 2.5, 6.5
_SIDE_CHECK = 0.5
_BUDGET = 2.6
"""The mean effort for a position above which no more appeals are heard."""
_FOLLOWED = 3
_GLANCE = Limit(depth=2)

_SUSPECT = 0.04
"""The change of chances across a move that is checked."""
_CLOSE_CALL = 0.075, 0.125
"""The losses that are checked a second time: those near the line between `?!` and `?`."""
_PLAIN = 0.3
"""A loss that no longer search is likely to undo."""


@dataclass
class _Study:
    """What is known of one position of the game."""

    node: Node
    lines: list[Line]
    """The engine's, with its latest choice first."""
    effort: float
    best: Line
    """The best line, in the light of the positions that follow."""


class Judge:
    """Call `sweep`, then `opinions`, and then `rivals` for any move that gets side lines."""

    def __init__(self, engine: Engine, limit: Limit, game: Game) -> None:
        self._engine = engine
        self._limit = limit
        self._start = game.root.position
        self._studies = [_Study(node, [], 0, Line(())) for node in (game.root, *game.root.line())]
        self._played = [node.played() for node in game.root.line()]
        self._moves = [played.move for played in self._played]
        self._winner = winner_of(game)
        self._spent = 0.0

    def sweep(self) -> Iterator[int]:
        """Study the positions from the last to the first, so that each sees where it led.

        Yields the number of moves studied, but for the last.
        """
        if not (last := len(self._moves)):
            return
        for first in range(last, -1, -1):
            self._study(first, _SURVEY)
            if first == last and self._is_a_puzzling_end():
                self._study(first, _APPEAL)
            self._settle(first)
            if 0 < first < last:
                yield last - first

    def opinions(self) -> dict[int, Opinion]:
        """Of each half-move but the null moves, with its glyph."""
        found = {
            ply: self._opinion(ply) for ply, move in enumerate(self._moves) if not move.is_null
        }
        fine = [ply for ply in found if may_deserve_praise(found[ply], self._previous(ply))]
        self._engine.new_game(self._start)  # or a glance would see all that has been found
        glances = {
            ply: self._engine.search(self._start, self._moves[:ply], _GLANCE) for ply in fine
        }
        for ply, opinion in found.items():
            found[ply] = replace(opinion, glyph=wary_blame(opinion))
        lapses = [p for p, o in found.items() if o.glyph and o.played.after.turn == self._winner]
        for ply in lapses[-1:]:  # the result bears out the loser's last
            found[ply] = replace(found[ply], glyph=blame(found[ply]) or found[ply].glyph)
        for ply, glance in glances.items():
            found[ply] = self._praised(ply, found[ply], glance[0].moves[0] == self._moves[ply])
        return found

    def rivals(
        self, ply: int, opinion: Opinion, count: int, taken: Container[Move | None]
    ) -> tuple[Opinion, list[Opinion]]:
        """The opinion with its best other moves checked, and an opinion of `count` of those."""
        position, best = opinion.played.before, opinion.lines[0]

        def rival(line: Line, lines: Sequence[Line]) -> Opinion:
            others = [each for each in lines if each.moves[0] != line.moves[0]]
            unmarked = Opinion(position.report(line.moves[0]), line, others)
            return replace(unmarked, glyph=wary_blame(unmarked))

        def checked(line: Line) -> Line:
            moves = [*self._moves[:ply], line.moves[0]]
            if rival(line, [best]).glyph and (replies := self._search(moves, _SIDE_CHECK)):
                return _capped(_joined(moves[-1], replies[0], position.turn), best, position.turn)
            return line

        shown = [line.moves[0] for line in opinion.others if line.moves[0] not in taken][:count]
        others = [checked(line) if line.moves[0] in shown else line for line in opinion.others]
        opinion = replace(opinion, others=ranked(others, position.turn))
        return opinion, [rival(o, opinion.lines) for o in opinion.others if o.moves[0] in shown]

    def known(self) -> dict[Position, tuple[Line, bool]]:
        """The best line of each position of the game, and whether it was searched again."""
        studies = [study for study in self._studies if study.best.moves]
        return {study.node.position: (study.best, study.effort > _SURVEY) for study in studies}

    def _is_a_puzzling_end(self) -> bool:
        """Whether the loser gave up where the engine sees no loss. They may have seen further."""
        lines = self._studies[-1].lines
        end = lines[0].evaluation if lines else None
        return bool(self._winner and end and chances(score(end, self._winner)) < WON)

    def _settle(self, first: int) -> None:
        """Check this move, and any later one that the checks then put in doubt."""
        ply = first
        while ply >= first:
            before, after = self._efforts_due(ply)
            if after and self._studies[ply + 1].effort < after:
                ply += 1
                self._study(ply, after)
            elif self._studies[ply].effort < before:
                self._study(ply, before)
            else:
                self._studies[ply].best = self._best(ply)
                ply -= 1

    def _study(self, ply: int, effort: float) -> None:
        study, is_last = self._studies[ply], ply == len(self._moves)
        if not (is_last and self._verdict()):
            count = PLACES + 1 if effort == _SURVEY and not is_last else 1
            found = self._search(self._moves[:ply], effort, count)
            study.lines = _updated(study.lines, found)
        study.effort = effort

    def _efforts_due(self, ply: int) -> tuple[float, float]:
        """What the positions before and after a move need, for all that is known now."""
        if not (points := self._points(ply)):
            return 0, 0
        loss, (before, after) = points[0] - points[1], self._studies[ply : ply + 2]
        if not (max(points) >= LOST and min(points) <= WON and abs(loss) >= _SUSPECT):
            is_fine = may_deserve_praise(self._opinion(ply), self._previous(ply))
            return (_CHECK, _CHECK) if is_fine else (0, 0)
        is_checked = min(before.effort, after.effort) >= _CHECK
        if not is_checked or before.lines[0].moves[0] == self._moves[ply]:
            return _CHECK, _CHECK
        # An appeal that has begun is finished.
        may_spend = self._spent < _BUDGET * len(self._studies) or after.effort == _APPEAL
        if may_spend and _CLOSE_CALL[0] <= loss <= _CLOSE_CALL[1]:
            return _APPEAL, _APPEAL
        # The game goes on to test the move played, but nothing tests the one that seems better.
        return _APPEAL if _CLOSE_CALL[1] < loss < _PLAIN else _CHECK, _CHECK

    def _points(self, ply: int) -> tuple[float, float] | None:
        """The mover's chances by the search before a move, and by what followed it."""
        if ply == len(self._moves) or self._moves[ply].is_null:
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
        is_surer = study.effort > self._backing(ply + 1)
        if is_surer and abs(points[0] - points[1]) < _SUSPECT:
            return study.lines[0]
        if study.lines[0].moves[0] == self._moves[ply]:  # so the engine's choice loses nothing
            return self._line(ply)
        return ranked([self._line(ply), study.lines[0]], study.node.position.turn)[0]

    def _backing(self, ply: int) -> float:
        """The greatest effort behind a position's best line, which may follow the game a while."""
        last = ply
        while last < min(ply + _FOLLOWED, len(self._moves)):
            if self._studies[last].best.moves[:1] != (self._moves[last],):
                break
            last += 1
        return max(study.effort for study in self._studies[ply : last + 1])

    def _line(self, ply: int) -> Line:
        """The move played, and the best line after it."""
        return _joined(self._moves[ply], self._studies[ply + 1].best, self._played[ply].before.turn)

    def _opinion(self, ply: int) -> Opinion:
        played, best = self._played[ply], self._best(ply)
        others = [line for line in self._studies[ply].lines if line.moves[0] != played.move]
        others = [_capped(line, best, played.before.turn) for line in others]
        return Opinion(played, self._line(ply), ranked(others, played.before.turn))

    def _praised(self, ply: int, opinion: Opinion, is_obvious: bool) -> Opinion:
        """The opinion after a longer search of the other moves, with any praise that is left."""
        played, mover = opinion.played, opinion.played.before.turn
        takers = acceptances(opinion)
        if is_obvious and not takers:
            return opinion
        rest = [move for move in played.before.legal_moves() if move != played.move]
        found = self._search(self._moves[:ply], _CHECK, only=rest)
        opinion = replace(opinion, others=ranked(_updated(opinion.others, found), mover))
        if may_deserve_praise(opinion, self._previous(ply)):
            accepted = opinion.line.moves[1:] if takers else ()
            if accepted and accepted[0] not in takers:
                lines = self._search(self._moves[: ply + 1], _SIDE_CHECK, only=takers)
                accepted = lines[0].moves if lines else ()
            opinion = replace(opinion, glyph=praise(opinion, accepted, is_obvious=is_obvious))
        best = self._studies[ply].best
        return replace(opinion, others=[_capped(line, best, mover) for line in opinion.others])

    def _previous(self, ply: int) -> Played | None:
        return self._played[ply - 1] if ply else None

    def _verdict(self) -> Evaluation | None:
        """The evaluation of the last position, if the rules give it one."""
        *history, last = (study.node.position for study in self._studies)
        if last.ending():
            return evaluation_at(self._studies[-1].node)
        is_repeated = last.variant.fide and repetitions(last, history) >= 3
        return Evaluation(centipawns=0) if is_repeated else None

    def _search(
        self, moves: Sequence[Move], effort: float, count: int = 1, only: Sequence[Move] = ()
    ) -> list[Line]:
        self._spent += effort
        limit = scaled(self._limit, effort)
        return whole_lines(self._engine, self._start, moves, limit, count, only)


def _joined(move: Move, reply: Line, mover: Color) -> Line:
    return Line(
        (move, *reply.moves[:LINE_PLIES]), before_move(reply.evaluation, mover), reply.depth
    )


def _updated(old: Sequence[Line], new: Sequence[Line]) -> list[Line]:
    firsts = {line.moves[0] for line in new}
    return [*new, *(line for line in old if line.moves[0] not in firsts)]


def _capped(line: Line, best: Line, mover: Color) -> Line:
    """A line from a shorter search cannot be worth more than the best of a longer one."""
    if ranked([best, line], mover)[0] is best:
        return line
    return line._replace(evaluation=best.evaluation)
