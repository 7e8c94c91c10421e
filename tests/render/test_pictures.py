"""Users' picture files, on cards and as pieces."""

import base64
import io
import os
import shutil
import struct
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps

from succession_chess import Options, SuccessionError
from succession_chess.render import Renderer, fonts, pictures
from succession_chess.render.cards import picture
from succession_chess.render.pieces import PieceSet
from succession_chess.scene import Card, Scene

pytestmark = pytest.mark.filterwarnings("error")

RAMP = np.tile(np.arange(0, 256, 16), (16, 1))
GREY = Image.fromarray(RAMP.astype(np.uint8))


def on_card(path, side=16):
    return picture(path, side, side).image


def as_piece(path, side=16):
    """Pillow goes by a file's content, so a piece may be any picture under a piece's name."""
    folder = path.parent / "pieces"
    folder.mkdir(exist_ok=True)
    shutil.copy(path, folder / ("wK.svg" if path.suffix == ".svg" else "wK.png"))
    return PieceSet(folder).sprite("K", side).image


both_ways = pytest.mark.parametrize("shown", [on_card, as_piece])


def distance(one, other):
    return np.abs(np.asarray(one, int) - np.asarray(other.convert("RGBA"), int)).max()


def png_header(width, height):
    """A PNG with no pixels in it: whatever tried to decode it would call it damaged."""
    chunks = b"IHDR" + struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0), b"IDAT"
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def svg(body, size='width="9" height="9"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'


SAVED = {
    **{f"{mode}.png": GREY.convert(mode) for mode in ("L", "LA", "P", "RGB", "RGBA")},
    **{f"{mode}.tif": GREY.convert(mode) for mode in ("CMYK", "I", "F")},
    "PA.tif": GREY.convert("P").convert("PA"),
    "LAB.tif": GREY.convert("RGB").convert("LAB"),
    "CMYK.jpg": GREY.convert("CMYK"),
    "YCbCr.jpg": GREY.convert("YCbCr"),
    "P.gif": GREY,
    "RGB.bmp": GREY.convert("RGB"),
    "16.png": Image.fromarray((RAMP * 257).astype(np.uint16)),
    "16.pgm": Image.fromarray((RAMP * 257).astype(np.uint16)),
    "16-big-endian.tif": Image.frombytes("I;16B", (16, 16), (RAMP * 257).astype(">u2").tobytes()),
    "16-in-32.tif": Image.fromarray((RAMP * 257).astype(np.int32)),
    "unit.tif": Image.fromarray((RAMP / 255).astype(np.float32)),
}


@both_ways
@pytest.mark.parametrize("name", SAVED)
def test_a_picture_looks_the_same_however_it_was_saved(tmp_path, shown, name):
    SAVED[name].save(tmp_path / name)
    assert distance(shown(tmp_path / name), GREY) <= (6 if "jpg" in name else 1)


@both_ways
def test_a_dark_16_bit_picture_stays_dark(tmp_path, shown):
    Image.fromarray(RAMP.astype(np.uint16)).save(tmp_path / "a.png")
    assert distance(shown(tmp_path / "a.png"), Image.new("L", (16, 16))) <= 1


@both_ways
@pytest.mark.parametrize(
    ("name", "clear"), [("16.png", 16 * 257), ("L.png", 16), ("P.png", 16), ("RGB.png", (16,) * 3)]
)
def test_a_transparent_colour_stays_transparent(tmp_path, shown, name, clear):
    SAVED[name].save(tmp_path / name, transparency=clear)
    assert [shown(tmp_path / name).getpixel((x, 0))[3] for x in range(3)] == [255, 0, 255]


@both_ways
@pytest.mark.parametrize("suffix", ["png", "jpg", "tif", "webp"])
def test_a_photo_is_turned_upright(tmp_path, shown, suffix):
    stored = GREY.copy()
    stored.paste(128, (0, 0, 16, 8))
    for orientation in range(1, 9):
        path = tmp_path / f"{orientation}.{suffix}"
        stored.getexif()[ExifTags.Base.Orientation] = orientation
        stored.save(path, exif=stored.getexif(), **({} if suffix == "tif" else {"quality": 100}))
        assert distance(shown(path), ImageOps.exif_transpose(stored)) <= 6


def test_a_photo_on_its_side_fills_its_place(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (3000, 1000)).save(tmp_path / "a.jpg", exif=exif)
    assert picture(tmp_path / "a.jpg", 400, 900).image.size == (300, 900)


@pytest.mark.parametrize("suffix", ["png", "jpg"])
def test_damaged_metadata_does_not_spoil_a_photo(tmp_path, suffix):
    GREY.save(tmp_path / f"a.{suffix}", exif=b"Exif\0\0II*\0\x08\0\0\0\x09", icc_profile=b"junk")
    assert distance(on_card(tmp_path / f"a.{suffix}"), GREY) <= 6


def test_a_colour_profile_is_obeyed(tmp_path):
    ordinary = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = ordinary.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    Image.new("RGBA", (16, 16), "#ff000080").save(tmp_path / "a.png", icc_profile=swapped)
    assert distance(on_card(tmp_path / "a.png"), Image.new("RGBA", (16, 16), "#0000ff80")) <= 2


def test_shrinking_in_strips_leaves_no_seams(tmp_path):
    whole = Image.radial_gradient("L").resize((2311, 1999))
    whole.save(tmp_path / "a.png", compress_level=1)
    shown = on_card(tmp_path / "a.png", 300)
    assert distance(shown, whole.resize((300, 259), Image.Resampling.LANCZOS)) <= 2


def test_a_large_jpeg_is_decoded_small_and_once_for_all_small_sizes(tmp_path, monkeypatch):
    Image.new("L", (8000, 6000), 99).save(tmp_path / "a.jpg")
    decoded, reduced = [], pictures._reduced
    monkeypatch.setattr(
        pictures, "_reduced", lambda image, by: decoded.append(image.size) or reduced(image, by)
    )
    for side in 8, 90, 180:
        assert on_card(tmp_path / "a.jpg", side).getpixel((0, 0)) == (99, 99, 99, 255)
    assert decoded == [(1000, 750)]


@both_ways
@pytest.mark.parametrize("size", [(7100, 7100), (13000, 13000), (40000, 40000), (1, 70000)])
def test_a_huge_picture_is_refused_unread(tmp_path, shown, size):
    (tmp_path / "a.png").write_bytes(png_header(*size))
    with pytest.raises(SuccessionError, match=r"\.png is too large.* 50 megapixels"):
        shown(tmp_path / "a.png")


@both_ways
def test_a_huge_picture_within_a_drawing_is_refused(tmp_path, shown):
    huge = png_header(13000, 13000)
    (tmp_path / "huge.png").write_bytes(huge)
    for link in tmp_path / "huge.png", f"data:image/png;base64,{base64.b64encode(huge).decode()}":
        (tmp_path / "a.svg").write_text(svg(f'<image href="{link}"/>'), encoding="utf-8")
        with pytest.raises(SuccessionError, match=r"\.svg is too large"):
            shown(tmp_path / "a.svg")


@both_ways
def test_a_drawing_of_any_size_is_drawn_at_the_size_needed(tmp_path, shown):
    Image.new("RGB", (2, 2), "red").save(png := io.BytesIO(), "png")
    link = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    size = 'width="1e6" height="1e6"'
    (tmp_path / "a.svg").write_text(svg(f'<image {size} href="{link}"/>', size))
    assert distance(shown(tmp_path / "a.svg"), Image.new("RGB", (16, 16), "red")) == 0


def test_a_drawing_of_too_many_bytes_is_refused(tmp_path):
    (tmp_path / "a.svg").write_text(svg(" " * 20_000_000))
    with pytest.raises(SuccessionError, match="20 MB"):
        on_card(tmp_path / "a.svg")


@both_ways
@pytest.mark.parametrize(
    "data", [b"", png_header(9, 9), b"%!PS-Adobe-3.0\n%%BoundingBox: 0 0 9 9\n"]
)
def test_what_is_no_picture_is_named(tmp_path, shown, data):
    (tmp_path / "a.png").write_bytes(data)
    with pytest.raises(SuccessionError, match=r"\.png cannot be read"):
        shown(tmp_path / "a.png")


def replace(path, write):
    """As a copy does that keeps the date."""
    before = path.stat()
    write(spare := path.with_stem("spare"))
    os.utime(spare, ns=(before.st_atime_ns, before.st_mtime_ns))
    spare.replace(path)


def test_an_edited_picture_or_piece_is_read_again(tmp_path):
    path, renderer = tmp_path / "wK.png", Renderer(Options(size="320x180"))
    path.touch()
    for colour in (255, 0, 0), (0, 0, 255):
        replace(path, Image.new("RGB", (8, 8), colour).save)
        assert renderer.draw(Scene(None, card=Card(picture=path))).getpixel((80, 90)) == colour
        assert PieceSet(tmp_path).sprite("K", 8).image.getpixel((4, 4))[:3] == colour


def test_an_edited_theme_is_read_again(tmp_path):
    for colour in "#102030", "#302010":
        (tmp_path / "a.toml").write_text(f'background = "{colour}"')
        image = Renderer(Options(theme=tmp_path / "a.toml")).draw(Scene(None))
        assert image.getcolors()[0][1] == Image.new("RGB", (1, 1), colour).getpixel((0, 0))


@pytest.mark.skipif(os.name == "nt", reason="Windows does not replace a font that is in use")
def test_a_replaced_font_is_read_again(tmp_path):
    def drawn(font):
        return Renderer(Options(font=font)).draw(Scene(None, card=Card(headline="אבג"))).tobytes()

    hebrew = (p for p in fonts._installed() if fonts._drawn_by(fonts.FileVersion.of(p), ["א"]))
    first = next(hebrew, None)
    second = next((path for path in hebrew if drawn(path) != drawn(first)), None)
    if not second:
        pytest.skip("this machine has no two Hebrew fonts")
    mine = shutil.copy(first, tmp_path / "mine.ttf")
    assert drawn(mine) == drawn(first)
    replace(mine, lambda spare: shutil.copy(second, spare))
    assert drawn(mine) == drawn(second)
