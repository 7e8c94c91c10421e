"""The way from shots to a finished file, in the format that its extension names."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from succession_chess.errors import UsageError
from succession_chess.files import atomic_folder, atomic_output, check_not_input
from succession_chess.memory import memory_explained
from succession_chess.messages import Message, Notify, ignore
from succession_chess.values import FORMATS, TRANSPARENT_FORMATS
from succession_chess.video.record import Origin, Record, seal
from succession_chess.video.shot import Shot, Spec
from succession_chess.video.soundtrack import Soundtrack

LARGEST_SIDE = 8190  # MPEG-4 has 13 bits for each


def format_of(path: Path) -> str:
    """The format that a path's extension names, in any case."""
    name = path.suffix.removeprefix(".").lower()
    if name not in FORMATS:
        choices = ", ".join(f".{name}" for name in FORMATS)
        raise UsageError("video.unknown_format", path=path, choices=choices)
    return name


def check_transparency(name: str) -> None:
    """Refuse a format that has no alpha."""
    if name not in TRANSPARENT_FORMATS:
        choices = ", ".join(f".{name}" for name in TRANSPARENT_FORMATS)
        raise UsageError("video.no_alpha", format=name.upper(), choices=choices)


def destination(path: Path) -> Path:
    """What `write_video` makes: the path itself, or for OUT.png the folder OUT."""
    return path.parent / path.stem if format_of(path) == "png" else path


@memory_explained()
def write_video(
    path: Path,
    shots: Iterable[Shot],
    *,
    size: tuple[int, int],
    fps: Fraction,
    frames: int,
    sound: Soundtrack | None = None,
    origin: Origin | None = None,
    transparent: bool = False,
    force: bool = False,
    notify: Notify = ignore,
) -> None:
    """Write `shots`, which last `frames` in all, to `destination(path)`.

    The result appears complete or not at all. To cancel, raise from `shots`.
    """
    name = format_of(path)
    spec = Spec(size, Fraction(fps).limit_denominator(100_000), frames, transparent)
    _check_spec(path, spec)
    shots, record = _checked(shots, spec), Record(origin or Origin(), frames)
    if sound and not (sound.clips or sound.music):
        sound = None
    if sound and name in ("gif", "png"):
        notify(Message("video.silent_format", format=name.upper()))

    if name == "png":
        from succession_chess.video import png

        with atomic_folder(destination(path), force=force, ours=png.is_frame) as partial:
            png.write(partial, shots, spec, record)
        return
    check_not_input(path, sound.files() if sound else ())
    with atomic_output(path, force=force, rescue=True) as partial:
        if name == "gif":
            from succession_chess.video import gif

            gif.write(partial, shots, spec, record.unsealed())
        elif name == "mov":
            from succession_chess.video import quicktime

            quicktime.write(partial, shots, spec, sound, record.unsealed())
        else:
            from succession_chess.video import muxing

            codec = muxing.choose_codec(name, notify)
            muxing.write(partial, shots, spec, codec, sound, record.unsealed())
        seal(partial)


def _check_spec(path: Path, spec: Spec) -> None:
    name, (width, height) = format_of(path).upper(), spec.size
    if spec.transparent:
        check_transparency(format_of(path))
    if not all(2 <= side <= LARGEST_SIDE and side % 2 == 0 for side in spec.size):
        raise UsageError(
            "video.bad_size", format=name, width=width, height=height, largest=LARGEST_SIDE
        )
    if not 1 <= spec.fps <= 120:
        raise UsageError("video.bad_fps", fps=float(spec.fps))
    if spec.frames < 1:
        raise UsageError("video.empty", path=path)


def _checked(shots: Iterable[Shot], spec: Spec) -> Iterator[Shot]:
    """The shots, the first one whole. A producer that breaks its word gets a ValueError."""
    total, mode = 0, "RGBA" if spec.transparent else "RGB"
    for shot in shots:
        if (shot.image.mode, shot.image.size) != (mode, spec.size) or shot.frames < 1:
            raise ValueError(f"expected {mode} at {spec.size} for a frame or more, got {shot}")
        if total + shot.frames > spec.frames:
            raise ValueError(f"the shots last longer than the {spec.frames} frames announced")
        yield shot if total else replace(shot, changed=None)
        total += shot.frames
    if total < spec.frames:
        raise ValueError(f"the shots last {total} frames, not the {spec.frames} announced")
