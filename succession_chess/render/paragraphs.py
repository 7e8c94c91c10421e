"""Words in a box: wrapped, shrunk to a floor, then cut with an ellipsis."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice, pairwise
from typing import Literal, NamedTuple

from succession_chess.render import bidirectional as bidi
from succession_chess.render.lettering import LONGEST_LINE, Align, Lettering, Style
from succession_chess.render.sprites import Box, Stamp
from succession_chess.scene import Paragraph, Word

_LEADING = 1.36
_NEVER_FIRST = tuple("，。、！？；：）」』")


class _Placed(NamedTuple):
    text: str
    style: Style
    left: float
    right: float
    level: int | None = None
    """Of its direction, in a paragraph that has right-to-left text."""


class Block(NamedTuple):
    """A paragraph that has been broken into rows."""

    rows: list[list[_Placed]]
    pitch: float
    whole: bool
    backwards: bool = False
    """Whether it reads from right to left."""

    @property
    def height(self) -> float:
        return len(self.rows) * self.pitch

    @property
    def width(self) -> float:
        return max((row[-1].right for row in self.rows), default=0)

    def stamps(
        self, lettering: Lettering, box: Box, align: Align | Literal["start"] = "start"
    ) -> list[Stamp]:
        """Rows are centred, or flush with the side that they start from.

        With "left", a right-to-left block still stands at the left, in line with its neighbours.
        """
        room = self.width if align == "left" else box.width
        share = 1.0 if self.backwards or align == "right" else 0.0
        if align == "centre":
            share = 0.5
        stamps = []
        for number, row in enumerate(self.rows):
            left = box.left + (room - row[-1].right) * share
            middle = box.top + (number + 0.5) * self.pitch
            for word in row:
                stamps += lettering.write(
                    word.text, word.style, left + word.left, middle, word.level
                )
        return stamps


class TextBox(NamedTuple):
    """Words, and how they may be set in a box."""

    words: Paragraph
    styles: Mapping[str, Style]
    """A style of one size for each kind of word."""
    box: Box
    floor: float = 0.82
    """The share of that size to which the type may shrink."""
    leading: float = _LEADING

    def fits(self, lettering: Lettering) -> bool:
        """Whether `typeset` would show it whole. Paging asks often, so nothing is drawn."""
        return self._wrapped(lettering, self._sizes()[-1]).whole

    def typeset(self, lettering: Lettering) -> Block:
        for size in self._sizes():
            if (block := self._wrapped(lettering, size)).whole:
                break
        if block.rows and not block.whole:
            style = self.styles["prose"]._replace(size=size)
            block.rows[-1] = _with_ellipsis(lettering, block.rows[-1], style, self.box.width)
        return _in_reading_order(lettering, block)

    def _sizes(self) -> list[int]:
        full, step = self.styles["prose"].size, 1 - self.floor
        return list(dict.fromkeys(max(1, round(full * (1 - step * n / 3))) for n in range(4)))

    def _wrapped(self, lettering: Lettering, size: int) -> Block:
        """As many rows as the box holds. The words beyond those are not looked at."""
        styles = {name: style._replace(size=size) for name, style in self.styles.items()}
        most = max(0, int(self.box.height / (size * self.leading) + 0.1))
        rows = list(islice(_rows(lettering, self.words, styles, self.box.width), most + 1))
        whole = len(rows) <= most
        if whole and size > self._sizes()[-1]:  # smaller type is better than a broken word
            spelled = (word for word in self.words if len(word.text) < 30 and word.text < "\u3000")
            longest = max(spelled, key=lambda word: len(word.text), default=Word(""))
            whole = lettering.width(longest.text, styles[longest.style]) <= self.box.width
        return Block(rows[:most], size * self.leading, whole)


def _rows(
    lettering: Lettering, words: Paragraph, styles: Mapping[str, Style], room: float
) -> Iterator[list[_Placed]]:
    space = lettering.width(" ", styles["prose"])
    row: list[_Placed] = []
    for word, following in pairwise(chain(words, [Word("")])):
        style, text = styles[word.style], word.text
        clinging = (
            lettering.width(following.text, styles[following.style]) if following.glued else 0
        )
        while text:
            left = row[-1].right + (0 if word.glued else space) if row else 0
            width = lettering.width(text, style)
            if row and left + width + clinging > room and width <= room:
                yield row
                row, left = [], 0
            if width <= room and len(text) <= LONGEST_LINE:
                row.append(_Placed(text, style, left, left + width))
                break
            # A word wider than the box, or a sentence of Chinese, breaks between its letters.
            part = lettering.prefix(text, style, room - left)
            if len(part) > 1 and text.startswith(_NEVER_FIRST, len(part)):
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


def _in_reading_order(lettering: Lettering, block: Block) -> Block:
    """Rows are broken in the order of writing. Hebrew or Arabic then reorders each of them."""
    if not any(bidi.has_right_to_left(word.text) for row in block.rows for word in row):
        return block
    spaced = [list(_with_spaces(row)) for row in block.rows]
    text = " ".join("".join(word.text for word in row) for row in spaced)
    backwards = bidi.reads_backwards(text)
    levels = iter(bidi.levels(text, backwards))
    rows = []
    for row in spaced:
        parts = [
            (stretch, word)
            for word in row
            for stretch in bidi.stretches(word.text, list(islice(levels, len(word.text))))
        ]
        next(levels, None)  # of the space between two rows
        placed, left = [], 0.0
        for n in bidi.as_seen([stretch for stretch, _ in parts]):
            (part, level), word = parts[n]
            if word.text == " ":
                left += word.right - word.left
            else:
                right = left + lettering.width(part, word.style, level)
                placed.append(_Placed(part, word.style, left, right, level))
                left = right
        rows.append(placed)
    return block._replace(rows=rows, backwards=backwards)


def _with_spaces(row: list[_Placed]) -> Iterator[_Placed]:
    yield row[0]
    for before, word in pairwise(row):
        if word.left > before.right:
            yield _Placed(" ", before.style, before.right, word.left)
        yield word
