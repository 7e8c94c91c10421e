"""Digests of what a video is made from. They depend on content alone: never on a path or a machine.

They are stored in videos, so a change to what they cover makes every stored video seem another
game's. Empty fields and default options are left out, which lets new ones be added.
"""

import hashlib
import json
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import fields
from pathlib import Path

from succession_chess.export.transfer import pack
from succession_chess.options import Options
from succession_chess.pgn import Game, Node
from succession_chess.pgn.tags import house_rules_in
from succession_chess.render.theme import load_theme
from succession_chess.timeline.facts import is_flipped
from succession_chess.values import VOICE_FILES
from succession_chess.video import Origin

# These say how a game is written down, or repeat what its moves say.
_SPELLING_TAGS = ("Variant", "Notation", "SetUp", "FEN", "PlyCount")
_SPELLING_OPTIONS = ("variant", "rules", "notation", "encoding", "repair")
# These count only where they turn a board, which the game's own tag may have done already.
_SIDE_OPTIONS = ("flip", "orientation")
_NOT_ANNOTATIONS = ("position", "move", "parent", "children", "commands", "exact_score")
_ANNOTATIONS = [each.name for each in fields(Node) if each.name not in _NOT_ANNOTATIONS]


def origin_of(sources: Iterable[object], options: Options) -> Origin:
    """The origin of a video of games, or of a story's games and steps.

    A `Path` anywhere among them stands for the file's content.
    """
    sources = list(sources)
    games = [each for each in sources if isinstance(each, Game)]
    return Origin(_digest(sources), _digest(_chosen(options, games)))


def _chosen(options: Options, games: list[Game]) -> dict[str, object]:
    defaults = Options()
    chosen = {
        name: value
        for name, value in vars(options).items()
        if value != getattr(defaults, name) and name not in (*_SPELLING_OPTIONS, *_SIDE_OPTIONS)
    }
    if any(is_flipped(game, options) != is_flipped(game, defaults) for game in games):
        chosen["flip"] = options.flip
    if "theme" in chosen:
        chosen["theme"] = load_theme(options.theme)
    if options.voices:  # by their names, as the models are large
        chosen["voices"] = sorted(
            f.name for f in options.voices.glob("*") if f.suffix in VOICE_FILES
        )
    return chosen | {"lang": options.language}


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(_plain(value), sort_keys=True).encode()).hexdigest()[:16]


def _plain(value: object) -> object:
    """The value as JSON, in which all ways of saving the same thing are equal."""
    match value:
        case str():
            return " ".join(unicodedata.normalize("NFC", value).split())
        case None | int():
            return value
        case float():
            return int(value) if value.is_integer() else value
        case bytes():
            return hashlib.sha256(value).hexdigest()
        case Path():
            return _plain(pack(value)) if value.is_file() or value.is_dir() else None
        case Game():
            return _plain(_game(value))
        case Mapping():
            return {key: _plain(each) for key, each in value.items()}
        case list() | tuple():
            return [_plain(each) for each in value]
    return getattr(value, "__qualname__", type(value).__name__) if callable(value) else str(value)


def _game(game: Game) -> list[object]:
    tags = {
        name: value
        for name, value in game.tags.items()
        if name not in _SPELLING_TAGS and value.strip("?.* ")
    }
    if game.variant.rules or house_rules_in(tags):
        tags.pop("Rules", None)
    name = " ".join([game.variant.name, game.variant.rules])
    return [name, game.root.position.fen(), tags, *map(_node, game.root.walk())]


def _node(node: Node) -> list[object]:
    written = ((name, getattr(node, name)) for name in _ANNOTATIONS)
    notes = {name: note for name, note in written if note or type(note) in (int, float)}
    return [node.move.uci() if node.move else "", len(node.children), notes]
