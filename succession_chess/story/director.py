"""The script of a film about a game: hurry through quiet play, and stop where there is an idea."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from succession_chess.commentary import summary
from succession_chess.commentary.commentator import Commentator
from succession_chess.commentary.ideas import Idea
from succession_chess.commentary.piece_names import PieceNames, verbatim
from succession_chess.commentary.review import accuracy
from succession_chess.options import DEFAULTS, Options
from succession_chess.pgn import Game, Node
from succession_chess.pgn.game import move_number
from succession_chess.rules import BLACK, WHITE, Color, Move, square_name
from succession_chess.story import chapters
from succession_chess.story.moves import notations
from succession_chess.story.quotes import quoted
from succession_chess.story.selection import Cut, is_essential
from succession_chess.timeline.paging import unhurried_time, words_of
from succession_chess.timeline.ranges import number_of
from succession_chess.timeline.slots import UNITS

Keys = dict[str, Any]

# As shares of the story's x. A half-move takes three times as long, and one in a what-if twice.
_TOLD, _CROWNING, _WHAT_IF = Fraction("0.4"), Fraction("0.8"), Fraction("0.5")
_STROLL, _RUSH = Fraction("0.25"), Fraction("0.12")
_QUIET_SECONDS = 6
"""A stretch with nothing to say is played in about this long, unless that would be a blur."""
_CALLED = 4
"""Half-moves that are read out in one sentence."""
_CARD_WORDS = 20
_CHAPTER_SECONDS = Fraction("1.8")


class Director:
    """Writes the script for any choice among a game's ideas. `nodes` are the half-moves to show."""

    def __init__(
        self,
        game: Game,
        nodes: Sequence[Node],
        ideas: Mapping[Node, Sequence[Idea]],
        names: PieceNames,
        options: Options,
    ) -> None:
        self._game, self._nodes, self._ideas = game, nodes, ideas
        self._names, self._options = names, options
        given: dict[Color, str | None] = {WHITE: options.white, BLACK: options.black}
        self._players = {color: name for color, name in given.items() if name}
        self._notation = notations(game, options.but(lang=options.language))[0]

    def script(self, cut: Cut, *, with_chapters: bool = True) -> list[Keys]:
        voice = self._commentator()
        steps = list(self._opening(voice))
        words: dict[Node, dict[Idea, str]] = {}
        heard: dict[Idea, str] = {}
        for node in self._nodes:
            ideas = [idea for idea in self._ideas[node] if idea in cut.ideas]
            words[node] = heard = self._said(node, ideas, heard, voice)
        told = {node: list(said) for node, said in words.items()}
        seconds = [self._about_how_long(said.values(), cut) for said in words.values()]
        titles = {}
        if with_chapters:
            titles = chapters.titles(self._game, told, seconds, self._commentator())
        quiet: list[Node] = []
        for node, said in words.items():
            if node in titles or said:
                steps += self._quiet(quiet, cut, voice)
                quiet = []
            if node in titles:
                title = verbatim(titles[node])
                steps.append({"chapter": title, "board": True, "seconds": _CHAPTER_SECONDS})
            if said:
                steps += self._told(node, said, words.get(node.parent or node, {}))
            else:
                quiet.append(node)
        return [*steps, *self._quiet(quiet, cut, voice), *self._closing()]

    def _about_how_long(self, sentences: Iterable[str], cut: Cut) -> float:
        """The seconds spent on a half-move, at the least."""
        reading = sum(
            unhurried_time(words_of(each), self._options.read_speed) for each in sentences
        )
        return float(reading or UNITS["move"] * self._x(_RUSH * cut.haste))

    def _commentator(self) -> Commentator:
        return Commentator(self._game, self._options.language, self._names, self._players)

    def _opening(self, voice: Commentator) -> Iterator[Keys]:
        game, options = self._game, self._options
        start = self._nodes[0].parent if self._nodes else game.root
        assert start
        if start.parent:
            yield {"jump": str(number_of(start)), "seconds": 0}
        if not options.intro:
            return
        if options.intro != DEFAULTS["intro"]:
            yield {"players": True, "seconds": options.intro}
            return
        shown = {node: self._ideas[node] for node in self._nodes}
        ideas = summary.introduction(game, start, shown, self._players, options.title, voice.lang)
        yield from _on_a_card("players", list(map(voice.say, ideas)))

    def _closing(self) -> Iterator[Keys]:
        if not self._options.outro:
            return
        is_whole = bool(self._nodes) and not self._nodes[-1].children
        if not (is_whole and accuracy(self._game, WHITE) and accuracy(self._game, BLACK)):
            yield {"result": True}
            return
        # Each by a new commentator, who calls both players by their names.
        said = [self._commentator().say(idea) for idea in summary.conclusion(self._game)]
        yield from _on_a_card("review", said)

    def _said(
        self, node: Node, ideas: Sequence[Idea], before: Mapping[Idea, str], voice: Commentator
    ) -> dict[Idea, str]:
        """Silence is better than the same sentence a third time, but not at a great moment."""
        said: dict[Idea, str] = {}
        for idea in ideas:
            if not all(premise in said or premise in before for premise in idea.premises):
                continue
            if words := quoted(idea):
                said[idea] = verbatim(words)
            elif voice.fresh(idea) or is_essential(node, idea):
                said[idea] = verbatim(voice.say(idea))
        return said

    def _quiet(self, nodes: Sequence[Node], cut: Cut, voice: Commentator) -> Iterator[Keys]:
        while cut.calls_moves and nodes:
            count = _CALLED if len(nodes) != _CALLED + 1 else _CALLED - 1
            if not voice.fresh(call := summary.call(nodes[:count])):
                break
            yield self._play(nodes[:count][-1], _STROLL) | {"caption": verbatim(voice.say(call))}
            nodes = nodes[count:]
        if nodes:
            even = Fraction(round(100 * _QUIET_SECONDS / UNITS["move"] / len(nodes)), 100)
            yield self._play(nodes[-1], min(max(even, _RUSH), _STROLL) * cut.haste)

    def _told(self, node: Node, said: Mapping[Idea, str], before: Iterable[Idea]) -> Iterator[Keys]:
        """The move is played under its first sentence, unless that is about another position.

        A line that was played for one of the ideas of the half-move `before` is only pointed at.
        """
        assert node.parent and node.move
        seen = [idea.line[1:] for idea in before if idea.line[:1] == (node.parent.move,)]
        pace = _CROWNING if node.played().crownings else _TOLD
        first = next(iter(said))
        with_move = first.line == (node.move,) and first.role != "coming"
        if not with_move:
            yield self._play(node, pace)
        shown: tuple[Move, ...] = (node.move,)
        for idea, following in pairwise([*said, None]):
            assert idea
            if idea is first and with_move:
                yield self._play(node, pace) | {"caption": said[idea], "then": _marks(idea)}
            elif idea.line in ((), (node.move,)):
                yield {"caption": said[idea], "arrows": _marks(idea)}
            elif idea.role == "better" and any(s[: len(idea.line)] == idea.line for s in seen):
                origin, target, _ = idea.line[0]
                start = "" if origin == node.move.origin else f"{square_name(origin)}-"
                yield {"caption": said[idea], "arrows": f"green {start}{square_name(target)}"}
            else:
                stays = bool(following and _extends(following.line, idea.line))
                on_the_board = len(shown) if _extends(idea.line, shown) else 0
                yield {
                    "what_if": self._written(node, idea.line, on_the_board),
                    "x": self._x(_WHAT_IF),
                    "caption": said[idea],
                    "then": _marks(idea),
                    "stay": stays or None,
                }
                shown = idea.line if stays else (node.move,)

    def _play(self, node: Node, pace: Fraction) -> Keys:
        return {"play": str(number_of(node)), "x": self._x(pace)}

    def _x(self, pace: Fraction) -> Fraction:
        return max(pace * self._options.x, 1 / self._options.fps)

    def _written(self, node: Node, line: Sequence[Move], shown: int) -> str:
        """A line from before the node's move, less the half-moves that are already on the board."""
        assert node.parent
        position, words = node.parent.position, []
        for ply, move in enumerate(line):
            number = move_number(position) if position.turn == WHITE or ply == shown else ""
            words.append(number + position.san(move, self._notation))
            position = position.after(move)
        return " ".join(words[shown:])


def _extends(line: Sequence[Move], start: Sequence[Move]) -> bool:
    return len(line) > len(start) and line[: len(start)] == start


def _on_a_card(card: str, sentences: Sequence[str]) -> Iterator[Keys]:
    """The card stays, while its sentences come as many at a time as make one caption."""
    captions = list(sentences[:1]) or [""]
    for sentence in sentences[1:]:
        joined = f"{captions[-1]} {sentence}"
        if len(joined.split()) <= _CARD_WORDS:
            captions[-1] = joined
        else:
            captions.append(sentence)
    for count, caption in enumerate(captions):
        yield {card: True, "caption": verbatim(caption) or None, "fade": 0 if count else None}


def _marks(idea: Idea) -> str | None:
    arrows = (f"{ink} {square_name(start)}-{square_name(end)}" for start, end, ink in idea.arrows)
    squares = (f"{ink} {square_name(square)}" for square, ink in idea.squares)
    return ", ".join((*arrows, *squares)) or None
