"""A highlight: a puzzle from a game, told in under a minute."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from succession_chess.commentary.analyst import Analyst
from succession_chess.commentary.commentator import Commentator
from succession_chess.commentary.evaluation import has_lost, only_mate_wins, score
from succession_chess.commentary.ideas import DECISIVE, INSTRUCTIVE, Idea, Moves, Player
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.piece_names import PieceNames, verbatim
from succession_chess.commentary.puzzles import Puzzle
from succession_chess.commentary.tactics.variation import Variation
from succession_chess.commentary.understanding import for_level, understand
from succession_chess.options import Options
from succession_chess.pgn import Game, Node
from succession_chess.pgn.game import Arrow
from succession_chess.rules import Move
from succession_chess.rules.pieces import opponent
from succession_chess.story.director import Director, Keys
from succession_chess.story.selection import Cut
from succession_chess.story.vocabulary import COUNTDOWN
from succession_chess.timeline.ranges import number_of

_MOST_IDEAS = 5
_FOR_A_RULE = 0.3
"""The weight that a rule of the game loses against the tactics, in so short a film."""
_ON_TOP = 150
_PACE = Fraction(3, 2)
"""Of the moves, over a recap's."""
_NOT_CARRIED = (
    "FEN",
    "SetUp",
    "Result",
    "Termination",
    "Opening",
    "ECO",
    "PlyCount",
    "Orientation",
)


class Excerpt(NamedTuple):
    """A puzzle as a game of its own."""

    game: Game
    lead_in: int
    """How many half-moves come before the puzzle: the opponent's last, if there was one."""
    played: tuple[Move, ...]
    """The real game from the puzzle on, for no longer than the solution."""


def excerpt(game: Game, puzzle: Puzzle) -> Excerpt:
    node = puzzle.node
    start = node.parent if node.move and not node.move.is_null and node.parent else node
    tip = root = Node(start.position)
    lead_in = [] if start is node else [node.move]
    for move in (*lead_in, *puzzle.solution):
        assert move
        tip = tip.add(move)
    tags = {name: value for name, value in game.tags.items() if name not in _NOT_CARRIED}
    later = islice(node.line(), len(puzzle.solution) if node.parent else 0)
    played = tuple(each.move for each in later if each.move)
    return Excerpt(Game(root, tags | {"Result": "*"}), len(lead_in), played)


def script(told: Excerpt, analyst: Analyst, options: Options) -> list[Keys]:
    """The position, the countdown, the move, why it works, and what became of it in the game."""
    game, lang = told.game, options.language
    nodes = game.mainline()[told.lead_in :]
    first, start = nodes[0], nodes[0].parent
    assert start
    found = understand(game, analyst)
    ideas = _chosen({node: found[node] for node in nodes}, start, options.level)
    if not any(ideas.values()):
        ideas[first] = _runner_up(game, first, analyst)
    ideas[first].insert(0, _answer(game, first))
    ideas[nodes[-1]] += _spoils(game, nodes, analyst)
    plain = options.but(intro=0, outro=0, x=options.x * _PACE)
    steps = Director(game, nodes, ideas, PieceNames(), plain).script(
        Cut(frozenset(idea for each in ideas.values() for idea in each)), with_chapters=False
    )
    opening = [{"jump": str(number_of(start)), "seconds": 0}] if told.lead_in else []
    ending = _in_the_game(told.played, nodes, Commentator(game, lang))
    return [*opening, {"puzzle": COUNTDOWN}, *steps[len(opening) :], ending]


def _chosen(
    found: Mapping[Node, Sequence[Idea]], start: Node, level: str
) -> dict[Node, list[Idea]]:
    """The weightiest that bear on the solution. The defender has no better moves worth hearing."""

    def matters(node: Node, idea: Idea) -> bool:
        is_solver = node.position.turn != start.position.turn
        if idea.area in ("plans", "position", "results", "verdicts") or idea.weight < INSTRUCTIVE:
            return False
        if idea.states("best") and not idea.answers:
            return False  # that the move is the only good one is what makes it a puzzle
        if idea.states("castles"):
            return False
        return is_solver or idea.area in ("dynasty", "sacrifices")

    def worth(idea: Idea) -> float:
        return idea.weight - _FOR_A_RULE if idea.teaches_a_rule else idea.weight

    worthy = [i for n, each in found.items() for i in for_level(each, level) if matters(n, i)]
    best = sorted(worthy, key=worth, reverse=True)[:_MOST_IDEAS]
    kept = {*best, *(premise for idea in best for premise in idea.premises)}
    return {node: [idea for idea in each if idea in kept] for node, each in found.items()}


def _answer(game: Game, first: Node) -> Idea:
    moment = Moment(game, first)
    arrows = [Arrow(*travel[1:], "green") for travel in moment.played.travels[:1]]
    return moment.idea("headlines.answer", DECISIVE, arrows=arrows)


def _runner_up(game: Game, first: Node, analyst: Analyst) -> list[Idea]:
    """For a move with no named idea: the next best, and the reply that makes it worse."""
    moment = Moment(game, first)
    lines = [line for line in analyst.lines(moment.before, 2) if line.moves[0] != first.move]
    return [
        moment.idea("headlines.runner_up", DECISIVE, moves=Moves(moment.before, line.moves[:2]))
        for line in lines[:1]
    ]


def _spoils(game: Game, nodes: Sequence[Node], analyst: Analyst) -> list[Idea]:
    """What the solution has won, unless it is the game."""
    if has_lost(nodes[-1].position):
        return []
    moves = tuple(node.move for node in nodes if node.move)
    replies = [move for line in analyst.lines(nodes[-1].position) for move in line.moves[:2]]
    whole = Variation(Moment(game, nodes[0]), (*moves, *replies))  # to see that the gain is kept
    values: dict[str, object] = {"side": Player(whole.side), "other": Player(opponent(whole.side))}
    lead = score(known, whole.side) if (known := nodes[-1].evaluation) else 0
    if known and known.mate and lead > 0 and only_mate_wins(game.variant):
        key = "mate_follows"
    elif whole.win and (whole.win.gain > 1 or lead < 2 * _ON_TOP):  # or a pawn is not the point
        key, values["spoils"] = "wins", whole.win.spoils
    else:
        key = "on_top" if lead >= _ON_TOP else "holds"
    idea = Moment(game, nodes[-1]).idea(f"headlines.{key}", DECISIVE)
    return [replace(idea, values=values)]


def _in_the_game(played: Sequence[Move], solution: Sequence[Node], voice: Commentator) -> Keys:
    """Whether the player found it, and where the real game left the line that was shown."""
    if not played:
        return {"pause": 1.5}
    key, values = "found", dict[str, object](side=Player(solution[0].played().before.turn))
    for move, node in zip(played, solution, strict=False):
        if move != node.move:
            key = "missed" if node is solution[0] else "went_on"
            values["move"] = Moves(node.played().before, (move,), key == "went_on")
            break
    idea = Idea(f"headlines.{key}", values, (), DECISIVE, "move", ())
    return {"caption": verbatim(voice.say(idea))}
