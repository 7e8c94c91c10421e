"""A channel's look: its pictures, its corners, real transparency, and a phone's safe area."""

from itertools import combinations, permutations

import numpy as np
import pytest
from PIL import Image, ImageChops

from succession_chess import Movie, Options, SuccessionError, UsageError, parse_game, read_game
from succession_chess.render.corners import Corners, safe_area
from succession_chess.render.layout import Needs, arrange
from succession_chess.timeline.photos import photo_of
from succession_chess.values import PRESETS
from tests.support import EXAMPLES, ffmpeg

PINK, LIME = (255, 0, 255), (0, 255, 0)
CORNERS = ["top-left", "top-right", "bottom-left", "bottom-right"]
GAME = parse_game(
    '[White "Réti, Richard"][Black "Capablanca, José Raúl"] 1. Nf3 {A note. [%eval -0.8]} Nf6 *'
)
SHORT = {"x": 0.2, "intro": 0.2, "outro": 0.2, "fps": 10, "size": "640x360"}


def flat(path, colour, size=(60, 60)):
    Image.new("RGB", size, colour).save(path)
    return path


def where(image, colour):
    return np.all(np.asarray(image.convert("RGB")) == colour, axis=2)


def moments(movie):
    return [movie.frame((s.start_frame + s.frames - 1) / movie.options.fps) for s in movie.segments]


@pytest.mark.parametrize("size", PRESETS.values())
def test_nothing_lies_under_a_logo_or_a_camera(size):
    for logo, facecam in permutations(["", *CORNERS], 2):
        for squares in (8, 10):
            layout = arrange(size, Needs(squares, True, True, True), Corners(logo, facecam, 2))
            assert all(one.within(other).empty for one, other in combinations(layout.parts, 2))
            assert (layout.logo.empty, layout.facecam.empty) == (not logo, not facecam)
            assert layout.board.width > 0.4 * min(size)


@pytest.mark.parametrize("corner", CORNERS)
def test_a_logo_is_in_its_corner_from_the_first_card_to_the_last(tmp_path, corner):
    logo = flat(tmp_path / "logo.png", PINK)
    for frame in moments(Movie(GAME, logo=logo, logo_corner=corner, **SHORT)):
        rows, columns = np.nonzero(where(frame, PINK))
        assert len(rows) > 400
        assert np.all((rows < 90) if corner.startswith("top") else (rows > 270))
        assert np.all((columns < 160) if corner.endswith("left") else (columns > 480))


@pytest.mark.parametrize("corner", CORNERS)
def test_a_cameras_corner_shows_only_the_background(tmp_path, corner):
    ground = flat(tmp_path / "ground.png", LIME)
    rows = slice(0, 120) if corner.startswith("top") else slice(240, 360)
    columns = slice(0, 213) if corner.endswith("left") else slice(427, 640)
    for frame in moments(Movie(GAME, background=ground, facecam_corner=corner, **SHORT)):
        assert where(frame, LIME)[rows, columns].all()
        assert not where(frame, LIME).all()


def test_a_logo_and_a_camera_cannot_share_a_corner(tmp_path):
    with pytest.raises(UsageError, match="top-right"):
        Options(logo=flat(tmp_path / "logo.png", PINK), facecam_corner="top-right")


@pytest.mark.parametrize(
    ("name", "files", "chosen"),
    [
        ("Réti, Richard", ["reti.jpg", "tal.jpg"], "reti.jpg"),
        ("Nakamura,Hi", ["Hikaru_Nakamura.PNG"], "Hikaru_Nakamura.PNG"),
        ("Magnus Carlsen", ["carlsen-magnus.jpg", "carlsen.jpg"], "carlsen-magnus.jpg"),
        ("Polgar, Judit", ["Sofia Polgar.jpg", "Judit Polgar.jpg"], "Judit Polgar.jpg"),
        ("Polgar, Judit", ["Sofia Polgar.jpg"], None),
        ("Polgar", ["Sofia Polgar.jpg", "Judit Polgar.jpg"], None),
        ("Карпов, Анатолий", ["карпов.png"], "карпов.png"),
    ],
)
def test_a_photo_is_found_by_a_name_as_people_type_it(tmp_path, name, files, chosen):
    assert photo_of(name, [tmp_path / file for file in files]) == (chosen and tmp_path / chosen)


