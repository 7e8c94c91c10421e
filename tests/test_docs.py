"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil

import pytest

from succession_chess import Movie, Options, read_game
from succession_chess.options import SETTINGS, key_of
from tests.support import EXAMPLES, ROOT, succession

PAGES = [*ROOT.glob("README*.md"), *(ROOT / "docs").glob("*.md")]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/channel.md"])
def test_python_examples(clone, page):
    for code in blocks(page, "python"):
        exec(code, {})
    assert list(clone.glob("*.avi"))


@pytest.mark.parametrize("page", ["README.md", "README.es.md", "docs/timing.md"])
def test_commands(clone, page):
    commands = re.findall(r"(?m)^    succession (.*)", (ROOT / page).read_text("utf-8"))
    assert commands
    for command in map(shlex.split, commands):
        small = ("--size", "96x96", "--fps", 5) if command[0] in ("render", "story") else ()
        done = succession(*command, *small)
        assert done.returncode == 0, done.stderr


def test_toml_examples(clone):
    for name, text in zip(
        ("theme.toml", "config.toml"), blocks("docs/looks.md", "toml"), strict=True
    ):
        (clone / name).write_text(text)
    options = Options.load("config.toml").but(theme="theme.toml")
    frame = Movie(read_game("examples/opera.pgn"), options).frame(0)
    assert (frame.size, frame.getpixel((130, 1000))) == ((1080, 1920), (70, 130, 180))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_option_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    flags = [key_of(name).replace("engine-options", "-option") for name in SETTINGS]
    assert [flag for flag in flags if not re.search(rf"-{flag}\b", manual)] == []
