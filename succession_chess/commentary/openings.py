"""Which opening a game is: by its positions, from our own table, or else by its tags."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import NamedTuple

from succession_chess import assets
from succession_chess.messages import say
from succession_chess.pgn import Game, Node
from succession_chess.rules import SQUARES, Color, Position, Square

PLIES = 30
"""No line of the table is longer, even by a roundabout way."""
_FORMATION_PLIES = 14
_UNDECIDED = frozenset(
    {"queens_pawn", "queens_gambit", "horwitz", "indian", "east_indian", "slav_indian"}
    | {"english", "zukertort", "reti", "kings_indian_attack", "hungarian", "modern", "old_indian"}
)
"""Families that often turn into others by a move order that no table can list."""
_ECO = re.compile(r"[A-E]\d\d")
_ARTICLE = re.compile(r"^(the|el|la) ")
_LINE = re.compile(r"( *)(= )?(.+?)(?:  ([A-E]\d\d)(?: (\w+)(?:([/+])(\w+))?)?)?")


class Name(NamedTuple):
    """The name of a family or a variation: a key of the catalogue, or a tag's own words."""

    key: str
    verbatim: bool = False

    def text(self, lang: str) -> str:
        """As it stands in a sentence: "the Sicilian Defence"."""
        return self.key if self.verbatim else say(f"openings.{self.key}", lang)

    def bare(self, lang: str) -> str:
        return self.key if self.verbatim else _ARTICLE.sub("", self.text(lang))


@dataclass(frozen=True)
class Opening:
    eco: str
    family: Name
    node: Node
    """Where the game became this opening for good. The root, if only a tag names it."""
    variation: Name | None = None
    variation_node: Node | None = None
    stands_alone: bool = False
    """Whether players call it by its variation alone, as they do the London System."""

    def name(self, lang: str = "en") -> str:
        """As a title: "Sicilian Defence: Najdorf Variation"."""
        title = ": ".join(each.bare(lang) for each in (self.family, self.variation) if each)
        return title[:1].upper() + title[1:]


class _Entry(NamedTuple):
    eco: str = ""
    family: str = ""
    variation: str = ""
    stands_alone: bool = False


class _Formation(NamedTuple):
    pieces: tuple[tuple[str, Square, bool], ...]
    """Each piece, a square, and whether it must stand there or must not."""
    entry: _Entry

    def fits(self, board: str) -> bool:
        return all((board[square] == piece) == wanted for piece, square, wanted in self.pieces)


class _Table(NamedTuple):
    positions: dict[tuple[str, Color], _Entry]
    formations: list[_Formation]


def opening_of(game: Game) -> Opening | None:
    """The opening that the main line ends up in. Only a tag can name one for a set position,
    Chess960 or a 10x10 game."""
    start = game.root.position
    usual = start.variant.fide and not start.chess960 and start == Position.start(start.variant)
    return (_by_position(game) if usual else None) or _by_tags(game)


def _by_position(game: Game) -> Opening | None:
    table, nodes = _table(), list(islice(game.root.line(), PLIES))
    keys = [(node.position.board, node.position.turn) for node in nodes]
    named = [(ply, table.positions[key]) for ply, key in enumerate(keys) if key in table.positions]
    if not named:
        return None
    ply, last = named[-1]
    if last.family in _UNDECIDED and not last.stands_alone:
        later = range(ply + 1, min(len(nodes), _FORMATION_PLIES))
        fitting = ((i, f.entry) for i in later for f in table.formations if f.fits(keys[i][0]))
        named += islice(fitting, 1)
        last = named[-1][1]

    def since(*fields: str) -> Node:
        """Where the last unbroken run of entries that agree with the final one begins."""
        run = len(named) - 1
        while run and all(getattr(named[run - 1][1], f) == getattr(last, f) for f in fields):
            run -= 1
        return nodes[named[run][0]]

    if not last.variation:
        return Opening(last.eco, Name(last.family), since("family"))
    if last.stands_alone:
        node = final = since("variation")
    else:
        node, final = since("family"), since("family", "variation")
    return Opening(
        last.eco, Name(last.family), node, Name(last.variation), final, last.stands_alone
    )


def _by_tags(game: Game) -> Opening | None:
    text = " ".join(game.tags.get("Opening", "").split())
    if not any(letter.isalpha() for letter in text):
        return None
    eco = game.tags.get("ECO", "").strip().upper()
    families = {entry.family for entry in _table().positions.values()} if game.variant.fide else ()
    known = (key for key in sorted(families) if _plain(Name(key).bare("en")) == _plain(text))
    family = Name(key) if (key := next(known, "")) else Name(text, verbatim=True)
    return Opening(eco if _ECO.fullmatch(eco) else "", family, game.root)


def _plain(name: str) -> str:
    """A name without the accents, spelling and punctuation in which sources differ."""
    letters = re.sub("[^a-z]", "", unicodedata.normalize("NFKD", name).lower())
    return letters.replace("defense", "defence").replace("center", "centre")


@cache
def _table() -> _Table:
    table = _Table({}, [])
    above = [(-1, Position.start("standard"), _Entry())]
    for line in (assets.FOLDER / "opening-lines.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("#") or not (match := _LINE.fullmatch(line)):
            continue
        indent, is_formation, words, eco, family, joint, variation = match.groups("")
        while above[-1][0] >= len(indent):
            above.pop()
        _, position, entry = above[-1]
        if family:
            entry = _Entry(eco, family, variation, joint == "+")
        elif eco:
            entry = entry._replace(eco=eco)
        if is_formation:
            pieces = tuple((w[-3], SQUARES[w[-2:]], w[0] != "!") for w in words.split())
            table.formations.append(_Formation(pieces, entry))
            continue
        for move in words.split():
            position = position.after(position.parse_move(move))
        table.positions[position.board, position.turn] = entry
        above.append((len(indent), position, entry))
    return table
