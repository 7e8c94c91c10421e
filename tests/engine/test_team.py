"""One game on several cores, and the memory of what our engine has answered."""

from contextlib import closing

import psutil
import pytest

from succession_chess import cache
from succession_chess.engine import Engine, EngineError, Limit, analyse
from succession_chess.engine.analysis.sweep import stretches
from succession_chess.engine.analysis.team import Team
from succession_chess.pgn import parse_game, write_game
from succession_chess.pool import on_cores, run_jobs, usable_cores
from succession_chess.rules import Position
from tests.engine.toy_engine import toy
from tests.processes import no_process_left

OPERA = """1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6
9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 *"""


@pytest.fixture(scope="module")
def engine():
    with Engine() as ours:
        yield ours


@pytest.fixture
def analysed(engine, tmp_path, monkeypatch):
    """From a cache's name and some cores, to the PGN and the engines that searched."""
    searches, search = [], Engine.search

    def counted(self, *arguments, **more):
        searches.append(self)
        return search(self, *arguments, **more)

    def run(folder, cores=1, **more):
        monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / folder)
        searches.clear()
        with on_cores(cores):
            game = analyse(parse_game(OPERA), engine=engine, **{"nodes": 3000} | more)
        return write_game(game), [*searches]

    monkeypatch.setattr(Engine, "search", counted)
    return run


@pytest.mark.parametrize("plies", [0, 1, 9, 10, 11, 89, 600])
def test_the_stretches_cover_the_game_from_its_end(plies):
    parts = list(stretches(plies))
    assert [ply for part in reversed(parts) for ply in part] == list(range(plies))
    assert plies < 50 or max(map(len, parts)) <= plies / 3


def test_any_number_of_cores_finds_the_same(analysed, engine):
    alone, few = analysed("one", 1, explain=True)
    shared, many = analysed("three", 3, explain=True)
    assert alone == shared and "$" in alone
    assert set(few) == {engine} and len(set(many)) == 3 and len(few) == len(many)
    assert [each for each in set(many) if not each.closed] == [engine]


def test_a_game_is_searched_once_unless_the_effort_is_another_or_a_time(analysed, tmp_path):
    first, searches = analysed("kept")
    assert searches and analysed("kept") == (first, [])
    assert analysed("kept", nodes=3001)[1]
    for path in (tmp_path / "kept" / "analysis").iterdir():
        path.write_bytes(path.read_bytes().replace(b"1", b"2"))
    again, repeated = analysed("kept")
    assert again == first and len(repeated) == len(searches)
    analysed("timed", nodes=None, seconds=0.002, alternatives="none")
    assert not (tmp_path / "timed").exists()


def test_a_run_that_was_cancelled_leaves_the_next_its_true_result(analysed, engine):
    def cancel(done, _total):
        if done == 3:
            raise KeyboardInterrupt

    children = set(psutil.Process().children(recursive=True))
    with pytest.raises(KeyboardInterrupt):
        analysed("cut", 2, progress=cancel, nodes=10_000)
    assert set(psutil.Process().children(recursive=True)) == children and not engine.closed
    assert analysed("cut", nodes=10_000)[0] == analysed("whole", nodes=10_000)[0]


def test_a_copy_that_crashes_is_the_error():
    with no_process_left(), on_cores(3), pytest.raises(EngineError, match="out of cheese"):
        analyse(parse_game(OPERA), engine=toy("crash"), depth=1)


def test_a_search_that_was_stopped_is_not_remembered(engine, tmp_path, monkeypatch):
    search = Engine.search

    def stopped(self, *arguments, **more):
        return search(self, *arguments, **more, on_lines=lambda _lines: self.stop())

    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(Engine, "search", stopped)
    limit = Limit(nodes=10**9)
    with closing(Team(engine, limit)) as team:
        assert team.search(Position.start(), [], limit)
    assert not (tmp_path / "analysis").exists()


def test_an_earlier_crash_explains_a_closed_engine_but_does_not_hide_ctrl_c(monkeypatch):
    def interrupted(*_arguments):
        raise KeyboardInterrupt

    start, limit = Position.start(), Limit(depth=1)
    with Engine(toy("crash")) as crashing, closing(Team(crashing, limit)) as team:
        assert team.submit(lambda engine: engine.search(start, [], limit)).exception()
        with pytest.raises(EngineError, match="out of cheese"):
            team.search(start, [], limit)
        monkeypatch.setattr(Engine, "new_game", interrupted)
        with pytest.raises(KeyboardInterrupt):
            team.search(start, [], limit, multipv=2)


def cores(_job):
    return usable_cores()


def test_a_worker_keeps_to_its_own_core():
    with on_cores(4):
        assert [each.unwrap() for each in run_jobs(cores, [1], workers=1)] == [4]
        assert [each.unwrap() for each in run_jobs(cores, [1], workers=2)] == [1]
