"""The preview, and the files that the window saves."""

from tests.gui.driver import (
    ENGINE_MS,
    answer,
    cancel_when,
    choose_file,
    click,
    drag,
    fill,
    pick,
    press,
)

# isort: split
# The driver comes first, as it skips this module where Qt cannot be loaded.


import threading

import cv2
import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint

from succession_chess.export import Movie
from succession_chess.export.thumbnail import thumbnail
from succession_chess.gui.look.images import to_qt
from succession_chess.gui.state import animation, library, saving
from succession_chess.gui.state.tasks import Progress
from succession_chess.gui.state.workspace import texts_in
from succession_chess.options import Options
from succession_chess.pgn import parse_game, read_game
from succession_chess.render import Renderer
from tests.processes import no_process_left
from tests.support import EXAMPLES, succession

LINES = "1. e5 (1. d5) (1. f5) e6 2. Nh3 *"


def read_back(path, *numbers):
    """The video's codec and length, by OpenCV, and some of its frames."""
    video, count, frames = cv2.VideoCapture(str(path)), 0, []
    codec = int(video.get(cv2.CAP_PROP_FOURCC)).to_bytes(4, "little")
    while video.grab():
        if count in numbers:
            frames.append(video.retrieve()[1][..., ::-1])
        count += 1
    video.release()
    return codec, count, frames


def settled(user, background):
    user.qtbot.waitUntil(lambda: not background.busy, timeout=20_000)


def signals_in(frame):
    theme = Renderer(Options()).kit.theme
    near = {
        tone: (np.abs(frame.astype(int) - theme.ink(tone)).max(axis=2) < 30).sum()
        for tone in ("secondary", "tertiary")
    }
    return [tone for tone, pixels in near.items() if pixels > 2000]


def test_the_designers_whole_job(user, tmp_path):
    user.menu("languages", "Español")
    user.menu("new", "Ajedrez de Sucesión")
    user.play("e2 e5")
    user.tool("back")
    drag(user.board, "d2", "d5")
    user.tool("back")
    user.play("f2 f5")
    user.tool("to_main_line")
    user.play("e9 e6")
    assert user.moves == ["1.e5", "1.d5", "1.f5", "1...e6"]

    user.tool("preview")
    fill(user.window.animation_page.timing.unit, "0,5")
    settled(user, user.window.animation_page.building)
    assert user.window.animation_page.length.text() == "0:09.5"
    for choice in ("signalled", "unsignalled"):

        def save(dialog, choice=choice):
            assert dialog.format.currentText() == "AVI (Xvid)"
            click(dialog.timing.choices[choice])
            fill(dialog.place, tmp_path / choice)
            press(dialog, "Guardar")

        with user.answering(save, answer("Aceptar", f"{choice}.avi")):
            user.tool("export")

    ends = 74, 104, 149  # of the tertiary line, the secondary and the move, after a 2 s intro
    for name, expected in (
        ("signalled", [["tertiary"], ["secondary"], []]),
        ("unsignalled", [[]] * 3),
    ):
        codec, count, frames = read_back(tmp_path / f"{name}.avi", *ends)
        assert (
            codec in (b"XVID", b"FMP4") and b"XVID" in (tmp_path / f"{name}.avi").read_bytes()[:400]
        )
        assert count == 285
        assert list(map(signals_in, frames)) == expected
        assert all(np.abs(frames[0].astype(int) - other).max() > 100 for other in frames[1:])

    with user.answering(choose_file(tmp_path / "partida.pgn")):
        user.tool("save")
    for name, flag in (("signalled", "--marks"), ("unsignalled", "--no-marks")):
        twin = tmp_path / "twin.avi"
        flags = "-x", "0.5", flag, "--lang", "es", "--force"
        assert succession("render", tmp_path / "partida.pgn", "-o", twin, *flags).returncode == 0
        assert twin.read_bytes() == (tmp_path / f"{name}.avi").read_bytes()


