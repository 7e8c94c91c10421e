"""Checks the claims of `succession explain --json`. It shares no code with the commentator.

Standard chess is played by python-chess, and the 10x10 games by brute force on legal moves.
Each ``claims_*.py`` beside this file adds kinds with `@kind`. A claim of any other kind is false.
"""

import importlib
from functools import cache
from pathlib import Path

import chess

from succession_chess.rules import NULL_MOVE, Position, square_name

VALUES = {"p": 1, "n": 3, "b": 3, "r": 5, "s": 6, "q": 9, "k": 9, "o": 9, "i": 9}
KINDS = {}


def kind(*names):
    """Register `check(board, claim)`, which asserts. `board` is the position after the line."""

    def register(check):
        KINDS.update(dict.fromkeys(names, check))
        return check

    return register


def fault(board, claim):
    """Why a claim about the half-move from `board` is false, or None if it is true."""
    _load()
    if claim["kind"] not in KINDS:
        return "unknown kind"
    try:
        for move in claim["line"]:
            assert move in board.legal() or (move == "0000" and not board.in_check()), move
            board = board.play(move)
        board.start = board.back(len(claim["line"]))
        KINDS[claim["kind"]](board, claim)
    except (AssertionError, KeyError, ValueError) as error:
        return repr(error)
    return None


def faults(game, report):
    """Every false claim in a game's report, as (ply, claim, why)."""
    board, found = board_of(game.root.position), []
    for node, entry in zip(game.mainline(), report["moves"], strict=True):
        found += [(entry["ply"], c, why) for c in entry["claims"] if (why := fault(board, c))]
        board = board.play(node.move.uci())
    return found


def board_of(position):
    if position.variant.name == "standard":
        return _Standard(chess.Board(position.fen(), chess960=position.chess960))
    return _Large(position)


def xy(square):
    return ord(square[0]) - ord("a"), int(square[1:]) - 1


def named(x, y):
    return f"{chr(ord('a') + x)}{y + 1}"


def ends(move):
    """The origin and the target of a move in UCI."""
    cut = 3 if move[2].isdigit() else 2
    return move[:cut], move[cut:].rstrip("qrbn")


class Board:
    """Squares are names, moves are UCI, and a side is True for White.

    `pieces` maps squares to FEN letters. `previous` is the board before `last`, the last move.
    In a check, `start` is the board from which the claim's line began.
    """

    previous = last = None
    values = VALUES

    def play(self, move):
        board = self._after(move)
        board.previous, board.last = self, move
        return board

    def back(self, plies):
        return self.previous.back(plies - 1) if plies else self

    def side(self, square):
        return self.pieces[square].isupper()

    def value(self, square):
        return (
            100
            if square == self.royal(self.side(square))
            else self.values[self.pieces[square].lower()]
        )

    def material(self):
        return sum(
            self.values[p.lower()] * (1 if p.isupper() else -1) for p in self.pieces.values()
        )

    def royal(self, side):
        kinds = "kqoi" if self.variant == "succession" else "k"
        house = [s for s, p in self.pieces.items() if p.lower() in kinds and p.isupper() == side]
        return house[0] if len(house) == 1 else None

    def attackers(self, square, side):
        return {s for s in self.pieces if self.side(s) == side and square in self.attacks(s)}

    def in_check(self):
        royal = self.royal(self.white_to_move)
        return bool(royal and self.attackers(royal, not self.white_to_move))

    def is_mate(self):
        return self.in_check() and not self.legal() and not self.is_bare()

    def is_bare(self):
        men = [square for square in self.pieces if self.side(square) == self.white_to_move]
        return self.variant == "succession" and len(men) == 1 and "bare-monarch" in self.rules

    def between(self, one, other):
        """The squares between two, which must share a line."""
        (x, y), (u, v) = xy(one), xy(other)
        steps = max(abs(u - x), abs(v - y))
        assert steps and {abs(u - x), abs(v - y)} <= {0, steps}, "not in line"
        return [named(x + (u - x) // steps * i, y + (v - y) // steps * i) for i in range(1, steps)]


class _Standard(Board):
    variant, size = "standard", 8

    def __init__(self, board):
        self.chess = board
        self.pieces = {chess.square_name(s): p.symbol() for s, p in board.piece_map().items()}
        self.white_to_move, self.fullmove = board.turn, board.fullmove_number

    def legal(self):
        return [move.uci() for move in self.chess.legal_moves]

    def attacks(self, square, through=None):
        """The squares that a piece attacks or defends, as if `through` were empty."""
        board = self.chess
        if through:
            board = board.copy(stack=False)
            board.remove_piece_at(chess.parse_square(through))
        return {chess.square_name(s) for s in board.attacks(chess.parse_square(square))}

    def _after(self, move):
        board = self.chess.copy(stack=False)
        board.push(chess.Move.from_uci(move))
        return _Standard(board)


class _Large(Board):
    size = 10

    def __init__(self, position):
        self.position, self.variant = position, position.variant.name
        self.pieces = {square_name(square): piece for square, piece in position.pieces()}
        self.rules = dict(each.split("=") for each in position.variant.rules.split("; ") if each)
        reach = int(self.rules.get("scientist-range", 3))
        self.values = VALUES | {"s": {1: 3, 2: 5, 3: 6, 4: 7, 5: 8, 6: 8}.get(reach, 9)}
        self.white_to_move, self.fullmove = position.turn == "white", position.fullmove

    def legal(self):
        return [move.uci() for move in self.position.legal_moves()]

    def attacks(self, square, through=None):
        piece, (x, y) = self.pieces[square], xy(square)
        around = [(u, v) for u in range(-2, 3) for v in range(-2, 3)]
        lines = [(u, v) for u, v in around if max(abs(u), abs(v)) == 1]
        steps, reach = {
            "p": ([(u, 1 if piece == "P" else -1) for u in (-1, 1)], 1),
            "n": ([(u, v) for u, v in around if abs(u * v) == 2], 1),
            "b": ([(u, v) for u, v in lines if u * v], 9),
            "r": ([(u, v) for u, v in lines if not u * v], 9),
            "q": (lines, 9),
            "s": (lines, int(self.rules.get("scientist-range", 3))),
            "k": (lines, 9 if self.variant == "succession" else 1),
        }.get(piece.lower(), (lines, 1))
        if self.rules.get("last-monarch") == "steps" and square == self.royal(piece.isupper()):
            reach = 1
        found = set()
        for u, v in steps:
            for far in range(1, reach + 1):
                if not (0 <= x + u * far < 10 and 0 <= y + v * far < 10):
                    break
                found.add(each := named(x + u * far, y + v * far))
                if each in self.pieces and each != through:
                    break
        return found

    def _after(self, move):
        position: Position = self.position
        return _Large(position.after(NULL_MOVE) if move == "0000" else position.play(move).after)


@cache
def _load():
    for path in Path(__file__).parent.glob("claims_*.py"):
        importlib.import_module(f"tests.commentary.{path.stem}")
