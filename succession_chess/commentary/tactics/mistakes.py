"""For a mistake: what it costs, why it fails, how it is punished, and what was better."""

from collections.abc import Iterator
from dataclasses import replace

from succession_chess.commentary.attacks import balance, gain
from succession_chess.commentary.claims import Claim
from succession_chess.commentary.evaluation import score
from succession_chess.commentary.ideas import DECISIVE, INSTRUCTIVE, TACTIC, Idea
from succession_chess.commentary.judgement import BLUNDER, DUBIOUS, MISTAKE
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.tactics.better import already_shown, better_move, missed, purpose
from succession_chess.commentary.tactics.causes import SELF_EVIDENT, cause, hanging, ignored
from succession_chess.commentary.tactics.combinations import NAMED
from succession_chess.commentary.tactics.effects import Effect, decisive
from succession_chess.commentary.tactics.foresight import searched
from succession_chess.commentary.tactics.prospects import point_of
from succession_chess.commentary.tactics.search import best_defence
from succession_chess.commentary.tactics.standing import (
    BETTER,
    LEVEL,
    LOST,
    NAMES,
    WINNING,
    WORSE,
    confirmed,
    standing,
    standing_claim,
)
from succession_chess.commentary.tactics.variation import Point, Variation, bears_out
from succession_chess.messages import Message
from succession_chess.pgn import Arrow, MarkedSquare

_WEIGHTS = {BLUNDER: DECISIVE, MISTAKE: 0.8, DUBIOUS: 0.3}
_CONFIRMED = 0.03
"""The least loss of chances for which we explain an annotator's mark."""
_FATAL = ("verdicts.loses", "verdicts.collapses", "verdicts.now_lost")
_REMEMBERED = 8
"""Half-moves."""
_ALLOWED = {
    **NAMED,
    "pin": "pin",
    "double": "double",
    "mate": "mate",
    "forced_mate": "mate",
    "back_rank_mate": "back_rank_mate",
    "smothered_mate": "mate",
    "mating_attack": "mating_attack",
}


def mistake(moment: Moment, ahead: Variation) -> Iterator[Idea]:
    opinion, glyph = moment.opinion, moment.glyph
    if not opinion or glyph not in _WEIGHTS:
        return
    if opinion.chances is not None and opinion.others and opinion.loss < _CONFIRMED:
        return
    best = searched(moment, opinion.others[0]) if opinion.others else None
    own = searched(moment, opinion.line)
    refutation = _refutation(ahead, own, best)
    reply = refutation.variation if refutation else own.later(1)
    if glyph == DUBIOUS:
        yield from _inaccuracy(best, refutation, reply)
        return
    weight = _WEIGHTS[glyph]
    verdict = _verdict(own, best, weight)
    yield verdict
    in_game = ahead.later(1)
    if refutation:
        yield from _refuted(moment, refutation, verdict)
    elif _is_played(in_game) and (point := hanging(in_game)):
        yield point.idea(moment, "verdicts", weight * 0.95, "refutation", verdict)
        net = replace(in_game, evaluation=None)
        if net.win and net.win.gain < gain(in_game.first) and (effect := decisive(net)):
            yield _announced(effect, weight * 0.9, verdict)
    elif not _is_an_omission(own, best):
        yield from _answered(reply, in_game, best and best.later(1), verdict)
    if best:
        yield from better_move(best, reply, weight, verdict)


def _is_an_omission(own: Variation, best: Variation | None) -> bool:
    """Whether all that is wrong with the move is the chance that it passes over."""
    unharmed = (standing(own.evaluation, own.side) or LEVEL) >= LEVEL
    return bool(unharmed and best and (already_shown(best) or missed(best, own)))


def quicker_mate(moment: Moment) -> Iterator[Idea]:
    """A mate in one or two that was passed over, in a position that is still won."""
    opinion = moment.opinion
    if moment.glyph or not (opinion and opinion.others and opinion.line.evaluation):
        return
    best = opinion.others[0].evaluation
    if not (best and best.mate and abs(best.mate) <= 2 and score(best, moment.mover) > 0):
        return
    slower = score(best, moment.mover) - score(opinion.line.evaluation, moment.mover) > 1
    if slower and (effect := decisive(searched(moment, opinion.others[0]))):
        yield from effect.ideas("verdicts.quicker", INSTRUCTIVE, "better", topic="quicker mate")


