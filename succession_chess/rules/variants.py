"""The three games and their house rules: data, and a few hooks for royalty and succession."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple
from weakref import WeakValueDictionary

from succession_chess.errors import UsageError, advice
from succession_chess.messages import Message
from succession_chess.rules import house_rules
from succession_chess.rules.errors import FenError
from succession_chess.rules.geometry import Geometry
from succession_chess.rules.house_rules import KEYS, RulesError
from succession_chess.rules.moves import LONG, SHORT, Crowning
from succession_chess.rules.pieces import (
    CHESSMEN,
    COLORS,
    EMPTY,
    HEIRS,
    KIND_NAMES,
    MONARCHS,
    SLIDER,
    STEPPER,
    WHITE,
    Color,
    Gait,
    Piece,
    color_name,
    color_of,
    colored,
    piece_name,
)
from succession_chess.rules.squares import Square


class Wing(NamedTuple):
    """One way to castle: who leads, and the files involved."""

    leader: str
    origin: int
    target: int
    rook_target: int


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Variant:
    """A game with one royal king a side. Boards are strings, indexed by square."""

    name: str
    size: int
    start_fen: str
    gaits: Mapping[str, Gait]
    pawn_reach: int
    wings: Mapping[str, Wing]
    notations: tuple[str, ...] | None = None
    """The languages whose letters the game is written in, or None for all."""
    house: str = ""
    """The kinds that reign or inherit, in a game that has heirs."""
    coronation: int | None = None
    """The move from which no heirs remain."""
    fide: bool = False
    """Whether Chess960 castling and the draws by repetition, move count and material apply."""
    designer: str = ""
    licence: str = ""
    heirs: str = "any"
    last_monarch: str = "slides"
    bare_monarch: str = "plays"
    stalemate: str = "draw"
    departures: Mapping[str, str] = field(default_factory=dict)
    """The house rules that differ from the game's own, by key."""

    def with_rules(self, rules: str | None) -> "Variant":
        """The game under these house rules and no others, as in ``coronation=40; heirs=own``."""
        usual, asked = VARIANTS[self.name], house_rules.read(rules or "")
        for key in asked:
            if key not in usual.settings:
                raise RulesError("house_rules.other_game", key=key, game=self.title)
        departures = {key: value for key, value in asked.items() if value != usual.settings[key]}
        if not departures:
            return usual
        known = self.name, house_rules.write(departures)
        return _MADE.get(known) or _MADE.setdefault(known, _changed(usual, departures))

    @property
    def rules(self) -> str:
        """Its house rules, as a Rules tag has them. Empty, if it has none."""
        return house_rules.write(self.departures)

    def rules_in_words(self) -> list[Message]:
        return [house_rules.in_words(*rule) for rule in self.departures.items()]

    @cached_property
    def settings(self) -> Mapping[str, str]:
        """The value in force of each house rule that the game can have."""
        values = {
            "coronation": self.coronation or "never",
            "heirs": self.heirs,
            "last-monarch": self.last_monarch,
            "bare-monarch": self.bare_monarch,
            "stalemate": self.stalemate,
            "pawn-step": self.pawn_reach,
            "scientist-range": self.gaits["S"].reach if "S" in self.gaits else None,
            "back-rank": self.start_fen.partition("/")[0].upper(),
        }
        return {key: str(values[key]) for key in KEYS if self.name in KEYS[key].games}

    @cached_property
    def geometry(self) -> Geometry:
        return Geometry(self.size, self.gaits, self.pawn_reach)

    @property
    def kinds(self) -> str:
        return "".join(self.gaits) + "P"

    @property
    def title(self) -> Message:
        return Message(f"rules.{self.name}_title")

    def royal(self, board: str, color: Color) -> Square | None:
        """The square of the piece that can be in check, if the side has one."""
        square = board.find("K" if color == WHITE else "k")
        return square if square >= 0 else None

    def steps(self, board: str, square: Square) -> bool:
        """Whether the piece there is a last monarch that the rules hold to one square."""
        return self.last_monarch == "steps" and square == self.royal(board, color_of(board[square]))

    def is_bare(self, board: str, color: Color) -> bool:
        """Whether the side has lost for having nothing left but its last monarch."""
        if self.bare_monarch != "loses" or self.royal(board, color) is None:
            return False
        return sum(piece != EMPTY and color_of(piece) == color for piece in board) == 1

    def crownings(self, board: str, captured: Piece, coronation: bool) -> tuple[Crowning, ...]:
        """Who is crowned once a move's pieces stand on `board`."""
        return ()

    def validate(self, board: str, fullmove: int) -> None:
        for color in COLORS:
            _refuse_twins(board, colored("K", color))

    def __repr__(self) -> str:
        return f"<Variant {self.name} {self.rules!r}>" if self.rules else f"<Variant {self.name}>"

    def __reduce__(self) -> tuple[object, ...]:
        # Variants are compared by identity, also after a trip to another process.
        return variant_named, (self.name, self.rules)


