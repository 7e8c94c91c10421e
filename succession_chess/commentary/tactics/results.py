"""How the game ended, where it was not by mate, and what was coming."""

from collections.abc import Iterator
from dataclasses import replace

from succession_chess.commentary.attacks import balance
from succession_chess.commentary.evaluation import has_lost
from succession_chess.commentary.ideas import DECISIVE, INSTRUCTIVE, Idea, Player, SquareAt
from succession_chess.commentary.judgement import winner_of
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.positional.structure import (
    is_across,
    is_ending,
    passed_pawns,
    steps_to_promote,
)
from succession_chess.commentary.tactics.effects import Effect, decisive
from succession_chess.commentary.tactics.foresight import searched
from succession_chess.commentary.tactics.prospects import point_of
from succession_chess.commentary.tactics.search import settle
from succession_chess.commentary.tactics.spoils import Spoils
from succession_chess.commentary.tactics.standing import (
    BETTER,
    LEVEL,
    LOST,
    WORSE,
    standing,
    standing_claim,
)
from succession_chess.commentary.tactics.variation import Point
from succession_chess.commentary.termination import termination
from succession_chess.pgn import MarkedSquare
from succession_chess.rules import Color, Move
from succession_chess.rules.dead_endings import lacks_the_men
from succession_chess.rules.endings import repetitions
from succession_chess.rules.movegen import is_mate
from succession_chess.rules.pieces import opponent

_COMING = 0.85
_FAR_AHEAD = 4


def result(moment: Moment) -> Iterator[Idea]:
    if moment.node.children or moment.game.error or is_mate(moment.after):
        return
    score = moment.game.tags.get("Result", "").replace("½", "1/2")
    how = termination(moment.game)
    if has_lost(moment.after) and (ending := moment.after.ending()):
        claims = [moment.claim("ending", how=ending.kind.replace("_", "-"))]
        yield moment.idea(f"results.won_by_{ending.kind}", DECISIVE, claims, role="coming")
    elif winner := winner_of(moment.game):
        yield from _won(moment, winner, how)
    elif score == "1/2-1/2" or moment.after.ending():
        yield _drawn(moment, how)


def _won(moment: Moment, winner: Color, how: str) -> Iterator[Idea]:
    loser = opponent(winner)
    stands = standing(moment.opinion.line.evaluation if moment.opinion else None, loser)
    key = how or "won"
    sides = {"winner": Player(winner), "loser": Player(loser)}
    end = Point(key, values=sides).idea(moment, "results", DECISIVE, "coming")
    yield end
    claims = () if stands is None else (standing_claim((moment.move,), loser, stands),)
    point: Point | None
    if stands is not None and stands >= LEVEL:
        if key != "time":
            return
        point = Point("was_better" if stands >= BETTER else "was_level", claims)
    elif key in ("time", "forfeit"):
        return
    elif effect := _finish(moment, winner):
        longest_named = 1 if moment.mover == winner else 3
        if _threatens_mate(moment) and effect.variation.forces_mate:
            point = Point("unstoppable", effect.point.claims)
        elif effect.variation.forces_mate and effect.plies > longest_named:
            point = Point("mate_follows", effect.point.claims)
        else:
            key = "results.best_try" if moment.mover == winner else "results.next"
            yield from effect.ideas(key, _COMING, "coming", end, start=1)
            return
    elif (
        stands == LOST
        and moment.mover == winner
        and any(i.role == "threat" and i.weight > 0.5 for i in moment.found)
    ):
        point = Point("no_defence", claims)
    else:
        judged = {LOST: Point("hopeless", claims), WORSE: Point("difficult", claims)}
        point = _lead(moment, winner) or (_passer(moment, winner) if stands == LOST else None)
        point = point or judged.get(stands or LEVEL)
    if point:
        point = replace(point, values={**point.values, **sides})
        yield point.idea(moment, "results", _COMING, "coming", end)


def _threatens_mate(moment: Moment) -> bool:
    return any(idea.role == "threat" and idea.states("mate") for idea in moment.found)


def _finish(moment: Moment, winner: Color) -> Effect | None:
    """How the best play would have gone on, unless the best defence is mere desperation."""
    lines = moment.analyst.lines(moment.after, deep=True) if moment.analyst else []
    if not lines:
        return None
    line = searched(moment, lines[0], (moment.move,))
    waits = 1 if moment.mover == winner else 0  # half-moves, until the winner's turn
    variation = replace(line, start=1 + waits, since=1)
    if not variation.plays or variation.forces_mate:
        return decisive(variation)
    thrown_away = waits and line.takes_back and not line.first.capture
    # What is won must add something to the lead that is already on the board.
    calm = moment.position(_until_calm(moment))
    lead = min(balance(moment.after, winner), balance(calm, winner))
    too_little = max(lead - 2, 1) if lead > 0 else 0
    if thrown_away:
        effect = None
    elif variation.win and variation.win.gain > too_little:
        effect = decisive(variation)
    else:
        effect = point_of(variation) if lead < 2 else None
        is_telling = effect and effect.point.weight > INSTRUCTIVE and effect.point.key != "ending"
        effect = effect if is_telling else None
    return effect if effect and effect.plies + waits <= 5 else None


def _until_calm(moment: Moment) -> tuple[Move, ...]:
    """The last move, and the captures that would follow it."""
    return (moment.move, *settle(moment.after).moves)


def _lead(moment: Moment, winner: Color) -> Point | None:
    """The winner's extra material, once the captures are over."""
    line = _until_calm(moment)
    calm = moment.position(line)
    claims = (moment.claim("lead", line=line, lead=balance(calm)),)
    if (extra := Spoils.on_board(calm, winner).extra()) and balance(moment.after, winner) > 1:
        return Point("ahead", claims, {"extra": extra})
    return Point("far_ahead", claims) if balance(calm, winner) >= _FAR_AHEAD else None


def _passer(moment: Moment, winner: Color) -> Point | None:
    position = moment.after
    pawns = sorted(passed_pawns(position, winner), key=lambda p: steps_to_promote(position, p))
    if not (pawns and is_ending(position) and is_across(position, pawns[0], winner)):
        return None
    claims, marks = (moment.claim("passed", pawns[0]),), (MarkedSquare(pawns[0]),)
    return Point("passer", claims, {"square": SquareAt(pawns[0])}, squares=marks)


def _drawn(moment: Moment, how: str) -> Idea:
    position, path = moment.after, moment.node.path()
    history = [moment.game.root.position, *(node.position for node in path[:-1])]
    ending = position.ending(history)
    key, claims = how or "plain", []
    if ending and ending.kind in ("stalemate", "dead_position"):
        key = ending.kind
    elif lacks_the_men(position):
        key = "too_few_men"
    elif repetitions(position, history) >= 3:
        key = "repetition"
        for start in (-1, -2):
            if all(
                node.position.checked_square() is not None for node in path[start : start - 6 : -2]
            ):
                key = "perpetual"
    elif position.variant.fide and position.halfmove_clock >= 100:
        key = "fifty_moves"
    if key not in ("agreed", "adjudicated", "time", "plain"):
        claims = [moment.claim("ending", how=key.replace("_", "-"))]
    return moment.idea(f"results.drawn_{key}", DECISIVE, claims, role="coming")
