"""All the memory that the compiled code works on, but for the transposition table."""

from typing import Annotated

import numpy as np

from succession_chess.engine.core.bits import Bits
from succession_chess.engine.core.cues import CUES
from succession_chess.engine.core.encoding import KINDS, MAX_MOVES, MAX_PLY, PIECES, SQUARES, WIDTH
from succession_chess.engine.core.records import Array, Record
from succession_chess.engine.core.terms import ROLES, TERMS
from succession_chess.engine.core.vectors import LANES, Row
from succession_chess.engine.core.wiring import ROWS

Ints = Array[int]
Sets = Array[Bits]

GESTURES = PIECES * SQUARES
"""A gesture is a piece and the square where it lands."""
REMEMBERED = 200
"""How many positions before the root count for repetitions."""
BIASES = 1 << 14
COUNTDOWN_KEYS = 128
"""More than the half-moves of any line, so they may be used in rotation."""


class Castle(Record):
    leader: int
    leader_target: int
    rook: int
    rook_target: int
    needs_empty: Bits


class Rules(Record):
    """One of the three games with its house rules, as tables."""

    size: int
    pawn_reach: int
    dynastic: int
    fifty_moves: int
    own_heirs: int
    last_steps: int
    last_is_wary: int
    bare_loses: int
    stalemate_loses: int
    last_role: int
    """Of a house's last piece: an ordinary king's, or a sliding monarch's."""
    winning_men: int
    """In a dynastic game, a side with fewer cannot force a win."""
    hunts_are_long: int
    """Whether a last monarch outruns all but a crowd."""
    scientist_premium: int
    """What a scientist's range adds to its weight or takes off, in 128ths."""
    full_phase: int
    """The officers' bulk at the start."""
    castles: Annotated[Array[Castle], Castle, 4]
    """White's two, then Black's."""
    rights_kept: Annotated[Ints, np.int8, SQUARES]
    """The castling rights that outlive the piece on a square."""
    rank: Annotated[Ints, np.int8, 2, SQUARES]
    """As each colour counts them, from 0."""
    file: Annotated[Ints, np.int8, SQUARES]
    centre_file: Annotated[Ints, np.int8, SQUARES]
    """How many files a square is from the edge."""
    distance: Annotated[Ints, np.int8, SQUARES, SQUARES]
    inside: Bits
    off_first_file: Bits
    dark: Bits
    centre: Bits
    """All but two files at each side, and the first and last ranks."""
    ranks: Annotated[Sets, Bits, 2, WIDTH]
    files: Annotated[Sets, Bits, WIDTH]
    rays: Annotated[Sets, Bits, SQUARES, 4, 2]
    """A square's file, rank and diagonals: the part numbered below it, and the part above."""
    between: Annotated[Sets, Bits, SQUARES, SQUARES]
    in_house: Annotated[Ints, np.int8, PIECES]
    role: Annotated[Ints, np.int8, PIECES]
    bulk: Annotated[Ints, np.int8, PIECES]
    """A piece's rough value, in pawns."""
    slides: Annotated[Ints, np.int8, PIECES]
    reach: Annotated[Sets, Bits, SQUARES, PIECES]
    """What a piece attacks on an empty board."""
    piece_keys: Annotated[Ints, np.int64, PIECES, SQUARES]
    passed_keys: Annotated[Ints, np.int64, SQUARES]
    countdown_keys: Annotated[Ints, np.int64, COUNTDOWN_KEYS]
    rights_keys: Annotated[Ints, np.int64, 16]
    turn_keys: Annotated[Ints, np.int64, 2]


class Board(Record):
    """A position. A move is played on a copy, so none is ever taken back."""

    turn: int
    rights: int
    """A bit for each of `Rules.castles`."""
    clock: int
    """Half-moves since a capture or a pawn move."""
    reversible: int
    """Half-moves in which the position may have stood before."""
    countdown: int
    """Half-moves until the coronation, or 0 if no heir waits for one."""
    in_check: int
    """A bare monarch that has lost counts as in check, with no move."""
    key: int
    pawn_key: int
    officer_key: int
    passer: int
    """The pawn that can be taken en passant, on the squares `passed`."""
    passed: Bits
    house: Annotated[Ints, np.int16, 2]
    """How many pieces reign or inherit. In a game without heirs, that is the king."""
    seats: Annotated[Ints, np.int16, 2]
    """The sum of their squares: when one is left, its square."""
    bulk: Annotated[Ints, np.int16, 2]
    """Of the officers."""
    colors: Annotated[Sets, Bits, 2]
    kinds: Annotated[Sets, Bits, KINDS]
    squares: Annotated[Ints, np.int8, SQUARES]


