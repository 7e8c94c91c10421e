"""Turn annotated games of Succession Chess, Scientist Chess and standard chess into video.

    from succession_chess import Movie, read_game

    Movie(read_game("game.pgn"), x=0.5).save("game.avi")

The names below are the public API. Each is imported when first used, so that commands start fast.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from succession_chess.engine import analyse as analyse
    from succession_chess.errors import SuccessionError as SuccessionError
    from succession_chess.errors import UsageError as UsageError
    from succession_chess.export import Movie as Movie
    from succession_chess.export.thumbnail import thumbnail as thumbnail
    from succession_chess.options import Options as Options
    from succession_chess.pgn import Game as Game
    from succession_chess.pgn import Node as Node
    from succession_chess.pgn import parse_game as parse_game
    from succession_chess.pgn import read_game as read_game
    from succession_chess.pgn import read_games as read_games
    from succession_chess.pgn import write_game as write_game
    from succession_chess.rules import Move as Move
    from succession_chess.rules import Position as Position
    from succession_chess.story import Story as Story
    from succession_chess.story.highlights import highlights as highlights

_PUBLIC = {
    "rules": ("Position", "Move"),
    "pgn": ("Game", "Node", "read_game", "read_games", "parse_game", "write_game"),
    "options": ("Options",),
    "export": ("Movie",),
    "export.thumbnail": ("thumbnail",),
    "story": ("Story",),
    "story.highlights": ("highlights",),
    "engine": ("analyse",),
    "errors": ("SuccessionError", "UsageError"),
}
__all__ = [name for names in _PUBLIC.values() for name in names]


def __getattr__(name: str) -> object:
    for module, names in _PUBLIC.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
