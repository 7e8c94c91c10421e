"""Where a match's games begin."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from succession_chess.pgn import Game, Selection, Source, read_games, sources
from succession_chess.rules import Move, Position
from succession_chess.rules.squares import file_of, rank_of

_TRIES_FOR_A_NEW_ONE = 20


class Opening(NamedTuple):
    start: Position
    moves: tuple[Move, ...]


def random_openings(start: Position, plies: int, seed: int) -> Iterator[Opening]:
    """Endless short openings, all different for as long as new ones are easy to find."""
    dice = random.Random(seed)
    seen: set[str] = set()
    while True:
        for _ in range(_TRIES_FOR_A_NEW_ONE):
            moves, end = _wander(start, plies, dice)
            if end.board not in seen:
                break
        seen.add(end.board)
        yield Opening(start, moves)


def read_openings(file: Source, variant: str | None, rules: str | None = None) -> list[Game]:
    """The games of a file. One that cannot be read is an error, as is a file with none."""
    every = read_games(file, variant=variant, rules=rules)
    games = list(Selection().pick(every, sources.name_of(file)))
    for game in games:
        if game.error:
            raise game.error
    return games


def book_openings(games: Sequence[Game], plies: int | None, seed: int) -> Iterator[Opening]:
    """The games' main lines, cut to `plies`, in a shuffled order, again and again."""
    lines = (Opening(g.root.position, tuple(n.move for n in g.mainline() if n.move)) for g in games)
    book = list(dict.fromkeys(Opening(start, moves[:plies]) for start, moves in lines))
    dice = random.Random(seed)
    while True:
        yield from dice.sample(book, len(book))


def _wander(start: Position, plies: int, dice: random.Random) -> tuple[tuple[Move, ...], Position]:
    """Calm moves and where they lead; fewer than `plies` only if so many are hard to find."""
    trail: list[tuple[tuple[Move, ...], Position]] = [((), start)]
    for _ in range(5 * plies):
        moves, position = trail[-1]
        if len(moves) == plies:
            break
        if move := _calm_move(position, dice):
            trail.append(((*moves, move), position.after(move)))
        else:
            del trail[max(1, len(trail) - 2) :]
    return trail[-1]


def _calm_move(position: Position, dice: random.Random) -> Move | None:
    """A developing move that leaves nothing to capture, so that chance decides no game."""
    moves = [move for move in sorted(position.legal_moves()) if _develops(position, move)]
    dice.shuffle(moves)
    return next((move for move in moves if _is_calm(position.after(move))), None)


def _develops(position: Position, move: Move) -> bool:
    """A knight or bishop leaves the first rank, or a pawn steps out, away from the edges."""
    edges = (0, position.variant.size - 1)
    kind = position.board[move.origin].upper()
    leaves_home = kind in "NB" and rank_of(move.origin) in edges
    return (kind == "P" or leaves_home) and file_of(move.target) not in edges


def _is_calm(position: Position) -> bool:
    replies = position.legal_moves()
    if not replies or position.checked_square() is not None:
        return False
    return not any(position.report(reply).capture for reply in replies)
