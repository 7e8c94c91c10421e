"""A match: pairs of games with the colours swapped, spread over the pool."""

import datetime
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from succession_chess.engine.client import Command, Limit, Options
from succession_chess.engine.client.command import arguments_of
from succession_chess.engine.client.restarting import RestartingEngine
from succession_chess.engine.identity import NAME
from succession_chess.engine.match.openings import Opening, book_openings, random_openings
from succession_chess.engine.match.referee import Adjudication, Referee, TimeControl, Verdict
from succession_chess.engine.personality.style import personality_named
from succession_chess.messages import Message, Notify, ignore, say
from succession_chess.pgn.game import Game
from succession_chess.pool import WorkerDied, report_progress, run_jobs, usable_cores
from succession_chess.rules import BLACK, WHITE, Color, Position, Variant, variant_named

DEFAULT_CLOCK = TimeControl(10, 0.1)
RANDOM_PLIES = 6


@dataclass(frozen=True)
class Player:
    command: Command = None
    options: Options = field(default_factory=dict)
    name: str | None = None
    """For the PGN, in place of the name that the engine gives."""
    limit: Limit | None = None
    """For each move, in place of the match's: to give odds."""

    def with_personality(self, name: str | None) -> "Player":
        """The same, with one of our engine's personalities, or a file's, and named after it."""
        if name is None:
            return self
        called = self.name or f"{NAME} {personality_named(name).name}"
        return replace(self, options={**self.options, "Personality": name}, name=called)


class MatchGame(NamedTuple):
    number: int
    game: Game
    verdict: Verdict
    first_color: Color
    """The side that the first engine played."""

    @property
    def points(self) -> float:
        """The first engine's."""
        if not self.verdict.winner:
            return 0.5
        return 1.0 if self.verdict.winner == self.first_color else 0.0

    @property
    def names(self) -> tuple[str, str]:
        """The first engine's and the second's."""
        white, black = self.game.tags["White"], self.game.tags["Black"]
        return (white, black) if self.first_color == WHITE else (black, white)

    def text(self, lang: str = "en") -> str:
        players = {"white": self.game.tags["White"], "black": self.game.tags["Black"]}
        return say("analysis.game_over", lang, number=self.number, verdict=self.verdict, **players)


def play_match(
    first: Player,
    second: Player,
    *,
    games: int = 10,
    variant: str | Variant = "succession",
    rules: str | None = None,
    clock: TimeControl | None = None,
    limit: Limit | None = None,
    openings: Sequence[Game] = (),
    opening_plies: int | None = None,
    seed: int = 0,
    adjudication: Adjudication | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    lang: str = "en",
    notify: Notify = ignore,
    progress: Callable[[], None] = lambda: None,
) -> Generator[MatchGame, None, None]:
    """Yield each game as it ends. Closing the iterator ends the match.

    Moves are bounded by `clock`, by `limit`, or by both; with neither the clock is 10+0.1.
    Games begin with the main lines of `openings`, which then decide the variant and its rules,
    or else with random moves.
    With limits of nodes or depth, the same seed gives the same games,
    and an engine that meets itself gets a new opening for every game, not for every pair.
    `lang` is the language of the comment that says how each game ended.
    `progress` is called many times a second, and may raise to end the match.
    """
    first_limit, second_limit = (player.limit or limit or Limit() for player in (first, second))
    if not clock and Limit() in (first_limit, second_limit):
        clock = DEFAULT_CLOCK
    starts = [game.root.position for game in openings] or [
        Position.start(variant_named(variant, rules))
    ]
    if openings:
        book = book_openings(openings, opening_plies, seed)
    else:
        plies = RANDOM_PLIES if opening_plies is None else opening_plies
        book = random_openings(starts[0], plies, seed)
    seats = (
        RestartingEngine(first.command, first.options),
        RestartingEngine(second.command, second.options),
    )
    with _Table(seats, (first_limit, second_limit), clock, adjudication) as table:
        if not scheduler:
            workers = min(workers or usable_cores(), max(1, games))
            table.try_out(starts, notify)
            if workers > 1:
                table.clear()
        # Against itself, with no clock to add chance, an engine plays both games of a pair alike.
        is_timed = clock or first_limit.seconds
        are_twins = first_limit == second_limit and _engine_of(first) == _engine_of(second)
        pairings = _pairings(book, games, share_openings=bool(is_timed or not are_twins))
        repeats = _Repeats(notify)
        outcomes = run_jobs(
            table, pairings, workers=workers, scheduler=scheduler, progress=lambda _: progress()
        )
        with closing(outcomes):
            for outcome in outcomes:
                if isinstance(outcome.error, WorkerDied):
                    number = outcome.job.number
                    notify(Message("analysis.game_lost", number=number, reason=outcome.error))
                    continue
                referee, names = outcome.unwrap()
                repeats.check(outcome.job.number, referee)
                yield _recorded(outcome.job, referee, _told_apart(first, second, names), lang)


