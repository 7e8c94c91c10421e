"""Adding sound: it is encoded beside the pictures, and the two are joined at the end."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from succession_chess.files import scratch
from succession_chess.messages import Notify
from succession_chess.video.ffmpeg import FFmpeg, output_arguments, require, url
from succession_chess.video.mixer import Mixer
from succession_chess.video.movie import Movie
from succession_chess.video.shot import Shot, Spec
from succession_chess.video.soundtrack import RAW_SOUND, SAMPLE_RATE, Soundtrack


def write_with_sound(
    movie: Movie, path: Path, shots: Iterable[Shot], spec: Spec, sound: Soundtrack, notify: Notify
) -> None:
    require(movie.sound_encoder)
    with scratch(path) as picture_file, scratch(path) as sound_file:
        encoding = [
            *(*RAW_SOUND, "-i", "pipe:0", "-c:a", movie.sound_encoder, *movie.sound_settings),
            *output_arguments(sound_file),
        ]
        with closing(Mixer(sound, spec.seconds)) as mixer, FFmpeg(encoding) as encoder:
            mixer.read(movie.sound_delay)
            movie.write(picture_file, _in_step(shots, spec, mixer, encoder), spec, notify)
            encoder.finish()
        rate = ["-r", str(spec.fps)] if movie.constant_rate else []
        inputs = [*rate, "-i", url(picture_file), "-i", url(sound_file)]
        with FFmpeg([*inputs, "-c", "copy", *movie.muxer, *output_arguments(path)]) as muxer:
            muxer.finish()


def _in_step(shots: Iterable[Shot], spec: Spec, mixer: Mixer, encoder: FFmpeg) -> Iterator[Shot]:
    """Pass the shots on, with the sound keeping up, so that progress and cancelling cover both."""
    frames = 0
    for shot in shots:
        yield shot
        frames += shot.frames
        while mixer.position < round(frames / spec.fps * SAMPLE_RATE):
            encoder.write(mixer.read(SAMPLE_RATE))
