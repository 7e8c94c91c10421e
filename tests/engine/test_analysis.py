import io
import shlex
from functools import partial

import chess.pgn
import pytest

from succession_chess.commentary.analyst import as_written
from succession_chess.commentary.judgement import blame, wary_blame
from succession_chess.commentary.material import is_sacrifice
from succession_chess.engine import Engine, Line, analyse
from succession_chess.engine.analysis import analysing, explain
from succession_chess.errors import UsageError
from succession_chess.pgn import Evaluation, parse_game, read_games, write_game
from succession_chess.rules import Position
from tests.engine.toy_engine import STOCKFISH, toy
from tests.processes import no_process_left
from tests.support import DATA, succession

SCHOLAR = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"
OPERA = """[FEN "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16"]
16. Qb8+ Nxb8 17. Rd8# 1-0"""


@pytest.fixture(scope="module")
def annotated():
    """From PGN to the game that Stockfish makes of it."""
    if not STOCKFISH:
        pytest.skip("Stockfish is not installed")
    with Engine(STOCKFISH, {"Hash": 1}) as engine:
        yield lambda text, **more: analyse(parse_game(text), engine=engine, depth=6, **more)


def alternatives(node):
    return [[each.san() for each in (n, *n.line())] for n in node.parent.children[1:]]


def test_each_move_gets_the_two_best_others_and_an_evaluation(annotated):
    game = annotated(SCHOLAR)
    for node in game.mainline():
        _, second, third = node.parent.children
        assert len({node.move, second.move, third.move}) == 3
        sign = 1 if node.parent.position.turn == "white" else -1
        assert sign * second.evaluation.centipawns >= sign * third.evaluation.centipawns
        assert all(1 <= len(line) <= 7 for line in alternatives(node))
    *_, blunder, mate = game.mainline()
    assert (blunder.glyphs, blunder.evaluation.mate) == ((4,), 1)
    assert (mate.glyphs, mate.evaluation) == ((), None)
    peer = chess.pgn.read_game(io.StringIO(write_game(game)))
    assert not peer.errors and peer.headers["Annotator"].startswith("Stockfish")
    assert peer.next().eval().white().score() == game.mainline()[0].evaluation.centipawns


def test_a_sound_sacrifice_is_marked(annotated):
    assert [node.glyphs for node in annotated(OPERA).mainline()] == [(3,), (), ()]


@pytest.mark.parametrize(
    ("fen", "move", "expected"),
    [
        ("4k3/8/4p3/3p4/8/2N5/8/4K3 w", "Nxd5", True),
        ("4k3/8/4p3/3n4/8/2N5/8/4K3 w", "Nxd5", False),  # a trade
        ("4k3/8/4p3/3n4/8/8/8/3RK3 w", "Rxd5", True),  # the exchange
        ("4k3/8/4p3/8/3P4/8/8/4K3 w", "d5", False),  # a mere pawn
        ("4r1k1/8/8/8/8/8/4Q3/4K3 w", "Qxe8+", False),
        ("4r1k1/5b2/8/8/8/8/4Q3/4K3 w", "Qxe8+", False),  # she was lost anyway
        ("3rko4/10/10/10/10/10/10/10/10/3KQO4 w", "Kxd10", True),  # a king is just a piece
        ("3qko4/10/10/10/10/10/10/10/10/3KQO4 w", "Kxd10", False),
    ],
)
def test_a_sacrifice_is_neither_a_trade_nor_forced(fen, move, expected):
    assert is_sacrifice(Position.from_fen(fen).play(move), ()) == expected


class Scripted(Engine):
    """Plays the first legal move, and scores a position by `score(half-moves, nodes)`."""

    def __init__(self, score, choices=()):
        super().__init__(toy("idle"))
        self.score, self.choices, self.efforts = score, choices, []

    def search(self, start, moves, limit, *, multipv=1, only=()):
        self.efforts.append(limit.nodes)
        for move in moves:
            start = start.after(move)
        firsts = sorted(only or start.legal_moves(), key=lambda m: m.uci() not in self.choices)
        score = Evaluation(self.score(len(moves), limit.nodes or 0))
        return [Line((move,), score) for move in firsts[:multipv]]


