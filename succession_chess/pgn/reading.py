"""Reading games: the steps joined, and the ways in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from succession_chess.errors import UsageError, advice
from succession_chess.messages import Message, Notify, ignore, system_locale
from succession_chess.pgn import detection, parsing, sources
from succession_chess.pgn.annotating import annotate
from succession_chess.pgn.draft import Draft
from succession_chess.pgn.errors import Fault, Page, PgnError, excerpt
from succession_chess.pgn.game import Game, Node
from succession_chess.pgn.repair import Mender
from succession_chess.pgn.resolving import Resolution
from succession_chess.pgn.selection import Selection
from succession_chess.pgn.setting import TagError, start_positions, wrong_letters
from succession_chess.pgn.sources import Source
from succession_chess.pgn.splitting import split
from succession_chess.pgn.tags import CHESS960, implied_tags, tag_offset, variant_key
from succession_chess.rules import VARIANTS, Move, Position, Variant
from succession_chess.rules.notation import NOTATIONS
from succession_chess.rules.variants import variant_chosen


@dataclass(frozen=True)
class Reading:
    """How to read games. What is None is found out from each game."""

    variant: str | None = None
    notation: str | None = None
    encoding: str | None = None
    repair: bool = False
    lang: str | None = None
    """The language whose letters win a tie. By default, the system's."""
    rules: str | None = None
    """House rules, in place of those in a game's Rules tag."""

    def __post_init__(self) -> None:
        key = None if self.variant is None else variant_key(self.variant)
        if self.variant is not None and not key:
            hint = advice(self.variant, VARIANTS)
            raise UsageError("rules.unknown_variant", name=self.variant, advice=hint)
        if self.rules is not None:
            variant_chosen("standard" if key == CHESS960 else key, self.rules)
        if self.notation is not None:
            notation = notation_named(self.notation, VARIANTS.get(key or ""))
            object.__setattr__(self, "notation", notation)
        if self.encoding is not None:
            sources.check_encoding(self.encoding)
        if self.lang is not None and self.lang not in NOTATIONS:
            hint = advice(self.lang, NOTATIONS)
            raise UsageError("pgn.unknown_notation", name=self.lang, advice=hint)


_DEFAULT = Reading()


def notation_named(name: str, variant: Variant | None) -> str:
    """The code of the letters, if the variant can be written in them."""
    if name.lower() not in NOTATIONS:
        raise UsageError("pgn.unknown_notation", name=name, advice=advice(name, NOTATIONS))
    if variant and name.lower() not in detection.notations_for(variant):
        refusal = wrong_letters(variant)
        raise UsageError(refusal.kind, **refusal.values)
    return name.lower()


@dataclass(frozen=True)
class GameText:
    """One game, cut from its file but not yet read. Small enough to send to another process."""

    text: str
    name: str = ""
    number: int = 1
    line: int = 1
    tags: dict[str, str] = field(default_factory=dict, hash=False)
    column: int = 1
    excess: Fault | None = None
    """The limit that the game passes, if that showed before its end. `text` is then its start."""

    def read(self, reading: Reading = _DEFAULT, notify: Notify = ignore) -> Game:
        """The game. A bad one has its `error` set, and holds what was legal."""
        page = Page(self.text, self.name, self.line, self.column)
        drafts = parsing.drafts(self.text, self.excess)
        tags = dict(self.tags)
        for parsed in drafts:
            _settle_result(tags, parsed)
        declared = tags.pop("Notation") if tags.get("Notation") in NOTATIONS else None
        notation = reading.notation or declared
        try:
            starts = start_positions(tags, reading.variant, notation, reading.rules)
        except TagError as bad:
            key = variant_key(reading.variant or tags.get("Variant", "")) or ""
            start = Position.start(VARIANTS.get(key, "standard"))
            refusal = page.error(tag_offset(self.text, bad.tag), bad.what)
            return Game(Node(start), tags, notation or "en", refusal)

        lang = reading.lang or system_locale()
        parsed, tree, rival = detection.choose(drafts, starts, notation, lang)
        variant, letters = tree.root.position.variant, tree.letters.notation
        is_usual = variant.name == "standard" and tree.letters.agree_with_english()
        if (len(starts) > 1 or not notation) and not is_usual:
            name = Message(f"pgn.letters_{letters}")
            notify(page.notice(0, Message("pgn.read_as", game=variant.title, letters=name)))
        for remark in filter(None, (rival, *parsed.remarks, tree.misnumbered("FEN" in tags))):
            notify(page.notice(*remark))
        mender = Mender(page, tree.letters, parsed.main, tags.get("Result", "*"))
        if tree.breaks and reading.repair and not parsed.fault:
            tree = Resolution(
                parsed.main, tree.root.position, tree.letters, partial(mender.mend, notify=notify)
            )
            error = None
        else:
            error = _first_error(mender, parsed, tree)
        annotate(tree, parsed.main, tags)
        return Game(tree.root, tags, letters, error)


