"""What a move that was not played would do, as the clause that follows its notation."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from succession_chess.commentary.attacks import attacked, exchange, gain, profit, royal, targets
from succession_chess.commentary.ideas import INSTRUCTIVE, Idea, Player, Role, SquareAt
from succession_chess.commentary.positional.structure import has_queen, height, is_passed
from succession_chess.commentary.tactics.combinations import tactics
from succession_chess.commentary.tactics.foresight import threat
from succession_chess.commentary.tactics.mates import mate_claim
from succession_chess.commentary.tactics.motifs import double_attack
from succession_chess.commentary.tactics.patterns import pattern
from succession_chess.commentary.tactics.standing import is_ahead
from succession_chess.commentary.tactics.variation import Point, Variation
from succession_chess.messages import Message
from succession_chess.pgn import Arrow, MarkedSquare
from succession_chess.rules.movegen import is_mate
from succession_chess.rules.pieces import EMPTY

_SPOKEN = 5
"""The most half-moves that one sentence names."""


class Effect(NamedTuple):
    variation: Variation
    plies: int
    """How many of its half-moves are named and played."""
    point: Point

    @property
    def clause(self) -> Message:
        return Message(f"effects.{self.point.key}", **self.point.values)

    def idea(
        self,
        key: str,
        weight: float,
        role: Role,
        needs: Idea | None = None,
        start: int | None = None,
        topic: Hashable = None,
    ) -> Idea:
        """A sentence with `moves` and `effect`."""
        variation, point = self.variation, self.point
        moment, line = variation.moment, variation.line(self.plies)
        return moment.idea(
            key,
            weight,
            (*point.claims, *([moment.claim("better", line=line)] if role == "better" else ())),
            role=role,
            line=line,
            arrows=point.arrows,
            squares=point.squares,
            needs=needs,
            topic=topic,
            moves=moment.moves(line, variation.start if start is None else start),
            first=moment.moves(line[:1]),
            effect=self.clause,
        )

    def ideas(
        self,
        key: str,
        weight: float,
        role: Role,
        needs: Idea | None = None,
        start: int | None = None,
        topic: Hashable = None,
    ) -> Iterator[Idea]:
        """That sentence, and one more if what is won has yet to be said."""
        first = self.idea(key, weight, role, needs, start, topic)
        yield first
        variation, moment = self.variation, self.variation.moment
        win = variation.win
        if win and 1 < win.plies - self.plies < _SPOKEN and not variation.forces_mate:
            whole = variation.line(win.plies)
            yield moment.idea(
                "verdicts.then_promotes" if win.spoils.promotes else "verdicts.then_wins",
                weight * 0.8,
                [variation.wins_claim()],
                role=role,
                line=whole,
                squares=[MarkedSquare(whole[-1].target, "red")],
                needs=first,
                moves=moment.moves(whole, len(first.line)),
                winner=Player(variation.side),
                spoils=win.spoils,
            )


def decisive(variation: Variation) -> Effect | None:
    """The mate or the gain that a variation shows, by its tactic if it has one."""
    if not variation.plays:
        return None
    if variation.forces_mate:
        return _mate(variation)
    if not (win := variation.win) or win.gain <= variation.debt:
        return None
    if win.plies > 3 and win.gain > 2 and (attack := _mate_threat(variation)):
        return attack
    for ply in range(0, min(win.plies - 1, 3), 2):
        for point in tactics(variation.later(ply))[:1]:
            if point.weight > INSTRUCTIVE and (win.gain > 1 or win.plies <= _SPOKEN):
                return Effect(variation, ply + 1, point)
    if win.plies > 1 and (double := double_attack(variation)) and double.weight > INSTRUCTIVE:
        return Effect(variation, 1, double)
    if win.plies > _SPOKEN and win.gain < 3:
        return None
    key = "promotes" if win.spoils.promotes else "wins"
    marks = (MarkedSquare(variation.plays[win.plies - 1].move.target, "red"),)
    point = Point(
        key,
        (variation.wins_claim(),),
        {"spoils": win.spoils._replace(genitive=True)},
        squares=marks,
    )
    return Effect(variation, win.plies, point)


def forcing(variation: Variation) -> Effect | None:
    """What a variation's first moves do, where they win nothing yet."""
    if not variation.plays:
        return None
    plies, end = len(variation.plays), variation.plays[-1].after
    if plies <= _SPOKEN and not end.legal_moves() and not is_mate(end) and (over := end.ending()):
        claim = variation.claim("ending", plies=plies, how=over.kind.replace("_", "-"))
        key = f"{over.kind}_loses" if over.winner else over.kind
        return Effect(variation, plies, Point(key, (claim,)))
    if effect := _mate_threat(variation):
        return effect
    for point in tactics(variation)[:1]:
        return Effect(variation, 1, point)
    if double := double_attack(variation):
        return Effect(variation, 1, double)
    finders = _checks, _breach, _runner, _attack, _threat, _sacrifice
    return next((effect for finder in finders if (effect := finder(variation))), None)