def scripted(score, choices=(), text="1. e4 e5 2. d4 d5 *"):
    with Scripted(score, choices) as engine:
        game = analyse(parse_game(text), engine=engine, nodes=100, alternatives="none")
    return [(node.evaluation.centipawns, *node.glyphs) for node in game.mainline()], engine.efforts


def test_a_level_game_is_searched_once():
    marks, efforts = scripted(lambda ply, nodes: 0)
    assert marks == [(0,)] * 4 and (max(efforts), efforts.count(100)) == (100, 5)


def test_a_mistake_is_marked_only_if_a_longer_search_finds_it_too():
    real, _ = scripted(lambda ply, nodes: -300 * (ply >= 3))
    noise, _ = scripted(lambda ply, nodes: -300 * (ply == 3 and nodes <= 100))
    assert (real, noise) == ([(0,), (0,), (-300, 4), (-300,)], [(0,)] * 4)


def test_a_close_call_is_searched_a_third_time():
    marks, _ = scripted(lambda ply, nodes: (ply >= 3) * (-120 if nodes < 500 else -90))
    assert marks[2] == (-90, 6)


def test_the_move_that_seems_better_is_searched_longest():
    marks, _ = scripted(lambda ply, nodes: -250 * (ply >= 3 or (ply == 2 and nodes > 500)))
    assert marks[2] == (-250,)


@pytest.mark.parametrize(("result", "mark"), [("0-1", (-120, 2)), ("*", (0,))])
def test_a_resignation_makes_the_engine_look_again(result, mark):
    text = f"1. e4 e5 2. d4 {result}"
    assert scripted(lambda ply, nodes: -120 * (ply == 3 and nodes > 500), text=text)[0][2] == mark


def test_the_engines_own_choice_is_no_mistake_and_hindsight_moves_the_blame():
    marks, _ = scripted(lambda ply, nodes: -150 * (ply >= 3), choices=["e7e5", "d2d4"])
    assert marks == [(-150, 2), (-150,), (-150,), (-150,)]


def test_a_choice_that_the_game_refutes_is_given_up_and_takes_the_blame():
    marks, _ = scripted(lambda ply, nodes: -300 * (ply >= 3), choices=["e7e5", "d2d4"])
    assert marks == [(0,), (0,), (-300, 4), (-300,)]


@pytest.mark.parametrize("nodes", [500, 1500, 5000])
def test_a_mate_that_the_loser_walked_into_is_not_called_forced_before(nodes):
    text = """1. e4 c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4 Nf6 5. Qd3 e5 6. dxe5 Qa5+ 7. Bd2 Qxe5
    8. O-O-O Nxe4 9. Qd8+ Kxd8 10. Bg5+ Kc7 11. Bd8# 1-0"""
    moves = analyse(parse_game(text), nodes=nodes, alternatives="none").mainline()
    first = next(node for node in moves if node.evaluation.mate)
    assert (first, first.evaluation.mate, *first.glyphs) == (moves[15], 3, 4)


def test_no_glyph_contradicts_the_authors_evaluations():
    text = "1. e4 e5 {[%eval 0]} 2. d4 {[%eval -0.7]} d5 *"
    assert scripted(lambda ply, nodes: -300 * (ply >= 3), text=text)[0][2] == (-70, 6)


def test_a_side_line_that_fails_is_marked_and_refuted(annotated):
    (node,) = annotated('[FEN "6k1/5ppp/8/8/8/3B3R/5PPP/r5K1 w - - 0 1"] 1. Bf1 *').mainline()
    assert alternatives(node) == [["Bb1", "Rxb1#"]]
    assert [each.glyphs for each in node.parent.children] == [(), (4,)]


@pytest.mark.parametrize(("centipawns", "shown"), [(0, 4), (-300, 6)])
def test_a_side_line_that_fails_runs_until_the_loss_shows(centipawns, shown):
    line = [node.move for node in parse_game("1. b3 e5 2. Ba3 d5 3. Bb4 Bxb4 4. h3 h6").mainline()]

    class Fixed(Scripted):
        def search(self, start, moves, limit, **_):
            if moves and moves[0] == line[0]:
                return [Line(tuple(line[len(moves) :]), Evaluation(centipawns))]
            best = super().search(start, moves, limit)
            return best if moves else [*best, Line(tuple(line), Evaluation(centipawns))]

    with Fixed(lambda ply, nodes: 0, ["e2e4"]) as engine:
        (node,) = analyse(parse_game("1. e4 *"), engine=engine).mainline()
    assert list(map(len, alternatives(node))) == [shown]


