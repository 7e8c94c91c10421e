"""The folders of version 0.1 are still the ones in use, on each system."""

import sys
from pathlib import Path

import pytest
from platformdirs import macos, unix, windows

from succession_chess import folders

VARIABLES = "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "LOCALAPPDATA", "APPDATA", "SUCCESSION_CONFIG_DIR"


@pytest.fixture
def on(tmp_path, monkeypatch):
    """Runs platformdirs' own code for a system. Only the Windows shell's answers are made up."""
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    shell = {"CSIDL_APPDATA": "AppData/Roaming", "CSIDL_LOCAL_APPDATA": "AppData/Local"}
    monkeypatch.setattr(windows, "get_win_folder", lambda name: str(tmp_path / shell[name]))

    def found(system):
        kind = {"linux": unix.Unix, "darwin": macos.MacOS, "win32": windows.Windows}[system]
        with monkeypatch.context() as patch:
            patch.setattr(folders, "PlatformDirs", kind)
            patch.setattr(sys, "platform", system)
            return folders.cache_folder(), folders.settings_folder()

    return found


@pytest.mark.parametrize(
    ("system", "parents"),
    [
        ("linux", (".cache", ".config")),
        ("darwin", ("Library/Caches", "Library/Application Support")),
        ("win32", ("AppData/Local", "AppData/Roaming")),
    ],
)
def test_the_usual_folders(on, tmp_path, system, parents):
    assert on(system) == tuple(tmp_path / parent / "succession-chess" for parent in parents)
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="XDG variables must hold POSIX paths")
@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_xdg_variables_are_obeyed(on, tmp_path, monkeypatch, system):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "a"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "b"))
    assert on(system) == (tmp_path / "a/succession-chess", tmp_path / "b/succession-chess")


@pytest.mark.parametrize(("system", "names"), [("linux", VARIABLES[:2]), ("win32", VARIABLES[2:4])])
def test_folders_that_only_a_variable_leads_to_are_still_found(on, monkeypatch, system, names):
    for name in names:
        monkeypatch.setenv(name, name.lower())
        Path(name.lower(), "succession-chess").mkdir(parents=True)
    assert on(system) == tuple(Path(name.lower(), "succession-chess") for name in names)


def test_our_own_variable_comes_first(on, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("SUCCESSION_CONFIG_DIR", "mine")
    assert on("linux")[1] == Path("mine")
