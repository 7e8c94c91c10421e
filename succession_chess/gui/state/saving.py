"""Writing films and pictures, for a dialog to wait for or in the background."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PIL.Image import Image

from succession_chess import files, video
from succession_chess.errors import SuccessionError
from succession_chess.export import Movie
from succession_chess.export.batch import Film, Report, render_batch
from succession_chess.export.companions import companion_paths
from succession_chess.export.naming import ONE_FILE, Namer
from succession_chess.gui.state.tasks import Progress
from succession_chess.messages import Message
from succession_chess.options import Options
from succession_chess.pgn import GameText
from succession_chess.pool import usable_cores
from succession_chess.story.highlights import Films, best_of

Job = tuple[GameText, Path]


class Exported(NamedTuple):
    paths: list[Path]
    remarks: list[Message]
    """Games that were left out, and notices that the preview has not given already."""


def film(make: Callable[..., Movie], path: Path, progress: Progress) -> Exported:
    notices: list[Message] = []
    movie = make(notify=notices.append, progress=progress)
    notices.clear()
    return Exported([movie.save(path, force=True, progress=progress)], notices)


def picture(make: Callable[..., Image], path: Path, progress: Progress) -> Exported:
    with files.atomic_output(path, force=True) as partial:
        make(progress=progress).convert("RGB").save(partial, "PNG")
    return Exported([path], [])


def paths_for(texts: Sequence[GameText], folder: Path, format: str) -> list[Path]:
    """The names that the command line would give."""
    namer = Namer(ONE_FILE)
    return [folder / f"{namer(text)}.{format}" for text in texts]


def existing(path: Path, options: Options) -> list[Path]:
    """What saving a video there would replace: itself, its subtitles or its description."""
    paths = video.destination(path), *companion_paths(path, options)
    return [each for each in paths if each.exists()]


def games(
    jobs: Sequence[Job], options: Options, progress: Progress, film: Film | None = None
) -> Exported:
    """Each game to its file from `paths_for`, on all cores. A bad game costs no other."""
    if not jobs:
        return Exported([], [])
    names, first = {text.number: path.stem for text, path in jobs}, jobs[0][1]
    reports: list[Report] = []

    def advance(under_way: float) -> None:
        done = len(reports) + under_way
        progress(int(1000 * done), 1000 * len(jobs))
        number = min(len(reports) + 1, len(jobs))
        progress.say(Message("gui_animation.game_of", number=number, total=len(jobs)))

    advance(0)
    batch = render_batch(
        (text for text, _ in jobs),
        first.parent,
        options,
        namer=lambda text: names[text.number],
        film=film,
        format=first.suffix.removeprefix("."),
        force=True,
        jobs=min(len(jobs), usable_cores()),
        progress=advance,
    )
    with closing(batch):
        for report in batch:
            reports.append(report)
    reports.sort(key=lambda report: report.game.number)
    return Exported(
        [report.path for report in reports if not report.error],
        [_failure(report.game, report.error) for report in reports if report.error],
    )


def highlights(
    texts: Sequence[GameText], folder: Path, format: str, options: Options, progress: Progress
) -> Exported:
    """The best moments of the games, named as the command line names them."""
    progress.say(Message("gui_animation.seeking"))
    read = [(text, text.read()) for text in texts]
    sound = [(text, game) for text, game in read if not game.error]
    found = best_of([game for _, game in sound], options, progress=progress)
    if not found:
        raise SuccessionError("gui_animation.no_highlights")
    stems = [path.stem for path in paths_for([text for text, _ in sound], folder, format)]
    moments = dict(enumerate(found, 1))
    jobs = [
        (
            replace(sound[m.source][0], number=number),
            folder / f"{stems[m.source]}-{m.move}.{format}",
        )
        for number, m in moments.items()
    ]
    paths, remarks = games(jobs, options, progress, Films(moments))
    return Exported(paths, remarks + [_failure(t, game.error) for t, game in read if game.error])


def _failure(text: GameText, error: SuccessionError) -> Message:
    return Message("gui_animation.game_failed", number=text.number, reason=error)
