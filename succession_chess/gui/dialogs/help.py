"""The rules and the guide, from assets/help, with the pieces and diagrams drawn in."""

from dataclasses import replace

from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QWidget

from succession_chess import assets
from succession_chess.gui.dialogs.common import Dialog
from succession_chess.gui.look.colours import PALETTE
from succession_chess.gui.look.images import piece_image, to_qt
from succession_chess.gui.look.style import font
from succession_chess.gui.state.wording import tr
from succession_chess.gui.widgets.parts import label
from succession_chess.options import Options
from succession_chess.render import Renderer
from succession_chess.rules import SQUARES, Position
from succession_chess.scene import Board, Scene

_PIECE = 44
_DIAGRAMS = {"start": 340, "reach": 220}
_STYLE = """
    h1 {{ color: {accent}; font-size: x-large; margin-top: 16px; }}
    h2 {{ font-size: large; margin-top: 16px; }}
    table {{ margin-top: 10px; }}
    li {{ margin-bottom: 6px; }}
    td {{ padding: 3px 12px 3px 0; vertical-align: middle; }}
    th {{ color: {muted}; padding: 3px 12px 3px 0; }}
    small, i {{ color: {muted}; }}
"""


class _Page(QTextBrowser):
    """Pictures are named ``piece:K``, ``start:succession`` or ``reach:succession/K``."""

    def __init__(self, options: Options) -> None:
        super().__init__()
        self._options = options

    def loadResource(self, kind: int, name: QUrl | str) -> QImage | None:
        if kind != QTextDocument.ResourceType.ImageResource:
            return None
        url, ratio = QUrl(name), self.devicePixelRatioF()
        if url.scheme() == "piece":
            return piece_image(url.path(), _PIECE, ratio)
        side = round(_DIAGRAMS[url.scheme()] * ratio / 10) * 10
        renderer = Renderer(
            self._options.but(coordinates=url.scheme() == "start"), size=(side, side)
        )
        return to_qt(renderer.draw(Scene(_diagram(*url.path().split("/")))), ratio)


class HelpDialog(Dialog):
    def __init__(self, parent: QWidget, topic: str, options: Options, preface: str = "") -> None:
        super().__init__(parent, tr(f"gui.{topic}"))
        self.page = _Page(options)
        self.page.setFont(font(14))
        self.page.document().setDefaultStyleSheet(_STYLE.format_map(PALETTE))
        path = assets.FOLDER / "help" / f"{topic}.{options.language}.html"
        self.page.setHtml(path.read_text(encoding="utf-8"))
        self.page.moveCursor(QTextCursor.MoveOperation.Start)
        above = [label(preface, "title", wrap=True)] if preface else []
        self.lay_out(*above, self.page, accept="gui.close", reject="")
        self.resize(790, max(480, parent.height() - 60))


def _diagram(variant: str, piece: str = "") -> Board:
    """The start, or where a piece can go on an empty board."""
    if not piece:
        start = Position.start(variant)
        return Board(start.variant.size, start.board)
    square = SQUARES["e2" if piece == "P" else "e5"]
    board = "." * square + piece + "." * (99 - square)
    position = replace(Position.start(variant), board=board, castles=())
    return Board(10, board, targets=tuple(move.target for move in position.legal_moves()))
