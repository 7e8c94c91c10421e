"""Games as workloads: seeded random ones, and real ones without their notes."""

import random
from pathlib import Path

from succession_chess import Game, write_game
from succession_chess.pgn import Node


def bare(game: Game) -> Game:
    """The moves and the tags alone."""
    copy = Game(tip := Node(game.root.position), dict(game.tags))
    for node in game.root.line():
        tip = tip.add(node.move)
    return copy


def write_random_games(
    path: Path, variant: str, games: int, plies: int, alternatives: int = 0
) -> Path:
    """A longer game begins with the shorter one. Captures are rare, so the board stays full."""
    with path.open("w", encoding="utf-8") as output:
        for seed in range(games):
            choose = random.Random(seed)
            game = Game.new(variant)
            node = game.root
            for _ in range(plies):
                moves = node.position.legal_moves()
                choose.shuffle(moves)
                if choose.random() > 0.05:
                    moves.sort(
                        key=lambda move, board=node.position.board: board[move.target] != "."
                    )
                going_on = (move for move in moves if not node.position.after(move).ending())
                for index, move in zip(range(1 + alternatives), going_on, strict=False):
                    child = node.add(move)
                    if index:
                        child.add(choose.choice(child.position.legal_moves()))
                node = node.children[0]
            print(write_game(game), file=output)
    return path
