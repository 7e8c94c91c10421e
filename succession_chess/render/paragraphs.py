"""Words in a box: wrapped, shrunk to a floor, then cut with an ellipsis."""

from collections.abc import Iterator, Mapping
from itertools import groupby, islice
from typing import NamedTuple

from succession_chess.render.fonts import is_right_to_left
from succession_chess.render.lettering import Align, Lettering, Style
from succession_chess.render.sprites import Box, Stamp
from succession_chess.scene import Paragraph, Word

_LEADING = 1.36
_NEVER_FIRST = tuple("，。、！？；：）」』")


class _Placed(NamedTuple):
    text: str
    style: Style
    left: float
    right: float


class Block(NamedTuple):
    """A paragraph that has been broken into rows."""

    rows: list[list[_Placed]]
    pitch: float
    whole: bool

    @property
    def height(self) -> float:
        return len(self.rows) * self.pitch

    def stamps(self, lettering: Lettering, box: Box, align: Align = "left") -> list[Stamp]:
        stamps = []
        for number, row in enumerate(self.rows):
            left = box.left + ((box.width - row[-1].right) / 2 if align == "centre" else 0)
            for word in row:
                middle = box.top + (number + 0.5) * self.pitch
                stamps += lettering.write(word.text, word.style, left + word.left, middle)
        return stamps


def typeset(
    lettering: Lettering,
    words: Paragraph,
    styles: Mapping[str, Style],
    box: Box,
    *,
    floor: float = 0.82,
    leading: float = _LEADING,
) -> Block:
    """`styles` has a style of one size for each kind of word."""
    full = styles["prose"].size
    sizes = list(dict.fromkeys(max(1, round(full * (1 - (1 - floor) * n / 3))) for n in range(4)))
    spelled = (word for word in words if len(word.text) < 30 and word.text < "\u3000")
    longest = max(spelled, key=lambda word: len(word.text), default=Word(""))
    for size in sizes:
        sized = {name: style._replace(size=size) for name, style in styles.items()}
        if size > sizes[-1] and lettering.width(longest.text, sized[longest.style]) > box.width:
            continue  # smaller type is better than a broken word
        most = max(0, int(box.height / (size * leading) + 0.1))
        rows = list(islice(_rows(lettering, words, sized, box.width), most + 1))
        if len(rows) <= most:
            return Block([_in_reading_order(row) for row in rows], size * leading, True)
    rows = rows[:most]
    if rows:
        rows[-1] = _with_ellipsis(lettering, rows[-1], sized["prose"], box.width)
    return Block([_in_reading_order(row) for row in rows], size * leading, False)


def _rows(
    lettering: Lettering, words: Paragraph, styles: Mapping[str, Style], room: float
) -> Iterator[list[_Placed]]:
    space = lettering.width(" ", styles["prose"])
    row: list[_Placed] = []
    for word, following in zip(words, (*words[1:], Word("")), strict=False):
        style, text = styles[word.style], word.text
        clinging = (
            lettering.width(following.text, styles[following.style]) if following.glued else 0
        )
        while text:
            left = row[-1].right + (0 if word.glued else space) if row else 0
            width = lettering.width(text[:400], style)
            if row and left + width + clinging > room and width <= room:
                yield row
                row, left = [], 0
            # A word wider than the box, or a sentence of Chinese, breaks between its letters.
            part = text[:400] if width <= room else lettering.prefix(text, style, room - left)
            if len(part) > 1 and text[len(part) :].startswith(_NEVER_FIRST):
                part = part[:-1]
            if part or not row:
                part = part or text[0]
                row.append(_Placed(part, style, left, left + lettering.width(part, style)))
            if text := text[len(part) :]:
                yield row
                row = []
    if row:
        yield row


def _with_ellipsis(
    lettering: Lettering, row: list[_Placed], style: Style, room: float
) -> list[_Placed]:
    width = lettering.width("…", style)
    kept = [word for word in row if word.right + width <= room]
    if not kept:
        return [
            row[0]._replace(text=lettering.prefix(row[0].text, row[0].style, room - width) + "…")
        ]
    return [*kept, _Placed("…", style, kept[-1].right, kept[-1].right + width)]


def _in_reading_order(row: list[_Placed]) -> list[_Placed]:
    """Each stretch of Arabic or Hebrew words, mirrored within the room that it takes."""
    ordered = []
    for backwards, group in groupby(row, key=lambda word: is_right_to_left(word.text[0])):
        words = list(group)
        ends = words[0].left + words[-1].right
        mirrored = [w._replace(left=ends - w.right, right=ends - w.left) for w in reversed(words)]
        ordered += mirrored if backwards else words
    return ordered
