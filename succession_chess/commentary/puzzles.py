"""The moments of a game that make puzzles: one move is clearly best, and is no mere recapture."""

from itertools import islice, takewhile
from typing import NamedTuple

from succession_chess.commentary.analyst import Analyst, as_written
from succession_chess.commentary.attacks import profit
from succession_chess.commentary.evaluation import Line, chances, score
from succession_chess.commentary.judgement import BRILLIANT, GOOD, glyph_of
from succession_chess.commentary.material import is_recapture, worth
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.tactics.foresight import searched
from succession_chess.commentary.tactics.variation import SHORT, Variation
from succession_chess.pgn import Game, Node
from succession_chess.rules import Move, Played, Position
from succession_chess.rules.movegen import is_mate

# Lichess's thresholds, in chances from 0 to 1.
_MARGIN, _WINNING = 0.35, chances(200)
_CLEAR = 0.2
"""Masters seldom allow that margin. A moment with this one ranks after all those that have it."""
_FOR_A_SACRIFICE = 0.12
"""The margin that will do for a sacrifice, for a piece more, and in a set position."""
_A_PIECE = 300
_WORTH_A_LOOK = 0.12
_LONGEST_MATE = 5
_MOPPING_UP = 0.97
"""If the second move keeps such chances, a plain mate is no achievement."""


class Puzzle(NamedTuple):
    node: Node
    """Its position."""
    solution: tuple[Move, ...]
    merit: float


def puzzles(game: Game, judged: Analyst, prover: Analyst) -> list[Puzzle]:
    """`judged` knows the game well enough to say where to look, and `prover` searches there."""
    found, solved = list[Puzzle](), set[Node]()
    for node in (game.root, *game.root.line()):
        is_set = not node.parent and node.position != Position.start(game.variant)
        is_set = is_set and not node.position.chess960
        if node in solved or not (is_set or _is_promising(node, judged)):
            continue
        if puzzle := _proved(game, node, prover, is_set):
            if found and _leads_to(found[-1], node):  # one combination makes one clip
                puzzle = max(found.pop(), puzzle, key=lambda each: each.merit)
            found.append(puzzle)
            pairs = zip(puzzle.node.line(), puzzle.solution, strict=False)
            solved.update(each for each, _ in takewhile(lambda p: p[0].move == p[1], pairs))
    return found


def _leads_to(puzzle: Puzzle, node: Node) -> bool:
    """Whether its first move was played, and this is the same side's next turn."""
    played = list(islice(puzzle.node.line(), 2))
    return played[1:] == [node] and played[0].move == puzzle.solution[0]


def _is_promising(node: Node, judged: Analyst) -> bool:
    """The last move was a mistake, or the next one was, or one move stands out, or mate is near."""
    played = node.children[0] if node.children else None
    opinions = [judged.opinion(each) for each in (node, played) if each and each.parent]
    opinions += [as_written(each) for each in (node, played) if each]
    if any(max(each.loss, each.margin) >= _WORTH_A_LOOK for each in opinions if each):
        return True
    ahead = node.evaluation and score(node.evaluation, node.position.turn) > 0
    if ahead and node.evaluation and node.evaluation.mate:
        return abs(node.evaluation.mate) <= _LONGEST_MATE
    is_offer = played and played.move and profit(node.position, played.move) < -1
    return bool(played and (is_offer or glyph_of(played) in (GOOD, BRILLIANT)))


def _proved(game: Game, node: Node, prover: Analyst, is_set: bool) -> Puzzle | None:
    position = node.position
    lines = prover.lines(position, 2, deep=True) if len(position.legal_moves()) > 1 else []
    scores = [score(line.evaluation, position.turn) for line in lines if line.evaluation]
    if len(scores) < 2:
        return None
    move, played = lines[0].moves[0], position.report(lines[0].moves[0])
    best, second = scores
    margin, is_offer = chances(best) - chances(second), profit(position, move) < -1
    mates = _mates(lines[0], position) and not _mates(lines[1], position)
    previous = node.played() if node.parent else None
    if is_set:
        is_clear = margin >= _FOR_A_SACRIFICE or (_mates(lines[0], position) and best > second)
        is_clear = is_clear or is_mate(played.after)
    elif is_recapture(move, previous) or (_is_a_gift(played) and not mates):
        return None
    elif mates:
        is_clear = is_offer or chances(second) < _MOPPING_UP
    else:
        enough = _FOR_A_SACRIFICE if is_offer or best - second >= _A_PIECE else _CLEAR
        is_clear = chances(best) >= _WINNING and margin >= enough
    if not is_clear:
        return None
    first = Node(played.after, move, node)
    variation = searched(Moment(game, first, prover), lines[0])
    if not (is_set or mates or margin >= _MARGIN or variation.win):
        return None  # there would be nothing to show for it
    solution = _solution(node, variation)
    merit = margin + 1 if margin >= _MARGIN or mates else margin
    merit += 0.06 * min(len(solution), 5)
    if is_offer:
        merit += 0.4 + worth(played.travels[0].piece, played.before.variant) / 15
    if not played.capture and played.after.checked_square() is None:
        merit += 0.15  # a quiet move is harder to find
    return Puzzle(node, solution, merit)


def _mates(line: Line, position: Position) -> bool:
    mate = line.evaluation and line.evaluation.mate
    is_ours = line.evaluation and score(line.evaluation, position.turn) > 0
    return bool(mate and is_ours and abs(mate) <= _LONGEST_MATE)


def _is_a_gift(played: Played) -> bool:
    """Anyone takes a piece that has been left to be taken, or makes a queen."""
    return profit(played.before, played.move) > 1


def _solution(node: Node, variation: Variation) -> tuple[Move, ...]:
    """As far as the mate, or the capture that wins. The game's moves, if they mate as soon."""
    moves = variation.moves
    own = list(islice(node.line(), len(moves)))
    if variation.forces_mate and own and own[0].move == moves[0] and is_mate(own[-1].position):
        return tuple(each.move for each in own if each.move)
    if variation.forces_mate and len(moves) <= SHORT:
        return moves
    plies = max(variation.win.plies if variation.win else 0, min(3, len(moves)))
    for ply, reply in list(enumerate(variation.plays[:plies]))[1::2]:
        if not reply.capture and profit(reply.before, reply.move) < -1 and _is_over(variation):
            return moves[:ply]  # an engine throws its men away to put off the end
    return moves[:plies]


def _is_over(variation: Variation) -> bool:
    known = variation.evaluation
    return bool(known and chances(score(known, variation.side)) >= _MOPPING_UP)