class Frame(Record):
    """What the search keeps for one half-move of the line that it is looking at."""

    static: int
    gesture: int
    """Of the move being tried, or 0 for a null move."""
    killer: int
    excluded: int
    first: int
    """The move to try first."""
    stage: int
    picked: int
    generated: int
    quiets_wanted: int
    tried_count: int
    line_score: int
    line_length: int
    moves: Annotated[Ints, np.int64, MAX_MOVES]
    tried: Annotated[Ints, np.int32, 48]
    line: Annotated[Ints, np.int32, MAX_PLY + 1]


class Threats(Record):
    """Squares that matter to each kind of the mover's pieces, in the position last mapped."""

    endangered: Annotated[Sets, Bits, KINDS]
    """One that stands there can be won."""
    unsafe: Annotated[Sets, Bits, KINDS]
    """One that goes there can be won."""
    posts: Annotated[Sets, Bits, KINDS]
    """From there it gives check, or attacks what is unguarded or worth more."""
    forks: Annotated[Sets, Bits, KINDS]
    """From there it does so twice."""


class Side(Record):
    """What the evaluation has found for one colour."""

    attacks: Annotated[Sets, Bits, len(ROLES)]
    attacked: Bits
    twice: Bits
    zone: Bits
    """The squares around and before an ordinary king."""
    counts: Annotated[Ints, np.int16, 2 * LANES]
    """One for each term, and zeros after them."""
    units: Row
    """The network's, as this side sees the board."""


class Judge(Record):
    """The evaluation's weights, and what it found in the last position."""

    network: Annotated[Array[Row], Row, ROWS]
    has_network: int
    overwhelming: int
    """A lead from which the terms judge alone. All such games are won, so the network has learnt
    nothing there, and its noise would hide the way to the mate."""
    weights: Annotated[Ints, np.int32, 2, TERMS]
    """For the opening, and for the ending."""
    sides: Annotated[Array[Side], Side, 2]
    phase: int
    lead: int
    """The mover's, before it is scaled."""
    winnable: int
    """How much of the lead counts, given what it takes to mate."""
    gate: int
    """How much of that counts, in the network's opinion."""


class Lessons(Record):
    """What earlier searching has taught about moves, and about the evaluation's errors."""

    quiet: Annotated[Ints, np.int16, 2, SQUARES, SQUARES]
    noisy: Annotated[Ints, np.int16, GESTURES, KINDS]
    sequel: Annotated[Ints, np.int16, GESTURES, GESTURES]
    bias: Annotated[Ints, np.int16, 2, BIASES]


class Past(Record):
    """The two half-moves before the root. A square that is not known is NOWHERE."""

    target: int
    was_capture: int
    own_origin: int
    own_target: int


class Glance(Record):
    """What a move at the root looks like, before any search."""

    score: int
    gain: int
    """The material that it has won when the captures are over."""
    cues: Annotated[Ints, np.int16, CUES]


class State(Record):
    stopped: int
    """Another thread may set this."""
    nodes: int
    node_limit: int
    selective: int
    """Whether to prune and reduce. A search for mate does neither."""
    root_depth: int
    deepest: int
    age: int
    root_count: int
    root_moves: Annotated[Ints, np.int32, MAX_MOVES]
    leanings: Annotated[Ints, np.int32, MAX_MOVES]
    """The centipawns that a personality adds to the score of each."""
    glances: Annotated[Array[Glance], Glance, MAX_MOVES]
    past: Past
    keys: Annotated[Ints, np.int64, REMEMBERED + MAX_PLY + 1]
    """The root's is at REMEMBERED, the game's before it and the line's after it."""
    reductions: Annotated[Ints, np.int16, 64, 64]
    rules: Rules
    judge: Judge
    threats: Threats
    boards: Annotated[Array[Board], Board, MAX_PLY + 2]
    frames: Annotated[Array[Frame], Frame, MAX_PLY + 2]
    lessons: Lessons
