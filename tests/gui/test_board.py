"""Playing and annotating with the mouse and the keys."""

from tests.gui.driver import (
    LEFT,
    PLAIN,
    RIGHT,
    answer,
    centre,
    click,
    drag,
    fill,
    pick,
    press,
    type_in,
)

# isort: split
# The driver comes first, as it skips this module where Qt cannot be loaded.

import random

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QTextLayout, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QTableWidgetItem

from succession_chess.gui.look.images import to_qt
from succession_chess.gui.look.style import font
from succession_chess.gui.widgets.moves import MoveTree
from succession_chess.options import Options
from succession_chess.pgn import Arrow, MarkedSquare, glyphs, parse_game, prose
from succession_chess.render import Renderer
from succession_chess.rules import SQUARES
from succession_chess.scene import Scene
from succession_chess.timeline import Scenes

PROMOTING = "8/P6k/8/8/8/8/8/K7 w - - 0 1"


@pytest.mark.parametrize(
    ("title", "clicks", "played"),
    [
        ("Succession", "e2 e5 j9 j6", "1.e5 j6"),
        ("Scientist", "d2 d5 j9 j6 d1 d4", "1.d5 j6 2.Sd4"),
        ("Chess", "g1 f3 h7 h5", "1.Nf3 h5"),
    ],
)
@pytest.mark.parametrize("flipped", [False, True])
def test_each_game_is_played_by_clicks(user, title, clicks, played, flipped):
    user.menu("new", title)
    if flipped:
        user.tool("flip")
        assert centre(user.board, "a1").y() < centre(user.board, "a2").y()
    user.play(clicks)
    assert user.moves == [played]


def test_a_lifted_piece_shows_its_targets_and_goes_nowhere_else(user):
    board = user.board
    QTest.mousePress(board, LEFT, PLAIN, centre(board, "e2"))
    QTest.mouseMove(board, centre(board, "f6"))
    assert set(board.board.targets) == {SQUARES[name] for name in ("e3", "e4", "e5")}
    assert [figure.piece for figure in board.board.figures] == ["P"]
    QTest.mouseRelease(board, LEFT, PLAIN, centre(board, "f6"))
    assert not (user.moves or board.board.figures or board.board.targets)
    drag(board, "e9", "e6")
    drag(board, "b1", "c3")
    assert user.moves == ["1.Nc3"]


def test_the_board_is_the_renderers_picture(user):
    user.play("e2 e5")
    user.qtbot.waitUntil(lambda: not user.board.board.figures)
    area = user.board.rect_of(SQUARES["a10"]).united(user.board.rect_of(SQUARES["j1"])).toRect()
    shown = user.board.grab(area).toImage()
    scene = Scene(Scenes(user.game, Options()).board(user.document.node))
    drawn = to_qt(Renderer(Options(), size=(shown.width(), shown.height())).draw(scene))
    assert shown.width() > 550
    assert shown == drawn.convertToFormat(shown.format())


def test_a_promotion_is_chosen_or_given_up(user):
    user.paste(PROMOTING)
    with user.answering(lambda chooser: QTest.keyClick(chooser, Qt.Key.Key_Escape)):
        user.play("a7 a8")
    assert not user.moves
    with user.answering(lambda chooser: click(chooser.buttons["N"])):
        drag(user.board, "a7", "a8")
    assert user.moves == ["1.a8=N"]


def test_the_cards_show_a_succession(user):
    user.paste("4qko3/10/10/10/10/10/10/10/10/3IQK4 w - - 0 1")
    user.play("f1 f10")
    assert user.page.white.player.captured == "k"
    assert [rank.pieces for rank in user.page.black.player.house] == ["kq"]
    user.qtbot.waitUntil(lambda: user.board.board.ceremony < 1)


def test_moves_are_typed_in_spanish_and_a_bad_one_is_explained(user):
    user.menu("languages", "Español")
    user.type("Cc3")
    user.type("e6")
    user.type("Ta5")
    assert user.moves == ["1.Cc3 e6"]
    assert "No se puede jugar «Ta5»" in user.window.status.text()
    user.key("Esc", "Left")
    assert user.document.node.san() == "Nc3"


