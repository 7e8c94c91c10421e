"""The window's colours: those of the default video theme, and the chosen theme's for the lines."""

from functools import cache
from typing import get_args

from PySide6.QtGui import QColor

from succession_chess.pgn.game import Ink
from succession_chess.render.theme import load_theme

PALETTE = {
    "ground": "#111826",
    "surface": "#1a2334",
    "raised": "#28344b",
    "hover": "#354461",
    "edge": "#3a4866",
    "text": "#eef2f8",
    "prose": "#b9c9b0",
    "muted": "#9aa7bd",
    "faint": "#5d6a83",
    "accent": "#f2c14e",
    "bright": "#ffd673",
    "ivory": "#e9e4d8",
    "alarm": "#ff8a80",
}


def colour(name: str, opacity: float = 1) -> QColor:
    made = QColor(PALETTE[name])
    made.setAlphaF(opacity)
    return made


@cache
def ink(theme: str, kind: str) -> QColor:
    """The colour that the video gives a kind of segment, or an annotator's ink."""
    if kind == "move":
        return colour("accent")
    if kind in ("secondary", "tertiary", "what_if", *get_args(Ink)):
        return QColor(*load_theme(theme).ink(kind.replace("what_if", "secondary")))
    return colour("faint")


def writing(theme: str, kind: str) -> QColor:
    """The same, light enough to read on the window's ground."""
    if kind == "move":
        return colour("text")
    return mixed(ink(theme, kind), colour("text"), 0.45)


def mixed(one: QColor, other: QColor, share: float) -> QColor:
    pairs = (one.red(), other.red()), (one.green(), other.green()), (one.blue(), other.blue())
    return QColor(*(round(a + (b - a) * share) for a, b in pairs))
