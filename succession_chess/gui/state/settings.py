"""What the window remembers from one day to the next."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from succession_chess.errors import SuccessionError
from succession_chess.folders import settings_folder
from succession_chess.gui.state import storage
from succession_chess.messages import LANGUAGES, Message, Notify, system_language
from succession_chess.options import Options
from succession_chess.render import theme_names
from succession_chess.rules import VARIANTS, Variant, variant_named
from succession_chess.video import FORMATS

MOST_RECENT = 10
LINE_COUNTS = range(1, 6)
DRESSING = (
    *("voice", "music", "volume", "subtitles", "description", "transparent"),
    *("logo", "logo_corner", "background", "photos", "facecam", "facecam_corner"),
)
"""The options that belong to a film, and not to the board in the window."""

_ANIMATION = {"x", "variations", "marks", "pace", "intro", "outro", "size", "theme"}
_ANIMATION |= {"sound", "comments", "panel", "read_speed", *DRESSING}


@dataclass
class EngineEntry:
    """An engine that the user has added. With no command, it is ours."""

    name: str = "Succession"
    command: str | None = None
    options: dict[str, str] = field(default_factory=dict)
    games: list[str] = field(default_factory=lambda: list(VARIANTS))
    house_rules: bool = True

    @property
    def film_settings(self) -> dict[str, Any]:
        """What makes it the analyst of a film or a picture."""
        return {"engine": self.command, "engine_options": self.options}

    def plays(self, variant: Variant) -> bool:
        return variant.name in self.games and (self.house_rules or not variant.rules)


@dataclass
class Settings:
    language: str = ""
    """Empty for the system's."""
    variant: str = "succession"
    rules: str = ""
    """With `variant`, of the last new game."""
    rule_sets: dict[str, list[str]] = field(default_factory=dict)
    """A game and its house rules, by the name that the user gave them."""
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
    own_options: dict[str, str] = field(default_factory=dict)
    """Of our engine."""
    lines: int = 3
    arrows: bool = True
    personality: str = ""
    """The opponent's. Empty for the one that suits the level."""
    remarks: bool = False
    keeps_suggestions: bool = False
    keeps_games: bool = True
    own_letters: bool = False
    """Whether games are copied and saved in the piece letters of the window's language."""

    def __post_init__(self) -> None:
        self._path: Path | None = None
        self._home = settings_folder()
        self._written = asdict(self)

    @staticmethod
    def load(path: Path, notify: Notify) -> "Settings":
        """Whatever is wrong in the file takes its default; the window must start regardless."""
        settings, stored = Settings(), {}
        settings._path, settings._home = path, path.parent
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

    @property
    def my_games(self) -> Path:
        return self._home.absolute() / "my-games.pgn"

    @property
    def my_style(self) -> Path:
        return self._home.absolute() / "my-style.toml"

    @property
    def matches(self) -> Path:
        return self._home.absolute() / "matches"

    @property
    def last_game(self) -> Variant:
        return variant_named(self.variant, self.rules)

    def options(self, **more: object) -> Options:
        return Options(**{**self.animation, "lang": self.lang, **more})

    def remember(self, path: Path) -> None:
        self.forget(path)
        self.recent = [str(path), *self.recent][:MOST_RECENT]
        if not path.is_relative_to(self._home.absolute()):  # nobody looks for a video there
            self.folder = str(path.parent)

    def forget(self, path: Path) -> None:
        self.recent = [name for name in self.recent if name != str(path)]

    @property
    def all_engines(self) -> list[EngineEntry]:
        return [EngineEntry(options=self.own_options), *self.engines]

    def engines_for(self, variant: Variant) -> list[EngineEntry]:
        return [entry for entry in self.all_engines if entry.plays(variant)]

    def analyst(self, variant: Variant) -> EngineEntry:
        """The chosen engine, or ours for a game that the chosen one does not play."""
        able = self.engines_for(variant)
        return next((entry for entry in able if entry.name == self.engine), able[0])

    def _mend(self) -> None:
        self.language = self.language if self.language in LANGUAGES else ""
        self.variant = self.variant if self.variant in VARIANTS else Settings.variant
        try:
            self.rules = self.last_game.rules
        except SuccessionError:
            self.rules = ""
        self.lines = self.lines if self.lines in LINE_COUNTS else Settings.lines
        self.format = self.format if self.format in FORMATS else Settings.format
        self.recent = [name for name in self.recent if isinstance(name, str)][:MOST_RECENT]
        self.engines = list(filter(None, map(_engine, self.engines)))
        stored, self.animation = self.animation, {}
        # Corners first, as a logo and a camera are refused while they share one.
        for name in sorted(stored.keys() & _ANIMATION, key=lambda key: "corner" not in key):
            with suppress(SuccessionError):
                if Options(**self.animation, **{name: stored[name]}).theme in theme_names():
                    self.animation[name] = stored[name]


def _engine(stored: Any) -> EngineEntry | None:
    match stored:
        case {"name": str(name), "command": str(command), "options": dict(), "games": list()}:
            has_rules = stored.get("house_rules") is True
            return EngineEntry(name, command, stored["options"], stored["games"], has_rules)
    return None
