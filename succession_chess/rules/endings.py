"""The ways in which the rules themselves end a game."""

from collections.abc import Sequence
from typing import NamedTuple

from succession_chess.messages import Message
from succession_chess.rules import movegen
from succession_chess.rules.pieces import BLACK, WHITE, Color, opponent
from succession_chess.rules.position_data import PositionData
from succession_chess.rules.squares import file_of, rank_of


class Ending(NamedTuple):
    kind: str
    """checkmate or stalemate; under a house rule, bare_monarch; in standard chess also
    dead_position, seventy_five_moves or fivefold."""
    winner: Color | None = None

    @property
    def result(self) -> str:
        return {WHITE: "1-0", BLACK: "0-1", None: "1/2-1/2"}[self.winner]

    def text(self, lang: str = "en") -> str:
        return Message(f"rules.{self.kind}").text(lang)


def ending(position: PositionData, history: Sequence[PositionData] = ()) -> Ending | None:
    if next(movegen.legal_moves(position), None) is None:
        variant, other = position.variant, opponent(position.turn)
        if variant.is_bare(position.board, position.turn):
            return Ending("bare_monarch", other)
        if movegen.in_check(position):
            return Ending("checkmate", other)
        return Ending("stalemate", other if variant.stalemate == "loses" else None)
    if position.variant.fide:
        if _nobody_can_mate(position):
            return Ending("dead_position")
        if position.halfmove_clock >= 150:
            return Ending("seventy_five_moves")
        if repetitions(position, history) >= 5:
            return Ending("fivefold")
    return None


def repetitions(position: PositionData, history: Sequence[PositionData]) -> int:
    """How many times the position has stood, this time included."""
    return 1 + sum(
        (p.board, p.turn, p.castles, p.en_passant)
        == (position.board, position.turn, position.castles, position.en_passant)
        for p in history
    )


def _nobody_can_mate(position: PositionData) -> bool:
    others = [(square, piece.upper()) for square, piece in position.pieces() if piece not in "Kk"]
    kinds = "".join(kind for _, kind in others)
    shades = {(file_of(square) + rank_of(square)) % 2 for square, _ in others}
    return kinds == "N" or (not kinds.strip("B") and len(shades) <= 1)
