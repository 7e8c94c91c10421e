"""Finding one player's games, by a name as someone would type it."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import combinations

from succession_chess.commentary.player_names import name_words
from succession_chess.engine.personality.choices import Turns
from succession_chess.errors import UsageError
from succession_chess.pgn import Game
from succession_chess.pgn.tags import known
from succession_chess.rules.pieces import COLORS

_SHOWN = 5


def names_of(games: Sequence[Game], wanted: str | None) -> list[str]:
    """The spellings in the tags that mean this player; by default, the one who is in every game."""
    tags = (known(game.tags, color.title()) for game in games for color in COLORS)
    counts = Counter(filter(None, tags))
    names = [name for name, _ in counts.most_common()]
    if wanted is None:
        everywhere = [name for name in names if counts[name] >= len(games)]
        if len(everywhere) == 1:
            return everywhere
        raise UsageError("personality.which_player", names=_listed(names))
    words = name_words(wanted)
    same = [name for name in names if name == wanted or (words and name_words(name) == words)]
    if found := same or [name for name in names if words and words <= name_words(name)]:
        if not all(_may_be_one(*pair) for pair in combinations(map(name_words, found), 2)):
            raise UsageError("personality.which_player", names=_listed(found))
        return found
    nearest = get_close_matches(wanted, names, _SHOWN) or names
    raise UsageError("personality.no_player", name=wanted, names=_listed(nearest))


def turns_of(games: Sequence[Game], names: Sequence[str]) -> list[Turns]:
    """A game that repeats another is left out: it would be both in a fit and kept out of it."""
    found = {}
    for game in games:
        if colors := tuple(c for c in COLORS if known(game.tags, c.title()) in names):
            moves = tuple(node.move for node in game.root.line())
            found[game.root.position, moves, colors] = Turns(game, colors)
    return list(found.values())


def _may_be_one(one: frozenset[str], other: frozenset[str]) -> bool:
    """Whether one name is the other, but shortened or spelt a little differently."""

    def fits(short: frozenset[str], full: frozenset[str]) -> bool:
        return all(
            any(each.startswith(word) for each in full) or get_close_matches(word, full, 1, 0.8)
            for word in short
        )

    return fits(one, other) or fits(other, one)


def _listed(names: Sequence[str]) -> str:
    if len(names) > _SHOWN:
        names = [*names[:_SHOWN], "…"]
    return "; ".join(names) or "?"
