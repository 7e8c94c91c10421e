"""Writing an engine's opinion into a copy of the game, after what its author wrote."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from functools import partial

from succession_chess.commentary.alternatives import turns
from succession_chess.commentary.analyst import as_written
from succession_chess.commentary.evaluation import after_move
from succession_chess.commentary.judgement import BRILLIANT, GOOD, Opinion, blame, glyph_of, milder
from succession_chess.commentary.material import balances
from succession_chess.commentary.notes import write_notes
from succession_chess.commentary.understanding import LEVELS
from succession_chess.engine.analysis.analyst import TeamAnalyst
from succession_chess.engine.analysis.judge import Judge
from succession_chess.engine.analysis.sweep import PLACES
from succession_chess.engine.analysis.team import Team
from succession_chess.engine.client import Command, Engine, Limit
from succession_chess.errors import UsageError, advice
from succession_chess.messages import LANGUAGES, Message, Notify, Progress, ignore
from succession_chess.pgn.game import Game, Node
from succession_chess.rules import Move

ALTERNATIVES = ("all", "critical", "none")
DEFAULT_NODES = 150_000

_PLIES = 4
_MOST_PLIES = 7
_MOST_PLIES_OF_A_MISTAKE = 8


def analyse(
    game: Game,
    *,
    engine: Engine | Command = None,
    depth: int | None = None,
    nodes: int | None = None,
    seconds: float | None = None,
    alternatives: str = "all",
    progress: Progress | None = None,
    notify: Notify = ignore,
    explain: bool = False,
    lang: str = "en",
    level: str = "club",
) -> Game:
    """A copy of the game with alternatives, evaluations and glyphs wherever it had none.

    `engine` is a command, or a running `Engine`, which is left running. Copies of it share the
    work, one to a core. `depth`, `nodes` and `seconds` bound the first search of each position;
    a glyph gets longer ones. `progress(done, total)` counts half-moves, and may raise to cancel.
    `explain` also writes commentary as notes, in the language `lang`, for a "club" player or a
    "beginner".
    """
    for option, value, choices in (("lang", lang, LANGUAGES), ("level", level, LEVELS)):
        if value not in choices:
            hint = advice(value, choices)
            raise UsageError("explain.wrong_choice", option=option, value=value, advice=hint)
    searching, commenting = in_two_parts(progress)
    with analysing(
        game,
        engine=engine,
        depth=depth,
        nodes=nodes,
        seconds=seconds,
        alternatives=alternatives,
        progress=searching if explain else progress,
        notify=notify,
    ) as (annotated, analyst):
        if explain:
            write_notes(annotated, analyst.understand(annotated, commenting), analyst, lang, level)
        return annotated


def in_two_parts(progress: Progress | None) -> tuple[Progress, Progress]:
    """One count of half-moves for the search, and for the commentary, which takes about a fifth."""
    report = progress or (lambda done, total: None)
    return (
        lambda done, total: report(4 * done // 5, total),
        lambda done, total: report((4 * total + done) // 5, total),
    )


@contextmanager
def analysing(
    game: Game,
    *,
    engine: Engine | Command = None,
    depth: int | None = None,
    nodes: int | None = None,
    seconds: float | None = None,
    alternatives: str = "all",
    progress: Progress | None = None,
    notify: Notify = ignore,
) -> Iterator[tuple[Game, TeamAnalyst]]:
    """What `analyse` returns, and an analyst of that copy, who can search until the block ends."""
    if alternatives not in ALTERNATIVES:
        hint = advice(alternatives, ALTERNATIVES)
        raise UsageError("analysis.wrong_alternatives", value=alternatives, advice=hint)
    limit = Limit(depth, nodes, seconds)
    if limit == Limit():
        limit = Limit(nodes=DEFAULT_NODES)
    game = _copy(game)
    plies = len(game.mainline())
    progress = progress or (lambda done, total: None)
    progress(0, plies)
    given = isinstance(engine, Engine)
    running = engine if isinstance(engine, Engine) else Engine(engine, notify=notify)
    with nullcontext() if given else closing(running), running.impartial():
        running.new_game(game.root.position)
        if alternatives != "none" and not running.offers("MultiPV"):
            notify(Message("analysis.no_multipv", engine=running.name))
        with closing(Team(running, limit)) as team:
            judge = Judge(team, limit, game)
            judge.sweep(lambda done: progress(done, plies))
            opinions = _write_opinions(game, judge, team, alternatives)
            if plies:
                if game.tags.get("Annotator", "?") in ("", "?"):
                    game.tags["Annotator"] = running.name
                progress(plies, plies)
            yield game, TeamAnalyst(team, limit, opinions, judge.known())


def _write_opinions(game: Game, judge: Judge, team: Team, alternatives: str) -> dict[Node, Opinion]:
    """Annotate the main line, and add the side lines. Returns the opinion of each such move."""
    mainline, authors = game.mainline(), [turn.rivals for turn in turns(game)]
    opinions, contests = {}, {}
    for ply, opinion in judge.opinions().items():
        node = mainline[ply]
        opinions[node] = opinion = _annotate(node, opinion)
        wanted = alternatives == "all" or (alternatives == "critical" and opinion.is_critical)
        if wanted and (free := _free_places(authors[ply])):
            taken = {each.move for each in authors[ply]}
            task = partial(judge.rivals, ply=ply, opinion=opinion, count=free, taken=taken)
            contests[node] = team.submit(task)
    team.wait()
    for node, contest in contests.items():
        opinions[node], rivals = contest.result()
        opinions |= {_add_line(node, rival): rival for rival in rivals}
    return opinions


def _annotate(node: Node, opinion: Opinion) -> Opinion:
    """Write the evaluation and the glyph. Returns the opinion with the glyph that now stands."""
    mover = opinion.played.before.turn
    node.evaluation = node.evaluation or after_move(opinion.line.evaluation, mover)
    glyph, written = opinion.glyph, as_written(node)
    # An author's evaluations stay, so no glyph of ours may contradict them.
    if written and written.before and written.line.evaluation:
        if glyph not in (GOOD, BRILLIANT):
            glyph = milder(glyph, blame(written))
        elif blame(written):
            glyph = None
    if glyph and not glyph_of(node):
        node.glyphs = (glyph, *node.glyphs)
    return replace(opinion, glyph=glyph_of(node))


def _free_places(authors: Sequence[Node]) -> int:
    # A branch inside a lone alternative is already the tertiary line.
    branches = any(len(inner.children) > 1 for each in authors for inner in each.walk())
    return max(0, PLACES - len(authors) - branches)


def _add_line(node: Node, rival: Opinion) -> Node:
    """Add an alternative to the node's move, and return its first node."""
    assert node.parent
    tip = first = node.parent.add(rival.played.move)
    first.evaluation = after_move(rival.line.evaluation, rival.played.before.turn)
    first.glyphs = (rival.glyph,) if rival.glyph else ()
    for move in _shown(rival)[1:]:
        tip = tip.add(move)
    return first


