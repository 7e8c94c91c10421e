"""Every setting of a video, declared once for Python, the command line, TOML and the window."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from succession_chess import values
from succession_chess.errors import UsageError, advice
from succession_chess.messages import LANGUAGES, system_language
from succession_chess.settings import Settings
from succession_chess.values import MoveNumber

_HOUR = 3600
LONGEST_VIDEO = 24 * _HOUR
SMALLEST_WITH_PANEL = 180
OF_THE_ENGINE = ("engine", "engine_options")
"""The settings that no file may hold."""
OF_ANALYSIS = ("analyse", *OF_THE_ENGINE, "alternatives", "explain", "depth", "nodes", "time")


class Setting(NamedTuple):
    read: Callable[[object], object]
    metavar: str
    help: str
    """Empty for the settings that other commands share, whose flags are declared with those."""


def _setting(default: object, read: Callable[[object], object], metavar: str, help: str) -> Any:
    return field(default=default, metadata={"setting": Setting(read, metavar, help)})


def _switch(default: bool, help: str) -> Any:
    return _setting(default, values.switch, "", help)


def _choice(choices: str, help: str) -> Any:
    return _setting(choices.split("|")[0], values.choice(*choices.split("|")), choices, help)


def _seconds(default: object, help: str) -> Any:
    return _setting(default, values.number(0, _HOUR), "SECONDS", help)


@dataclass(frozen=True, init=False)
class Options:
    """How a game becomes a video. Values may be given as typed: ``Options(x="0,5", size="4k")``."""

    # Timing
    x: Fraction = _seconds(1, "The unit: tertiary line for x, secondary for 2x, the move for 3x.")
    fit: Fraction | None = _setting(
        None, values.running_time, "SECONDS", "Choose x so the video lasts this long: 90, or 1:30."
    )
    variations: str = _choice("both|secondary|none|all", "Which lines get time.")
    marks: bool = _switch(True, "Signal the lines with colour, arrows and a label.")
    style: str = _choice("play|arrows", "Play the lines, or draw them as numbered arrows.")
    pace: str = _choice(
        "fit|per-move|clock",
        "Fit a line in x or 2x; give that to each half-move; or follow the players' clocks.",
    )
    clock_speed: Fraction | None = _setting(
        None, values.number(0.01, 10**5), "N", "With that pace, real seconds to a second of video."
    )
    quickest: Fraction | None = _seconds(None, "With that pace, a move's least time; x by default.")
    slowest: Fraction | None = _seconds(None, "And its most; 9x by default.")
    order: str = _choice("variations-first|move-first", "What comes first at each move.")
    motion: Fraction = _seconds(0.25, "How long a piece slides; 0 for no motion.")
    intro: Fraction = _seconds(2, "The opening card; 0 drops it.")
    outro: Fraction = _seconds(3, "The closing card; 0 drops it.")
    read_speed: Fraction | None = _setting(
        None, values.number(10, 2000), "WPM", "Lengthen segments until their words can be read."
    )
    # Moves
    from_: MoveNumber | None = _setting(
        None, values.move_number, "MOVE", "Start at this move: 12, or 12b for Black's."
    )
    to: MoveNumber | None = _setting(
        None, values.move_number, "MOVE", "End with this move: 20, or 20w for White's."
    )
    line: str | None = _setting(None, values.text, "MOVES", "Follow this branch as the main line.")
    # Picture
    size: tuple[int, int] = _setting(
        "1280x720", values.size, "SIZE", f"Even WIDTHxHEIGHT, or {', '.join(values.PRESETS)}."
    )
    fps: Fraction = _setting(30, values.frame_rate, "RATE", "Frames a second.")
    theme: str = _setting(
        "broadcast",
        values.text,
        "NAME",
        "broadcast, forest, daylight, colorblind, print, or a TOML file.",
    )
    pieces: Path | None = _setting(None, values.path, "DIR", "Your own SVG or PNG pieces.")
    font: Path | None = _setting(None, values.path, "FILE", "A font for letters that ours lacks.")
    flip: bool = _switch(False, "Show the board from Black's side.")
    orientation: bool = _switch(True, "Follow the game's Orientation tag, unless flip is set.")
    side_to_move: bool = _switch(False, "Show the board from the side that moves first.")
    panel: bool = _switch(True, "The panel beside the board.")
    coordinates: bool = _switch(True, "File letters and rank numbers.")
    comments: bool = _switch(True, "The annotator's words.")
    glyphs: bool = _switch(True, "Judgements such as ! and ?, as badges.")
    drawings: bool = _switch(True, "The annotator's arrows and squares.")
    clocks: bool = _switch(True, "The players' clocks.")
    running_clock: bool = _switch(False, "The clocks run between moves, as they do at their pace.")
    player_names: bool = _switch(True, "The players' names, on screen and in speech.")
    ratings: bool = _switch(True, "Their ratings and titles.")
    eval_bar: bool = _switch(True, "The evaluation bar.")
    graph: bool = _switch(True, "The evaluation graph.")
    credit: bool = _switch(True, "The designer's credit, on the outro of a 10x10 game.")
    title: str | None = _setting(None, values.text, "TEXT", "Instead of the Event tag.")
    white: str | None = _setting(None, values.text, "NAME", "Instead of the White tag.")
    black: str | None = _setting(None, values.text, "NAME", "Instead of the Black tag.")
    lang: str | None = _setting(None, values.choice(*LANGUAGES), "", "")
    # A channel's look
    logo: Path | None = _setting(None, values.path, "FILE", "A picture for one corner.")
    logo_corner: str = _choice("top-right|top-left|bottom-right|bottom-left", "The logo's corner.")
    background: Path | None = _setting(None, values.path, "FILE", "A picture behind everything.")
    photos: Path | None = _setting(None, values.path, "DIR", "Pictures named after the players.")
    facecam: bool = _switch(False, "Keep a corner free for a camera.")
    facecam_corner: str = _choice("bottom-right|bottom-left|top-right|top-left", "That corner.")
    transparent: bool = _switch(False, "No background: for .mov, .webm and .png.")
    description: bool = _switch(False, "Also write a title, a summary and the chapters to OUT.txt.")
    # Sound and subtitles
    sound: bool = _switch(False, "Sounds for moves, captures and crownings.")
    voice: str | None = _setting(
        None,
        values.voice,
        "NAME",
        "Speak the words: auto, none, or a voice's name, file or folder.",
    )
    voices: Path | None = _setting(None, values.path, "DIR", "A folder of voices to choose from.")
    pronounce: tuple[tuple[str, str], ...] = _setting(
        (),
        values.pairs,
        "WORD=SOUND",
        "How the voice says a word: Najdorf=Nigh-dorf. May be repeated.",
    )
    music: Path | None = _setting(
        None, values.path, "FILE", "Music, looped and lowered under speech."
    )
    volume: Fraction = _setting(0.35, values.number(0, 1), "LEVEL", "The music's, from 0 to 1.")
    subtitles: str | None = _setting(
        None, values.subtitles, "[srt|vtt|none]", "Also write the words to OUT.srt, or to OUT.vtt."
    )
    # Reading
    variant: str | None = _setting(None, values.text, "", "")
    rules: str | None = _setting(None, values.text, "", "")
    notation: str | None = _setting(None, values.text, "", "")
    encoding: str | None = _setting(None, values.text, "", "")
    repair: bool = _switch(False, "")
    # Analysis
    analyse: bool = _switch(False, "Let an engine judge the moves and add lines first.")
    engine: str | None = _setting(None, values.text, "COMMAND", "A UCI engine instead of ours.")
    engine_options: tuple[tuple[str, str], ...] = _setting((), values.pairs, "", "")
    alternatives: str = _choice("all|critical|none", "Which moves the engine gives lines.")
    explain: bool = _switch(False, "Analyse, and add the commentator's notes and arrows.")
    level: str = _choice("club|beginner", "Whom the commentator speaks to.")
    depth: int | None = _setting(None, values.whole(1, 99), "N", "The engine's depth.")
    nodes: int | None = _setting(None, values.whole(1, 10**12), "N", "The engine's nodes a move.")
    time: Fraction | None = _setting(
        None, values.number(0.001, _HOUR), "SECONDS", "The engine's time a move."
    )

    def __init__(self, **settings: Unpack[Settings]) -> None:
        given: dict[str, object] = {k: v for k, v in settings.items() if v is not None}
        for name in settings:
            if name not in SETTINGS:
                raise UsageError("options.unknown", name=name, advice=advice(name, SETTINGS))
        if "flip" in given:
            given.setdefault("orientation", False)
        if given.get("voice") == "none":
            given.pop("voices", None)
        if given.get("explain") is True:
            given.setdefault("analyse", True)
        if "facecam_corner" in given:
            given.setdefault("facecam", True)
        for name, default in DEFAULTS.items():
            object.__setattr__(self, name, _read(name, given.get(name, default)))
        if self.fit is None and self.x * self.fps < 1:
            raise UsageError("options.x_too_short", x=float(self.x), fps=float(self.fps))
        if self.style == "arrows" and not self.marks:
            raise UsageError("options.arrows_need_marks")
        if self.logo and self.facecam and self.logo_corner == self.facecam_corner:
            raise UsageError("options.one_corner", corner=self.logo_corner)
        if self.quickest and self.slowest is not None and self.quickest > self.slowest:
            raise UsageError("options.floor_over_ceiling")

    def but(self, **changes: Unpack[Settings]) -> "Options":
        """A copy with some settings changed."""
        chosen_side = {} if changes.get("flip") is None else {"orientation": None}
        settings: dict[str, Any] = {**vars(self), **chosen_side, **changes}
        return Options(**settings)

    @property
    def shows_panel(self) -> bool:
        return self.panel and min(self.size) >= SMALLEST_WITH_PANEL

    @property
    def language(self) -> str:
        return self.lang or system_language()

    @staticmethod
    def load(path: str | Path) -> "Options":
        """The options in a TOML file, whose keys are the command line's flags."""
        return Options(**read_config(Path(path)))


