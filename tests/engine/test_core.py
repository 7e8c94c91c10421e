"""The compiled board and evaluation, against the rules package."""

import json
import random

import numpy as np
import pytest

from succession_chess.engine import bridge
from succession_chess.engine.core.board import play
from succession_chess.engine.core.encoding import NULL_MOVE as NULL_CODE
from succession_chess.engine.core.movegen import list_legal_moves
from succession_chess.engine.searcher import Searcher
from succession_chess.rules import NULL_MOVE, VARIANTS, FenError, Position, variant_named
from tests.support import DATA, random_rules

PERFT = json.loads((DATA / "rules" / "perft.json").read_text())
HOUSE_RULES = json.loads((DATA / "rules" / "house-rules.json").read_text())
CASES = json.loads((DATA / "rules" / "cases.json").read_text())
CHESS960 = [
    "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAha - 0 1",
    "1r3kr1/p6p/8/2b5/5B2/8/P6P/1R3KR1 w GBgb - 0 1",
    "qrk3r1/8/8/8/8/8/8/qRK3R1 w GBgb - 0 1",
]


@pytest.fixture(scope="module")
def searcher():
    return Searcher()


def perft(state, depth, ply=0):
    count = list_legal_moves(state, ply)
    if depth == 1:
        return count
    codes = state.frames[ply].moves[:count].tolist()
    return sum(play(state, ply, code) and perft(state, depth - 1, ply + 1) for code in codes)


def facts(board):
    names = "squares", "colors", "kinds", "turn", "clock", "countdown", "in_check", "house", "bulk"
    return [np.asarray(board[name]).tolist() for name in (*names, "pawn_key", "officer_key")]


def assert_same_play(searcher, position, move):
    """The core lists the same moves, and playing one gives what loading its result gives."""
    state = searcher.state
    searcher.load(position)
    codes = bridge.root_moves(state, position)
    assert sorted(codes) == sorted(position.legal_moves()), position
    assert list_legal_moves(state, 0) == len(codes)
    assert play(state, 0, NULL_CODE if move.is_null else codes[move])
    played, key = facts(state.boards[1]), state.boards[1].key
    has_passed = any(state.boards[1].passed.tolist())
    next_codes = state.frames[1].moves[: list_legal_moves(state, 1)].tolist()
    after = position.after(move)
    assert sorted(bridge.decode(c, position) for c in next_codes) == sorted(after.legal_moves())
    searcher.load(after)
    if position.variant.last_monarch == "steps" and move.promotion == "Q":
        return after  # a king that slides again is a queen to the core
    assert played == facts(state.boards[0]), (position, move)
    # The core also notes a passed square whose only captor is pinned.
    assert key == state.boards[0].key or (has_passed and len(after.en_passant) < 2)
    is_bare = after.variant.is_bare(after.board, after.turn)
    assert bool(state.boards[0].in_check) == (after.checked_square() is not None or is_bare)
    return after


def random_game(searcher, position, chance, length):
    for _ in range(length):
        moves = position.legal_moves()
        if not moves:
            break
        castles = [castle.move for castle in position.castles if castle.move in moves]
        captures = [move for move in moves if position.board[move.target] != "."]
        move = chance.choice(chance.choice([moves, moves, castles or captures or moves]))
        if chance.random() < 0.02 and not (
            position.checked_square() is not None or position.crowns_all
        ):
            move = NULL_MOVE
        position = assert_same_play(searcher, position, move)


def scattered(variant, chance):
    """A set position that no game need reach: no king, pawns anywhere, the wrong side in check."""
    while True:
        cells = ["1"] * variant.size**2
        for square in chance.sample(range(len(cells)), chance.randint(1, 24)):
            cells[square] = chance.choice(variant.kinds + variant.kinds.lower() + "Pp")
        rows = ["".join(cells[i : i + variant.size]) for i in range(0, len(cells), variant.size)]
        try:
            rest = f"{chance.choice('wb')} KQkq - 0 {chance.choice([1, 58, 59, 70])}"
            return Position.from_fen(f"{'/'.join(rows)} {rest}", variant)
        except FenError:
            continue


