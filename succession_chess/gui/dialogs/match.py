"""A match as it is played: its games in a table, and what they come to."""

import re

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem, QWidget

from succession_chess.gui.dialogs.common import Dialog
from succession_chess.gui.state import rule_sets
from succession_chess.gui.state.match import Match
from succession_chess.gui.state.wording import capital, progress_in_words, tr
from succession_chess.gui.widgets.parts import Card, column, label, plain_table, row

_COLUMNS = ("gui.tag_white", "gui.tag_black", "gui.tag_result", "gui.moves", "gui_engines.how")


class MatchTable(Dialog):
    """It is not modal. To accept it is to ask for the games; to close it is to stop the match."""

    def __init__(self, parent: QWidget, match: Match, lang: str) -> None:
        super().__init__(parent, tr("gui_engines.match"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._match, self._lang = match, lang
        self.table = QTableWidget(0, 1 + len(_COLUMNS))
        self.table.setHorizontalHeaderLabels(["#", *map(tr, _COLUMNS)])
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        plain_table(self.table, {0: 40, 1: 125, 2: 125, 3: 85, 4: 70})
        self.score, self.figures = label(kind="title", wrap=True), label(wrap=True)
        self.state = label(kind="muted", wrap=True)
        game = label(
            f"{tr(match.variant.title.kind)}. {rule_sets.in_words(match.variant)}", wrap=True
        )
        side = Card(column(self.score, self.figures, None, game, self.state, gap=10, margin=14))
        side.setFixedWidth(350)
        self.lay_out(
            row(self.table, side, gap=14), accept="gui_engines.open_games", reject="gui.close"
        )
        self.resize(min(1100, parent.width() - 60), min(560, parent.height() - 60))
        self.finished.connect(lambda: match.task.progress.cancel())
        timer = QTimer(self, interval=150)
        timer.timeout.connect(self._look)
        timer.start()
        self._look()

    def _look(self) -> None:
        match, table = self._match, self.table
        is_over, games = match.task.wait(), [*match.games]
        for played in games[table.rowCount() :]:
            tags, moves = played.game.tags, (len(played.game.mainline()) + 1) // 2
            result = tags["Result"].replace("1/2", "½")
            how = capital(tr(f"statistics.by_{played.verdict.kind}"))
            line = table.rowCount()
            table.insertRow(line)
            cells = line + 1, tags["White"], tags["Black"], result, moves, how
            for place, text in enumerate(cells):
                table.setItem(line, place, QTableWidgetItem(str(text)))
            table.scrollToBottom()
        score, *figures = [each.text(self._lang) for each in match.figures] or [""]
        self.score.setText(re.sub(r" (?=[=\-−]\d)", "\u00a0", score))  # +3 =2 -1 stays on one line
        self.figures.setText("\n".join(figures))
        state = tr("gui_engines.played", done=len(games), total=match.total)
        remark = progress_in_words(match.task.progress) if match.task.progress.remark else ""
        self.state.setText(f"{state} {remark}")
        self.ok.setEnabled(is_over and bool(games))
        self.cancel.setText(tr("gui.close" if is_over else "gui_engines.stop"))

    def reject(self) -> None:
        """A match that is stopped still has its table."""
        if self._match.task.wait():
            super().reject()
        self._match.task.progress.cancel()
