"""A storyboard: a thumbnail for each segment, under a coloured bar of the whole video."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PIL import Image

from succession_chess.render.canvas import painted
from succession_chess.render.kit import Kit
from succession_chess.render.lettering import Style
from succession_chess.render.shapes import plate
from succession_chess.render.sprites import Box
from succession_chess.render.theme import Colour

_MARGIN, _GAP, _CAPTION, _TOP = 24, 12, 32, 110


class Tile(NamedTuple):
    kind: str
    time: str
    text: str


def draw_storyboard(
    kit: Kit,
    heading: str,
    spans: Sequence[tuple[str, int]],
    tiles: Sequence[Tile],
    pictures: Iterable[Image.Image],
    shape: tuple[int, int],
) -> Image.Image:
    """`spans` is each segment's kind and frames; `pictures` has one of `shape` for each tile."""
    scale = (320 if len(tiles) <= 300 else 200) / max(shape)
    width, height = (max(1, round(side * scale)) for side in shape)
    across, down = max(width, 150) + _GAP, height + _CAPTION + _GAP
    columns = max(4, min(len(tiles), max(1992 // across, math.isqrt(len(tiles)) // 2)))
    size = (
        2 * _MARGIN + columns * across - _GAP,
        _TOP + math.ceil(len(tiles) / columns) * down + _GAP,
    )
    title, rest = Box(0, 0, *size).inset(_MARGIN, 14).cut_top(40, 6)
    stamps = kit.lettering.line(heading, Style(24, kit.theme.text, 700), title)
    bar, total, done = rest.cut_top(30)[0], sum(frames for _, frames in spans), 0
    for kind, frames in spans:
        span = Box.sized(
            bar.left + bar.width * done / total, bar.top, bar.width * frames / total, 30
        )
        gap = 1 if span.width > 5 else 0
        stamps += plate(span.cut_right(gap)[1], _colour(kit, kind))
        done += frames
    corners = [
        (_MARGIN + n % columns * across, _TOP + n // columns * down) for n in range(len(tiles))
    ]
    for tile, (left, top) in zip(tiles, corners, strict=True):
        stripe, words = Box.sized(left, top + height, across - _GAP, _CAPTION).cut_top(5)
        time, text = words.cut_left(62)
        stamps += plate(stripe, _colour(kit, tile.kind))
        stamps += kit.lettering.line(tile.time, Style(15, kit.theme.text, 700), time)
        stamps += kit.lettering.line(tile.text, Style(14, kit.theme.muted), text, floor=0.85)
    sheet = painted(stamps, Box(0, 0, *size), kit.theme.surface)
    for picture, corner in zip(pictures, corners, strict=True):
        small = picture.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=2)
        sheet.paste(small, corner, small if small.mode == "RGBA" else None)
    return sheet


def _colour(kit: Kit, kind: str) -> Colour:
    return kit.theme.ink(kind) if kind in ("move", "secondary", "tertiary") else kit.theme.muted
