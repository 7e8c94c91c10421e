"""Every sample file gives its expected values, through the command."""

import json

import pytest

from tests.support import DATA, succession

CASES = json.loads((DATA / "cases" / "expected.json").read_text(encoding="utf-8"))
REAL = ["wcc-2023", "rubinstein", "stafford", "candidates-2024", "dortmund", "chess960", "twic"]


def check(path):
    done = succession("check", path, "--json")
    return done, [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    done, games = check(DATA / "cases" / name)
    if mentions := CASES[name].get("error_mentions"):
        assert done.returncode == 1
        for word in mentions:
            assert word in done.stderr
            assert word in games[0]["error"]["message"]
        return
    assert done.returncode == 0
    for game, expected in zip(games, CASES[name]["games"], strict=True):
        game["white"] = game["tags"].get("White")
        assert {key: game[key] for key in expected} == expected


@pytest.mark.parametrize("name", REAL)
def test_real_file(real, name):
    expected = json.loads((real / "expected.json").read_text(encoding="utf-8"))[f"{name}.pgn"]
    done, games = check(real / f"{name}.pgn")
    assert (done.returncode, done.stderr) == (0, "")
    assert len(games) == expected["games"]
    assert sum(len(game["mainline"]) for game in games) == expected["plies"]
    for key in ("variations", "variation_moves"):
        assert sum(game[key] for game in games) == expected[key]
