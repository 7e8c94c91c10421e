"""The text of UCI, from the engine's side: its options, `position`, `go` and `info`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from succession_chess.engine.limits import Limits
from succession_chess.engine.personality.style import BEST, Personality, personality_named
from succession_chess.engine.weights import Weights, read_weights, shipped_weights
from succession_chess.errors import SuccessionError, advice
from succession_chess.rules import (
    VARIANTS,
    WHITE,
    MoveError,
    Position,
    RulesError,
    Variant,
    house_rules,
)
from succession_chess.rules.variants import variants_under

if TYPE_CHECKING:
    from succession_chess.engine.searcher import Report

T = TypeVar("T")

GAMES = {
    "succession": VARIANTS["succession"],
    "scientist": VARIANTS["scientist"],
    "chess": VARIANTS["standard"],
    "standard": VARIANTS["standard"],  # Cute Chess sets the variant only if it finds this name
}
_EMPTY = "<empty>"
_SPINS = {
    "Hash": ("megabytes", 1, 4096),
    "MultiPV": ("lines", 1, 500),
    "Move Overhead": ("overhead", 0, 5000),
    "Threads": ("threads", 1, 1),
    "Variety": ("variety", 0, 500),
    "Seed": ("seed", 0, 10**9),
}
_CHECKS = {"UCI_Chess960": "chess960", "Ponder": "ponder", "UCI_AnalyseMode": "analysing"}
_OPTIONS = ("UCI_Variant", "Rules", *_CHECKS, *_SPINS, "WeightsFile", "Personality")
_NUMBERS = ("depth", "nodes", "mate", "movetime", "wtime", "btime", "winc", "binc", "movestogo")
_GO_WORDS = (*_NUMBERS, "searchmoves", "infinite", "ponder")


class ProtocolError(SuccessionError):
    """A line cannot be obeyed."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    variant: Variant
    """Under its own rules."""
    rules: str = ""
    weights: Weights
    weights_file: str = _EMPTY
    personality: Personality = BEST
    personality_name: str = BEST.name
    """As it was given: a name, or a file."""
    variety: int = 0
    seed: int = 0
    analysing: bool = False
    chess960: bool = False
    ponder: bool = False
    megabytes: int = 16
    lines: int = 1
    overhead: int = 30
    threads: int = 1

    @property
    def misfit(self) -> RulesError | None:
        """Why the house rules are not this game's. A client sets the two in either order."""
        try:
            self.variant.with_rules(self.rules)
        except RulesError as error:
            return error
        return None

    @property
    def game(self) -> Variant:
        return self.variant if self.misfit else self.variant.with_rules(self.rules)

    def declarations(self) -> Iterator[str]:
        game = next(name for name, variant in GAMES.items() if variant is self.variant)
        yield f"option name UCI_Variant type combo default {game} var {' var '.join(GAMES)}"
        yield f"option name Rules type string default {self.rules or _EMPTY}"
        for name, field in _CHECKS.items():
            yield f"option name {name} type check default {str(getattr(self, field)).lower()}"
        for name, (field, low, high) in _SPINS.items():
            default = getattr(self, field)
            yield f"option name {name} type spin default {default} min {low} max {high}"
        # Clients send a default back, and not all of them can decode every name.
        name = self.weights_file if self.weights_file.isascii() else _EMPTY
        yield f"option name WeightsFile type string default {name}"
        name = self.personality_name if self.personality_name.isascii() else _EMPTY
        yield f"option name Personality type string default {name}"

    def with_option(self, name: str, value: str) -> Settings:
        option = next((known for known in _OPTIONS if _key(known) == _key(name)), None)
        change: dict[str, Any]
        match option:
            case None:
                raise ProtocolError("engine.no_option", name=name, advice=advice(name, _OPTIONS))
            case "UCI_Variant":
                # For standard chess, Cute Chess sends no value at all.
                change = {"variant": _choice(option, value or "standard", GAMES)}
            case "Rules":
                rules = "" if value == _EMPTY else value
                variants_under(rules)  # raises if they fit no game
                change = {"rules": house_rules.write(house_rules.read(rules))}
            case "WeightsFile":
                if "\0" in value:
                    raise ProtocolError("engine.bad_name", name=option)
                chosen = value not in ("", _EMPTY)
                weights = read_weights(Path(value)) if chosen else shipped_weights()
                change = {"weights": weights, "weights_file": value or _EMPTY}
            case "Personality":
                name = BEST.name if value in ("", _EMPTY) else value
                change = {"personality": personality_named(name), "personality_name": name}
            case _ if option in _CHECKS:
                change = {_CHECKS[option]: _choice(option, value, {"true": True, "false": False})}
            case _:
                field, low, high = _SPINS[option]
                change = {field: min(max(_number(option, value), low), high)}
        return replace(self, **change)

    def start(self, words: list[str]) -> Position:
        """The position that the words of `position` name, before its moves."""
        match words:
            case ["startpos"]:
                fen = self.game.start_fen
            case ["fen", *fields]:
                fen = " ".join(fields)
            case _:
                raise ProtocolError("engine.bad_position")
        return Position.from_fen(fen, self.game, chess960=self.chess960)


