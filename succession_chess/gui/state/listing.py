"""The list of a file's games: its columns, its search and its order."""

import re
import unicodedata
from collections.abc import Sequence

from succession_chess.pgn import GameText
from succession_chess.pgn.tags import known

TAGS = ("White", "Black", "Event", "Date", "Result")
"""The columns after the first, which has the game's number."""
_BARE_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def cell(game: GameText, column: int) -> str:
    if not column:
        return str(game.number)
    value = known(game.tags, TAGS[column - 1])
    return value.replace(".??", "").replace("1/2", "½")  # 1858.??.?? is just 1858


def listed(games: Sequence[GameText], search: str, column: int, rising: bool) -> list[GameText]:
    """Those whose tags have every word, whatever its case and accents."""
    if words := re.findall(r"[^\s,;]+", _plain(search)):
        tags = (_plain(" ".join(game.tags.values())) for game in games)
        games = [
            game for game, own in zip(games, tags, strict=True) if all(w in own for w in words)
        ]
    if not column:
        return list(games) if rising else list(reversed(games))
    return sorted(games, key=lambda game: _plain(cell(game, column)), reverse=not rising)


def _plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_BARE_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
