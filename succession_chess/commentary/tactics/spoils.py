"""Material as players count it: a pawn, the exchange, the queen for a rook."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from succession_chess.commentary.grammar import Listing
from succession_chess.commentary.material import worth
from succession_chess.messages import Message, say
from succession_chess.rules import Color, Played, Position
from succession_chess.rules.pieces import HEIRS, KIND_NAMES, MONARCHS, colored, opponent
from succession_chess.rules.variants import STANDARD, Variant

_EQUALS = ("NB", MONARCHS + HEIRS)
_EXTRAS = {
    "PP": "two_pawns",
    "PPP": "three_pawns",
    "N": "piece",
    "B": "piece",
    "R": "rook",
    "S": "scientist",
    "Q": "queen",
}


class Spoils(NamedTuple):
    """The kinds that a side wins and gives, once equal trades are left out."""

    won: str
    given: str = ""
    dynastic: bool = False
    promotes: bool = False
    genitive: bool = False
    """Whether its text is to follow a noun, as in "с выигрышем пешки"."""

    @staticmethod
    def of(plays: Sequence[Played], side: Color) -> "Spoils":
        lost: dict[Color, Counter[str]] = {side: Counter(), opponent(side): Counter()}
        for played in plays:
            if played.capture:
                lost[played.after.turn][played.capture.piece.upper()] += 1
            if played.move.promotion:
                lost[played.before.turn].update({"P": 1, played.move.promotion: -1})
        promotes = any(count < 0 for count in lost[side].values())
        variant = plays[0].before.variant if plays else STANDARD
        net = _net(lost[opponent(side)], lost[side], variant)
        return Spoils(*net, bool(variant.house), promotes)

    @staticmethod
    def on_board(position: Position, side: Color) -> "Spoils":
        """What a side has more of than its opponent, and less."""
        ours, theirs = (
            Counter({k: position.board.count(colored(k, color)) for k in position.variant.kinds})
            for color in (side, opponent(side))
        )
        return Spoils(*_net(ours, theirs, position.variant), bool(position.variant.house))

    @property
    def is_plain(self) -> bool:
        """Whether it can be said in a few words."""
        sides = (Counter(self.won), Counter(self.given))
        few = all(n <= (3 if kind == "P" else 2) for side in sides for kind, n in side.items())
        return bool(self.won) and few and max(map(len, sides)) <= 2 and sum(map(len, sides)) <= 3

    @property
    def is_exchange(self) -> bool:
        return self.won == "R" and self.given in ("N", "B")

    def extra(self) -> Message | None:
        """As a plain lead that wins games, such as "a piece", if it is one."""
        if self.is_exchange:
            return Message("material.extra_exchange")
        name = _EXTRAS.get(self.won) or _EXTRAS.get(self.won.rstrip("P"))
        few = self.given in ("", "P") if self.won[:1] != "P" else not self.given
        royal = self.dynastic and name == "queen"
        return Message(f"material.extra_{name}") if name and few and not royal else None

    def text(self, lang: str) -> str:
        """As the object of "wins" or "gives up"."""
        if self.is_exchange or not self.is_plain:
            return _noun("exchange" if self.is_exchange else "material", 1, self.genitive, lang)
        won, given = (
            self._listed(self.won, self.genitive, lang),
            self._listed(self.given, False, lang),
        )
        return say("material.for", lang, won=won, given=given) if given else won

    def _listed(self, kinds: str, genitive: bool, lang: str) -> str:
        names = {**KIND_NAMES, "Q": "royal_queen" if self.dynastic else "queen"}
        nouns = tuple(_noun(names[k], count, genitive, lang) for k, count in Counter(kinds).items())
        return f"{Listing(nouns, lang)}" if nouns else ""


def _noun(name: str, count: int, genitive: bool, lang: str) -> str:
    cases = say(f"material.{name}", lang).split(";")
    return cases[-1 if genitive else 0].split("|")[count - 1]


def _net(won: Counter[str], given: Counter[str], variant: Variant) -> tuple[str, str]:
    won, given = won - given, given - won
    for kinds in _EQUALS:
        for one in kinds:
            for other in kinds:
                both = min(won[one], given[other])
                won[one] -= both
                given[other] -= both
    order = partial(worth, variant=variant)
    ours, theirs = (sorted(each.elements(), key=order, reverse=True) for each in (won, given))
    return "".join(ours), "".join(theirs)
