"""Prose is one line to those who show it, and keeps its paragraphs for the file."""

import re
from collections.abc import Iterable
from typing import Self


class Prose(str):
    """Several paragraphs, joined by spaces. Any text made from it is a plain `str` again."""

    paragraphs: tuple[str, ...]

    def __new__(cls, paragraphs: Iterable[str]) -> Self:
        kept = tuple(paragraphs)
        prose = super().__new__(cls, " ".join(kept))
        prose.paragraphs = kept
        return prose

    def __reduce__(self) -> tuple[type[Self], tuple[tuple[str, ...]]]:
        return type(self), (self.paragraphs,)


def paragraphs(text: str) -> tuple[str, ...]:
    if isinstance(text, Prose):
        return text.paragraphs
    return (text,) if text else ()


def from_paragraphs(parts: Iterable[str]) -> str:
    kept = [part for part in parts if part]
    return Prose(kept) if len(kept) > 1 else "".join(kept)


def from_lines(text: str) -> str:
    """Single-spaced prose, with a new paragraph after each empty line."""
    return from_paragraphs(" ".join(part.split()) for part in re.split(r"\n[^\S\n]*\n", text))


def joined(*texts: str) -> str:
    """The texts with spaces between them, and the paragraph breaks within each."""
    runs: list[list[str]] = [[]]
    for first, *others in map(paragraphs, filter(None, texts)):
        runs[-1].append(first)
        runs += ([other] for other in others)
    return from_paragraphs(map(" ".join, runs))
