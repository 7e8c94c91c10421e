"""Puts ideas into words."""

import random
import re
from collections import Counter
from collections.abc import Mapping

from succession_chess.commentary.grammar import Character, Listing, Side, punctuated
from succession_chess.commentary.ideas import (
    DECISIVE,
    INSTRUCTIVE,
    Idea,
    Moves,
    PieceAt,
    Player,
    SquareAt,
)
from succession_chess.commentary.piece_names import PieceNames
from succession_chess.commentary.player_names import spoken_names
from succession_chess.messages import Message, Translatable, say
from succession_chess.pgn import Game
from succession_chess.pgn.game import move_number
from succession_chess.rules import Color, square_name
from succession_chess.rules.notation import Spelled
from succession_chess.rules.pieces import COLORS

_MOST_USES = 2
_BETWEEN_NAMES = 3


class Commentator:
    """Tells one game once: it remembers what it has said, so as not to repeat itself.

    `players` are names to use instead of those in the game's tags. In a sentence, a piece is "the
    rook" unless its placeholder says otherwise: `grammar` lists what a placeholder may say.
    """

    def __init__(
        self,
        game: Game,
        lang: str = "en",
        names: PieceNames | None = None,
        players: Mapping[Color, str] | None = None,
    ) -> None:
        self.lang = lang
        tags = {color: game.tags.get(color.title(), "") for color in COLORS}
        self.players = spoken_names({**tags, **(players or {})}, lang)
        """What each side's player is called; empty where only the colour is used."""
        self._names = names or PieceNames()
        self._dynastic = bool(game.variant.house)
        self._seed = " ".join(node.move.uci() for node in game.root.line() if node.move)
        self._used = Counter[str]()
        self._sentences = 0
        self._named: dict[Color, tuple[int, object]] = {}
        """In which sentence each side was last called by name, and about which move."""

    def say(self, idea: Idea) -> str:
        """The idea's next wording. All have their turn before any is repeated."""
        sentence = self._in_turn(idea.key, self._wordings(idea))
        clauses = (value.kind for value in idea.values.values() if isinstance(value, Message))
        self._used.update([idea.key, *clauses])
        self._sentences += 1
        for color, name in self.players.items():
            if name and name in sentence:
                self._named[color] = self._sentences, idea.values.get("move")
        return _capitalised(punctuated(sentence, self.lang))

    def fresh(self, idea: Idea) -> bool:
        """Whether a wording is left that has been used fewer than twice."""
        return self._used[idea.key] < _MOST_USES * len(self._wordings(idea))

    def _in_turn(self, key: str, ways: list[str]) -> str:
        first = int(random.Random(self._seed + key).random() * len(ways))
        return ways[(first + self._used[key]) % len(ways)]

    def _wordings(self, idea: Idea) -> list[str]:
        values = self._words(idea.values, idea)
        return say(idea.key, self.lang, **values).strip().split("\n")

    def _words(self, values: Mapping[str, object], idea: Idea) -> dict[str, object]:
        return {name: self._word(value, idea) for name, value in values.items()}

    def _word(self, value: object, idea: Idea) -> object:
        match value:
            case Player(color):
                return Side(color, self.lang, self._name(color, idea))
            case PieceAt(piece, square, seen):
                name = self._names.at(seen[0]).get(seen[1], "") if seen else ""
                usually = _distinction(value, idea)
                at = square_name(square)
                return Character(piece, self.lang, self._dynastic, name, at, usually)
            case SquareAt(square):
                return square_name(square)
            case Moves():
                return self._notation(value)
            case list():
                return Listing(tuple(self._word(each, idea) for each in value), self.lang)
            case Message():
                ways = say(value.kind, self.lang, **self._words(value.values, idea))
                return self._in_turn(value.kind, ways.strip().split("\n"))
            case Translatable():
                return value.text(self.lang)
        return value

    def _name(self, color: Color, idea: Idea) -> str:
        """A player is named when it matters, and now and then besides, but not twice running."""
        sentence, move = self._named.get(color, (-_BETWEEN_NAMES, None))
        since = self._sentences - sentence
        if idea.weight >= DECISIVE or since >= _BETWEEN_NAMES:
            return self.players[color]
        if idea.weight > INSTRUCTIVE and move != idea.values.get("move"):
            return self.players[color]
        return ""

    def _notation(self, line: Moves) -> str:
        position, written = line.position, []
        for ply, move in enumerate(line.moves):
            number = move_number(position) if line.numbered and not ply else ""
            san = position.san(move).removesuffix("#")  # the sentence itself says "mate"
            written.append(Spelled(san, number).text(self.lang))
            position = position.after(move)
        return " ".join(written)


def _capitalised(text: str) -> str:
    """Each sentence, unless it opens with a pawn's move or a square: Bxc6 is not bxc6."""
    return re.sub(r"(?:^|(?<=[.!?] ))[¿¡]?\w(?!\S*\d)", lambda start: start[0].upper(), text)


def _distinction(piece: PieceAt, idea: Idea) -> str:
    """How to tell a piece from another of its kind in the same sentence."""
    values = (each if isinstance(each, list) else [each] for each in idea.values.values())
    others = [
        o for each in values for o in each if isinstance(o, PieceAt) and o.square != piece.square
    ]
    if any(other.piece == piece.piece for other in others):
        return "on"
    return "coloured" if any(other.piece == piece.piece.swapcase() for other in others) else "the"
