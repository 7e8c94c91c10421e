"""A game's analysis and its commentary, from one run of the engine."""

from typing import NamedTuple, TypedDict, Unpack

from succession_chess.commentary.ideas import Idea
from succession_chess.engine.analysis.annotate import analysing, in_two_parts
from succession_chess.engine.client import Command, Engine
from succession_chess.messages import Notify, Progress
from succession_chess.pgn import Game, Node


class Search(TypedDict, total=False):
    """The arguments that `explain` shares with `analyse`."""

    engine: Engine | Command
    depth: int | None
    nodes: int | None
    seconds: float | None
    alternatives: str
    progress: Progress | None
    notify: Notify


class Explained(NamedTuple):
    game: Game
    """What `analyse` returns."""
    ideas: dict[Node, list[Idea]]
    """Of each half-move of its main line."""


def explain(game: Game, **search: Unpack[Search]) -> Explained:
    """The annotated copy of a game, and what is worth saying about it."""
    search["progress"], commenting = in_two_parts(search.get("progress"))
    with analysing(game, **search) as (annotated, analyst):
        return Explained(annotated, analyst.understand(annotated, commenting))
