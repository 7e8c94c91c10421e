"""What `analyse -o` keeps: of the file that it read, and of a run that is stopped."""

import io
import os
import re
import shlex
import signal
import subprocess
from contextlib import closing, contextmanager

import chess.pgn
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from succession_chess.engine import Limit
from succession_chess.engine.analysis import output
from succession_chess.engine.analysis.batch import Analysed, Annotator
from succession_chess.engine.analysis.output import text_between
from succession_chess.engine.analysis.records import Piece, read_pieces, write_pieces
from succession_chess.engine.client.restarting import RestartingEngine
from succession_chess.files import atomic_output
from succession_chess.pgn import Reading, read_games, split_games
from tests.engine.toy_engine import toy
from tests.processes import eventually, no_process_left
from tests.support import COMMAND, DATA, succession

GAMES = [f'[White "{name}"]\n\n1. {name}4 e6 {{Año.}} 2. g3 *\n\n' for name in "abc"]
POSIX = pytest.mark.skipif(os.name != "posix", reason="it sends signals")


class Folder:
    def __init__(self, path):
        self.source, self.output, self._log = path / "in.pgn", path / "out.pgn", path / "log"
        self.write(*GAMES)

    def write(self, *texts, encoding="utf-8"):
        self.source.write_bytes("".join(texts).encode(encoding))

    def arguments(self, *flags):
        engine = shlex.join(toy("random"))
        common = ["analyse", self.source, "-o", self.output, "--engine", engine, "--jobs", 1]
        return [*map(str, common), *flags]

    def analyse(self, *flags):
        """Returns the run, and notes the first letter of each game that the engine was given."""
        self._log.write_text("")
        done = succession(
            *self.arguments(*flags), env=os.environ | {"TOY_SEARCHES": str(self._log)}
        )
        letters = re.findall(r"moves (.)2.4 e7e6", self._log.read_text())
        self.searched = "".join(dict.fromkeys(letters))
        return done

    def players(self):
        games = read_games(self.output) if self.output.exists() else ()
        return "".join(game.tags["White"] for game in games)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """The output of one undisturbed run."""
    folder = Folder(tmp_path_factory.mktemp("whole"))
    assert folder.analyse().returncode == 0 and folder.searched == "abc"
    return folder.output.read_bytes()


@pytest.fixture
def finished(folder, whole):
    folder.output.write_bytes(whole)
    return folder


def stop(folder, number, hangs_at, players, *flags):
    """Signal a run whose engine hangs in one game, when the file holds these players."""
    command = [*COMMAND, *folder.arguments(*flags)]
    environment = os.environ | {"TOY_HANGS_AT": f"moves {hangs_at}"}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            eventually(lambda: folder.players() == players, 60)
        finally:
            process.send_signal(number)
        return process.wait(60), process.stderr.read()


@POSIX
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_keeps_its_games_and_resuming_does_only_the_rest(folder, whole, number):
    with no_process_left():
        status, said = stop(folder, number, "b2b4", "a")
    assert status == 128 + number and "1 of 3; add --resume" in said
    assert sorted(path.name for path in folder.output.parent.iterdir()) == ["in.pgn", "out.pgn"]
    assert "already exists" in folder.analyse().stderr
    assert folder.analyse("--resume").returncode == 0 and folder.searched == "bc"
    assert folder.output.read_bytes() == whole


@POSIX
def test_games_that_finish_out_of_turn_are_kept(folder, whole):
    stop(folder, signal.SIGINT, "a2a4", "bc", "--jobs", "2")
    assert folder.analyse("--resume").returncode == 0 and folder.searched == "a"
    assert folder.output.read_bytes() == whole


def test_a_finished_file_needs_no_engine_however_either_file_is_saved(finished, whole):
    finished.write(
        *(game.replace("\n", "\r\n").replace(". ", ".") for game in GAMES), encoding="cp1252"
    )
    finished.output.write_bytes(b"\xef\xbb\xbf" + whole.replace(b"\n", b"\r\n"))
    done = finished.analyse("--resume", "--engine", "no-such-engine")
    assert done.returncode == 0 and "3 finished games" in done.stderr
    assert "with other options: 3" in done.stderr
    assert finished.output.read_bytes() == whole


def test_games_may_be_added_and_reordered(finished):
    finished.write(GAMES[2], GAMES[0].replace("a", "d"), *GAMES[:2])
    done = finished.analyse("--resume")
    assert (done.returncode, finished.searched, finished.players()) == (0, "d", "cdab")
    assert "other options" not in done.stderr


def test_a_game_that_failed_is_tried_again(folder, whole):
    folder.write(GAMES[0], GAMES[1].replace("b4", "Qb8"), GAMES[2])
    assert folder.analyse().returncode == 1 and "Qb8" in folder.output.read_text("utf-8")
    folder.write(*GAMES)
    assert folder.analyse("--resume").returncode == 0 and folder.searched == "b"
    assert folder.output.read_bytes() == whole


