"""The way from shots to a finished file, in the format that its extension names."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from succession_chess.errors import UsageError
from succession_chess.files import atomic_output
from succession_chess.messages import Notify, ignore
from succession_chess.video.shot import Shot, Spec
from succession_chess.video.soundtrack import Soundtrack

FORMATS = ("avi", "mp4", "webm", "gif", "png")


def format_of(path: Path) -> str:
    """The format that a path's extension names, in any case."""
    name = path.suffix.removeprefix(".").lower()
    if name not in FORMATS:
        choices = ", ".join(f".{name}" for name in FORMATS)
        raise UsageError("video.unknown_format", path=path, choices=choices)
    return name


def write_video(
    path: Path,
    shots: Iterable[Shot],
    *,
    size: tuple[int, int],
    fps: Fraction,
    frames: int,
    sound: Soundtrack | None = None,
    force: bool = False,
    notify: Notify = ignore,
) -> None:
    from succession_chess.video import avi

    format_of(path)
    spec = Spec(size, Fraction(fps), frames)
    with atomic_output(path, force=force) as partial:
        avi.write(partial, _checked(shots, spec), spec, notify)


def _checked(shots: Iterable[Shot], spec: Spec) -> Iterator[Shot]:
    """The shots, the first one whole. A producer that breaks its word gets a ValueError."""
    total = 0
    for shot in shots:
        if (shot.image.mode, shot.image.size) != ("RGB", spec.size) or shot.frames < 1:
            raise ValueError(f"expected RGB at {spec.size} for a frame or more, got {shot}")
        if total + shot.frames > spec.frames:
            raise ValueError(f"the shots last longer than the {spec.frames} frames announced")
        yield shot if total else replace(shot, changed=None)
        total += shot.frames
    if total < spec.frames:
        raise ValueError(f"the shots last {total} frames, not the {spec.frames} announced")
