"""What the window says, and what it does not load."""

import re
import subprocess
import sys
import tomllib

import pytest

from succession_chess import assets
from succession_chess.gui.state import library, wording
from succession_chess.gui.state.workspace import texts_in
from succession_chess.messages import LANGUAGES, Message
from tests.support import DATA, ROOT

SOURCES = sorted((ROOT / "succession_chess" / "gui").rglob("*.py"))


def catalogue(area):
    return tomllib.loads((assets.FOLDER / "text" / f"{area}.toml").read_text(encoding="utf-8"))


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")


def test_every_text_that_the_source_names_exists():
    source = "".join(path.read_text(encoding="utf-8") for path in SOURCES)
    named = set(
        re.findall(r'"((?:gui\w*|screen|pgn|timeline|export|analysis|files))\.(\w+)"', source)
    )
    assert len(named) > 150
    assert not [f"{area}.{key}" for area, key in named if key not in catalogue(area)]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_errors_keep_their_cause_and_lose_the_command_lines_advice(monkeypatch, lang):
    monkeypatch.setattr(wording, "language", lang)
    [text] = texts_in((DATA / "cases" / "succession-misprint.pgn").read_text())
    error = library.read(text, lang).game.error
    assert "--repair" in error.text(lang)
    said = wording.sentence(error)
    assert "--" not in said and "c10" in said and "d9" in said
    said = wording.sentence(Message("files.exists", path="my --best; game.avi"))
    assert "my --best; game.avi" in said.lower() and "--force" not in said


def test_the_state_needs_no_qt_and_the_launcher_loads_none():
    modules = [f"succession_chess.gui.state.{p.stem}" for p in SOURCES if p.parent.name == "state"]
    done = python(f"import sys, {', '.join(modules)}; print('PySide6' in sys.modules)")
    assert done.stdout.strip() == "False", done.stderr


def test_without_the_extra_the_launcher_says_how_to_install_it():
    hidden = "import sys; sys.modules['PySide6'] = None"
    done = python(f"{hidden}; from succession_chess.gui import main; main()")
    assert done.returncode == 1
    assert "[gui]" in done.stderr and "Traceback" not in done.stderr
