"""Every sentence exists in every language, and takes the same values."""

import re
import tomllib
from string import Formatter

import pytest

from succession_chess import assets
from succession_chess.messages import LANGUAGES, Message

CATALOGUES = {
    path.stem: tomllib.loads(path.read_text("utf-8"))
    for path in (assets.FOLDER / "text").glob("*.toml")
}


def fields(forms):
    forms = [forms] if isinstance(forms, str) else forms
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name} - {"count"}


@pytest.mark.parametrize("area", CATALOGUES)
def test_translations_are_complete(area):
    for key, entry in CATALOGUES[area].items():
        assert set(LANGUAGES) <= set(entry), key
        assert fields(entry["en"]) == fields(entry["es"]) == fields(entry["ru"]), key


def test_every_kind_in_the_source_is_in_a_catalogue():
    source = "".join(path.read_text("utf-8") for path in assets.FOLDER.parent.rglob("*.py"))
    kinds = re.findall(rf'"({"|".join(CATALOGUES)})\.(\w+)"', source)
    assert len(kinds) > 200
    assert [(a, k) for a, k in kinds if k not in CATALOGUES[a] and k not in ("toml", "json")] == []


@pytest.mark.parametrize(
    ("count", "word"), [(1, "вариант;"), (3, "варианта;"), (11, "вариантов;"), (21, "вариант;")]
)
def test_russian_plurals(count, word):
    assert word in Message("timeline.left_out", count=count).text("ru")


def test_values_are_never_read_as_a_template():
    assert str(Message("cli.about", name="{0.x}", message="%s")) == "{0.x}: %s"
