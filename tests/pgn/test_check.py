"""The `check` command, as a real process."""

import json

from tests.support import DATA, succession

MISPRINT = DATA / "cases" / "succession-misprint.pgn"
THREE = '1. e4 {Año [%clk 0:01]} (1. d4) {después} *\n[White "\x1b[2J"] 1. e4 e4 *\n1. c4 *'


def test_a_bad_game_is_reported_and_the_rest_are_read():
    done = succession("check", "-", "--json", input=THREE)
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1
    assert (first["comments"], first["error"]) == ({"1": "Año después"}, None)
    assert (second["mainline"], third["mainline"]) == (["e2e4"], ["c2c4"])
    assert (second["error"]["line"], second["error"]["column"]) == (2, 22)
    assert "<stdin>, line 2, column 22: 1...e4" in done.stderr


def test_chosen_games_then_a_missing_one():
    done = succession("check", "-", "--game", "2-4", input=THREE)
    assert done.stdout.splitlines() == [
        "game 2 (\\x1b[2J): has an error; legal: 1 half-move, 0 variations",
        "game 3: Chess, 1 half-move, 0 variations",
    ]
    assert done.returncode == 1
    assert "has no game 4" in done.stderr


def test_a_repair_is_reported_and_exits_0():
    done = succession("check", MISPRINT, "--repair", "--lang", "es", "--notation", "en")
    assert done.returncode == 0
    assert "6...Ad9" in done.stderr
    assert "32 medias jugadas" in done.stdout


def test_a_notice_that_many_games_give_is_counted_but_each_warning_is_shown():
    done = succession("check", "-", input="1. e5 e6 *\n" * 9 + "1. Cf3 *\n1. e5 e6 3. d4 *")
    notices = done.stderr.splitlines()
    assert (done.returncode, len(notices)) == (0, 6)
    assert "line 10, column 1: read as Chess, in Spanish letters" in notices[3]
    assert "line 11, column 13: warning" in notices[4]
    assert notices[5] == "7 more games were read as Succession Chess, in English letters"


def test_wrong_usage_exits_2():
    done = succession("check", MISPRINT, "--game", "0")
    assert (done.returncode, done.stdout) == (2, "")
