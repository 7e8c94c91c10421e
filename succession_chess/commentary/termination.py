"""How a game ended, where the board does not say."""

import re

from succession_chess.commentary.evaluation import chances, score
from succession_chess.commentary.judgement import winner_of
from succession_chess.pgn import Game
from succession_chess.pgn.tags import known

_TERMINATIONS = {
    "time": r"\btime|tiempo|врем",
    "adjudicated": r"adjudic|присужд",
    "resigns": r"resign|^normal$|aband[oó]n[ao]\b|rinde|сда[лч]",
    "forfeit": r"abandon|infraction|forfeit|illegal|disconnect",
    "agreed": r"agree|acuerdo|соглас|соглаш",
}
_FAST = re.compile(r"(?i)blitz|bullet|rated|casual|live|online|arena|relámpago|блиц")
_BEHIND = 0.6
"""The winner's chances from which a game may have been given up."""


def termination(game: Game) -> str:
    """One of the keys above, or nothing if it is not known."""
    tag, winner = game.tags.get("Termination", "").lower().strip(), winner_of(game)
    how = next((key for key, words in _TERMINATIONS.items() if re.search(words, tag)), "")
    if not winner:
        return how if how in ("time", "adjudicated", "agreed") else ""
    if how:
        return "" if how == "agreed" else how
    nodes = game.mainline()
    if any(node.clock == 0 for node in nodes[-2:] if node.position.turn == winner):
        return "time"
    # In a tournament with time to think, a game that stops in a bad position was resigned.
    event, end = known(game.tags, "Event"), nodes[-1].evaluation if nodes else None
    is_slow = event and nodes and not _FAST.search(event)
    return "resigns" if is_slow and (not end or chances(score(end, winner)) >= _BEHIND) else ""
