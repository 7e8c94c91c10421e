"""The games that a person has kept, and the style that is learnt from them."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from succession_chess.errors import SuccessionError
from succession_chess.files import atomic_output
from succession_chess.gui.state import engines
from succession_chess.gui.state.settings import EngineEntry
from succession_chess.gui.state.tasks import Progress
from succession_chess.pgn import GameText
from succession_chess.pgn.tags import known
from succession_chess.pool import usable_cores
from succession_chess.rules import Color
from succession_chess.rules.pieces import COLORS

HUMAN, PROGRAM = "human", "program"
"""What PGN's tags WhiteType and BlackType say. A person's name may change from game to game."""
_MOST_PLAYERS = 30


def frequent_players(texts: Sequence[GameText]) -> list[tuple[str, int]]:
    names = (known(text.tags, color.title()) for text in texts for color in COLORS)
    return Counter(filter(None, names)).most_common(_MOST_PLAYERS)


def learn(
    texts: Sequence[GameText],
    player: str | None,
    name: str,
    path: Path,
    lang: str,
    progress: Progress,
) -> list[str]:
    """Write the style of a player, or with None of the person; and return what was found."""
    engines.start(EngineEntry(), progress).close()  # it compiles there, where it can be cancelled
    from succession_chess.engine.personality.choices import Turns
    from succession_chess.engine.personality.lesson import MOST_GAMES, lesson

    own = [(text, colors) for text in texts if (colors := _colors(text, player))][-MOST_GAMES:]
    turns = []
    for text, colors in own:
        progress(0, 0)
        if not (game := text.read()).error:
            turns.append(Turns(game, colors))
    if not turns:
        raise SuccessionError("personality.nothing_to_learn")
    learnt = lesson(turns, name, lang, usable_cores(), progress)
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_output(path, force=True) as partial:
        partial.write_text(learnt.file, encoding="utf-8", errors="replace")
    return learnt.findings


def _colors(text: GameText, player: str | None) -> list[Color]:
    suffix, wanted = ("Type", HUMAN) if player is None else ("", player)
    return [color for color in COLORS if known(text.tags, color.title() + suffix) == wanted]
