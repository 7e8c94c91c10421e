"""Opening, saving, closing and crashing."""

from tests.gui.driver import LEFT, PLAIN, answer, choose_file, click, fill, pick, press, type_in

# isort: split
# The driver comes first, as it skips this module where Qt cannot be loaded.


import json
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from succession_chess import assets
from succession_chess.gui.state import examples, library, recovery
from succession_chess.messages import LANGUAGES
from succession_chess.pgn import parse_game, read_game, read_games
from tests.support import DATA

FIRST = '[White "Ana"]\n\n1. e4 e5 *\n\n'
BROKEN = '[White "Broken"]\n\n1. e4 Qxx9 ?? ( *\n\n'
LAST = '[White "Iñigo"]\n[Variant "Succession"]\n\n1. e5 *\n'


@pytest.fixture
def games(tmp_path):
    path = tmp_path / "R&D games.pgn"
    path.write_bytes((FIRST + BROKEN + LAST).encode("cp1252"))
    return path


def click_row(user, row):
    table = user.page.games.table
    click(table.viewport(), table.visualRect(table.model().index(row, 1)).center())


def test_a_game_is_picked_from_the_list_and_saved_among_the_others(user, games):
    user.open(games)
    assert user.moves == ["1.e4 e5"] and user.page.games.table.model().rowCount() == 3
    fill(user.page.games.search, "iñi")
    click_row(user, 0)
    user.key("End")
    user.play("e9 e6")
    assert user.window.isWindowModified() and user.page.moves.isVisible()
    user.key("Ctrl+S")
    assert not user.window.isWindowModified()
    assert games.read_text(encoding="utf-8").startswith(FIRST + BROKEN)
    assert [node.san() for node in read_game(games, 3).mainline()] == ["e5", "e6"]


def test_a_move_can_be_typed_straight_after_choosing_a_game(user, games, qtlog):
    user.open(games)
    user.key("End")
    click_row(user, 2)
    type_in(None, "Nh3")
    user.key("Return")
    assert user.moves == ["1.e5", "1.Nh3"]
    assert not [record for record in qtlog.records if "QTextCursor" in record.message]


def read_as(letters=None, encoding=None):
    def respond(dialog):
        pick(dialog.letters, letters)
        if encoding:
            pick(dialog.encoding, encoding)
        click(dialog.ok)

    return respond


# Nothing in these names tells their code page from the Western one.
HUNGARIAN = '[White "Erdős"]\n\n1. e4 *\n\n[White "Szűcs"]\n\n1. d4 *\n'


@pytest.mark.parametrize("meanwhile", ["nothing", "a crash", "another window saves"])
def test_the_chosen_encoding_is_kept_for_saving(start, tmp_path, meanwhile):
    (path := tmp_path / "hungarian.pgn").write_bytes(HUNGARIAN.encode("cp1250"))
    user = start()
    user.open(path)
    assert user.game.tags["White"] != "Erdős"
    user.play("h2 h3")
    with user.answering(answer("Discard", "again"), read_as(encoding="Windows-1250")):
        user.menu("file", "Letters and encoding")
    user.play("c2 c4")
    if meanwhile == "a crash":
        recoveries = user.window._recoveries
        user.leave()
        for each in recoveries:
            each._lock.unlock()  # its process, being ours, has not died
        user = start()
        with user.answering(answer("Recover")):
            user.window.begin(None)
    elif meanwhile == "another window saves":
        path.write_bytes(HUNGARIAN.encode("utf-8"))
    user.key("Ctrl+S")
    user.play("a2 a3" if user.document.node.position.turn == "white" else "a7 a6")
    user.key("Ctrl+S")
    saved = [(game.tags["White"], len(game.root.children)) for game in read_games(path)]
    assert saved == [("Erdős", 2), ("Szűcs", 1)]


def test_every_encoding_on_offer_is_one_that_python_knows(tmp_path):
    (path := tmp_path / "a.pgn").write_bytes(b'[White "\xe0"]\n1. e4 *')
    for name in library.ENCODINGS:
        [text] = library.GameFile.open(path, encoding=name).games
        assert text.tags["White"] == b"\xe0".decode(name)


def test_the_chosen_letters_are_those_of_the_board_and_of_the_animations(user, tmp_path):
    (path := tmp_path / "a.pgn").write_text('[FEN "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"]\n1. Rd1 *')
    user.open(path)
    assert user.moves == ["1.Rd1"]
    with user.answering(read_as("es")):
        user.menu("file", "Letters and encoding")
    assert user.moves == ["1.Kd1"]
    assert [text.read().mainline()[0].san() for text in user.workspace.all_games()] == ["Kd1"]


@pytest.mark.parametrize("moves", ["1. Cf3 d5 *", "1. e4 d5 2. Cf3 *"])
def test_a_game_that_cannot_be_read_offers_other_letters(user, moves):
    user.paste(f'[Notation "de"]\n{moves}', answer("Letters and encoding…"), read_as("es"))
    assert "Nf3" in user.moves[0]


