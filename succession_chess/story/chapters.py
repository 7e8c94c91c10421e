"""Dividing a film into chapters, each titled after the chief thing that happens in it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, islice

from succession_chess.commentary.commentator import Commentator
from succession_chess.commentary.ideas import Idea, Moves, PieceAt, Player
from succession_chess.commentary.judgement import BLUNDER, glyph_of, winner_of
from succession_chess.commentary.openings import opening_of
from succession_chess.commentary.review import turning_point
from succession_chess.commentary.summary import decides, is_mistake
from succession_chess.messages import say
from succession_chess.pgn import Game, Node
from succession_chess.rules import Color
from succession_chess.rules.movegen import is_mate

_SHORTEST, _USUAL, _MOST = 14, 35, 7
"""The seconds of a chapter at the least and as a rule, and the most chapters."""
_LEAD_IN = 2
"""Half-moves by which a chapter begins before its event."""
_MAKESHIFT = 0.1
"""The weight of an event that serves only a film that would have too few chapters."""
_MIDDLEGAME = range(9, 16)
"""The moves at which a makeshift "middlegame" may begin."""
_FINISH = 16
"""A makeshift "finish" begins within so many half-moves of the end."""

_BY_CLAIM = {
    "coronation": 0.9,
    "crowning": 0.8,
    "trapped": 0.65,
    "fork": 0.65,
    "skewer": 0.65,
    "deflection": 0.6,
    "decoy": 0.6,
    "discovery": 0.6,
    "pin": 0.45,
}
_BY_KEY = {
    "uncatchable": 0.85,
    "abdicates": 0.95,
    "last_monarch": 0.75,
    "promotes": 0.7,
    "ending": 0.62,
    "ending_level": 0.62,
    "ending_ahead": 0.62,
    "queens_off": 0.5,
    "queens_off_ahead": 0.5,
    "opposite_wings": 0.5,
    "passer": 0.45,
    "running": 0.5,
    "storm": 0.45,
    "heir_hunted": 0.5,
    "central_break": 0.4,
    "seventh": 0.4,
    "outpost": 0.35,
    "open_file": 0.3,
    "drifts": 0.55,
}


def titles(
    game: Game, told: Mapping[Node, Sequence[Idea]], seconds: Sequence[float], voice: Commentator
) -> dict[Node, str]:
    """The half-moves with which chapters begin. A film too short for three has none.

    `seconds` is about how long the film spends on each half-move.
    """
    nodes = list(told)
    times = list(accumulate(seconds, initial=0.0))
    turned = turning_point(game)
    if turned and is_mistake(turned) and not decides(game, turned):
        turned = None  # it is then just a mistake
    events = [
        (event, _start(nodes, told, ply))
        for ply, node in enumerate(nodes)
        for event in _events(node, told[node], node is turned, winner_of(game))
    ]
    starts: dict[int, Idea] = {}
    for event, ply in sorted(events, key=lambda each: -each[0].weight):
        bounds = [times[0], *(times[start] for start in starts), times[-1]]
        has_room = min(abs(times[ply] - bound) for bound in bounds) >= _SHORTEST
        is_new = event.key not in {other.key for other in starts.values()}
        most = 3 if event.weight == _MAKESHIFT else min(_MOST, max(3, times[-1] / _USUAL + 1))
        is_early = event.key == "chapters.finish" and any(start > ply for start in starts)
        if has_room and is_new and not is_early and len(starts) + 1 < most:
            starts[ply] = event
    if len(starts) < 2:
        return {}
    found = {nodes[ply]: voice.say(starts[ply]) for ply in sorted(starts)}
    return {nodes[0]: _first_title(game, nodes[0], voice.lang), **found}


def _first_title(game: Game, first: Node, lang: str) -> str:
    if first.parent is not game.root or game.root.position.fullmove > 1:
        return say("chapters.position", lang)
    if not (opening := opening_of(game)):
        return say("chapters.opening", lang)
    name = opening.variation if opening.stands_alone and opening.variation else opening.family
    title = name.bare(lang)
    return title[:1].upper() + title[1:]


def _start(nodes: Sequence[Node], told: Mapping[Node, Sequence[Idea]], ply: int) -> int:
    """A little before the event, but after the last thing said."""
    start = ply
    while start > max(0, ply - _LEAD_IN) and not told[nodes[start - 1]]:
        start -= 1
    return start


def _events(
    node: Node, ideas: Sequence[Idea], is_turning_point: bool, winner: Color | None
) -> Iterator[Idea]:
    """What a chapter could be named after, as ideas whose weight is how well it would serve."""
    if not (ideas and node.parent and node.move):
        return
    played, move = node.played(), node.move
    values: dict[str, object] = {
        "side": Player(played.before.turn),
        "move": Moves(played.before, (move,), numbered=True),
        "piece": PieceAt(played.before.board[move.origin], move.origin),
    }

    def event(key: str, weight: float, **more: object) -> Idea:
        return Idea(f"chapters.{key}", values | more, (), weight, "move", (move,))

    if len(list(islice(node.line(), _FINISH))) < _FINISH and winner:
        yield event("finish", _MAKESHIFT)
    elif node.position.fullmove in _MIDDLEGAME:
        yield event("middlegame", _MAKESHIFT)
    if is_turning_point:
        yield event("turning_point", 1) if is_mistake(node) else event("drifts", 0.8)
    elif is_mistake(node):
        yield event("blunder" if glyph_of(node) == BLUNDER else "mistake", 0.75)
    soon = [node, *islice(node.line(), 8)][-1].position
    if is_mate(soon) and played.before.turn != soon.turn:
        yield event("mate", 0.72)
    for idea in (idea for idea in ideas if idea.role == "move"):
        if (key := idea.key.partition(".")[2]) in _BY_KEY:
            yield event(key.removesuffix("_level").removesuffix("_ahead"), _BY_KEY[key])
        for claim in (claim for claim in idea.claims if claim.line == (move,)):
            if claim.kind in _BY_CLAIM or claim.kind == "sacrifice":
                # An heir is named as it was before its crowning.
                board = played.before.board if claim.kind == "crowning" else node.position.board
                target = PieceAt(board[claim.squares[0]], claim.squares[0])
                yield event(
                    claim.kind, _BY_CLAIM.get(claim.kind, idea.weight * 0.98), target=target
                )
