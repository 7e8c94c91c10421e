"""Reading a move's text, before any position is known."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from succession_chess.rules.errors import InvalidMoveError
from succession_chess.rules.moves import LONG, SHORT, Castle
from succession_chess.rules.notation import FIGURINES, NOTATIONS
from succession_chess.rules.squares import FILES, SQUARE_PATTERN, SQUARES, STRIDE, Square, square_at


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


DASHES = "‐‑‒–—―−"

_PLAIN = str.maketrans(
    {
        **dict.fromkeys(DASHES, "-"),
        **dict.fromkeys("×✕х:", "x"),
        **dict(zip("асе", "ace", strict=True)),  # files typed on a Russian keyboard
        **dict.fromkeys(" \n\xa0\ufe0e\ufe0f"),
    }
)
_LATIN_TWINS = str.maketrans("АВСЕКОРТХ", "ABCEKOPTX")
_NULL = ("--", "-", "Z0", "0000", "@@@@")
_CASTLING = re.compile(r"[O0oОо]-?[O0oОо](-?[O0oОо])?")
_MOVE = re.compile(rf"([a-j])?(10|[1-9])?[-x]?({SQUARE_PATTERN})(?:[=/(]?([^\d()=/]{{1,2}})\)?)?")
_BETWEEN_FILES = re.compile(r"([a-j])x?([a-j])")
_PAWN_TAKES = re.compile(r"P?(x.+)")
_SUFFIX = re.compile(r"(?:(?<=..)x)?(?:e\.?p\.?)?[+#!?†‡]*(?:e\.?p\.?)?$")
_LONGEST = 24


def parse(text: str, notation: str = "en") -> Spelling:
    """Read SAN, long notation or UCI. Signs of capture and check are allowed, and not trusted."""
    if spelling := exact(text, notation):
        return spelling
    if len(spellings := loose(text, notation)) != 1:
        raise InvalidMoveError("rules.not_a_move")
    return spellings[0]


def plain(text: str) -> str:
    """A move's text without its typography, and without the signs that follow it."""
    text = text.strip()[:_LONGEST].translate(_PLAIN)
    return _SUFFIX.sub("", text, count=1)


@lru_cache(maxsize=1 << 16)
def exact(text: str, notation: str) -> Spelling | None:
    """What the text says, if it has the language's own letters, each in its proper case."""
    text = plain(text)
    if text in _NULL:
        return Spelling()
    if castling := _CASTLING.fullmatch(text):
        return Spelling(wing=LONG if castling[1] else SHORT)
    kinds = _kinds(notation)
    for length in (2, 1):
        if kind := kinds.get(text[:length]):
            return _spelling(kind, text[length:], notation)
    return None if text.startswith("x") else _spelling("", text, notation)


@lru_cache(maxsize=1 << 14)
def loose(text: str, notation: str, capital_files: bool = False) -> tuple[Spelling, ...]:
    """All that the text can mean from a typist who minds neither case nor alphabet.

    ``bxc3`` is then a pawn's move and a bishop's, and only a position can tell which. So is
    ``Bxc3``, with `capital_files`.
    """
    spelling = exact(text, notation)
    if spelling and (spelling.kind == "" or spelling.target is None):
        return (spelling,)
    guesses = _guesses(plain(text), notation, capital_files)
    return tuple(dict.fromkeys(filter(None, (spelling, *guesses))))


def _guesses(text: str, notation: str, capital_files: bool) -> Iterator[Spelling | None]:
    latin, kinds = _folded(text), _folded_kinds(notation)
    for length in (2, 1):
        if kind := kinds.get(latin[:length]):
            yield _spelling(kind, latin[length:].lower(), notation)
    # A to D, F and I are pieces in some language, so they need a sign that they are files here.
    if capital_files or text.isupper() or text[:1] in "EGHJ":
        yield _spelling("", latin.lower(), notation)
    if capture := _PAWN_TAKES.fullmatch(text):  # from either side, or the x is needless
        for file in (*FILES, ""):
            yield _spelling("P", file + capture[1], notation)
    if files := _BETWEEN_FILES.fullmatch(text):
        for rank in range(1, STRIDE + 1):
            yield _spelling("P", f"{files[1]}x{files[2]}{rank}", notation)


def _spelling(kind: str, rest: str, notation: str) -> Spelling | None:
    """The move whose text after the piece's letter is `rest`."""
    if not (match := _MOVE.fullmatch(rest)):
        return None
    file, rank, target, letter = match.groups()
    promotion = _promotion(letter, notation) if letter else ""
    if promotion is None:
        return None
    if kind in ("", "P") and not (file and rank):
        if rank or (file and abs(ord(file) - ord(target[0])) != 1):
            return None
        kind, file = "P", file or target[0]
    return Spelling(
        kind,
        FILES.index(file) if file else None,
        int(rank) - 1 if rank else None,
        SQUARES[target],
        promotion,
    )


def _promotion(letter: str, notation: str) -> str | None:
    if letter in ("q", "r", "b", "n"):  # UCI is the same in every language
        return letter.upper()
    return _kinds(notation).get(letter.capitalize())


def _folded(text: str) -> str:
    return text.upper().translate(_LATIN_TWINS)


@cache
def _kinds(notation: str) -> dict[str, str]:
    return FIGURINES | {letter: kind for kind, letter in NOTATIONS[notation].items()}


@cache
def _folded_kinds(notation: str) -> dict[str, str]:
    older = {"P": "P", "KT": "N"} if notation == "en" else {"P": "P"}
    return older | {_folded(letter): kind for letter, kind in _kinds(notation).items()}
