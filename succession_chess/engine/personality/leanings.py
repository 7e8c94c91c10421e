"""How much a personality favours each move of the position that the engine has loaded."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from succession_chess.commentary.attacks import balance, men
from succession_chess.commentary.material import SACRIFICE, stays_given
from succession_chess.engine.core import cues
from succession_chess.engine.core.encoding import NOWHERE
from succession_chess.engine.core.state import State
from succession_chess.engine.core.survey import survey
from succession_chess.engine.personality.habits import Cues, Floats, shipped_habits
from succession_chess.engine.personality.style import BEST, Personality
from succession_chess.rules import Move, Position, Square
from succession_chess.rules.pieces import COLORS, EMPTY, color_of

_STAKES = 400
"""With a lead of so many centipawns, for either side, a centipawn matters half as much."""
_PATIENCE = 20
"""After so many half-moves in which nothing is taken or pushed, whims fade for as many more."""
_STRONGEST = 3000
_LEAD_KEPT = 100
_LOST = -290
"""To give something up for a score below this is no sacrifice, but a way to resign."""
_OFFERS = {cues.NAMES[cue]: cue for cue in (cues.SACRIFICE, cues.MONARCH_SACRIFICE)}
_CAPTURES = [cue for cue, name in enumerate(cues.NAMES) if name.startswith("victim.")]


@dataclass
class Leanings:
    """Centipawns, by the codes of the root's moves."""

    each: dict[int, int] = field(default_factory=dict)
    on_trust: dict[int, int] = field(default_factory=dict)
    """The part that a move has for looking like a sacrifice."""

    def withdraw(self, code: int, root: Position, line: Sequence[Move], score: int) -> bool:
        """Take that part back, if the move's best line gives nothing really, or gives the game."""
        if score >= _LOST and (len(line) < 2 or stays_given(root.report(line[0]), line[1:])):
            return False
        self.each[code] -= self.on_trust.pop(code)
        return True


class Temper(NamedTuple):
    personality: Personality = BEST
    variety: float = 0
    """At 0 it plays its likeliest move. At 1 it plays each as often as it is likely. Above that
    its preferences grow with the noise, so that it is careless in its own way, not at random."""
    seed: int = 0

    def leanings(
        self, state: State, table: np.ndarray, game: Sequence[Position], codes: Sequence[int]
    ) -> Leanings:
        personality, root = self.personality, game[-1]
        if (personality.is_plain and not self.variety) or _is_a_hunt(root):
            return Leanings()
        found = survey_moves(state, table, game, codes)
        # The best of scores with such noise is a fair draw from their softmax.
        dice = np.random.default_rng([self.seed, abs(int(state.boards[0].key)), len(game)])
        noise = min(self.variety, 1) * personality.temperature * dice.gumbel(size=len(codes))
        if balance(root, root.turn) <= -SACRIFICE:  # one sacrifice at a time
            tastes = {name: min(0, personality.tastes.get(name, 0)) for name in _OFFERS}
            personality = replace(personality, tastes={**personality.tastes, **tastes}, daring=0)
        flourishes = _flourishes(personality, found)
        wishes = preferences(personality, found) + flourishes + noise
        offers = flourishes + sum(
            personality.tastes.get(name, 0) * found[:, cue] for name, cue in _OFFERS.items()
        )
        scale = stakes(found) * np.clip(2 - root.halfmove_clock / _PATIENCE, 0, 1)
        scale *= max(self.variety, 1)
        each, on_trust = (
            (scale * part).clip(-_STRONGEST, _STRONGEST).round().astype(int).tolist()
            for part in (wishes - wishes.max(), offers)
        )
        trusted = {code: part for code, part in zip(codes, on_trust, strict=True) if part > 0}
        return Leanings(dict(zip(codes, each, strict=True)), trusted)


def preferences(personality: Personality, found: Cues) -> Floats:
    """In centipawns of a level game."""
    tastes = np.array([personality.tastes.get(name, 0) for name in cues.TASTES], float)
    habits = personality.habit * shipped_habits().log_odds(found) if personality.habit else 0
    return np.asarray(found[:, : len(tastes)] @ tastes + habits)


def _flourishes(personality: Personality, found: Cues) -> Floats:
    """What a sacrifice that attacks may cost, where the game is won with something to spare."""
    spare = np.maximum(found[:, cues.STANDING] - _LEAD_KEPT, 0) * (personality.daring / 100)
    attacks = found[:, [cues.CHECK, cues.ATTACK, *_CAPTURES]].any(axis=1)
    return np.asarray(spare * attacks * found[:, cues.SACRIFICE] / stakes(found))


def stakes(found: Cues) -> Floats:
    """How many centipawns here are worth one in a level game."""
    return 1 + np.abs(found[:, cues.STANDING]) / _STAKES


def survey_moves(
    state: State, table: np.ndarray, game: Sequence[Position], codes: Sequence[int]
) -> Cues:
    """The cues of these moves of the last position, which must be loaded."""
    past, glances = state.past, np.asarray(state.glances)["cues"][: len(codes)]
    past.own_origin, past.own_target, _ = _last_move(game[:-1])
    _, past.target, past.was_capture = _last_move(game)
    state.root_count, glances[:] = len(codes), 0
    state.root_moves[: len(codes)] = codes
    survey(state, table)
    return np.array(glances)


def _last_move(game: Sequence[Position]) -> tuple[Square, Square, bool]:
    """Its origin, its target, and whether it took something there."""
    if len(game) < 2:
        return NOWHERE, NOWHERE, False
    before, after, mover = game[-2].board, game[-1].board, game[-2].turn
    changed = [square for square, piece in enumerate(after) if piece != before[square]]
    left = (s for s in changed if after[s] == EMPTY and color_of(before[s]) == mover)
    reached = [s for s in changed if after[s] != EMPTY and color_of(after[s]) == mover]
    arrivals = (s for s in reached if before[s] == EMPTY or color_of(before[s]) != mover)
    origin, target = next(left, NOWHERE), next(arrivals, NOWHERE)
    return origin, target, target != NOWHERE and before[target] != EMPTY


def _is_a_hunt(position: Position) -> bool:
    """Mating a lone king or monarch takes technique, and leaves no room for style."""
    return any(len(men(position, color)) <= 1 for color in COLORS)
