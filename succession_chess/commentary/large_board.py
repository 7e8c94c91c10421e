"""The rules that the 10x10 games add, each told once: when a move first shows it."""

from collections.abc import Iterator

from succession_chess.commentary import attacks
from succession_chess.commentary.ideas import INSTRUCTIVE, Idea, SquareAt
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.outlook import Form, Outlook, marked
from succession_chess.commentary.positional.structure import placed
from succession_chess.pgn.game import Arrow
from succession_chess.rules import Position, Square
from succession_chess.rules.pieces import EMPTY, color_of
from succession_chess.rules.squares import rank_of

_RULE = 0.55


def large_board(moment: Moment) -> Iterator[Idea]:
    if not moment.before.variant.fide:
        look = Outlook(moment)
        for finder in (_pawns, _scientist, _out_of_reach, _castling):
            yield from (idea for idea in finder(look) if idea.topic not in look.told)


def _pawns(look: Outlook) -> Iterator[Idea]:
    moment, capture = look.moment, look.moment.played.capture
    if look.kind != "P":
        return
    if (steps := abs(rank_of(look.target) - rank_of(look.origin))) > 2:
        yield look.idea(
            "large.long_step",
            0.45,
            moment.claim("travels", look.origin, look.target, steps=steps),
            once="long step",
            arrows=[Arrow(look.origin, look.target)],
            reach=_squares(steps),
        )
    elif capture and abs(rank_of(capture.square) - rank_of(look.target)) > 1:
        yield look.idea(
            "large.deep_en_passant",
            _RULE,
            moment.claim("en-passant", look.target, capture.square),
            once="deep en passant",
            squares=marked([capture.square], "red"),
        )


def _scientist(look: Outlook) -> Iterator[Idea]:
    if look.kind == "S":
        seen = list(attacks.attacked(look.now, look.target))
        yield look.idea(
            "large.scientist",
            _RULE,
            look.moment.claim("stands", look.target, pieces=look.now.board[look.target]),
            look.moment.claim("bears-on", look.target, *seen),
            once="scientist",
            squares=marked(each for each in seen if look.now.board[each] == EMPTY),
            reach=_squares(look.now.variant.gaits["S"].reach),
        )


def _out_of_reach(look: Outlook) -> Iterator[Idea]:
    """A queen in a scientist's place would give check, or win a piece."""
    now = look.now
    if "scientist" not in look.told or not look.is_quiet:
        return
    for scientist in placed(now, "S", look.mover) + placed(now, "S", look.enemy):
        for piece in _beyond(now, scientist):
            prize = now.board[piece] in "KkQq" or not attacks.defenders(now, piece)
            if look.target in (scientist, piece) and prize and now.board[piece] not in "Pp":
                yield look.idea(
                    "large.out_of_reach",
                    INSTRUCTIVE,
                    look.moment.claim("out-of-reach", scientist, piece),
                    once="out of reach",
                    arrows=[Arrow(scientist, _last_seen(now, scientist, piece), "yellow")],
                    squares=marked([piece], "yellow"),
                    piece=look.moment.piece(piece),
                    square=SquareAt(scientist),
                    reach=_squares(now.variant.gaits["S"].reach),
                )
                return


def _castling(look: Outlook) -> Iterator[Idea]:
    travels = look.moment.played.travels
    if len(travels) == 2 and not look.now.variant.house:
        king, rook = travels
        steps = abs(king.target - king.origin)
        yield look.idea(
            "large.castling",
            0.35,
            look.moment.claim("castles", king.target, rook.target),
            look.moment.claim("travels", king.origin, king.target, steps=steps),
            once="castles",
            arrows=[Arrow(king.origin, king.target)],
            reach=_squares(steps),
        )


def _beyond(position: Position, scientist: Square) -> Iterator[Square]:
    """The enemies on a scientist's open lines that it does not reach."""
    board, near = position.board, set(attacks.attacked(position, scientist))
    for ray in position.variant.geometry.rays["Q"][scientist]:
        first = next((each for each in ray if board[each] != EMPTY), scientist)
        if color_of(board[first]) != color_of(board[scientist]) and first not in near:
            yield first


def _last_seen(position: Position, scientist: Square, towards: Square) -> Square:
    line = attacks.between(position, scientist, towards)
    return line[position.variant.gaits["S"].reach - 1]


def _squares(number: int) -> Form:
    return Form("large.squares", number - 1)
