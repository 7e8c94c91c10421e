"""A story's vocabulary: the keys that a step may have, and how each value is read."""

import os
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from succession_chess import values
from succession_chess.errors import SuccessionError, advice
from succession_chess.messages import Message
from succession_chess.options import SETTINGS, key_of
from succession_chess.pgn import Game

Reader = Callable[[object], object]
_SECONDS = values.number(0, 3600)


def _words(value: object) -> str:
    text = values.text(str(value) if isinstance(value, float) else value)
    return " ".join(unicodedata.normalize("NFC", text).split())


def _list(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list | tuple) else _words(value).split(",")
    return tuple(filter(None, map(_words, items)))


def _yes(value: object) -> bool:
    if value is not True:
        raise values.WrongValue("story.want_true")
    return True


def _path(value: object) -> Path:
    if "\0" in values.text(value):
        raise values.WrongValue("options.want_text")
    return Path(os.path.expanduser(values.text(value)))  # noqa: PTH111, as it never raises


def _names(value: object) -> dict[str, tuple[str, ...]]:
    if not isinstance(value, Mapping):
        raise values.WrongValue("story.want_names")
    names = {
        _words(square).lower(): _list(name if isinstance(name, list | tuple) else [name])
        for square, name in value.items()
    }
    if any(len(name) not in (1, 2) for name in names.values()):
        raise values.WrongValue("story.want_names")
    return names


def _function(value: object) -> object:
    if not callable(value):
        raise values.WrongValue("story.want_function")
    return value


def _voice(value: object) -> str:
    name = _words(value)
    if not name.replace("-", "").replace("_", "").isalnum():
        raise values.WrongValue("story.want_voice")
    return name


_READERS: dict[str, Reader] = {
    "title": _words,
    "chapter": _words,
    "result": _yes,
    "play": lambda value: "end" if value is True else _words(value),
    "what_if": _words,
    "jump": _words,
    "flip": _yes,
    "pause": _SECONDS,
    "caption": _words,
    "arrows": _list,
    "spotlight": _list,
    "zoom": lambda value: ("out",) if value is False else _list(value),
    "draw": _function,
    "still": values.switch,
    "recording": _path,
    "names": _names,
    "seconds": _SECONDS,
    "fade": _SECONDS,
    "subtitle": _words,
    "picture": _path,
    "x": SETTINGS["x"].read,
    "variations": SETTINGS["variations"].read,
    "game": lambda value: value if isinstance(value, Game) else _path(value),
    "number": values.whole(1, 10**9),
    "pgn": values.text,
    "music": _path,
    "volume": values.number(0, 1),
    "voice": _voice,
    "voices": _path,
}
PATH_KEYS = ("game", "picture", "recording", "music", "voices")
SOUND_KEYS = ("music", "volume", "voice", "voices")
GAME_KEYS = ("game", "pgn", "number")
STORY_KEYS = (*GAME_KEYS, "names", *SOUND_KEYS)
"""What a story may set besides the settings of `Options`."""

_ANYWHERE = ("caption", "zoom", "recording", "names", "seconds", "fade", "draw", "still")
_ON_BOARD = ("arrows", "spotlight", *_ANYWHERE)
_ACTIONS = {
    "title": ("subtitle", "picture", *_ANYWHERE),
    "chapter": ("subtitle", "picture", *_ANYWHERE),
    "result": _ANYWHERE,
    "play": ("x", "variations", *_ON_BOARD),
    "what_if": ("x", *_ON_BOARD),
    "jump": (*GAME_KEYS, *_ON_BOARD),
    "flip": _ON_BOARD,
    "pause": _ON_BOARD,
}
"""A step has at most one of these, and the keys that go with it. With none, the board rests."""
_RESTS = ("caption", "arrows", "spotlight", "zoom", "draw")
_STEP_KEYS = list(dict.fromkeys([*_ACTIONS, *(key for keys in _ACTIONS.values() for key in keys)]))


class Place(NamedTuple):
    """Where in a story something is written: a step, or with no number the story's own keys."""

    script: Path | None
    number: int = 0

    def mistake(self, error: SuccessionError, key: str = "") -> SuccessionError:
        parts = (
            self.script,
            self.number and Message("story.step", number=self.number),
            key and Message("story.key", key=key_of(key)),
        )
        where, *more = [part for part in parts if part] or [Message("story.story")]
        for part in more:
            where = Message("story.and", first=where, second=part)
        return SuccessionError("story.mistake", where=where, error=error, step=self.number, key=key)

    @contextmanager
    def blamed(self, key: str = "") -> Iterator[None]:
        """Whatever goes wrong within names this place and key."""
        try:
            yield
        except SuccessionError as error:
            raise self.mistake(error, key) from None

    def read(self, given: Mapping[str, object]) -> dict[str, Any]:
        read = {}
        for key, value in given.items():
            with self.blamed(key):
                try:
                    read[key] = _READERS[key](value)
                except values.WrongValue as wanted:
                    raise SuccessionError("story.wrong", value=value, wanted=wanted) from None
        return read


class Step(NamedTuple):
    kind: str
    given: Mapping[str, object]
    """As it was written, for writing it again."""
    keys: Mapping[str, Any]
    place: Place

    @staticmethod
    def of(given: Mapping[str, object], place: Place) -> "Step":
        given = {key: value for key, value in given.items() if value is not None}
        with place.blamed():
            kind = _kind(given)
        return Step(kind, given, place.read(given), place)


def refuse_unknown(keys: Collection[str], known: Collection[str]) -> None:
    for key in keys:
        if key not in known:
            hint = advice(key_of(key), map(key_of, known))
            raise SuccessionError("story.unknown_key", key=key_of(key), advice=hint)


def _kind(keys: Collection[str]) -> str:
    if "from" in keys or "from_" in keys or "to" in keys:
        raise SuccessionError("story.from_to")
    for key in keys:
        if key not in _STEP_KEYS and (key in SETTINGS or key in STORY_KEYS):
            raise SuccessionError("story.story_key", key=key_of(key))
    refuse_unknown(keys, _STEP_KEYS)
    actions = [key for key in keys if key in _ACTIONS]
    if not keys:
        raise SuccessionError("story.empty_step")
    if len(actions) > 1:
        first, second = map(key_of, actions[:2])
        raise SuccessionError("story.two_actions", first=first, second=second)
    action = actions[0] if actions else "jump" if set(GAME_KEYS) & set(keys) else "pause"
    for key in keys:
        if key != action and key not in _ACTIONS[action]:
            homes = ", ".join(key_of(home) for home in _ACTIONS if key in _ACTIONS[home])
            raise SuccessionError("story.misplaced_key", key=key, actions=homes)
    if actions or action == "jump":
        return action
    return next((key for key in keys if key in _RESTS), action)
