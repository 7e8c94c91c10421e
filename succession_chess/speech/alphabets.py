"""Which characters a voice can read. Given others, espeak recites their names or numbers."""

import re
import unicodedata
from functools import cache

from succession_chess.speech.reading_text import PAUSE

# Voices whose writing is not checked, by espeak's names. All others read the Latin alphabet.
_UNCHECKED = "am ar be bg bn cmn el fa he hi hy ja ka kk ko mk ml mr ne sr ta te th uk ur zh"
_KEPT = "'-.,;:!?%&$€£°"
_SAME = str.maketrans(
    {"−": "-", "‐": "-", "‑": "-", "‒": "–", "―": "—", "’": "'", "ʼ": "'", "。": ".", "，": ","}
)
_STROKED = str.maketrans("łŁđĐıħĦŀ", "lLdDihHl")
_STRESS = "\u0301"


def tidy(word: str) -> str:
    """One spelling for what looks alike, without what cannot be seen."""
    word = re.sub(r"[^\S\u2009]", " ", unicodedata.normalize("NFC", word).translate(_SAME))
    word = re.sub(r".\ufe0f?\u20e3|[\ufe00-\ufe0f]", "", word)  # the parts of emoji
    return "".join(each for each in word if unicodedata.category(each)[0] != "C")


def unaccented(text: str) -> str:
    """The text without the accents of its Latin letters, and just as long."""
    bare = re.sub("[À-ɏḀ-ỿ]", lambda letter: unicodedata.normalize("NFD", letter[0])[0], text)
    return bare.translate(_STROKED)


def can_read(voice: str, word: str) -> bool:
    if word.isascii():
        return True
    scripts = ("LATIN", "CYRILLIC") if voice == "ru" else ("LATIN",)
    letters = (each for each in word if each.isalnum() and each not in "0123456789ªº½²³¹")
    return voice in _UNCHECKED.split() or all(_script(each) in scripts for each in letters)


def plain(voice: str, text: str) -> str:
    """Only letters, digits and marks, so that nothing in a text is a command to espeak."""
    return "".join(_plain(voice, each) for each in text)


@cache
def _plain(voice: str, character: str) -> str:
    category = unicodedata.category(character)
    if character in _KEPT or character == PAUSE:
        return character
    if character in "–—":
        return ";"
    if character in "()[]{}…→•" or category == "So":  # an emoji often stands for a full stop
        return PAUSE
    if category[0] == "M":
        is_read = voice in _UNCHECKED.split() or (voice, character) == ("ru", _STRESS)
        return character if is_read else ""
    if (category[0] != "L" and category != "Nd") or not can_read(voice, character):
        return " "
    if voice in ("en", "es", "ru") and character > "ÿ":
        return unaccented(character)
    return character


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]
