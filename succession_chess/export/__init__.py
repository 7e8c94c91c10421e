"""Joining a timeline, the renderer and an encoder: for one game, or a batch."""

from succession_chess.export.movie import Movie
from succession_chess.export.reel import Reel

__all__ = ["Movie", "Reel"]
