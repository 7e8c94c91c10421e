"""One half-move as a finder of ideas sees it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from succession_chess.commentary.analyst import Analyst
from succession_chess.commentary.claims import Claim
from succession_chess.commentary.ideas import Idea, Moves, PieceAt, Player, Role
from succession_chess.commentary.judgement import BLUNDER, MISTAKE, Opinion, glyph_of
from succession_chess.pgn import Game, Node
from succession_chess.pgn.game import Arrow, MarkedSquare
from succession_chess.rules import Color, Move, Played, Position, Square
from succession_chess.rules.pieces import opponent


@dataclass
class Moment:
    game: Game
    node: Node
    analyst: Analyst | None = None
    earlier: Mapping[Node, Sequence[Idea]] = field(default_factory=dict)
    """The ideas of the half-moves before this one."""
    found: list[Idea] = field(default_factory=list)
    """The ideas that earlier finders had of this one."""

    @cached_property
    def played(self) -> Played:
        return self.node.played()

    @property
    def before(self) -> Position:
        return self.played.before

    @property
    def after(self) -> Position:
        return self.played.after

    @property
    def move(self) -> Move:
        return self.played.move

    @property
    def mover(self) -> Color:
        return self.before.turn

    @cached_property
    def previous(self) -> Played | None:
        """The opponent's move before this one."""
        parent = self.node.parent
        return parent.played() if parent and parent.parent else None

    @property
    def just_said(self) -> Sequence[Idea]:
        """The ideas of the half-move before this one."""
        return self.earlier.get(self.node.parent, ()) if self.node.parent else ()

    @property
    def warning(self) -> Idea | None:
        """The threat that was told of the half-move before this one."""
        return next((idea for idea in self.just_said if idea.role == "threat"), None)

    @cached_property
    def opinion(self) -> Opinion | None:
        return self.analyst.opinion(self.node) if self.analyst else None

    @property
    def glyph(self) -> int | None:
        """The annotator's, or else the analyst's."""
        return glyph_of(self.node) or (self.opinion.glyph if self.opinion else None)

    @property
    def is_mistake(self) -> bool:
        return self.glyph in (MISTAKE, BLUNDER)

    def position(self, line: Iterable[Move]) -> Position:
        """Where a line leads from the position before the half-move."""
        position = self.before
        for move in line:
            position = position.after(move)
        return position

    def piece(self, square: Square, line: Sequence[Move] | None = None) -> PieceAt:
        """What stands on a square after a line: by default, after the move played."""
        line = (self.move,) if line is None else tuple(line)
        piece, home = self.position(line).board[square], square
        shared = int(line[:1] == (self.move,))
        for ply in reversed(range(shared, len(line))):
            travels = self.position(line[:ply]).report(line[ply]).travels
            home = next((each.origin for each in travels if each.target == home), home)
        node = self.node if shared else self.node.parent
        assert node
        return PieceAt(piece, square, (node, home) if node.position.board[home] == piece else None)

    def moves(self, line: Sequence[Move], start: int = 0) -> Moves:
        """The notation of a line, without its first `start` half-moves."""
        return Moves(self.position(line[:start]), tuple(line[start:]))

    def claim(
        self, kind: str, *squares: Square, line: Sequence[Move] | None = None, **details: object
    ) -> Claim:
        """A fact about the position after a line: by default, after the move played."""
        return Claim(kind, (self.move,) if line is None else tuple(line), squares, details)

    def idea(
        self,
        key: str,
        weight: float,
        claims: Iterable[Claim] = (),
        *,
        role: Role = "move",
        line: Sequence[Move] | None = None,
        arrows: Iterable[Arrow] = (),
        squares: Iterable[MarkedSquare] = (),
        basic: bool = False,
        needs: Idea | None = None,
        topic: Hashable = None,
        **values: object,
    ) -> Idea:
        """An idea that also has the values `side` (the mover), `other` and `move`."""
        usual = {
            "side": Player(self.mover),
            "other": Player(opponent(self.mover)),
            "move": self.moves((self.move,)),
        }
        line = (self.move,) if line is None else tuple(line)
        marks = tuple(dict.fromkeys(arrows)), tuple(dict.fromkeys(squares))
        return Idea(
            key, usual | values, tuple(claims), weight, role, line, *marks, basic, needs, topic
        )
