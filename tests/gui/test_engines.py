"""Analysis, annotation and games, with real engine processes."""

from tests.gui.driver import ENGINE_MS, answer, cancel_when, choose_file, click, fill, pick, press

# isort: split
# The driver comes first, as it skips this module where Qt cannot be loaded.


import time
from contextlib import closing

import psutil
import pytest
from PySide6.QtCore import QPoint

from succession_chess.engine import Limit, TimeControl
from succession_chess.engine.client.settings import Setting
from succession_chess.gui.dialogs.contest import ContestDialog
from succession_chess.gui.dialogs.engine_options import OptionsDialog
from succession_chess.gui.dialogs.match import MatchTable
from succession_chess.gui.state import contest, engines
from succession_chess.gui.state.coach import Coach
from succession_chess.gui.state.settings import EngineEntry
from succession_chess.gui.state.tasks import Progress
from succession_chess.pgn import parse_game, read_game, read_games, write_game
from succession_chess.rules import Position
from tests.engine.toy_engine import STOCKFISH, toy
from tests.processes import gone, no_process_left
from tests.support import EXAMPLES

MATE_IN_TWO = "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1"


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(contest, "PAUSE", 0)


def command(mode):
    return " ".join(f'"{word}"' for word in toy(mode))


def use_toy(user, mode):
    user.workspace.settings.engines.append(EngineEntry("Toy", command(mode)))
    user.workspace.settings.engine = "Toy"


def wait(user, condition):
    user.qtbot.waitUntil(lambda: bool(condition()), timeout=ENGINE_MS)


def test_analysis_follows_the_board_adds_a_line_and_ends_with_the_window(user):
    panel, before = user.page.analysis, set(psutil.Process().children(recursive=True))
    user.play("e2 e5")
    user.tool("analyse")
    wait(user, lambda: all(each.text().startswith("1...") for each in panel.lines))
    user.key("Left")
    assert not any(each.line for each in panel.lines) and not user.board.board.pointers
    wait(user, lambda: all(each.line and each.line.depth > 3 for each in panel.lines))
    assert "Depth" in panel.status.text() and len(user.board.board.pointers) == 3
    assert user.board.board.pointers[-1][:2] == panel.lines[0].line.moves[0][:2]
    pick(panel.count, 5)
    user.tool("arrows")
    wait(user, lambda: len(panel.lines) == 5 and all(each.line for each in panel.lines))
    assert not user.board.board.pointers
    button = next(each for each in panel.lines if not each.text().startswith("1.e5"))
    moves = button.line.moves
    click(button)
    added = user.game.root.children[1]
    assert [node.move for node in (added, *added.line())] == list(moves[:8]) and added.evaluation
    engines = set(psutil.Process().children(recursive=True)) - before
    with user.answering(answer("Discard")):
        user.menu("file", "Quit")
    assert engines and all(gone(process.pid) for process in engines)


def test_annotating_fills_in_the_lines_and_a_graph_to_click_on(user):
    def quickly(dialog):
        pick(dialog.effort, 0.15)
        click(dialog.ok)

    def review(dialog):
        assert dialog.card.pixmap().height() > 300
        press(dialog, "Close")

    user.play("e2 e5 e9 e6 i1 h3")
    before = write_game(user.game)
    assert not user.page.graph.isVisible()
    with user.answering(quickly, review, timeout=ENGINE_MS):
        user.tool("annotate")
    assert [len(node.parent.children) for node in user.game.mainline()] == [3, 3, 3]
    click(user.page.graph, QPoint(round(user.page.graph.x_of(1)), 20))
    assert user.document.node.san() == "e5" and user.document.node.evaluation
    user.key("Ctrl+Z")
    assert write_game(user.game) == before


def test_annotating_is_cancelled_even_if_the_engine_hangs(user):
    use_toy(user, "hang")
    user.open(EXAMPLES / "opera.pgn")
    with no_process_left(), user.answering(answer("Begin"), cancel_when(lambda dialog: True)):
        user.tool("annotate")
    assert not user.document.modified


