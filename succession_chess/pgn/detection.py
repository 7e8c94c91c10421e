"""Choosing a game's variant and piece letters together: the reading that stays legal longest."""

from collections.abc import Iterable, Iterator, Sequence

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


def choose(
    draft: Draft, starts: list[Position], notation: str | None, lang: str
) -> tuple[Resolution, Fault | None]:
    """The best reading, and a warning if another one is as legal but has other moves.

    Ties go to the earlier of `starts`, then to the letters that the text fits best, then to `lang`.
    """
    best: Resolution | None = None
    for start in starts:
        names = [notation] if notation else _notations(draft, start.variant, lang)
        for group in _candidates(draft, names):
            for tried, letters in enumerate(group, 1):
                reading = Resolution(draft.main, start, letters)
                if not reading.breaks:
                    return reading, _rival(draft, reading, group[tried:])
                if not best or len(reading.nodes) > len(best.nodes):
                    best = reading
    assert best, "there is a start position, and each can be read in some letters"
    return best, None


def _notations(draft: Draft, variant: Variant, lang: str) -> list[str]:
    names = sorted(notations_for(variant), key=lambda name: name != lang)
    # A Latin K is a Russian knight only among other Russian letters: else it is a misprint.
    if "ru" in names and lang != "ru" and not compiled("Kp|[А-я]").search(" ".join(draft.texts)):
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
