"""All that can be said about the move on the board: its place, its glyphs and its comment."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QLineEdit, QToolButton

from succession_chess.gui.look.colours import colour, writing
from succession_chess.gui.state import notation, rule_sets
from succession_chess.gui.state.wording import tr
from succession_chess.gui.state.workspace import Workspace
from succession_chess.gui.widgets.inputs import ProseField
from succession_chess.gui.widgets.parts import Card, ShortLabel, column, label, row, tool, widened
from succession_chess.pgn import glyphs, prose

_GLYPHS = ((3, 1, 5, 6, 2, 4, 7), (18, 16, 14, 10, 15, 17, 19), (13, 44, 36, 40, 132, 22, 146))


class AnnotationPanel(Card):
    def __init__(self, workspace: Workspace, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._workspace = workspace
        self.move_name = ShortLabel(kind="title")
        self.role = label(wrap=True)
        self.glyphs: dict[int, QToolButton] = {}
        grid = QGridLayout()
        grid.setSpacing(3)
        for line, numbers in enumerate(_GLYPHS):
            for place, glyph in enumerate(numbers):
                grid.addWidget(self._glyph_button(glyph), line, place)
                grid.setColumnStretch(place, 1)
        self.comment = ProseField(tr("gui.comment"))
        self.comment.setMinimumHeight(40)
        self.comment.textChanged.connect(self._write)
        self._asides = {place: self._aside(place) for place in ("preface", "afterword")}
        buttons = (tool(actions[name], "flat") for name in ("promote", "demote", "delete"))
        heading = column(
            row(self.move_name, *buttons, gap=0, grow=self.move_name), self.role, gap=0
        )
        before, after = self._asides.values()
        self.setLayout(column(heading, grid, before, self.comment, after, margin=10))

    def refresh(self) -> None:
        workspace = self._workspace
        node, sheet = workspace.document.node, workspace.sheet
        role = sheet.roles[node]
        if node.parent:
            self.move_name.setText(notation.spell(node, workspace.settings.lang))
            self.role.setText(tr(f"gui.role_{role}"))
        else:
            self.move_name.setText(tr("gui.start_position"))
            variant = sheet.game.variant
            self.role.setText(f"{tr(variant.title.kind)}\n{rule_sets.in_words(variant)}".strip())
        shade = colour("muted") if role == "move" else writing(sheet.options.theme, role)
        self.role.setStyleSheet(f"color: {shade.name()}")
        for glyph, button in self.glyphs.items():
            button.setChecked(glyph in node.glyphs)
            button.setEnabled(bool(node.parent))
        paragraphs = prose.paragraphs(node.comment)
        if prose.paragraphs(prose.from_lines(self.comment.toPlainText())) != paragraphs:
            with QSignalBlocker(self.comment):
                self.comment.setPlainText("\n\n".join(paragraphs))
        for place, field in self._asides.items():
            text = getattr(node, place)
            if field.text().split() != text.split():
                field.setText(text)
            field.setVisible(bool(text) or field.hasFocus())

    def _glyph_button(self, glyph: int) -> QToolButton:
        button = self.glyphs[glyph] = widened(tool(kind="glyph"))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        button.setText(glyphs.symbol(glyph).replace("/", ""))
        button.setToolTip(tr(f"gui.glyph_{glyph}"))
        button.setCheckable(True)
        button.setFixedHeight(26)
        button.setMinimumWidth(26)
        button.clicked.connect(partial(self._toggle, glyph))
        return button

    def _aside(self, place: str) -> QLineEdit:
        """For the words that a file has outside a variation's moves. Hidden where it has none."""
        field = QLineEdit(placeholderText=tr(f"gui.{place}"))
        field.setToolTip(field.placeholderText())
        field.setMaxLength(2**20)
        field.textEdited.connect(lambda text: self._workspace.document.write(text, place))
        return field

    def _toggle(self, glyph: int, _checked: bool = False) -> None:
        self._workspace.document.toggle_glyph(glyph)

    def _write(self) -> None:
        self._workspace.document.write(self.comment.toPlainText())
