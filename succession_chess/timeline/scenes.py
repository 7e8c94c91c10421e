"""The scene for any node of a game, at rest."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from succession_chess.commentary.alternatives import Turn, turns
from succession_chess.messages import say
from succession_chess.options import Options
from succession_chess.pgn import Evaluation, Game, Node, glyphs
from succession_chess.pgn.game import move_number
from succession_chess.rules import BLACK, WHITE, Color, Played, Position
from succession_chess.rules.pieces import COLORS, KIND_NAMES, color_of, colored
from succession_chess.scene import (
    Board,
    Entry,
    Gauge,
    Graph,
    Label,
    Note,
    NoteRoom,
    Panel,
    Player,
    Pointer,
    Rank,
    Ring,
    Scene,
    Tone,
)
from succession_chess.timeline import facts
from succession_chess.timeline.clocks import Clocks
from succession_chess.timeline.notes import Notes
from succession_chess.timeline.photos import photo_of, photos_in

_RECENT = 48
"""Half-moves: more than the tallest move list shows."""
_REMARK = 90
"""Characters: the longest note that the smaller card is sure to hold."""


class _Ledger(NamedTuple):
    """What has built up along the way to a node."""

    ply: int = 0
    fallen: str = ""
    white_clock: float | None = None
    black_clock: float | None = None
    evaluation: Evaluation | None = None
    on_main_line: bool = True


class Scenes:
    """Scenes of one game as it now stands. After editing the game, make a new one."""

    def __init__(self, game: Game, options: Options) -> None:
        self.game = game
        self.options = options
        self.lang = options.language
        self.notes = Notes(game, self.spell)
        self.clocks = Clocks(game, options)
        timed = options.clocks and any(node.clock is not None for node in game.root.line())
        start = facts.starting_clock(game) if timed else None
        self._ledgers = {game.root: _Ledger(0, "", start, start, game.root.evaluation)}
        self._evaluated = any(node.evaluation for node in (game.root, *game.root.line()))
        self._move_text = lru_cache(maxsize=512)(self._move_text_uncached)

    def scene(self, node: Node, tone: Tone = "move") -> Scene:
        """The position after a node's move, with all that is known about it but its prose."""
        evaluated = self._evaluated and self.options.eval_bar
        return Scene(
            self.board(node, tone),
            self._panel(node, tone) if self.options.shows_panel else None,
            self._gauge(node) if evaluated else None,
            label="" if self.options.shows_panel or tone == "move" else self._label(tone),
        )

    def board(self, node: Node, tone: Tone = "move") -> Board:
        position = node.position
        board = Board(
            position.variant.size, position.board, facts.is_flipped(self.game, self.options), tone
        )
        board = board._replace(check=position.checked_square())
        if self.options.drawings:
            board = board._replace(
                pointers=tuple(Pointer(*arrow) for arrow in node.arrows),
                rings=tuple(Ring(*marked) for marked in node.squares),
            )
        if not node.parent:
            return board
        played = node.played()
        symbols = self._symbols(node)
        return board._replace(
            last_move=tuple(s for travel in played.travels for s in travel[1:]),
            crowned=tuple(crowning.square for crowning in played.crownings),
            banner=self._proclamation(played),
            badges=tuple(Label(t.target, s) for t in played.travels[:1] for s in symbols[:1]),
        )

    @cached_property
    def turns(self) -> dict[Node, Turn]:
        return {turn.node: turn for turn in turns(self.game)}

    @cached_property
    def shows_lines(self) -> bool:
        """Whether any side line is signalled."""
        wanted, root = self.options.marks and self.options.variations != "none", self.game.root
        return wanted and any(node.children[1:] for node in (root, *root.line()))

    @cached_property
    def photos(self) -> dict[Color, Path | None]:
        found = photos_in(self.options.photos) if self.options.photos else []
        names = {color: facts.player_tag(self.game, self.options, color) for color in COLORS}
        return {color: photo_of(name, found) if found else None for color, name in names.items()}

    def clock(self, node: Node, color: Color) -> float | None:
        """The seconds that a side has left."""
        ledger = self._ledger(node)
        return ledger.white_clock if color == WHITE else ledger.black_clock

    def ply(self, node: Node) -> int:
        return self._ledger(node).ply

    def spell(self, node: Node, numbered: bool = True) -> str:
        assert node.parent
        return (move_number(node.parent.position) if numbered else "") + self._move_text(node)

    def _move_text_uncached(self, node: Node) -> str:
        signs = "".join(s if not s.strip("!?") else f"\u2009{s}" for s in self._symbols(node))
        return node.san(self.lang) + signs

    def _symbols(self, node: Node) -> list[str]:
        """Judgements of the move first, as their numbers are the lowest."""
        numbers = sorted(node.glyphs) if self.options.glyphs else []
        return [symbol for number in numbers if (symbol := glyphs.symbol(number))][:2]

    def _label(self, tone: Tone) -> str:
        return say(f"screen.{tone}", self.lang)

    def _proclamation(self, played: Played) -> str:
        if played.is_coronation:
            return say("screen.coronation", self.lang)
        heirs = (KIND_NAMES[crowning.heir.upper()] for crowning in played.crownings)
        return next((say(f"screen.{heir}_crowned", self.lang) for heir in heirs), "")

    def _panel(self, node: Node, tone: Tone) -> Panel:
        if not node.parent:
            is_start = node.position.board == Position.start(self.game.variant).board
            key = "start_position" if is_start else f"{node.position.turn}_to_move"
            note = Note(move=say(f"screen.{key}", self.lang))
        else:
            travels = node.played().travels
            label = self._label(tone) if self.options.marks else ""
            note = Note(label, self.spell(node), travels[0].piece if travels else "")
        graph = None
        if self._evaluated and self.options.graph and len(self.shares) > 1:
            graph = Graph(self.shares, self._ledger(self._last_on_main_line(node)).ply)
        return Panel(
            self._player(node, WHITE),
            self._player(node, BLACK),
            *self._heading,
            self._entries(node, tone),
            note,
            graph,
            self._room,
        )

    @cached_property
    def _room(self) -> NoteRoom:
        root, with_lines = self.game.root, self.options.variations != "none"
        shown = root.walk() if with_lines else root.line()
        longest = self.notes.longest(shown) if self.options.comments else 0
        others = (child for node in (root, *root.line()) for child in node.children[1:])
        plies = max((len([first, *first.line()]) for first in others if with_lines), default=0)
        if longest > _REMARK or plies > 12:
            return "prose"
        if longest or plies > 7:
            return "remarks"
        return "lines" if plies else "move"

    @cached_property
    def _heading(self) -> tuple[str, str]:
        title = facts.title(self.game, self.options) or self.game.variant.title.text(self.lang)
        return title, facts.occasion(self.game, self.lang)

    @cached_property
    def shares(self) -> tuple[float, ...]:
        """The evaluation bar at each position of the main line."""
        return tuple(self._gauge(node).share for node in (self.game.root, *self.game.root.line()))

    def _gauge(self, node: Node) -> Gauge:
        gauge = facts.gauge(node, self._ledger(node).evaluation)
        # The bar keeps its place without an evaluation, but claims no number.
        return gauge if node.evaluation or gauge.text == "#" else gauge._replace(text="")

    def _player(self, node: Node, color: Color) -> Player:
        seconds = self.clock(node, color)
        taken = [piece for piece in self._ledger(node).fallen if color_of(piece) != color]
        return Player(
            facts.player_name(self.game, self.options, color),
            facts.rating(self.game, color),
            facts.clock(seconds) if self.options.clocks and seconds is not None else "",
            self._house(node.position, color),
            "".join(sorted(taken, key=lambda piece: list(KIND_NAMES).index(piece.upper()))),
            active=(node.parent or node).position.turn == color,
            photo=self.photos[color],
        )

    def _house(self, position: Position, color: Color) -> tuple[Rank, ...]:
        members = [p * position.board.count(p) for p in colored(position.variant.house, color)]
        monarchs, heirs = "".join(members[:2]), "".join(members[2:])
        if len(monarchs + heirs) == 1:
            return (Rank(say("screen.last_monarch", self.lang), monarchs, "last"),)
        ranks = (
            Rank(say("screen.reigning", self.lang, count=len(monarchs)), monarchs, "reigning"),
            Rank(say("screen.heirs", self.lang, count=len(heirs)), heirs, "heir"),
        )
        return tuple(rank for rank in ranks if rank.pieces)

    def _entries(self, node: Node, tone: Tone) -> tuple[Entry, ...]:
        entries: list[Entry] = []
        while node.parent and len(entries) < _RECENT:
            before = node.parent.position
            own = "move" if self._ledger(node).on_main_line else tone
            entries.append(Entry(before.fullmove, before.turn == WHITE, self._move_text(node), own))
            node = node.parent
        return tuple(reversed(entries))

    def _last_on_main_line(self, node: Node) -> Node:
        while node.parent and not self._ledger(node).on_main_line:
            node = node.parent
        return node

    def _ledger(self, node: Node) -> _Ledger:
        unknown = []
        while node not in self._ledgers:
            assert node.parent
            unknown.append(node)
            node = node.parent
        ledger = self._ledgers[node]
        for child in reversed(unknown):
            capture = child.played().capture
            clocks = {WHITE: ledger.white_clock, BLACK: ledger.black_clock}
            if child.clock is not None:
                clocks[node.position.turn] = child.clock
            ledger = self._ledgers[child] = _Ledger(
                ledger.ply + 1,
                ledger.fallen + (capture.piece if capture else ""),
                clocks[WHITE],
                clocks[BLACK],
                child.evaluation or ledger.evaluation,
                ledger.on_main_line and node.children[:1] == [child],
            )
            node = child
        return ledger
