"""Weights files, and `succession tune`."""

import random

import numpy as np
import pytest

from succession_chess.engine.core.terms import NAMES
from succession_chess.engine.searcher import Searcher
from succession_chess.engine.tuning import Tuner
from succession_chess.engine.weights import (
    format_weights,
    read_weights,
    shipped_weights,
)
from succession_chess.errors import SuccessionError
from succession_chess.pgn import Evaluation, Game, write_game
from succession_chess.rules import VARIANTS
from tests.support import succession

STANDARD = VARIANTS["standard"]


def knights_against_rooks(count, result):
    """Short games in which White has a knight for a rook."""
    chance = random.Random(count)
    for _ in range(count):
        game = Game.new("standard", "r3k3/pppppppp/8/8/8/8/PPPPPPPP/1N2K3 w - - 0 1")
        node = game.root
        for _ in range(6):
            node = node.add(chance.choice(node.position.legal_moves()))
        game.tags["Result"] = result
        yield game


def score(weights, position):
    searcher = Searcher()
    searcher.configure(position.variant, weights)
    return searcher.evaluate(position)


def test_the_features_are_the_evaluation():
    tuner = Tuner(searcher := Searcher(), shipped_weights())
    for name in VARIANTS:
        game, chance = Game.new(name), random.Random(name)
        nodes = [game.root]
        while len(nodes) < 150 and (moves := nodes[-1].position.legal_moves()):
            nodes.append(nodes[-1].add(chance.choice(moves)))
        game.tags["Result"] = "1-0"
        assert tuner.add(game)
        (record,) = tuner.records[game.variant]
        linear = (record.counts @ np.array(shipped_weights()[name]) * record.shares).sum(axis=1)
        direct = [searcher.evaluate(nodes[ply].position) * (-1) ** ply for ply in record.plies]
        assert linear == pytest.approx(direct, abs=12)


def test_tune_learns_what_the_results_say(tmp_path):
    games = list(knights_against_rooks(120, "1-0"))
    file, output = tmp_path / "games.pgn", tmp_path / "tuned.toml"
    file.write_text("\n".join(map(write_game, [*games, games[0]])) + "\n1. e4 e5 *\n")
    done = succession("tune", file, "-o", output)
    assert done.returncode == 0
    assert "Games: 120." in done.stdout
    assert "repeating another: 2" in done.stderr
    tuned, start = read_weights(output), games[0].root.position
    assert score(shipped_weights(), start) < 0 < score(tuned, start)
    assert tuned["succession"] == shipped_weights()["succession"]
    again = succession("tune", file, "-o", output)
    assert (again.returncode, read_weights(output)) == (1, tuned)


def test_a_horizon_trusts_the_evaluations():
    tuner = Tuner(Searcher(), shipped_weights())
    for game in knights_against_rooks(100, "0-1"):
        for node in game.mainline():
            node.evaluation = Evaluation(centipawns=400)
        tuner.add(game)
    by_result, by_notes = ({"standard": tuner.fit(STANDARD, n).pairs} for n in (None, 1))
    assert score(by_result, game.root.position) < 0 < score(by_notes, game.root.position)


@pytest.mark.parametrize("text", ["", "1. e4 e5 *", "1. e4 e4 1-0"])
def test_tune_without_a_useful_game_writes_nothing(tmp_path, text):
    (tmp_path / "games.pgn").write_text(text)
    done = succession("tune", tmp_path / "games.pgn", "-o", tmp_path / "tuned.toml")
    assert done.returncode == 1
    assert done.stderr.startswith("error: ")
    assert [path.name for path in tmp_path.iterdir()] == ["games.pgn"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_weights_are_read_back_however_saved(tmp_path, encoding):
    text = "# año\n" + format_weights(shipped_weights())
    (tmp_path / "w.toml").write_text(text, encoding=encoding, newline="\r\n")
    assert read_weights(tmp_path / "w.toml") == shipped_weights()


def test_what_a_file_leaves_out(tmp_path):
    (tmp_path / "w.toml").write_text("[scientist]\nmaterial.pawn = [90, 110.5]")
    weights = read_weights(tmp_path / "w.toml")
    pairs = dict(zip(NAMES, weights["scientist"], strict=True))
    assert (pairs["material.pawn"], pairs["material.rook"]) == ((90, 110.5), (0, 0))
    assert weights["standard"] == shipped_weights()["standard"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("version = 2", "version 2"),
        ("[sucession]", "did you mean “succession”"),
        ("[standard]\nmaterial.pwan = [1, 2]", "did you mean “material.pawn”"),
        ("[standard]\ntempo = 3", "two numbers"),
        ("[standard]\ntempo = [nan, 1]", "two numbers"),
        ("[standard]\ntempo = [1, 1e9]", "two numbers"),
        ("1. e4 e5", "TOML"),
    ],
)
def test_a_wrong_weights_file_is_explained(tmp_path, text, complaint):
    (tmp_path / "w.toml").write_text(text)
    with pytest.raises(SuccessionError, match=complaint):
        read_weights(tmp_path / "w.toml")