def test_keys_wheel_buttons_and_the_tree_all_navigate(user):
    user.paste("1. e4 (1. d4 d5) (1. c4) e5 2. Nf3 *")

    def at():
        return user.document.node.san() if user.document.node.parent else ""

    for keys, san in [("Right", "e4"), ("Down", "d4"), ("End", "d5"), ("Esc", "e4")]:
        user.key(keys)
        assert at() == san
    for name, san in [("end", "Nf3"), ("back", "e5"), ("start", ""), ("forward", "e4")]:
        user.tool(name)
        assert at() == san
    for _ in range(3):
        place, phase = QPointF(50, 50), Qt.ScrollPhase.NoScrollPhase
        notch = QPoint(), QPoint(0, -40), Qt.MouseButton.NoButton, PLAIN, phase, False
        QApplication.sendEvent(user.board, QWheelEvent(place, place, *notch))
    assert at() == "e5"
    for node in list(user.game.root.walk())[1:]:
        user.click_move(node)
        assert user.document.node is node


def test_lines_wear_the_videos_colours(user):
    user.paste("1. e4 (1. d4) (1. c4) e5 *")
    user.menu("themes", "For colour")
    theme = Renderer(Options(theme="colorblind")).kit.theme
    for node, tone in zip(user.game.root.children[1:], ("secondary", "tertiary"), strict=True):
        user.click_move(node)
        rect = user.page.moves.rect_of(node)
        pixel = (
            user.page.moves.viewport()
            .grab()
            .toImage()
            .pixelColor(rect.left() - 2, rect.center().y())
        )
        assert pixel.getRgb()[:3] == theme.ink(tone)
        assert user.board.board.tone == tone


def test_lines_are_promoted_deleted_and_brought_back(user):
    user.play("e2 e5")
    user.key("Left")
    user.play("d2 d5 d9 d6")
    assert user.moves == ["1.e5", "1.d5 d6"]
    user.tool("promote")
    assert user.moves == ["1.d5", "1.e5", "1...d6"]
    user.key("Left", "Ctrl+Down")
    user.menu("moves", "Delete the whole")
    assert user.moves == ["1.e5"]
    user.key("Ctrl+Z", "Ctrl+Z")
    assert user.moves == ["1.d5", "1.e5", "1...d6"]
    user.tool("redo")
    assert user.moves == ["1.e5", "1.d5 d6"]


def test_a_move_is_annotated_and_the_annotations_are_copied(user):
    user.play("e2 e5")
    panel = user.page.annotation
    click(panel.glyphs[5])
    drag(user.board, "a1", "j10", RIGHT)
    drag(user.board, "b1", "c3", RIGHT)
    drag(user.board, "b1", "c3", RIGHT)
    drag(user.board, "e5", "e5", RIGHT, Qt.KeyboardModifier.ShiftModifier)
    click(panel.comment.viewport())
    type_in(panel.comment, "Bold <b>idea</b>")
    assert user.moves == ["1.e5!? Bold <b>idea</b>"]
    user.key("Ctrl+Z")
    assert panel.comment.toPlainText() == ""
    user.key("Ctrl+Y")
    user.menu("edit", "Copy the game")
    [node] = parse_game(QApplication.clipboard().text()).mainline()
    assert (node.glyphs, node.comment) == ((5,), "Bold <b>idea</b>")
    assert node.arrows == (Arrow(SQUARES["a1"], SQUARES["j10"]),)
    assert node.squares == (MarkedSquare(SQUARES["e5"], "red"),)
    user.menu("edit", "Copy the position")
    assert QApplication.clipboard().text() == node.position.fen()


def test_tags_are_edited_and_shown_as_text(user):
    def edit(dialog):
        fill(dialog.fields["White"], "<h1>Ana</h1>")
        pick(dialog.outcome, "1-0")
        dialog.others.setItem(0, 0, QTableWidgetItem("White Elo"))
        dialog.others.setItem(0, 1, QTableWidgetItem("2000"))
        press(dialog, "OK")
        dialog.others.item(0, 0).setText("WhiteElo")
        press(dialog, "OK")

    before = user.game.tags
    with user.answering(edit, answer("OK", "cannot be the name")):
        click(user.page.white)
    assert user.game.tags == before | {"White": "<h1>Ana</h1>", "Result": "1-0", "WhiteElo": "2000"}
    assert user.page.white.player[:2] == ("<h1>Ana</h1>", "2000")
    ours = [each for each in user.window.findChildren(QLabel) if not each.buddy()]
    assert {each.textFormat() for each in ours} == {Qt.TextFormat.PlainText}
    user.key("Ctrl+Z")
    assert user.game.tags == before


