"""Which mistake is reported, of those in a config file or a call."""

import pytest

from succession_chess import Options, UsageError


def refusal(tmp_path, text):
    path = tmp_path / "config.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(UsageError) as caught:
        Options.load(path)
    return caught.value


def test_a_key_that_names_a_line_is_not_the_place_of_the_mistake(tmp_path):
    error = refusal(tmp_path, 'pronounce = { "line 99" = "a", "line 99" = "b" }\n')
    assert error.kind == "options.not_toml"


def test_the_line_of_the_mistake_tells_its_kind(tmp_path):
    assert refusal(tmp_path, "flip = true\nx = 0,5\nfps = 25\n").kind == "options.decimal_comma"


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        ('"He said "no" twice"', "inner_quotes"),
        ('""No", he said"', "inner_quotes"),
        ('"Two\nlines"', "open_quote"),
        ('"Closed by a curly one”', "open_quote"),
    ],
)
def test_a_slip_with_quotation_marks_is_explained(tmp_path, value, kind):
    error = refusal(tmp_path, f"flip = true\nfont = {value}\nfps = 25\n")
    assert error.kind == f"options.{kind}" and "línea 2" in error.text("es")


@pytest.mark.parametrize("keys", [("fps", "size", "intro"), ("intro", "size", "fps")])
def test_the_first_wrong_value_is_reported(tmp_path, keys):
    error = refusal(tmp_path, "".join(f'{key} = "?"\n' for key in keys))
    assert error.values["error"].values["name"] == f"--{keys[0]}"


@pytest.mark.parametrize("names", [("one", "two"), ("two", "one")])
def test_the_first_unknown_setting_is_reported(names):
    with pytest.raises(UsageError) as caught:
        Options(**dict.fromkeys(names, 1))
    assert caught.value.values["name"] == names[0]
