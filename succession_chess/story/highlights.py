"""From games to their best moments, each as the story of a short clip."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self, Unpack

from succession_chess.commentary.analyst import Analyst, FileAnalyst
from succession_chess.commentary.puzzles import puzzles
from succession_chess.engine.analysis.analyst import EngineAnalyst
from succession_chess.engine.analysis.annotate import DEFAULT_NODES, analysing
from succession_chess.engine.analysis.searches import scaled
from succession_chess.engine.client import Limit
from succession_chess.engine.client.restarting import RestartingEngine
from succession_chess.errors import UsageError
from succession_chess.export import Movie
from succession_chess.export.preparation import playable
from succession_chess.messages import Message, Notify, Progress, ignore, say
from succession_chess.options import OF_ANALYSIS, Options
from succession_chess.pgn import Game, parse_game, write_game
from succession_chess.pgn.tags import known
from succession_chess.pool import report_progress, run_jobs, usable_cores
from succession_chess.rules import Move
from succession_chess.settings import Settings
from succession_chess.story import clips
from succession_chess.story.director import Keys
from succession_chess.story.story import Story
from succession_chess.timeline.ranges import number_of, within

USUAL_TOP = 5
LONGEST = 58
"""Seconds."""
_SCAN, _PROOF = 1 / 8, 3
"""Efforts, over that of an analysis: for a whole game, and for a moment of it."""
_SPENT = (
    *OF_ANALYSIS,
    *("from_", "to", "line", "intro", "outro", "variant", "rules", "notation", "encoding"),
    *("repair", "level"),
)
"""The settings that have done their work once a clip is written."""


class Highlight(NamedTuple):
    """One moment. It holds no game tree, so that it can go to another process."""

    source: int
    """Its game's place among those given, from 0."""
    move: str
    """The number of the move that is asked for: "25b"."""
    merit: float
    pgn: str
    lead_in: int
    played: tuple[Move, ...]
    steps: Sequence[Keys] = ()

    def story(self, options: Options) -> Story:
        """The board faces whoever is to solve it, unless a side was chosen."""
        usual = Options()
        settings: dict[str, Any] = {
            name: value
            for name, value in vars(options).items()
            if value != getattr(usual, name) and name not in _SPENT
        }
        if options.orientation or options.side_to_move:
            settings |= {"flip": self.move.endswith("b"), "side_to_move": None, "orientation": None}
        settings |= {"lang": options.language, "comments": False, "variations": "none"}
        if not known(parse_game(self.pgn).tags, "Event"):
            settings.setdefault("title", say("headlines.puzzle", options.language))
        story = Story._of({"pgn": self.pgn, **settings}, self.steps)
        if not options.fit and story.movie().seconds > LONGEST:
            story._settings["fit"] = LONGEST
        return story


@dataclass(frozen=True)
class Films:
    """Makes the video of a clip's game, for the batch executor."""

    by_number: dict[int, Highlight]

    def __call__(self, number: int, options: Options, notify: Notify) -> Movie:
        return self.by_number[number].story(options).movie(notify=notify)


def highlights(
    games: Game | Iterable[Game],
    *,
    top: int | None = None,
    jobs: int | None = 1,
    notify: Notify = ignore,
    **settings: Unpack[Settings],
) -> list[Story]:
    """The best moments of the games, best first, as stories of under a minute.

    Settings are those of `Options`. By default there are five, or one for each set position.
    """
    options = clip_options(settings)
    given = [games] if isinstance(games, Game) else list(games)
    ready = [playable(game, options).game for game in given]
    found = best_of(ready, options, top=top, jobs=jobs, notify=notify)
    return [each.story(options) for each in found]


def clip_options(settings: Settings) -> Options:
    """A clip is upright, and gets an engine's help, unless the settings say otherwise."""
    usual: Settings = {"size": "shorts", "analyse": True, "graph": False}
    given: Any = {name: value for name, value in settings.items() if value is not None}
    return Options(**{**usual, **given})


