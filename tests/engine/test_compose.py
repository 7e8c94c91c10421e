"""A composed game is short and decisive, and turns on a sacrifice for the heir."""

import pytest
from click.testing import CliRunner

from succession_chess import Story, read_game
from succession_chess.cli.compose import command
from succession_chess.commentary.evaluation import score
from succession_chess.engine.composing import attempt
from tests.support import EXAMPLES


def test_a_monarch_is_given_and_the_crowned_heir_strikes(tmp_path, monkeypatch):
    monkeypatch.setattr(attempt, "PROOF_NODES", attempt.PROOF_NODES[:2])
    monkeypatch.setattr(attempt, "_FINISHES", 2)
    # The first attempt of this seed succeeds, where most seeds need dozens.
    flags = ["-o", str(tmp_path / "game.pgn"), "--seed", "35", "--nodes", "3000", "--jobs", "1"]
    CliRunner().invoke(command, flags, catch_exceptions=False)
    game = read_game(tmp_path / "game.pgn")
    nodes = game.mainline()
    offer = next(node for node in nodes if node.spelled().text("en") == game.tags["Sacrifice"])
    hero, (taken, blow, *_) = offer.played().before.turn, offer.line()
    assert taken.played().capture.piece in "KQkq" and taken.move.target == offer.move.target
    assert blow.move.origin == taken.played().crownings[0].square
    assert blow.move.target != offer.move.target
    assert game.tags["Result"] == ("1-0" if hero == "white" else "0-1") and len(nodes) < 90
    assert score(offer.evaluation, hero) > 0 and "heir" in offer.comment
    assert "--seed 35" in game.tags["Composer"] and "nodes" in game.tags["Odds"]


@pytest.mark.parametrize(("name", "is_composed"), [("selfplay-2", True), ("sacrifice", False)])
def test_a_film_says_that_its_game_was_composed(name, is_composed):
    story = Story.from_game(read_game(EXAMPLES / f"{name}.pgn"), to=2)
    assert ("game is composed" in " ".join(story.movie().subtitles().split())) == is_composed


def test_the_examples_film_tells_its_sacrifice():
    assert "for the heir's sake" in " ".join(
        Story.load(EXAMPLES / "selfplay-1.toml").movie().subtitles().split()
    )
