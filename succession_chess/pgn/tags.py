"""Tag pairs, and the game that a Variant tag names."""

import re
import unicodedata
from collections.abc import Mapping

from succession_chess.pgn import escapes, limits, syntax
from succession_chess.pgn.errors import PgnError
from succession_chess.pgn.syntax import compiled
from succession_chess.rules import house_rules

ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
SPELLING = ("Variant", "Rules", "Notation", "SetUp", "FEN")
"""The tags that say what is played and how it is written down, which the writer sets."""
_KNOWN = {name.lower(): name for name in (*ROSTER, *SPELLING, "WhiteElo", "BlackElo", "ECO")}
_NAME = r"\w[\w+#=:.-]{0,254}"
_QUOTE = "(?:[\"“”„«»'‘’″]|&quot;)"
_FORMS = (
    r'"((?>(?:[^"\\\n]|\\.)*))"\s*\]',
    rf"{_QUOTE}(.{{0,2000}}?){_QUOTE}[^\S\n]*\\?\]",  # curly quotes, bare inner ones, Markdown
    r'"([^"\[\]]{0,2000})"\s*\]',  # wrapped by a mail program
    r'"([^"\]\n]{0,2000}+)["\]]?[^\S\n]*$',  # the quote or the bracket was never closed
)
_TAG = rf"(?m)\[\s*({_NAME})\s*(?:{'|'.join(_FORMS)})"
_PLAIN = r'\s*\[(\w{1,255}) "([^"\\&\n]{0,2000}+)"\]'
# Only beside another tag, for "[White resigns]" is none.
_UNQUOTED = r"(?:(?<=\]\s)|(?<=\]\s\s)|(?=\[[^\[\]]*+\]\s*\[))\[([A-Za-z]{3,}) +([^\[\]\n]*+)\]"
_BARE_FEN = r"(?<![\w/])(?:\w{1,10}/){7,9}\w{1,10} +[wb](?: +[-\w]+){0,4}(?=\W*\Z)"
_USUAL_TAGS = 200

CHESS960 = "chess960"
_VARIANT_NAMES = {
    "standard": "standard normal classic classical orthodox regular fide fromposition setup "
    "odds thematic bullet blitz rapid estandar clasico стандарт стандартные классические",
    CHESS960: "960 fischerandom fischerrandom fischerrandom960 fischer frc freestyle wildfr "
    "9lx dfrc doublefischerrandom defischer aleatorio aleatoriodefischer фишера",
    "succession": "succession sucession succesion sucesion desucesion lasucesion delasucesion "
    "престолонаследия",
    "scientist": "scientist scientists cientifico cientificos delcientifico decientificos ученых",
}
_FILLER = r"chess|ajedrez|шахматы|schach|8[x×х]8|[\W_]"


def read_tag(text: str, start: int) -> tuple[str, str, int] | None:
    """The name, value and end of the tag that begins at `start`, if one does."""
    match = compiled(_TAG).match(text, start) or compiled(_UNQUOTED).match(text, start)
    if not match:
        return None
    name = _KNOWN.get(match[1].lower().rstrip(":="), match[1])
    value = next(filter(None, match.groups()[1:]), "")
    if "\\" in value or "\n" in value:
        value = re.sub(r'\\([\\"“”])', r"\1", re.sub(r" *\n\s*", " ", value))
    if name == "Result" and compiled(syntax.RESULT).fullmatch(value.strip()):
        value = syntax.result(value)
    return name, escapes.unescape(value), match.end()


def read_header(text: str, start: int) -> tuple[dict[str, str], int]:
    """The run of tags at `start` that need none of `read_tag`'s care, and its end. Most do not."""
    tags: dict[str, str] = {}
    plain = compiled(_PLAIN).match
    while (match := plain(text, start)) and match[1] not in tags and len(tags) < _USUAL_TAGS:
        name, value = match.groups()
        is_odd = _KNOWN.get(name.lower(), name) != name or not value.isascii()
        if is_odd or (name == "Result" and value not in RESULTS):
            break
        tags[name], start = value, match.end()
    return tags, start


def starts_again(text: str, start: int, tags: Mapping[str, str]) -> bool:
    """Whether the repeated tag at `start` opens the next game, after one with nothing but tags."""
    before = text[max(0, start - 1000) : start]
    last = before.rstrip()
    if (breaks := before.count("\n", len(last))) > 1:
        # An empty line says so, unless every tag has one.
        earlier = last[: last.rfind("[")] if len(tags) > 1 else ""
        if earlier.count("\n", len(earlier.rstrip())) < breaks:
            return True
    if not (tag := read_tag(text, start)) or tag[0] != next(iter(tags)):
        return False
    name, value, end = tag
    following = read_tag(text, max(end, text.find("[", end, end + 20)))
    is_rerun = following and following[0] != name and following[0] in tags
    return bool(is_rerun or (name == "FEN" and value != tags[name]))


def add_tag(tags: dict[str, str], name: str, value: str) -> None:
    """A tag written twice keeps its later value, but ChessForge's Preamble is a tag a line."""
    if name == "Preamble" and name in tags:
        value = f"{tags[name]} {value}".strip() if len(tags[name]) < limits.COMMENT else tags[name]
    if name not in tags or known({name: value}, name):
        tags[name] = value


def implied_tags(before: str) -> dict[str, str]:
    """For a game without tags: the position, if the text just above its moves is a FEN."""
    fen = compiled(_BARE_FEN).search(before[-300:])
    return {"FEN": fen[0]} if fen else {}


def known(tags: Mapping[str, str], name: str) -> str:
    """A tag's value on one line, or nothing if it only says that it is unknown."""
    value = " ".join(tags.get(name, "").split())
    return value if value.strip("?*.-/ ") else ""


def pairing(tags: Mapping[str, str], joint: str = " – ") -> str:
    """The players who are known, White first."""
    return joint.join(filter(None, (known(tags, "White"), known(tags, "Black"))))


def tag_offset(text: str, name: str) -> int:
    """Where the game's tag of this name begins."""
    match = re.search(rf"(?i)\[\s*{name}\b", text)
    return match.start() if match else 0


def write_tag(name: str, value: str) -> str:
    if not re.fullmatch(_NAME, name):
        raise PgnError("pgn.bad_tag_name", name=name)
    value = escapes.escape(value, escapes.UNSAFE).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{value}"]'


def house_rules_in(tags: Mapping[str, str]) -> str:
    """The Rules tag, unless it is another program's, such as ``[Rules "FIDE"]``."""
    text = tags.get("Rules", "")
    is_large = variant_key(tags.get("Variant", "")) in ("succession", "scientist")
    return text if text and (house_rules.are_named(text) or (is_large and "=" in text)) else ""


def variant_key(value: str) -> str | None:
    """One of our variants' names or `CHESS960`; empty if the tag is blank; None if it is alien."""
    if not any(map(str.isalnum, value)):
        return ""
    word = re.sub(_FILLER, "", unicodedata.normalize("NFKD", value.lower())) or "standard"
    word = re.sub("10[x×х]10", "", word) or word
    return next((key for key, names in _VARIANT_NAMES.items() if word in names.split()), None)