def test_the_preview_plays_scrubs_and_follows_its_options(user):
    user.paste(LINES)
    user.tool("preview")
    page = user.window.animation_page
    user.qtbot.waitUntil(lambda: bool(page.player.preview and page.player.preview.frame > 3))
    user.key("Space")
    assert not page.player.preview.playing and page.length.text() == "0:17.0"
    click(page.player.scrubber, QPoint(round(page.player.scrubber.x_of(130)), 16))
    assert page.player.preview.segment.kind == "secondary"
    assert page.player.screen_view.image == to_qt(
        Movie(parse_game(LINES)).frame(page.player.preview.seconds)
    )
    fill(page.timing.unit, "2.5")
    settled(user, page.building)
    assert page.length.text() == "0:35.0" and page.player.preview.segment.kind == "secondary"
    click(page.timing.choices["game_only"])
    click(page.switches["cards"])
    settled(user, page.building)
    assert page.length.text() == "0:22.5"
    user.tool("forward")
    assert page.player.preview.segment.moves == ("e6",)


def test_the_window_answers_while_a_timeline_is_built_and_the_last_choice_wins(user, monkeypatch):
    def slow_movie(*arguments, **named):
        assert threading.current_thread() is not threading.main_thread()
        assert gate.wait(20)
        return Movie(*arguments, **named)

    def save(dialog):
        assert dialog.length.text() == "…"
        gate.set()
        settled(user, dialog.measuring)
        assert dialog.length.text() == "0:29.0"
        click(dialog.cancel)

    gate, page = threading.Event(), user.window.animation_page
    monkeypatch.setattr(animation, "Movie", slow_movie)
    user.paste(LINES)
    user.tool("preview")
    fill(page.timing.unit, "3")
    fill(page.timing.unit, "2")
    assert not page.player.preview and page.length.text() == "…"
    gate.set()
    settled(user, page.building)
    assert page.length.text() == "0:29.0" and page.player.preview.playing
    gate.clear()
    with user.answering(save):
        user.tool("export")


def test_the_playhead_keeps_real_time_and_stops_at_the_end():
    preview = animation.preview(LINES, Options(), Progress())
    preview.play(100)
    preview.advance(104.5)
    assert preview.frame == 135
    preview.advance(200)
    assert (preview.frame, preview.playing) == (509, False)
    preview.play(300)
    assert preview.frame == 0


def test_format_size_theme_range_and_flip_give_the_command_lines_file(user, tmp_path):
    def save(dialog):
        pick(dialog.format, "gif")
        pick(dialog.picture.size, "square")
        pick(dialog.picture.theme, "forest")
        click(dialog.timing.choices["game_only"])
        fill(dialog.timing.unit, "0.1")
        fill(dialog.first, 3)
        fill(dialog.last, 2)
        settled(user, dialog.measuring)
        assert not dialog.ok.isEnabled() and "--" not in dialog.fault.text()
        fill(dialog.last, 3)
        settled(user, dialog.measuring)
        fill(dialog.place, ours)
        click(dialog.ok)

    ours, theirs, source = tmp_path / "ours.gif", tmp_path / "theirs.gif", EXAMPLES / "opera.pgn"
    ours.write_text("an older file")
    user.open(source)
    user.tool("flip")
    with user.answering(save, answer("Replace"), answer("OK", "ours.gif")):
        user.key("Ctrl+E")
    flags = "--size", "square", "--theme", "forest", "--variations", "none", "-x", "0.1", "--flip"
    flags += "--from", "3", "--to", "3"
    assert succession("render", source, "-o", theirs, *flags).returncode == 0
    assert ours.read_bytes() == theirs.read_bytes()


def test_all_games_are_saved_as_they_stand_and_a_bad_one_is_named(user, tmp_path):
    def save(dialog):
        pick(dialog.scope, "all")
        fill(dialog.timing.unit, "0.1")
        fill(dialog.place, tmp_path / "videos")
        click(dialog.ok)

    path = tmp_path / "three.pgn"
    path.write_text('[White "A"] 1. e4 *\n[White "B"] 1. Kz9 ( *\n[White "C"] 1. d4 *')
    user.open(path)
    user.key("End")
    user.play("e7 e5")
    with user.answering(save, answer("OK", "Game 2 was left out")):
        user.tool("export")
    lengths = {video.name: read_back(video)[1] for video in (tmp_path / "videos").iterdir()}
    assert lengths == {"001-A.avi": 168, "003-C.avi": 159}


