"""A house rule is told where it first matters, and the designer's own is not told in its place."""

import pytest

from succession_chess import Story
from succession_chess.commentary.evaluation import bar_share
from succession_chess.pgn import parse_game
from tests.commentary.telling import told


def game(rules, fen, moves, variant="Succession"):
    return parse_game(f'[Variant "{variant}"][Rules "{rules}"][FEN "{fen}"] {moves}')


def keys(game):
    return {key for key, _, _ in told(game)}


TWO = "4qk4/pp8/5R4/10/10/10/10/10/PP8/4QK4 w - - 0 70"


@pytest.mark.parametrize(
    ("rules", "fen", "moves", "key", "usual"),
    [
        ("last-monarch=steps", TWO, "Rxf10", "dynasty.last_steps", None),
        ("last-monarch=wary", TWO, "Rxf10", "dynasty.last_wary", None),
        (
            "heirs=own",
            "i3qk4/10/5R4/10/10/10/10/10/10/3IQK4 w - - 0 21",
            "Rxf10",
            "dynasty.not_its_heir",
            "dynasty.other_heir",
        ),
        (
            "bare-monarch=loses",
            "1k8/2n2p4/10/10/10/10/10/10/10/5R2K1 w - - 0 70",
            "Rxf9",
            "dynasty.last_companion",
            None,
        ),
        (
            "bare-monarch=loses",
            "k4n4/10/10/10/10/10/10/10/10/5R2K1 w - - 0 70",
            "Rxf10+",
            "results.won_by_bare_monarch",
            "dynasty.uncatchable",
        ),
        (
            "last-monarch=steps",
            "k9/10/10/10/5r4/10/6N3/10/10/8K1 w - - 0 70",
            "Nxf6",
            "dynasty.too_little",
            "dynasty.uncatchable",
        ),
    ],
)
def test_the_rule_in_force_is_told(rules, fen, moves, key, usual):
    changed, plain = keys(game(rules, fen, moves)), keys(game("", fen, moves))
    assert key in changed - plain
    assert not usual or usual in plain - changed


def test_a_stalemate_that_wins():
    won = game("stalemate=loses", "k9/10/10/2Q7/10/10/10/10/10/9K w - - 0 70", "Qc9", "Scientist")
    assert "results.won_by_stalemate" in keys(won) and "results.drawn_stalemate" not in keys(won)
    assert bar_share(won.mainline()[-1].position, None) == 1


@pytest.mark.parametrize(
    "verdict", ["White wins: a bare monarch.", "Ganan las blancas: monarca solo."]
)
def test_the_film_names_the_rules_and_does_not_quote_the_referee(verdict):
    fen = "k4n4/10/10/10/10/10/10/10/10/5R2K1 w - - 0 70"
    story = Story.from_game(game("bare-monarch=loses", fen, f"Rxf10+ {{{verdict}}} 1-0"))
    said = " ".join(story.movie().subtitles().split())
    assert "house rules: a monarch left alone has lost" in said and "under these rules" in said
    assert verdict not in said
