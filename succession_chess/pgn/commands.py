"""The `[%...]` commands in comments, which are data."""

import re
import textwrap
from typing import get_args

from succession_chess.pgn import chess_com, clocks
from succession_chess.pgn.game import Arrow, Evaluation, Ink, MarkedSquare, Node
from succession_chess.pgn.syntax import compiled
from succession_chess.rules import SQUARES, square_name
from succession_chess.rules.squares import SQUARE_PATTERN

_INKS: dict[str, Ink] = {ink[0].upper(): ink for ink in get_args(Ink)}
# ChessBase asks for a diagram with [#].
_VALUE = r'(?>(?:"[^"]{0,2000}"|[^\[\]"])*)|(?>(?:[^\[\]]|\[[^\[\]%]*+\])*)'
_COMMAND = rf"\[%\s*+(\w*+)\s*+({_VALUE})\]|\[#\]"
_DRAWING = rf"(?i)([GRYB]) ?({SQUARE_PATTERN}) ?({SQUARE_PATTERN})?"
_EVALUATION = (
    r"(?:#([-+]?[0-9]{1,6})|([-+]?(?:[0-9]{1,9}|[0-9]{0,9}\.[0-9]{1,20})))(?:,([0-9]{1,4}))?"
)
_CHESSBASE_MATES = 30_000
_DRAWINGS_WIDTH = 69
BEFORE_MOVE = "[%cbm]"
"""Among a node's commands: its preface came from ChessForge's command, and goes back into it."""


def obey(text: str, node: Node) -> tuple[str, str]:
    """The words around the commands, and those that ChessForge puts before the move.

    The commands go to the node.
    """
    before = []

    def take(command: re.Match[str]) -> str:
        if (command[1] or "").lower() != "cbm":
            _obey(command, node)
        elif not node.parent:
            return f" {command[2]} "
        else:
            before.append(command[2])
        return " "

    if "[" in text:
        text = compiled(_COMMAND).sub(take, text)
    return text, " ".join(before)


def write_commands(node: Node) -> list[str]:
    commands = []
    if node.evaluation and (score := _write_evaluation(node.evaluation)):
        is_current = node.exact_score and _read_evaluation(node.exact_score) == node.evaluation
        commands.append(f"[%eval {node.exact_score if is_current else score}]")
    for name, seconds in (("clk", node.clock), ("emt", node.elapsed)):
        if seconds is not None:
            commands.append(f"[%{name} {_write_time(seconds)}]")
    for name, drawings in (("csl", node.squares), ("cal", node.arrows)):
        if not drawings:
            continue
        items = [ink[0].upper() + "".join(map(square_name, at)) for *at, ink in drawings]
        # Other programs miss a command with a line end in it, so each must fit on a line.
        for row in textwrap.wrap(" ".join(items), _DRAWINGS_WIDTH):
            commands.append(f"[%{name} {row.replace(' ', ',')}]")
    return commands + [
        _write_unknown(command) for command in node.commands if command != BEFORE_MOVE
    ]


def _write_unknown(command: str) -> str:
    # A lone quote would pair with one in the prose, and take the words between into the command.
    unsafe = '[{}"]' if command.count('"') % 2 else "[{}]"
    return re.sub(unsafe, lambda match: f"&#{ord(match[0])};", command)


def _obey(command: re.Match[str], node: Node) -> None:
    """Put the command's data on the node, and keep what is not understood."""
    name = (command[1] or "").lower()
    value, unknown = (" ".join(text.split()) for text in (command[2] or "", command[0]))
    if name in ("cal", "csl"):
        items = filter(None, map(str.strip, re.split(r",| (?=[GRYB])", value)))
        rest = [item for item in items if not _draw(item, node)]
        unknown = f"[%{name} {','.join(rest)}]" if rest else ""
    elif name in ("c_arrow", "c_highlight"):
        rest = [item for item in value.split(",") if not _draw(chess_com.drawing(item), node)]
        unknown = f"[%{name} {','.join(rest)}]" if rest else ""
    elif name in ("clk", "clock", "emt") and (seconds := clocks.read_time(value)) is not None:
        if name == "emt":
            node.elapsed = seconds
        else:
            node.clock = seconds
        unknown = ""
    elif name == "eval" and (evaluation := _read_evaluation(value)):
        node.evaluation, unknown = evaluation, ""
        node.exact_score = _plain_score(value) if re.search(r"\.[0-9]{3}", value) else ""
    if unknown:
        node.commands += (re.sub("&#(34|123|125);", lambda match: chr(int(match[1])), unknown),)


def _draw(item: str, node: Node) -> bool:
    if not (match := compiled(_DRAWING).fullmatch(item.replace(" ", ""))):
        return False
    ink = _INKS[match[1].upper()]
    origin, target = SQUARES.get(match[2].lower()), SQUARES.get((match[3] or match[2]).lower())
    holds = node.position.variant.geometry.holds
    if origin is None or target is None or not (holds(origin) and holds(target)):
        return False
    if origin == target:
        node.squares += (MarkedSquare(origin, ink),)
    else:
        node.arrows += (Arrow(origin, target, ink),)
    return True


def _plain_score(value: str) -> str:
    """ChessForge and engine matches put a mate's sign first: `-#3`, `-M3`."""
    return re.sub("^([-+]?)[#M](?=[0-9])", r"#\1", value.replace(" ", "").replace("−", "-"))


def _read_evaluation(value: str) -> Evaluation | None:
    if not (match := compiled(_EVALUATION).fullmatch(_plain_score(value))):
        return None
    mate, score, depth = match[1], match[2], int(match[3]) if match[3] else None
    if mate:
        return Evaluation(mate=int(mate), depth=depth)
    if "." in score or depth is None:
        return Evaluation(round(100 * float(score)), depth=depth)
    # ChessBase writes whole centipawns and a depth, and mates as huge scores.
    return Evaluation(int(score), depth=depth) if abs(int(score)) < _CHESSBASE_MATES else None


def _write_evaluation(evaluation: Evaluation) -> str:
    centipawns, mate, depth = evaluation
    if mate is not None:
        score = f"#{mate}"
    elif centipawns is not None:
        score = f"{centipawns / 100:.2f}"
    else:
        return ""
    return score if depth is None else f"{score},{depth}"


def _write_time(total: float) -> str:
    minutes, seconds = divmod(round(max(total, 0), 6), 60)
    hours, minutes = divmod(int(minutes), 60)
    return f"{hours}:{minutes:02}:{seconds:09.6f}".rstrip("0").rstrip(".")
