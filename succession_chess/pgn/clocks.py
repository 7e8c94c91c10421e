"""Times in their many spellings, and what a game's clocks and time control say of each other."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from succession_chess.pgn.game import Node
from succession_chess.pgn.syntax import compiled

_SECONDS = r"[0-9]{1,9}(?:[.,][0-9]{1,20})?"
_SPELLINGS = (
    rf"(?:(?:([0-9]{{1,6}}):)?([0-9]{{1,6}}):)?({_SECONDS})",
    r"([0-9]{1,3})\.([0-5][0-9])\.([0-5][0-9])",
    rf"(?=[0-9])(?:([0-9]{{1,3}})h)?(?:([0-9]{{1,6}})(?:m|min|'))?(?:({_SECONDS})(?:s|sec|\"|''))?",
)
_FACE = r"[0-9]{1,3}(?::[0-5][0-9]){1,2}(?:\.[0-9]{1,3})?"
_BARE = rf"\s*+[(\[]?({_FACE}|[0-9]{{1,5}}(?:\.[0-9]{{1,3}})?s)[)\]]?(?!\S)"
_TWO_PARTS = r"(?i)(\[%\s*clk\s+)([0-9]):([0-5][0-9])(?=\s*\])"
_PERIOD = (
    r"(?i)\s*(?:G/?|([0-9]{1,3})/)?([0-9]{1,7}(?:\.[0-9]{1,3})?)\s*(min\w*|m\b|'|)"
    r"\s*(?:\+\s*([0-9]{1,5}(?:\.[0-9]{1,3})?)\s*(?:s\w*|\"|'')?\s*)?"
)
_SLACK = 120
"""Seconds by which a clock may exceed what its control allows: rounding, or an arbiter's gift."""


class Period(NamedTuple):
    moves: int
    """0 for the rest of the game."""
    seconds: float
    increment: float


def read_time(text: str) -> float | None:
    """Seconds, from `1:05:00`, `4:58`, `1.05.00`, `1h5m` or `0.94s`. A fallen flag's are 0."""
    text = text.replace(" ", "")
    if milliseconds := compiled("([0-9]{1,12})ms").fullmatch(text):
        return int(milliseconds[1]) / 1000
    for spelling in _SPELLINGS:
        if time := compiled(spelling).fullmatch(text.removeprefix("-")):
            hours, minutes, seconds = (float(part.replace(",", ".")) for part in time.groups("0"))
            return 0.0 if text[0] == "-" else round(3600 * hours + 60 * minutes + seconds, 6)
    return None


def time_control(tags: Mapping[str, str], line: list[Node]) -> list[Period]:
    """The TimeControl tag's periods, in the unit that the first clock proves; else empty."""
    periods = _periods(tags)
    first = next((node.clock for node in line if node.clock is not None), None)
    if not periods or first is None:
        return []
    for unit in (1, 60):
        allowed = periods[0].seconds * unit
        least = 0 if unit == 1 else allowed / 2
        if least <= first <= allowed + 2 * periods[0].increment + min(_SLACK, allowed / 10):
            return [period._replace(seconds=period.seconds * unit) for period in periods]
    return []


def are_bare(comments: list[str]) -> bool:
    """Whether enough of a main line's comments are only a time for that to be the game's habit."""
    count = sum(bool(compiled(_BARE).fullmatch(text.rstrip())) for text in comments if text)
    return count >= max(2, len(comments) / 3)


def spell_out(line: list[list[str]], tags: Mapping[str, str]) -> None:
    """Turn the main line's bare times into commands, and its hours and minutes into whole times."""
    periods = _periods(tags)
    if are_bare([comments[0] if comments else "" for comments in line]):
        _name_bare_times(line, periods)
    if periods:
        for side in (line[::2], line[1::2]):
            _add_seconds(side, periods)


def fill_gaps(line: list[Node], tags: Mapping[str, str]) -> None:
    """Work out each missing clock from the one before it and the time that the move took."""
    if all(node.clock is not None or node.elapsed is None for node in line):
        return
    periods = time_control(tags, line)
    for side in (line[::2], line[1::2]):
        left = _time_at_start(side, periods)
        increment = _shown_increment(side)
        for node in side:
            assert node.parent
            gain = _gain(periods, node.parent.position.fullmove) if periods else increment
            if node.clock is None and not (left is None or gain is None or node.elapsed is None):
                node.clock = max(0.0, round(left - node.elapsed + gain, 6))
            left = node.clock


