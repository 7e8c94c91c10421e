"""Redraw the manual's pictures: python docs/images/draw.py"""

from pathlib import Path

from PIL import Image

from succession_chess import Game, Movie, Story, highlights, read_game, thumbnail
from succession_chess.render import Renderer, theme_names
from succession_chess.timeline import Scenes

HERE = Path(__file__).parent
EXAMPLES = HERE.parent.parent / "examples"
GAP = 8


def example(name):
    return read_game(EXAMPLES / f"{name}.pgn")


def still(name, kind, ply, **settings):
    movie = Movie(example(name), **settings)
    segment = next(s for s in movie.segments if (s.kind, s.ply) == (kind, ply))
    return movie.frame((segment.start_frame + segment.frames - 1) / movie.options.fps)


def saying(movie, words):
    """The last frame of the first step whose caption has these words."""
    segment = next(s for s in movie.segments if words in (s.step.caption or ""))
    return movie.frame((segment.start_frame + segment.frames - 1) / movie.options.fps)


def gallery():
    opera = example("opera")
    recap = Story.load(EXAMPLES / "selfplay-1.toml").movie()
    (clip,) = highlights(opera, top=1, from_=16)
    sheet = Image.new("RGB", (800 + GAP + 511, 900 + GAP), "grey")
    sheet.paste(scaled(saying(recap, "for the heir's sake"), 450), (0, 0))
    sheet.paste(scaled(thumbnail(opera), 450), (0, 450 + GAP))
    sheet.paste(scaled(clip.movie().frame(2), 900 + GAP), (800 + GAP, 0))
    save("gallery", [sheet])


def story():
    movie = Story.load(EXAMPLES / "sacrifice.toml").movie()
    frames = [scaled(movie.frame(movie.seconds * part / 9), 270) for part in (1, 3, 5, 7)]
    save("story", frames[:2], frames[2:])


def save(name, *rows):
    width = max(sum(image.width + GAP for image in row) for row in rows) - GAP
    sheet = Image.new("RGB", (width, sum(row[0].height + GAP for row in rows) - GAP), "grey")
    top = 0
    for row in rows:
        left = 0
        for image in row:
            sheet.paste(image, (left, top))
            left += image.width + GAP
        top += row[0].height + GAP
    sheet.save(HERE / f"{name}.png", optimize=True)


def scaled(image, height):
    return image.resize((image.width * height // image.height, height), Image.Resampling.LANCZOS)


if __name__ == "__main__":
    gallery()
    story()
    kinds = ("move", "secondary", "tertiary")
    save(
        "themes",
        *(
            [scaled(still("sacrifice", kind, 49, theme=theme), 234) for kind in kinds]
            for theme in theme_names()
        ),
    )
    shapes = [("opera", 23, "720p"), ("scientist", 9, "square"), ("sacrifice", 45, "shorts")]
    save("sizes", [scaled(still(name, "move", ply, size=size), 400) for name, ply, size in shapes])
    save("storyboard", [scaled(Movie(example("opera"), from_=2, to=4).storyboard(), 520)])
    for variant in ("succession", "scientist"):
        game = Game.new(variant)
        options = Movie(game, size="400x400", panel=False).options
        save(variant, [Renderer(options).draw(Scenes(game, options).scene(game.root))])
    clip = Movie(example("sacrifice"), from_=25, to="26w", size="854x480", fps=20, intro=0, outro=0)
    clip.save(HERE / "sacrifice.gif", force=True)