def _settle_result(tags: dict[str, str], parsed: Draft) -> None:
    tagged, moves = tags.get("Result", "*"), parsed.main.moves
    if tagged == "0-0" and not parsed.result and moves and moves[-1].text == tagged:
        moves.pop()  # both players forfeited, and nobody castles
    if not parsed.result:
        return
    if tagged == "*" or (tagged in ("", "?") and parsed.result != "*"):
        tags["Result"] = parsed.result
    elif parsed.result not in ("*", tagged):
        what = Message("pgn.two_results", tagged=excerpt(tagged), written=parsed.result)
        parsed.remarks.append(Fault(0, what))


def _first_error(mender: Mender, parsed: Draft, tree: Resolution) -> PgnError | None:
    # Broken structure comes first: an illegal move is often only its consequence.
    if parsed.fault:
        return mender.page.error(*parsed.fault)
    if tree.breaks:
        broken = min(tree.breaks, key=lambda each: each.culprit.offset)
        return mender.error(broken)
    return None


def split_games(source: Source, encoding: str | None = None) -> Iterator[GameText]:
    """Each game's text and tags, as the file streams by. No move is looked at."""
    return _numbered(sources.decode(source, encoding), sources.name_of(source))


def split_parts(source: Source, encoding: str | None = None) -> Iterator[GameText | str]:
    """As `split_games`, with the text between the games too."""
    return _parts(sources.decode(source, encoding), sources.name_of(source))


def read_games(
    source: Source,
    *,
    variant: str | None = None,
    rules: str | None = None,
    notation: str | None = None,
    encoding: str | None = None,
    repair: bool = False,
    notify: Notify = ignore,
) -> Iterator[Game]:
    """Every game of a file. A bad one has its `error` set, and never costs the others."""
    reading = Reading(variant, notation, encoding, repair, rules=rules)
    return (text.read(reading, notify) for text in split_games(source, encoding))


def read_game(
    source: Source,
    number: int = 1,
    *,
    variant: str | None = None,
    rules: str | None = None,
    notation: str | None = None,
    encoding: str | None = None,
    repair: bool = False,
    notify: Notify = ignore,
) -> Game:
    """One game of a file, counting from 1. Raises a `PgnError` if it is bad or missing."""
    reading = Reading(variant, notation, encoding, repair, rules=rules)
    [text] = Selection.parse(number).pick(split_games(source, encoding), sources.name_of(source))
    return _sound(text.read(reading, notify))


def parse_game(
    text: str,
    *,
    variant: str | None = None,
    rules: str | None = None,
    notation: str | None = None,
    repair: bool = False,
    notify: Notify = ignore,
) -> Game:
    """The first game of pasted text. Raises a `PgnError` if it is bad or missing."""
    reading = Reading(variant, notation, repair=repair, rules=rules)
    if not (first := next(_numbered([text], ""), None)):
        raise PgnError("pgn.no_game_in_text")
    return _sound(first.read(reading, notify))


def parse_line(position: Position, text: str, notation: str | None = None) -> list[Move]:
    """The moves of a typed line such as ``1.e4 e6 2.d4``, played from `position`."""
    notation = notation and notation_named(notation, position.variant)
    parsed, tree, _ = detection.choose(parsing.drafts(text), [position], notation, system_locale())
    if remark := parsed.fault or next(iter(parsed.remarks), None):
        raise PgnError("pgn.in_line", what=remark.what)
    if not parsed.texts and any(map(str.isalpha, text)):
        raise PgnError("pgn.no_moves", text=excerpt(text))
    if tree.breaks:
        raise PgnError("pgn.in_line", what=tree.breaks[0].describe(tree.letters))
    return [node.move for node in tree.root.line() if node.move]


def _sound(game: Game) -> Game:
    if game.error:
        raise game.error
    return game


def _numbered(blocks: Iterable[str], name: str) -> Iterator[GameText]:
    return (part for part in _parts(blocks, name) if isinstance(part, GameText))


def _parts(blocks: Iterable[str], name: str) -> Iterator[GameText | str]:
    number, line, column, after_return, stray = 0, 1, 1, False, ""
    for part in split(blocks):
        text = part.text.removeprefix("\n") if after_return else part.text
        text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
        after_return = part.text.endswith("\r")
        if part.tags is not None:
            number += 1
            tags = part.tags or implied_tags(stray)
            fault = Fault(len(text) - 1, part.excess) if part.excess else None
            yield GameText(text, name, number, line, tags, column, fault)
            stray = ""
        else:
            yield text
            stray = stray[-300:] + text
        line, column = Page(text, name, line, column).locate(len(text))
