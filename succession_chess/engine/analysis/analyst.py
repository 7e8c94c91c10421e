"""The commentator's analyst, with a running engine behind it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from succession_chess.commentary.ideas import Idea
from succession_chess.commentary.judgement import Opinion
from succession_chess.commentary.understanding import Follower
from succession_chess.engine.analysis.searches import Searching, scaled, whole_lines
from succession_chess.engine.analysis.team import Team
from succession_chess.engine.client import Limit, Line
from succession_chess.messages import Progress
from succession_chess.pgn.game import Game, Node
from succession_chess.rules import Move, Position
from succession_chess.rules.pieces import opponent

_PROBE = 0.1
"""The effort of a probe, where that of a deep one is 1."""
_LEAST_NODES = 15_000


class EngineAnalyst:
    """The opinions of one judged game, and further searches for as long as its engine runs."""

    def __init__(
        self,
        engine: Searching,
        limit: Limit,
        opinions: Mapping[Node, Opinion],
        known: Mapping[Position, tuple[Line, bool]],
    ) -> None:
        self._engine = engine
        self._limit = limit
        self._opinions = opinions
        self._found: dict[tuple[Position, int, frozenset[Move], bool], list[Line]] = {}
        for position, (line, is_deep) in known.items():  # so that a probe agrees with the glyphs
            self._found[position, 1, frozenset(), is_deep] = [line]

    def opinion(self, node: Node) -> Opinion | None:
        return self._opinions.get(node)

    def lines(
        self, position: Position, count: int = 1, only: Sequence[Move] = (), *, deep: bool = False
    ) -> list[Line]:
        question = position, count, frozenset(only)
        deep = deep or (*question, True) in self._found
        if (*question, deep) not in self._found:
            self._found[*question, deep] = self._search(position, count, only, deep)
        return list(self._found[*question, deep])

    def _search(
        self, position: Position, count: int, only: Sequence[Move], deep: bool
    ) -> list[Line]:
        if replace(position, turn=opponent(position.turn)).checked_square() is not None:
            return []  # as after a pass in check, on which an engine may crash
        limit = self._limit if deep else scaled(self._limit, _PROBE)
        limit = replace(limit, nodes=limit.nodes and max(limit.nodes, _LEAST_NODES))
        return whole_lines(self._engine, position, [], limit, count, only)


class TeamAnalyst(EngineAnalyst):
    """One with several engines."""

    def __init__(
        self,
        team: Team,
        limit: Limit,
        opinions: Mapping[Node, Opinion],
        known: Mapping[Position, tuple[Line, bool]],
    ) -> None:
        super().__init__(team, limit, opinions, known)
        self._team = team
        self._new_scout = partial(EngineAnalyst, team, limit, opinions, known)

    def understand(self, game: Game, progress: Progress) -> dict[Node, list[Idea]]:
        """The commentator takes the moves in order, and so keeps only one engine busy.

        Scouts come from the game's end to meet it. They ask what it is likely to ask, and all
        that is kept of their work is that the team knows the answers.
        """
        mainline = game.mainline()
        from_the_end = reversed(mainline)  # shared, so that no two scouts take the same move
        ideas: dict[Node, list[Idea]] = {}

        def scout(_: object) -> None:
            analyst = self._new_scout()
            for node in from_the_end:
                if node.parent in ideas:
                    return
                Follower(game, skipped=node.path()[:-1]).ideas_of(node, analyst)

        for _ in range(self._team.size - 1):
            self._team.submit(scout)
        follower = Follower(game)
        for node in mainline:
            ideas[node] = follower.ideas_of(node, self)
            progress(len(ideas), len(mainline))
        return ideas
