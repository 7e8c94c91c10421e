"""Pictures for Qt: the renderer's images, the pieces, and the window's own line icons."""

from functools import cache, lru_cache

import resvg_py
from PIL.Image import Image
from PySide6.QtGui import QIcon, QImage, QPixmap

from succession_chess import assets
from succession_chess.gui.look.colours import PALETTE
from succession_chess.render.pieces import PieceSet

ICONS = {
    "new": "M6 3h8l5 5v13H6zM14 3v5h5M12.5 11.5v6M9.5 14.5h6",
    "open": "M3 19V5h6l2 2.5h8V11M3 19l3-8h16l-3 8z",
    "save": "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-6h8v6",
    "undo": "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
    "redo": "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
    "flip": "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
    "start": "M17 6l-6 6 6 6M7 6v12",
    "back": "M15 6l-6 6 6 6",
    "forward": "M9 6l6 6-6 6",
    "end": "M7 6l6 6-6 6M17 6v12",
    "return": "M9 9L4 14l5 5M4 14h11a4 4 0 0 0 4-4V5",
    "promote": "M12 19V5M6 11l6-6 6 6",
    "demote": "M12 5v14M6 13l6 6 6-6",
    "delete": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
    "play": "M8 5l11 7-11 7z",
    "pause": "M7 5h2.5v14H7zM14.5 5H17v14h-2.5z",
    "plus": "M12 5v14M5 12h14",
    "film": "M3 5h18v14H3zM7 5v14M17 5v14M3 9.7h4M3 14.3h4M17 9.7h4M17 14.3h4",
    "board": "M4 4h16v16H4zM4 12h16M12 4v16",
    "clock": "M12 5a8 8 0 1 0 .01 0zM12 9v4l2.5 2M9.5 2h5",
    "chart": "M4 4v16h16M7.5 15l4-5 3 3L20 6",
    "chip": "M7 7h10v10H7zM10 3v4M14 3v4M10 17v4M14 17v4M3 10h4M3 14h4M17 10h4M17 14h4",
    "story": "M12 6.5C10 5 7 4.5 3 5v13.5c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5V20",
    "sound": "M4 9.5h3.5L12 5v14l-4.5-4.5H4zM15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
    "arrows": "M5 19L19 5M10 5h9v9",
    "spotlight": "M12 8a4 4 0 1 0 .01 0zM12 2v2.5M12 19.5V22M2 12h2.5M19.5 12H22",
    "zoom": "M10.5 4a6.5 6.5 0 1 0 .01 0zM15.5 15.5L21 21M8 10.5h5M10.5 8v5",
    "names": "M4 19L9.5 5 15 19M6 14.5h7M18 19h3",
    "what_if": "M7 21V3M7 15c0-5 10-3 10-9M14 8.5L17 5.5l3 3",
    "tag": "M4 4h8l9 9-8 8-9-9zM8.5 8.5h.01",
}
_FILLED = ("play", "pause")
_SIDES = (18, 36, 72)


def to_qt(image: Image, ratio: float = 1) -> QImage:
    """`ratio` is the screen's pixels for each of Qt's."""
    raw, layout = "RGBX", QImage.Format.Format_RGBX8888
    if image.mode == "RGBA":
        raw, layout = "RGBA", QImage.Format.Format_RGBA8888
    data = image.tobytes("raw", raw)
    converted = QImage(data, image.width, image.height, 4 * image.width, layout).copy()
    converted.setDevicePixelRatio(ratio)
    return converted


@lru_cache(maxsize=256)
def piece_image(piece: str, side: int, ratio: float) -> QImage:
    return to_qt(_pieces().sprite(piece, side * ratio).image, ratio)


def piece_icon(piece: str, side: int, ratio: float) -> QIcon:
    return QIcon(QPixmap.fromImage(piece_image(piece, side, ratio)))


def icon(name: str, shade: str = "text", checked: str = "") -> QIcon:
    made, Mode, State = QIcon(), QIcon.Mode, QIcon.State
    for paint, mode, state in (
        (shade, Mode.Normal, State.Off),
        (checked or shade, Mode.Normal, State.On),
        ("faint", Mode.Disabled, State.Off),
    ):
        for side in _SIDES:
            made.addPixmap(QPixmap.fromImage(_stroked(name, PALETTE[paint], side)), mode, state)
    return made


def program_icon() -> QIcon:
    made, svg = QIcon(), (assets.FOLDER / "icon.svg").read_text(encoding="utf-8")
    for side in (16, 32, 64, 256):
        made.addPixmap(QPixmap.fromImage(_rasterised(svg, side)))
    return made


@cache
def _pieces() -> PieceSet:
    return PieceSet()


@cache
def _stroked(name: str, paint: str, side: int) -> QImage:
    fill = paint if name in _FILLED else "none"
    return _rasterised(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{ICONS[name]}" '
        f'fill="{fill}" stroke="{paint}" stroke-width="1.9" stroke-linecap="round" '
        'stroke-linejoin="round"/></svg>',
        side,
    )


def _rasterised(svg: str, side: int) -> QImage:
    png = resvg_py.svg_to_bytes(svg, width=side, height=side, skip_system_fonts=True)
    return QImage.fromData(bytes(png))
