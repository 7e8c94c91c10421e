"""One try: two personalities play, until one has a natural move that allows the other a sacrifice.

The sacrifice is the one that only this game has: a monarch lets itself be taken, so that the heir
is crowned on a square from which it strikes.
"""

import random
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from succession_chess.commentary.dynasty.crownings import crowned_prey
from succession_chess.commentary.material import is_sacrifice
from succession_chess.engine import bridge
from succession_chess.engine.composing.scan import Codes, offers
from succession_chess.engine.core.cues import GLANCE
from succession_chess.engine.limits import Limits
from succession_chess.engine.match.openings import random_openings
from succession_chess.engine.personality.leanings import Temper, preferences, survey_moves
from succession_chess.engine.personality.style import personality_named
from succession_chess.engine.searcher import ScoredLine, Searcher
from succession_chess.rules import BLACK, WHITE, Color, Move, Position
from succession_chess.rules.pieces import HEIRS, colored

HERO, FOIL = "romantic", "human"
HERO_NODES, FINISH_NODES, FOIL_DEPTH = 600, 20_000, 2
PROOF_NODES = 1500, 20_000, 400_000
"""Each of these searches must find the sacrifice clearly better than any other move."""

_EARLIEST, _LATEST = 10, 28
"""Moves, for the sacrifice."""
_FINISH, _FINISHES = 14, 6
"""The moves that may follow it, and how often they are played, in the hope of a mate."""
_SNARES, _BAITS = 30, 30
"""So many of the hero's likeliest moves are tried, and after each, so many of the foil's."""
_WAYS = 6
"""So many ways of allowing one sacrifice are searched properly."""
_SLIP = 60
"""A move that loses so many centipawns at a glance is not natural."""
_OPEN = 400
"""A side that leads by more centipawns needs no sacrifice."""
_OPEN_LINES = {"early_trade": -8, "queen_trade": -12, "attack": 4, "castling": -80, "pawn_move": 15}
"""The monarchs must stay on the board, and an heir that is sheltered strikes nothing."""
_MARGIN, _CLEARLY, _HOPELESS = 150, 60, 1200


class Sketch(NamedTuple):
    start: Position
    moves: list[Move]
    hero: Color
    turning_point: int
    """The half-moves before the sacrifice."""


class Attempts:
    """Called with a seed, it returns a game that is worth telling, or None."""

    def __init__(self) -> None:
        self._searcher: Searcher | None = None

    def __call__(self, seed: str) -> Sketch | None:
        self._searcher = self._searcher or Searcher()
        self._searcher.resize(2)
        self._searcher.new_game()
        return _Attempt(self._searcher, random.Random(seed)).play()