def test_our_engine_praises_morphy_and_its_glyphs_agree_with_its_evaluations():
    pytest.importorskip("numba")
    game = parse_game(
        """[FEN "rn2kb1r/pp2qppp/2p2n2/4p1B1/2B1P3/1QN5/PPP2PPP/R3K2R b KQkq - 1 9"]
        9... b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6
        15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0"""
    )
    nodes = analyse(game, nodes=30_000, alternatives="none").mainline()
    praised = {node.san() for node in nodes if node.glyphs in ((1,), (3,))}
    assert praised == {"Nxb5", "Rxd7", "Qb8+"} and nodes[1].glyphs == nodes[13].glyphs == (3,)
    for node in nodes[1:]:
        assert set(node.glyphs) - {1, 3} in [
            {each(as_written(node))} - {None} for each in (blame, wary_blame)
        ]


@pytest.mark.skipif(not STOCKFISH, reason="Stockfish is not installed")
def test_the_analyst_knows_the_copy_and_probes_until_the_block_ends():
    with no_process_left(), analysing(parse_game(SCHOLAR), engine=STOCKFISH, depth=6) as found:
        game, analyst = found
        *_, threat, blunder, mate = game.mainline()
        opinion = analyst.opinion(blunder)
        assert (opinion.glyph, opinion.line.moves) == (4, (blunder.move, mate.move))
        assert opinion.loss > 0.4 and analyst.lines(threat.position) == opinion.others[:1]
        assert analyst.opinion(mate.parent.children[1]).glyph == 4
        passed = threat.position.play("--").after
        assert passed.san(analyst.lines(passed)[0].moves[0]) == "Qxf7#"
        wait = [passed.parse_move("Qf3")]
        assert analyst.lines(passed, only=wait, deep=True)[0].moves[0] == wait[0]
        assert analyst.lines(mate.position) == []
        assert analyst.lines(Position.from_fen("4k3/8/8/8/8/8/4R3/4K3 w")) == []
    assert analyst.lines(passed)[0].evaluation.mate == 1  # remembered


def test_alternatives_go_to_critical_moves_or_to_none(annotated):
    critical = annotated(SCHOLAR, alternatives="critical").mainline()
    assert not alternatives(critical[0]) and len(alternatives(critical[5])) == 2
    bare = annotated(SCHOLAR, alternatives="none").mainline()
    assert not any(map(alternatives, bare)) and bare[5].glyphs == (4,)
    with pytest.raises(UsageError, match="did you mean “critical”"):
        annotated(SCHOLAR, alternatives="critcal")


def test_the_author_comes_first(annotated):
    first, second, third, fourth, _, sixth, _ = annotated(
        """[Annotator "Me"] {Preface.} 1. e4 {Best by test. [%eval 9.99]} (1. a3 {Odd.})
        (1. e4 e5 2. a4 (2. h4)) e5 (1... a6 2. a3 (2. h3)) 2. Bc4 Nc6 (2... a6) (2... h6)
        3. Qh5 Nf6!? 4. Qxf7# 1-0"""
    ).mainline()
    assert (first.parent.comment, first.comment) == ("Preface.", "Best by test.")
    assert first.evaluation == Evaluation(centipawns=999)
    assert [line[0] for line in alternatives(first)][:2] == ["a3", "e4"]
    assert len(alternatives(first)) == 3
    assert alternatives(second) == [["a6", "a3"]]  # its branch is the tertiary line
    assert alternatives(third) == []  # the line that began with 1. e4 has two here
    assert alternatives(fourth) == [["a6"], ["h6"]]
    assert sixth.glyphs == (5,)


def test_it_is_repeatable_and_adds_nothing_twice(annotated):
    once = write_game(annotated(SCHOLAR))
    assert write_game(annotated(SCHOLAR)) == once
    assert write_game(annotated(once)) == once


