"""Starting engines, and the jobs that need one for a while."""

from contextlib import ExitStack, closing
from dataclasses import replace

from succession_chess.engine import Engine, analyse
from succession_chess.errors import SuccessionError
from succession_chess.gui.state.settings import EngineEntry
from succession_chess.gui.state.tasks import Progress
from succession_chess.pgn import Game
from succession_chess.rules import VARIANTS

EFFORTS = {"quick": 0.15, "normal": 0.6, "deep": 3.0}
"""Seconds for each search of `annotate`."""


def start(entry: EngineEntry, progress: Progress) -> Engine:
    """An engine that is ready to search. Cancelling closes it."""
    engine = Engine(entry.command, entry.options, progress.say)
    progress.on_cancel(engine.close)
    with ExitStack() as failure:
        failure.callback(engine.close)  # also waits for a cancel's own closing to end
        engine.__enter__()
        failure.pop_all()
    progress.say(None)
    return engine


def identify(entry: EngineEntry, taken: list[str], progress: Progress) -> EngineEntry:
    """Ask an engine for its name, made unlike those `taken`, and for the games that it plays."""
    with closing(start(entry, progress)) as engine:
        name, copy = engine.name, 1
        while name in taken:
            copy += 1
            name = f"{engine.name} ({copy})"
        return replace(entry, name=name, games=list(filter(engine.plays, VARIANTS)))


def annotate(
    game: Game, entry: EngineEntry, seconds: float, alternatives: str, progress: Progress
) -> Game:
    with closing(start(entry, progress)) as engine:
        return analyse(
            game, engine=engine, seconds=seconds, alternatives=alternatives, progress=progress
        )


def parse_options(text: str) -> dict[str, str]:
    """UCI options, typed one to a line as ``Name = value``."""
    options = {}
    for line in filter(str.strip, text.splitlines()):
        name, equals, value = line.partition("=")
        if not (equals and name.strip()):
            raise SuccessionError("gui_engines.option_form", text=line.strip())
        options[name.strip()] = value.strip()
    return options
