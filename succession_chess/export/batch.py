"""Many games, each to its own file, on local workers or a Dask cluster."""

import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from succession_chess import files, video
from succession_chess.errors import SuccessionError
from succession_chess.export import transfer
from succession_chess.export.companions import companion_paths, with_companions
from succession_chess.export.movie import Movie
from succession_chess.export.naming import ONE_FILE, Namer
from succession_chess.export.origin import origin_of
from succession_chess.export.preparation import for_many_games, reading_for
from succession_chess.export.resume import Decision, decide
from succession_chess.memory import OutOfMemory, is_out_of_memory
from succession_chess.messages import Message, Notify, ignore, system_locale
from succession_chess.options import Options
from succession_chess.pgn import GameText, Reading
from succession_chess.pool import report_progress, run_jobs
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
    replace: bool


class _Done(NamedTuple):
    notices: tuple[Message, ...]
    parcel: transfer.Parcel | None = None
    companions: Sequence[str] = ()


Film = Callable[[int, Options, Notify], Movie]
"""Makes the video of the game with a number, where that is not its x, 2x, 3x video."""


def prepare_batch(folder: Path, options: Options, format: str, notify: Notify) -> Options:
    """Raises what would fail for every game, and makes the folder."""
    if options.transparent:
        video.check_transparency(format)
    options = for_many_games(options, notify)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise files.OutputError("files.cannot_write", path=folder, reason=error.strerror) from error
    files.check_writable(folder / f"game.{format}")
    return options


def render_batch(
    games: Iterable[GameText],
    folder: Path,
    options: Options,
    *,
    namer: Callable[[GameText], str] | None = None,
    film: Film | None = None,
    format: str = "avi",
    force: bool = False,
    resume: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[float], None] = lambda _shares: None,
    notify: Notify = ignore,
) -> Generator[Report, None, None]:
    """A report for each game as it ends. Closing the iterator stops the workers.

    `progress` is told how much is done of the games that have no report yet: 1.5 is one and a
    half games. It may raise, to cancel. `notify` is told what concerns all the games.
    """
    namer = namer or Namer(ONE_FILE)
    options = prepare_batch(folder, options, format, notify)
    settled: list[Report] = []
    # A worker's own language may be another, and must not change the video.
    reading = reading_for(options)
    if not reading.lang and system_locale() in NOTATIONS:
        reading = replace(reading, lang=system_locale())

    def origin(text: GameText) -> video.Origin:
        if film:
            return film(text.number, options.but(lang=options.language), ignore)._origin()
        game = text.read(reading)
        if game.error:
            raise game.error
        return origin_of([game], options)

    def decision(game: GameText, path: Path, beside: list[Path]) -> Decision:
        for each in (*beside, path):
            files.check_not_input(each)
        if resume:
            return decide(path, lambda: origin(game), force=force, beside=beside)
        if path.exists() and not force:
            raise files.OutputError("export.exists", path=path)
        return Decision(replace=force)

    def wanted() -> Iterator[_Job]:
        for game in games:
            path = folder / f"{namer(game)}.{format}"
            result = video.destination(path)
            try:
                keep, may_replace, notice = decision(game, result, companion_paths(path, options))
            except Exception as error:
                settled.append(Report(game, result, "failed", error=_explained(error)))
                continue
            if keep:
                settled.append(Report(game, result, "skipped", (notice,) if notice else ()))
            else:
                yield _Job(game, path, may_replace)

    assets = transfer.pack_assets(options) if scheduler else None
    worker = _Worker(options.but(lang=options.language), reading, force, film, assets)
    outcomes = run_jobs(worker, wanted(), workers=jobs, scheduler=scheduler, progress=progress)
    with closing(outcomes):
        for outcome in outcomes:
            while settled:
                yield settled.pop(0)
            game, result = outcome.job.game, video.destination(outcome.job.path)
            try:
                done = outcome.unwrap()
                if done.parcel is not None:
                    with with_companions(outcome.job.path, options, done.companions, force=force):
                        _deliver(done.parcel, result, outcome.job.replace)
            except Exception as error:  # whatever befalls one game, the rest go on
                yield Report(game, result, "failed", error=_explained(error))
            else:
                yield Report(game, result, "rendered", done.notices)
    yield from settled


@dataclass(frozen=True)
class _Worker:
    options: Options
    reading: Reading
    force: bool
    film: Film | None
    assets: dict[str, transfer.Parcel] | None = None
    """Given to a worker on another machine, which then answers with the video's bytes."""

    def __call__(self, job: _Job) -> _Done:
        if self.assets is None:
            return self._render(job, self.options)
        with tempfile.TemporaryDirectory() as name:
            options = transfer.unpack_assets(self.options, self.assets, Path(name))
            path = Path(name, f"video{job.path.suffix}")
            done = self._render(job._replace(path=path), options)
            return done._replace(parcel=transfer.pack(video.destination(path)))

    def _render(self, job: _Job, options: Options) -> _Done:
        notices: list[Message] = []
        if self.film:
            movie = self.film(job.game.number, options, notices.append)
        else:
            game = job.game.read(self.reading, notices.append)
            movie = Movie(game, options, notify=notices.append)
        movie._save(job.path, job.replace, self.force, report_progress)
        return _Done(tuple(notices), None, movie._companions() if self.assets is not None else ())


def _deliver(parcel: transfer.Parcel, path: Path, force: bool) -> None:
    if isinstance(parcel, bytes):
        output = files.atomic_output(path, force=force)
    else:
        output = files.atomic_folder(path, force=force, ours=is_frame)
    with output as partial:
        transfer.unpack(parcel, partial)


def _explained(error: Exception) -> SuccessionError:
    if is_out_of_memory(error):
        return OutOfMemory()
    if isinstance(error, SuccessionError):
        return error
    return SuccessionError("export.unexpected", reason=repr(error))
