"""What engine matches write after each move: cutechess, fastchess, TCEC, Arena and Fritz."""

import re
from itertools import pairwise

from succession_chess.pgn import clocks
from succession_chess.pgn.game import Evaluation, Node
from succession_chess.pgn.syntax import compiled
from succession_chess.rules import WHITE

Notes = list[tuple[list[str], Node]]
"""Nodes, each with its comments, from which data may be taken."""

_SCORE = r"[-+]?(?:[0-9]{1,5}[.,][0-9]{2}|[M#][0-9]{1,4})"
_TIME = r"[0-9]{1,6}(?:\.[0-9]{1,6})?(?:m?s)?|[0-9]{1,3}(?::[0-9]{2}){1,2}"
_PAIR = r'[A-Za-z]\w{0,15}=(?:"[^"]*+"|[^,=]*+)'
_MORE_PAIRS = rf"(?>(?:,\s*{_PAIR})*)"
_LINE = r"\([-\w\s=+#.]{2,2000}\)"
# cutechess `+0.71/16 0.94s, Black mates`; fastchess adds pairs, and Arena a line of moves.
_SEARCH = (
    rf"\s*+(?:(?P<line>{_LINE})\s*)?(?P<score>{_SCORE})/(?P<depth>[0-9]{{1,3}})"
    rf"(?:\s+(?P<time>{_TIME}))?(?:\s+(?P<reply>{_LINE}))?(?P<pairs>{_MORE_PAIRS})\s*+(?:,|\Z)"
)
# TCEC `d=21, sd=30, mt=4000, tl=596000, ... wv=0.35,`
_STATISTICS = rf"\s*+(?:book,\s*)?(?P<pairs>{_PAIR}{_MORE_PAIRS})\s*+(?:,|\Z)"
_TCEC_KEYS = {"wv", "mb", "tl", "mt"}
_BOOK = r"(?i)\s*+(?:book|\(book\))(?:\s+0s)?\s*+(?:,|\Z)"
_TIME_ALONE = r"\s*+([0-9]{1,6}(?:\.[0-9]{1,6})?s)\s*+(?:,|\Z)"
_OPTIONS = r"(?:White|Black)EngineOptions:"


def is_note(text: str) -> bool:
    return bool(_note(text) or compiled(_OPTIONS).search(text))


def take(notes: Notes) -> None:
    """Put what the engines said on the nodes. What has no place there becomes a command."""
    found = [
        (comments, index, node, note)
        for comments, node in notes
        for index, text in enumerate(comments)
        if node.parent and ("/" in text or "=" in text) and (note := _note(text))
    ]
    by_mover = _is_movers_side([note for *_, note in found if note.re.pattern == _SEARCH])
    for comments, index, node, note in found:
        rest = comments[index][note.end() :]
        comments[index] = _read(note, node, by_mover) + rest
    for comments, node in notes:
        if not node.parent:
            _take_options(comments)
        elif found:  # in any other game, "book" may be an annotator's word
            _take_unsearched(comments, node)


def _take_options(preface: list[str]) -> None:
    for index, text in enumerate(preface):
        if compiled(_OPTIONS).search(text) and "[%" not in text:
            preface[index] = _command(text)


def _take_unsearched(comments: list[str], node: Node) -> None:
    """The notes of a move that has no score: "book", or a time alone."""
    for index, text in enumerate(comments):
        if book := compiled(_BOOK).match(text):
            comments[index] = "[%book]" + text[book.end() :]
        elif time := compiled(_TIME_ALONE).match(text):
            node.elapsed = clocks.read_time(time[1])
            comments[index] = text[time.end() :]


def _note(text: str) -> re.Match[str] | None:
    if search := compiled(_SEARCH).match(text):
        # Words after a bare fraction, as in "5.50/9, a fine result", make it a player's score.
        is_bare = search["score"][0] in "123456789" and not (search["time"] or search["pairs"])
        return None if is_bare and text[search.end() :].strip()[:1].islower() else search
    statistics = compiled(_STATISTICS).match(text)
    return statistics if statistics and _pairs(statistics).keys() & _TCEC_KEYS else None


def _pairs(note: re.Match[str]) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in compiled(_PAIR).findall(note["pairs"]))
    return {key: value.strip() for key, _, value in pairs}


def _is_movers_side(searches: list[re.Match[str]]) -> bool:
    """Whether the scores are from the mover's side, as matches give them, or White's, as Fritz."""
    if any((search["time"] or "").endswith("s") for search in searches):
        return True
    # Two engines agree on who is ahead, so the sign either alternates or stays.
    scores = [float(re.sub("[M#]", "99", search["score"].replace(",", "."))) for search in searches]
    agreement = sum(one * other for one, other in pairwise(scores))
    return agreement < 0 if agreement else any(search["time"] for search in searches)


def _read(note: re.Match[str], node: Node, by_mover: bool) -> str:
    fields, pairs = note.groupdict(""), _pairs(note)
    if fields.get("score"):
        turned = by_mover and node.position.turn == WHITE
        node.evaluation = _evaluation(fields["score"], fields["depth"], turned)
        node.elapsed = clocks.read_time(fields["time"])
        node.clock = clocks.read_time(pairs.get("tl", ""))
        rest = " ".join(filter(None, (fields["line"], fields["reply"], note["pairs"].lstrip(", "))))
        return _command(rest) if rest else ""
    node.evaluation = _evaluation(pairs.get("wv", ""), pairs.get("d", ""), turned=False)
    node.clock, node.elapsed = (_tcec_time(pairs.get(key, "")) for key in ("tl", "mt"))
    return _command(note[0].strip())


def _evaluation(score: str, depth: str, turned: bool) -> Evaluation | None:
    if not compiled(_SCORE).fullmatch(score):
        return None
    sign = -1 if score.startswith("-") != turned else 1
    reached = int(depth) if re.fullmatch("[0-9]{1,4}", depth) else None
    size = score.lstrip("+-")
    if size[0] not in "M#":
        return Evaluation(sign * round(100 * float(size.replace(",", "."))), depth=reached)
    # An M counts half-moves, from before the move.
    moves = int(size[1:]) // 2 if size[0] == "M" else int(size[1:])
    return Evaluation(mate=sign * moves, depth=reached) if moves else None


def _tcec_time(text: str) -> float | None:
    """Milliseconds, or in older seasons a clock's face."""
    return clocks.read_time(f"{text}ms" if text.isdigit() else text)


def _command(text: str) -> str:
    return f"[%engine {text.translate(str.maketrans('[]', '()'))}]"