def _mate(variation: Variation) -> Effect:
    plies = len(variation.plays)
    claims = (mate_claim(variation),)
    if plies > _SPOKEN:
        move = variation.first.move
        return Effect(
            variation,
            1,
            Point("forced_mate", claims, squares=(MarkedSquare(move.target, "yellow"),)),
        )
    name = pattern(variation.position(plies))
    key = {"back-rank": "back_rank_mate", "smothered": "smothered_mate"}.get(name or "", "mate")
    king = claims[0].squares[0]
    return Effect(variation, plies, Point(key, claims, squares=(MarkedSquare(king, "red"),)))


def _mate_threat(variation: Variation) -> Effect | None:
    menace = None if variation.takes_back else threat(variation.moment, variation.line())
    if not (menace and menace.forces_mate):
        return None
    blow = menace.first.move
    key = "mate_threat" if len(menace.plays) == 1 else "mating_attack"
    arrows = (Arrow(blow.origin, blow.target, "red"),)
    point = Point(key, (mate_claim(menace),), {"square": SquareAt(blow.target)}, arrows)
    return Effect(variation, 1, point)


def _sacrifice(variation: Variation) -> Effect | None:
    """A piece is offered, by a side that stands better for it."""
    played, square = variation.first, variation.first.move.target
    if len(played.travels) != 1 or played.travels[0].piece in "Pp" or variation.recaptures:
        return None
    if not (is_ahead(variation) and profit(played.before, played.move) < -1):
        return None
    claims, marks = (variation.claim("sacrifice", square),), (MarkedSquare(square, "yellow"),)
    values = {"square": SquareAt(square), "piece": variation.piece(square)}
    return Effect(variation, 1, Point("sacrifice", claims, values, (), marks))


def _checks(variation: Variation) -> Effect | None:
    """The side's first two moves both give check."""
    if len(variation.plays) < 3:
        return None
    first, king = variation.position(1).checked_square(), variation.position(3).checked_square()
    if first is None or king is None:
        return None
    claims = (variation.claim("check", first), variation.claim("check", king, plies=3))
    key = "attack" if is_ahead(variation) else "checks"
    values, marks = {"king": variation.piece(king, 3)}, (MarkedSquare(king, "red"),)
    return Effect(variation, 3, Point(key, claims, values, (), marks))


def _attack(variation: Variation) -> Effect | None:
    position, square = variation.position(), variation.first.move.target
    if len(variation.first.travels) != 1 or exchange(position, square) or variation.takes_back:
        return None
    for target in targets(position, square):
        if exchange(position, target) and not exchange(variation.position(0), target):
            claims = (variation.claim("attacks", square, target),)
            values, arrows = {"target": variation.piece(target)}, (Arrow(square, target, "red"),)
            return Effect(variation, 1, Point("attacks", claims, values, arrows))
    return None


def _breach(variation: Variation) -> Effect | None:
    """A pawn that stands by its king is taken, while there are queens to attack with."""
    position, taken = variation.position(), variation.first.capture
    king = royal(position, position.turn)
    if not (taken and taken.piece in "Pp") or king is None or position.variant.house:
        return None
    if not has_queen(position, variation.side) or taken.square not in attacked(position, king):
        return None
    claims = (
        variation.claim("captures", taken.square),
        variation.claim("attacks", king, taken.square),
    )
    marks = (MarkedSquare(king, "red"),)
    return Effect(variation, 1, Point("breach", claims, {"king": variation.piece(king)}, (), marks))


def _runner(variation: Variation) -> Effect | None:
    position, square = variation.position(), variation.first.move.target
    if (
        gain(variation.first) > 1
        or position.board[square] not in "Pp"
        or not is_passed(position, square)
        or variation.takes_back
    ):
        return None
    if height(position, square, variation.side) < position.variant.size // 2:
        return None
    claims, marks = (variation.claim("passed", square),), (MarkedSquare(square, "yellow"),)
    return Effect(variation, 1, Point("runner", claims, squares=marks))


def _threat(variation: Variation) -> Effect | None:
    trade = variation.takes_back or variation.first.capture
    menace = None if trade else threat(variation.moment, variation.line())
    if not (menace and menace.win and menace.win.spoils.is_plain) or menace.win.spoils.promotes:
        return None
    blow = menace.first.move
    before = variation.position(0)
    if before.board[blow.target] != EMPTY and exchange(before, blow.target):
        return None  # that was in danger already
    values = {
        "blow": variation.moment.moves(menace.line(), menace.start),
        "spoils": menace.win.spoils._replace(genitive=True),
    }
    arrows = (Arrow(blow.origin, blow.target, "red"),)
    return Effect(variation, 1, Point("threat", (menace.wins_claim(),), values, arrows))