def oversight(moment: Moment, ahead: Variation) -> Iterator[Idea]:
    """A piece left for the opponent to take, where no mark says so."""
    opinion, reply = moment.opinion, ahead.later(1)
    if any(idea.role == "refutation" or idea.weight >= TACTIC for idea in moment.found):
        return
    if not (_is_played(reply) and (point := hanging(reply))):
        return
    if moment.before.checked_square() is not None and point.key == "hangs" and reply.mates:
        yield replace(point, key="bare_block").idea(moment, "verdicts", 0.3, "refutation")
    if not (reply.win and reply.win.gain > 1) or reply.mates or gain(moment.played) > 1:
        return
    if opinion and opinion.others and opinion.line.evaluation and opinion.others[0].evaluation:
        ours, other = opinion.line.evaluation, opinion.others[0].evaluation
        avoidable = score(other, moment.mover) - score(ours, moment.mover) >= 150
    else:
        avoidable = best_defence(moment.before).lead >= balance(moment.before, moment.mover) - 1
    if avoidable and not ahead.pays:
        yield point.idea(moment, "verdicts", 0.55, "refutation")


def _inaccuracy(
    best: Variation | None, refutation: Effect | None, reply: Variation
) -> Iterator[Idea]:
    """A remark or two, and none once the game is decided."""
    moment = reply.moment
    stands = standing(reply.evaluation, moment.mover)
    if not best or stands == WINNING or standing(best.evaluation, moment.mover) == LOST:
        return
    costly = reply.win and reply.win.gain > 1 and stands != BETTER
    if refutation and costly and _is_played(reply):
        cost = _announced(refutation, 0.5, None)
        yield cost
        yield from better_move(best, reply, 0.5, cost)
    elif refutation and refutation.plies <= 3 and not (_is_played(reply) or decisive(best)):
        yield from refutation.ideas("verdicts.drawback", 0.35, "refutation")
    else:
        yield from better_move(best, reply, _WEIGHTS[DUBIOUS], None)


def _verdict(own: Variation, best: Variation | None, weight: float) -> Idea:
    moment = own.moment
    was, now = confirmed(best) if best else None, confirmed(own)
    key = "blunder" if moment.glyph == BLUNDER else "mistake"
    claims: list[Claim] = []
    if best and was is not None and now is not None and (change := _change(was, now)):
        key = change
        claims = [
            standing_claim(best.line(), own.side, was),
            standing_claim(own.line(), own.side, now),
        ]
    elif now is not None and now < LEVEL and was != now:
        key, claims = f"now_{NAMES[now]}", [standing_claim(own.line(), own.side, now)]
    if f"verdicts.{key}" in _FATAL and _was_told_lost(moment):
        key, claims = "another", []
    marks = [MarkedSquare(moment.move.target, "red")]
    return moment.idea(f"verdicts.{key}", weight, claims, squares=marks)


def _was_told_lost(moment: Moment) -> bool:
    """Whether the last verdict, a few moves ago at most, was that this side had lost the game."""
    for node, ideas in reversed(list(moment.earlier.items())[-_REMEMBERED:]):
        for idea in ideas:
            if idea.is_verdict:
                fatal = idea.key in (*_FATAL, "verdicts.another")
                return fatal and node.position.turn != moment.mover
    return False


def _change(was: int, now: int) -> str | None:
    if was <= now or now > LEVEL:
        return None
    if now == LEVEL:
        return "spoils_win" if was == WINNING else "slips"
    if was >= BETTER:
        return "reverses"
    if now == WORSE:
        return "concedes"
    return "loses" if was == LEVEL else "collapses"


def _refutation(ahead: Variation, own: Variation, best: Variation | None) -> Effect | None:
    """A short line that wins what the best move would not have lost: the game's, if it will do."""
    best_reply = own.later(1)
    if best_reply.plays and best_reply.forces_mate:
        return decisive(best_reply)
    anyway = best.later(1).win if best else None
    for reply in (ahead.later(1), best_reply):
        if not (reply.win and (effect := decisive(reply))):
            continue
        # A pawn is not the reason for a loss of three: the attack that comes with it is.
        beside_the_point = reply.win.gain == 1 and _centipawns_lost(own, best) > 300
        more = reply.win.gain - (anyway.gain if anyway else 0)
        shows = bears_out(own.evaluation, best.evaluation if best else None, reply.side, more)
        if more > 0 and shows and not (beside_the_point and _more_than_a_pawn(reply)):
            return effect
    return None


