"""Commentary written into a game, as notes after whatever its annotator wrote.

Each note leaves the command ``[%explained 1,letters,arrows,squares,checksum]``: the format's
version, and how much at the end of the node's words and marks is ours.
"""

import re
import zlib
from collections.abc import Mapping, Sequence

from succession_chess.commentary.alternatives import turns
from succession_chess.commentary.analyst import Analyst
from succession_chess.commentary.commentator import Commentator
from succession_chess.commentary.ideas import Idea
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.report import Remark, remark
from succession_chess.commentary.tactics.side_lines import side_line
from succession_chess.pgn import Arrow, Game, Node, prose

_COMMAND = re.compile(r"\[%explained 1,(\d{1,6}),(\d{1,3}),(\d{1,3}),([0-9a-f]{8})\]")


def write_notes(
    game: Game, ideas: Mapping[Node, Sequence[Idea]], analyst: Analyst, lang: str, level: str
) -> None:
    """Add notes to the moves and their secondary and tertiary lines, in place of our older ones."""
    remove_notes(game)
    commentator = Commentator(game, lang)
    for turn in turns(game):
        firsts = [line.own[0] for line in (turn.secondary, turn.tertiary) if line]
        # A better move is told on its own line, where the viewer sees it played.
        moved = {
            first: [i for i in ideas[turn.node] if i.role == "better" and i.line[0] == first.move]
            for first in firsts
            if first.parent is turn.node.parent
        }
        own = [i for i in ideas[turn.node] if not any(i in each for each in moved.values())]
        _add(turn.node, remark(own, commentator, level))
        for first in firsts:
            if better := moved.get(first):
                _add(first, Remark(" ".join(map(commentator.say, better)), better))
            elif first.move and not first.move.is_null:
                _add(first, remark(side_line(Moment(game, first, analyst)), commentator, level))


def has_our_note(node: Node) -> bool:
    return any(each.startswith("[%explained") for each in node.commands)


def remove_notes(game: Game) -> None:
    """Leave only the annotator's own words and marks. A note that was edited is theirs now."""
    for node in game.root.walk():
        for match in filter(None, map(_COMMAND.fullmatch, node.commands)):
            letters, arrows, squares = map(int, match.groups()[:3])
            *earlier, last = prose.paragraphs(node.comment) or ("",)
            if _checksum(last[-letters:]) == match[4]:
                node.comment = prose.from_paragraphs([*earlier, last[:-letters].rstrip()])
                node.arrows = node.arrows[: max(0, len(node.arrows) - arrows)]
                node.squares = node.squares[: max(0, len(node.squares) - squares)]
                node.commands = tuple(each for each in node.commands if each != match[0])


def _add(node: Node, note: Remark) -> None:
    if not note.text or has_our_note(node):
        return
    drawn = {arrow[:2] for arrow in node.arrows}
    arrows = {a[:2]: a for idea in note.ideas for a in _arrows(node, idea) if a[:2] not in drawn}
    marked = {mark.square for mark in node.squares}
    shown = [idea for idea in note.ideas if idea.line == (node.move,)]
    squares = {m.square: m for idea in shown for m in idea.squares if m.square not in marked}
    node.comment = prose.joined(node.comment, note.text)
    node.arrows += tuple(arrows.values())
    node.squares += tuple(squares.values())
    sizes = f"{len(note.text)},{len(arrows)},{len(squares)}"
    node.commands += (f"[%explained 1,{sizes},{_checksum(note.text)}]",)


def _arrows(node: Node, idea: Idea) -> Sequence[Arrow]:
    """A note's board stands still, so a line that goes on is shown by its next move."""
    if idea.line == (node.move,):
        return idea.arrows
    if idea.line[:1] != (node.move,):
        return [
            Arrow(*move[:2], "green" if idea.role == "better" else "yellow")
            for move in idea.line[:1]
        ]
    return [Arrow(*idea.line[1][:2], "red" if idea.role == "refutation" else "yellow")]


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"
