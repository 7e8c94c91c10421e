"""The letters that each language gives the pieces."""

from typing import NamedTuple

_ENGLISH = "K Q R B N O I S"

NOTATIONS: dict[str, dict[str, str]] = {
    language: dict(zip(_ENGLISH.split(), letters.split(), strict=False))
    for language, letters in {
        "en": _ENGLISH,
        "es": "R D T A C O I S",
        "de": "K D T L S",
        "fr": "R D T F C",
        "it": "R D T A C",
        "pt": "R D T B C",
        "nl": "K D T L P",
        "ru": "Кр Ф Л С К Пр Пц У",
    }.items()
}
"""For each language, the letter of each kind. A kind that has none keeps its English letter."""

FIGURINES = dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟¢£¦¥¤§", "KQRBNP" * 3, strict=True))
"""Unicode's, and the characters that text set in ChessBase's figurine fonts pastes as."""


def translate_san(san: str, notation: str) -> str:
    """English SAN in another language's letters."""
    if san.startswith("O-O"):
        return san
    letters = NOTATIONS[notation]
    return "".join(letters.get(character, character) for character in san)


class Spelled(NamedTuple):
    """A move in English SAN, after its number, that a message shows in the reader's letters."""

    san: str
    number: str = ""

    def text(self, lang: str = "en") -> str:
        return self.number + translate_san(self.san, lang)