def test_a_game_against_the_engine(user):
    def as_black(dialog):
        fill(dialog.name, "Antonio")
        pick(dialog.color, "black")
        pick(dialog.seats[0].level, 1)
        click(dialog.ok)

    with user.answering(as_black):
        user.tool("play")
    wait(user, lambda: user.workspace.may_move)
    assert user.workspace.flipped and user.page.black.player.name == "Antonio"
    user.play("a9 a8")
    wait(user, lambda: len(user.game.mainline()) == 3)
    user.key("Left", "Del", "Ctrl+Z")
    user.play("b2 b3")
    assert len(list(user.game.root.walk())) == 4
    user.tool("take_back")
    user.play("j9 j8")
    wait(user, lambda: len(user.game.mainline()) == 3)
    assert user.game.mainline()[1].san() == "j8" and 600 < user.game.mainline()[1].clock <= 605
    with user.answering(answer("Resign")):
        user.tool("resign")
    assert user.game.tags["Result"] == "1-0" and "resigns" in user.page.contest.status.text()


def test_a_low_level_of_our_engine_errs_as_a_person_does():
    start = Position.start("standard")
    (machine,) = contest.seat(
        {"white": (EngineEntry(), contest.LEVELS[0])}, start, Progress()
    ).values()
    with machine.engine as engine:
        replies = [
            engine.search(start, [move], Limit(depth=1), multipv=2) for move in start.legal_moves()
        ]
    # It has no random margin, and yet its choice is often not the move that it scores highest.
    assert machine.level.margin == 0
    assert any(one.evaluation.centipawns > two.evaluation.centipawns for one, two in replies)


def test_a_person_loses_on_time(user, monkeypatch):
    monkeypatch.setattr(ContestDialog, "control", TimeControl(0.2))
    use_toy(user, "fair")
    with user.answering(answer("Begin")):
        user.tool("play")
    wait(user, lambda: not user.workspace.playing)
    assert (user.game.tags["Result"], user.game.tags["Termination"]) == ("0-1", "time forfeit")
    assert user.page.white.player.clock == "0:00"


def test_two_engines_play_to_mate(user):
    def from_here(dialog):
        click(dialog.from_here)
        for seat in dialog.seats:
            pick(seat.level, 6)
        fill(dialog.minutes, 0)
        click(dialog.ok)

    user.paste(MATE_IN_TWO)
    with user.answering(from_here, answer("Discard")):
        user.menu("engines", "Watch")
    wait(user, lambda: not user.workspace.playing)
    assert user.game.tags["Result"] == "1-0" and len(user.game.mainline()) == 3


def test_an_engine_is_added_once_it_answers(user):
    def describe(dialog):
        for text in ("no-such-engine", command("fair")):
            fill(dialog.command, text)
            click(dialog.ok)

    def set_options(dialog):
        assert "UCI_Variant" not in dialog.fields and dialog.options == {}
        skill = dialog.fields["Skill Level"]
        assert (skill.minimum(), skill.value(), skill.maximum()) == (0, 1, 9)
        fill(skill, 3)
        click(dialog.ok)

    def manage(dialog):
        click(dialog.add)
        assert dialog.list.item(1).text() == "Toy\nChess, Succession Chess"
        click(dialog.options)
        press(dialog, "Close")

    with user.answering(manage, describe, answer("OK", "no-such-engine"), set_options):
        user.menu("engines", "Manage")
    (entry,) = user.workspace.settings.engines
    assert entry.options == {"Skill Level": "3"} and not entry.house_rules
    pick(user.page.analysis.engine, "Toy")
    user.tool("analyse")
    wait(user, lambda: user.page.analysis.lines[0].line)
    assert user.page.analysis.lines[0].line.evaluation.centipawns == 25
    user.menu("new", "Scientist")
    assert user.page.analysis.engine.currentText() == "Succession"


