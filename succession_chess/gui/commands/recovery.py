"""Keeping unsaved work on disk, and offering it back after a crash."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QTimer
from PySide6.QtWidgets import QWidget

from succession_chess.errors import SuccessionError
from succession_chess.gui.dialogs.common import ask, explained, wait_for
from succession_chess.gui.state import recovery, storage
from succession_chess.gui.state.library import GameFile
from succession_chess.gui.state.tasks import Progress
from succession_chess.gui.state.wording import tr
from succession_chess.gui.state.workspace import Workspace
from succession_chess.pgn import GameText
from succession_chess.pgn.tags import pairing

_DELAY_MS = 700


class Recovery(ABC):
    """A window holds a lock beside its copy. A copy whose lock can be taken has lost its window."""

    _KIND: str
    _QUESTION: str

    def __init__(self, window: QWidget, workspace: Workspace, folder: Path) -> None:
        self._window = window
        self._workspace = workspace
        self._path = recovery.new_path(folder, self._KIND)
        self._lock = _lock_of(self._path)
        self._kept: object = None
        self._timer = QTimer(window, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.keep)

    def keep_soon(self) -> None:
        if self._kept != self._state() and not self._timer.isActive():
            self._timer.start()

    def keep(self) -> None:
        """A full disk must not interrupt the work with a dialog after every move."""
        self._kept = self._state()
        with suppress(SuccessionError, OSError):
            if not (write := self._writer()):
                self._path.unlink(missing_ok=True)
                return
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            write(self._path)

    def close(self) -> None:
        self._timer.stop()
        with suppress(OSError):
            self._path.unlink(missing_ok=True)
        self._lock.unlock()

    def offer(self) -> None:
        """Until one is taken back. Any others wait for the next start."""
        for path in recovery.left_in(self._path.parent, self._KIND):
            if path == self._path or not (lock := _lock_of(path)).tryLock(0):
                continue
            try:
                with explained(self._window):
                    if self._offer(path):
                        return
            finally:
                lock.unlock()

    def _offer(self, path: Path) -> bool:
        try:
            name, restore = self._read(path)
        except storage.LaterVersion:
            raise
        except SuccessionError:
            path.replace(path.with_suffix(".damaged"))  # said once, and still there
            raise
        answers = "gui_files.recover", "gui_files.discard"
        wanted = ask(self._window, tr(self._QUESTION, name=name), *answers) == answers[0]
        if wanted:
            restore()
            self.keep()
            path.replace(self._path)  # on a full disk, this is still the only copy
        else:
            path.unlink()
        return wanted

    @abstractmethod
    def _state(self) -> object:
        """Changes whenever the copy has to."""

    @abstractmethod
    def _writer(self) -> Callable[[Path], None] | None:
        """None if nothing is unsaved."""

    @abstractmethod
    def _read(self, path: Path) -> tuple[str, Callable[[], None]]:
        """What to call the work in a copy, and how to take it back."""


class GameRecovery(Recovery):
    _KIND, _QUESTION = "recovery", "gui_files.crashed"

    def _state(self) -> object:
        document = self._workspace.document
        return document, document.revision, document.modified

    def _writer(self) -> Callable[[Path], None] | None:
        return partial(recovery.write, work=work) if (work := self._workspace.unsaved()) else None

    def _read(self, path: Path) -> tuple[str, Callable[[], None]]:
        work = recovery.read(path)

        def restore() -> None:
            file, text = wait_for(self._window, tr("gui_files.reading"), partial(_place_of, work))
            self._workspace.load(work.game, file, text, modified=True)
            self._workspace.document.to_end()

        if work.path:
            return work.path.name, restore
        return pairing(work.game.tags) or tr(work.game.variant.title.kind), restore


class StoryRecovery(Recovery):
    _KIND, _QUESTION = "story", "gui_story.crashed"

    def _state(self) -> object:
        draft = self._workspace.story
        return draft and (draft, draft.script, draft.modified)

    def _writer(self) -> Callable[[Path], None] | None:
        draft = self._workspace.story
        return partial(recovery.write_story, draft=draft) if draft and draft.modified else None

    def _read(self, path: Path) -> tuple[str, Callable[[], None]]:
        draft = recovery.read_story(path)
        name = draft.path.name if draft.path else tr("gui_story.untitled")
        return name, partial(self._workspace.load_story, draft)


def _place_of(
    work: recovery.UnsavedWork, progress: Progress
) -> tuple[GameFile | None, GameText | None]:
    """The game's file and its text there, as far as they can still be found."""
    with suppress(SuccessionError):
        if work.path:
            file = GameFile.open(work.path, progress, work.encoding)
            return file, work.original and file.counterpart(work.original)
    return None, None


def _lock_of(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only its process's death frees it, however old it is
    return lock
