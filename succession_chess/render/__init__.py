"""From a scene to an image, with Pillow. It knows pixels, but no rules and no clock."""

from succession_chess.render.grid import Grid
from succession_chess.render.renderer import Renderer
from succession_chess.render.theme import theme_names

__all__ = ["Grid", "Renderer", "theme_names"]