def test_leaving_a_changed_game_for_another_saves_it_first(user, games):
    user.open(games)
    user.play("d2 d4")
    click(user.page.games_tab)
    with user.answering(answer("Cancel")):
        click_row(user, 2)
    assert user.page.games.table.currentIndex().row() == 0
    with user.answering(answer("Save")):
        click_row(user, 2)
    assert user.game.tags["White"] == "Iñigo"
    assert user.page.games.table.currentIndex().row() == 2
    assert len(read_game(games).root.children) == 2


def test_a_game_that_was_read_in_part_never_replaces_its_text(user, games):
    user.open(games)
    with user.answering(answer("Open")):
        click_row(user, 1)
    user.play("d2 d4")
    with user.answering(answer("OK", "number 4")):
        user.key("Ctrl+S")
    assert games.read_text(encoding="utf-8").startswith(FIRST + BROKEN + LAST)


def test_a_misprint_offers_its_repairs(user, tmp_path):
    def repair(dialog):
        assert "c10" in dialog.words.text() and "--" not in dialog.words.text()
        assert len(dialog.repairs) == 5
        press(dialog, "Open")

    path = tmp_path / "misprint.pgn"
    path.write_bytes((DATA / "cases" / "succession-misprint.pgn").read_bytes())
    user.open(path, repair)
    assert "6.d4 Bd9" in user.moves[0] and user.window.isWindowModified()
    user.key("Ctrl+S")
    assert [len(game.mainline()) for game in read_games(path)] == [32]


@pytest.mark.parametrize(("choice", "count"), [("Add the game", 4), ("Replace everything", 1)])
def test_saving_onto_another_file_asks(user, games, choice, count):
    user.play("a2 a5")
    with user.answering(choose_file(games.with_suffix("")), answer(choice)):
        user.key("Ctrl+S")
    saved = list(read_games(games))
    assert len(saved) == count and saved[-1].mainline()[0].san() == "a5"


def test_an_example_opens_and_is_saved_elsewhere(user, tmp_path):
    before = (assets.examples() / "succession.pgn").read_bytes()
    user.menu("examples", "Succession Chess: The designer")
    user.play("a2 a5")
    with user.answering(choose_file(tmp_path / "mine.pgn")):
        user.key("Ctrl+S")
    assert len(read_game(tmp_path / "mine.pgn").mainline()) == 32
    assert (assets.examples() / "succession.pgn").read_bytes() == before


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"", "no games"), (b"%PDF-1.4", "PDF"), (b'[Variant "Atomic"]\n1. e4 *', "Atomic")],
)
def test_a_file_that_is_no_use_is_explained(user, tmp_path, content, words):
    (path := tmp_path / "bad.pgn").write_bytes(content)
    user.open(path, answer("OK", words))
    assert not user.workspace.file


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # older Qt has no other constructor
def test_a_dropped_file_opens(user, games):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(games)])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPoint(99, 99), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        QApplication.sendEvent(user.window, event)
    user.qtbot.waitUntil(lambda: user.moves == ["1.e4 e5"])


def cancel_by_keys(dialog):
    dialog.activateWindow()
    assert QTest.qWaitForWindowActive(dialog)
    dialog.cancel.setFocus()
    QTest.keyClick(dialog.cancel, Qt.Key.Key_Return)


def test_closing_asks_and_a_failed_save_keeps_the_window_open(user, games, home):
    user.open(games)
    user.play("d2 d4")
    with user.answering(cancel_by_keys):
        user.key("Ctrl+Q")
    assert user.window.isWindowModified()
    games.unlink()
    games.mkdir()
    with user.answering(answer("Save"), answer("OK", "folder")):
        user.key("Ctrl+Q")
    assert user.window.isVisible()
    with user.answering(answer("Discard")):
        user.key("Ctrl+Q")
    assert not user.window.isVisible() and not recovery.left_in(home)


def test_the_language_the_theme_and_recent_files_are_remembered(start, games):
    first = start()
    first.open(games)
    first.menu("themes", "Forest")
    first.menu("languages", "Русский")
    first.leave()
    second = start()
    assert second.window.commands["save"].text() == "Сохранить"
    assert second.workspace.sheet.options.theme == "forest"
    second.menu("recent", "R&&D games.pgn")
    assert second.moves == ["1.e4 e5"]


CRASH = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from succession_chess.gui import main, window
from succession_chess.folders import settings_folder
from succession_chess.gui.state import recovery

def begin(self, path, begin=window.Window.begin):
    begin(self, path)
    self.workspace.play([self.workspace.document.node.position.parse_move("d4")])
    watch = QTimer(self, interval=20)
    watch.timeout.connect(lambda: recovery.left_in(settings_folder()) and os._exit(9))
    watch.start()

