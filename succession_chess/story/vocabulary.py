"""A story's vocabulary: the keys that a step may have, and how each value is read."""

import unicodedata
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from succession_chess import values
from succession_chess.errors import SuccessionError, advice
from succession_chess.options import SETTINGS, key_of
from succession_chess.pgn import Game
from succession_chess.story.mistakes import Place

Reader = Callable[[object], object]
COUNTDOWN = 5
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
    return values.path(value)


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


_READERS: dict[str, Reader] = {
    "title": _words,
    "chapter": _words,
    "players": _yes,
    "result": _yes,
    "review": _yes,
    "play": lambda value: "end" if value is True else _words(value),
    "what_if": _words,
    "jump": _words,
    "flip": _yes,
    "puzzle": lambda value: COUNTDOWN if value is True else values.whole(1, 600)(value),
    "pause": _SECONDS,
    "caption": _words,
    "arrows": _list,
    "then": _list,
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
    "board": values.switch,
    "stay": values.switch,
    "x": SETTINGS["x"].read,
    "variations": SETTINGS["variations"].read,
    "game": lambda value: value if isinstance(value, Game) else _path(value),
    "number": values.whole(1, 10**9),
    "pgn": values.text,
    "music": _path,
    "volume": SETTINGS["volume"].read,
    "voice": SETTINGS["voice"].read,
    "voices": _path,
}
PATH_KEYS = ("game", "picture", "recording", "music", "voices")
SOUND_KEYS = ("music", "volume", "voice", "voices")
GAME_KEYS = ("game", "pgn", "number")
STORY_KEYS = (*GAME_KEYS, "names")
"""What a story may set besides the settings of `Options`."""

_ANYWHERE = ("caption", "zoom", "recording", "names", "seconds", "fade", "draw", "still")
_ON_BOARD = ("arrows", "spotlight", *_ANYWHERE)
_ACTIONS = {
    "title": ("subtitle", "picture", "board", *_ANYWHERE),
    "chapter": ("subtitle", "picture", "board", *_ANYWHERE),
    "players": _ANYWHERE,
    "result": _ANYWHERE,
    "review": _ANYWHERE,
    "play": ("x", "variations", "then", *_ON_BOARD),
    "what_if": ("x", "then", "stay", *_ON_BOARD),
    "jump": (*GAME_KEYS, *_ON_BOARD),
    "flip": _ON_BOARD,
    "puzzle": _ON_BOARD,
    "pause": _ON_BOARD,
}
"""A step has at most one of these, and the keys that go with it. With none, the board rests."""
_RESTS = ("caption", "arrows", "spotlight", "zoom", "draw")
_STEP_KEYS = list(dict.fromkeys([*_ACTIONS, *(key for keys in _ACTIONS.values() for key in keys)]))
_OTHER_WORDS = {
    "text": "caption",
    "say": "caption",
    "wait": "pause",
    "duration": "seconds",
    "highlight": "spotlight",
    "move": "play",
    "moves": "play",
    "fen": "jump",
    "goto": "jump",
    "image": "picture",
    "audio": "recording",
    "quiz": "puzzle",
    "countdown": "puzzle",
}
"""What people guess, where no spelling would lead them to the key."""


class WrittenStep(NamedTuple):
    """A step of a script. Each value has been read, but not yet looked up in the game."""

    kind: str
    given: Mapping[str, object]
    """As it was written, for writing it again."""
    keys: Mapping[str, Any]
    place: Place

    @staticmethod
    def of(given: Mapping[str, object], place: Place) -> "WrittenStep":
        given = {key: value for key, value in given.items() if value is not None}
        with place.blamed():
            kind = _kind(given)
        return WrittenStep(kind, given, read_keys(given, place), place)


def takes(step: Collection[str], key: str) -> bool:
    """Whether a step with these keys may also have that one."""
    return key in _ACTIONS.get(_kind(step), _ON_BOARD)


def read_keys(given: Mapping[str, object], place: Place) -> dict[str, Any]:
    read = {}
    for key, value in given.items():
        with place.blamed(key):
            try:
                read[key] = _READERS[key](value)
            except values.WrongValue as wanted:
                raise wrong(value, wanted) from None
    return read


def wrong(value: object, wanted: object) -> SuccessionError:
    shown = str(value).lower() if isinstance(value, bool) else value  # as TOML spells it
    return SuccessionError("story.wrong", value=shown, wanted=wanted)


def refuse_unknown(keys: Collection[str], known: Collection[str]) -> None:
    for key in keys:
        if key not in known:
            meant = _OTHER_WORDS[key] if _OTHER_WORDS.get(key) in known else key
            hint = advice(key_of(meant), map(key_of, known))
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
    if not actions and any(key in GAME_KEYS for key in keys):
        actions = ["jump"]
    action = actions[0] if actions else "pause"
    for key in keys:
        if key != action and key not in _ACTIONS[action]:
            homes = ", ".join(key_of(home) for home in _ACTIONS if key in _ACTIONS[home])
            raise SuccessionError("story.misplaced_key", key=key, actions=homes)
    if actions:
        return action
    return next((key for key in keys if key in _RESTS), action)
