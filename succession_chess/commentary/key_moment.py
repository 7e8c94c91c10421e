"""The one move by which a game would be advertised, and the few words for it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from succession_chess.commentary.attacks import balance, profit
from succession_chess.commentary.ideas import TACTIC, Idea, Moves, PieceAt, Player
from succession_chess.commentary.judgement import BLUNDER, BRILLIANT, GOOD, glyph_of, winner_of
from succession_chess.commentary.material import is_sacrifice, worth
from succession_chess.commentary.review import turning_point
from succession_chess.commentary.summary import decides
from succession_chess.pgn import Game, Node
from succession_chess.rules.movegen import is_mate

NOTABLE = 2.5
"""The weight from which the words are about something that happens."""
_TACTICS = ("fork", "skewer", "pin", "discovery", "double-check", "trapped", "decoy", "deflection")


class Headline(NamedTuple):
    node: Node
    words: Idea
    """Its weight is how well it would draw a viewer."""
    shown: Idea | None = None
    """The idea whose arrows belong in the picture."""


def key_moment(game: Game, ideas: Mapping[Node, Sequence[Idea]]) -> Headline | None:
    """The best of the moves that `ideas` has, or the last of equals. None if it has none."""
    turned, winner = turning_point(game), winner_of(game)

    def appeal(each: Headline) -> float:
        was_in_vain = each.shown and winner == each.node.position.turn
        return each.words.weight / (2 if was_in_vain else 1)

    found = (h for node in reversed([*ideas]) for h in _headlines(game, node, ideas[node], turned))
    return max(found, key=appeal, default=None)


def _headlines(
    game: Game, node: Node, ideas: Sequence[Idea], turned: Node | None
) -> Iterator[Headline]:
    played, glyph = node.played(), glyph_of(node)

    def words(key: str, weight: float, shown: Idea | None = None, **values: object) -> Headline:
        return Headline(node, Idea(f"headlines.{key}", values, (), weight, "move", ()), shown)

    yield words("move", 2 if glyph == GOOD else 1, move=Moves(played.before, (played.move,), True))
    praise = {BRILLIANT: 3, GOOD: 1}.get(glyph or 0, 0)
    for idea in (idea for idea in ideas if idea.role == "move"):
        for claim in (claim for claim in idea.claims if claim.line == (played.move,)):
            if claim.kind in ("sacrifice", "monarch-offered"):
                piece = PieceAt(node.position.board[claim.squares[0]], claim.squares[0])
                weight = 5 + praise + worth(piece.piece, game.variant) / 3
                yield words("sacrifice", weight, idea, piece=piece)
            elif claim.kind in _TACTICS and idea.weight >= TACTIC:
                yield words(claim.kind.replace("-", "_"), 4 + praise, idea)
            elif claim.kind == "mate" and claim.details.get("pattern") == "smothered":
                yield words("smothered_mate", 9, idea)
            elif claim.kind == "mate":
                yield words("mate", 6, idea)
    moved = PieceAt(node.position.board[played.move.target], played.move.target)
    if _gives_and_wins(game, node):
        yield words("sacrifice", 4.6 + worth(moved.piece, game.variant) / 10, piece=moved)
    if not node.children and (winner := winner_of(game)):
        yield words("won", 2.2, side=Player(winner))
    elif not node.children and game.tags.get("Result") == "1/2-1/2":
        yield words("drawn", 2.2)
    if is_mate(node.position):
        yield words("mate", 5.9)
    if glyph == BRILLIANT:
        replies = [each.move.target for each in node.children[:1] if each.move]
        is_given = replies == [played.move.target] and not played.capture
        yield words("sacrifice" if is_given else "brilliant", 8, piece=moved)
    if glyph == BLUNDER:
        yield words("blunder", 3)
    if node is turned:
        is_fatal = glyph == BLUNDER and decides(game, node)
        yield words("blunder", 7) if is_fatal else words("turning_point", 4.5)
    if played.crownings:
        yield words("coronation" if played.is_coronation else "crowning", 3.5)
    if played.move.promotion:
        yield words("promotion", 2.5 if played.move.promotion == "Q" else 5)


def _gives_and_wins(game: Game, node: Node) -> bool:
    """A sacrifice that only the result vouches for: from level material, by the winner."""
    played = node.played()
    if (
        winner_of(game) != played.before.turn
        or not played.capture
        or abs(balance(played.before)) > 1
    ):
        return False
    later = [each.move for each in islice(node.line(), 2) if each.move]
    return profit(played.before, played.move) < -1 and is_sacrifice(played, later)
