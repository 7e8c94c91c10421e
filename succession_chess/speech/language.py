"""One language's way of speaking about chess, from assets/pronunciation."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache

from succession_chess import assets
from succession_chess.messages import say
from succession_chess.rules.squares import FILES
from succession_chess.speech.reading_text import ReadingText


def whole(phrase: str) -> str:
    """A pattern for the phrase where it is not part of a longer word."""
    before = r"(?<!\w)" if phrase[0].isalnum() else ""
    after = r"(?!\w)" if phrase[-1].isalnum() else ""
    return before + re.escape(phrase) + after


class Lexicon:
    """What is said for words and phrases. An entry that ends in * is the stem of a word."""

    def __init__(self, entries: dict[str, str], flags: re.RegexFlag) -> None:
        longest_first = sorted(entries, key=len, reverse=True)
        self.said = [entries[each] for each in longest_first]
        groups = (f"({whole(each).removesuffix(re.escape('*'))})" for each in longest_first)
        self._pattern = re.compile(rf"\b(?=\w)(?:{'|'.join(groups)})", flags)

    def say(self, draft: ReadingText, text: str) -> None:
        """`text` is the draft's, or another spelling of it that is just as long."""
        for match in self._pattern.finditer(text):
            draft.say(*match.span(), self.said[(match.lastindex or 1) - 1])


@dataclass(frozen=True)
class Language:
    """`context` holds regular expressions."""

    code: str
    context: dict[str, str]
    abbreviations: Lexicon
    names: Lexicon

    def word(self, key: str, **values: object) -> str:
        return say(f"speech.say_{key}", self.code, **values)

    def file(self, letter: str) -> str:
        """A file's name, spelled so that a voice says it as players do."""
        return self.word("files").split()[FILES.index(letter)]


@cache
def language(code: str) -> Language:
    path = assets.FOLDER / "pronunciation" / f"{code}.toml"
    tables = tomllib.loads(path.read_text(encoding="utf-8"))
    abbreviations = Lexicon(tables["abbreviations"], re.NOFLAG)
    return Language(code, tables["context"], abbreviations, Lexicon(tables["names"], re.IGNORECASE))
