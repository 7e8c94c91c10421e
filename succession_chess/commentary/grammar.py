"""Nouns that decline. The words are in ``assets/text/nouns.toml``.

What may follow the colon of a placeholder, in any order:

- a case: ``acc``, ``gen``, ``ins``, ``dat`` or ``prep``. In English and Spanish, ``gen`` brings its
  "of" or "de", and ``dat`` its "to" or "a", so that "del" and "al" come out right.
- for a piece: ``the`` (the rook), ``coloured`` (the white rook), ``a`` (a rook), ``bare`` (rook),
  ``on`` (the rook on d8), or ``square`` (d8). ``{piece:clavado/clavada}`` agrees in gender.
- for a side: ``poss`` (Morphy's, de Morphy, белых), or ``colour`` to rule out the player's name.
  ``{side:juega/juegan}`` agrees in number with ``{side}``. A player's gender is never known.
"""

import re
from typing import NamedTuple

from succession_chess.commentary.piece_names import untitled
from succession_chess.messages import say
from succession_chess.rules import Color
from succession_chess.rules.pieces import HEIRS, KIND_NAMES, MONARCHS, color_of

_CASES = ("nom", "acc", "gen", "ins", "dat", "prep")


class Side(NamedTuple):
    color: Color
    lang: str
    name: str = ""
    """The player's, used wherever it need not be declined."""

    def __format__(self, spec: str) -> str:
        if "/" in spec:
            singular, plural = spec.split("/")
            return singular if self.name else plural
        words = spec.split()
        if "poss" in words:
            if self.lang == "en":
                return f"{self:{spec.replace('poss', '')}}'s"
            words.append("gen")
        if self.name and "colour" not in words:
            named = _form(say("nouns.named", self.lang, name=_whole(self.name)), words)
            if named:
                return named
        return _form(say(f"nouns.{self.color}", self.lang), words)


class Character(NamedTuple):
    piece: str
    lang: str
    dynastic: bool
    """Among kings and heirs, Spanish and Russian call the queen by her royal name."""
    name: str = ""
    square: str = ""
    usually: str = "coloured"
    """How it is called where the placeholder does not say."""

    def __format__(self, spec: str) -> str:
        kind = KIND_NAMES[self.piece.upper()]
        kind = "royal_queen" if kind == "queen" and self.dynastic else kind
        gender, _, forms = say(f"nouns.{kind}", self.lang).partition("|")
        if "/" in spec:
            masculine, feminine = spec.split("/")
            return feminine if gender == "f" else masculine
        words = spec.split()
        if "square" in words:
            return self.square
        if "on" in words or (
            self.usually == "on" and not {"the", "a", "bare", "coloured"} & {*words}
        ):
            piece = format(self, " ".join([*(word for word in words if word != "on"), "the"]))
            return _form(say("nouns.on", self.lang, piece=piece, square=self.square), words)
        noun = _form(forms, words)
        if "bare" in words:
            return noun
        if self.name and "a" not in words and (named := self._by_name(gender, words)):
            return named
        if self.lang == "es" and not (self.dynastic and self.piece.upper() in MONARCHS + HEIRS):
            words = [word for word in words if word != "acc"]  # the personal "a" is for people
        phrase = next((word for word in words if word in ("the", "a", "coloured")), self.usually)
        phrase = color_of(self.piece) if phrase == "coloured" else phrase
        return _form(say(f"nouns.{phrase}_{gender}", self.lang, noun=noun), words)

    def _by_name(self, gender: str, words: list[str]) -> str:
        """Nothing, where the name would have to be declined."""
        whole = _whole(self.name)
        name, titles = untitled(whole), re.findall(r"\w+", say("story.titles", self.lang))
        title = self.name.partition(" ")[0]
        if name == whole or title.lower() not in titles:
            return _form(say("nouns.named", self.lang, name=whole), words)
        title = title.capitalize() if self.lang == "en" else title.lower()
        return _form(say(f"nouns.titled_{gender}", self.lang, title=title, name=name), words)


class Listing(NamedTuple):
    """Several nouns in one case, as in "the king and the rook"."""

    items: tuple[object, ...]
    lang: str

    def __format__(self, spec: str) -> str:
        names = [format(item, spec) for item in self.items]
        are_pieces = all(isinstance(item, Character) for item in self.items)
        if are_pieces and len(set(names)) < len(names):  # two rooks are told apart by their squares
            names = [format(item, f"{spec} on") for item in self.items]
        *first, last = names
        text = say("nouns.and", self.lang, first=", ".join(first), last=last) if first else last
        return re.sub(r" y (?=i\d)", " e ", text)  # Spanish says "g7 e i7"


def punctuated(sentence: str, lang: str) -> str:
    """Russian has no comma between a move and what comes with it: "Лxa3 с выигрышем пешки"."""
    return re.sub(r"(?<=[\d+OФЛСКУ]), (?=со? )", " ", sentence) if lang == "ru" else sentence


def _whole(name: str) -> str:
    """A name that cannot be taken for several forms, or for several wordings."""
    return " ".join(name.replace("|", "¦").split())


def _form(forms: str, words: list[str]) -> str:
    """A language lists its forms in the order of the cases. Those it leaves out are the first."""
    listed = forms.split("|")
    case = next((_CASES.index(word) for word in words if word in _CASES), 0)
    return listed[case if case < len(listed) else 0]
