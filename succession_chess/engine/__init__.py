"""Our engine, a client for any UCI engine, analysis and matches.

Names are imported when first used, so that the engine's own process loads none of them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from succession_chess.engine.analysis import analyse
    from succession_chess.engine.client import Clocks, Engine, EngineError, Limit, Line
    from succession_chess.engine.match import (
        Adjudication,
        MatchGame,
        Player,
        Referee,
        Score,
        TimeControl,
        play_match,
    )

__all__ = [
    "Adjudication",
    "Clocks",
    "Engine",
    "EngineError",
    "Limit",
    "Line",
    "MatchGame",
    "Player",
    "Referee",
    "Score",
    "TimeControl",
    "analyse",
    "play_match",
]


def __getattr__(name: str) -> object:
    if name in __all__:
        for part in ("client", "analysis", "match"):
            if name in (module := import_module(f"{__name__}.{part}")).__all__:
                return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
