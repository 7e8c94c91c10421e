"""One place's comments: their prose, and the judgements that stand for prose."""

import re
from typing import NamedTuple

from succession_chess.pgn import commands, engine_notes, escapes, glyphs, markup, prose
from succession_chess.pgn.game import Node
from succession_chess.pgn.syntax import compiled

_UNSAFE = rf"{escapes.UNSAFE}|[{{}}]|^ | \Z|(?<= ) |\[(?=[%#])"
_MISLEADING = r"^.|[$<@#&¢-¦\ue000-\ue0ff]|(?<=EngineOptions):"
"""What is written as its number in prose that would be taken for some program's data."""


class Habits(NamedTuple):
    """What the whole game shows about the way to read each comment."""

    chess_com: bool = False
    bare_times: bool = False


def read_comments(comments: list[str], node: Node, habits: Habits, judging: bool = False) -> str:
    """The prose of the comments. Their commands, and with `judging` signs, go to the node."""
    texts = []
    for comment in comments:
        text, before = commands.obey(markup.with_commands(comment), node)
        if before and (preface := _prose(before, habits)):
            node.preface = prose.joined(node.preface, preface)
            is_played = node.parent and node is node.parent.children[0]
            if is_played and commands.BEFORE_MOVE not in node.commands:
                node.commands = (commands.BEFORE_MOVE, *node.commands)
        if not text or text.isspace():
            continue
        if judging and (nags := _judgements(text)):
            node.glyphs = tuple(dict.fromkeys(node.glyphs + nags))
        else:
            texts.append(_prose(text, habits))
    return prose.joined(*texts)


def write_prose(text: str, habits: Habits, in_command: bool = False) -> list[str]:
    """Each paragraph. A character that would be misread is written as its number: `&#125;`."""
    unsafe = rf'{_UNSAFE}|[\[\]"]' if in_command else _UNSAFE
    written = [escapes.escape(paragraph, unsafe) for paragraph in prose.paragraphs(text)]
    whole = "\n\n".join(written)
    if (
        markup.plain(markup.with_commands(whole), habits.chess_com) != whole
        or _judgements(whole)
        or engine_notes.is_note(whole)
        or (habits.bare_times and whole[:1] in "([0123456789")
    ):
        return [escapes.escape(each, f"{unsafe}|{_MISLEADING}") for each in prose.paragraphs(text)]
    return written


def _prose(text: str, habits: Habits) -> str:
    paragraphs = prose.paragraphs(prose.from_lines(markup.plain(text, habits.chess_com)))
    return prose.from_paragraphs(map(escapes.unescape, paragraphs))


def _judgements(text: str) -> tuple[int, ...]:
    """The glyphs of a comment that has nothing else, such as `?? +-`."""
    text = text.strip()
    if len(text) > 12 or text == "D":
        return ()
    text = markup.plain(text, from_chess_com=False)
    signs = compiled(rf"\$[0-9]{{1,3}}|{glyphs.pattern()}").findall(text)
    if "".join(signs) != re.sub(r"[\s,]|^\(|\)\Z", "", text):
        return ()
    nags = [int(each[1:]) if each[0] == "$" else glyphs.typed(each) for each in signs]
    # "???" and "!!!" exclaim; they judge nothing.
    return tuple(nags) if sum(nag in glyphs.JUDGEMENTS for nag in nags) < 2 else ()