class _Dynastic(Variant):
    """Monarchs fall like any piece and heirs succeed them; only a house's last piece is royal."""

    _CROWNED = str.maketrans("OIoi", "KQkq")
    _LINE_OF_SUCCESSION: Mapping[Piece, str] = {"K": "OI", "Q": "IO", "k": "oi", "q": "io"}

    def royal(self, board: str, color: Color) -> Square | None:
        king, queen, prince, princess = tuple(colored(self.house, color))
        if self.heirs == "any" and (prince in board or princess in board):
            return None  # such an heir always has a monarch
        members = king, queen, prince, princess
        if sum(map(board.count, members)) != 1:
            return None
        return max(map(board.find, members))  # the three that are missing give -1

    def crownings(self, board: str, captured: Piece, coronation: bool) -> tuple[Crowning, ...]:
        if coronation:
            heirs = [heir for heir in "OIoi" if heir in board]
        elif captured in self._LINE_OF_SUCCESSION:
            line = self._LINE_OF_SUCCESSION[captured]
            if self.heirs == "own":
                line = line[0]
            heirs = [heir for heir in line if heir in board][:1]
        else:
            return ()
        return tuple(
            Crowning(board.index(heir), heir, heir.translate(self._CROWNED)) for heir in heirs
        )

    def validate(self, board: str, fullmove: int) -> None:
        for heir in "OIoi":
            if heir not in board:
                continue
            _refuse_twins(board, heir)
            color = color_of(heir)
            # An heir that follows only its own parent may outlive a monarch of the other kind.
            is_last = self.royal(board, color) is not None
            if not (is_last or any(monarch in board for monarch in colored(MONARCHS, color))):
                raise FenError("rules.fen_orphan", side=color_name(color))
            if self.coronation and fullmove >= self.coronation:
                raise FenError("rules.fen_late_heir", move=self.coronation)


def _refuse_twins(board: str, piece: Piece) -> None:
    if board.count(piece) > 1:
        color, name = color_of(piece), KIND_NAMES[piece.upper()]
        one = Message(f"rules.one_{color}_{name}")
        raise FenError("rules.fen_twins", side=color_name(color), piece=piece_name(piece), one=one)


_DESIGNER = "Antonio Maravi Oyague"
_LICENCE = "CC BY-NC-SA 4.0"

STANDARD = Variant(
    name="standard",
    size=8,
    start_fen="rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    gaits=CHESSMEN,
    pawn_reach=2,
    wings={SHORT: Wing("K", 4, 6, 5), LONG: Wing("K", 4, 2, 3)},
    fide=True,
)
SUCCESSION: Variant = _Dynastic(
    name="succession",
    size=10,
    start_fen="rnbiqkobnr/pppppppppp/10/10/10/10/10/10/PPPPPPPPPP/RNBIQKOBNR w KQkq - 0 1",
    gaits={**CHESSMEN, "K": SLIDER, "O": STEPPER, "I": STEPPER},
    pawn_reach=3,
    wings={SHORT: Wing("O", 6, 8, 7), LONG: Wing("I", 3, 1, 2)},
    notations=("en", "es"),
    house=MONARCHS + HEIRS,
    coronation=60,
    designer=_DESIGNER,
    licence=_LICENCE,
)
SCIENTIST = Variant(
    name="scientist",
    size=10,
    start_fen="rnbsqksbnr/pppppppppp/10/10/10/10/10/10/PPPPPPPPPP/RNBSQKSBNR w KQkq - 0 1",
    gaits={**CHESSMEN, "S": Gait(SLIDER.directions, 3)},
    pawn_reach=3,
    wings={SHORT: Wing("K", 5, 8, 7), LONG: Wing("K", 5, 2, 3)},
    notations=("en", "es"),
    designer=_DESIGNER,
    licence=_LICENCE,
)
VARIANTS = {variant.name: variant for variant in (STANDARD, SUCCESSION, SCIENTIST)}
_MADE: WeakValueDictionary[tuple[str, str], Variant] = WeakValueDictionary()


