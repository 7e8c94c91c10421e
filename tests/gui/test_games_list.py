"""The list of a file's games: searching, sorting, choosing several, deleting and saving."""

from tests.gui.driver import LEFT, PLAIN, RIGHT, answer, click, fill

# isort: split
# The driver comes first, as it skips this module where Qt cannot be loaded.

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from succession_chess.pgn import read_games
from succession_chess.pgn.editing import remove_games

PLAYERS = ["Réti, Richard", "Łasker", "alekhine", "Bogoljubow", "Карпов"]


@pytest.fixture
def file(user, tmp_path):
    games = (f'[White "{name}"]\n\n1. {"abcde"[n]}4 *\n\n' for n, name in enumerate(PLAYERS))
    (path := tmp_path / "masters.pgn").write_text("".join(games), encoding="utf-8")
    user.open(path)
    return path


def shown(user):
    model = user.page.games.table.model()
    return [model.index(row, 1).data() for row in range(model.rowCount())]


def click_row(user, row, keys=PLAIN, button=LEFT):
    table = user.page.games.table
    QTest.mouseClick(
        table.viewport(), button, keys, table.visualRect(table.model().index(row, 1)).center()
    )


@pytest.mark.parametrize(
    ("words", "found", "said"),
    [
        ("RETI richard", PLAYERS[:1], "1 game found"),
        ("lasker", PLAYERS[1:2], "1 game found"),
        ("карпов", PLAYERS[4:], "1 game found"),
        ("Tal", [], "No game has those words."),
    ],
)
def test_a_search_minds_neither_case_nor_accents_and_says_what_it_found(
    user, file, words, found, said
):
    fill(user.page.games.search, words)
    assert (shown(user), user.page.games.count.text()) == (found, said)


def test_a_click_on_a_heading_sorts(user, file):
    header = user.page.games.table.horizontalHeader()
    rising = [PLAYERS[n] for n in (2, 3, 1, 0, 4)]
    for expected in (rising, rising[::-1]):
        click(header.viewport(), QPoint(header.sectionViewportPosition(1) + 20, 10))
        assert shown(user) == expected
    click_row(user, 0)
    assert user.moves == ["1.e4"]


def test_the_game_that_is_marked_is_the_one_that_is_saved(user, file):
    def check(dialog):
        assert dialog.path.name == "alekhine.avi"
        click(dialog.cancel)

    click_row(user, 4)
    click_row(user, 2, button=RIGHT)
    with user.answering(check):
        user.key("Ctrl+E")


def test_the_chosen_games_are_saved_in_a_folder_named_after_the_file(user, file):
    def save(dialog):
        assert dialog.scope.currentText() == "The chosen ones (2)"
        fill(dialog.timing.unit, "0.1")
        click(dialog.ok)

    click_row(user, 1)
    click_row(user, 3, Qt.KeyboardModifier.ControlModifier)
    assert user.page.games.count.text() == "2 games chosen" and user.moves == ["1.b4"]
    with user.answering(save, answer("OK", "2 animations"), timeout=60_000):
        user.tool("export_chosen")
    saved = sorted(each.name for each in file.with_suffix("").iterdir())
    assert saved == ["002-Łasker.avi", "004-Bogoljubow.avi"]


def test_deleting_asks_and_keeps_the_place_of_the_game_on_the_board(user, file):
    click_row(user, 4)
    user.play("e2 e3")
    click(user.page.games_tab)
    click_row(user, 0, button=RIGHT)
    click_row(user, 1, Qt.KeyboardModifier.ShiftModifier)
    with user.answering(answer("Cancel", "2 games"), answer("Delete")):
        user.key("Del")
        assert len(list(read_games(file))) == 5
        user.tool("delete_chosen")
    user.key("Ctrl+S")
    left = list(read_games(file))
    assert [game.tags["White"] for game in left] == shown(user) == PLAYERS[2:]
    assert len(left[-1].root.children) == 2
    with user.answering(answer("Delete", "1 game")):
        user.tool("delete_chosen")
    assert user.moves == ["1.d4"]


@pytest.mark.parametrize("numbers", [{1}, {2}, {3}, {1, 2, 3}])
def test_removing_a_game_leaves_the_others_whole_however_odd(tmp_path, numbers):
    games = ['[White "A"]\n\n\n', '[White "B"]\n\n1. e4 ( *\n\n', '[Event "C"]\n1. d4 *']
    (path := tmp_path / "odd.pgn").write_text("".join(games))
    before = [{"Result": "*", **game.tags} for game in read_games(path)]
    remove_games(path, numbers)
    assert len(before) == 3
    assert [{"Result": "*", **game.tags} for game in read_games(path)] == [
        t for n, t in enumerate(before, 1) if n not in numbers
    ]
