"""The game's details: the usual tags by their plain names, and any others in a table."""

from PySide6.QtWidgets import QHeaderView, QLineEdit, QTableWidget, QTableWidgetItem, QWidget

from succession_chess.errors import SuccessionError
from succession_chess.gui.dialogs.common import Dialog, form
from succession_chess.gui.state.wording import tr
from succession_chess.gui.widgets.parts import column, combo, label
from succession_chess.pgn.tags import RESULTS, SPELLING, write_tag

_USUAL = ("White", "Black", "Event", "Site", "Date", "Round")


class TagsDialog(Dialog):
    def __init__(self, parent: QWidget, tags: dict[str, str]) -> None:
        super().__init__(parent, tr("gui.tags"))
        self.setMinimumWidth(460)
        self._tags = tags
        shown = {name: value for name, value in tags.items() if value not in ("?", "????.??.??")}
        self.fields = {name: QLineEdit(shown.get(name, "")) for name in _USUAL}
        self.fields["Date"].setPlaceholderText(tr("gui.date_form"))
        names = ("screen.white_wins", "screen.black_wins", "screen.draw", "gui.unfinished")
        results = dict(zip(RESULTS, map(tr, names), strict=True))
        result = tags.get("Result", "*")
        self.outcome = combo(({result: result} | results).items(), result)
        self.others = table = QTableWidget(0, 2)
        table.setHorizontalHeaderLabels([tr("gui.tag_name"), tr("gui.tag_value")])
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.verticalHeader().hide()
        table.setTabKeyNavigation(False)
        table.setEditTriggers(QTableWidget.EditTrigger.AllEditTriggers)
        table.setMinimumHeight(130)
        for name, value in tags.items():
            if name not in (*_USUAL, *SPELLING, "Result"):
                self._add_row(name, value)
        self._add_row()
        table.itemChanged.connect(self._keep_a_blank_row)
        rows = [(f"gui.tag_{name.lower()}", field) for name, field in self.fields.items()]
        usual = form(*rows, ("gui.tag_result", self.outcome))
        others = column(label(tr("gui.other_tags"), "heading"), table, gap=4)
        self.lay_out(usual, others, accept="gui.ok")
        self.fields["White"].setFocus()

    @property
    def tags(self) -> dict[str, str]:
        """A tag whose value was emptied is gone; one that was not touched stays as it was."""
        typed = {name: field.text() for name, field in self.fields.items()}
        typed |= {name: value for name, value in self._rows() if name or value}
        kept = {
            name: value
            for name, value in self._tags.items()
            if name in SPELLING or (name in typed and value in ("", "?"))
        }
        given = {name: value.strip() for name, value in typed.items() if value.strip()}
        if self.outcome.currentData() != "*" or "Result" in self._tags:
            given["Result"] = self.outcome.currentData()
        return kept | given

    def check(self) -> None:
        self.ok.setFocus()  # ends the editing of a cell
        for name, value in self._rows():
            if name.lower() in map(str.lower, SPELLING):
                raise SuccessionError("gui.derived_tag", name=name)
            if value.strip():
                write_tag(name, value)

    def _rows(self) -> list[tuple[str, str]]:
        return [(self._cell(n, 0).strip(), self._cell(n, 1)) for n in range(self.others.rowCount())]

    def _cell(self, row: int, place: int) -> str:
        item = self.others.item(row, place)
        return item.text() if item else ""

    def _add_row(self, *texts: str) -> None:
        row = self.others.rowCount()
        self.others.insertRow(row)
        for place, text in enumerate(texts):
            self.others.setItem(row, place, QTableWidgetItem(text))

    def _keep_a_blank_row(self) -> None:
        if any(self._rows()[-1]):
            self._add_row()
