import shutil
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageStat

from succession_chess import Movie, Options, UsageError, assets, parse_game
from succession_chess.render import Renderer, fonts, theme_names
from succession_chess.render.corners import Corners
from succession_chess.render.layout import Needs, arrange
from succession_chess.render.lettering import Style
from succession_chess.render.paragraphs import TextBox
from succession_chess.render.sprites import Box
from succession_chess.scene import Board, Camera, Scene, prose
from succession_chess.values import PRESETS
from tests.support import EXAMPLES

START = parse_game("1. e4 *")


def first_frame(game=START, **options):
    return Movie(game, **{"size": "320x320", "panel": False, "intro": 0, **options}).frame(1)


@pytest.mark.parametrize(
    "size", [*PRESETS.values(), (640, 360), (640, 480), (2560, 720), (240, 720)]
)
@pytest.mark.parametrize("room", ["move", "lines", "remarks", "prose"])
@pytest.mark.parametrize("evaluated", [False, True])
def test_the_parts_of_a_layout_stay_apart_and_inside_the_frame(size, room, evaluated):
    layout = arrange(size, Needs(10, evaluated, True, evaluated, room), Corners())
    parts = layout.parts
    assert {layout.board, layout.note, layout.near_player, layout.far_player} <= set(parts)
    assert all(box.within(layout.frame) == box for box in parts)
    assert all(one.within(other).empty for one, other in combinations(parts, 2))


@settings(max_examples=25)
@given(width=st.integers(16, 350), height=st.integers(16, 350), at=st.sampled_from([0, 2.9, 4, 9]))
def test_any_even_size_is_drawn(width, height, at):
    game = parse_game("{Hello.} 1. e4! {Words. [%eval 1] [%clk 0:01:00]} (1. d4) (1. c4) 1-0")
    assert Movie(game, size=(2 * width, 2 * height)).frame(at).size == (2 * width, 2 * height)


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("camera", [None, Camera((7, 2), 5)])
def test_squares_map_to_pixels_and_back(flipped, camera):
    grid = Renderer(Options()).grid(Scene(Board(10, "." * 100, flipped, camera=camera)))
    visible = [s for s in range(100) if grid.box_of(s).within(grid.box) == grid.box_of(s)]
    assert len(visible) == (25 if camera else 100)
    assert [grid.square_at(*grid.centre(square)) for square in visible] == visible
    assert grid.square_at(0, 0) is None


@pytest.mark.parametrize("size", [8, 10])
def test_a1_is_dark_and_at_the_bottom_left(size):
    renderer = Renderer(Options(size="400x400"))
    image = renderer.draw(Scene(Board(size, "." * 100)))
    assert image.getpixel((20, 380)) == renderer.kit.theme.dark_squares


WORDS = st.text("Wil é,.Жщ丁立人عא(1)♘⩲\u0301\x07\u202e🙂", max_size=120)


@given(text=WORDS, width=st.integers(60, 400), height=st.integers(30, 120))
def test_text_never_leaves_its_box(text, width, height):
    lettering, style = KIT.lettering, Style(20, (0, 0, 0))
    box = Box.sized(100, 100, width, height)
    block = TextBox(prose(text), {"prose": style}, box).typeset(lettering)
    for stamp in lettering.line(text, style, box) + block.stamps(lettering, box):
        if ink := stamp.sprite.image.getbbox():
            left, top = stamp.left, stamp.top
            inked = Box(left + ink[0], top + ink[1], left + ink[2], top + ink[3])
            assert inked.within(box.inset(-4)) == inked


KIT = Renderer(Options()).kit


def test_our_own_font_has_every_letter_of_our_three_languages():
    words = "".join(path.read_text("utf-8") for path in (assets.FOLDER / "text").glob("s*.toml"))
    assert set(fonts.Fonts(None, print).files_for(words).values()) == {fonts.OURS}


def test_with_no_font_for_a_name_there_is_a_notice_and_no_boxes(monkeypatch):
    monkeypatch.setattr(fonts, "_installed", list)
    notices = []
    image = Movie(START, white="丁立人", size="640x360", notify=notices.append).frame(0)
    assert [notice.kind for notice in notices] == ["render.no_font"]
    assert image.tobytes() == Movie(START, white="???", size="640x360").frame(0).tobytes()


def test_a_system_font_or_the_font_option_draws_chinese(monkeypatch):
    found = fonts.Fonts(None, print).files_for("丁")["丁"]
    if not found:
        pytest.skip("this machine has no Chinese font")
    from_system = Movie(START, white="丁立人", size="640x360").frame(0).tobytes()
    monkeypatch.setattr(fonts, "_installed", list)
    assert (
        Movie(START, white="丁立人", size="640x360", font=found.path).frame(0).tobytes()
        == from_system
    )
    assert Movie(START, white="丁立人", size="640x360").frame(0).tobytes() != from_system


@pytest.mark.parametrize("theme", theme_names())
def test_the_three_kinds_differ_even_in_grey(theme):
    movie = Movie(parse_game("1. e4 (1. e3) (1. d3) *"), size="640x360", theme=theme, intro=0)
    greys = [movie.frame(at).convert("L") for at in (0.9, 2.9, 5.9)]
    for one, other in combinations(greys, 2):
        contrast = ImageChops.difference(one, other).point(lambda level: level > 24)
        assert ImageStat.Stat(contrast).sum[0] > 1500


def test_a_users_theme_changes_what_it_names_and_keeps_its_base(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes('base = "forest"\r\ndark_squares = "#102030"\r\n'.encode("utf-16"))
    image = first_frame(theme=path)
    assert image.getpixel((20, 220)) == (16, 32, 48)
    assert image.getpixel((60, 220)) == first_frame(theme="forest").getpixel((60, 220))


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('dark-sqares = "red"', "did you mean “dark-squares”"),
        ('text = "blurple"', "text cannot be “blurple”"),
        ('base = "forrest"', "did you mean “forest”"),
        ("version = 2", "update the program"),
        ("text = “red”", "straight quotes"),
        ("text = #fff", "not valid TOML"),
    ],
)
def test_a_wrong_theme_is_named_with_what_would_be_right(tmp_path, text, advice):
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    with pytest.raises(UsageError, match=f"mine.toml.*{advice}"):
        first_frame(theme=tmp_path / "mine.toml")


def test_a_users_pieces_replace_ours_and_ours_fill_the_gaps(tmp_path):
    Image.new("RGB", (7, 7), (255, 0, 255)).save(tmp_path / "White_King.PNG")
    (tmp_path / "bK.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="9mm" height="9mm" viewBox="0 0 9 9">'
        '<rect width="9" height="9" fill="#0ff"/></svg>'
    )
    theirs, ours = first_frame(pieces=tmp_path), first_frame()
    assert [theirs.getpixel((180, y)) for y in (300, 20)] == [(255, 0, 255), (0, 255, 255)]
    assert ImageChops.difference(theirs, ours).getbbox() == (160, 0, 200, 320)


def test_wrong_pieces_and_fonts_are_named(tmp_path):
    with pytest.raises(UsageError, match=r"holds no pieces.*wK\.svg"):
        first_frame(pieces=tmp_path)
    shutil.copy(EXAMPLES / "opera.pgn", tmp_path / "wN.svg")
    with pytest.raises(UsageError, match=r"wN\.svg cannot be read as a piece"):
        first_frame(pieces=tmp_path)
    with pytest.raises(UsageError, match=r"wN\.svg cannot be read as a font"):
        first_frame(font=tmp_path / "wN.svg")
