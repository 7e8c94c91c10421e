"""The texts that go beside a video, under its name: its subtitles and its description."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from succession_chess import files
from succession_chess.options import Options


def companion_paths(video: Path, options: Options) -> list[Path]:
    extensions = options.subtitles, options.description and "txt"
    return [video.parent / f"{video.stem}.{each}" for each in extensions if each]


@contextmanager
def with_companions(
    video: Path, options: Options, texts: Sequence[str], *, force: bool
) -> Iterator[None]:
    """Write them if the block, which writes the video, ends without an error."""
    with ExitStack() as stack:
        for path, text in zip(companion_paths(video, options), texts, strict=True):
            stack.enter_context(files.text_output(path, text, force=force))
        yield
