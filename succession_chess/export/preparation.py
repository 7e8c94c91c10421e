"""Getting a game ready for its video: reading it, following a branch, and analysing it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from typing import Any, NamedTuple

from succession_chess.errors import UsageError
from succession_chess.export import sound
from succession_chess.messages import Notify, Progress, ignore
from succession_chess.options import Options
from succession_chess.pgn import Game, Reading
from succession_chess.pgn.tree_edits import follow
from succession_chess.render import Renderer
from succession_chess.timeline.photos import photos_in
from succession_chess.timeline.ranges import chosen_moves

_NAME_TAGS = ("White", "Black")
_RATING_TAGS = ("WhiteElo", "BlackElo", "WhiteTitle", "BlackTitle")


class Playable(NamedTuple):
    """A game that is known to make a video under some options."""

    source: Game
    """As it was read."""
    game: Game
    """Along the line that was asked for, and without the tags that are not to be shown."""


def reading_for(options: Options) -> Reading:
    return Reading(
        options.variant,
        options.notation,
        options.encoding,
        options.repair,
        options.lang,
        options.rules,
    )


def check_look(options: Options) -> None:
    """Raises what is wrong with a theme, a font, a piece, a picture or the music."""
    Renderer(options)
    if options.photos:
        photos_in(options.photos)
    sound.check_music(options)


def for_many_games(options: Options, notify: Notify) -> Options:
    """The options with "auto" turned into one voice, so that every game has the same.

    A wrong look or voice fails here, once, and not for each game.
    """
    check_look(options)
    if options.voice == "auto" and (voice := sound.voice_for(options, notify)):
        with suppress(UsageError):  # a user's own file may have a name that no option can
            return options.but(voice=voice.name)
    sound.voice_for(options, ignore)
    return options


def playable(source: Game, options: Options) -> Playable:
    """Raises what would stop the game's video, before any time is spent on it or on others."""
    if source.error:
        raise source.error
    game = follow(source, options.line) if options.line else source
    hidden: list[str] = []
    if not options.player_names:
        hidden += _NAME_TAGS
    if not options.ratings:
        hidden += _RATING_TAGS
    if hidden:
        game = replace(game, tags={k: v for k, v in game.tags.items() if k not in hidden})
    if options.from_ or options.to:
        chosen_moves(game, options.from_, options.to)
    return Playable(source, game)


def analysed(game: Game, options: Options, notify: Notify, progress: Progress | None) -> Game:
    """The game with an engine's lines, if that is asked for."""
    if not options.analyse:
        return game
    from succession_chess.engine import analyse

    notes: dict[str, Any] = {
        "explain": options.explain,
        "lang": options.language,
        "level": options.level,
    }
    with searching(options, notify) as search:
        return analyse(game, **search, **notes, progress=progress)


@contextmanager
def searching(options: Options, notify: Notify) -> Iterator[dict[str, Any]]:
    """The options as the arguments of `analyse`, with their engine running."""
    from succession_chess.engine import Engine

    with closing(Engine(options.engine, dict(options.engine_options), notify)) as engine:
        yield {
            "engine": engine,
            "alternatives": options.alternatives,
            "depth": options.depth,
            "nodes": options.nodes,
            "seconds": options.time and float(options.time),
            "notify": notify,
        }
