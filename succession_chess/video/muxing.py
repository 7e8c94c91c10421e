"""AVI, MP4 and WebM: one ffmpeg encodes the pictures, one the sound, and one joins them."""

from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, closing
from fractions import Fraction
from functools import partial
from pathlib import Path

from succession_chess.files import scratch
from succession_chess.messages import Message, Notify
from succession_chess.video import ivf, matroska
from succession_chess.video.codec import CODECS, XVID_STAND_IN, Codec
from succession_chess.video.encoding import encoding
from succession_chess.video.ffmpeg import (
    FFmpeg,
    FFmpegFailed,
    encoders,
    output_arguments,
    require,
    url,
)
from succession_chess.video.shot import Shot, Spec
from succession_chess.video.soundtrack import RAW_SOUND, SAMPLE_RATE, Soundtrack
from succession_chess.video.yuv import alpha_patches, patches

Write = Callable[[bytes], object]

SHORTEST_SOUND = Fraction(1, 10)  # seconds; ffmpeg does not recognise a shorter MP3


def choose_codec(name: str, notify: Notify) -> Codec:
    codec = CODECS[name]
    if name == "avi" and codec.encoder not in encoders():
        codec = XVID_STAND_IN
    require(codec.encoder)
    if codec is XVID_STAND_IN:
        notify(Message("video.no_xvid"))
    return codec


def write(
    path: Path,
    shots: Iterable[Shot],
    spec: Spec,
    codec: Codec,
    sound: Soundtrack | None,
    comment: str,
) -> None:
    encode = partial(_encode_with_alpha, path) if spec.transparent else _encode
    pictures = ["-r", str(spec.fps), *(matroska.INPUT if spec.transparent else ivf.INPUT), "-i"]
    muxing = ["-c", "copy", "-metadata", f"comment={comment}", *codec.muxer.split()]
    muxing += [*(matroska.OUTPUT if spec.transparent else ()), *output_arguments(path)]
    if not sound:
        with FFmpeg([*pictures, "pipe:0", *muxing]) as muxer:
            encode(codec, shots, spec, muxer.write)
            _finish(muxer, path)
        return
    # A process has only one input pipe on Windows, so the two streams wait in files.
    with scratch(path) as picture_file, scratch(path) as sound_file:
        with (
            picture_file.open("wb") as file,
            closing(_encoding_sound(sound_file, sound, shots, spec, codec)) as shots_in_step,
        ):
            encode(codec, shots_in_step, spec, file.write)
        with FFmpeg([*pictures, url(picture_file), "-i", url(sound_file), *muxing]) as muxer:
            _finish(muxer, path)


def _encode(codec: Codec, shots: Iterable[Shot], spec: Spec, write: Write) -> None:
    with encoding(codec, spec, write) as add:
        for shot in shots:
            add(patches(shot), shot.frames)


def _encode_with_alpha(
    path: Path, codec: Codec, shots: Iterable[Shot], spec: Spec, write: Write
) -> None:
    """The two streams wait in files beside `path`, as their encoders keep no common pace."""
    with ExitStack() as stack:
        paths = [stack.enter_context(scratch(path)) for _ in range(2)]
        colour, alpha = files = [stack.enter_context(each.open("w+b")) for each in paths]
        with (
            encoding(codec, spec, colour.write) as add_colour,
            encoding(codec, spec, alpha.write) as add_alpha,
        ):
            for shot in shots:
                add_colour(patches(shot), shot.frames)
                add_alpha(alpha_patches(shot), shot.frames)
        for file in files:
            file.seek(0)
        pictures, masks = (ivf.unpack(iter(partial(file.read, 1 << 14), b"")) for file in files)
        for part in matroska.joined(pictures, masks, spec):
            write(part)


def _finish(muxer: FFmpeg, path: Path) -> None:
    muxer.finish()
    if not path.stat().st_size:
        raise FFmpegFailed("video.ffmpeg_stopped")


def _encoding_sound(
    path: Path, sound: Soundtrack, shots: Iterable[Shot], spec: Spec, codec: Codec
) -> Generator[Shot, None, None]:
    """Pass the shots on while their sound goes to `path`: progress and cancelling cover both."""
    from succession_chess.video.mixer import Mixer

    require(codec.sound_encoder)
    arguments = [
        *(*RAW_SOUND, "-i", "pipe:0", "-c:a", codec.sound_encoder, *codec.sound_settings.split()),
        *output_arguments(path),
    ]
    with (
        closing(Mixer(sound, max(spec.seconds, SHORTEST_SOUND))) as mixer,
        FFmpeg(arguments) as encoder,
    ):
        mixer.read(codec.sound_delay)
        frames = 0
        for shot in shots:
            yield shot
            frames += shot.frames
            while mixer.position < round(frames / spec.fps * SAMPLE_RATE):
                encoder.write(mixer.read(SAMPLE_RATE))
        encoder.write(mixer.read(SAMPLE_RATE))
        encoder.finish()
