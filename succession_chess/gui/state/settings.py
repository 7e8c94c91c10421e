"""What the window remembers from one day to the next."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from succession_chess.errors import SuccessionError
from succession_chess.gui.state import storage
from succession_chess.messages import LANGUAGES, Message, Notify, system_language
from succession_chess.options import Options
from succession_chess.render import theme_names
from succession_chess.rules import VARIANTS
from succession_chess.video import FORMATS

MOST_RECENT = 10

_ANIMATION = {"x", "variations", "marks", "pace", "intro", "outro", "size", "theme"}
_ANIMATION |= {"sound", "comments", "panel"}


@dataclass
class EngineEntry:
    """An engine that the user has added. With no command, it is ours."""

    name: str = "Succession"
    command: str | None = None
    options: dict[str, str] = field(default_factory=dict)
    games: list[str] = field(default_factory=lambda: list(VARIANTS))


@dataclass
class Settings:
    language: str = ""
    """Empty for the system's."""
    variant: str = "succession"
    recent: list[str] = field(default_factory=list)
    folder: str = ""
    geometry: str = ""
    animation: dict[str, Any] = field(default_factory=dict)
    """Keywords of `Options`."""
    format: str = "avi"
    engines: list[EngineEntry] = field(default_factory=list)
    engine: str = ""
    """The name of the one that analyses."""
    level: int = 3
    minutes: int = 10
    increment: int = 5
    player: str = ""

    def __post_init__(self) -> None:
        self._path: Path | None = None
        self._written = asdict(self)

    @staticmethod
    def load(path: Path, notify: Notify) -> "Settings":
        """Whatever is wrong in the file takes its default; the window must start regardless."""
        settings, stored = Settings(), {}
        settings._path = path
        try:
            stored = storage.read(path) if path.exists() else {}
        except (SuccessionError, OSError) as error:
            reason = error if isinstance(error, SuccessionError) else str(error)
            notify(Message("gui_files.default_settings", reason=reason))
            if getattr(error, "kind", "") != "gui_files.damaged":
                settings._path = None
        for name, default in asdict(settings).items():
            if type(stored.get(name)) is type(default):
                setattr(settings, name, stored[name])
        settings._mend()
        return settings

    def save(self) -> None:
        if self._path and (fields := asdict(self)) != self._written:
            storage.write(self._path, fields)
            self._written = fields

    @property
    def lang(self) -> str:
        return self.language or system_language()

    def options(self, **more: object) -> Options:
        return Options(**{**self.animation, "lang": self.lang, **more})

    def remember(self, path: Path) -> None:
        self.forget(path)
        self.recent = [str(path), *self.recent][:MOST_RECENT]
        self.folder = str(path.parent)

    def forget(self, path: Path) -> None:
        self.recent = [name for name in self.recent if name != str(path)]

    def engines_for(self, variant: str) -> list[EngineEntry]:
        return [entry for entry in (EngineEntry(), *self.engines) if variant in entry.games]

    def analyst(self, variant: str) -> EngineEntry:
        """The chosen engine, or ours for a game that the chosen one does not play."""
        able = self.engines_for(variant)
        return next((entry for entry in able if entry.name == self.engine), able[0])

    def _mend(self) -> None:
        self.language = self.language if self.language in LANGUAGES else ""
        self.variant = self.variant if self.variant in VARIANTS else Settings.variant
        self.format = self.format if self.format in FORMATS else Settings.format
        self.recent = [name for name in self.recent if isinstance(name, str)][:MOST_RECENT]
        self.engines = list(filter(None, map(_engine, self.engines)))
        stored, self.animation = self.animation, {}
        for name in stored.keys() & _ANIMATION:
            with suppress(SuccessionError):
                if Options(**{name: stored[name]}).theme in theme_names():
                    self.animation[name] = stored[name]


def _engine(stored: Any) -> EngineEntry | None:
    match stored:
        case {"name": str(name), "command": str(command), "options": dict(), "games": list()}:
            return EngineEntry(name, command, stored["options"], stored["games"])
    return None