def test_a_position_is_set_up(user):
    def set_up(dialog):
        def put(piece, square):
            click(dialog.pieces[piece])
            click(dialog.bench, centre(dialog.bench, square))

        click(dialog.clear)
        put("O", "g1")
        put("k", "a9")
        assert not dialog.ok.isEnabled() and "no king or queen" in dialog.fault.text()
        for piece, square in ("K", "f1"), ("R", "j1"), ("p", "b5"):
            put(piece, square)
        click(dialog.bench, centre(dialog.bench, "b5"), RIGHT)
        drag(dialog.bench, "a9", "a10")
        pick(dialog.turn, "black")
        fill(dialog.number, 59)
        click(dialog.ok)

    with user.answering(set_up):
        user.key("Ctrl+B")
    assert user.game.root.position.fen() == "k9/10/10/10/10/10/10/10/10/5KO2R b K - 0 59"


@pytest.mark.parametrize(
    "fen",
    [
        "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq - 0 1",
        "rr3k2/8/8/8/8/8/8/1K2R2R w Eb - 0 1",
        "rk5r/8/8/8/8/8/8/RK5R b Qk - 0 9",
    ],
)
def test_the_position_editor_keeps_chess960_castling(user, fen):
    def add_a_pawn(dialog):
        assert dialog.chess960.isChecked() and dialog.fen.text() == fen
        click(dialog.bench, centre(dialog.bench, "d4"))
        click(dialog.ok)

    user.paste(fen)
    before = user.game.root.position
    with user.answering(answer("Discard"), add_a_pawn):
        user.key("Ctrl+B")
    after = user.game.root.position
    assert after.chess960 and after.castles == before.castles and after.board != before.board


@pytest.mark.parametrize(("chess960", "rights"), [(False, "kq"), (True, "KQkq")])
def test_a_king_that_is_set_aside_castles_only_in_chess960(user, chess960, rights):
    def move_the_king(dialog):
        drag(dialog.bench, "e1", "c1")
        if chess960:
            click(dialog.chess960)
        click(dialog.ok)

    user.menu("new", "Chess")
    with user.answering(move_the_king):
        user.key("Ctrl+B")
    assert user.game.root.position.fen().split()[2] == rights


@pytest.mark.parametrize(
    ("text", "words"),
    [("", "neither"), ("Dear Antonio, hello", "neither"), ("8/8/8/8/8/8/8/9 w", "ank 1")],
)
def test_a_bad_paste_is_explained_and_changes_nothing(user, text, words):
    user.play("e2 e5")
    user.paste(text, answer("OK", words))
    assert user.moves == ["1.e5"]


def test_the_tree_keeps_up_with_edits_anywhere(user):
    def paragraphs(tree):
        blocks = map(tree.document().findBlockByNumber, range(tree.document().blockCount()))
        return [(block.text(), block.blockFormat().leftMargin()) for block in blocks]

    user.paste("{😀} 1. e4 (1. d4 {𝄞 x} d5 (1... f5)) (1. c4) e5 (1... c5) 2. Nf3 (2. f4) Nc6 *")
    chance, document = random.Random(1), user.document
    edits = (
        lambda: document.add_line([chance.choice(document.node.position.legal_moves())]),
        lambda: document.write(chance.choice(["", "😀 words"])),
        document.promote,
        document.delete_line,
        document.undo,
    )
    for _ in range(60):
        user.click_move(node := chance.choice(list(user.game.root.walk())[1:]))
        assert document.node is node
        chance.choice(edits)()
        fresh = MoveTree(user.workspace)
        fresh.refresh()
        assert paragraphs(user.page.moves) == paragraphs(fresh)


def test_a_comment_keeps_its_paragraphs_and_a_new_break_is_an_edit(user):
    def copied():
        user.menu("edit", "Copy the game")
        [node] = parse_game(QApplication.clipboard().text()).mainline()
        return prose.paragraphs(node.comment)

    user.paste("1. e4 {One.\n\nTwo. Three.} *")
    user.key("End")
    box = user.page.annotation.comment
    assert box.toPlainText() == "One.\n\nTwo. Three."
    click(box.viewport())
    for key in ("Ctrl+End", *["Left"] * len("Three."), "Return", "Return"):
        user.key(key)
    assert copied() == ("One.", "Two.", "Three.")
    user.key("Ctrl+Z")
    assert box.toPlainText() == "One.\n\nTwo. Three."
    assert copied() == ("One.", "Two. Three.")


def test_every_glyph_is_drawn_from_the_fonts_that_we_bring(dressed):
    signs = "".join(map(glyphs.symbol, range(256)))
    layout = QTextLayout(signs, font(15, 600))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    runs = layout.glyphRuns()
    assert {run.rawFont().familyName() for run in runs} == set(QApplication.font().families())
    assert all(0 not in run.glyphIndexes() for run in runs)
