"""The machine code on disk."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from succession_chess.engine.core import cache
from tests.support import succession


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    cache._file_name.cache_clear()
    yield tmp_path / "cache"
    cache._file_name.cache_clear()


def test_a_damaged_file_is_compiled_again_with_a_notice_and_then_used(folder, monkeypatch):
    monkeypatch.setenv("NUMBA_OPT", "0")  # compiles a third sooner
    cache.write({"search": "nonsense"})
    (file,) = folder.iterdir()
    file.write_bytes(file.read_bytes()[:-3])
    first, second = (succession("uci", input="go depth 8\n") for _ in range(2))
    assert first.stderr.startswith("compiling")
    assert first.stdout.startswith("info string compiling")
    assert (second.stderr, second.returncode) == ("", 0)
    assert first.stdout.split(" pv ")[-1] == second.stdout.split(" pv ")[-1]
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
