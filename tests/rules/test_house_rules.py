"""House rules: their text, and what each does to the moves and to the end of a game."""

import json
import pickle
import random

import pytest

from succession_chess.messages import LANGUAGES
from succession_chess.rules import (
    VARIANTS,
    Ending,
    IllegalMoveError,
    Move,
    MoveError,
    Position,
    RulesError,
    perft,
    variant_named,
)
from succession_chess.rules.dead_endings import is_dead
from succession_chess.rules.house_rules import KEYS, in_words
from succession_chess.rules.pieces import color_of
from tests.support import DATA, random_rules

COUNTS = json.loads((DATA / "rules" / "house-rules.json").read_text())


def position(rules, fen, game="succession"):
    return Position.from_fen(fen, variant_named(game, rules))


def refusal(position, move):
    with pytest.raises(IllegalMoveError) as error:
        position.play(move)
    return error.value.text()


@pytest.mark.parametrize("case", COUNTS, ids=lambda case: case["rules"])
def test_move_counts(case):
    start = position(case["rules"], case["fen"], case["variant"])
    assert [perft(start, depth) for depth in (1, 2, 3)] == case["nodes"]


@pytest.mark.parametrize(
    "text",
    [
        "coronation=40; last-monarch=steps",
        "last-monarch=steps;coronation=40;",
        "Last_Monarch = STEPS, coronation: 040",
        "coronation=40 last–monarch=steps",
        "“last monarch=steps\ncoronation=40; heirs=any; coronation=40”",
    ],
)
def test_one_game_however_it_is_typed(text):
    variant = variant_named("succession", text)
    assert variant.rules == "coronation=40; last-monarch=steps"
    assert variant is variant_named("succession", variant.rules)
    assert pickle.loads(pickle.dumps(variant)) is variant


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_defaults_are_the_game_itself(variant):
    spelled_out = "; ".join(f"{key}={value}" for key, value in variant.settings.items())
    assert all(variant.with_rules(text) is variant for text in (None, "", "default", spelled_out))


@pytest.mark.parametrize(
    ("game", "text", "complaint"),
    [
        (
            "succession",
            "coronaton=40",
            "“coronaton” is not a house rule; did you mean “coronation”",
        ),
        ("succession", "last-monarch=step", "cannot be “step”; did you mean “steps”"),
        ("succession", "coronation=nevr", "did you mean “never”"),
        ("succession", "coronation=1", "a number from 2 to 9999, or never"),
        ("succession", "pawn-step=4", "a number from 1 to 3"),
        ("succession", "heirs", "needs a value after “=”; choose from any, own"),
        ("succession", "heirs=own; heirs=any", "two different values"),
        ("succession", "scientist-range=2", "Succession Chess has no house rule scientist-range"),
        ("scientist", "heirs=any", "Scientist Chess has no house rule heirs"),
        ("standard", "stalemate=loses", "Chess has no house rule stalemate"),
        ("succession", "back-rank=TCAIDROACT", "“T” in back-rank is not the English letter"),
        ("succession", "back-rank=RNBQKBNR", "needs ten pieces"),
        ("succession", "back-rank=RNBOQKOBNR", "only one prince"),
        ("succession", "back-rank=RNBIRROBNR", "needs a king or a queen"),
        ("scientist", "back-rank=RNBSKKSBNR", "only one king"),
        ("scientist", "back-rank=RNBSQQSBNR", "needs a king"),
    ],
)
def test_what_is_wrong_is_named(game, text, complaint):
    with pytest.raises(RulesError) as error:
        variant_named(game, text)
    assert complaint in error.value.text()
    assert len({error.value.text(lang) for lang in LANGUAGES}) == 3


def test_every_value_has_its_words():
    for key, (_, words, numbers) in KEYS.items():
        values = [*words, *map(str, numbers[:9])] or ["RNBIQKOBNR"]
        for lang in LANGUAGES:
            assert len({in_words(key, value).text(lang) for value in values}) == len(values)


def test_a_wing_castles_only_from_its_usual_squares():
    start = Position.start(variant_named("succession", "back-rank=rnbqikobnr"))
    assert start.fen() == "rnbqikobnr/pppppppppp/10/10/10/10/10/10/PPPPPPPPPP/RNBQIKOBNR w Kk - 0 1"
    # The princess has walked to d1, and the FEN claims a right that these rules never gave.
    later = position(start.variant.rules, "5k4/10/10/10/10/10/10/10/10/R2I1KO2R w KQ - 0 20")
    assert later.play("O-O").after.fen().split()[0].endswith("R2I1K1RO1")
    assert "nobody castles on that side" in refusal(later, "O-O-O")


