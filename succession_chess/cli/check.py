from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

import click

from succession_chess.cli import terminal
from succession_chess.cli.input_options import (
    file_argument,
    game_option,
    lang_option,
    reading_options,
    selected_games,
)
from succession_chess.messages import Message

if TYPE_CHECKING:
    from succession_chess.pgn import Game


@click.command("check")
@file_argument
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a game, a line each.")
@game_option
@reading_options
@lang_option
def command(file: str, as_json: bool, game: str | None, **options: Any) -> None:
    """Read the games of FILE, and say what is in them or what is wrong.

    FILE may be - for standard input.

    \b
    Example:
      succession check games/succession.pgn
      succession check tournament.pgn --game 3 --repair --json
    """
    from succession_chess.pgn import Reading
    from succession_chess.pgn.notices import summarised

    reading, failed = Reading(**options), False
    with summarised(terminal.notice) as notify:
        for text in selected_games(file, game, reading.encoding):
            read = text.read(reading, notify)
            if read.error:
                failed = True
                terminal.error(read.error)
            terminal.result(
                json.dumps(_facts(read, text.number)) if as_json else _summary(read, text.number)
            )
    if failed:
        raise click.exceptions.Exit(1)


def _facts(game: Game, number: int) -> dict[str, object]:
    mainline = game.mainline()
    comments = {}
    for ply, node in enumerate(mainline, 1):
        alternatives = node.parent.children[1:] if node.parent else []
        if words := " ".join([node.comment, *(each.afterword for each in alternatives)]).split():
            comments[str(ply)] = " ".join(words)
    variations, moves = _count_branches(game)
    return {
        "game": number,
        "tags": game.tags,
        "variant": game.variant.name,
        "rules": game.variant.rules,
        "notation": game.notation,
        "mainline": [node.move.uci() for node in mainline if node.move],
        "variations": variations,
        "variation_moves": moves - len(mainline),
        "comments": comments,
        "final_fen": (mainline[-1] if mainline else game.root).position.fen(),
        "error": _error_facts(game),
    }


def _error_facts(game: Game) -> dict[str, object] | None:
    from succession_chess.pgn import PgnError

    if not isinstance(error := game.error, PgnError):
        return None
    return {
        "line": error.line,
        "column": error.column,
        "message": error.text(terminal.language),
        "suggestions": [each.new.move.text() for each in error.suggestions],
    }


def _count_branches(game: Game) -> tuple[int, int]:
    """How many side branches the tree has, and how many moves in all."""
    nodes = [game.root]
    for node in nodes:  # in any order, which is much quicker than `walk`
        nodes += node.children
    ends = sum(not node.children for node in nodes)
    return ends - 1, len(nodes) - 1


def _summary(game: Game, number: int) -> Message:
    from succession_chess.pgn.tags import pairing

    players = pairing(game.tags)
    return Message(
        "pgn.summary_failed" if game.error else "pgn.summary",
        number=number,
        players=f" ({players})" if players else "",
        game=game.variant.title,
        moves=Message("pgn.half_moves", count=len(game.mainline())),
        variations=Message("pgn.variations", count=_count_branches(game)[0]),
    )
