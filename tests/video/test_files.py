import errno
import os
from pathlib import Path

import pytest

from succession_chess import files
from succession_chess.files import OutputError, atomic_folder, atomic_output, check_not_input

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and modes")


def save(path, text="new", force=False):
    with atomic_output(path, force=force) as partial:
        partial.write_text(text)


def test_only_force_replaces(tmp_path):
    save(path := tmp_path / "a", "old")
    with pytest.raises(OutputError, match="--force"):
        save(path)
    assert path.read_text() == "old"
    save(path, force=True)
    assert path.read_text() == "new"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("links", [True, False])
def test_a_file_that_appears_at_the_last_moment_is_spared(tmp_path, monkeypatch, links):
    def refuse(*_paths):
        raise OSError(errno.EPERM, "no links on this disk")

    if not links:
        monkeypatch.setattr(os, "link", refuse)
    monkeypatch.setattr(files, "check_output", lambda path, force: None)
    save(path := tmp_path / "a", "first")
    with pytest.raises(OutputError, match="already exists"):
        save(path, "second")
    assert path.read_text() == "first"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (".", "is a folder"),
        ("no/a", "does not exist"),
        ("a" * 300, "cannot write"),
        ("a\0", "name"),
    ],
)
def test_paths_that_cannot_be_written(tmp_path, name, message):
    with pytest.raises(OutputError, match=message):
        save(tmp_path / name, force=True)
    assert list(tmp_path.iterdir()) == []


@posix
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(path := tmp_path / "a")
    with pytest.raises(OutputError, match="pipe"):
        save(path, force=True)
    assert path.is_fifo()


@posix
def test_replacing_keeps_links_and_privacy(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    save(link, force=True)
    assert link.is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("new", 0o600)


def test_an_input_is_known_under_another_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "a")
    check_not_input(Path("b"), [Path("a"), Path("missing")])
    with pytest.raises(OutputError, match="is an input"):
        check_not_input(tmp_path / "a", [Path("missing"), Path("a")])


def test_trouble_with_another_file_is_not_blamed_on_the_output(tmp_path):
    with pytest.raises(FileNotFoundError), atomic_output(tmp_path / "a", force=False):
        (tmp_path / "missing").read_text()


def test_the_old_folder_returns_if_the_new_cannot_take_its_place(tmp_path):
    (path := tmp_path / "a").mkdir()
    save(path / "old")
    with (
        pytest.raises(OutputError, match="cannot write"),
        atomic_folder(path, force=True, ours=lambda entry: True) as partial,
    ):
        partial.rmdir()
    assert [entry.name for entry in tmp_path.rglob("*")] == ["a", "old"]
