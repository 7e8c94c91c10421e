"""Writing a file so that it is either complete or absent."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from succession_chess.errors import SuccessionError


class OutputError(SuccessionError):
    """An output cannot be written."""


def check_output(path: Path, *, force: bool) -> None:
    """Refuse, before any work is done, a path that could not take the result."""
    if path.is_dir():
        raise OutputError("files.is_folder", path=path)
    if not path.parent.is_dir():
        raise OutputError("files.no_folder", path=path, folder=path.parent)
    if path.exists() and not force:
        raise OutputError("files.exists", path=path)


@contextmanager
def atomic_output(path: Path, *, force: bool) -> Iterator[Path]:
    """Yield a temporary path beside `path`, renamed to it if the block ends without an error."""
    check_output(path, force=force)
    partial = path.absolute().with_name(f".{secrets.token_hex(6)}.part")
    try:
        yield partial
        os.replace(partial, path)
    except OSError as error:
        raise OutputError("files.cannot_write", path=path, reason=error.strerror) from error
    finally:
        partial.unlink(missing_ok=True)
