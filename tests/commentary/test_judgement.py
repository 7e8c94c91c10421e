import math

import pytest

from succession_chess.commentary.analyst import FileAnalyst
from succession_chess.commentary.evaluation import Line
from succession_chess.commentary.judgement import (
    BLUNDER,
    BRILLIANT,
    DUBIOUS,
    GOOD,
    MISTAKE,
    Opinion,
    blame,
    wary_blame,
)
from succession_chess.commentary.praise import acceptances, may_deserve_praise, praise
from succession_chess.commentary.review import Tally, accuracy, review, turning_point
from succession_chess.commentary.understanding import understand
from succession_chess.pgn import Evaluation, Game, parse_game
from succession_chess.rules import Position

MORPHY = "rn2kb1r/p3qppp/2p2n2/1p2p1B1/2B1P3/1QN5/PPP2PPP/R3K2R w KQkq - 0 10"
FORK_TRICK = "r1bqkb1r/pppp1ppp/2n2n2/4p3/2B1P3/2N2N2/PPPP1PPP/R1BQK2R b KQkq - 5 4"
START = Position.start("standard").fen()


def opinion(fen, line, kept, other):
    """Of the line's first move. The scores are the mover's, in centipawns."""
    start = position = Position.from_fen(fen)
    moves = []
    for san in line.split():
        moves.append(position.parse_move(san))
        position = position.after(moves[-1])
    sign = 1 if start.turn == "white" else -1
    rivals = [move for move in start.legal_moves() if move != moves[0]][:1]
    others = [Line((move,), Evaluation(sign * other)) for move in rivals]
    return Opinion(start.report(moves[0]), Line(tuple(moves), Evaluation(sign * kept)), others)


def praised(opinion, previous=None, is_obvious=False):
    if not may_deserve_praise(opinion, previous):
        return None
    accepted = opinion.line.moves[1:] if acceptances(opinion) else ()
    return praise(opinion, accepted, is_obvious=is_obvious)


def evaluated(*pawns, result="*"):
    """A game of knight moves, with these evaluations."""
    game = Game.new("standard")
    game.tags["Result"], tip = result, game.root
    for ply, value in enumerate(pawns):
        tip = tip.add(("Nf3", "Nf6", "Ng1", "Ng8")[ply % 4])
        tip.evaluation = Evaluation(round(100 * value))
    return game


@pytest.mark.parametrize(
    ("kept", "best", "glyph"),
    [
        (-40, 0, None),
        (-60, 0, DUBIOUS),
        (-120, 0, MISTAKE),
        (-180, 0, BLUNDER),
        (0, 900, BLUNDER),
        (450, 3000, None),  # a slower win
        (-3000, -400, None),  # lost anyway
        (50, 0, None),
    ],
)
def test_blame(kept, best, glyph):
    assert blame(opinion(START, "e4", kept, best)) == glyph


@pytest.mark.parametrize(
    ("kept", "best", "glyph"),
    [
        (-120, 0, DUBIOUS),  # too near the line
        (-145, 0, MISTAKE),
        (-180, 0, BLUNDER),
        (-400, -200, DUBIOUS),  # the size of a large lead is uncertain
        (-700, -200, BLUNDER),
        (-3000, -400, MISTAKE),  # a bad game is thrown away
        (-3000, -700, None),
    ],
)
def test_an_engine_gives_a_move_the_benefit_of_the_doubt(kept, best, glyph):
    assert wary_blame(opinion(START, "e4", kept, best)) == glyph


@pytest.mark.parametrize(
    ("fen", "line", "kept", "other", "glyph"),
    [
        (MORPHY, "Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8", 200, 50, BRILLIANT),
        (MORPHY, "Nxb5 cxb5 Bxb5+ Kd8 Bxf6 gxf6", 200, 50, BRILLIANT),  # a trade wins nothing back
        (MORPHY, "Nxb5 cxb5 Bxb5+ Nbd7", 200, 195, GOOD),
        (MORPHY, "Nxb5 cxb5 Bxb5+ Nbd7", 100, 200, None),  # not sound
        (MORPHY, "Nxb5 cxb5 Bxb5+ Nbd7", 900, 700, None),  # won anyway
        (MORPHY, "Nxb5 cxb5 Bxb5+ Nbd7", -500, -900, None),  # lost anyway
        (FORK_TRICK, "Nxe4 Nxe4 d5 Bd3 dxe4 Bxe4", 0, -60, None),  # only lent
        (START, "e4 e5", 0, -300, GOOD),
        (START, "e4 e5", 0, -100, None),
        ("4k3/8/8/3n4/8/8/8/3RK3 w", "Rxd5", 500, 0, None),  # a free piece
        ("4k3/8/8/8/2p5/3R4/8/4K3 w", "Rd4", 400, -200, None),  # it had to move
        ("4k3/8/8/8/8/8/4r3/R3K3 w", "Kd1", 0, -900, None),  # in check
        ("4k3/P7/8/8/8/8/8/4K3 w", "a8=Q+", 900, 0, None),
        ("4k3/8/4K3/8/8/8/8/R7 w", "Ra8#", 3000, 0, None),
        # With an heir alive, a monarch may be traded, or given.
        ("3qko4/10/10/10/10/10/10/10/10/3KQO4 w", "Kxd10 Kxd10", 0, -300, None),
        ("3rko4/10/10/10/10/10/10/10/10/3KQO4 w", "Kxd10 Kxd10", 300, 0, BRILLIANT),
        ("3rk5/10/10/10/10/10/3S6/10/10/5K4 w", "Sd7 Rxd7", 100, -100, BRILLIANT),
    ],
)
def test_praise(fen, line, kept, other, glyph):
    assert praised(opinion(fen, line, kept, other)) == glyph


