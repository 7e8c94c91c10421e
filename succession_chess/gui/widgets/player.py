"""A film on the screen, with its sound and its transport."""

import time
from collections.abc import Mapping

from PySide6.QtCore import QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QHideEvent, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from succession_chess.export.labels import timecode
from succession_chess.gui.look.colours import colour
from succession_chess.gui.look.images import icon, to_qt
from succession_chess.gui.state.preview import Preview
from succession_chess.gui.state.speaker import Speaker
from succession_chess.gui.state.wording import tr
from succession_chess.gui.widgets.parts import CENTRED, RIGHT, Card, column, label, row, tool
from succession_chess.gui.widgets.scrubber import Scrubber

_SETTLED = 0.08
"""While the playhead is dragged, the sound waits for it to rest so many seconds."""


class _Screen(QWidget):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.image = QImage()
        self.words = ""
        """In place of a picture."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QSizeF(self.size()) - QSizeF(2, 2)
        frame = QRectF()
        frame.setSize(QSizeF(self.image.size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio))
        frame.moveCenter(QRectF(self.rect()).center())
        box, ratio = frame.toRect(), self.devicePixelRatioF()
        mode = Qt.TransformationMode.SmoothTransformation  # a painter's own scaling drops detail
        with QPainter(self) as painter:
            if self.image.isNull() or box.isEmpty():
                painter.drawText(self.rect(), CENTRED, self.words)
                return
            scaled = self.image.scaled(box.size() * ratio, mode=mode)
            painter.fillRect(box.adjusted(-1, -1, 1, 1), colour("edge"))
            painter.drawImage(box, scaled)


class Player(QWidget):
    moved = Signal()
    """The playhead was played on, stepped or dragged."""
    starting = Signal()

    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.preview: Preview | None = None
        self.speaker: Speaker | None = None
        self._drawn: object = None
        self._sought_at = 0.0
        self._clock = QTimer(self, interval=12, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._advance)

        self.screen_view, self.scrubber = _Screen(), Scrubber()
        self.screen_view.clicked.connect(self.toggle)
        self.scrubber.sought.connect(self._drag)
        self.play_button = tool(kind="primary")
        self.play_button.setToolTip(tr("gui_animation.play"))
        self.play_button.clicked.connect(self.toggle)
        self._icons = {False: icon("play", "ground"), True: icon("pause", "ground")}
        self.play_button.setIcon(self._icons[False])
        self.time = label()
        self.time.setAlignment(RIGHT)
        self.time.setMinimumWidth(110)
        steps = tool(actions["back"]), tool(actions["forward"])
        transport = row(self.play_button, *steps, self.scrubber, self.time, gap=6, margin=8)
        transport.setStretchFactor(self.scrubber, 1)
        self.setLayout(column(self.screen_view, Card(transport), grow=self.screen_view))

    @property
    def playing(self) -> bool:
        return bool(self.preview and self.preview.playing)

    def load(self, preview: Preview | None, words: str = "") -> None:
        self.preview, self.screen_view.words = preview, words
        self._show()

    def toggle(self) -> None:
        self.setFocus()
        if self.playing:
            self.pause()
        else:
            self.play()

    def play(self) -> None:
        if self.preview and not self.playing:
            self.starting.emit()
            self.preview.play(time.monotonic())
            self._show()

    def pause(self) -> None:
        if self.preview:
            self.preview.pause()
            self._show()

    def seek(self, frame: int) -> None:
        if self.preview:
            self.preview.seek(frame, time.monotonic())
            self._show()

    def skip(self, step: int) -> None:
        if self.preview:
            self.preview.skip(step, time.monotonic())
            self._advance()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.toggle()
        else:
            super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.speaker:
            self.speaker.stop(1)  # the program may be ending, and the device must close first
        self.pause()

    def _drag(self, frame: int) -> None:
        self.setFocus()
        self._sought_at = time.monotonic()
        self.seek(frame)
        self.moved.emit()

    def _advance(self) -> None:
        self._show()
        self.moved.emit()

    def _show(self) -> None:
        self.scrubber.preview = preview = self.preview
        if preview:
            preview.advance(time.monotonic())
        if self.playing:
            self._clock.start()
        else:
            self._clock.stop()
        self._sound()
        if not preview:
            self._drawn, self.screen_view.image = None, QImage()
            self.time.clear()
            self.update()
        elif self._drawn != (now := (preview, preview.frame, preview.playing)):
            self._drawn, image = now, preview.image()
            self.screen_view.image = to_qt(image) if image else QImage()
            self.play_button.setIcon(self._icons[preview.playing])
            self.time.setText(f"{timecode(preview.seconds)} / {timecode(preview.movie.seconds)}")
            self.screen_view.update()
            self.scrubber.update()

    def _sound(self) -> None:
        preview = self.preview
        began = preview.began if preview and (preview.sound.clips or preview.sound.music) else None
        if self.speaker and self.speaker.began != began:
            self.speaker.stop()
            self.speaker = None
        is_settled = time.monotonic() - self._sought_at > _SETTLED
        if preview and began is not None and not self.speaker and is_settled:
            self.speaker = Speaker(preview.sound, preview.movie.seconds, began)
