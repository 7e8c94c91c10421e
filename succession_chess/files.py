"""Writing a file or a folder so that it is either complete or absent."""

import errno
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from succession_chess.errors import SuccessionError
from succession_chess.protection import is_protected

_PREFIX, _TEMPORARY, _LOCK = ".succession-", ".part", "lock"
_NOT_ON_WINDOWS = re.compile(
    r'(?i)[<>:"|?*\x00-\x1f]|^(con|prn|aux|nul|com[1-9]|lpt[1-9])(?= *(\.|$))'
)


class OutputError(SuccessionError):
    """An output cannot be written."""


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to one an invalid argument."""
    is_invalid = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return is_invalid or isinstance(error, BrokenPipeError)


def check_output(path: Path, *, force: bool) -> None:
    """Refuse, before any work is done, a path that could not take the result."""
    _check_file(path, force)
    check_writable(path)


def check_writable(path: Path) -> None:
    """Only trying tells: a folder may be read-only, and a memory stick refuses a name with "?"."""
    _check_parent(path)
    with _explained(path), scratch(path) as trial:
        trial.with_name("name").mkdir()
        (trial.with_name("name") / _followed(path).name).touch()


def check_not_input(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse an output that is, or holds, an input of the command; or that is one of `inputs`."""
    with suppress(OSError):
        for file in path.iterdir() if path.is_dir() else [path]:
            if is_protected(file):
                raise OutputError("files.is_input", path=file)
    for source in inputs:
        with suppress(OSError, ValueError):
            if path.samefile(source):
                raise OutputError("files.is_input", path=path)


@contextmanager
def atomic_output(path: Path, *, force: bool, rescue: bool = False) -> Iterator[Path]:
    """Yield a temporary path beside `path`, renamed to it if the block ends without an error.

    Without `force`, a file that appeared meanwhile is left alone too. With `rescue`, a
    finished file that cannot have its name for any other cause gets a free one, which the
    error tells.
    """
    check_output(path, force=force)
    with _explained(path), scratch(path) as partial:
        partial.touch()
        yield partial
        try:
            with _explained(path):
                _publish(partial, path, force)
        except OutputError as error:
            if rescue and error.kind != "files.exists" and (kept := _keep_beside(partial, path)):
                raise OutputError("files.kept_as", cause=error, kept=kept) from error
            raise


@contextmanager
def text_output(path: Path, text: str, *, force: bool) -> Iterator[None]:
    """Write the text if the block ends without an error, unless the file holds it already."""
    data, is_there = text.encode(errors="replace"), False
    with suppress(OSError, ValueError):
        is_there = path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    if is_there:
        yield
        return
    with atomic_output(path, force=force) as partial:
        partial.write_bytes(data)
        yield


@contextmanager
def atomic_folder(path: Path, *, force: bool, ours: Callable[[Path], bool]) -> Iterator[Path]:
    """`atomic_output` for a folder. `force` replaces only one whose entries are all `ours`."""
    with _explained(path):
        _check_folder(path, force, ours)
        with scratch(path) as partial, scratch(path) as old:
            partial.mkdir()
            yield partial
            _check_folder(path, force, ours)
            target = _followed(path)
            try:
                if force and target.exists():
                    target.rename(old)
                partial.rename(target)  # fails if another run's folder has just appeared
            except BaseException:
                if old.exists() and not target.exists():
                    old.rename(target)
                raise


@contextmanager
def scratch(beside: Path) -> Iterator[Path]:
    """Yield an unused name in a hidden folder on the same disk as `beside`, removed afterwards.

    A run that is killed outright cannot remove its folder, so the next one there does.
    """
    parent = _followed(beside).parent
    for other in parent.glob(f"{_PREFIX}*{_TEMPORARY}"):
        if _is_abandoned(other / _LOCK):
            shutil.rmtree(other, ignore_errors=True)
    folder = parent / f"{_PREFIX}{os.urandom(6).hex()}{_TEMPORARY}"
    try:
        folder.mkdir()
        with (folder / _LOCK).open("wb", buffering=0) as lock:
            if _take(lock.fileno()):
                lock.write(b"!")  # only now may an unheld lock be taken for a dead run's
            yield folder / f"output{_TEMPORARY}"
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _is_abandoned(lock: Path) -> bool:
    with suppress(OSError), lock.open("r+b") as file:
        return bool(lock.stat().st_size) and _take(file.fileno())
    return False


