"""What a person would call a player, given the name in a game's tags."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from functools import cache

from succession_chess import assets
from succession_chess.rules import BLACK, WHITE, Color
from succession_chess.rules.pieces import COLORS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TITLES = _words("gm im fm cm nm wgm wim wfm wcm dr mr mrs ms sir jr sr")
_PARTICLES = _words("van von der den de del la le da di du dos ten ter al el bin saint")
_NOT_A_PERSON = _words(
    "nn n.n. anonymous anon anónimo unknown amateur aficionado guest player opponent rival "
    "jugador игрок white "
    "black blancas negras белые чёрные черные allies aliados team equipo команда world house casa "
    "of and y и vs chapter study computer succession level bot ai nodes depth"
)
_ENGINES = _words("stockfish fairy-stockfish komodo leela lc0 alphazero houdini rybka fritz maia")
_NEVER_GIVEN = _words("ding wang hou liu xu zhao zhu zhang zhou huang")
_FAMILY_FIRST = _NEVER_GIVEN | _words("wei ju yu li lu bu tan lei xie chen ni wen")
_ABBREVIATED = 2
"""Letters. Databases tell namesakes apart by so many: "Nakamura,Hi"."""
_WORD = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*'?\.?")


def spoken_names(tags: Mapping[Color, str], lang: str) -> dict[Color, str]:
    """Each side's short name. It is empty where the colour serves better."""
    names = {color: short_name(tags.get(color, ""), lang) for color in COLORS}
    if names[WHITE] == names[BLACK]:
        names = {color: full_name(tags.get(color, ""), lang) for color in names}
    return dict.fromkeys(names, "") if names[WHITE] == names[BLACK] else names


def short_name(tag: str, lang: str = "en") -> str:
    """ "Nakamura", for "Nakamura, Hikaru". Nothing for a team, a handle or an unknown player."""
    return _in_language(_parts(tag)[1], lang)


def full_name(tag: str, lang: str = "en") -> str:
    """ "Hikaru Nakamura", for "Nakamura, Hikaru". Nothing where `short_name` gives nothing."""
    whole, family = _parts(tag)
    known = _in_language(family, lang)
    return whole if known == family else known


def in_speaking_order(tag: str) -> str:
    """A person's "Carlsen,M" as "M. Carlsen". Any other name as it is."""
    family, comma, given = _about_the_comma(tag)
    if not (comma and _parts(tag)[0]) or re.search(r"[\d(\[]", tag):
        return tag
    is_first = family.lower() in _FAMILY_FIRST
    given = (
        f"{given[0]}." if given.isalpha() and len(given) <= _ABBREVIATED and not is_first else given
    )
    return (f"{family} {given}" if is_first else f"{given} {family}").strip()


def name_words(name: str) -> frozenset[str]:
    """Whatever their order, case and accents."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return frozenset(re.findall(r"[^\W_]+", plain))


def _parts(tag: str) -> tuple[str, str]:
    """The whole name in speaking order, and the part of it by which the player is called."""
    tag = re.sub(r"\(.*?\)|\[.*?\]", " ", tag)
    family, comma, given = _about_the_comma(tag)
    words = [word for word in family.split() if word.lower().strip(".") not in _TITLES]
    if words and words[0].lower() in _ENGINES:
        return words[0], words[0]
    if not words or _NOT_A_PERSON & set(tag.lower().replace(",", " ").split()):
        return "", ""
    if not all(_WORD.fullmatch(word) for word in words) or re.search(r"[&/+;]|,.*,", tag):
        return "", ""
    if len(words) == 1 and not comma and not re.fullmatch(r"(Ma?c|D[ei])?.[^A-ZА-Я]+", words[0]):
        return "", ""  # a handle, such as DrNykterstein
    if words[0].islower() and words[0] not in _PARTICLES and len(words) == 1 and not comma:
        return "", ""
    words = [word.title() if word.isupper() and len(word) > 2 else word for word in words]
    if comma:
        # Initials, a federation's code and a database's running number are not said.
        first = [word for word in re.findall(r"[^\W\d_][^\s\d]{2,}", given) if _is_name(word)]
        is_first = words[0].lower() in _FAMILY_FIRST
        first = [word for word in first if is_first or len(word) > _ABBREVIATED]
        return " ".join(words + first if is_first else first + words), " ".join(words)
    whole = " ".join(words)
    names = [word for word in words if _is_name(word)]
    if not names:
        return "", ""
    # "La Bourdonnais" is all surname, but Al is more often a first name.
    is_surname = len(words) == 2 and words[0].lower() in _PARTICLES - {"al"}
    if is_surname or words[0].lower() == "the":
        return whole, whole
    if not _is_name(words[-1]) or words[0].lower() in _FAMILY_FIRST:
        return whole, names[0]
    if len(names) == 3 and names[2].endswith(("вич", "вна")):
        return whole, names[0]
    start = next((i for i, w in enumerate(names) if i and w.lower() in _PARTICLES), len(names) - 1)
    return whole, " ".join(names[start:])


def _about_the_comma(tag: str) -> tuple[str, str, str]:
    """Some databases take a Chinese name's last word for the surname: "Liren, Ding"."""
    family, comma, given = (part.strip() for part in tag.partition(","))
    is_turned = given.lower() in _NEVER_GIVEN and family.lower() not in _FAMILY_FIRST
    return (given, comma, family) if is_turned else (family, comma, given)


def _is_name(word: str) -> bool:
    return len(word) > 1 and not word.isupper() and "." not in word


def _in_language(name: str, lang: str) -> str:
    """Russian writes well-known players in its own letters."""
    return _russian().get(name, name) if lang == "ru" else name


@cache
def _russian() -> dict[str, str]:
    return tomllib.loads((assets.FOLDER / "players.toml").read_text(encoding="utf-8"))