def variant_named(name: str | Variant, rules: str | None = None) -> Variant:
    """A game by its name; under `rules`, if they are given."""
    if not isinstance(name, Variant):
        key = "standard" if name.lower() == "chess" else name.lower()  # its name in UCI
        if key not in VARIANTS:
            raise UsageError("rules.unknown_variant", name=name, advice=advice(name, VARIANTS))
        name = VARIANTS[key]
    return name if rules is None else name.with_rules(rules)


def variants_under(rules: str | None) -> list[Variant]:
    """Every game that can be played by these house rules. It is an error if none can."""
    found, refusals = [], []
    for variant in VARIANTS.values():
        try:
            found.append(variant.with_rules(rules))
        except RulesError as refusal:
            refusals.append(refusal)
    if not found:
        # The complaint is that of a large board, and of one that has all the keys if any does.
        raise min(refusals[1:], key=lambda refusal: refusal.kind == "house_rules.other_game")
    return found


def variant_chosen(name: str | Variant | None, rules: str | None) -> Variant:
    """With no name, Succession Chess, unless the rules are another game's."""
    if name:
        return variant_named(name, rules)
    return next(variant for variant in variants_under(rules) if not variant.fide)


def _changed(usual: Variant, departures: Mapping[str, str]) -> Variant:
    values = {**usual.settings, **departures}
    gaits, rank = dict(usual.gaits), _back_rank(usual, values["back-rank"])
    if "scientist-range" in values:
        gaits["S"] = gaits["S"]._replace(reach=int(values["scientist-range"]))
    wings = {
        name: wing
        for name, wing in usual.wings.items()
        if rank[wing.origin] == wing.leader and rank[-1 if name == SHORT else 0] == "R"
    }
    rights = "".join("K" if wing == SHORT else "Q" for wing in wings)
    rows = "/".join([rank.lower(), *usual.start_fen.split("/")[1:-1], rank])
    coronation = values.get("coronation", "never")
    return replace(
        usual,
        start_fen=f"{rows} w {rights + rights.lower() or '-'} - 0 1",
        gaits=gaits,
        pawn_reach=int(values["pawn-step"]),
        wings=wings,
        coronation=None if coronation == "never" else int(coronation),
        heirs=values.get("heirs", usual.heirs),
        last_monarch=values.get("last-monarch", usual.last_monarch),
        bare_monarch=values.get("bare-monarch", usual.bare_monarch),
        stalemate=values["stalemate"],
        departures=departures,
    )


def _back_rank(usual: Variant, rank: str) -> str:
    example = {"game": usual.title, "usual": usual.settings["back-rank"]}
    if strange := [letter for letter in rank if letter not in usual.gaits]:
        raise RulesError("house_rules.rank_letter", letter=strange[0], **example)
    if len(rank) != usual.size:
        raise RulesError("house_rules.rank_length", count=len(rank), usual=example["usual"])
    for kind in HEIRS if usual.house else "K":
        if rank.count(kind) > 1:
            raise RulesError("house_rules.rank_twins", piece=piece_name(kind))
    if not any(kind in rank for kind in (MONARCHS if usual.house else "K")):
        raise RulesError(f"house_rules.rank_needs_{'monarch' if usual.house else 'king'}")
    return rank
