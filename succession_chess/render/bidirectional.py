"""The order in which text that has Hebrew or Arabic in it is shown.

It is that of Unicode's bidirectional algorithm, but for two things that chess needs. A move reads
from left to right as a whole, where the algorithm would make "12.Nf3+" into "+Nf3.12". And a
paragraph goes the way of most of its words, not of its first, which is often a move or a name.
"""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_NOTATION = re.compile(
    r"""(?<![A-Za-zА-я0-9])(?:
        (?:[0-9]{1,4}(?:\.{1,3}|…)\ ?|\.\.\.|…)?             # a move's number
        (?:(?:Кр|[A-ZА-Я♔-♟])?[a-j]?[0-9]{0,2}[-x×:]?[a-j][0-9]{1,2}(?:=?[A-ZА-Я♔-♟])?
          |[O0](?:-[O0]){1,2}
        )[+\#]?[!?]{0,2}(?:[+-]/?[-+=]|=/?\+|[±∓⩲⩱=∞])?
      | (?:1|0|½|1/2)[-–](?:1|0|½|1/2)                      # a result
    )(?![A-Za-zА-я0-9])
    | (?<![^\s(])(?:[-+−][0-9]+[.,][0-9]+|\+/?[-−=]|[-−=]/?\+)  # an evaluation
    """,
    re.VERBOSE,
)


class Stretch(NamedTuple):
    """Characters that go one way. Their level is the algorithm's: odd from right to left."""

    text: str
    level: int

    @property
    def backwards(self) -> bool:
        return self.level % 2 == 1


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and bool(_RIGHT_TO_LEFT.search(text))


def reads_backwards(text: str) -> bool:
    """Whether the text as a whole goes from right to left. In a tie, its first word decides."""
    words = re.findall(r"[^\W\d_]\S*", _NOTATION.sub(" ", text))
    votes = [1 if has_right_to_left(word) else -1 for word in words]
    return bool(votes) and (sum(votes) or votes[0]) > 0


def levels(text: str, backwards: bool) -> list[int]:
    """The level of each character of a paragraph."""
    from bidi import get_display

    plain = _NOTATION.sub(lambda move: "a" * len(move[0]), text)
    plain = re.sub("[\ud800-\udfff\x1c-\x1e\n\r\x85\u2029]", " ", plain)
    # The library gives levels only in this report, one for each byte of UTF-8.
    report = str(get_display(plain, base_dir="R" if backwards else "L", debug=True))
    of_bytes = re.findall(r"Level\(\s*(\d+)", report.rpartition("levels:")[2])
    ends = accumulate(len(character.encode()) for character in plain)
    return [int(of_bytes[end - 1]) for end in ends]


def stretches(text: str, its_levels: Sequence[int]) -> list[Stretch]:
    runs = groupby(zip(text, its_levels, strict=True), key=lambda pair: pair[1])
    return [Stretch("".join(character for character, _ in run), level) for level, run in runs]


def as_seen(row: Sequence[Stretch]) -> list[int]:
    """The indices of a row's stretches, from the leftmost to the rightmost."""
    order = list(range(len(row)))
    for level in range(max((stretch.level for stretch in row), default=0), 0, -1):
        groups = groupby([(row[n].level >= level, n) for n in order], key=lambda pair: pair[0])
        order = []
        for turns, group in groups:
            run = [n for _, n in group]
            order += reversed(run) if turns else run
    return order


def line_as_seen(text: str) -> list[Stretch]:
    """Text that stands alone on one line, from its leftmost stretch to its rightmost."""
    if not has_right_to_left(text):
        return [Stretch(text, 0)]
    row = stretches(text, levels(text, reads_backwards(text)))
    return [row[n] for n in as_seen(row)]


def turned(text: str) -> str:
    """Right-to-left text as it is drawn from the left, with its brackets facing the other way."""
    from bidi.mirror import MIRRORED

    return "".join(MIRRORED.get(character, character) for character in reversed(text))
