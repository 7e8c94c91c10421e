"""Moves as text: the game laid out in paragraphs, an engine's line, and what the user types."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from succession_chess.commentary.alternatives import turns
from succession_chess.errors import SuccessionError
from succession_chess.pgn import Evaluation, Game, Node, glyphs
from succession_chess.pgn.detection import notations_for
from succession_chess.pgn.game import move_number
from succession_chess.rules import WHITE, InvalidMoveError, Move, MoveError, Position

Role = Literal["move", "secondary", "tertiary", "other"]
"""What the animation makes of a move. It leaves the other lines out."""


class Span(NamedTuple):
    text: str
    node: Node
    kind: Literal["move", "comment"] = "move"


class Paragraph(NamedTuple):
    depth: int
    role: Role
    spans: list[Span]


def roles(game: Game) -> dict[Node, Role]:
    """The role of every node, by the timeline's own choice of lines."""
    found: dict[Node, Role] = dict.fromkeys(game.root.walk(), "other")
    found[game.root] = "move"
    for turn in turns(game):
        found[turn.node] = "move"
        found.update(dict.fromkeys(turn.tertiary.own if turn.tertiary else (), "tertiary"))
        found.update(dict.fromkeys(turn.secondary.own if turn.secondary else (), "secondary"))
    return found


def paragraphs(game: Game, role_of: dict[Node, Role], lang: str) -> list[Paragraph]:
    """Each variation is a paragraph of its own, under the move that it replaces."""
    root = game.root
    laid = [Paragraph(0, "move", _prose(root.comment, root))]
    waiting: list[tuple[Node, int, bool] | Span] = [(node, 0, True) for node in root.children[:1]]
    while waiting:
        step = waiting.pop()
        if isinstance(step, Span):  # the words after a variation's end
            laid[-1].spans.append(step)
            continue
        node, depth, fresh = step
        assert node.parent
        if fresh or role_of[node] != laid[-1].role:
            laid.append(Paragraph(depth, role_of[node], []))
        spans, before = laid[-1].spans, node.parent.position
        spans += _prose(node.preface, node)
        numbered = before.turn == WHITE or not spans or spans[-1].kind == "comment"
        spans.append(Span(spell(node, lang, numbered), node))
        spans += _prose(node.comment, node)
        first, *others = node.parent.children
        if node is first:
            spans += _prose(node.afterword, node)
        else:
            waiting += _prose(node.afterword, node)
            others = []
        waiting += [(child, depth, bool(others)) for child in node.children[:1]]
        waiting += [(other, depth + 1, True) for other in reversed(others)]
    return [paragraph for paragraph in laid if paragraph.spans]


def spell(node: Node, lang: str, numbered: bool = True, *, signs: bool = True) -> str:
    assert node.parent and node.move
    symbols = filter(None, map(glyphs.symbol, sorted(node.glyphs) if signs else ()))
    marks = "".join(f"\N{NO-BREAK SPACE}{s}" if s.strip("!?") else s for s in symbols)
    before = node.parent.position
    number = move_number(before) if numbered else ""
    return number + _san(before, node.move, lang) + marks


def spell_line(position: Position, moves: Iterable[Move], lang: str) -> str:
    words: list[str] = []
    for move in moves:
        number = move_number(position) if position.turn == WHITE or not words else ""
        words.append(number + position.san(move, lang))
        position = position.after(move)
    return " ".join(words)


def letters_for(game: Game, lang: str) -> str:
    """The language's own, unless the game cannot be written in them."""
    return lang if lang in notations_for(game.variant) else "en"


def spell_score(evaluation: Evaluation | None) -> str:
    if evaluation and evaluation.mate is not None:
        return f"#{evaluation.mate}".replace("-", "−")
    if not evaluation or evaluation.centipawns is None:
        return "…"
    pawns = evaluation.centipawns / 100
    return f"{pawns:+.2f}".replace("-", "−") if pawns else "0.00"


def typed_moves(position: Position, text: str, lang: str) -> list[Move]:
    """One move or several, in the window's letters, or else in letters that only English has."""
    moves = []
    for word in re.sub(r"(?<!\S)\d+\s*[.…]+", " ", text).split():
        try:
            try:
                move = position.parse_move(word, lang)
            except InvalidMoveError:
                move = position.parse_move(word)
        except MoveError as error:
            raise SuccessionError("gui.bad_move", move=word, reason=error) from None
        moves.append(move)
        position = position.after(move)
    return moves


@lru_cache(maxsize=1 << 14)
def _san(position: Position, move: Move, lang: str) -> str:
    return position.san(move, lang)


def _prose(text: str, node: Node) -> list[Span]:
    return [Span(" ".join(text.split()), node, "comment")] if text.strip() else []
