"""Bytes to game trees, and back."""

from succession_chess.pgn.game import Arrow, Evaluation, Game, MarkedSquare, Node

__all__ = ["Arrow", "Evaluation", "Game", "MarkedSquare", "Node"]
