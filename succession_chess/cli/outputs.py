"""Writing videos and pictures from the command line."""

from __future__ import annotations

import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from succession_chess.cli import terminal
from succession_chess.errors import UsageError
from succession_chess.messages import Message

if TYPE_CHECKING:
    from PIL.Image import Image

    from succession_chess.export import Reel


def check_video_output(path: Path, sources: Iterable[str], force: bool) -> None:
    """Refuse a wrong output before any time is spent, on analysis above all."""
    from succession_chess import files, video

    files.check_not_input(path, map(Path, sources))
    if path.is_dir() and not path.suffix:
        raise files.OutputError("cli.one_game_to_folder", path=path)
    if path.is_dir() or video.format_of(path) != "png":
        files.check_output(path, force=force)


def check_picture_output(path: Path, source: str, force: bool) -> None:
    from succession_chess import files

    files.check_not_input(path, [Path(source)])
    if path.suffix.lower() != ".png" and not path.is_dir():
        raise UsageError("cli.not_png", path=path)
    files.check_output(path, force=force)


def save_video(reel: Reel, path: Path, force: bool) -> None:
    from succession_chess.export.reel import timecode

    started = time.monotonic()
    with terminal.progress(Message("cli.rendering", name=path.name)) as progress:
        written = reel.save(path, force=force, progress=progress)
    terminal.result(str(written))
    if terminal.is_interactive():
        length, seconds = timecode(reel.seconds, 0), time.monotonic() - started
        terminal.notice(Message("cli.rendered", length=length, seconds=seconds))


def save_picture(image: Image, path: Path, force: bool) -> None:
    from succession_chess.files import atomic_output

    with atomic_output(path, force=force) as partial:
        image.save(partial, "PNG", compress_level=3)
