"""What an engine's lines say about one move. `praise` finds fine moves; `review` sums up a game."""

from dataclasses import dataclass

from succession_chess.commentary.evaluation import Line, chances, ranked, score
from succession_chess.pgn import Evaluation, Game, Node
from succession_chess.rules import BLACK, WHITE, Color, Played

GOOD, MISTAKE, BRILLIANT, BLUNDER, INTERESTING, DUBIOUS = range(1, 7)
MOVE_GLYPHS = frozenset(range(1, 7))

# Moves are judged by the chances that they keep. The three losses are those that Lichess publishes.
_LOSSES = ((0.15, BLUNDER), (0.10, MISTAKE), (0.05, DUBIOUS))
LOST, WON = 0.2, 0.8
"""The chances beyond which a game is decided: a lead of 3.8 pawns."""
_CLEARLY_BETTER = 0.10
_SURE_LOSS = 0.12
_BAD_ENOUGH, _ROUT = 0.12, 0.01
"""A lost game with such chances left can still be spoilt, by a move that leaves next to none."""
_WINNERS: dict[str, Color] = {"1-0": WHITE, "0-1": BLACK}


@dataclass(frozen=True)
class Opinion:
    """Of one move. Its lines start from the position before it."""

    played: Played
    line: Line
    """The move played, and what should follow it: for a mistake, the refutation."""
    others: list[Line]
    """The best of the other moves, best first."""
    glyph: int | None = None
    before: Evaluation | None = None
    """The evaluation before the move, where no line of `others` may show it."""

    @property
    def chances(self) -> float | None:
        """The points that the mover can expect after the move, from 0 to 1."""
        return self._chances(self.line.evaluation)

    @property
    def loss(self) -> float:
        """The chances lost against the best move, from 0 to 1; 0 if that is not known."""
        known = [
            self._chances(each) for each in (self.before, *(o.evaluation for o in self.others))
        ]
        best = max((each for each in known if each is not None), default=0)
        return 0 if self.chances is None else max(0, best - self.chances)

    @property
    def margin(self) -> float:
        """The chances by which it beats the best other move; 0 if it does not, or there is none."""
        other = self._chances(self.others[0].evaluation) if self.others else None
        return 0 if other is None or self.chances is None else max(0, self.chances - other)

    @property
    def lines(self) -> list[Line]:
        """The move's line and the others, best first. Of equals, the move played is first."""
        return ranked([self.line, *self.others], self.played.before.turn)

    @property
    def is_critical(self) -> bool:
        """Whether it has a glyph, or is the only good move and no mere capture."""
        return bool(self.glyph) or (self.margin >= _CLEARLY_BETTER and not self.played.capture)

    def _chances(self, evaluation: Evaluation | None) -> float | None:
        return chances(score(evaluation, self.played.before.turn)) if evaluation else None


def glyph_of(node: Node) -> int | None:
    """The glyph that judges the node's move, if it has one."""
    return next((glyph for glyph in node.glyphs if glyph in MOVE_GLYPHS), None)


def winner_of(game: Game) -> Color | None:
    return _WINNERS.get(game.tags.get("Result", ""))


def blame(opinion: Opinion) -> int | None:
    """The mark that the move's loss earns: none for a slower win, or in a game already lost."""
    if opinion.chances is None or opinion.chances > WON or opinion.chances + opinion.loss < LOST:
        return None
    return next((glyph for loss, glyph in _LOSSES if opinion.loss >= loss), None)


def wary_blame(opinion: Opinion) -> int | None:
    """As `blame`, for a search that may err: `?` and `??` need a loss that is beyond doubt."""
    glyph, mover = blame(opinion), opinion.played.before.turn
    known = (opinion.before, *(line.evaluation for line in opinion.others))
    best = max((score(each, mover) for each in known if each), default=None)
    if best is None or not opinion.line.evaluation:
        return glyph
    kept = score(opinion.line.evaluation, mover)
    if _BAD_ENOUGH <= chances(best) < LOST and chances(kept) < _ROUT:
        return MISTAKE
    is_sure = chances(_discounted(best)) - chances(_discounted(kept)) >= _SURE_LOSS
    return glyph if is_sure else milder(glyph, DUBIOUS)


def _discounted(centipawns: int) -> int:
    """A search is less sure of a large lead, so what is beyond two pawns counts half."""
    return (centipawns + min(max(centipawns, -200), 200)) // 2


def milder(one: int | None, other: int | None) -> int | None:
    """The lesser of two marks of `blame`."""
    return min(one, other, key=(None, DUBIOUS, MISTAKE, BLUNDER).index)
