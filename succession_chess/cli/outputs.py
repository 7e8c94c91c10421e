"""Writing videos and pictures from the command line."""

from __future__ import annotations

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from succession_chess.cli import terminal
from succession_chess.errors import UsageError
from succession_chess.messages import Message
from succession_chess.protection import is_protected

if TYPE_CHECKING:
    from PIL.Image import Image

    from succession_chess.export import Movie
    from succession_chess.options import Options
    from succession_chess.video import Origin


def check_video_output(path: Path, force: bool, options: Options) -> None:
    """Refuse a wrong output before any time is spent, on analysis above all."""
    from succession_chess import files, video
    from succession_chess.export.companions import companion_paths

    if path.is_file():
        files.check_not_input(path)
    if path.is_dir() and not path.suffix:
        raise files.OutputError("cli.one_game_to_folder", path=path)
    if options.transparent and not path.is_dir():
        video.check_transparency(video.format_of(path))
    if path.is_dir() or video.format_of(path) != "png":
        files.check_output(path, force=force)
    else:
        files.check_not_input(video.destination(path))
        files.check_writable(video.destination(path))
    for text in filter(Path.is_file, companion_paths(path, options)):
        if is_protected(text):
            flag = "--description" if text.suffix == ".txt" else "--subtitles"
            raise files.OutputError("cli.text_is_input", flag=flag, path=text)


def check_picture_output(path: Path, force: bool) -> None:
    from succession_chess import files

    if path.is_file():
        files.check_not_input(path)
    if path.suffix.lower() != ".png" and not path.is_dir():
        raise UsageError("cli.not_png", path=path)
    files.check_output(path, force=force)


def save_video(movie: Movie, path: Path, force: bool, replace: bool = False) -> None:
    """`replace` is `force` for the video alone, and not for the texts beside it."""
    from succession_chess.export.companions import companion_paths
    from succession_chess.export.labels import timecode

    started = time.monotonic()
    with terminal.progress(Message("cli.rendering", name=path.name)) as progress:
        written = movie._save(path, force or replace, force, progress)
    for result in (written, *companion_paths(path, movie.options)):
        terminal.result(str(result))
    if terminal.is_interactive():
        length, seconds = timecode(movie.seconds, 0), time.monotonic() - started
        terminal.notice(Message("cli.rendered", length=length, seconds=seconds))


def save_or_resume(
    movie: Callable[[], Movie],
    origin: Callable[[], Origin],
    options: Options,
    path: Path,
    force: bool,
    resume: bool,
) -> None:
    """The video is not even timed, which may take an analysis, if resuming keeps the old one."""
    replace = False
    if resume:
        from succession_chess.export.companions import companion_paths
        from succession_chess.export.resume import decide
        from succession_chess.video import destination

        beside = companion_paths(path, options)
        keep, replace, notice = decide(destination(path), origin, force=force, beside=beside)
        if keep:
            terminal.notice(notice or Message("cli.finished_before", path=destination(path)))
            return
    save_video(movie(), path, force, replace)


def save_picture(image: Image, path: Path, force: bool) -> None:
    from succession_chess.files import atomic_output

    with atomic_output(path, force=force) as partial:
        image.save(partial, "PNG", compress_level=3)
