"""A half-move in motion: the slide, then the ceremony if anyone is crowned."""

import math
from fractions import Fraction

from succession_chess.rules import Played
from succession_chess.scene import Board, Figure, centre_of

CEREMONY_SECONDS = Fraction(1)


def ease(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


def sliding(board: Board, played: Played, progress: float) -> Board:
    """The board part of the way through a move. What is taken fades as its taker arrives."""
    along = ease(progress)
    lifted = [travel.origin for travel in played.travels]
    figures = []
    if played.capture:
        lifted.append(played.capture.square)
        opacity = min(1.0, 2 * (1 - along))
        figures.append(Figure(played.capture.piece, centre_of(played.capture.square), opacity))
    for piece, origin, target in reversed(played.travels):
        (x0, y0), (x1, y1) = centre_of(origin), centre_of(target)
        figures.append(Figure(piece, (x0 + (x1 - x0) * along, y0 + (y1 - y0) * along)))
    return board._replace(pieces=without(played.before.board, lifted), figures=tuple(figures))


def crowning(board: Board, played: Played, progress: float, solemn: bool) -> Board:
    """The heirs rise, turn into monarchs at the top, and settle. If solemn, the lights dim."""
    if solemn:
        darkness = ease(min(1.0, 6 * progress, 6 * (1 - progress)))
        board = board._replace(spotlight=board.crowned, darkness=darkness)
    scale = 1 + 0.7 * math.sin(math.pi * ease(progress))
    turned = ease(min(1.0, max(0.0, (progress - 0.3) / 0.3)))
    figures = tuple(
        Figure(piece, centre_of(square), min(1.0, 2 * opacity), scale)
        for square, heir, monarch in played.crownings
        for piece, opacity in ((heir, 1 - turned), (monarch, turned))
        if opacity
    )
    pieces = without(board.pieces, [crowned.square for crowned in played.crownings])
    return board._replace(pieces=pieces, figures=figures, ceremony=progress)


def without(pieces: str, squares: list[int]) -> str:
    for square in squares:
        pieces = f"{pieces[:square]}.{pieces[square + 1 :]}"
    return pieces
