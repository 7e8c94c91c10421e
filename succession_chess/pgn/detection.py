"""Choosing a game's variant and piece letters together: the reading that stays legal longest."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import NamedTuple

from succession_chess.messages import Message
from succession_chess.pgn.draft import Draft
from succession_chess.pgn.errors import Fault
from succession_chess.pgn.letters import Letters
from succession_chess.pgn.resolving import Resolution
from succession_chess.pgn.syntax import compiled
from succession_chess.rules import Position, Variant, spelling
from succession_chess.rules.notation import NOTATIONS


def notations_for(variant: Variant) -> Sequence[str]:
    return variant.notations or tuple(NOTATIONS)


class Choice(NamedTuple):
    draft: Draft
    tree: Resolution
    warning: Fault | None = None
    """If another reading is as legal, but has other moves."""

    @property
    def reach(self) -> float:
        """How far into the text all is legal."""
        return min((each.culprit.offset for each in self.tree.breaks), default=inf)


def choose(drafts: list[Draft], starts: list[Position], notation: str | None, lang: str) -> Choice:
    """The reading that stays legal longest.

    Ties go to the earlier of `drafts` and of `starts`, then to the letters that the text fits best,
    then to `lang`.
    """
    choices = [_choose(draft, starts, notation, lang) for draft in drafts]
    best = max(choices, key=lambda choice: choice.reach)
    if len(choices) > 1 and all(choice.reach == inf for choice in choices):
        # A space that both drafts have inside a move, as after a figurine, is not the doubt.
        other = choices[1].draft.texts
        for written, node in best.tree.nodes:
            if " " in written.text and written.text not in other:
                what = Message("pgn.spaced", text=written.text, move=node.spelled())
                return best._replace(warning=best.warning or Fault(written.offset, what))
    return best


def _choose(draft: Draft, starts: list[Position], notation: str | None, lang: str) -> Choice:
    best: Resolution | None = None
    for start in starts:
        names = [notation] if notation else _notations(draft, start.variant, lang)
        for group in _candidates(draft, names):
            for tried, letters in enumerate(group, 1):
                reading = Resolution(draft.main, start, letters)
                if not reading.breaks:
                    return Choice(draft, reading, _rival(draft, reading, group[tried:]))
                if not best or len(reading.nodes) > len(best.nodes):
                    best = reading
    assert best, "there is a start position, and each can be read in some letters"
    return Choice(draft, best)


def _notations(draft: Draft, variant: Variant, lang: str) -> list[str]:
    names = sorted(notations_for(variant), key=lambda name: name != lang)
    # A Latin K is a Russian knight only among other Russian letters: else it is a misprint.
    if "ru" in names and lang != "ru" and not compiled("Kp|C|[А-я]").search("".join(draft.texts)):
        names.remove("ru")
    return names


def _candidates(draft: Draft, names: list[str]) -> Iterator[list[Letters]]:
    """The letters to try, in groups that fit the text equally well, the best group first."""
    texts = sorted(draft.texts)  # capitals first, which soonest show that letters do not fit
    fitting = [name for name in names if all(spelling.exact(text, name) for text in texts)]
    yield _distinct(Letters(name, draft.texts) for name in fitting)
    others = _distinct(Letters(name, draft.texts) for name in names if name not in fitting)
    for oddities in sorted({letters.oddities for letters in others}):
        yield [letters for letters in others if letters.oddities == oddities]


def _distinct(candidates: Iterable[Letters]) -> list[Letters]:
    """Less those that read every move as an earlier one does."""
    kept: list[Letters] = []
    for letters in candidates:
        if all(letters.meanings != other.meanings for other in kept):
            kept.append(letters)
    return kept


def _rival(draft: Draft, chosen: Resolution, others: list[Letters]) -> Fault | None:
    for letters in others:
        rival = Resolution(draft.main, chosen.root.position, letters)
        if rival.breaks:
            continue
        for (written, ours), (_, theirs) in zip(chosen.nodes, rival.nodes, strict=True):
            if ours.move != theirs.move:
                what = Message(
                    "pgn.two_readings",
                    text=written.text,
                    move=ours.spelled(),
                    letters=Message(f"pgn.letters_{chosen.letters.notation}"),
                    other_move=theirs.spelled(),
                    other_letters=Message(f"pgn.letters_{letters.notation}"),
                    other=letters.notation,
                )
                return Fault(written.offset, what)
    return None