def mirrored(position):
    placement, turn, rights, _, *counts = position.fen().split()
    flipped = "/".join(reversed(placement.swapcase().split("/")))
    return Position.from_fen(
        f"{flipped} {'b' if turn == 'w' else 'w'} {rights.swapcase()} - {' '.join(counts)}",
        position.variant,
    )


@pytest.mark.parametrize("case", PERFT, ids=lambda case: f"{case['variant']} {case['about']}")
def test_perft(searcher, case):
    searcher.load(Position.from_fen(case["fen"], case["variant"]))
    depths = range(1, len(case["nodes"]) + 1)
    assert [perft(searcher.state, depth) for depth in depths] == case["nodes"]


@pytest.mark.parametrize("case", HOUSE_RULES, ids=lambda case: case["rules"])
def test_perft_under_house_rules(searcher, case):
    searcher.load(Position.from_fen(case["fen"], variant_named(case["variant"], case["rules"])))
    assert [perft(searcher.state, depth) for depth in (1, 2, 3)] == case["nodes"]


@pytest.mark.parametrize("seed", range(12))
def test_random_games_under_random_house_rules(searcher, seed):
    chance = random.Random(seed)
    variant = random_rules(chance)
    random_game(searcher, Position.start(variant), chance, 260)
    for _ in range(8):
        random_game(searcher, scattered(variant, chance), chance, 16)


def test_perft_of_standard_chess(searcher):
    fen = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
    searcher.load(Position.from_fen(fen))
    assert perft(searcher.state, 3) == 97862


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_each_rule(searcher, case):
    position = Position.from_fen(case["fen"], case["variant"])
    assert_same_play(
        searcher,
        position,
        position.parse_move(case["uci"]) if case["legal"] else position.legal_moves()[0],
    )


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_games(searcher, variant):
    chance = random.Random(variant)
    for _ in range(6):
        random_game(searcher, Position.start(variant), chance, 160)


@pytest.mark.parametrize("fen", CHESS960)
def test_random_chess960_games(searcher, fen):
    chance = random.Random(fen)
    for _ in range(20):
        random_game(searcher, Position.from_fen(fen), chance, 6)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_set_positions(searcher, variant):
    chance = random.Random(variant.name)
    for _ in range(100):
        random_game(searcher, scattered(variant, chance), chance, 5)


def test_the_key_tells_how_far_the_coronation_is(searcher):
    def key(house, move):
        searcher.load(Position.from_fen(f"9k/9q/10/10/10/10/10/10/10/{house}8 w - - 0 {move}"))
        return int(searcher.state.boards[0].key)

    assert len({key("KI", 20), key("KI", 58), key("KI", 59), key("KQ", 60)}) == 4
    assert key("KQ", 59) == key("KQ", 60)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_evaluation_favours_no_colour(searcher, variant):
    chance = random.Random(variant.name)
    for _ in range(150):
        position = scattered(variant, chance)
        # With Black to move, the coronation is a half-move nearer.
        if not set(position.board) & set("OIoi"):
            assert searcher.evaluate(position) == searcher.evaluate(mirrored(position)), position


def test_an_heir_grows_into_a_monarch(searcher):
    def worth(piece, move):
        fen = f"2rqk2r2/pppppppppp/10/10/10/10/10/10/PPPPPPPPPP/2RQK{piece}1R2 w - - 0 {move}"
        return searcher.evaluate(Position.from_fen(fen, "succession"))

    values = [worth("O", move) for move in (1, 30, 59)]
    assert 400 < values[0] < values[1] < values[2]
    assert abs(values[2] - worth("K", 60)) < 150


def test_a_king_with_an_heir_costs_less_than_a_monarch(searcher):
    def worth(house):
        fen = f"rnbiqkobnr/pppppppppp/10/10/10/10/10/10/PPPPPPPPPP/RNB{house}BNR w - - 0 5"
        return searcher.evaluate(Position.from_fen(fen, "succession"))

    succeeded, unsucceeded = worth("IQKO") - worth("IQ1K"), worth("1QK1") - worth("1Q2")
    assert 0 < succeeded < unsucceeded - 100