@pytest.mark.parametrize("job", ["analyse", "play"])
def test_an_engine_that_crashes_is_one_dialog(user, job):
    use_toy(user, "crash")
    with user.answering(*[answer("Begin")] * (job == "play"), answer("OK", "out of cheese")):
        user.tool(job)
    user.qtbot.wait(150)
    assert not user.workspace.analysis and not user.workspace.playing
    user.play("e2 e5")
    assert user.moves == ["1.e5"]


@pytest.mark.skipif(not STOCKFISH, reason="Stockfish is not installed")
def test_the_form_of_a_real_engine_s_options_changes_nothing_by_itself(user):
    entry = EngineEntry("Fish", STOCKFISH)
    dialog = OptionsDialog(user.window, entry, engines.declared(entry, Progress()))
    assert len(dialog.fields) > 10 and "Clear Hash" not in dialog.fields and dialog.options == {}
    dialog.show()
    click(dialog.fields["UCI_LimitStrength"])
    assert dialog.options == {"UCI_LimitStrength": "true"}
    click(dialog.reset)
    assert dialog.options == {}
    dialog.close()


def test_our_engine_s_file_is_chosen_and_another_engine_s_is_typed(user, tmp_path):
    declared = [Setting.declared("option name WeightsFile type string default <empty>")]
    (weights := tmp_path / "tuned.toml").touch()
    dialog = OptionsDialog(user.window, EngineEntry(), declared)
    dialog.show()
    assert dialog.options == {}
    with user.answering(choose_file(weights)):
        click(dialog.fields["WeightsFile"].button)
    assert dialog.options == {"WeightsFile": str(weights)}
    again = OptionsDialog(user.window, EngineEntry(options=dialog.options), declared)
    assert again.fields["WeightsFile"].button.text() == "tuned.toml"
    click(dialog.reset)
    assert dialog.options == {}
    dialog.close()
    other = OptionsDialog(user.window, EngineEntry("Toy", command("fair")), declared)
    fill(other.fields["WeightsFile"], "./unborn.log")
    assert other.options == {"WeightsFile": "./unborn.log"}


def test_a_game_with_support_is_his_animation_and_is_kept(user):
    def with_support(dialog):
        pick(dialog.game, "standard")
        pick(dialog.seats[0].personality, "solid")
        for name in ("remarks", "keeps_suggestions"):
            click(dialog.ticks[name])
        click(dialog.ok)

    with user.answering(with_support, timeout=ENGINE_MS):
        user.tool("play")
    panel, clock = user.page.contest, user.workspace.contest.clock("white")
    user.tool("hint")
    wait(user, lambda: user.board.board.pointers)
    hints = [line.moves[0] for line in user.workspace.support.hint]
    assert panel.status.text() == f"Hint: 1.{user.game.root.position.san(hints[0])}"
    assert user.workspace.contest.clock("white") < clock - 0.5
    user.play("h2 h4")
    wait(user, lambda: len(user.game.root.children) == 3 and user.workspace.may_move)
    assert [node.move for node in user.game.root.children[1:]] == hints[:2]

    user.tool("analyse")
    wait(user, lambda: len(user.board.board.pointers) == 3)
    user.play("h1 h3")
    wait(user, lambda: user.workspace.may_move and not user.workspace.support.is_busy)
    assert panel.remarks.text()
    user.tool("take_back")
    assert len(user.game.mainline()) == 2 and not user.document.node.children
    user.play("a2 a4")
    wait(user, lambda: user.workspace.may_move)
    with user.answering(answer("Resign")):
        user.tool("resign")
    wait(user, lambda: user.workspace.file)
    (kept,) = read_games(user.workspace.settings.my_games)
    assert [len(node.parent.children) for node in kept.mainline()] == [3, 1, 3, 1]
    assert kept.tags["Assisted"] == "White: hints, lines, remarks, suggestions"
    assert kept.tags["Black"] == "Succession solid, level 3" and not user.window.isWindowModified()