@pytest.mark.parametrize(
    ("old", "new"),
    [("{Año.}", ""), ("{Año.}", "{Año.} (1... h6)"), ("*", "h6 *"), ('"b"', '"B"')],
)
def test_a_game_edited_in_the_input_is_not_finished(finished, whole, old, new):
    finished.write(GAMES[0], GAMES[1].replace(old, new), GAMES[2])
    done = finished.analyse("--resume")
    assert done.returncode == 1 and "holds 1 game that" in done.stderr
    assert finished.output.read_bytes() == whole
    assert finished.analyse("--resume", "--force").returncode == 0 and finished.searched == "b"


def test_other_games_are_neither_taken_nor_dropped(finished, whole):
    assert "holds 2 games" in finished.analyse("--resume", "--game", "2").stderr
    finished.write(*(game.replace("4", "3") for game in GAMES))
    assert "holds 3 games" in finished.analyse("--resume").stderr
    assert finished.output.read_bytes() == whole


@pytest.mark.parametrize(
    ("change", "complaint", "searched"),
    [
        (lambda data: data.replace(b"1. b4", b"{Mine.} 1. b4"), "was changed", "b"),
        (lambda data: data + b"My notes.\n", "was changed", ""),
        (lambda data: data[:-60], "was changed", "c"),
        (lambda data: data.replace(b"analysis 1", b"analysis 2"), "not recognised", "abc"),
        (lambda data: "".join(GAMES).encode(), "not recognised", "abc"),
        (lambda data: bytes(range(256)), "not recognised", "abc"),
    ],
)
def test_only_force_replaces_what_we_did_not_write(folder, whole, change, complaint, searched):
    folder.output.write_bytes(change(whole))
    done = folder.analyse("--resume")
    assert done.returncode == 1 and complaint in done.stderr
    assert folder.output.read_bytes() == change(whole)
    assert folder.analyse("--resume", "--force").returncode == 0 and folder.searched == searched
    assert folder.output.read_bytes() == whole


def test_the_input_is_never_the_output(finished, whole):
    path, flags = finished.output, ("--resume", "--force")
    with path.open() as redirected:
        for name in (path, "-"):
            done = succession("analyse", name, "-o", path, *flags, stdin=redirected)
            assert done.returncode == 1 and "is an input" in done.stderr
    assert succession("analyse", path, "--resume").returncode == 2
    assert path.read_bytes() == whole


def test_text_between_games_paragraphs_and_exact_scores_are_kept(folder):
    folder.write((DATA / "faults" / "between-games.pgn").read_text(), "\nThe end.\n")
    printed = folder.analyse("-o", "-").stdout
    assert folder.analyse("--resume").returncode == 0
    first = folder.output.read_text()
    folder.write(first)
    assert folder.analyse("--force").returncode == 0
    second = folder.output.read_text()
    assert first.count("succession-analysis") == second.count("succession-analysis") == 5
    for text in (printed, first, second):
        kept = ["Round 1 report, by the arbiter.\n", "Line one.\n\nSecond paragraph.}"]
        kept += ["\nNotes between games.\n% escape\n", "[%eval 0.123]", "\nThe end.\n"]
        places = list(map(text.index, kept))
        assert places == sorted(places)
        assert [len(game.mainline()) for game in read_games(io.BytesIO(text.encode()))] == [2, 3]
    second_only = folder.analyse("-o", "-", "--game", "2").stdout
    assert second_only.startswith("Notes between games.") and "Round 1" not in second_only


def test_python_chess_skips_the_records(whole):
    stream = io.StringIO(whole.decode())
    games = list(iter(lambda: chess.pgn.read_game(stream), None))
    assert [(game.next().san(), game.errors) for game in games] == [(f"{n}4", []) for n in "abc"]


def test_a_file_of_this_format_is_still_read():
    stored = b"Notes between games.\n% escape\n\n% succession-analysis 1 - - a1a3ef50\n"
    assert list(read_pieces(stored)) == [Piece("Notes between games.\n% escape\n")]


WORDS = ["1. e4 e5", "1.d4", " wins", "Round 2", "\n", "\n\n", "{", "}", "[", '[A "b"]', "1-0", " "]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(WORDS), max_size=8))
def test_text_between_games_never_becomes_one_or_hides_one(words):
    games = [Piece(game.rstrip() + "\n", "a", "b") for game in GAMES]
    between = list(map(Piece, text_between(words)))
    pieces = [*between, games[0], *between, games[1], *between, games[2], *between]
    data = write_pieces(pieces)
    assert [text.text + "\n" for text in split_games(io.BytesIO(data))] == [g.text for g in games]
    assert list(read_pieces(data)) == pieces


@pytest.mark.parametrize("has_appeared", [False, True])
def test_ctrl_c_during_the_first_save_loses_nothing(folder, monkeypatch, has_appeared):
    @contextmanager
    def interrupted(path, force):
        monkeypatch.undo()
        with atomic_output(path, force=force) as partial:
            yield partial
            if not has_appeared:
                raise KeyboardInterrupt
        raise KeyboardInterrupt

    games = list(split_games(folder.source))
    annotator = Annotator(RestartingEngine(None), Reading(), Limit(), "all")
    file = output.ResumableFile(folder.output, games, annotator, force=False)
    monkeypatch.setattr(output, "atomic_output", interrupted)
    with pytest.raises(KeyboardInterrupt), closing(file):
        file.add(games[1], Analysed(GAMES[1]))
    assert folder.players() == "b"
