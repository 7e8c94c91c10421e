"""House rules that have names: ours, and those that the user has saved."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from succession_chess.errors import SuccessionError
from succession_chess.gui.state.settings import Settings
from succession_chess.gui.state.wording import tr
from succession_chess.pgn.detection import notations_for
from succession_chess.rules import VARIANTS, Variant, variant_named
from succession_chess.rules.notation import NOTATIONS
from succession_chess.rules.pieces import piece_name

_OURS = {
    "wary": "last-monarch=wary",
    "steps": "last-monarch=steps",
    "bare": "bare-monarch=loses",
    "own": "heirs=own",
    "early": "coronation=25",
}
GAMES = [VARIANTS[name] for name in ("succession", "scientist", "standard")]


class RuleSet(NamedTuple):
    name: str
    variant: Variant
    is_own: bool = False


def rule_sets(settings: Settings) -> list[RuleSet]:
    found = [
        RuleSet(tr(f"gui_rules.set_{name}"), variant_named("succession", rules))
        for name, rules in _OURS.items()
    ]
    for name, stored in settings.rule_sets.items():
        with suppress(SuccessionError, TypeError, AttributeError):  # the file was edited
            found.append(RuleSet(name, variant_named(*stored), is_own=True))
    return found


def games(settings: Settings, on_board: Variant) -> dict[Variant, str]:
    """The three, the named sets, and the game in hand, each with its title."""
    found = {variant: tr(variant.title.kind) for variant in GAMES}
    for name, variant, _ in rule_sets(settings):
        found[variant] = f"{tr(variant.title.kind)} · {name}"
    found.setdefault(on_board, f"{tr(on_board.title.kind)} · {tr('house_rules.title')}")
    return found


def in_words(variant: Variant) -> str:
    """Nothing, for a game under its own rules."""
    rules = "; ".join(tr(rule.kind, **rule.values) for rule in variant.rules_in_words())
    return rules and tr("house_rules.listed", rules=rules) + "."


class RankLetters:
    """The back rank in the window's piece letters, where the large games are written in them."""

    def __init__(self, lang: str) -> None:
        self._own = NOTATIONS[lang if lang in notations_for(GAMES[0]) else "en"]

    def shown(self, rank: str) -> str:
        return "".join(self._own[kind] for kind in rank)

    def meant(self, typed: str, variant: Variant) -> str:
        kinds = {self._own[kind]: kind for kind in variant.gaits}
        letters = "".join(typed.upper().split())
        if len(letters) != variant.size or not set(letters) <= set(kinds):
            raise SuccessionError("gui_rules.ten_letters", letters=self.legend(variant.gaits))
        return "".join(map(kinds.__getitem__, letters))

    def legend(self, kinds: Iterable[str] = "KQOISRBN") -> str:
        return ", ".join(f"{self._own[kind]} {tr(piece_name(kind).kind)}" for kind in kinds)
