"""The window's language, and the program's messages in words that suit a window."""

import os
import re

from succession_chess.errors import SuccessionError
from succession_chess.messages import Message, Translatable, system_language

language = system_language()
"""What the window speaks. The settings set it."""

_FLAG = re.compile(r"(?<![\w-])--[a-z]")
_CLAUSE_END = re.compile(r"(?<=[;.?])\s+")
_SHIELD = "\ue000"
_REWORDED = {
    "common.missing_extra": "gui_engines.not_installed",
    "export.too_long": "gui_animation.too_long",
    "timeline.empty_range": "gui_animation.empty_range",
    "timeline.left_out": "gui_animation.left_out",
    "timeline.hurried": "gui_animation.hurried",
    "pgn.undecoded": "gui_files.undecoded",
}


def tr(kind: str, /, **values: object) -> str:
    return _without_flags(Message(kind, **values)).replace(_SHIELD, "-")


def sentence(message: Translatable) -> str:
    """A notice or an error with its capital and its stop, and no advice for the command line."""
    text = _without_flags(message).replace(_SHIELD, "-")
    first = text.partition(" ")[0].rstrip(",:")
    text = capital(text) if first.isalpha() else text  # a file's name or a move stays as it is
    return text if text.endswith((".", "?", "!", "…")) else f"{text}."


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _without_flags(message: Translatable) -> str:
    if not isinstance(message, Message | SuccessionError):
        return _shielded(message.text(language))
    values = dict(message.values)
    for name, value in values.items():
        if isinstance(value, Translatable):
            values[name] = _without_flags(value)
        elif isinstance(value, str | os.PathLike):
            values[name] = _shielded(str(value))
    text = Message(_REWORDED.get(message.kind, message.kind), **values).text(language)
    if not _FLAG.search(text):
        return text
    kept = [clause for clause in _CLAUSE_END.split(text) if not _FLAG.search(clause)]
    return " ".join(kept).rstrip(";") or text


def _shielded(text: str) -> str:
    """The user's own dashes are no flags."""
    return text.replace("-", _SHIELD)
