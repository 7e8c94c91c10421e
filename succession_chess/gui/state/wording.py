"""The window's language, and the program's messages in words that suit a window."""

from collections.abc import Mapping

from succession_chess.gui.state.tasks import Progress
from succession_chess.messages import Message, Translatable, Worded, system_language
from succession_chess.pgn.tags import known, pairing

language = system_language()
"""What the window speaks. The settings set it."""
LANGUAGE_NAMES = {"en": "English", "es": "Español", "ru": "Русский"}

_REWORDED = {
    # The window has advice of its own.
    "export.too_long": "gui_animation.too_long",
    "pgn.undecoded": "gui_files.undecoded",
    "story.cannot_download": "gui_look.cannot_download",
    "story.not_ahead": "gui_story.not_ahead",
    "timeline.left_out": "gui_animation.left_out",
    "video.no_encoder": "gui_animation.no_encoder",
    "video.no_ffmpeg": "gui_animation.no_ffmpeg",
    # A flag is the sentence's subject.
    "analysis.not_positive": "gui_engines.not_positive",
    "options.wrong": "gui_animation.wrong_value",
    "timeline.empty_range": "gui_animation.empty_range",
    "timeline.no_moves": "gui_animation.no_moves",
}


def tr(kind: str, /, **values: object) -> str:
    return _reworded(Message(kind, **values)).sentence(language)


def sentence(message: Translatable) -> str:
    """A notice or an error with its capital and its stop, and no hint for the command line."""
    if isinstance(message, Worded):
        text = _reworded(message).sentence(language)
    else:
        text = message.text(language)
    first = text.partition(" ")[0].rstrip(",:")
    text = capital(text) if first.isalpha() else text  # a file's name or a move stays as it is
    return text if text.endswith((".", "?", "!", "…")) else f"{text}."


def progress_in_words(progress: Progress) -> str:
    """What a task has to say; or else, and of a download, how far it has come."""
    share = f"{100 * progress.done // progress.total} %" if progress.total else ""
    if not (remark := progress.remark):
        return share
    if share and remark.kind == "story.downloading":
        return f"{sentence(remark)} {share}"
    return sentence(remark)


def players(tags: Mapping[str, str]) -> str:
    """A game in a few words."""
    return pairing(tags) or known(tags, "Event")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _reworded(message: Worded) -> Message:
    values = {
        name: _reworded(value) if isinstance(value, Worded) else value
        for name, value in message.values.items()
    }
    if message.kind == "common.missing_extra":
        return Message("gui.no_voices" if values["extra"] == "voice" else "gui.no_engine")
    return Message(_REWORDED.get(message.kind, message.kind), **values)
