"""Telling a story in the window."""

from tests.gui.driver import (
    ENGINE_MS,
    LEFT,
    PLAIN,
    answer,
    centre,
    choose_file,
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
import shutil
import time
import tomllib
from fractions import Fraction

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from succession_chess import Story
from succession_chess.gui.state import recovery
from succession_chess.gui.state.draft import Draft
from succession_chess.gui.state.speaker import Speaker
from succession_chess.gui.state.telling import look_for_a_story
from succession_chess.video import Clip, Soundtrack
from tests.support import EXAMPLES, RATE, VOICE, heard, succession

SCRIPT = """\
# A tiny story.
version = 1
pgn = '''
[Variant "Succession"]
[[step]]
1. e5 e6 2. Nh3 Nc8 3. i3 *'''
size = "320x180"
X = 0.1  # quick

# The first.
[[step]]
title = "One"  # for now

# The second.
[[step]]
play = 1

[step.names]
g1 = "Prince Amaru"

# The third.
[[step]]
play = 2
caption = "Knights."

[pronounce]
Amaru = "Amaroo"
""".replace("[[step]]\n1. e5", "{\n[[step]]\n}\n1. e5")


class Teller:
    """The user, on the story's page."""

    def __init__(self, user):
        self.user, self.page = user, user.window.story_page
        self.settle()

    draft = property(lambda self: self.user.workspace.story)
    steps = property(lambda self: [dict(step.keys) for step in self.draft.script.steps])
    board = property(lambda self: self.page.stage.board)

    def settle(self):
        def is_built():
            return bool(self.page.staging and self.page.staging.script == self.draft.script)

        self.user.qtbot.waitUntil(is_built, timeout=120_000)

    def spot(self, row):
        box = self.page.steps.visualItemRect(self.page.steps.item(row))
        return box.topLeft() + type(box.center())(30, 50)

    def choose(self, row):
        self.page.steps.scrollToItem(self.page.steps.item(row))
        click(self.page.steps.viewport(), self.spot(row))

    def add(self, text):
        menu = self.page.adder.menu()
        menu.popup(self.page.mapToGlobal(self.page.rect().center()))
        (action,) = (each for each in menu.actions() if each.text() == text)
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
        self.user._activate()
        self.settle()

    def take(self, tool):
        click(self.page.stage.tools[tool])
        QApplication.processEvents()

    def touch(self, *squares):
        for square in squares:
            click(self.board, centre(self.board, square))


@pytest.fixture
def script(tmp_path):
    (path := tmp_path / "tiny.toml").write_text(SCRIPT)
    return path


@pytest.fixture
def teller(user, script):
    user.open(script)
    return Teller(user)


def test_a_game_is_told_in_another_language_than_the_windows(user):
    def in_russian(dialog):
        pick(dialog.effort, 0)
        pick(dialog.language, "ru")
        click(dialog.ok)

    user.paste("1. f3 e5 2. g4 Qh4# 0-1")
    user.tool("story")
    with user.answering(in_russian, timeout=ENGINE_MS):
        user.tool("tell")
    assert any("мат" in row.caption.lower() for row in Teller(user).page.steps.rows)
    settings = user.workspace.settings
    settings.animation["voice"] = "af_heart"
    voices = [look_for_a_story(settings, False, lang)["voice"] for lang in ("en", "ru")]
    assert voices == ["af_heart", "auto"]


def test_a_game_is_told_edited_saved_and_filmed_as_the_command_line_would(user, tmp_path):
    def quickly(dialog):
        pick(dialog.effort, 0.15)
        click(dialog.ok)

    def save(dialog):
        fill(dialog.place, tmp_path / "ours")
        click(dialog.ok)

    user.menu("languages", "Español")
    user.workspace.set_animation(size="320x180")
    user.paste("1. f3 e5 2. g4 Qh4# 0-1")
    user.tool("story")
    with user.answering(quickly, timeout=ENGINE_MS):
        user.tool("tell")
    teller = Teller(user)
    rows = teller.page.steps.rows
    mate = next(n for n, row in enumerate(rows) if row.heading == "2...Dh4#")
    assert "mate" in rows[mate].caption.lower() and all(row.scene for row in rows)
    teller.choose(mate)
    assert teller.page.player.preview.segment.moves == ("Qh4#",)
    fill(teller.page.steps.caption, "¡Se acabó!")
    teller.settle()
    with user.answering(choose_file(tmp_path / "historia")):
        user.key("Ctrl+S")
    assert "¡Se acabó!" in (tmp_path / "historia.toml").read_text(encoding="utf-8")
    with user.answering(save, answer("Aceptar", "ours.avi"), timeout=60_000):
        user.tool("export")
    succession("story", tmp_path / "historia.toml", "-o", tmp_path / "theirs.avi")
    assert (tmp_path / "ours.avi").read_bytes() == (tmp_path / "theirs.avi").read_bytes()


def test_a_script_is_saved_as_it_was_and_each_step_keeps_its_comments(user, teller, script):
    user.key("Ctrl+S")
    assert script.read_text() == SCRIPT
    teller.choose(0)
    user.key("Ctrl+Down", "Ctrl+Down")
    teller.add("Puzzle")
    teller.choose(1)
    user.tool("delete_step")
    user.key("Ctrl+S")
    text = script.read_text()
    assert text.index("# The second.\n[[step]]\nplay = 1") < text.index("# The first.\n[[step]]")
    assert "# for now" in text and "# quick" in text and "# The third." not in text
    saved = tomllib.loads(text)
    assert saved["pronounce"] and saved["step"] == teller.steps
    assert [next(iter(step)) for step in saved["step"]] == ["play", "title", "puzzle"]
    user.key(*["Ctrl+Z"] * 4, "Ctrl+S")
    assert script.read_text() == SCRIPT


@pytest.mark.parametrize("name", ["sacrifice.toml", "reglas.toml", "inline"])
def test_any_edits_read_back_from_another_folder(tmp_path, name):
    inline = "step = [{title = 'A'}, {pause = 1}, {flip = true}]  # all of them"
    (tmp_path / "inline").write_text(inline)
    draft, chance = (
        Draft.open((tmp_path if name == "inline" else EXAMPLES) / name),
        random.Random(name),
    )
    for _ in range(12):
        draft.select(chance.randrange(len(draft.script.steps)))
        draft.move(chance.randrange(len(draft.script.steps)))
        draft.add({"caption": 'A "quoted" \\ word'}) if chance.random() < 0.6 else draft.delete()
    draft.save(path := tmp_path / "copy.toml")
    again = Draft.open(path).script

    def plain(keys):
        return {k: v.resolve() if hasattr(v, "resolve") else v for k, v in keys.items()}

    assert [plain(step.keys) for step in again.steps] == [plain(s.keys) for s in draft.script.steps]
    assert plain(again.settings) == plain(draft.script.settings)


def test_marks_and_names_are_set_by_clicking_the_board(user, teller):
    def name_it(dialog):
        fill(dialog.findChild(QLineEdit), "Rayo")
        click(dialog.ok)

    teller.choose(2)
    teller.take("arrows")
    drag(teller.board, "h3", "g5")
    click(teller.page.stage.inks["red"])
    teller.touch("e6", "a1", "a1")
    teller.take("names")
    with user.answering(name_it):
        teller.touch("e4", "i1")
    teller.take("spotlight")
    teller.touch("h3", "c8", "a5", "a5")
    drag(teller.board, "f6", "e5")
    teller.take("zoom")
    drag(teller.board, "h2", "d6")
    assert teller.steps[2] == {
        "play": 2,
        "caption": "Knights.",
        "then": "green h3-g5, red e6",
        "names": {"i1": "Rayo"},
        "spotlight": "Rayo, c8, e5-f6",
        "zoom": "d2-h6",
    }
    click(teller.page.stage.done)
    teller.settle()
    board = teller.page.scenery.scene.board
    assert (len(board.pointers), len(board.spotlight), board.camera.span) == (1, 6, 5)
    teller.choose(0)
    assert not teller.page.stage.tools["arrows"].isEnabled()  # a card has no board


@pytest.mark.parametrize("drawings", [True, False])
def test_the_arrows_tool_shows_the_game_s_own_marks_as_the_film_does(user, script, drawings):
    def marks(board):
        return board.pointers, board.rings

    script.write_text(SCRIPT.replace("Nc8", "Nc8 {[%cal Rc8d6] [%csl Ye5]}"))
    user.open(script)
    user.workspace.story.set(drawings=drawings)
    teller = Teller(user)
    teller.choose(2)
    teller.take("arrows")
    drag(teller.board, "h3", "g5")
    teller.settle()
    assert teller.steps[2]["then"] == "green h3-g5" and "PGN" in teller.page.stage.hint.text()
    assert marks(teller.board.board) == marks(teller.page.scenery.scene.board)
    assert [*map(len, marks(teller.board.board))] == ([2, 1] if drawings else [1, 0])
    teller.add("Puzzle")
    assert marks(teller.board.board) == marks(teller.page.scenery.scene.board) == ((), ())


def test_a_what_if_is_made_by_playing_it(user, teller):
    teller.choose(2)
    teller.take("what_if")
    click(teller.page.stage.clear)
    teller.touch("i10", "h8", "d2", "d5", "a9", "a8")
    click(teller.page.stage.clear)
    assert teller.steps[3] == {"what_if": "2...Nh8 3.d5"} and teller.draft.selected == 3
    teller.settle()
    assert teller.page.player.preview.segment.moves == ("Nh8", "d5")
    user.key("Ctrl+Z")
    teller.settle()
    teller.touch("a2", "a3")
    assert teller.steps[3] == {"what_if": "2...Nh8 3.d5 a8 4.a3"}
    for _ in range(4):
        click(teller.page.stage.clear)
    assert len(teller.steps) == 3


def test_cards_moves_and_a_step_that_goes_wrong(user, teller):
    fields = teller.page.fields
    teller.choose(2)
    teller.add("Chapter")
    type_in(None, "The end")
    with user.answering(choose_file(EXAMPLES / "crown.png")):
        click(fields.picture.button)
    teller.add("Moves")
    assert teller.steps[3:] == [
        {"chapter": "The end", "picture": EXAMPLES / "crown.png"},
        {"play": "3w"},
    ]
    assert teller.page.staging.steps[3].scene.card.picture

    teller.choose(1)
    pick(fields.until, 0)
    teller.settle()
    assert [row.heading for row in teller.page.steps.rows[1:3]] == ["1.e5", "1...e6 – 2...Nc8"]
    viewport = teller.page.steps.viewport()
    QTest.mousePress(viewport, LEFT, PLAIN, teller.spot(1))
    QTest.mouseMove(viewport, teller.spot(2))
    QTest.mouseRelease(viewport, LEFT, PLAIN, teller.spot(2))
    teller.settle()
    assert [row.is_wrong for row in teller.page.steps.rows] == [False, False, True, False, False]
    assert "tep 3" in teller.page.notice.text() and teller.page.player.preview.movie.frames
    user.key("Ctrl+Z")
    teller.settle()
    assert not teller.page.notice.isVisible(), teller.page.notice.text()


def test_the_list_follows_the_film_as_it_plays(user, teller):
    teller.choose(1)
    user.key("Space") if teller.page.player.hasFocus() else click(teller.page.player.play_button)
    assert teller.page.player.preview.segment.step.number == 2
    user.qtbot.waitUntil(lambda: teller.draft.selected == 2, timeout=10_000)
    assert teller.page.steps.currentRow() == 2 and not teller.draft.modified


def test_an_unsaved_story_is_asked_about_and_recovered(start, script, home):
    user = start()
    user.open(script)
    Teller(user).choose(0)
    fill(user.window.story_page.steps.caption, "Not yet saved.")
    with user.answering(answer("Cancel", "story has changes")):
        user.key("Ctrl+Q")
    user.qtbot.waitUntil(lambda: bool(recovery.left_in(home, "story")))
    for each in home.glob("story-*.json"):  # as a crash leaves it: with no lock
        shutil.copy(each, home / "story-left.json")
    with user.answering(answer("Discard")):
        user.key("Ctrl+Q")

    user = start()
    with user.answering(answer("Recover", "tiny.toml")):
        user.window.begin(script)
    assert user.window.page == "story" and user.window.isWindowModified()
    user.key("Ctrl+S")
    assert script.read_text() == SCRIPT.replace(
        "# for now\n", '# for now\ncaption = "Not yet saved."\n'
    )
    user.qtbot.waitUntil(lambda: not recovery.left_in(home, "story"))


def test_a_voice_and_music_are_chosen_and_saved(user, teller, voice_file, script, tmp_path):
    def look(dialog):
        pick(dialog.voice, VOICE)
        click(dialog.files["music"].button)
        press(dialog, "OK")

    music = tmp_path / "tune.avi"
    Story(sound=True, size="64x64").play("e5 e6", x=0.2).movie().save(music)
    silent = teller.page.player.preview
    with user.answering(look, choose_file(music), timeout=ENGINE_MS):
        user.tool("look")
    teller.settle()
    sound = teller.page.player.preview.sound
    assert (
        not silent.sound.clips and sound.music and [clip.speech for clip in sound.clips] == [True]
    )
    user.key("Ctrl+S")
    assert 'music = "tune.avi"' in script.read_text() and len(heard(music))


def test_the_device_gets_the_sound_from_where_the_picture_is(monkeypatch):
    miniaudio = pytest.importorskip("miniaudio")
    played = []

    class Device(miniaudio.PlaybackDevice):
        """A real device that plays to nowhere, and keeps what it is given."""

        def __init__(self, *arguments):
            super().__init__(*arguments, backends=[miniaudio.Backend.NULL])

        def start(self, feed):
            def tapped():
                count = yield b""
                while True:
                    played.append((time.monotonic(), block := feed.send(count)))
                    count = yield block

            next(tap := tapped())
            super().start(tap)

    monkeypatch.setattr(miniaudio, "PlaybackDevice", Device)
    ramp = np.linspace(0, 0.5, 100 * RATE, dtype=np.float32)  # its level tells the time
    began = time.monotonic() - 40
    speaker = Speaker(Soundtrack((Clip(ramp, Fraction(0)),)), Fraction(100), began)
    deadline = time.monotonic() + 30
    while (
        not (loud := [each for each in played if any(each[1][:8])]) and time.monotonic() < deadline
    ):
        time.sleep(0.05)
    speaker.stop(5)
    when, block = loud[0]
    assert 200 * np.frombuffer(block, "<f4")[0] == pytest.approx(when - began, abs=0.5)


@pytest.fixture
def bare(user):
    user.play("e2 e5 e9 e6 i1 h3 b10 c8")
    user.menu("story", "Begin with")
    return Teller(user)


def stand_at(teller, ply):
    segment = [each for each in teller.page.player.preview.movie.segments if each.kind == "move"]
    teller.page.player.seek(segment[ply - 1].start_frame + 3)


def test_what_is_added_belongs_to_the_move_on_the_screen(user, bare):
    bare.choose(1)
    stand_at(bare, 2)
    bare.take("arrows")
    bare.settle()
    bare.touch("e6")
    bare.take("arrows")
    bare.settle()
    assert bare.steps[1:4] == [{"play": "1w"}, {"play": "1b", "then": "green e6"}, {"play": "2b"}]
    bare.choose(3)
    stand_at(bare, 3)
    bare.add("Words")
    assert bare.steps[3:6] == [{"play": "2w"}, {"caption": ""}, {"play": "2b"}]


def test_a_step_that_ends_sooner_loses_no_move_and_a_puzzle_turns_the_board_back(user, bare):
    bare.choose(1)
    pick(bare.page.fields.until, 0)
    bare.settle()
    assert bare.steps[1:3] == [{"play": "1w"}, {"play": "2b"}]
    bare.add("Puzzle")
    bare.add("Moves")
    turned = [each.step.view.flipped for each in bare.page.staging.steps]
    assert turned == [False, False, True, True, False, False]


def test_a_click_and_typing_write_a_caption_and_the_buttons_act_on_the_story(user, bare):
    def rename(dialog):
        fill(dialog.fields["White"], "Antonio")
        click(dialog.ok)

    bare.choose(1)
    type_in(None, "A fine start")
    with user.answering(rename):
        user.tool("tags")
    user.tool("flip")
    bare.settle()
    assert bare.steps[1]["caption"] == "A fine start" and bare.page.game.text() == "Antonio"
    assert bare.page.staging.steps[1].step.view.flipped and not user.workspace.flipped
    assert "White" not in user.game.tags