def test_a_photo_is_on_the_cards_and_the_panel_unless_names_are_off(tmp_path):
    flat(tmp_path / "Richard Reti.png", PINK)
    assert all(where(f, PINK).any() for f in moments(Movie(GAME, photos=tmp_path, **SHORT)))
    hidden = Movie(GAME, photos=tmp_path, player_names=False, **SHORT)
    assert not any(where(frame, PINK).any() for frame in moments(hidden))


@pytest.mark.parametrize("key", ["logo", "background", "photos"])
def test_a_missing_picture_is_named(tmp_path, key):
    with pytest.raises(SuccessionError, match="nowhere"):
        Movie(GAME, **{key: tmp_path / "nowhere"}).frame(0)


@pytest.mark.parametrize(("suffix", "decoder"), [("mov", "prores"), ("webm", "libvpx-vp9")])
def test_transparency_is_read_back_in_every_frame(tmp_path, suffix, decoder):
    movie = Movie(GAME, transparent=True, sound=True, **SHORT)
    movie.save(path := tmp_path / f"clear.{suffix}")
    raw = ffmpeg(path, "-f", "rawvideo", "-pix_fmt", "rgba", decoder=decoder)
    frames = np.frombuffer(raw, np.uint8).reshape(-1, 360, 640, 4).astype(int)
    assert len(frames) == movie.seconds * 10
    for number, frame in enumerate(frames):
        drawn = np.asarray(movie.frame((number + 0.5) / 10))
        assert (drawn[..., 3].min(), drawn[..., 3].max()) == (0, 255)
        assert np.abs(frame[..., 3] - drawn[..., 3]).mean() < 1
        assert np.abs(frame - drawn)[drawn[..., 3] == 255].mean() < 4
    assert any(ffmpeg(path, "-vn", "-f", "s16le"))


@pytest.mark.parametrize("suffix", ["mov", "webm"])
def test_a_transparent_hold_is_stored_once(tmp_path, suffix):
    sizes = []
    for outro in (1, 5):
        path = tmp_path / f"{outro}.{suffix}"
        Movie(GAME, transparent=True, **SHORT | {"outro": outro, "size": "320x180"}).save(path)
        sizes.append(path.stat().st_size)
    assert sizes[1] - sizes[0] < 40 * 100  # forty more frames cost only their index


def test_png_frames_keep_their_alpha(tmp_path):
    Movie(GAME, transparent=True, **SHORT).save(tmp_path / "frames.png")
    with Image.open(tmp_path / "frames" / "frame-000005.png") as frame:
        assert frame.getchannel("A").getextrema() == (0, 255)


@pytest.mark.parametrize("suffix", ["avi", "mp4", "gif"])
def test_a_format_with_no_alpha_is_refused_by_name(tmp_path, suffix):
    with pytest.raises(UsageError, match=f"(?i){suffix}"):
        Movie(GAME, transparent=True, **SHORT).save(tmp_path / f"clear.{suffix}")
    assert not list(tmp_path.iterdir())


def test_a_themes_clear_background_never_turns_black_in_silence(tmp_path):
    (theme := tmp_path / "clear.toml").write_text('background = "#00000000"')
    notices = []
    Movie(GAME, theme=theme, notify=notices.append, **SHORT).frame(0)
    assert ["--transparent" in notice.text("en") for notice in notices] == [True]


@pytest.mark.parametrize("name", ["opera", "sacrifice"])
def test_a_phones_own_buttons_cover_no_words_and_no_square(name):
    game = read_game(EXAMPLES / f"{name}.pgn")
    movie = Movie(game, size="360x640", from_=12, to=12, transparent=True, graph=False)
    safe = safe_area(arrange((360, 640), Needs(8, False, True), Corners()).frame)
    for frame in moments(movie):
        _, _, right, bottom = frame.getchannel("A").point(lambda a: a > 128).getbbox()
        assert right <= safe.right < 0.9 * 360
        assert bottom <= safe.bottom < 0.8 * 640


def test_a_lines_label_covers_no_square():
    game = parse_game("1. e4 (1. d4) *")
    for size in ("640x360", "400x400", "360x640"):
        layout = arrange(Options(size=size).size, Needs(8, False, False, label=True), Corners())
        assert not layout.label.empty and layout.label.within(layout.board).empty
        line, move = moments(Movie(game, size=size, panel=False, intro=0, outro=0))
        assert ImageChops.difference(line, move).crop(layout.label).getbbox()