def test_no_praise_for_an_obvious_move_or_a_recapture():
    assert praised(opinion(START, "e4 e5", 0, -300), is_obvious=True) is None
    previous = Position.from_fen("4k3/8/4pn2/3P4/8/8/8/3RK3 b").play("Nxd5")
    recapture = opinion(previous.after.fen(), "Rxd5 exd5", 0, -300)
    assert (praised(recapture), praised(recapture, previous)) == (BRILLIANT, None)


@pytest.mark.parametrize(("pawns", "is_told"), [(1, True), (-9, False)])
def test_a_lost_side_drops_a_piece_and_sacrifices_nothing(pawns, is_told):
    note = f"{{[%eval {pawns}]}}"
    game = parse_game(
        "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6"
        f" 9. Bg5 b5 {note} 10. Nxb5 {note} cxb5 11. Bxb5+ Nbd7 12. O-O-O *"
    )
    ideas = understand(game, FileAnalyst(game))[game.mainline()[18]]
    kinds = [claim.kind for idea in ideas for claim in idea.claims]
    assert ("sacrifice" in kinds) == is_told


def test_accuracy_follows_the_published_formulas():
    game = evaluated(0.15, 0.15, -2, -2)
    before, after = (100 / (1 + math.exp(-0.00368208 * each)) for each in (15, -200))
    second = 103.1668 * math.exp(-0.04354 * (before - after)) - 3.1669
    weight = (before - after) / 2  # the deviation in its window; a calm move has the least, 0.5
    weighted, harmonic = (50 + weight * second) / (0.5 + weight), 2 / (1 / 100 + 1 / second)
    assert accuracy(game, "white") == pytest.approx((weighted + harmonic) / 2, abs=0.01)
    assert accuracy(game, "black") == pytest.approx(100, abs=0.01)


def test_a_game_without_evaluations_has_only_its_glyphs_to_count():
    assert review(parse_game("1. f3?! e5! 2. g4?? Qh4# 0-1")) == (
        Tally(None, 1, 0, 1),
        Tally(None, 0, 0, 0),
        None,
    )
    assert review(Game.new()).turning_point is None


def test_a_mate_needs_no_evaluation_and_mistakes_need_no_glyphs():
    game = parse_game("1. f3 {[%eval -0.6]} e5 {[%eval -0.6]} 2. g4 {[%eval #-1]} Qh4# 0-1")
    white, black, turn = review(game)
    assert (white.blunders, turn.san()) == (1, "g4")
    assert white.accuracy < 30 and black.accuracy > 99.9


@pytest.mark.parametrize(
    ("pawns", "result", "ply"),
    [
        ((0.2, 0.3, 0.1, 0.4, 0), "1/2-1/2", None),
        ((0, 6, 0, 0, -2.5, -3, -9), "0-1", 4),  # the last, though not the largest
        ((0, 0, -1.8, -2, -2.2, -2.2, -2.6), "*", 2),  # its cost showed slowly
        ((0, 0.4, 0.4, 1.2, 1.2, 1.7, 1.7, 2.2, 2.2, 2.6), "1-0", 3),  # little by little
        ((0, 0.8, 0.8, 1.6, 1.6, 2.6, 2.6, 9), "1-0", 7),
        ((0, 2, -4, 0), "1/2-1/2", 2),
        ((0, 6, 0.5, 0.5, -2.5), "1-0", 1),  # lost on time
        ((9, 9, 5, 20), "1-0", None),
    ],
)
def test_turning_point(pawns, result, ply):
    game = evaluated(*pawns, result=result)
    assert turning_point(game) is (None if ply is None else game.mainline()[ply])


@pytest.mark.parametrize(
    ("turn", "moves"),
    [
        ("w", "1. Rd5?? {[%eval -9]} (1. Rxd8+ {[%eval 5]}) Qxd5 {[%eval -9]}"),
        ("b", "1... Qd5?? {[%eval 5]} (1... Qxd1+ {[%eval -9]}) 2. Rxd5 {[%eval 5]}"),
    ],
)
def test_a_first_move_from_a_set_up_position_is_reviewed_too(turn, moves):
    game = parse_game(f'[FEN "3q3k/8/8/8/8/8/8/3R3K {turn} - - 0 1"]\n\n{moves} *')
    white, black, turned = review(game)
    assert turned is game.mainline()[0] and (white if turn == "w" else black).accuracy < 10


def test_a_file_is_its_own_analyst():
    game = parse_game(
        """1. e4 e5 2. Bc4 Nc6 3. Qh5 {[%eval -0.3]} Nf6?? {[%eval #1]}
        (3... d6? {[%eval #1]}) (3... g6 {[%eval -0.3]} 4. Qf3) 4. Qxf7# 1-0"""
    )
    analyst, (first, *_, blunder, mate) = FileAnalyst(game), game.mainline()
    found, position = analyst.opinion(blunder), blunder.parent.position
    assert (found.glyph, found.line.moves) == (BLUNDER, (blunder.move, mate.move))
    assert found.loss == pytest.approx(0.53, abs=0.01)
    assert [position.san(line.moves[0]) for line in found.others] == ["g6", "d6"]
    assert analyst.lines(position) == found.others[:1]
    assert analyst.lines(position, only=[blunder.move]) == [found.line]
    assert analyst.opinion(mate).line.evaluation.mate == 1
    assert analyst.opinion(first) is None and analyst.lines(mate.position) == []


def test_without_evaluations_the_glyphs_rank_the_lines():
    game = parse_game("1. f3? (1. a3?!) (1. d4) (1. e4!) *")
    lines = FileAnalyst(game).lines(game.root.position, 4)
    assert [game.root.position.san(line.moves[0]) for line in lines] == ["e4", "d4", "a3", "f3"]