def _shown(rival: Opinion) -> Sequence[Move]:
    """A few half-moves: a short mate to its end, whole exchanges, and what a mistake loses."""
    line, position = rival.line, rival.played.before
    most = _MOST_PLIES_OF_A_MISTAKE if rival.glyph else _MOST_PLIES
    if line.evaluation and line.evaluation.mate and len(line.moves) <= most:
        return line.moves
    moves = line.moves[: most + 1]
    won = balances(position, moves)
    ends = [
        ply
        for ply in range(_PLIES, min(most, len(moves)) + 1)
        if ply == len(moves) or moves[ply].target != moves[ply - 1].target
    ]
    # What is lost must stay lost: a line that is cut before a capture back would mislead.
    refuted = [ply for ply in ends if rival.glyph and max(won[ply - 1 : ply + 1]) < 0]
    worst = min(refuted, key=lambda ply: max(won[ply - 1 : ply + 1]), default=None)
    return moves[: worst or min(ends, default=most)]


def _copy(game: Game) -> Game:
    """Without recursion: a game is as deep as it is long."""
    copies: dict[Node | None, Node] = {}
    for node in game.root.walk():
        copies[node] = copy = replace(node, parent=copies.get(node.parent), children=[])
        if copy.parent:
            copy.parent.children.append(copy)
    return replace(game, root=copies[game.root], tags=dict(game.tags))
