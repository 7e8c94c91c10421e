"""A game's poster: its key moment, a few big words, and who played."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

from succession_chess import values
from succession_chess.commentary.commentator import Commentator
from succession_chess.commentary.key_moment import Headline, key_moment
from succession_chess.commentary.openings import opening_of
from succession_chess.commentary.player_names import short_name
from succession_chess.errors import SuccessionError, UsageError
from succession_chess.export.preparation import playable
from succession_chess.export.understanding import with_ideas
from succession_chess.messages import Message, Notify, Progress, ignore, say
from succession_chess.options import Options
from succession_chess.pgn import Game, Node
from succession_chess.render import Renderer
from succession_chess.rules.pieces import COLORS, colored
from succession_chess.scene import Billing, Board, Camera, Label, Pointer, Poster, centre_of
from succession_chess.settings import Settings
from succession_chess.timeline import Scenes, facts
from succession_chess.timeline.ranges import chosen_moves, within

if TYPE_CHECKING:
    from PIL.Image import Image

_CLOSEST = 5
"""The fewest squares across that a detail shows."""
_BADGES = {"sacrifice": "!", "mate": "#", "smothered_mate": "#"}


def thumbnail(
    game: Game,
    options: Options | None = None,
    *,
    move: int | str | None = None,
    text: str | None = None,
    notify: Notify = ignore,
    progress: Progress | None = None,
    **settings: Unpack[Settings],
) -> Image:
    """A picture of the game's key moment, or of `move`: 25, or "25b" for Black's.

    `text` replaces the big words. Settings are those of `Options`.
    """
    options = options.but(**settings) if options else Options(**settings)
    renderer, game = Renderer(options, notify), playable(game, options).game
    place = None if move is None else game.mainline().index(_chosen(game, move))
    game, ideas = with_ideas(game, options.but(alternatives="none"), notify, progress)
    nodes = game.mainline() if place is None else game.mainline()[place : place + 1]
    moment = key_moment(game, {node: ideas[node] for node in nodes})
    if place is None and nodes and not any(node.evaluation or node.glyphs for node in nodes):
        notify(Message("export.moment_unjudged"))
    scenes = Scenes(game, options.but(drawings=False))
    is_plain = moment and moment.words.key == "headlines.move"
    if text is None and moment and is_plain and move is not None:
        text = scenes.spell(moment.node)
    elif text is None and is_plain:  # nothing happens in this game
        opening, lang = opening_of(game), options.language
        text = (opening.name(lang) if opening else game.variant.title.text(lang)).upper()
    elif text is None:
        text = words_for(game, moment, options.language).upper()
    return renderer.poster(Poster(_board(scenes, moment), text, _players(scenes)))


def words_for(game: Game, moment: Headline | None, lang: str) -> str:
    if not moment:
        return say(f"screen.{game.root.position.turn}_to_move", lang)
    return Commentator(game, lang).say(moment.words)


def _chosen(game: Game, move: int | str) -> Node:
    try:
        number = values.move_number(move)
    except values.WrongValue as wanted:
        raise UsageError("options.wrong", name="--move", value=move, wanted=wanted) from None
    nodes = game.mainline()
    if nodes and not any(within(node, number, number) for node in nodes):
        ends = {"first": nodes[0].spelled(), "last": nodes[-1].spelled()}
        raise SuccessionError("export.no_such_move", move=move, **ends)
    return chosen_moves(game, number, number)[0]


def _board(scenes: Scenes, moment: Headline | None) -> Board:
    """Close in on the move, what it attacks, and a king that it checks."""
    if not moment:
        return scenes.board(scenes.game.root)
    board, played = scenes.board(moment.node), moment.node.played()
    ink = "red" if any(badge.text in ("?", "??") for badge in board.badges) else "green"
    pointers = [Pointer(*travel[1:], ink) for travel in played.travels[:1]]
    shown = moment.shown.arrows if moment.shown else ()
    pointers += [Pointer(*arrow) for arrow in shown if arrow.ink == "red"][:3]
    sign = _BADGES.get(moment.words.key.removeprefix("headlines."))
    badges = board.badges or tuple(Label(p.target, sign) for p in pointers[:1] if sign)
    if not scenes.options.glyphs:
        badges = ()
    squares = [square for pointer in pointers for square in pointer[:2]] + list(board.crowned)
    if board.check is not None:
        squares.append(board.check)
    if moment.words.key == "headlines.sacrifice":  # it is aimed at the king
        king = colored("K", moment.node.position.turn)
        squares += [square for square, piece in enumerate(board.pieces) if piece == king]
    is_whole_game = moment.words.key in ("headlines.won", "headlines.drawn", "headlines.move")
    camera = None if is_whole_game else _around(squares, board.size)
    return board._replace(pointers=tuple(pointers), badges=badges, banner="", camera=camera)


def _around(squares: Sequence[int], size: int) -> Camera | None:
    """Whole squares, with one to spare if there is room."""
    if not squares:
        return None
    extents = [(min(each), max(each)) for each in zip(*map(centre_of, squares), strict=True)]
    span = int(max(_CLOSEST, *(high - low + 2 for low, high in extents)))
    if span >= size:
        return None
    x, y = ((low + high - span + 1) // 2 + (span - 1) / 2 for low, high in extents)
    return Camera((x, y), span)


def _players(scenes: Scenes) -> tuple[Billing, ...]:
    names = {color: facts.player_tag(scenes.game, scenes.options, color) for color in COLORS}
    short = {color: short_name(name, scenes.lang) or name for color, name in names.items()}
    if len(set(short.values())) == 1:
        short = {color: facts.player_name(scenes.game, scenes.options, color) for color in COLORS}
    return tuple(
        Billing(colored("K", color), name, photo=scenes.photos[color])
        for color, name in short.items()
        if name
    )
