import errno
import os

import numpy as np
import pytest
from PIL import Image

from succession_chess.files import OutputError
from succession_chess.video import destination
from tests.video.footage import number_in, numbered, numbers, write


def shown(folder):
    return [number_in(np.asarray(Image.open(path))) for path in sorted(folder.iterdir())]


def test_one_file_for_each_frame(tmp_path):
    path = write(tmp_path / "game.1.PNG", [3, 1, 8])
    folder = tmp_path / "game.1"
    assert list(tmp_path.iterdir()) == [folder] == [destination(path)]
    assert shown(folder) == numbers([3, 1, 8])
    assert (folder / "frame-000004.png").samefile(folder / "frame-000011.png")
    assert Image.open(folder / "frame-000000.png").tobytes() == next(numbered([1])).image.tobytes()


def test_holds_are_copies_where_there_are_no_links(tmp_path, monkeypatch):
    def refuse(*_paths):
        raise OSError(errno.EPERM, "no links on this disk")

    monkeypatch.setattr(os, "link", refuse)
    write(tmp_path / "a.png", [3, 2])
    assert shown(tmp_path / "a") == numbers([3, 2])


def test_only_force_replaces_our_frames(tmp_path):
    write(tmp_path / "a.png", [9])
    with pytest.raises(OutputError, match="--force"):
        write(tmp_path / "a.png", [1, 1])
    write(tmp_path / "a.png", [1, 1], force=True)
    assert shown(tmp_path / "a") == [0, 1]
    assert list(tmp_path.iterdir()) == [tmp_path / "a"]


@pytest.mark.parametrize("name", ["holiday.png", "frame-000001.png"])
def test_force_spares_a_folder_with_anything_else(tmp_path, name):
    write(tmp_path / "a.png", [1])
    Image.new("RGB", (4, 4)).save(tmp_path / "a" / name)
    with pytest.raises(OutputError, match=name):
        write(tmp_path / "a.png", force=True)
    assert len(list((tmp_path / "a").iterdir())) == 2


def test_force_spares_a_file_with_the_folders_name(tmp_path):
    (tmp_path / "a").write_text("mine")
    with pytest.raises(OutputError, match="a file has that name"):
        write(tmp_path / "a.png", force=True)
    assert (tmp_path / "a").read_text() == "mine"