def _take(descriptor: int) -> bool:
    """Lock a file until it is closed, or its process ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return False
    return True


def _check_file(path: Path, force: bool) -> None:
    with _explained(path):
        _check_parent(path)
        if path.is_dir():
            raise OutputError("files.is_folder", path=path)
        if path.exists() and not path.is_file():
            raise OutputError("files.is_device", path=path)
        check_not_input(path)
        if os.path.lexists(path) and not force:
            raise OutputError("files.exists", path=path)
        if _is_held_open(path):
            raise OutputError("files.in_use", path=path)


def _check_parent(path: Path) -> None:
    if "\0" in str(path):
        raise OutputError("files.bad_name", path=repr(str(path)))
    if sys.platform == "win32" and (found := _NOT_ON_WINDOWS.search(path.name)):
        raise OutputError("files.not_on_windows", path=path, part=found[0])
    if not path.parent.is_dir():
        raise OutputError("files.no_folder", path=path, folder=path.parent)


def _is_held_open(path: Path) -> bool:
    """Windows does not replace a file that a player has open, nor rename it to its own name."""
    if sys.platform == "win32" and path.is_file():
        try:
            path.rename(path)
        except PermissionError:
            return True
    return False


def _check_folder(path: Path, force: bool, ours: Callable[[Path], bool]) -> None:
    _check_parent(path)
    if not os.path.lexists(path):
        return
    if not path.is_dir():
        raise OutputError("files.is_file", path=path)
    check_not_input(path)
    if stranger := next((entry for entry in path.iterdir() if not ours(entry)), None):
        raise OutputError("files.not_ours", path=path, name=stranger.name)
    if not force:
        raise OutputError("files.exists", path=path)


def _followed(path: Path) -> Path:
    """Where the path leads, so that replacing a symbolic link's file keeps the link."""
    return Path(os.path.realpath(path))


def _publish(partial: Path, path: Path, force: bool) -> None:
    _check_file(path, force)
    if force:
        _replace(partial, _followed(path))
    else:
        _rename_if_free(partial, path)


def _keep_beside(partial: Path, path: Path) -> Path | None:
    for number in range(2, 100):
        with suppress(OutputError, OSError):
            _rename_if_free(partial, kept := path.with_stem(f"{path.stem} ({number})"))
            return kept
    return None


def _replace(partial: Path, path: Path) -> None:
    if os.name == "posix":
        with suppress(OSError):
            shutil.copymode(path, partial)  # a private file stays private
    partial.replace(path)


def _rename_if_free(partial: Path, path: Path) -> None:
    """Take the name in one step, so that of two runs only one can."""
    try:
        if os.name == "nt":
            partial.rename(path)  # never overwrites there
            return
        try:
            os.link(partial, path)
        except OSError:  # the name is taken, or this disk has no hard links
            path.touch(exist_ok=False)
            partial.replace(path)
    except FileExistsError:
        raise OutputError("files.exists", path=path) from None


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    """Turn the system's refusals into an OutputError, but for those that concern other files."""
    try:
        yield
    except OSError as error:
        is_of_another = error.filename and not _concerns(path, Path(str(error.filename)))
        if not error.errno or is_of_another or is_closed_pipe(error):
            raise
        raise OutputError("files.cannot_write", path=path, reason=error.strerror) from error


def _concerns(output: Path, other: Path) -> bool:
    """Whether `other` is the output, its folder, one of its files or a temporary name."""
    temporary = any(part.endswith(_TEMPORARY) for part in other.parts)
    return temporary or other == output.parent or _followed(other).is_relative_to(_followed(output))