def test_null_moves_and_empty_games_pass(annotated):
    _, null, after = annotated("1. e4 -- 2. d4 *").mainline()
    assert not alternatives(null) and len(alternatives(after)) == 2
    assert annotated('[Event "?"] *').mainline() == []


def test_a_long_game_is_copied_and_progress_can_cancel():
    game = parse_game(" ".join(f"{n}. Nf3 Nf6 {n + 1}. Ng1 Ng8" for n in range(1, 1200, 2)))
    before, calls = write_game(game), []

    def progress(done, total):
        calls.append((done, total))
        if done == 2:
            raise InterruptedError

    with no_process_left(), pytest.raises(InterruptedError):
        analyse(game, engine=toy("random"), progress=progress)
    assert calls == [(0, 2400), (1, 2400), (2, 2400)]
    assert write_game(game) == before


@pytest.mark.parametrize("comment", [explain, partial(analyse, explain=True)])
def test_progress_is_not_complete_until_the_commentator_is_done(comment):
    counts = []
    comment(parse_game(SCHOLAR), engine=toy("random"), progress=lambda done, _: counts.append(done))
    assert counts == sorted(counts) and counts.index(7) == len(counts) - 1
    assert counts[-7:] == [5, 6, 6, 6, 6, 6, 7]


def test_an_engine_without_multipv_or_searchmoves_still_serves():
    notices = []
    game = analyse(parse_game("1. e4 e5"), engine=toy("random"), notify=notices.append)
    assert [len(alternatives(node)) for node in game.mainline()] == [1, 1]
    assert [node.evaluation.centipawns for node in game.mainline()] == [-25, 25]
    assert [notice.kind for notice in notices] == ["analysis.no_multipv"]


def test_a_bad_game_or_a_crash_costs_no_other_game(tmp_path):
    bad = '[Event "bad"]\n\n1. e4 e5 2. Ke3 {Мой ход}'
    source = tmp_path / "in.pgn"
    source.write_text(f"1. e4 e5 *\n\n{bad}\n\n1. h4 e5 *\n\n1. d4 d5 *\n", encoding="utf-8")
    engine = shlex.join(toy("crash at h4"))
    for jobs in (1, 2):
        output = tmp_path / f"{jobs}.pgn"
        run = succession("analyse", source, "-o", output, "--engine", engine, "--jobs", jobs)
        assert run.returncode == 1
        assert "game 3: the engine Toy ended unexpectedly" in run.stderr
        assert "2 games were copied" in run.stderr and run.stderr.count("no MultiPV") == 1
    assert (tmp_path / "1.pgn").read_bytes() == output.read_bytes()
    assert bad in output.read_text(encoding="utf-8")
    games = list(read_games(output))
    assert [game.mainline()[0].san() for game in games] == ["e4", "e4", "h4", "d4"]
    assert [len(game.root.children) for game in games] == [2, 1, 1, 2]


def test_the_command_harms_no_file(tmp_path):
    source, output = tmp_path / "in.pgn", tmp_path / "out.pgn"
    source.write_text(SCHOLAR)
    output.write_text("precious")
    for arguments, complaint in [
        ([output], "already exists"),
        ([source, "--force"], "is an input"),
        ([output, "--force", "--engine", shlex.join(toy("play a1a1"))], "illegal move “a1a1”"),
    ]:
        run = succession("analyse", source, "-o", *arguments)
        assert run.returncode == 1 and complaint in run.stderr and run.stderr.count("\n") == 1
    assert (source.read_text(), output.read_text()) == (SCHOLAR, "precious")
    assert len(list(tmp_path.iterdir())) == 2
    assert succession("analyse", source, "--engine", shlex.join(toy("crash"))).stdout == ""


def test_our_engine_gives_a_succession_game_its_lines_repeatably():
    pytest.importorskip("numba")
    source = DATA / "cases" / "succession-bare.pgn"
    run = succession("analyse", "-", "--nodes", 2000, input=source.read_text())
    assert run.returncode == 0, run.stderr
    game = parse_game(run.stdout)
    assert game.variant.name == "succession"
    assert all(len(alternatives(node)) == 2 and node.evaluation for node in game.mainline())
    assert write_game(analyse(next(read_games(source)), nodes=2000)) == run.stdout
