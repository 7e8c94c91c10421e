"""What the window says, and what it does not load."""

import os
import re
import subprocess
import sys
import tomllib

import pytest

from succession_chess import Options, UsageError, assets
from succession_chess.engine.client import Limit
from succession_chess.gui.state import library, settings, wording
from succession_chess.gui.state.workspace import texts_in
from succession_chess.messages import LANGUAGES, Message
from tests.support import DATA, ROOT

PACKAGE = ROOT / "succession_chess"
SOURCES = sorted((PACKAGE / "gui").rglob("*.py"))


def catalogue(area):
    return tomllib.loads((assets.FOLDER / "text" / f"{area}.toml").read_text(encoding="utf-8"))


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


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


COMMAND_LINE = re.compile(
    r"(?<![\w-])--?[a-z]+\b"  # a flag
    r"|\b[A-Z]+_[A-Z_]+\b"  # an environment variable
    r"|\b(pipx?|apt|apt-get|brew|conda) install|\bpython3? |\bsuccession-(uci|gui)"
    rf"|\bsuccession ({'|'.join(path.stem for path in (PACKAGE / 'cli').glob('*.py'))})\b"
)
ABOUT_AN_OPTION = {
    "analysis.wrong_alternatives": "alternatives",
    "export.bad_template": "name",
    "export.past_the_end": "at",
    "export.unknown_field": "name",
    "options.arrows_need_marks": "style",
    "timeline.branch_ends": "line",
    "timeline.fit_too_short": "fit",
    "timeline.no_such_branch": "line",
    "timeline.nothing_to_fit": "fit",
}
"""Sentences whose subject is a flag, for an option that the window does not have."""


class Blank:
    def __format__(self, _form):
        return "X"


def kinds_named_in(paths):
    source = "".join(path.read_text(encoding="utf-8") for path in paths)
    return set(re.findall(r'"(\w+\.\w+)"', source))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_sentence_that_the_window_can_show_names_a_flag_or_a_command(monkeypatch, lang):
    """Where this fails, move the advice to the entry's `hint`."""
    monkeypatch.setattr(wording, "language", lang)
    commands = set((PACKAGE / "cli").rglob("*.py"))
    theirs = kinds_named_in(commands) - kinds_named_in(set(PACKAGE.rglob("*.py")) - commands)
    found, hinted = set(), 0
    for path in (assets.FOLDER / "text").glob("*.toml"):
        for key, entry in catalogue(path.stem).items():
            blanks = dict.fromkeys(re.findall(r"\{(\w+)", str(entry)), Blank())
            for count in (1, 2, 5):
                message = Message(f"{path.stem}.{key}", **blanks | {"count": count})
                nested = Message("gui_animation.game_failed", number=1, reason=message)
                if COMMAND_LINE.search(wording.sentence(nested)):
                    found.add(message.kind)
            if message.hint:
                hinted += 1
                assert COMMAND_LINE.search(message.hint.text(lang)), message.kind
    assert found - theirs == set(ABOUT_AN_OPTION) and hinted > 30


def test_the_window_has_none_of_the_options_that_are_named_by_their_flags():
    assert not set(ABOUT_AN_OPTION.values()) & set(settings._ANIMATION)


@pytest.mark.parametrize("wrong", [lambda: Options(x=-1), lambda: Limit(depth=0)])
def test_a_flag_among_an_errors_values_is_not_shown(wrong):
    with pytest.raises(UsageError) as raised:
        wrong()
    assert COMMAND_LINE.search(str(raised.value))
    assert not COMMAND_LINE.search(wording.sentence(raised.value))


def test_the_state_needs_no_qt_and_the_launcher_loads_none():
    modules = [f"succession_chess.gui.state.{p.stem}" for p in SOURCES if p.parent.name == "state"]
    done = python(f"import sys, {', '.join(modules)}; print('PySide6' in sys.modules)")
    assert done.stdout.strip() == "False", done.stderr


def test_without_the_extra_the_launcher_says_how_to_install_it():
    hidden = "import sys; sys.modules['PySide6'] = None"
    done = python(f"{hidden}; from succession_chess.gui import main; main()")
    assert done.returncode == 1
    assert "[gui]" in done.stderr and "Traceback" not in done.stderr


def test_a_script_that_starts_the_window_unguarded_opens_none_in_a_worker(tmp_path):
    pytest.importorskip("PySide6.QtWidgets")
    script = tmp_path / "start.py"
    script.write_text(
        "import sys, types\n"
        "from succession_chess import gui, pool\n"
        "def run(path):\n"
        "    print('window', [each.unwrap() for each in pool.run_jobs(abs, [-1], workers=2)])\n"
        "sys.modules['succession_chess.gui.app'] = types.SimpleNamespace(run=run)\n"
        "gui.main()\n"
    )
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, env=environment)
    assert done.stdout == "window [1]\n", done.stderr
