"""Bytes to game trees, and back.

Reading has three steps: `splitting` cuts decoded text into games, `parsing` turns one into lines of
move texts, and `resolving` plays those under the variant and letters that `detection` chooses.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from succession_chess.pgn.errors import PgnError
from succession_chess.pgn.game import Arrow, Evaluation, Game, MarkedSquare, Node

if TYPE_CHECKING:
    from succession_chess.pgn.editing import replace_game
    from succession_chess.pgn.reading import (
        GameText,
        Reading,
        parse_game,
        parse_line,
        read_game,
        read_games,
        split_games,
    )
    from succession_chess.pgn.selection import Selection
    from succession_chess.pgn.sources import Source
    from succession_chess.pgn.writing import write_game
else:
    _HOMES = {
        "Selection": "selection",
        "Source": "sources",
        "replace_game": "editing",
        "write_game": "writing",
    }

    def __getattr__(name):
        """Import the reader and the writer only when they are wanted: many need just the tree."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'reading')}"), name)


__all__ = [
    "Arrow",
    "Evaluation",
    "Game",
    "GameText",
    "MarkedSquare",
    "Node",
    "PgnError",
    "Reading",
    "Selection",
    "Source",
    "parse_game",
    "parse_line",
    "read_game",
    "read_games",
    "replace_game",
    "split_games",
    "write_game",
]