def _more_than_a_pawn(reply: Variation) -> bool:
    effect = point_of(reply)
    return bool(effect and effect.point.key not in ("takes_pawn", "ahead"))


def _centipawns_lost(own: Variation, best: Variation | None) -> int:
    if not (best and best.evaluation and own.evaluation):
        return 0
    return score(best.evaluation, own.side) - score(own.evaluation, own.side)


def _refuted(moment: Moment, effect: Effect, verdict: Idea) -> Iterator[Idea]:
    reply, weight = effect.variation, verdict.weight
    if effect.plies == 1 and _was_shown(reply) and not _is_played(reply):
        line, claims = reply.line(), effect.point.claims
        yield moment.idea(
            "verdicts.again",
            weight * 0.9,
            claims,
            role="refutation",
            line=line,
            needs=verdict,
            moves=moment.moves(line, 1),
            effect=effect.clause,
        )
        return
    if why := cause(reply):
        yield why.idea(moment, "verdicts", weight * 0.95, "refutation", verdict)
        plain = effect.plies == 1 or _is_played(reply)
        if why.key in SELF_EVIDENT and plain and not reply.forces_mate:
            return
    if not _is_played(reply):
        yield from effect.ideas("verdicts.refutation", weight * 0.9, "refutation", verdict)
        return
    yield _announced(effect, weight * 0.9, verdict)


def _answered(
    reply: Variation, in_game: Variation, otherwise: Variation | None, verdict: Idea
) -> Iterator[Idea]:
    """A mistake with no short refutation: the best reply, and what it does.

    `otherwise` is the opponent's play after the best move.
    """
    moment, weight = reply.moment, verdict.weight * 0.8
    if reply.plays and (point := ignored(reply)):
        yield point.idea(moment, "verdicts", weight, "refutation", verdict)
        return
    effect = point_of(in_game, otherwise) if _is_played(in_game) else None
    effect = effect or point_of(reply, otherwise)
    if not effect and reply.plays and not reply.recaptures:
        effect = purpose(reply)
    if effect and _is_played(effect.variation) and effect.plies == 1:
        yield _announced(effect, weight, verdict, wins=False)
    elif effect:
        yield effect.idea("verdicts.strong_reply", weight, "refutation", verdict)
    elif reply.plays and not _is_played(reply) and not reply.recaptures:
        yield moment.idea(
            "verdicts.best_reply",
            weight * 0.75,
            [reply.claim("best")],
            role="refutation",
            line=reply.line(),
            needs=verdict,
            moves=moment.moves(reply.line(), 1),
        )


def _announced(effect: Effect, weight: float, verdict: Idea | None, wins: bool = True) -> Idea:
    """A reply that the game is about to show is only pointed at. `wins` is false if any material
    that it takes is not what the mistake costs."""
    reply, point = effect.variation, effect.point
    moment, move, win = reply.moment, reply.first.move, reply.win
    named: dict[str, object] = {"moves": moment.moves(reply.line(), 1)}
    if point.key in _ALLOWED and (effect.plies == 1 or reply.forces_mate):
        what = "mate_in_one" if reply.mates and len(reply.plays) == 1 else _ALLOWED[point.key]
        point = Point("allows", point.claims, named | {"what": Message(f"effects.a_{what}")})
    elif point.key == "sacrifice":
        point = replace(point, key="invites")
    elif wins and win and decisive(reply):
        if win.spoils.promotes:
            key = "lets_through"
        elif not win.spoils.is_plain:
            key = "costs_material"
        else:
            key = "costs" if reply.first.capture else "costs_by"
        point = Point(key, (reply.wins_claim(),), named | {"spoils": win.spoils})
    else:
        point = Point("strong_reply", point.claims, named | {"effect": effect.clause})
    point = replace(point, arrows=(Arrow(move.origin, move.target, "red"),))
    return point.idea(moment, "verdicts", weight, "refutation", verdict)


def _is_played(reply: Variation) -> bool:
    following = reply.moment.node.children
    return bool(following and reply.plays and following[0].move == reply.first.move)


def _was_shown(reply: Variation) -> bool:
    """Whether the same reply was given against this side's last move."""
    moment = reply.moment
    last = moment.node.parent.parent if moment.node.parent else None
    ideas = moment.earlier.get(last, ()) if last else ()
    return any(i.role == "refutation" and i.line[1:2] == (reply.first.move,) for i in ideas)
