"""Reading a search's lines from `info`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from succession_chess.commentary.evaluation import Line
from succession_chess.pgn.game import Evaluation
from succession_chess.rules import WHITE, Move, MoveError, Position

_MOVE = re.compile(r"([a-j](10|[1-9])){2}[qrbn]?", re.IGNORECASE)
_SCORE = re.compile(r" score (cp|mate) ([+-]?[0-9]{1,9})\b")


def legal_move(position: Position, word: str) -> Move | None:
    if not _MOVE.fullmatch(word):
        return None
    try:
        return position.parse_move(word.lower())
    except MoveError:
        return None


class _Report(NamedTuple):
    first: Move
    rest: list[str]
    evaluation: Evaluation | None
    depth: int | None


class Ranking:
    """The best lines so far, kept up to date from `info` lines."""

    def __init__(self, position: Position, count: int, only: Sequence[Move]) -> None:
        self._position = position
        self._count = count
        self._only = only
        self._reports: list[_Report] = []

    def take(self, words: list[str]) -> bool:
        """Learn from the words of an `info` line. Returns whether it held a line."""
        if "string" in words:
            words = words[: words.index("string")]
        text = " ".join(words)
        pv = words[words.index("pv") + 1 :] if "pv" in words else []
        first = legal_move(self._position, pv[0]) if pv else None
        if not first:
            return False
        rank = number(words, "multipv") or 1
        others = [report for report in self._reports if report.first != first]
        known = len(others) < len(self._reports)
        if known and ("lowerbound" in words or "upperbound" in words):
            return False  # the exact score of the depth before says more
        depth = number(words, "depth")
        others.insert(rank - 1, _Report(first, pv[1:], self._evaluation(text, depth), depth))
        self._reports = others
        return True

    def choose(self, best: Move) -> None:
        """Put the engine's own choice first, whatever its `info` lines said."""
        if all(report.first != best for report in self._reports):
            self._reports.append(_Report(best, [], None, None))
        self._reports.sort(key=lambda report: report.first != best)

    def lines(self) -> list[Line]:
        wanted = [r for r in self._reports if not self._only or r.first in self._only]
        return [Line(self._moves(r), r.evaluation, r.depth) for r in wanted[: self._count]]

    def _evaluation(self, text: str, depth: int | None) -> Evaluation | None:
        if not (found := _SCORE.search(text)):
            return None
        value = int(found[2]) if self._position.turn == WHITE else -int(found[2])
        if found[1] == "cp":
            return Evaluation(centipawns=value, depth=depth)
        return Evaluation(mate=value, depth=depth) if value else None

    def _moves(self, report: _Report) -> tuple[Move, ...]:
        """As far as they are legal: lines read from a hash table may end in nonsense."""
        moves, position = [report.first], self._position
        for word in report.rest:
            position = position.after(moves[-1])
            if not (move := legal_move(position, word)):
                break
            moves.append(move)
        return tuple(moves)


def number(words: list[str], name: str) -> int | None:
    """The whole number that follows `name`, if one does."""
    try:
        return int(words[words.index(name) + 1])
    except (ValueError, IndexError):
        return None
