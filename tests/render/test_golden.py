"""A few frames that were looked at and found good. Run with UPDATE_GOLDEN=1 to redraw them."""

import os

import pytest
from PIL import Image, ImageChops, ImageFilter

from succession_chess import Movie, read_game
from tests.support import DATA, EXAMPLES

FRAMES = {
    "intro": ("succession", "intro", 0, 0.5, {}),
    "tertiary": ("succession", "tertiary", 12, 0.9, {}),
    "arrows": ("scientist", "secondary", 22, 0.9, {"style": "arrows", "theme": "forest"}),
    "crowning": ("sacrifice", "move", 50, 0.27, {}),
    "annotated": ("opera", "move", 23, 0.9, {"size": "360x640", "lang": "es", "flip": True}),
    "outro": ("opera", "outro", 33, 0.5, {"theme": "daylight"}),
}


def drawn(name, **changes):
    example, kind, ply, share, settings = FRAMES[name]
    movie = Movie(
        read_game(EXAMPLES / f"{example}.pgn"), **{"size": "640x360", **settings, **changes}
    )
    segment = next(s for s in movie.segments if (s.kind, s.ply) == (kind, ply))
    return movie.frame((segment.start_frame + int(segment.frames * share)) / movie.options.fps)


def worst_difference(image, name):
    """Blurred, so that another FreeType's hinting passes but a missing pawn does not."""
    with Image.open(DATA / "golden" / f"{name}.png") as golden:
        pair = [each.filter(ImageFilter.GaussianBlur(3)) for each in (image, golden.convert("RGB"))]
    return max(high for _, high in ImageChops.difference(*pair).getextrema())


@pytest.mark.parametrize("name", FRAMES)
def test_golden_frame(name):
    image = drawn(name)
    if os.environ.get("UPDATE_GOLDEN"):
        image.save(DATA / "golden" / f"{name}.png", optimize=True)
    assert worst_difference(image, name) <= 32


def test_the_tolerance_notices_one_missing_arrow():
    assert worst_difference(drawn("outro", drawings=False), "outro") > 32
