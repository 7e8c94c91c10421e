"""Seeded random games, move for move against python-chess and Fairy-Stockfish."""

import random

import chess
import pyffish
import pytest

from succession_chess.rules import MoveError, Position
from succession_chess.rules.squares import square_name
from tests.support import DATA


def choose(rng, position):
    """A random move, with a taste for the rare ones."""
    moves = position.legal_moves()
    castles = [castle.move for castle in position.castles]
    rare = [m for m in moves if m in castles or m.target in position.en_passant]
    leaders = [move.origin for move in castles]
    calm = [m for m in moves if m.origin not in leaders]
    return rng.choice(rare if rare and rng.random() < 0.6 else calm or moves)


@pytest.mark.parametrize("seed", range(24))
def test_standard_and_chess960_agree_with_python_chess(seed):
    rng = random.Random(seed)
    board = chess.Board.from_chess960_pos(rng.randrange(960)) if seed % 3 else chess.Board()
    position = Position.from_fen(board.shredder_fen(), chess960=board.chess960)
    while position.legal_moves() and position.fullmove < 90:
        assert {m.uci() for m in position.legal_moves()} == {m.uci() for m in board.legal_moves}
        move = choose(rng, position)
        san = board.san(board.parse_uci(move.uci()))
        assert position.san(move) == san
        assert position.parse_move(san) == position.parse_move(move.uci()) == move
        board.push_uci(move.uci())
        position = position.after(move)
        assert position.fen() == board.fen()
        assert Position.from_fen(board.fen(), chess960=board.chess960) == position
        ending, outcome = position.ending(), board.outcome()
        assert (ending and ending.result) == (outcome and outcome.result())


@pytest.mark.parametrize("seed", range(3))
def test_scientist_agrees_with_fairy_stockfish(seed):
    pyffish.load_variant_config((DATA / "rules/scientist.ini").read_text())
    rng = random.Random(seed)
    position = Position.start("scientist")
    fen = position.fen()
    while position.legal_moves() and position.fullmove < 45:
        theirs = pyffish.legal_moves("scientist", fen, [])
        assert {move.uci() for move in position.legal_moves()} == set(theirs)
        move = choose(rng, position)
        fen = pyffish.get_fen("scientist", fen, [move.uci()])
        position = position.after(move)
        assert position.fen().split()[:3] == fen.split()[:3]


@pytest.mark.parametrize("variant", ["succession", "scientist", "standard"])
@pytest.mark.parametrize("seed", range(4))
def test_everything_written_reads_back_and_everything_refused_has_a_reason(variant, seed):
    rng = random.Random(seed)
    position = Position.start(variant)
    while (moves := position.legal_moves()) and position.fullmove < 70:
        assert Position.from_fen(position.fen(), variant) == position
        for move in rng.sample(moves, min(4, len(moves))):
            for notation in ("en", "es"):
                assert position.parse_move(position.san(move, notation), notation) == move
        for _ in range(12):
            prefix = rng.choice([*"KQRBNOIS", "", "a", square_name(rng.choice(moves).origin)])
            text = prefix + square_name(rng.randrange(100))
            try:
                assert position.parse_move(text) in moves
            except MoveError as error:
                assert len({error.text(lang) for lang in ("en", "es", "ru")}) == 3
        position = position.after(choose(rng, position))
