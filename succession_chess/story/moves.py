"""The moves that a script names: by number, as a range, or typed out."""

import re
from collections import ChainMap

from succession_chess import values
from succession_chess.errors import SuccessionError
from succession_chess.messages import Message
from succession_chess.options import Options
from succession_chess.pgn import Game, Node, PgnError, parse_line
from succession_chess.rules import WHITE, Move
from succession_chess.rules.notation import NOTATIONS
from succession_chess.story.mistakes import with_nearest
from succession_chess.story.vocabulary import wrong
from succession_chess.timeline.ranges import number_of

_MOVE = r"start|end|\d+\s*(?:[wb…]|\.{1,3})?"
_RANGE = re.compile(rf"(?:({_MOVE})\s*[-–]\s*)?({_MOVE})?", re.IGNORECASE)
_HOLDS_A_MOVE = re.compile(r"[^\W\d]\d|\b[OО0]\W?[OО0]\b|--", re.IGNORECASE)
_NUMBERED = re.compile(r"(\d{1,6})\s*(\.\s?\.\s?\.|\.?\s*…|\.\s+\.\.\.|\.)(?!\.)")


class MoveFinder:
    """Finds the moves that a script names in one game, without searching the game each time."""

    def __init__(self, game: Game, options: Options) -> None:
        self._game, self._options = game, options
        self._main = [game.root, *game.root.line()]
        self._plies = {node: ply for ply, node in enumerate(self._main)}
        self._numbered = {number_of(node): node for node in self._main[1:]}

    def after(self, move: str) -> Node:
        """The main line's position after a move. A bare number includes Black's half."""
        if move.lower() in ("start", "0", "end"):
            return self._main[-1 if move.lower() == "end" else 0]
        if not re.fullmatch(_MOVE, move, re.IGNORECASE):
            raise _not_understood(move, "story.want_jump")
        return self._halves(move)[-1]

    def played(self, here: Node, text: str) -> list[Node]:
        """What `play` plays."""
        if not (match := _RANGE.fullmatch(text)):
            if not _HOLDS_A_MOVE.search(text):
                raise _not_understood(text, "story.want_play")
            return self.typed(here, text)
        first, last = match[1], match[2] or "end"
        if first:
            here = self._game.root if first.lower() in ("start", "0") else self._before(first)
        if last.lower() == "end":
            ahead = list(here.line())
        else:
            end = self._plies[self.after(last)]
            ahead = self._main[self._plies.get(here, end) + 1 : end + 1]
        if ahead:
            return ahead
        if not (here.parent or here.children):
            raise SuccessionError("story.nothing_to_play")
        if first or not here.parent:
            raise SuccessionError("story.backwards", first=first or "start", last=last)
        raise SuccessionError("story.not_ahead", here=here.spelled(), last=last)

    def typed(self, here: Node, text: str) -> list[Node]:
        """A typed line's nodes. It starts here, or at the move number that it begins with.

        Moves that the game lacks get nodes that know their parents, but are not in the game.
        """
        if match := _NUMBERED.match(text):
            number, by_white = int(match[1]), match[2] == "."
            if (here.position.fullmove, here.position.turn == WHITE) != (number, by_white):
                here = self._before(f"{number}{'w' if by_white else 'b'}", here)
        nodes = []
        for move in _parsed(self._game, here, text, self._options):
            known = (child for child in here.children if child.move == move)
            here = next(known, None) or Node(here.position.after(move), move, here)
            nodes.append(here)
        if not nodes:
            raise SuccessionError("story.no_line")
        return nodes

    def _before(self, move: str, here: Node | None = None) -> Node:
        node = self._halves(move, here)[0].parent
        assert node
        return node

    def _halves(self, move: str, here: Node | None = None) -> list[Node]:
        """The half-moves with this number: on the way to `here`, or else in the main line."""
        try:
            number, side = values.move_number(move)
        except values.WrongValue as wanted:
            raise wrong(move, wanted) from None
        numbers = [values.MoveNumber(number, each) for each in side or "wb"]
        aside = {}
        while here and here not in self._plies:
            aside[number_of(here)] = here
            here = here.parent
        known = ChainMap(aside, self._numbered)
        if found := [known[each] for each in numbers if each in known]:
            return found
        if not self._numbered:
            raise SuccessionError("story.nothing_to_play")
        first, last = self._main[1].spelled(), self._main[-1].spelled()
        raise SuccessionError("story.no_such_move", move=move, first=first, last=last)


def notations(game: Game, options: Options) -> list[str]:
    """The letters in which typed moves are read: the story's, else the game's, else English.

    No others are tried: an illegal rook's move must not pass for a Spanish king's.
    """
    allowed = game.variant.notations or NOTATIONS
    wanted = [options.notation] if options.notation else [options.lang, game.notation, "en"]
    usable = [each for each in wanted if each and each.lower() in allowed]
    return list(dict.fromkeys(usable)) or ["en"]


def _parsed(game: Game, here: Node, text: str, options: Options) -> list[Move]:
    errors = []
    for notation in notations(game, options):
        try:
            return parse_line(here.position, text, notation)
        except PgnError as error:
            errors.append(error)
    raise errors[0]


def _not_understood(text: str, wanted: str) -> SuccessionError:
    word = re.split(r"[-–\s]+", text)[-1]
    return with_nearest(wrong(text, Message(wanted)), word, {"start", "end"} - {word})
