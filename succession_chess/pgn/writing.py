"""A game tree as PGN that reads back the same, in the standard's export format."""

from collections.abc import Iterable, Iterator

from succession_chess.pgn import chess_com, clocks, prose
from succession_chess.pgn.commands import BEFORE_MOVE, write_commands
from succession_chess.pgn.comments import Habits, write_prose
from succession_chess.pgn.detection import notations_for
from succession_chess.pgn.draft import LEAD
from succession_chess.pgn.game import Game, Node, move_number
from succession_chess.pgn.reading import notation_named
from succession_chess.pgn.tags import (
    CHESS960,
    RESULTS,
    ROSTER,
    house_rules_in,
    variant_key,
    write_tag,
)
from succession_chess.rules import WHITE, Position, san, spelling

_WIDTH = 79
_EMPTY_LINE = "\n"
_UNKNOWN = dict.fromkeys(ROSTER, "?") | {"Date": "????.??.??", "Result": "*"}
_WELL_KNOWN = {"standard", "normal", "classical", "from position", "chess960", "chess 960"}
"""The Variant tags for a board of 8x8 that other programs understand."""


def write_game(game: Game, notation: str = "en") -> str:
    """The game's PGN, with the tags that reading it needs. It ends with one line end."""
    notation = notation_named(notation, game.variant)
    sans = {node: node.san(notation) for node in game.root.walk() if node is not game.root}
    tags = _tags(game)
    # Only standard chess in English goes without saying.
    if (game.variant.name, notation) != ("standard", "en") or _reads_otherwise(game, sans):
        if notation != "en" and not variant_key(tags.get("Variant", "")):
            tags["Variant"] = "Standard"
        tags["Notation"] = notation
    names = (*ROSTER, *sorted(tags.keys() - ROSTER))
    header = [write_tag(name, tags[name]) for name in names]
    result = tags["Result"] if tags["Result"] in RESULTS else "*"
    bare_times = clocks.are_bare([node.comment for node in game.root.line()])
    movetext = _movetext(game.root, sans, Habits(chess_com.is_source(tags), bare_times))
    return "\n".join([*header, "", *_wrapped([*movetext, result]), ""])


def _tags(game: Game) -> dict[str, str]:
    tags = game.tags | {
        name: unknown for name, unknown in _UNKNOWN.items() if game.tags.get(name, "") in ("", "?")
    }
    start = game.root.position
    key = CHESS960 if start.chess960 else start.variant.name
    tagged = variant_key(tags.get("Variant", ""))
    # A tag that says "standard" may stand, as the castling rights also tell Chess960.
    by_rights = tagged == "standard" and start.chess960 and Position.from_fen(start.fen()).chess960
    is_true = tagged == key or by_rights or ("Variant" not in tags and key == "standard")
    is_obscure = tags.get("Variant", "standard").lower() not in _WELL_KNOWN
    if not is_true or (start.variant.name == "standard" and is_obscure):
        tags["Variant"] = key.capitalize()
    if start.variant.rules:
        tags["Rules"] = start.variant.rules
    elif house_rules_in(tags):
        del tags["Rules"]
    if start.fen() != start.variant.start_fen or start.chess960 or "FEN" in tags:
        tags |= {"SetUp": "1", "FEN": start.fen()}
    return tags


def _reads_otherwise(game: Game, sans: dict[Node, str]) -> bool:
    """Whether English moves may be legal in other letters too, as Rg1 is for a Spanish king."""
    for notation in notations_for(game.variant):
        if all(spelling.exact(text, notation) for text in sans.values()):
            for node, text in sans.items():
                assert node.parent
                moves = san.matches(node.parent.position, spelling.parse(text, notation))
                if moves and moves != [node.move]:
                    return True
    return False


def _movetext(root: Node, sans: dict[Node, str], habits: Habits) -> Iterator[str]:
    """The words of the moves and comments; a line may break between any two."""
    yield from (f"${nag}" for nag in root.glyphs)
    yield from _comment(root.comment, habits, write_commands(root))
    waiting: list[Node | list[str]] = [*root.children[:1]]
    interrupted = True
    while waiting:
        node = waiting.pop()
        if not isinstance(node, Node):
            yield from node
            interrupted = True
            continue
        assert node.parent
        position, (first, *others) = node.parent.position, node.parent.children
        if node is first and node.preface and BEFORE_MOVE not in node.commands:
            *lead, last = _comment(node.preface, habits) or ["{}"]
            yield from (*lead, last.removesuffix("}"), LEAD + "}")
            interrupted = True
        numbered = interrupted or position.turn == WHITE
        yield f"{move_number(position)} {sans[node]}" if numbered else sans[node]
        yield from (f"${nag}" for nag in node.glyphs)
        text, commands = node.comment, write_commands(node)
        if node is first:
            text = prose.joined(text, node.afterword)  # a promoted variation keeps its words
            if node.preface and BEFORE_MOVE in node.commands:
                words = " ".join(write_prose(node.preface, habits, in_command=True))
                commands.insert(0, f"[%cbm {words}]")
        comment = _comment(text, habits, commands)
        yield from comment
        interrupted = bool(comment)
        waiting += node.children[:1]
        if node is first:
            for other in reversed(others):
                before, after = _comment(other.preface, habits), _comment(other.afterword, habits)
                waiting += [[")", *after], other, ["(", *before]]


def _comment(text: str, habits: Habits, commands: Iterable[str] = ()) -> list[str]:
    words = []
    for command in commands:
        words += [command] if len(command) <= _WIDTH - len("({}") else command.split(" ")
    paragraphs = write_prose(text, habits) if text else []
    for index, paragraph in enumerate(paragraphs):
        if index:
            words.append(_EMPTY_LINE)
        words += paragraph.split()
    if words:
        words[0] = "{" + words[0]
        words[-1] += "}"
    return words


def _wrapped(words: Iterable[str]) -> list[str]:
    """As many words on each line as fit. Only a word that is longer than a line overflows."""
    lines, inside_comment, opening = [""], False, ""
    for word in words:
        if word == "(" and not inside_comment:
            opening = word
            continue
        gap = "" if not lines[-1] or (word == ")" and not inside_comment) else " "
        inside_comment = (inside_comment or word.startswith("{")) and not word.endswith("}")
        word, opening = opening + word, ""
        if word == _EMPTY_LINE:
            lines += ["", ""]
        elif lines[-1] and len(lines[-1]) + len(gap) + len(word) > _WIDTH:
            lines.append(word)
        else:
            lines[-1] += gap + word
        if lines[-1].startswith("%"):  # other programs would drop the line
            lines[-1] = " " + lines[-1]
    return lines
