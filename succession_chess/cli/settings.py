"""The flags of every command that makes a video, generated from `Options`."""

from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from succession_chess.cli import terminal
from succession_chess.cli.engines import protect_engine, uci_option
from succession_chess.cli.input_options import Command, lang_option, reading_options
from succession_chess.options import DEFAULTS, SETTINGS, Options, key_of, read_config
from succession_chess.values import SUBTITLES, VOICE_FILES

_ALIASES = {"x": ["-x"], "size": ["--preset"], "analyse": ["--analyze/--no-analyze"]}
_BATCH_KEYS = ("game", "jobs", "name", "format", "join", "top", "move", "text")


def video_options(command: Command) -> Command:
    command = click.option(
        "--config",
        metavar="FILE",
        is_eager=True,
        expose_value=False,
        callback=_load_config,
        help="A TOML file of these options. Flags override it.",
    )(lang_option(reading_options(command)))
    command = uci_option("--option", "engine_options", "the engine")(command)
    for name, (_, metavar, help) in reversed(SETTINGS.items()):
        if not help:
            continue
        key, default = key_of(name), DEFAULTS[name]
        flags = [*_ALIASES.get(name, ()), name]
        if isinstance(default, bool):
            help += f"  [default: {'on' if default else 'off'}]"
            option = click.option(f"--{key}/--no-{key}", *flags, default=None, help=help)
        else:
            help += "" if default in (None, ()) else f"  [default: {default}]"
            flags = flags if name == "x" else [f"--{key}", *flags]
            option = click.option(
                *flags, metavar=metavar, type=click.UNPROCESSED, help=help, multiple=default == ()
            )
        command = option(command)
    return click.option("--no-subtitles", is_flag=True, hidden=True)(command)


def with_subtitle_format(arguments: list[str], command: click.Command) -> list[str]:
    """A bare --subtitles means SRT. Click would take any next word for its value."""
    valued = {
        flag
        for each in command.params
        if isinstance(each, click.Option) and not each.is_flag
        for flag in each.opts
    }
    rest, mended = deque(arguments), []
    while rest and rest[0] != "--":
        word = rest.popleft()
        mended.append(word)
        if word not in valued:
            continue
        if word == "--subtitles" and not (rest and rest[0].lower() in SUBTITLES):
            mended.append("srt")
        elif rest:  # a value is no flag, whatever it looks like
            mended.append(rest.popleft())
    return [*mended, *rest]


def ignored_options(*flags: str) -> Callable[[Command], Command]:
    """Lets a script hand `timing` and `frame` the very flags that it hands `render`."""

    def decorate(command: Command) -> Command:
        command = click.option("--resume", is_flag=True, hidden=True, expose_value=False)(command)
        ignored = ("--jobs", "--name", "--format", "--scheduler", *flags)
        return click.option(*ignored, hidden=True, expose_value=False)(command)

    return decorate


def given_settings(flags: dict[str, Any]) -> dict[str, Any]:
    """The settings that the user named, in the config file or else as flags."""
    context = click.get_current_context()
    source = context.get_parameter_source
    given = {name: flags[name] for name in SETTINGS if source(name) is not ParameterSource.DEFAULT}
    if source("x") is ParameterSource.COMMANDLINE and source("fit") is ParameterSource.DEFAULT_MAP:
        del given["fit"]
    if flags["no_subtitles"]:
        given["subtitles"] = False
    if given.get("voice"):
        given |= _voice(given["voice"])
    return given


def options_from(flags: dict[str, Any]) -> Options:
    options = Options(**given_settings(flags))
    terminal.language = options.language
    protect_engine(options.engine)
    return options


def _voice(flag: str) -> dict[str, object]:
    """The flag may name a voice's file or folder, which settings keep apart."""
    path = Path(flag)
    if path.suffix in VOICE_FILES:
        return {"voices": path.parent, "voice": path.stem}
    if flag not in ("auto", "none") and (path.is_dir() or len(path.parts) > 1):
        return {"voices": path, "voice": None}
    return {}


def _load_config(context: click.Context, _option: click.Parameter, path: str | None) -> None:
    if path:
        settings = read_config(Path(path), _BATCH_KEYS)
        context.default_map = {
            name: value if name == "pronounce" else _as_typed(value)
            for name, value in settings.items()
        }


def _as_typed(value: object) -> object:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, list):
        return ",".join(map(str, value))
    return f"{value[0]}x{value[1]}" if type(value) is tuple else str(value)