window.Window.begin = begin
sys.stdout = sys.stderr = None
main()
"""


def test_work_is_offered_back_after_a_crash_of_a_program_with_no_console(start, games, home):
    assert subprocess.run([sys.executable, "-c", CRASH, games], timeout=60).returncode == 9
    user = start()
    with user.answering(answer("Recover", games.name)):
        user.window.begin(None)
    assert user.moves == ["1.e4", "1.d4", "1...e5"] and user.window.isWindowModified()
    user.key("Ctrl+S")
    assert [len(game.root.children) for game in read_games(games)] == [2, 1, 1]
    user.qtbot.waitUntil(lambda: not recovery.left_in(home))


@pytest.mark.parametrize("same", [True, False])
def test_a_recovery_does_not_swallow_the_file_that_was_asked_for(user, games, home, same):
    other = games.with_name("other.pgn")
    other.write_text("1. c4 *")
    work = recovery.UnsavedWork(parse_game("1. d4 *"), games if same else other, None)
    recovery.write(recovery.new_path(home), work)
    with user.answering(answer("Recover"), *[answer("Save")] * (not same)):
        user.window.begin(games)
    assert user.moves == (["1.d4"] if same else ["1.e4 e5"])
    assert len(list(read_games(other))) == (1 if same else 2)


def test_recovered_work_stays_on_a_disk_that_is_full(user, home, monkeypatch):
    def full(*_, **__):
        raise OSError("no space left")

    recovery.write(recovery.new_path(home), recovery.UnsavedWork(parse_game("1. d4 *"), None, None))
    monkeypatch.setattr(recovery, "write", full)
    with user.answering(answer("Recover")):
        user.window.begin(None)
    assert [len(recovery.read(path).game.mainline()) for path in recovery.left_in(home)] == [1]


def test_the_work_of_a_window_that_is_still_open_is_not_offered(start, home):
    first = start()
    first.play("e2 e5")
    first.qtbot.waitUntil(lambda: bool(recovery.left_in(home)))
    second = start()
    second.window.begin(None)
    assert not second.moves and recovery.left_in(home)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_in_every_language_every_dialog_opens_and_fits_a_small_screen(start, home, lang):
    def look(dialog):
        assert dialog.minimumSizeHint().width() <= 1024 and dialog.minimumSizeHint().height() <= 540
        if page := getattr(dialog, "page", None):
            assert len(page.toPlainText()) > 800
        dialog.reject()

    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"language": lang}))
    user = start()
    user.play("e2 e5")
    for name in (
        "tags",
        "annotate",
        "tell",
        "look",
        "engines",
        "export",
        "guide",
        "rules",
        "about",
    ):
        with user.answering(look):
            user.window.commands[name].trigger()
    user.key("Ctrl+Z")
    user.open(assets.examples() / "opera.pgn")
    for name in ("set_up", "play", "watch", "match", "house_rules", "review", "learn", "reread"):
        with user.answering(look):
            user.window.commands[name].trigger()
    user.open(assets.examples() / "sacrifice.toml")
    with user.answering(look):
        user.tool("export")
    assert user.window.minimumSizeHint().width() <= 1024
    assert user.window.minimumSizeHint().height() <= 540
    user.window.resize(1024, 540)
    user.qtbot.waitUntil(lambda: user.window.width() == 1024)


@pytest.mark.parametrize("lang", ["es", "ru"])
def test_every_example_is_in_the_window_s_language(lang):
    listed = examples.examples(lang)
    titles = [each.title for each in listed if each.variant]
    assert len(set(titles)) == len(titles) == 6
    assert not set(titles) & {each.title for each in examples.examples("en")}
    for path, *_ in listed[:6]:
        game, english = read_game(path), read_game(path)
        examples.translate(game, lang)
        words = [
            {t for n in g.root.walk() for t in (n.preface, n.comment, n.afterword)}
            for g in (game, english)
        ]
        assert words[0] & words[1] == {""} and len(words[0]) > 5


def test_a_game_is_copied_and_saved_in_his_own_letters_and_a_diagram_as_a_picture(user, tmp_path):
    user.menu("languages", "Español")
    user.type("Ch3")
    user.menu("edit", "Copiar y guardar con las letras")
    user.key("Ctrl+C")
    assert "1. Ch3" in QApplication.clipboard().text()
    with user.answering(choose_file(path := tmp_path / "mía.pgn")):
        user.key("Ctrl+S")
    assert "1. Ch3" in path.read_text() and read_game(path).mainline()[0].san() == "Nh3"
    user.key("Ctrl+Shift+D")
    moved = QApplication.clipboard().image()
    user.key("Left", "Ctrl+Shift+D")
    assert moved.width() == moved.height() == 800 and QApplication.clipboard().image() != moved


def test_a_refused_move_does_not_outlive_its_position(user):
    user.type("Nz9")
    assert user.page.entry.property("wrong") and user.page.entry.text()
    user.menu("new", "Chess")
    assert not user.page.entry.property("wrong") and not user.page.entry.text()