def test_only_its_own_heir_follows_a_monarch():
    fen = "i3qk4/10/5R4/10/10/10/10/10/10/4QK4 w - - 0 21"
    assert position("", fen).play("Rxf10").crownings[0].monarch == "q"
    assert not position("heirs=own", fen).play("Rxf10").crownings


def test_an_heir_that_is_the_whole_house_can_be_checked():
    after = (
        position("heirs=own", "i4k4/10/5R4/10/10/10/10/10/10/4QK4 w - - 0 21").play("Rxf10").after
    )
    assert after.checked_square() == after.board.index("i")
    assert Position.from_fen(after.fen(), after.variant) == after


def test_a_monarch_steps_for_as_long_as_it_is_the_last():
    start = position("last-monarch=steps", "10/P9/10/9k/10/10/10/10/10/9K w - - 0 70")
    assert start.checked_square() is None
    assert "moves only one square" in refusal(start, "Kc1")
    assert start.san(start.parse_move("a10=Q")) == "a10=Q+"  # by the king, who slides again


def test_taking_a_monarch_may_answer_the_check_of_another():
    fen = "9k/10/10/10/10/10/10/q9/10/R8K w - - 0 70"
    assert position("last-monarch=steps", fen).play("Rxa3")
    assert "would be in check" in refusal(position("", fen), "Rxa3")


def test_a_wary_monarch_stops_before_an_attacked_square():
    start = position("last-monarch=wary", "3r5k/10/10/10/10/10/10/10/10/K9 w - - 0 70")
    assert start.play("Kc1")
    assert "may not cross d1" in refusal(start, "Ke1")


def test_a_bare_monarch_has_lost_and_is_not_mated():
    start = position("bare-monarch=loses", "k4n4/10/10/10/10/10/10/10/10/5R2K1 w - - 0 70")
    played = start.play("Rxf10")
    assert start.san(played.move) == "Rxf10+"
    assert played.after.ending() == Ending("bare_monarch", "white")
    assert not played.after.legal_moves()
    assert all("Black has lost" in refusal(played.after, move) for move in ("Ka5", "--"))


@pytest.mark.parametrize(("rules", "winner"), [("", None), ("stalemate=loses", "white")])
def test_stalemate(rules, winner):
    end = position(rules, "k9/2Q7/10/10/10/10/10/10/10/9K b - - 0 70", "scientist")
    assert end.ending() == Ending("stalemate", winner)


@pytest.mark.parametrize(
    ("rules", "dead"),
    [
        ("", ["K", "KB", "KN", "KR", "KQ", "KQQQ"]),
        ("last-monarch=wary", ["K", "KB", "KN"]),
        ("last-monarch=steps", ["K", "KB", "KN"]),
        ("last-monarch=steps; stalemate=loses", ["K"]),
        ("last-monarch=wary; stalemate=loses", []),
        ("bare-monarch=loses", []),
    ],
)
def test_which_endings_are_dead(rules, dead):
    armies = ["K", "KB", "KN", "KR", "KQ", "KQQQ", "KQQQQ"]
    fens = {men: f"10/10/10/10/9k/10/10/10/10/{men}{10 - len(men)} w - - 0 70" for men in armies}
    assert [men for men in armies if is_dead(position(rules, fens[men]))] == dead


@pytest.mark.parametrize("seed", range(8))
def test_the_moves_that_can_be_typed_are_the_legal_ones(seed):
    chance = random.Random(seed)
    now = Position.start(random_rules(chance))
    for ply in range(220):
        if not (legal := now.legal_moves()):
            break
        assert Position.from_fen(now.fen(), now.variant) == now
        if ply % 4 == 0:
            origin = now.variant.royal(now.board, now.turn)
            own = [square for square, piece in now.pieces() if color_of(piece) == now.turn]
            for target in now.variant.geometry.squares:
                move = Move(chance.choice(own) if origin is None else origin, target)
                try:
                    assert move.is_null or now.play(move).move in legal
                except MoveError:
                    assert move not in legal
        move = chance.choice([each for each in legal if now.board[each.target] != "."] or legal)
        assert now.parse_move(now.san(move)) == move
        now = now.after(move)
