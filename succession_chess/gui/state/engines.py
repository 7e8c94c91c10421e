"""Starting engines, and the jobs that need one for a while."""

from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import Any

from PIL.Image import Image

from succession_chess.engine import Engine, analyse
from succession_chess.engine.client.settings import Setting
from succession_chess.engine.personality.style import personality_named
from succession_chess.gui.state.settings import EngineEntry
from succession_chess.gui.state.tasks import Progress
from succession_chess.options import Options
from succession_chess.pgn import Game
from succession_chess.rules import VARIANTS
from succession_chess.story import Story

EFFORTS = {"quick": 0.15, "normal": 0.6, "deep": 3.0}
"""Seconds for each search of `annotate`."""
_SET_BY_US = {"uci_variant", "uci_chess960", "uci_analysemode", "rules", "multipv", "ponder"}
_OF_A_GAME = {"personality", "variety", "seed", "threads"}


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
        games = list(filter(engine.plays, VARIANTS))
        return replace(entry, name=name, games=games, house_rules=engine.offers("Rules"))


def declared(entry: EngineEntry, progress: Progress) -> list[Setting]:
    """The options that are the user's to set."""
    with closing(start(replace(entry, options={}), progress)) as engine:
        hidden = _SET_BY_US | (_OF_A_GAME if entry.command is None else set())
        return [s for s in engine.settings if s.kind != "button" and s.name.lower() not in hidden]


def with_personality(entry: EngineEntry, personality: str) -> EngineEntry:
    """Only ours has them. It is then named after it."""
    if not personality or entry.command:
        return entry
    name = f"{entry.name} {personality_named(personality).name}"
    return replace(entry, name=name, options=entry.options | {"Personality": personality})


def annotate(game: Game, entry: EngineEntry, how: Mapping[str, Any], progress: Progress) -> Game:
    """`how` has further arguments of `analyse`."""
    with closing(start(entry, progress)) as engine:
        return analyse(game, engine=engine, progress=progress, **how)


def review_card(game: Game, options: Options) -> Image:
    look = {name: getattr(options, name) for name in ("theme", "lang", "flip")}
    movie = Story(game, **look).jump("end", seconds=0).review(seconds=1).movie()
    return movie.frame(0.9)
