"""A game tree as PGN that reads back the same."""

from collections.abc import Iterable, Iterator

from succession_chess.pgn.comments import write_commands, write_prose
from succession_chess.pgn.detection import notations_for
from succession_chess.pgn.game import Game, Node, move_number
from succession_chess.pgn.reading import notation_named
from succession_chess.pgn.tags import CHESS960, RESULTS, ROSTER, variant_key, write_tag
from succession_chess.rules import WHITE, Position, san, spelling

_WIDTH = 79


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
    header = [write_tag(name, value) for name, value in tags.items()]
    result = tags["Result"] if tags["Result"] in RESULTS else "*"
    return "\n".join([*header, "", *_wrapped([*_movetext(game.root, sans), result]), ""])


def _tags(game: Game) -> dict[str, str]:
    tags = {"Result": "*", **game.tags}
    tags = {name: tags[name] for name in ROSTER if name in tags} | tags
    start = game.root.position
    key = CHESS960 if start.chess960 else start.variant.name
    tagged = variant_key(tags.get("Variant", ""))
    # A tag that says "standard" may stand, as the castling rights also tell Chess960.
    by_rights = tagged == "standard" and start.chess960 and Position.from_fen(start.fen()).chess960
    if (tagged != key and (tagged, key) != ("", "standard")) and not by_rights:
        tags["Variant"] = key.capitalize()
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


def _movetext(root: Node, sans: dict[Node, str]) -> Iterator[str]:
    """The words of the moves and comments; a line may break between any two."""
    yield from (f"${nag}" for nag in root.glyphs)
    yield from _comment(root.comment, write_commands(root))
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
        numbered = interrupted or position.turn == WHITE
        yield f"{move_number(position)} {sans[node]}" if numbered else sans[node]
        yield from (f"${nag}" for nag in node.glyphs)
        # A variation that was promoted keeps its words.
        prose = (node.preface, node.comment, node.afterword) if node is first else (node.comment,)
        comment = _comment(" ".join(filter(None, prose)), write_commands(node))
        yield from comment
        interrupted = bool(comment)
        waiting += node.children[:1]
        for other in reversed(others) if node is first else ():
            waiting += [[")", *_comment(other.afterword)], other, ["(", *_comment(other.preface)]]


def _comment(prose: str, commands: Iterable[str] = ()) -> list[str]:
    words = [*commands, *write_prose(prose).split()]
    if words:
        words[0] = "{" + words[0]
        words[-1] += "}"
    return words


def _wrapped(words: Iterable[str]) -> list[str]:
    lines, inside_comment, previous = [""], False, "("
    for word in words:
        tight = not inside_comment and (word == ")" or previous == "(")
        # Other programs drop a line that begins with a percent sign.
        if tight or len(lines[-1]) + len(word) < _WIDTH - 1 or word.startswith("%"):
            lines[-1] += word if tight else f" {word}"
        else:
            lines.append(word)
        inside_comment = (inside_comment or word.startswith("{")) and not word.endswith("}")
        previous = word
    return lines