SETTINGS: dict[str, Setting] = {f.name: f.metadata["setting"] for f in fields(Options)}
DEFAULTS: dict[str, object] = {f.name: f.default for f in fields(Options)}


def key_of(name: str) -> str:
    """How a setting is spelled after two dashes, and in TOML."""
    return name.strip("_").replace("_", "-")


def read_config(path: Path, others: Collection[str] = ()) -> dict[str, Any]:
    from succession_chess.toml_files import read_toml

    return settings_in(read_toml(path), path, others)


def settings_in(
    table: Mapping[str, object], path: Path, others: Collection[str] = ()
) -> dict[str, Any]:
    """A TOML table as checked settings, with paths taken from its file's folder."""
    from succession_chess.toml_files import refuse_unknown_keys

    names = {key_of(name): name for name in (*SETTINGS, *others)} | {"preset": "size"}
    table = {key_of(key.lower()): value for key, value in table.items()}
    refuse_unknown_keys(path, table, names)
    # Files get passed around, and opening one must never start a program of its choosing, nor
    # tell one to write a log over a file of its choosing.
    for name in OF_THE_ENGINE:
        if key_of(name) in table:
            raise UsageError(f"options.{name}_in_file", path=path)
    settings = {names[key]: value for key, value in table.items()}
    for name in settings:
        if name not in SETTINGS:
            continue  # one of `others`, which the caller checks
        try:
            value = settings[name] = _read(name, settings[name])
        except UsageError as error:
            raise UsageError("options.in_file", path=path, error=error) from None
        if isinstance(value, Path) or (name == "theme" and Path(str(value)).suffix):
            # A file written on Windows works elsewhere too.
            settings[name] = values.path(path.parent / values.path(str(value).replace("\\", "/")))
    return settings


def _read(name: str, value: object) -> object:
    try:
        return None if value is None else SETTINGS[name].read(value)
    except values.WrongValue as wanted:
        flag = "-x" if name == "x" else f"--{key_of(name)}"
        shown = wanted.values.get("item", value)  # of a list, the one that is wrong
        raise UsageError("options.wrong", name=flag, value=shown, wanted=wanted) from None
