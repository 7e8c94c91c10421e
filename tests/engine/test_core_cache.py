"""The machine code on disk."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from succession_chess.engine.core import cache

# It stands in for the engine, whose own first and second starts .ci/try_install.py compares.
PROGRAM = """
from succession_chess.engine.core import jit

@jit.entry
def double(number: int) -> int:
    return 2 * number

jit.prepare(lambda notice: print(notice.kind))
print(double(21))
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    cache._file_name.cache_clear()
    yield tmp_path / "cache"
    cache._file_name.cache_clear()


def test_a_damaged_file_is_compiled_again_with_a_notice_and_then_used(folder, tmp_path):
    (program := tmp_path / "program.py").write_text(PROGRAM)

    def run():
        return subprocess.check_output([sys.executable, program], text=True).split()

    assert run() == ["engine.compiling", "42"]
    (file,) = folder.iterdir()
    file.write_bytes(file.read_bytes()[:-3])
    assert [run(), run()] == [["engine.compiling", "42"], ["42"]]
    assert list(folder.iterdir()) == [file]


def test_a_change_in_any_module_makes_the_file_stale(folder, tmp_path, monkeypatch):
    sources = shutil.copytree(cache._SOURCES, tmp_path / "core", ignore=lambda *_: ["__pycache__"])
    monkeypatch.setattr(cache, "_SOURCES", sources)
    for source in sources.iterdir():
        assert cache.write({"code": 1})
        assert cache.read() == {"code": 1}
        source.write_bytes(source.read_bytes() + b"\n")
        cache._file_name.cache_clear()
        assert cache.read() == {}


def test_a_folder_that_cannot_be_written_is_no_error(folder):
    folder.write_text("a file is in the way")
    assert not cache.write({"code": 1})
    assert cache.read() == {}


def test_writers_at_once_leave_one_whole_file(folder):
    versions = [{"code": bytes([n]) * 300_000} for n in range(8)]
    with ThreadPoolExecutor(8) as pool:
        assert any(pool.map(cache.write, versions))
    assert cache.read() in versions
    assert len(list(folder.iterdir())) == 1


def test_only_our_old_files_are_removed(folder):
    folder.mkdir()
    for name in "succession-engine-0.bin", "other.bin":
        (folder / name).touch()
        os.utime(folder / name, (0, 0))
    cache.write({})
    assert {path.name for path in folder.iterdir()} == {"other.bin", cache._file_name()}
