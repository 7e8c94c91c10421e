"""Every sentence exists in every language, and takes the same values."""

import pickle
import re
import tomllib
from string import Formatter

import pytest

from succession_chess import SuccessionError, assets, parse_game
from succession_chess.errors import missing_extra
from succession_chess.messages import LANGUAGES, Figure, Message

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
        for part in (entry, entry.get("hint", entry)):
            assert set(LANGUAGES) <= set(part), key
            assert fields(part["en"]) == fields(part["es"]) == fields(part["ru"]), key


def test_every_kind_in_the_source_is_in_a_catalogue():
    source = "".join(path.read_text("utf-8") for path in assets.FOLDER.parent.rglob("*.py"))
    kinds = re.findall(rf'"({"|".join(CATALOGUES)})\.(\w+)"', source)
    others = ("toml", "json", "thumbnail", "highlights")  # names of files and modules
    assert len(kinds) > 200
    assert [(a, k) for a, k in kinds if k not in CATALOGUES[a] and k not in others] == []


@pytest.mark.parametrize(
    ("count", "word"), [(1, "вариант;"), (3, "варианта;"), (11, "вариантов;"), (21, "вариант;")]
)
def test_russian_plurals(count, word):
    assert word in Message("timeline.left_out", count=count).text("ru")


@pytest.mark.parametrize(("lang", "point"), [("en", "."), ("es", ","), ("ru", ",")])
def test_decimals_are_written_as_the_language_writes_them(lang, point):
    assert f"24{point}5" in Message("export.too_long", hours=24.5, most=24).text(lang)
    crownings = Message("statistics.crownings_by_capture", number=Figure("1.25 ± 0.50"))
    assert f"1{point}25 ± 0{point}50" in crownings.text(lang)
    assert crownings.values["number"] == "1.25 ± 0.50"
    assert "-0.5" in Message("analysis.not_positive", option="--time", value=-0.5).text(lang)


def test_values_are_never_read_as_a_template():
    assert str(Message("cli.about", name="{0.x}", message="%s")) == "{0.x}: %s"


@pytest.mark.parametrize("make", [Message, SuccessionError])
def test_a_hint_is_apart_from_its_sentence_and_the_text_has_both(make):
    said = make("files.exists", path="a.avi")
    assert str(said) == "a.avi already exists; use --force to replace it"
    assert (said.sentence(), str(said.hint)) == (
        "a.avi already exists",
        "use --force to replace it",
    )
    for lang in LANGUAGES:
        assert said.text(lang) == f"{said.sentence(lang)}; {said.hint.text(lang)}"
    assert (said.kind, said.values) == ("files.exists", {"path": "a.avi"})
    assert str(pickle.loads(pickle.dumps(said)).hint) == str(said.hint)


def test_a_colon_that_leads_to_the_hint_goes_with_it():
    error = missing_extra("gui")
    assert error.sentence() == "this needs the extra “gui”"
    assert str(error) == f"{error.sentence()}: {error.hint}"


def test_a_hint_has_plural_forms():
    hints = [str(Message("timeline.hurried", count=n, speed=180).hint) for n in (1, 2)]
    assert hints == ["--read-speed 180 gives it time", "--read-speed 180 gives them time"]


def test_the_hint_of_a_nested_message_is_the_errors():
    with pytest.raises(SuccessionError) as raised:
        parse_game("1. e4 e5 2. Nf4 Nc6 3. Nxe5 *")
    error = raised.value
    assert str(error.hint) == "--repair makes that change"
    assert error.sentence().endswith("instead of 2.Nf4?")
    for lang in LANGUAGES:
        assert error.text(lang) == f"{error.sentence(lang)} {error.hint.text(lang)}"


def test_several_hints_come_in_the_order_of_the_text():
    error = SuccessionError("pool.cannot_start", reason=Message("files.exists", path="a"))
    assert error.sentence() == "cannot start a worker process: a already exists"
    assert str(error.hint) == "use --force to replace it; try --jobs 1"


def test_values_called_hint_or_advice_are_only_values():
    error = SuccessionError("options.unknown", name="--x", advice="try y", hint="h", sentence="s")
    assert error.hint is None and error.values["hint"] == "h"
    assert error.sentence() == str(error) == "there is no option “--x”; try y"


def test_a_programs_own_error_may_set_its_hint():
    error = SuccessionError("export.empty")
    error.hint = "mine"
    assert error.hint == "mine"
