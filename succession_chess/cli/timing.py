from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from succession_chess.cli import terminal
from succession_chess.cli.input_options import file_argument, game_option
from succession_chess.cli.inputs import Inputs, is_story, story_movie
from succession_chess.cli.outputs import check_picture_output, save_picture
from succession_chess.cli.settings import ignored_options, options_from, video_options
from succession_chess.errors import SuccessionError, UsageError
from succession_chess.messages import say

if TYPE_CHECKING:
    from succession_chess.export import Movie
    from succession_chess.pgn import GameText


@click.command("timing")
@file_argument
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a game.")
@click.option("--sheet", metavar="OUT.png", help="Also draw a storyboard.")
@click.option("--force", is_flag=True, help="Replace the storyboard if it exists.")
@game_option
@video_options
@click.option("--join/--no-join", help="Time one video of all the games.")
@ignored_options("-o", "--output")
def command(
    file: str, as_json: bool, sheet: str | None, force: bool, join: bool, **flags: Any
) -> None:
    """Preview a game's or a story's timing, without encoding.

    \b
    Examples:
      succession timing game.pgn -x 0.5
      succession timing game.pgn --fit 180 --sheet storyboard.png
    """
    inputs = Inputs([file], flags["game"], options_from(flags))
    if sheet:
        check_picture_output(Path(sheet), force)
    movies: Iterable[tuple[GameText | None, Movie | None]]
    if is_story(file):
        movies = [(None, story_movie(file, flags))]
    elif join:
        movies = [(None, inputs.movie(inputs.texts()))]
    else:
        movies = _each_game(inputs, only_one=bool(sheet))
    for text, movie in movies:
        if not movie:
            continue
        if sheet:
            save_picture(movie.storyboard(), Path(sheet), force)
        terminal.result(_json(movie) if as_json else "\n".join(_table(movie, text)))
    inputs.finish()


def _each_game(inputs: Inputs, only_one: bool) -> Iterator[tuple[GameText, Movie | None]]:
    from succession_chess.export.preparation import for_many_games

    inputs.options = for_many_games(inputs.options, terminal.notice)
    texts: Iterable[GameText] = inputs.texts()
    if only_one:
        texts = list(islice(texts, 2))
        if len(texts) > 1:
            raise UsageError("cli.one_sheet")
    for text in texts:
        try:
            yield text, inputs.movie([text])
        except UsageError:
            raise
        except SuccessionError as error:
            inputs.fail(error, text)


def _json(movie: Movie) -> str:
    fps, keys = movie.options.fps, ("kind", "ply", "moves", "start_frame", "frames")
    return json.dumps(
        {
            "fps": int(fps) if fps.denominator == 1 else float(fps),
            "frames": movie.frames,
            "seconds": float(movie.seconds),
            "x": float(movie.x),
            "segments": [{key: getattr(s, key) for key in keys} for s in movie.segments],
        }
    )


def _table(movie: Movie, game: GameText | None) -> Iterator[str]:
    from succession_chess.export.labels import kind_name, timecode
    from succession_chess.pgn.tags import pairing
    from succession_chess.rules.notation import translate_san

    lang, fps = terminal.language, movie.options.fps
    if game:
        yield f"{say('cli.game', lang, number=game.number)}  {pairing(game.tags)}".rstrip()
    spelled = cache(lambda move: translate_san(move, lang))  # nested lines share most moves
    row = "{:>10}  {:>8}  {:<12} {:>7}  {}".format
    yield row(*say("cli.timing_columns", lang).split(","))
    counts, frames = Counter[str](), Counter[str]()
    for s in movie.segments:
        counts[s.kind] += 1
        frames[s.kind] += s.frames
        start, seconds = timecode(s.start_frame / fps, 2), f"{float(s.frames / fps):.2f}"
        moves = " ".join(map(spelled, s.moves))
        yield row(start, seconds, kind_name(s.kind, lang), s.ply, moves).rstrip()
    yield ""
    for kind, count in counts.items():
        share = f"{frames[kind] / movie.frames:.0%}"
        yield row(
            f"{count} ×", timecode(frames[kind] / fps), kind_name(kind, lang), share, ""
        ).rstrip()
    figures = {"frames": movie.frames, "fps": float(fps), "x": float(movie.x)}
    yield say("cli.total", lang, length=timecode(movie.seconds), **figures) + "\n"
