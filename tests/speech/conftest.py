import pytest

from succession_chess import cache


@pytest.fixture(autouse=True)
def kept(tmp_path, monkeypatch):
    """The folder of spoken sentences, empty at first. The user's own voices are out of sight."""
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setenv("SUCCESSION_VOICES", str(tmp_path / "own"))
    return tmp_path / "cache" / "speech"
