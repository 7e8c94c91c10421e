"""What should follow a move, and what it threatens: by the analyst, or else by the board."""

from collections.abc import Iterable
from itertools import islice, takewhile

from succession_chess.commentary.attacks import balance, profit
from succession_chess.commentary.evaluation import Line, score
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.tactics.search import best_defence, mates_in_one, settle
from succession_chess.commentary.tactics.variation import SHORT, Variation, bears_out
from succession_chess.pgn import Node
from succession_chess.rules import NULL_MOVE, Move, Position

_SLIGHT_LOSS = 0.05
_SLIGHT_CENTIPAWNS = 150
_HOPELESS = -600


def expected(moment: Moment) -> Variation:
    """The move, then the game for as long as it is well played, then the best play."""
    moves, last = [moment.move], moment.node
    for node in islice(moment.node.line(), SHORT + 3):
        assert node.move
        if node.move.is_null or not _is_sound(moment, node):
            break
        moves.append(node.move)
        last = node
    rest = _best_after(moment, last) if len(moves) <= SHORT + 3 else ()
    evaluation = moment.opinion.line.evaluation if moment.opinion else None
    return Variation(moment, (*moves, *_until_a_pass(rest)), evaluation)


def searched(moment: Moment, line: Line, before: tuple[Move, ...] = ()) -> Variation:
    """An analyst's line that follows some moves. One that was cut short is carried on."""
    moves = (*before, *line.moves)
    mate = line.evaluation and line.evaluation.mate
    for _ in range(2):
        if moment.analyst and len(moves) < (2 * min(abs(mate), 6) + 1 if mate else SHORT):
            more = moment.analyst.lines(moment.position(moves))
            moves += more[0].moves if more else ()
    return Variation(moment, _until_a_pass(moves), line.evaluation, len(before))


def threat(moment: Moment, moves: tuple[Move, ...] | None = None) -> Variation | None:
    """The mate or gain that the last of some moves threatens: by default, the move played."""
    passed = (*(moves or (moment.move,)), NULL_MOVE)
    waiting = moment.position(passed[:-1])
    if waiting.checked_square() is not None or waiting.crowns_all:
        return None
    position, start = waiting.after(NULL_MOVE), len(passed)
    if mates := mates_in_one(position):
        return Variation(moment, (*passed, mates[0]), None, start, start)
    menace = _menace(moment, passed, deep=False)
    if menace and not menace.mates and profit(position, menace.first.move) <= 0:
        return _menace(moment, passed, deep=True)  # a combination must stand a longer search
    return menace


def _menace(moment: Moment, passed: tuple[Move, ...], deep: bool) -> Variation | None:
    position, start = moment.position(passed), len(passed)
    found = moment.analyst.lines(position, deep=deep) if moment.analyst else []
    line = found[0] if found else Line(settle(position).moves)
    if not line.moves:
        return None
    variation = Variation(moment, (*passed, *line.moves), line.evaluation, start, start)
    if variation.forces_mate and len(variation.plays) <= 5:
        return variation
    if not (win := variation.win) or win.plies > (5 if win.gain > 1 else 3):
        return None
    is_in_the_game = passed[:-1] == (moment.move,)
    now = moment.opinion.line.evaluation if moment.opinion and is_in_the_game else None
    return variation if bears_out(line.evaluation, now, moment.mover, win.gain) else None


def threat_before(moment: Moment) -> Variation | None:
    """What the opponent's last move threatened."""
    last = moment.node.parent
    if not (last and last.move) or last.move.is_null:
        return None
    return threat(Moment(moment.game, last, moment.analyst))


def is_good(moment: Moment) -> bool:
    """Whether nothing known speaks against the move."""
    return not moment.is_mistake and not (moment.opinion and moment.opinion.loss >= 0.1)


def _is_sound(moment: Moment, node: Node) -> bool:
    assert node.parent
    position = node.parent.position
    opinion = moment.analyst.opinion(node) if moment.analyst else None
    if opinion and (ours := opinion.line.evaluation):
        rivals = [each.evaluation for each in opinion.others if each.evaluation]
        best = max((score(each, position.turn) for each in rivals), default=_HOPELESS)
        close = best - score(ours, position.turn) <= _SLIGHT_CENTIPAWNS or abs(best) >= -_HOPELESS
        return opinion.loss < _SLIGHT_LOSS and close
    # A tactic is proved by the defender's moves: the attacker's need only work.
    return position.turn == moment.mover or _holds(position, node.position)


def _holds(before: Position, after: Position) -> bool:
    lead = -settle(after).lead
    return lead >= balance(before, before.turn) or lead >= best_defence(before).lead


def _best_after(moment: Moment, node: Node) -> tuple[Move, ...]:
    analyst = moment.analyst
    reply = analyst.opinion(node.children[0]) if analyst and node.children else None
    if reply and reply.others:
        return reply.others[0].moves
    own = analyst.opinion(node) if analyst else None
    if own and not node.children and own.line.moves[1:]:
        return own.line.moves[1:]
    return best_defence(node.position).moves


def as_played(moment: Moment) -> Variation:
    """The move and the game after it, however well that was played."""
    moves = (node.move for node in (moment.node, *islice(moment.node.line(), SHORT)))
    return Variation(moment, _until_a_pass(filter(None, moves)))


def _until_a_pass(moves: Iterable[Move]) -> tuple[Move, ...]:
    """An annotator's line may hold a null move, after which it proves nothing."""
    return tuple(takewhile(lambda move: not move.is_null, moves))