def thinking_times(line: list[Node], tags: Mapping[str, str]) -> dict[Node, float]:
    """The seconds that each move took, where that is written or the clocks show it."""
    periods, times = time_control(tags, line), {}
    for side in (line[::2], line[1::2]):
        left = _time_at_start(side, periods)
        # With no TimeControl tag, a clock that has risen shows the increment at the least.
        rises = (b.clock - a.clock for a, b in pairwise(side) if a.clock and b.clock)
        increment = max([0, *(rise for rise in rises if rise <= _SLACK)])
        for node in side:
            assert node.parent
            gain = _gain(periods, node.parent.position.fullmove) if periods else increment
            if node.elapsed is not None:
                times[node] = node.elapsed
            elif left is not None and node.clock is not None and left + gain >= node.clock - _SLACK:
                times[node] = max(0.0, left + gain - node.clock)
            left = node.clock
    return times


def _periods(tags: Mapping[str, str]) -> list[Period]:
    periods = []
    for text in tags.get("TimeControl", "").split(":", 9):
        if not (match := compiled(_PERIOD).fullmatch(text)):
            break
        seconds = float(match[2]) * (60 if match[3] else 1)
        periods.append(Period(int(match[1] or 0), seconds, float(match[4] or 0)))
    return periods


def _time_at_start(side: list[Node], periods: list[Period]) -> float | None:
    """A player's clock before these moves, which is known only if they open the game."""
    return periods[0].seconds if periods and side and side[0].position.fullmove <= 2 else None


def _gain(periods: list[Period], move: int) -> float:
    """The seconds that a player gets for making this move. The last period repeats."""
    for period, following in pairwise(periods):
        if move == period.moves:
            return period.increment + following.seconds
        if not period.moves or move < period.moves:
            return period.increment
        move -= period.moves
    last = periods[-1]
    if last.moves and move % last.moves == 0:
        return last.increment + last.seconds
    return last.increment


def _shown_increment(side: list[Node]) -> float | None:
    """The increment, if one player's clocks and times show it."""
    for before, node in pairwise(side):
        if before.clock and node.clock and node.elapsed is not None:
            increment = round(node.clock - before.clock + node.elapsed)
            return increment if 0 <= increment <= _SLACK else None
    return None


def _name_bare_times(line: list[list[str]], periods: list[Period]) -> None:
    found = [(each, time) for each in line if each and (time := compiled(_BARE).match(each[0]))]
    first, *_, last = (read_time(time[1]) or 0 for _, time in found)
    _, first_time = found[0]
    if first_time[1].endswith("s"):
        is_clock = False
    elif periods:
        is_clock = first >= periods[0].seconds / 2 or _is_hours(first_time[1], periods[0])
    else:
        is_clock = first >= max(30, last - _SLACK)
    for comments, time in found:
        comments[0] = f"[%{'clk' if is_clock else 'emt'} {time[1]}]{comments[0][time.end() :]}"


def _is_hours(face: str, period: Period) -> bool:
    """Whether a first clock such as 1:30 is near the time allowed only as hours and minutes."""
    seconds = 60 * (read_time(face) or 0)
    return face.count(":") == 1 and period.seconds / 2 <= seconds <= period.seconds + _SLACK


def _add_seconds(side: list[list[str]], periods: list[Period]) -> None:
    """A clock shows hours and minutes until little is left, and then minutes and seconds."""
    left = None
    for move, comments in enumerate(side, 1):
        if left is not None:
            left += _gain(periods, move)
        for index, text in enumerate(comments):
            if clock := compiled(_TWO_PARTS).search(text):
                if left is None and not _is_hours(f"{clock[2]}:{clock[3]}", periods[0]):
                    return
                minutes = 60 * int(clock[2]) + int(clock[3])
                if left is None or 60 * minutes <= left + _SLACK:
                    comments[index] = f"{text[: clock.end()]}:00{text[clock.end() :]}"
                    left = 60.0 * minutes
                else:
                    left = minutes
            elif other := re.search(rf"\[%clk\s+({_FACE})", text):
                if left is None:
                    return
                left = read_time(other[1])