def best_of(
    games: Sequence[Game],
    options: Options,
    *,
    top: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = lambda done, total: None,
    notify: Notify = ignore,
) -> list[Highlight]:
    """Every game is searched for moments, and only the best of those get a script."""
    if top is not None and top < 1:
        raise UsageError("story.too_few_highlights", top=top)
    seat = RestartingEngine(options.engine, dict(options.engine_options))
    scout = _Scout(options.but(lang=options.language), seat)
    if options.analyse and not scheduler:
        with scout:
            scout.seat.engine(notify)  # a wrong engine fails here, and ours compiles, just once

    def run(tasks: Sequence[tuple[int, str] | Highlight], done: int) -> Iterator[Highlight]:
        workers = jobs if scheduler else min(jobs or usable_cores(), len(tasks))
        total = max(done + len(tasks), len(games) + 1)

        def advance(under_way: float = 0) -> None:
            progress(round(100 * (done + under_way)), 100 * total)

        outcomes = run_jobs(scout, tasks, workers=workers, scheduler=scheduler, progress=advance)
        with closing(outcomes):
            for outcome in outcomes:
                yield from outcome.unwrap()
                done += 1
                advance()

    texts = [(place, write_game(replace(game, notation="en"))) for place, game in enumerate(games)]
    found = sorted(run(texts, 0), key=_rank) if texts else []
    for place, game in enumerate(games):
        is_unsolved = not game.root.children and all(each.source != place for each in found)
        if is_unsolved and options.analyse:
            notify(Message("story.no_puzzle", fen=game.root.position.fen()))
    sets = [each for each in found if not each.lead_in]
    chosen = found[:top] if top else list(dict.fromkeys([*sets, *found[:USUAL_TOP]]))
    return sorted(run(chosen, len(games)), key=_rank) if chosen else []


def _rank(moment: Highlight) -> tuple[float, int, str]:
    return -moment.merit, moment.source, moment.move


@dataclass
class _Scout:
    """A worker. Given a game it finds the moments, and given one of those it writes the script."""

    options: Options
    seat: RestartingEngine

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.seat.close()

    def __call__(self, task: tuple[int, str] | Highlight) -> list[Highlight]:
        if isinstance(task, Highlight):
            return [self._scripted(task)]
        return list(self._moments(task[0], parse_game(task[1])))

    def _moments(self, place: int, game: Game) -> Iterator[Highlight]:
        is_judged = any(node.evaluation for node in game.root.line())
        with self._analysis(game, 0 if is_judged else _SCAN) as (game, judged):
            for puzzle in puzzles(game, judged, self._prover(game)):
                part, lead_in, played = clips.excerpt(game, puzzle)
                first = part.mainline()[lead_in]
                if within(first, self.options.from_, self.options.to):
                    number = str(number_of(first))
                    yield Highlight(place, number, puzzle.merit, write_game(part), lead_in, played)

    def _scripted(self, moment: Highlight) -> Highlight:
        with self._analysis(parse_game(moment.pgn), 1) as (game, analyst):
            told = clips.Excerpt(game, moment.lead_in, moment.played)
            steps = clips.script(told, analyst, self.options.but(from_=None, to=None))
        return moment._replace(pgn=write_game(game), steps=steps)

    def _analysis(self, game: Game, effort: float) -> AbstractContextManager[tuple[Game, Analyst]]:
        if not (effort and self.options.analyse):
            return nullcontext((game, FileAnalyst(game)))
        limit = self._limit(effort)
        return analysing(
            game,
            engine=self.seat.engine(),
            depth=limit.depth,
            nodes=limit.nodes,
            seconds=limit.seconds,
            alternatives="none",
            progress=lambda done, total: report_progress(done, total + 1),
        )

    def _prover(self, game: Game) -> Analyst:
        if not self.options.analyse:
            return FileAnalyst(game)
        engine = self.seat.engine_for(game.root.position)
        return EngineAnalyst(engine, self._limit(_PROOF), {}, {})

    def _limit(self, effort: float) -> Limit:
        options = self.options
        limit = Limit(options.depth, options.nodes, float(options.time or 0) or None)
        return scaled(Limit(nodes=DEFAULT_NODES) if limit == Limit() else limit, effort)
