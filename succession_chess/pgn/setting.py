"""The positions that a game may start from, given its tags and the user's options."""

from functools import lru_cache

from succession_chess.errors import SuccessionError
from succession_chess.messages import Message
from succession_chess.pgn.detection import notations_for
from succession_chess.pgn.errors import excerpt
from succession_chess.pgn.syntax import DASH, compiled
from succession_chess.pgn.tags import CHESS960, house_rules_in, variant_key
from succession_chess.rules import FenError, Position, RulesError, Variant, variant_named
from succession_chess.rules.fen import fitting_variant
from succession_chess.rules.variants import variants_under


class TagError(Exception):
    def __init__(self, tag: str, what: Message | SuccessionError) -> None:
        self.tag = tag
        self.what = what


def start_positions(
    tags: dict[str, str], variant: str | None, notation: str | None, rules: str | None
) -> list[Position]:
    """One for each variant that the game can be, in the order in which ties are settled."""
    tagged = variant_key(tags.get("Variant", ""))
    key = variant_key(variant) if variant else tagged
    if key is None:
        raise TagError("Variant", Message("pgn.other_variant", name=excerpt(tags["Variant"])))
    chess960 = CHESS960 in (key, tagged)
    variants = _variants(key, house_rules_in(tags) if rules is None else rules)
    fen = compiled(DASH).sub("-", tags.get("FEN", ""))
    fen = fen if fen.strip(" ?-") else ""
    starts = []
    for each in variants:
        try:
            starts.append(_position(fen, each, chess960))
        except FenError:
            continue
    if not starts:
        try:  # for the error of the variant that the FEN fits best
            starts.append(Position.from_fen(fen, fitting_variant(fen, variants)))
        except FenError as error:
            raise TagError("FEN", error) from None
    if readable := [s for s in starts if not notation or notation in notations_for(s.variant)]:
        return readable
    raise TagError("Variant" if key else "FEN", wrong_letters(starts[0].variant))


def _variants(key: str, rules: str) -> list[Variant]:
    try:
        if key:
            return [variant_named("standard" if key == CHESS960 else key, rules)]
        return variants_under(rules)
    except RulesError as error:
        raise TagError("Rules", error) from None


def wrong_letters(variant: Variant) -> Message:
    return Message("pgn.wrong_letters", game=variant.title)


@lru_cache(maxsize=64)
def _position(fen: str, variant: Variant, chess960: bool) -> Position:
    return Position.from_fen(fen or variant.start_fen, variant, chess960=chess960)
