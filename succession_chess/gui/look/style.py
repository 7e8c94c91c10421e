"""Dressing the application."""

from contextlib import suppress
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from succession_chess.gui.look.colours import PALETTE, colour
from succession_chess.gui.look.images import program_icon
from succession_chess.render.fonts import OURS

_FOLDER = Path(__file__).parent
SIGNS_FONT = _FOLDER / "signs.ttf"
"""The chess signs that our typeface lacks. `packaging/signs_font.py` makes it."""
_Role = QPalette.ColorRole
_ROLES = {
    "ground": (_Role.Window, _Role.HighlightedText),
    "surface": (_Role.Base, _Role.AlternateBase),
    "raised": (_Role.Button, _Role.ToolTipBase),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "muted": (_Role.PlaceholderText,),
    "accent": (_Role.Highlight, _Role.Link, _Role.Accent),
}


def dress(app: QApplication) -> None:
    app.setStyle("Fusion")
    if hasattr(hints := QGuiApplication.styleHints(), "setColorScheme"):  # since Qt 6.8
        hints.setColorScheme(Qt.ColorScheme.Dark)
    palette = QPalette(colour("raised"), colour("ground"))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, colour(name))
    for role in _ROLES["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, colour("faint"))
    app.setPalette(palette)
    if families := _load(OURS.path):
        ours = QFont(families + _load(SIGNS_FONT))
        ours.setPixelSize(13)
        ours.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
        with suppress(AttributeError, TypeError):  # PySide6 has no tags before 6.8.3
            ours.setFeature(QFont.Tag("cv08"), 1)  # serifs on I, the princess's letter
        app.setFont(ours)
        # Windows has a font of its own for each of these. The stubs ask for bytes, which fail.
        for kind in ("QMenuBar", "QMenu", "QMessageBox", "QAbstractItemView", "QTipLabel"):
            app.setFont(ours, kind)  # type: ignore[arg-type]
    sheet = Template((_FOLDER / "window.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(sheet.substitute(PALETTE, folder=_FOLDER.as_posix()))
    app.setWindowIcon(program_icon())


def _load(path: str | Path) -> list[str]:
    """The family in a font's file, if it can be read."""
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(path)))[:1]


def font(pixels: int, weight: int = 400) -> QFont:
    made = QApplication.font()
    made.setPixelSize(pixels)
    try:
        made.setVariableAxis(QFont.Tag("wght"), weight)
    except TypeError:  # PySide6 cannot make a tag before 6.8.3; this only thickens the outlines
        made.setWeight(QFont.Weight(round(weight, -2)))
    return made
