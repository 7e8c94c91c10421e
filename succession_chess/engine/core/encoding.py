"""Squares, pieces, moves and scores as small integers."""

WHITE, BLACK = 0, 1

# Squares are numbered as in the rules: ten to a rank, on every board.
WIDTH = 10
SQUARES = WIDTH * WIDTH
NOWHERE = 127

# A piece is 2 * kind + colour.
LETTERS = ".PNBRSQKOI"
PAWN, KNIGHT, BISHOP, ROOK, SCIENTIST, QUEEN, KING, PRINCE, PRINCESS = range(1, 10)
STEPPER = SCIENTIST
"""A last monarch that a house rule holds to one square. Its game has no scientist, which is also a
queen of short reach, so it takes that place and costs the usual rules nothing."""
EMPTY = 0
KINDS = len(LETTERS)
PIECES = 2 * KINDS

# A move is origin | target << 8 | promotion << 16 | flags. Castling targets the rook.
NO_MOVE = 0
NOISY = 1 << 20
"""A capture, or a promotion to a queen."""
EN_PASSANT = 1 << 21
CASTLING = 1 << 22
NULL_MOVE = 1 << 23
MOVE_BITS = 24
MOVE_MASK = (1 << MOVE_BITS) - 1

MAX_PLY = 120
MAX_MOVES = 1024
"""More than any set position has: eight for each square, and the promotions."""

INFINITE = 32000
MATE = 31000
"""The score of having mated. It is one less for each half-move until then."""
DECIDED = MATE - 2 * MAX_PLY
