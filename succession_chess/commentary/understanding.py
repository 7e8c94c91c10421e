"""Gathers what is worth saying about each half-move of a game."""

from collections.abc import Callable, Hashable, Iterable
from typing import get_args

from succession_chess.commentary.analyst import Analyst
from succession_chess.commentary.dynasty import dynasty
from succession_chess.commentary.ideas import MINOR, Idea, Role
from succession_chess.commentary.large_board import large_board
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.opening_ideas import opening
from succession_chess.commentary.positional import positional
from succession_chess.commentary.tactics.finder import tactical
from succession_chess.commentary.tactics.results import result
from succession_chess.pgn import Game, Node

Finder = Callable[[Moment], Iterable[Idea]]

FINDERS: list[Finder] = [opening, large_board, tactical, dynasty, positional, result]
"""Each sees in `Moment.found` what those before it have found, and may keep quiet beside it."""

LEVELS = ("club", "beginner")

_MEMORY = 8
"""For how many half-moves a topic is not told again."""
_ORDER = get_args(Role)


def understand(game: Game, analyst: Analyst | None = None) -> dict[Node, list[Idea]]:
    """Each half-move of the main line, with its ideas in the order of telling.

    With no analyst, they are only what the board itself proves.
    """
    follower = Follower(game)
    return {node: follower.ideas_of(node, analyst) for node in game.root.line()}


class Follower:
    """Takes a game's half-moves in order, also as they are played."""

    def __init__(self, game: Game, skipped: Iterable[Node] = ()) -> None:
        self._game = game
        self._ideas: dict[Node, list[Idea]] = {node: [] for node in skipped}
        self._told: dict[Hashable, int] = {}

    def ideas_of(self, node: Node, analyst: Analyst | None) -> list[Idea]:
        moment = Moment(self._game, node, analyst, self._ideas)
        if moment.move.is_null:
            self._ideas[node] = []
            return []
        ply, told = len(self._ideas), self._told
        for finder in FINDERS:
            for idea in finder(moment):
                stale = idea.topic in told and ply - told[idea.topic] <= _MEMORY
                if not stale and (idea.needs is None or idea.needs in moment.found):
                    moment.found.append(idea)
                    if idea.topic is not None:
                        told[idea.topic] = ply
        kept = [idea for idea in moment.found if not _is_echo(idea, moment.found)]
        self._ideas[node] = sorted(kept, key=_place)
        return self._ideas[node]


def _is_echo(idea: Idea, found: list[Idea]) -> bool:
    """Whether a minor idea points at nothing that a weightier one of the move does not."""
    if idea.weight > MINOR or not idea.arrows or any(each.needs is idea for each in found):
        return False
    weightier = (each for each in found if each.weight > idea.weight and each.role == "move")
    drawn = {arrow[:2] for each in weightier for arrow in each.arrows}
    return all(arrow[:2] in drawn for arrow in idea.arrows)


def for_level(ideas: Iterable[Idea], level: str) -> list[Idea]:
    """Those of a half-move's ideas that a beginner, or a club player, should hear."""
    kept: list[Idea] = []
    for idea in ideas:
        if (level == "beginner" or not idea.basic) and (idea.needs is None or idea.needs in kept):
            kept.append(idea)
    return kept


def _place(idea: Idea) -> tuple[int, bool]:
    """The verdict on a move is the last thing said of it, so that its reasons follow at once."""
    return _ORDER.index(idea.role), idea.is_verdict
