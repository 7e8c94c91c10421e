"""Reading a move's text, before any position is known."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from succession_chess.rules.errors import InvalidMoveError
from succession_chess.rules.moves import LONG, SHORT, Castle
from succession_chess.rules.notation import FIGURINES, NOTATIONS
from succession_chess.rules.squares import FILES, SQUARE_PATTERN, SQUARES, Square, square_at


class Spelling(NamedTuple):
    """What a move's text says. With neither a target nor a wing, it is the null move."""

    kind: str = ""
    """Empty when any piece will do, as in UCI."""
    file: int | None = None
    rank: int | None = None
    target: Square | None = None
    promotion: str = ""
    wing: str = ""

    def castle_by_squares(self, castles: Iterable[Castle]) -> Castle | None:
        """The right that this names as its leader's move, or as the leader taking the rook."""
        if self.file is None or self.rank is None or self.promotion:
            return None
        for castle in castles:
            piece, origin, target = castle.leader
            if origin == square_at(self.file, self.rank) and self.kind in ("", piece.upper()):
                leaps = self.target == target and abs(target - origin) > 1
                if leaps or self.target == castle.rook.origin:
                    return castle
        return None


_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_CASTLING = re.compile(r"[O0o]-?[O0o](-?[O0o])?")
_NULL = ("--", "Z0", "0000")


@lru_cache(maxsize=1 << 14)
def parse(text: str, notation: str = "en") -> Spelling:
    """Read SAN, long notation or UCI. Signs of capture and check are allowed, and not trusted."""
    plain = text.strip().translate(_DASHES).rstrip("+#!?")
    if plain in _NULL:
        return Spelling()
    if castling := _CASTLING.fullmatch(plain):
        return Spelling(wing=LONG if castling[1] else SHORT)
    pattern, kinds = _grammar(notation)
    if not (match := pattern.fullmatch(plain)):
        raise InvalidMoveError("rules.not_a_move")
    letter, file, rank, target, promotion, uci_promotion = match.groups()
    kind = kinds[letter] if letter else "" if file and rank else "P"
    if kind == "P" and not file:
        file = target[0]
    return Spelling(
        kind,
        FILES.index(file) if file else None,
        int(rank) - 1 if rank else None,
        SQUARES[target],
        kinds[promotion] if promotion else (uci_promotion or "").upper(),
    )


@cache
def _grammar(notation: str) -> tuple[re.Pattern[str], dict[str, str]]:
    kinds = {"P": "P", **FIGURINES, **{text: kind for kind, text in NOTATIONS[notation].items()}}
    letter = "|".join(sorted(kinds, key=len, reverse=True))
    origin, arrival = r"([a-j])?(10|[1-9])?", rf"[-x:]?({SQUARE_PATTERN})"
    return re.compile(rf"({letter})?{origin}{arrival}(?:=?({letter})|=?([qrbn]))?"), kinds
