"""A film's voice and music, its picture, and a channel's look. The same for a game and a story."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLayout, QSlider, QWidget

from succession_chess.export.preparation import check_look
from succession_chess.export.sound import voice_for
from succession_chess.gui.dialogs.common import Dialog, form, wait_for
from succession_chess.gui.state.tasks import Progress
from succession_chess.gui.state.wording import tr
from succession_chess.gui.widgets.animation_options import PictureOptions
from succession_chess.gui.widgets.file_field import FOLDER, PICTURES, SOUNDS, FileField
from succession_chess.gui.widgets.parts import Card, column, combo, label, row
from succession_chess.options import Options
from succession_chess.speech.choice import BEST

_CORNERS = ("top-right", "top-left", "bottom-right", "bottom-left")
_FILES = {"music": SOUNDS, "logo": PICTURES, "background": PICTURES, "photos": FOLDER}
_SWITCHES = ("sound", "subtitles", "description", "transparent")


class LookDialog(Dialog):
    def __init__(self, parent: QWidget, options: Options) -> None:
        super().__init__(parent, tr("gui_look.title"))
        self._options = options
        self.changes: dict[str, Any] = {}
        """Only what was touched, so that a script keeps the rest as its author wrote it."""
        self.files = {name: FileField(tr(f"gui_look.{name}"), _FILES[name]) for name in _FILES}
        for name, field in self.files.items():
            field.show_path(getattr(options, name))
            field.changed.connect(partial(self._take_file, name, field))
        self.switches = {name: QCheckBox(tr(f"gui_look.{name}")) for name in _SWITCHES}
        for name, box in self.switches.items():
            box.setChecked(bool(getattr(options, name)))
            box.clicked.connect(lambda on, name=name: self._set(**{name: on or None}))
        self.lay_out(row(self._sound(), self._picture(), gap=14), accept="gui.ok")

    def check(self) -> None:
        options = self._options.but(**self.changes)
        wait_for(self, tr("gui_look.preparing"), partial(_prepare, options))

    def _set(self, **changes: object) -> None:
        self.changes |= changes

    def _take_file(self, name: str, field: FileField) -> None:
        self._set(**{name: field.path and str(field.path)})

    def _sound(self) -> Card:
        options = self._options
        voices = {None: tr("gui_look.no_voice"), "auto": tr("gui_look.best_voice")}
        voices |= {name: _voice_title(name) for name in BEST[options.language]}
        in_force = options.voice or (options.voices and Path(options.voices).name) or None
        voices.setdefault(in_force, str(in_force))
        self.voice = combo(voices.items(), in_force)
        self.voice.activated.connect(lambda: self._set(voice=self.voice.currentData(), voices=None))
        self.volume = QSlider(Qt.Orientation.Horizontal)
        self.volume.setRange(0, 100)
        self.volume.setValue(round(100 * options.volume))
        self.volume.valueChanged.connect(lambda level: self._set(volume=level / 100))
        hint = label(tr("gui_look.voice_hint"), "muted", wrap=True)
        fields = form(
            ("gui_look.voice", column(self.voice, hint, gap=4)),
            ("gui_look.music", self.files["music"]),
            ("gui_look.volume", self.volume),
        )
        ticks = column(*(self.switches[name] for name in _SWITCHES[:3]), gap=2)
        return _card("gui_look.sound_heading", column(fields, ticks, gap=12))

    def _picture(self) -> Card:
        options = self._options
        corners = [(name, tr(f"gui_look.{name.replace('-', '_')}")) for name in _CORNERS]
        self.corner = combo(corners, options.logo_corner)
        self.corner.activated.connect(lambda: self._set(logo_corner=self.corner.currentData()))
        camera = options.facecam_corner if options.facecam else None
        self.camera = combo([(None, tr("gui_look.no_camera")), *corners], camera)
        self.camera.activated.connect(self._take_camera)
        fields = form()
        self.picture = PictureOptions(self._set, fields)
        self.picture.refresh(options)
        for kind, field in (
            ("logo", self.files["logo"]),
            ("logo_corner", self.corner),
            ("background", self.files["background"]),
            ("photos", self.files["photos"]),
            ("camera", self.camera),
        ):
            fields.addRow(tr(f"gui_look.{kind}"), field)
        self.files["photos"].setToolTip(tr("gui_look.photos_tip"))
        return _card(
            "gui_look.picture_heading", column(fields, self.switches["transparent"], gap=12)
        )

    def _take_camera(self) -> None:
        corner = self.camera.currentData()
        self._set(facecam_corner=corner, facecam=True if corner else None)


def _card(heading: str, content: QLayout) -> Card:
    card = Card(column(label(tr(heading), "title"), content, None, gap=12, margin=14))
    card.setMinimumWidth(380)
    return card


def _voice_title(name: str) -> str:
    """af_heart is Heart, and ru_RU-denis-medium is Denis."""
    speaker = name.split("-")[1] if "-" in name else name.partition("_")[2]
    return tr(f"gui_look.{'quick' if '-' in name else 'natural'}_voice", name=speaker.title())


def _prepare(options: Options, progress: Progress) -> None:
    check_look(options)
    voice_for(options, progress.say, progress)
