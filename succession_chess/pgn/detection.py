"""Choosing a game's variant and piece letters together: the reading that stays legal longest."""

from collections.abc import Iterator, Sequence
from itertools import chain

from succession_chess.messages import Message
from succession_chess.pgn.draft import Draft
from succession_chess.pgn.errors import Fault
from succession_chess.pgn.letters import Letters
from succession_chess.pgn.resolving import Resolution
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
        candidates = _candidates(draft, start.variant, notation, lang)
        for letters in candidates:
            reading = Resolution(draft.main, start, letters)
            if not reading.breaks:
                return reading, _rival(draft, reading, candidates)
            if not best or len(reading.nodes) > len(best.nodes):
                best = reading
    assert best, "there is a start position, and each can be read in some letters"
    return best, None


def _candidates(
    draft: Draft, variant: Variant, notation: str | None, lang: str
) -> Iterator[Letters]:
    """The letters to try, the likeliest first, less any that read every move as an earlier one."""
    names = (
        [notation] if notation else sorted(notations_for(variant), key=lambda name: name != lang)
    )
    # A Latin K is a Russian knight only among other Russian letters: else it is a misprint.
    if not notation and lang != "ru" and not any(map(_looks_russian, draft.texts)):
        names = [name for name in names if name != "ru"]
    fitting = [name for name in names if all(spelling.exact(text, name) for text in draft.texts)]

    def others() -> Iterator[Letters]:
        rest = (Letters(name, draft.texts) for name in names if name not in fitting)
        yield from sorted(rest, key=lambda letters: letters.oddities)

    seen = []
    for letters in chain((Letters(name, draft.texts) for name in fitting), others()):
        if letters.meanings not in seen:
            seen.append(letters.meanings)
            yield letters


def _looks_russian(text: str) -> bool:
    return text.startswith("Kp") or any("А" <= letter <= "я" for letter in text)


def _rival(draft: Draft, chosen: Resolution, others: Iterator[Letters]) -> Fault | None:
    for letters in others:
        if letters.oddities > chosen.letters.oddities:
            break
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