class _Pairing(NamedTuple):
    number: int
    opening: Opening

    @property
    def first_color(self) -> Color:
        return WHITE if self.number % 2 else BLACK


@dataclass
class _Table:
    """Plays the games that one worker is given, with the same two engines."""

    seats: tuple[RestartingEngine, RestartingEngine]
    limits: tuple[Limit, Limit]
    clock: TimeControl | None
    adjudication: Adjudication | None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.clear()

    def clear(self) -> None:
        for seat in self.seats:
            seat.close()

    def try_out(self, starts: Sequence[Position], notify: Notify) -> None:
        """Refuse a wrong engine or option at once, and let ours compile before any clock runs."""
        kinds = {(start.variant, start.chess960): start for start in starts}
        for seat in self.seats:
            for start in kinds.values():
                seat.engine_for(start, notify)

    def __call__(self, pairing: _Pairing) -> tuple[Referee, list[str]]:
        referee = Referee(*pairing.opening, clock=self.clock, adjudication=self.adjudication)
        engines = [seat.engine_for(referee.start) for seat in self.seats]
        while not referee.verdict:
            side = 0 if referee.position.turn == pairing.first_color else 1
            referee.ask(engines[side], self.limits[side])
            report_progress(0, 1)  # so that a game in this process can be stopped
        return referee, [engine.name for engine in engines]


class _Repeats:
    """Says, once, that a game was played before: too few openings, or players too much alike."""

    def __init__(self, notify: Notify) -> None:
        self._notify = notify
        self._numbers: dict[int, int] = {}

    def check(self, number: int, referee: Referee) -> None:
        if not referee.verdict or referee.verdict.termination not in ("normal", "adjudication"):
            return
        other = self._numbers.setdefault(hash((referee.start, *referee.moves)), number)
        if other != number:
            earlier, later = sorted((other, number))
            self._notify(Message("analysis.repeated", number=later, earlier=earlier))
            self._notify = ignore


def _engine_of(player: Player) -> tuple[list[str], dict[str, str]]:
    options = {name.lower(): str(value) for name, value in player.options.items()}
    return [] if player.command is None else arguments_of(player.command), options


def _pairings(openings: Iterator[Opening], games: int, share_openings: bool) -> Iterator[_Pairing]:
    for number in range(1, games + 1):
        if number % 2 or not share_openings:
            opening = next(openings)
        yield _Pairing(number, opening)


def _told_apart(first: Player, second: Player, engine_names: list[str]) -> list[str]:
    """Two engines of one name are known by the options in which they differ, or by number."""
    names = [first.name or engine_names[0], second.name or engine_names[1]]
    if names[0] != names[1]:
        return names
    marks = [
        ", ".join(f"{k}={v}" for k, v in one.options.items() if other.options.get(k) != v)
        for one, other in ((first, second), (second, first))
    ]
    if not any(marks):
        marks = ["1", "2"]
    return [f"{names[0]} ({mark})" if mark else names[0] for mark in marks]


def _recorded(pairing: _Pairing, referee: Referee, names: list[str], lang: str) -> MatchGame:
    assert referee.verdict
    white, black = names if pairing.first_color == WHITE else names[::-1]
    game = referee.game(lang)
    game.tags = {
        "Event": "Engine match",
        "Site": "?",
        "Date": f"{datetime.date.today():%Y.%m.%d}",
        "Round": str(pairing.number),
        "White": white,
        "Black": black,
        **game.tags,
    }
    return MatchGame(pairing.number, game, referee.verdict, pairing.first_color)
