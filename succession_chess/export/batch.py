"""Many games, each to its own file, on local workers or a Dask cluster."""

import tempfile
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from succession_chess import files, video
from succession_chess.errors import SuccessionError
from succession_chess.export import parcels
from succession_chess.export.finished import is_finished
from succession_chess.export.movie import Movie, reading_for
from succession_chess.export.naming import ONE_FILE, Namer
from succession_chess.messages import Message, system_locale
from succession_chess.options import Options
from succession_chess.pgn import GameText, Reading
from succession_chess.pool import run_jobs
from succession_chess.render import Renderer
from succession_chess.rules.notation import NOTATIONS
from succession_chess.video.png import is_frame


class Report(NamedTuple):
    """What came of one game."""

    game: GameText
    path: Path
    status: Literal["rendered", "skipped", "failed"]
    notices: tuple[Message, ...] = ()
    error: SuccessionError | None = None


class _Job(NamedTuple):
    game: GameText
    path: Path


class _Done(NamedTuple):
    notices: tuple[Message, ...]
    parcel: parcels.Parcel | None = None


def render_batch(
    games: Iterable[GameText],
    folder: Path,
    options: Options,
    *,
    namer: Namer | None = None,
    format: str = "avi",
    force: bool = False,
    resume: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Generator[Report, None, None]:
    """A report for each game as it ends. Closing the iterator stops the workers."""
    namer = namer or Namer(ONE_FILE)
    Renderer(options)  # a wrong theme, font or piece fails once, and not for every game
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise files.OutputError("files.cannot_write", path=folder, reason=error.strerror) from error
    settled: list[Report] = []

    def wanted() -> Iterator[_Job]:
        for game in games:
            path = folder / f"{namer(game)}.{format}"
            result = video.destination(path)
            if resume and is_finished(result):
                settled.append(Report(game, result, "skipped"))
            elif result.exists() and not (force or resume):
                refusal = files.OutputError("export.exists", path=result)
                settled.append(Report(game, result, "failed", error=refusal))
            else:
                yield _Job(game, path)

    # A worker's own language may be another, and must not change the video.
    reading = reading_for(options)
    if not reading.lang and system_locale() in NOTATIONS:
        reading = replace(reading, lang=system_locale())
    assets = parcels.pack_assets(options) if scheduler else None
    worker = _Worker(options.but(lang=options.language), force or resume, reading, assets)
    with closing(run_jobs(worker, wanted(), workers=jobs, scheduler=scheduler)) as outcomes:
        for outcome in outcomes:
            while settled:
                yield settled.pop(0)
            game, result = outcome.job.game, video.destination(outcome.job.path)
            try:
                done = outcome.unwrap()
                if done.parcel is not None:
                    _deliver(done.parcel, result, worker.force)
            except Exception as error:  # whatever befalls one game, the rest go on
                yield Report(game, result, "failed", error=_explained(error))
            else:
                yield Report(game, result, "rendered", done.notices)
    yield from settled


@dataclass(frozen=True)
class _Worker:
    options: Options
    force: bool
    reading: Reading
    assets: dict[str, parcels.Parcel] | None = None
    """Given to a worker on another machine, which then answers with the video's bytes."""

    def __call__(self, job: _Job) -> _Done:
        if self.assets is None:
            return self._render(job.game, self.options, job.path)
        with tempfile.TemporaryDirectory() as name:
            options = parcels.unpack_assets(self.options, self.assets, Path(name))
            path = Path(name, f"video{job.path.suffix}")
            done = self._render(job.game, options, path)
            return done._replace(parcel=parcels.pack(video.destination(path)))

    def _render(self, text: GameText, options: Options, path: Path) -> _Done:
        notices: list[Message] = []
        game = text.read(self.reading, notices.append)
        Movie(game, options, notify=notices.append).save(path, force=self.force)
        return _Done(tuple(notices))


def _deliver(parcel: parcels.Parcel, path: Path, force: bool) -> None:
    if isinstance(parcel, bytes):
        output = files.atomic_output(path, force=force)
    else:
        output = files.atomic_folder(path, force=force, ours=is_frame)
    with output as partial:
        parcels.unpack(parcel, partial)


def _explained(error: Exception) -> SuccessionError:
    if isinstance(error, SuccessionError):
        return error
    return SuccessionError("export.unexpected", reason=repr(error))
