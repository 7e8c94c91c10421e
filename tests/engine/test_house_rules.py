"""What the engine, its client, the referee and a match's figures make of house rules."""

import json
import random

import pytest

from succession_chess.commentary.report import Report
from succession_chess.engine import (
    Adjudication,
    Engine,
    EngineError,
    Limit,
    MatchGame,
    Player,
    Referee,
    play_match,
)
from succession_chess.engine.analysis import explain
from succession_chess.engine.limits import Limits
from succession_chess.engine.match.statistics import Statistics
from succession_chess.engine.searcher import Searcher
from succession_chess.messages import LANGUAGES
from succession_chess.pgn import parse_line, read_games
from succession_chess.rules import Position, variant_named
from tests.commentary.checker import faults
from tests.engine.toy_engine import toy
from tests.support import random_rules, succession


@pytest.fixture(scope="module")
def searcher():
    return Searcher()


def position(rules, fen, game="succession"):
    return Position.from_fen(fen, variant_named(game, rules))


def best(searcher, position, nodes=5000):
    return searcher.search([position], Limits(nodes=nodes)).lines[0]


@pytest.mark.parametrize(
    ("rules", "men", "kind"),
    [
        ("last-monarch=steps", "KQ", "checkmate"),
        ("last-monarch=steps", "KR", "checkmate"),
        ("last-monarch=wary", "KR", "checkmate"),
        ("last-monarch=wary; stalemate=loses", "KN", "stalemate"),
    ],
)
def test_it_wins_the_endings_that_the_rules_make_winnable(searcher, rules, men, kind):
    fen = f"10/10/10/10/6k3/10/10/10/10/{men}8 w - - 0 70"
    assert abs(best(searcher, position("", fen)).score) <= 50
    game = [position(rules, fen)]
    while len(game) < 80 and game[-1].legal_moves():
        game.append(game[-1].after(searcher.search(game, Limits(nodes=30_000)).lines[0].moves[0]))
    assert game[-1].ending() == (kind, "white")


def test_it_gives_a_queen_to_bare_the_monarch(searcher):
    fen = "kn8/10/10/10/10/10/10/10/9P/1Q7K w - - 0 70"
    line = best(searcher, position("bare-monarch=loses", fen))
    assert (line.moves[0].uci(), line.mate) == ("b1b10", 1)
    assert best(searcher, position("", fen)).moves[0].uci() != "b1b10"


def test_an_heir_is_worth_more_the_sooner_it_is_crowned(searcher):
    fen = "rn2qk2nr/pppppppppp/10/10/10/10/10/10/PPPPPPPPPP/RN1IQKO1NR w - - 0 10"
    never, late, usual, soon = (
        searcher.evaluate(position(f"coronation={when}", fen)) for when in ("never", 500, 60, 12)
    )
    assert never == late < usual < soon


def test_a_scientist_is_worth_more_the_further_it_goes(searcher):
    fen = "r4k4/pppppppppp/10/10/10/10/10/10/PPPPPPPPPP/3S1K4 w - - 0 30"
    scores = [
        searcher.evaluate(position(f"scientist-range={n}", fen, "scientist")) for n in (1, 3, 9)
    ]
    assert scores[0] < 0 < scores[1] < scores[2]


def test_one_engine_goes_from_set_to_set():
    with Engine() as engine:
        for rules, moves in (("pawn-step=1", 14), ("", 34), ("scientist-range=1; pawn-step=2", 24)):
            start = Position.start(
                variant_named("scientist" if "range" in rules else "succession", rules)
            )
            assert len(engine.search(start, [], Limit(depth=1), multipv=99)) == moves


def test_an_engine_without_the_option_is_refused():
    with pytest.raises(EngineError, match="lacks the option Rules"):
        next(play_match(Player(), Player(toy("random")), rules="heirs=own"))


def test_the_option_and_the_game_may_be_set_in_either_order():
    commands = [
        "setoption name Rules value scientist-range=1; back-rank=SNBRQKRBNS",
        "setoption name Rules value scientist-rang=1",
        "go depth 1",
        "setoption name UCI_Variant value scientist",
        "position startpos moves b2b3 b9b8 a1b2 b8b7 b2d4",
    ]
    said = succession("uci", input="\n".join(commands)).stdout
    assert 'did you mean "scientist-range"' in said and "playing without the house rules" in said
    assert "stops before b2d4" in said


def test_with_no_coronation_an_heir_does_not_put_off_a_repetition():
    for rules, is_over in (("", False), ("coronation=never", True)):
        referee = Referee(Position.start(variant_named("succession", rules)))
        for move in parse_line(referee.position, "Nc3 Nc8 Nb1 Nb10 " * 2, "en"):
            referee.play(move)
        assert bool(referee.verdict) == is_over


def test_the_figures_of_a_match():
    found = Statistics()
    for rules, fen, moves in (
        ("", "1i3k2o1/10/10/10/4q5/10/10/10/10/1I2QK2O1 b - - 0 59", "Qxe1"),
        ("bare-monarch=loses", "kn8/10/10/10/10/10/10/10/9P/1Q7K w - - 0 70", "Qxb10"),
    ):
        referee = Referee(position(rules, fen), adjudication=Adjudication(max_moves=1))
        for move in parse_line(referee.position, moves + " --" * (not rules), "en"):
            referee.play(move)
        game = referee.game()
        game.tags |= {"White": "A", "Black": "B"}
        found.add(MatchGame(1, game, referee.verdict, "black"))
    facts = found.facts()
    assert facts["score"] == {"wins": 0, "draws": 1, "losses": 1}
    assert (facts["draws"]["value"], facts["white_score"]["value"]) == (0.5, 0.75)
    assert list(facts["endings"]) == ["bare_monarch", "length"]
    # The queen's fall crowned the princess, and the calendar the other three.
    assert facts["crownings"] == {
        "by_capture": {"value": 0.5, "error": 0.98},
        "by_coronation": {"value": 1.5, "error": 2.94},
    }
    assert all(len({line.text(lang) for line in found.lines()}) == 8 for lang in LANGUAGES)


def test_the_command_reports_what_its_games_show(tmp_path):
    flags = "--rules", "last-monarch=wary", "--games", 3, "--nodes", 200, "--jobs", 1, "--json"
    facts = json.loads(succession("match", *flags, cwd=tmp_path).stdout)
    games = list(read_games(tmp_path / "match.pgn"))
    assert {game.variant.rules for game in games} == {facts["rules"]} == {"last-monarch=wary"}
    ends = [game.mainline()[-1].parent.position.fullmove for game in games]
    drawn = [game.tags["Result"] == "1/2-1/2" for game in games]
    assert facts["length"]["value"] == pytest.approx(sum(ends) / 3, abs=1e-3)
    assert facts["draws"]["value"] == pytest.approx(sum(drawn) / 3, abs=1e-3)
    assert facts["draws"]["error"] > 0.3


@pytest.mark.parametrize("seed", [7])
def test_what_is_said_of_a_game_is_true_under_its_rules(seed):
    variant, players = random_rules(random.Random(seed)), (Player(), Player(limit=Limit(nodes=100)))
    [played] = play_match(*players, games=1, variant=variant, limit=Limit(nodes=800), seed=seed)
    game, ideas = explain(played.game, nodes=300, alternatives="none")
    reports = [Report(game, ideas, lang, "beginner").json() for lang in LANGUAGES]
    assert sum(len(move["claims"]) for move in reports[0]["moves"]) > 30
    assert faults(game, reports[0]) == []
