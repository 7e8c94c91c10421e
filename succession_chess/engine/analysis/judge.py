"""Judging every move of a game: its glyph, and its best rivals."""

import queue
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from functools import partial

from succession_chess.commentary.evaluation import Line, ranked
from succession_chess.commentary.judgement import Opinion, blame, wary_blame, winner_of
from succession_chess.commentary.praise import acceptances, praise
from succession_chess.engine.analysis.searches import Searching, scaled, whole_lines
from succession_chess.engine.analysis.sweep import CHECK, Sweep, capped, joined, stretches, updated
from succession_chess.engine.analysis.team import Team
from succession_chess.engine.client import Limit
from succession_chess.pgn.game import Game
from succession_chess.rules import Move, Position

_SIDE_CHECK = 0.5
_GLANCE = Limit(depth=2)


class Judge:
    """Call `sweep`, then `opinions`, and then `rivals` for any move that gets side lines."""

    def __init__(self, team: Team, limit: Limit, game: Game) -> None:
        self._team, self._limit, self._game = team, limit, game
        self._start = game.root.position
        self._moves = [node.move for node in game.root.line() if node.move]
        self._sweep = Sweep(game, limit, range(len(self._moves)))

    def sweep(self, progress: Callable[[int], None]) -> None:
        """`progress` hears, on this thread, how many moves have been studied, but for the last."""
        studied: queue.SimpleQueue[None] = queue.SimpleQueue()
        reported = 0

        def report() -> None:
            nonlocal reported
            while reported < len(self._moves) - 1 and not studied.empty():
                studied.get()
                reported += 1
                progress(reported)

        sweeps = (Sweep(self._game, self._limit, each) for each in stretches(len(self._moves)))
        advance = partial(studied.put, None)
        parts = [self._team.submit(partial(each.run, advance=advance)) for each in sweeps]
        swept = (each.result() for each in parts)  # lazy, so that the last task does the waiting
        self._team.submit(partial(self._sweep.join, parts=swept))
        self._team.wait(report)

    def opinions(self) -> dict[int, Opinion]:
        """Of each half-move but the null moves, with its glyph."""
        plies = (ply for ply, move in enumerate(self._moves) if not move.is_null)
        found = {ply: self._sweep.opinion(ply) for ply in plies}
        fine = [ply for ply in found if self._sweep.may_deserve_praise(ply, found[ply])]
        for ply, opinion in found.items():
            found[ply] = replace(opinion, glyph=wary_blame(opinion))
        winner = winner_of(self._game)
        lapses = [p for p, o in found.items() if o.glyph and o.played.after.turn == winner]
        if lapses:  # the result bears out the loser's last
            last = found[lapses[-1]]
            found[lapses[-1]] = replace(last, glyph=blame(last) or last.glyph)
        praised = {
            p: self._team.submit(partial(self._praised, ply=p, opinion=found[p])) for p in fine
        }
        self._team.wait()
        return found | {ply: opinion.result() for ply, opinion in praised.items()}

    def rivals(
        self,
        engine: Searching,
        ply: int,
        opinion: Opinion,
        count: int,
        taken: Container[Move | None],
    ) -> tuple[Opinion, list[Opinion]]:
        """The opinion with its best other moves checked, and an opinion of `count` of those."""
        position, best = opinion.played.before, opinion.lines[0]

        def rival(line: Line, lines: Sequence[Line]) -> Opinion:
            others = [each for each in lines if each.moves[0] != line.moves[0]]
            unmarked = Opinion(position.report(line.moves[0]), line, others)
            return replace(unmarked, glyph=wary_blame(unmarked))

        def checked(line: Line) -> Line:
            moves = [*self._moves[:ply], line.moves[0]]
            if rival(line, [best]).glyph and (replies := self._search(engine, moves, _SIDE_CHECK)):
                return capped(joined(moves[-1], replies[0], position.turn), best, position.turn)
            return line

        shown = [line.moves[0] for line in opinion.others if line.moves[0] not in taken][:count]
        others = [checked(line) if line.moves[0] in shown else line for line in opinion.others]
        opinion = replace(opinion, others=ranked(others, position.turn))
        return opinion, [rival(o, opinion.lines) for o in opinion.others if o.moves[0] in shown]

    def known(self) -> dict[Position, tuple[Line, bool]]:
        return self._sweep.known()

    def _praised(self, engine: Searching, ply: int, opinion: Opinion) -> Opinion:
        """The opinion after a longer search of the other moves, with any praise that is left."""
        played, mover = opinion.played, opinion.played.before.turn
        glance = engine.search(self._start, self._moves[:ply], _GLANCE)
        is_obvious = glance[0].moves[0] == played.move
        takers = acceptances(opinion)
        if is_obvious and not takers:
            return opinion
        rest = [move for move in played.before.legal_moves() if move != played.move]
        found = self._search(engine, self._moves[:ply], CHECK, only=rest)
        opinion = replace(opinion, others=ranked(updated(opinion.others, found), mover))
        if self._sweep.may_deserve_praise(ply, opinion):
            accepted = opinion.line.moves[1:] if takers else ()
            if accepted and accepted[0] not in takers:
                lines = self._search(engine, self._moves[: ply + 1], _SIDE_CHECK, only=takers)
                accepted = lines[0].moves if lines else ()
            opinion = replace(opinion, glyph=praise(opinion, accepted, is_obvious=is_obvious))
        best = self._sweep.best(ply)
        return replace(opinion, others=[capped(line, best, mover) for line in opinion.others])

    def _search(
        self, engine: Searching, moves: Sequence[Move], effort: float, only: Sequence[Move] = ()
    ) -> list[Line]:
        return whole_lines(engine, self._start, moves, scaled(self._limit, effort), only=only)