def read_limits(words: list[str], position: Position, overhead: int) -> Limits:
    """The words after `go`. Those that mean nothing are skipped, as the protocol asks."""
    if "perft" in words:  # skipping it would start a search with no end
        raise ProtocolError("engine.no_perft")
    numbers: dict[str, int] = {}
    moves = []
    keyword = ""
    for word in words:
        if word in _GO_WORDS:
            keyword = word
        elif keyword == "searchmoves":
            with suppress(MoveError):
                moves.append(position.parse_move(word))
        elif keyword in _NUMBERS and keyword not in numbers:
            with suppress(ProtocolError):
                numbers[keyword] = _number(keyword, word)
    if "infinite" in words:
        return Limits(moves=tuple(moves))

    def count(name: str) -> int | None:
        # A limit whose number is missing or wrong is the least one, so that an answer still comes.
        return max(1, numbers.get(name, 1)) if name in words else None

    def seconds(name: str) -> float | None:
        return max(0, numbers.get(name, 0)) / 1000 if name in words else None

    own, other = ("w", "b") if position.turn == WHITE else ("b", "w")
    clock = seconds(f"{own}time")
    return Limits(
        depth=count("depth"),
        nodes=count("nodes"),
        mate=count("mate"),
        movetime=seconds("movetime"),
        clock=seconds(f"{other}time") if clock is None else clock,
        increment=seconds(f"{own}inc") or 0,
        moves_to_go=max(0, numbers.get("movestogo", 0)) or None,
        overhead=overhead / 1000,
        moves=tuple(moves),
    )


def info_lines(report: Report) -> Iterator[str]:
    speed = round(report.nodes / max(report.seconds, 1e-6))
    effort = f"nodes {report.nodes} nps {speed} time {round(1000 * report.seconds)}"
    for number, line in enumerate(report.lines, 1):
        score = f"cp {line.score}" if line.mate is None else f"mate {line.mate}"
        if not line.moves:
            yield f"info depth 0 score {score}"
            continue
        depths = f"depth {report.depth} seldepth {report.deepest}"
        moves = " ".join(move.uci() for move in line.moves)
        yield f"info {depths} multipv {number} score {score} {effort} pv {moves}"


def _key(option: str) -> str:
    """`Move Overhead` may be typed as `move-overhead`, and `UCI_Chess960` as `chess960`."""
    return "".join(filter(str.isalnum, option.lower())).removeprefix("uci")


def _choice(option: str, value: str, choices: dict[str, T]) -> T:
    if value.lower() not in choices:
        hint = advice(value, choices)
        raise ProtocolError("engine.bad_choice", name=option, value=value, advice=hint)
    return choices[value.lower()]


def _number(name: str, word: str) -> int:
    try:
        return min(max(int(float(word)), -(10**9)), 10**15 if name == "nodes" else 10**9)
    except (ValueError, OverflowError):
        raise ProtocolError("engine.bad_number", name=name, value=word) from None
