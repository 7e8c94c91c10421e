"""The values of an independent implementation of the rules."""

import json

import pytest

from succession_chess.rules import IllegalMoveError, Position, perft
from tests.support import DATA

CASES = json.loads((DATA / "rules/cases.json").read_text())
PERFTS = json.loads((DATA / "rules/perft.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_rule(case):
    position = Position.from_fen(case["fen"], case["variant"])
    assert position.fen() == case["fen"]
    if not case["legal"]:
        with pytest.raises(IllegalMoveError):
            position.play(case["move"])
        return
    played = position.play(case["move"])
    assert played.move in position.legal_moves()
    assert played.move == position.parse_move(case["uci"])
    assert (position.san(played.move), played.move.uci()) == (case["san"], case["uci"])
    assert played.after.fen() == case["after"]


@pytest.mark.parametrize("case", PERFTS, ids=lambda case: f"{case['variant']} {case['about']}")
def test_perft(case):
    position = Position.from_fen(case["fen"], case["variant"])
    assert [perft(position, depth + 1) for depth in range(len(case["nodes"]))] == case["nodes"]
