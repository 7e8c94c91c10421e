"""From a player's games to the text of a personality."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from succession_chess.engine.personality.choices import Turns, study
from succession_chess.engine.personality.learning import learn, try_out
from succession_chess.engine.personality.portrait import portrait
from succession_chess.engine.personality.style import format_personality, personality_named
from succession_chess.errors import SuccessionError

MOST_GAMES = 1000


class Lesson(NamedTuple):
    findings: list[str]
    """In words, line by line."""
    file: str


def lesson(
    turns: Sequence[Turns],
    name: str,
    lang: str,
    workers: int,
    progress: Callable[[int, int], None],
) -> Lesson:
    """Only the last `MOST_GAMES` are studied."""
    studied = [game for game in study(turns[-MOST_GAMES:], workers, progress) if len(game.sizes)]
    if not studied:
        raise SuccessionError("personality.nothing_to_learn")
    people = personality_named("human")
    trial = try_out(studied, people) if len(studied) > 1 else None
    findings = [line.text(lang) for line in portrait(name, studied, people, trial)]
    return Lesson(findings, format_personality(learn(studied, people, name), findings))