class _Attempt:
    def __init__(self, searcher: Searcher, dice: random.Random) -> None:
        self._searcher = searcher
        self._hero: Color = dice.choice((WHITE, BLACK))
        # It saves its sacrifice for the one that is sound.
        self._romantic = Temper(replace(personality_named(HERO), tastes=_OPEN_LINES, daring=0))
        self._human = Temper(personality_named(FOIL), 0.3, dice.getrandbits(30))
        start = Position.start()
        self._game, self._moves = [start], list[Move]()
        self._go_on(*next(random_openings(start, 4, dice.getrandbits(30))).moves)

    def play(self) -> Sketch | None:
        while (position := self._game[-1]).fullmove < _LATEST and self._has_an_heir():
            line = self._choice(HERO_NODES, self._romantic)
            if not line.moves or abs(line.score) > _OPEN:
                break
            is_due = position.turn != self._hero and position.fullmove >= _EARLIEST
            if is_due and (sketch := self._trap(-line.score)):
                return sketch
            self._go_on(line.moves[0])
        return None

    def _trap(self, lead: int) -> Sketch | None:
        """The rest of the game, if a natural move of each side, in place of the hero's last one and
        of the foil's next, allows a sacrifice that wins it.
        """
        baits, before, last = self._natural(_BAITS), len(self._moves) - 1, self._moves[-1]
        self._go_back(before)
        root, state, table = self._game[-1], self._searcher.state, self._searcher.table
        traps: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        for snare in self._natural(_SNARES):
            for bait, offer in offers(state, table, snare, baits, max(lead, 0) + _MARGIN):
                traps[offer].append((snare, bait))
        for offer, ways in traps.items():
            for snare, bait in ways[:_WAYS]:
                self._go_on(bridge.decode(snare, root), bridge.decode(bait, root))
                if proof := self._upheld(bridge.decode(offer, root)):
                    self._go_on(*proof)
                    if self._finish():
                        return Sketch(self._game[0], self._moves, self._hero, before + 2)
                self._go_back(before)
        self._go_on(last)
        return None

    def _natural(self, count: int) -> Codes:
        """The moves that people would think of first. Their position is left loaded."""
        searcher = self._searcher
        searcher.begin(self._game)
        codes = [*bridge.root_moves(searcher.state, self._game[-1]).values()]
        found = survey_moves(searcher.state, searcher.table, self._game, codes)
        order = np.argsort(-preferences(self._human.personality, found), kind="stable")
        return np.array([codes[n] for n in order if found[n, GLANCE] > -_SLIP][:count], np.int64)

    def _upheld(self, offer: Move) -> tuple[Move, ...]:
        """The offer, its acceptance and the heir's blow, if no other move is as good."""
        position = self._game[-1]
        others = tuple(move for move in position.legal_moves() if move != offer)
        for nodes in PROOF_NODES:
            if not (accepted := self._accepted(offer, nodes)):
                return ()
            otherwise = self._best(Limits(nodes=nodes, moves=others)).score
            bar = max(otherwise + _CLEARLY, _MARGIN)
            if otherwise > _OPEN or self._best(Limits(nodes=nodes, moves=(offer,))).score < bar:
                return ()
        return accepted

    def _accepted(self, offer: Move, nodes: int) -> tuple[Move, ...]:
        """The line in which the monarch is taken, if the answer is then the crowned heir's.

        That must need the crown. If the taker can merely be taken back, it is an exchange.
        """
        position, offered = self._game[-1], self._game[-1].after(offer)
        captures = tuple(move for move in offered.legal_moves() if move.target == offer.target)
        if not captures:
            return ()
        found = self._searcher.search([*self._game, offered], Limits(nodes=nodes, moves=captures))
        if len(line := (offer, *found.lines[0].moves[:2])) < 3:
            return ()
        taken, blow = offered.report(line[1]), line[2]
        if blow.target == offer.target or blow.origin not in (c.square for c in taken.crownings):
            return ()
        strikes = blow.target in crowned_prey(taken.after, blow.origin)
        return line if strikes and is_sacrifice(position.report(offer), ()) else ()

    def _finish(self) -> bool:
        """Play on to the soonest mate, or failing one, to the soonest resignation."""
        ends, start, human = [], len(self._moves), self._human
        for number in range(_FINISHES):
            self._human = human._replace(variety=1, seed=human.seed + number)
            if self._play_out():
                is_resigned = not self._game[-1].ending()
                ends.append((is_resigned, self._moves[start:]))
            self._go_back(start)
        self._human = human
        if not ends:
            return False
        _, moves = min(ends, key=lambda end: (end[0], len(end[1])))
        self._go_on(*moves)
        return True

    def _play_out(self) -> bool:
        """Whether the hero mates in time, or else gets to where the foil should resign."""
        resignation, last = None, len(self._moves) + 2 * _FINISH
        while len(self._moves) < last and (line := self._choice(FINISH_NODES, None)).moves:
            is_ours = self._game[-1].turn == self._hero
            self._go_on(line.moves[0])
            if is_ours:
                is_won = line.score >= _HOPELESS
                resignation = (resignation or len(self._moves)) if is_won else None
        if ending := self._game[-1].ending():
            return ending.winner == self._hero
        if resignation:
            self._go_back(resignation)
        return bool(resignation)

    def _choice(self, nodes: int, temper: Temper | None) -> ScoredLine:
        """The line of the side to move. The arguments are the hero's."""
        if self._game[-1].turn == self._hero:
            return self._best(Limits(nodes=nodes), temper)
        return self._best(Limits(depth=FOIL_DEPTH), self._human)

    def _best(self, limits: Limits, temper: Temper | None = None) -> ScoredLine:
        return self._searcher.search(self._game, limits, temper=temper).lines[0]

    def _has_an_heir(self) -> bool:
        return any(colored(heir, self._hero) in self._game[-1].board for heir in HEIRS)

    def _go_on(self, *moves: Move) -> None:
        for move in moves:
            self._game.append(self._game[-1].after(move))
            self._moves.append(move)

    def _go_back(self, plies: int) -> None:
        del self._game[plies + 1 :], self._moves[plies:]
