"""A story being edited: its script's keys, the step in hand, and every edit with its undoing."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from succession_chess.files import atomic_output
from succession_chess.options import SETTINGS, Options
from succession_chess.story import Story, script
from succession_chess.story.mistakes import Place
from succession_chess.story.vocabulary import WrittenStep

Keys = Mapping[str, Any]


class DraftStep(NamedTuple):
    keys: Keys
    origin: int | None = None
    """Its place in the file that was opened, which has its comments."""


class Script(NamedTuple):
    """The story at one moment. It never changes, so another thread may keep it."""

    settings: Keys
    steps: tuple[DraftStep, ...]

    @property
    def options(self) -> Options:
        return Options(**{key: value for key, value in self.settings.items() if key in SETTINGS})

    def story(self, count: int | None = None) -> Story:
        """Of all its steps, or of the first so many."""
        return Story._of(self.settings, (step.keys for step in self.steps[:count]))


class _Moment(NamedTuple):
    script: Script
    selected: int


class Draft:
    def __init__(
        self, written: Script, path: Path | None = None, source: script.Source | None = None
    ) -> None:
        self.script, self.path = written, path
        self.selected = 0
        self.on_change: Callable[[], None] = lambda: None
        self._source = source
        self._saved = written if source else None
        self._done: list[_Moment] = []
        self._undone: list[_Moment] = []
        self._typing: object = None

    @staticmethod
    def of(story: Story) -> "Draft":
        return Draft(Script(story._settings, tuple(DraftStep(each.given) for each in story._steps)))

    @staticmethod
    def open(path: Path) -> "Draft":
        path = path.absolute()
        return Draft._read(script.read(path), path)

    @staticmethod
    def recovered(text: str, path: Path | None, folder: Path) -> "Draft":
        """From what `text(folder)` gave."""
        draft = Draft._read(script.parse(text, folder / "story.toml"), path)
        draft._saved = None
        return draft

    @staticmethod
    def _read(source: script.Source, path: Path | None) -> "Draft":
        steps = tuple(DraftStep(keys, number) for number, keys in enumerate(source.steps))
        written = Script(source.settings, steps)
        written.story()  # refuses a step whose keys are wrong, which the list could not show
        return Draft(written, path, source)

    @property
    def modified(self) -> bool:
        return self.script != self._saved

    @property
    def keys(self) -> Keys:
        """Of the step in hand."""
        return self.script.steps[self.selected].keys if self.script.steps else {}

    def text(self, folder: Path) -> str:
        """The script as TOML, for a file in this folder."""
        settings, steps = self.script
        source = self._source and self._source.with_steps([step.origin for step in steps])
        written = [WrittenStep.of(s.keys, Place(None, n)) for n, s in enumerate(steps, 1)]
        return script.written(settings, written, source, folder)

    def save(self, path: Path) -> None:
        with atomic_output(path, force=True) as partial:
            partial.write_text(self.text(path.parent), encoding="utf-8", errors="replace")
        self.path, self._saved, self._typing = path, self.script, None
        self.on_change()

    # Edits

    def select(self, index: int) -> None:
        index = max(0, min(index, len(self.script.steps) - 1))
        if index != self.selected:
            self.selected, self._typing = index, None
            self.on_change()

    def change(self, changes: Keys, *, typing: bool = False) -> None:
        """Set keys of the step in hand; None removes one. A run of typing is undone as one."""
        steps = list(self.script.steps)
        keys = _changed(self.keys, changes) or {"pause": 1}
        WrittenStep.of(keys, Place(None, self.selected + 1))  # refuses what could not be saved
        steps[self.selected] = steps[self.selected]._replace(keys=keys)
        self._set_steps(steps, self.selected, tuple(changes) if typing else None)

    def add(self, keys: Keys) -> None:
        """After the step in hand."""
        steps = list(self.script.steps)
        place = min(self.selected + 1, len(steps))
        steps.insert(place, DraftStep(keys))
        self._set_steps(steps, place)

    def split(self, parts: Sequence[Keys], chosen: int = 0) -> None:
        """Put several steps in the place of the one in hand, and take one of them."""
        steps, place = list(self.script.steps), self.selected
        steps[place : place + 1] = steps[place]._replace(keys=parts[0]), *map(DraftStep, parts[1:])
        self._set_steps(steps, place + chosen)

    def move(self, place: int) -> None:
        steps = list(self.script.steps)
        if 0 <= place < len(steps):
            steps.insert(place, steps.pop(self.selected))
            self._set_steps(steps, place)

    def delete(self) -> None:
        steps = [step for n, step in enumerate(self.script.steps) if n != self.selected]
        self._set_steps(steps, max(0, min(self.selected, len(steps) - 1)))

    def set(self, **settings: object) -> None:
        """Change the film's own settings; None removes one."""
        written = self.script._replace(settings=_changed(self.script.settings, settings))
        _ = written.options  # refuses what is wrong
        self._commit(_Moment(written, self.selected), None)

    # Undo

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        self._travel(self._done, self._undone)

    def redo(self) -> None:
        self._travel(self._undone, self._done)

    def _travel(self, ahead: list[_Moment], behind: list[_Moment]) -> None:
        if ahead:
            behind.append(_Moment(self.script, self.selected))
            (self.script, self.selected), self._typing = ahead.pop(), None
            self.on_change()

    def _set_steps(self, steps: list[DraftStep], selected: int, typing: object = None) -> None:
        self._commit(_Moment(self.script._replace(steps=tuple(steps)), selected), typing)

    def _commit(self, new: _Moment, typing: object) -> None:
        if new.script == self.script:
            return
        if not typing or typing != self._typing:
            self._done.append(_Moment(self.script, self.selected))
        self._undone.clear()
        (self.script, self.selected), self._typing = new, typing
        self.on_change()


def _changed(keys: Keys, changes: Keys) -> Keys:
    return {key: value for key, value in {**keys, **changes}.items() if value is not None}
