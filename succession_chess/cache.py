"""What takes long to make, kept on disk as a file each, and shared by every process of one user.

A file appears whole or not at all, and one that is damaged counts as absent. The files used
longest ago go first when there are too many. A disk that refuses is no error.
"""

import hashlib
import os
import zlib
from contextlib import suppress
from pathlib import Path

from succession_chess.folders import cache_folder

_TRIMMED_TO = 0.9
_CHECK_BYTES = 4


class Cache:
    def __init__(self, name: str, limit: int) -> None:
        """`limit` is in bytes."""
        self._name, self._limit = name, limit
        self._room = 0  # what may be written before the folder is measured again
        self._folder: Path | None = None
        with suppress(RuntimeError):
            self._folder = cache_folder() / name

    def get(self, key: str) -> bytes | None:
        if not self._folder:
            return None
        path = self._folder / self._file_name(key)
        try:
            stored = path.read_bytes()
        except OSError:
            return None
        data = stored[:-_CHECK_BYTES]
        if not data or stored[-_CHECK_BYTES:] != _check(data):
            return None
        with suppress(OSError):
            os.utime(path)
        return data

    def put(self, key: str, data: bytes) -> None:
        if not self._folder:
            return
        partial = self._folder / f"{os.urandom(8).hex()}.part"
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                partial.write_bytes(data + _check(data))
                partial.replace(self._folder / self._file_name(key))
            finally:
                partial.unlink(missing_ok=True)
            self._room -= len(data)
            if self._room < 0:
                self._trim(self._folder)

    def _file_name(self, key: str) -> str:
        digest = hashlib.sha256(key.encode(errors="backslashreplace")).hexdigest()
        return f"{digest[:32]}.{self._name}"

    def _trim(self, folder: Path) -> None:
        files = []
        for path in folder.iterdir():
            with suppress(OSError):  # another process may be trimming too
                status = path.stat()
                files.append((status.st_mtime_ns, status.st_size, path))
        size = sum(each for _, each, _ in files)
        if size > self._limit:
            for _, each, path in sorted(files):
                if size <= self._limit * _TRIMMED_TO:
                    break
                with suppress(OSError):
                    path.unlink(missing_ok=True)
                    size -= each
        # Others may be writing as well, so look again long before the room is used up.
        self._room = (self._limit - size) // 16


def _check(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECK_BYTES)