@pytest.mark.parametrize("by_closing", [False, True])
def test_an_export_is_cancelled_and_leaves_nothing(user, tmp_path, by_closing):
    def save(dialog):
        pick(dialog.picture.size, "1080p")
        fill(dialog.place, folder / "long.webm")
        click(dialog.ok)

    (folder := tmp_path / "out").mkdir()
    user.open(EXAMPLES / "succession.pgn")
    stop = cancel_when(lambda dialog: dialog.bar.value() > 0, by_closing and user.window.close)
    with no_process_left(), user.answering(save, stop):
        user.tool("export")
    assert not list(folder.iterdir())
    assert user.window.isVisible() != by_closing


@pytest.mark.parametrize("cores", [1, 2])
def test_all_games_are_cancelled_in_mid_game_and_leave_nothing(user, tmp_path, monkeypatch, cores):
    def save(dialog):
        pick(dialog.scope, "all")
        pick(dialog.picture.size, "1080p")
        pick(dialog.format, "webm")
        fill(dialog.place, folder)
        click(dialog.ok)

    def all_at_work():
        return user.window.chores.bar.value() > 0 and len(list(folder.iterdir())) >= cores

    monkeypatch.setattr(saving, "usable_cores", lambda: cores)
    folder, path = tmp_path / "out", tmp_path / "three.pgn"
    path.write_bytes((EXAMPLES / "succession.pgn").read_bytes() * 3)
    user.open(path)
    with no_process_left():
        with user.answering(save):
            user.tool("export")
        user.qtbot.waitUntil(all_at_work, timeout=60_000)
        user.play("d2 d5")  # the window is his meanwhile
        assert user.document.node.san() == "d5"
        click(user.window.chores.cancel)
        user.qtbot.waitUntil(lambda: not user.window.chores.isVisible(), timeout=60_000)
    assert not list(folder.iterdir())


@pytest.mark.parametrize("format", ["gif", "png"])
def test_the_games_that_are_left_to_save_keep_their_names_and_their_letters(tmp_path, format):
    texts = texts_in('[White "A.B"] 1. e4 *\n[White "A"] 1. Cf3 *\n[White "C"] 1. Кf3 *')
    paths = saving.paths_for(texts, tmp_path / "ours", format)
    jobs, progress = list(zip(texts, paths, strict=True)), Progress()
    options = Options(size="64x64", fps=2, x=0.5, lang="es")
    assert saving.games([], options, progress) == ([], [])
    exported = saving.games(jobs[::2], options, progress)
    assert (
        exported == ([each for path in paths for each in saving.existing(path, options)], [])
        and len(exported.paths) == 2
    )
    assert saving.games(jobs[1:2], options, progress).remarks == []
    assert progress.done == progress.total
    if format == "gif":
        for text, path in jobs:
            alone = Movie(library.read(text, "es").game, options).save(tmp_path / path.name)
            assert path.read_bytes() == alone.read_bytes()


def test_a_place_that_cannot_be_written_keeps_the_dialog_open(user, tmp_path):
    def save(dialog):
        fill(dialog.place, tmp_path / "absent" / "game.avi")
        click(dialog.ok)
        assert dialog.isVisible()
        click(dialog.cancel)

    with user.answering(save, answer("OK", "absent")):
        user.tool("export")


def test_the_preview_starts_from_the_move_on_the_board(user):
    user.paste("1. e4 e5 2. Nf3 (2. f4 exf4) Nc6 3. Bb5 *")
    page = user.window.animation_page
    for keys, ply, kind in (("Right Right", 2, "move"), ("Right Down Right", 3, "secondary")):
        user.key(*keys.split(), "F5")
        settled(user, page.building)
        assert (page.player.preview.segment.ply, page.player.preview.segment.kind) == (ply, kind)
        user.key("F2")