def test_the_commentator_speaks_of_the_last_move_also_after_one_is_taken_back():
    start = Position.start("standard")
    coach, answers = Coach(EngineEntry(), start, "es"), []
    for text in ("1. f3 e5 2. g4", "1. f3 e5 2. e4"):
        coach.ask_for_a_remark(parse_game(text).mainline()[-1])
    with closing(coach):
        while coach.waiting:
            answers += coach.answers()
            time.sleep(0.05)
    assert answers[0].remark.startswith("2.g4??") and "Dh4" in answers[0].remark
    assert "Dh4" not in answers[1].remark


def test_a_game_with_no_help_does_not_say_that_it_had_any(user):
    use_toy(user, "fair")
    with user.answering(answer("Begin")):
        user.tool("play")
    user.play("e2 e5")
    wait(user, lambda: len(user.game.mainline()) == 2)
    assert "Assisted" not in user.game.tags and len(user.game.root.children) == 1


def test_two_engines_show_their_lines_and_can_be_paused(user):
    def quickly(dialog):
        for seat in dialog.seats:
            pick(seat.level, 4)
        click(dialog.ok)

    with user.answering(quickly, timeout=ENGINE_MS):
        user.menu("engines", "Watch")
    lines = user.page.contest.lines
    wait(user, lambda: all(each.line for each in lines.values()))
    assert lines["black"].text().startswith("Black · Depth ") and lines["black"].line.evaluation
    user.tool("pause")
    user.qtbot.wait(200)
    count, clocks = len(user.game.mainline()), [*map(user.workspace.contest.clock, lines)]
    user.qtbot.wait(300)
    assert (count, clocks) == (
        len(user.game.mainline()),
        [*map(user.workspace.contest.clock, lines)],
    )
    user.tool("pause")
    wait(user, lambda: len(user.game.mainline()) > count)


def test_a_match_fills_its_table_and_its_games_can_be_opened(user):
    def two_games(dialog):
        pick(dialog.game, "succession last-monarch=wary")
        pick(dialog.seats[1].personality, "romantic")
        fill(dialog.games, 2)
        fill(dialog.seconds, "0.01")
        click(dialog.ok)

    with user.answering(two_games):
        user.menu("engines", "A match")
    table = user.window.findChild(MatchTable)
    wait(user, lambda: table.ok.isEnabled())
    results = [table.table.item(line, 3).text() for line in range(2)]
    assert "Succession against Succession romantic" in table.score.text()
    assert "Draws" in table.figures.text()
    click(table.ok)
    games = user.workspace.file.games
    assert [text.tags["Result"].replace("1/2", "½") for text in games] == results
    assert user.game.variant.rules == "last-monarch=wary"


def test_his_style_is_learnt_from_his_games_and_can_be_played_against(user):
    def against_it(dialog):
        pick(dialog.seats[0].personality, str(settings.my_style))
        pick(dialog.color, "black")
        click(dialog.ok)

    settings = user.workspace.settings
    with user.answering(answer("OK", "no games to learn from")):
        user.menu("engines", "Learn my style")
    (game := read_game(EXAMPLES / "opera.pgn")).tags["BlackType"] = "human"
    settings.my_games.parent.mkdir(exist_ok=True)
    settings.my_games.write_text(write_game(game))
    with user.answering(answer("Begin"), answer("OK", "too few"), timeout=ENGINE_MS):
        user.menu("engines", "Learn my style")
    with user.answering(against_it, timeout=ENGINE_MS):
        user.tool("play")
    wait(user, lambda: user.game.root.children)
    assert user.game.tags["White"] == "Succession Player, level 3"


def test_a_game_is_told_by_the_chosen_engine_with_its_options(user, tmp_path, monkeypatch):
    monkeypatch.setenv("TOY_LOG", str(tmp_path / "log"))
    use_toy(user, "random")
    user.workspace.settings.engines[-1].options["Skill Level"] = "7"
    user.play("e2 e5")
    user.tool("story")
    with user.answering(answer("Begin"), timeout=ENGINE_MS):
        user.tool("tell")
    assert "name Skill Level value 7" in (tmp_path / "log").read_text()