ESSAY = " ".join(f"This is sentence number {n} of a very long note." for n in range(30))


def test_what_is_cut_is_named_and_given_time_in_one_click(user):
    def in_the_dialog(dialog):
        settled(user, dialog.measuring)
        said = dialog.warnings.words.text()
        assert "1 comment is cut short, at 1...e5" in said
        assert "1 variation is not played to its end, at 2.Nf3" in said
        short = dialog.length.text()
        click(dialog.warnings.button)
        settled(user, dialog.measuring)
        assert not dialog.warnings.isVisible() and dialog.length.text() > short
        click(dialog.cancel)

    user.paste(f"1. e4 e5 {{{ESSAY}}} 2. Nf3 (2. f4 exf4 3. Nf3 g5 4. h4) *")
    with user.answering(in_the_dialog):
        user.tool("export")
    user.key("F5")
    page = user.window.animation_page
    assert page.switches["whole_lines"].isChecked() and page.switches["time_to_read"].isChecked()


def test_a_note_is_not_cut_while_its_box_has_room():
    note = " ".join(f"Sentence {n} has these eleven short words in it, all told." for n in range(4))
    preview = animation.preview(f"1. e4 {{{note}}} *", Options(), Progress())
    assert "…" not in [
        word.text for word in preview.movie._timeline.picture_at(140).panel.note.text
    ]
    assert animation.warnings(preview) == ["1 comment passes too fast to read, at 1.e4."]


def test_a_channel_s_look_reaches_the_file_and_the_thumbnail_but_not_the_board(user, tmp_path):
    def look(dialog):
        click(dialog.files["logo"].button)
        pick(dialog.camera, "top-right")
        click(dialog.ok)
        pick(dialog.camera, "bottom-left")
        click(dialog.switches["description"])
        click(dialog.ok)

    def film(dialog):
        click(dialog.look)
        fill(dialog.timing.unit, "0.1")
        fill(dialog.place, tmp_path / "ours")
        settled(user, dialog.measuring)
        click(dialog.ok)

    def poster(dialog):
        pick(dialog.kind, "thumbnail")
        fill(dialog.words, "Mate!")
        fill(dialog.place, tmp_path / "ours")
        click(dialog.ok)

    (game := tmp_path / "game.pgn").write_text("1. f3 e5 2. g4?? Qh4# 0-1")
    user.open(game)
    board, logo = user.board.grab().toImage(), EXAMPLES / "crown.png"
    clash = answer("OK", "corner")
    with user.answering(film, look, choose_file(logo), clash, answer("OK", "ours.avi")):
        user.tool("export")
    with user.answering(poster, answer("OK", "ours.png")):
        user.tool("export")
    assert user.board.grab().toImage() == board
    flags = "--logo", logo, "--facecam-corner", "bottom-left", "--description", "-x", "0.1"
    succession("render", game, "-o", tmp_path / "theirs.avi", *flags, "--lang", "en")
    for kind in ("avi", "txt"):
        assert (tmp_path / f"ours.{kind}").read_bytes() == (
            tmp_path / f"theirs.{kind}"
        ).read_bytes()
    expected = thumbnail(read_game(game), text="Mate!", logo=logo, facecam_corner="bottom-left")
    assert Image.open(tmp_path / "ours.png").tobytes() == expected.tobytes()


def test_highlights_are_saved_in_the_background(user, tmp_path):
    def save(dialog):
        pick(dialog.kind, "highlights")
        assert dialog.path == tmp_path / "mate-clips" and dialog.format.currentData() == "mp4"
        click(dialog.ok)

    (game := tmp_path / "mate.pgn").write_text('[FEN "6k1/5ppp/8/8/8/8/5PPP/4R1K1 w - - 0 1"] *')
    user.open(game)
    with user.answering(save, answer("OK", "1 animation is saved"), timeout=ENGINE_MS):
        user.tool("export")
    (clip,) = (tmp_path / "mate-clips").iterdir()
    assert clip.name.endswith("1w.mp4") and read_back(clip, 0)[2][0].shape == (1920, 1080, 3)
