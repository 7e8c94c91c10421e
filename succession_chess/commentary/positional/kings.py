"""The king: his castling, his shelter, the attack on him, and his work in the ending."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from succession_chess.commentary import attacks
from succession_chess.commentary.ideas import MINOR, Idea, SquareAt
from succession_chess.commentary.outlook import Form, Outlook, fan, marked
from succession_chess.commentary.positional import structure
from succession_chess.commentary.positional.structure import (
    file_name,
    has_queen,
    height,
    pawns_on,
    placed,
    ring,
    sheltering,
)
from succession_chess.pgn.game import Arrow
from succession_chess.rules import Color, Position, Square
from succession_chess.rules.pieces import EMPTY, colored, opponent
from succession_chess.rules.squares import file_of, rank_of


def castles(look: Outlook) -> Iterator[Idea]:
    moment, now = look.moment, look.now
    if len(moment.played.travels) != 2 or now.variant.house or not look.is_sound:
        return
    king, rook = (travel.target for travel in moment.played.travels)
    claim, wing = moment.claim("castles", king, rook), structure.wing(now, king)
    across = [each for each in sheltering(now, look.enemy) if structure.wing(now, each) != wing]
    if across and look.lasts(lambda p: has_queen(p, look.mover) and has_queen(p, look.enemy)):
        apart = moment.claim("opposite-wings", king, *across)
        squares = marked([king, *across], "yellow")
        yield look.idea("position.opposite_wings", 0.55, claim, apart, squares=squares)
    elif not pawns_on(now, look.mover, file_of(rook)) and look.stays(rook):
        clear = moment.claim("rook-file", rook, open=structure.is_open(now, file_of(rook)))
        yield look.idea(
            "position.castles_onto_file",
            0.3,
            claim,
            clear,
            once=("file", look.mover, file_of(rook)),
            squares=marked([king, rook]),
            file=file_name(rook),
        )
    elif len(pawns := structure.shelter(now, king)) == 3 and has_queen(now, look.enemy):
        cover = moment.claim("shelter", king, *pawns)
        yield look.idea(
            "position.castles",
            MINOR,
            claim,
            cover,
            once="castles",
            basic=True,
            squares=marked(pawns),
        )


def rights_lost(look: Outlook) -> Iterator[Idea]:
    moment, now = look.moment, look.now
    had, has = (any(c.color == look.mover for c in p.castles) for p in (moment.before, now))
    by_king = look.kind == "K" and len(moment.played.travels) == 1 and not now.variant.house
    if not (by_king and had and not has and look.goes_on() and now.fullmove <= 20):
        return
    claim, squares = moment.claim("no-castling", look.target), marked([look.target], "yellow")
    if look.lasts(lambda position: has_queen(position, look.enemy)):
        where = placed(now, "Q", look.enemy)[0]
        queen = moment.claim("stands", where, pieces=colored("Q", look.enemy))
        yield look.idea("position.rights_lost", 0.45, claim, queen, squares=squares)
    elif "Q" not in now.board.upper():
        bare = moment.claim("no-queens")
        # It says that the queens are off as well, and so takes that idea's place.
        key = "position.rights_lost_calmly"
        yield look.idea(key, 0.46, claim, bare, once="queens off", squares=squares)


def stuck_in_centre(look: Outlook) -> Iterator[Idea]:
    for color, _, (king, *_) in look.news(_stuck):
        files = structure.central_files(look.now)
        if any(
            file_of(placed(n.position, "K", color)[0]) not in files for n in look.moment.earlier
        ):
            continue  # he has been away, and was driven back
        file = _open_central_files(look.now, king)[0]
        yield look.idea(
            "position.king_in_centre",
            0.5,
            look.moment.claim("king-in-centre", king, file=file_name(file)),
            owner=color,
            squares=marked([king], "red"),
            file=file_name(file),
        )


def broken_shelter(look: Outlook) -> Iterator[Idea]:
    for color, _, (king, gap) in look.news(_broken):
        if look.was.board[king] == look.now.board[king] and (taken := look.moment.played.capture):
            second = (
                taken.piece in "Pp" and taken.square != gap and _distance(taken.square, king) == 1
            )
            yield look.idea(
                "position.wrecked_shelter" if second else "position.broken_shelter",
                0.5,
                look.moment.claim("broken-shelter", king, file=file_name(gap)),
                owner=color,
                once=("shelter", color),
                squares=[*marked([king], "yellow"), *marked([gap], "red")],
                file=file_name(gap),
            )


def escape_square(look: Outlook) -> Iterator[Idea]:
    """A pawn's step gives air to a king whose first rank is thinly guarded."""
    now, king = look.now, attacks.royal(look.now, look.mover)
    if not (look.is_quiet and look.kind == "P") or now.variant.house or king is None:
        return
    front = [s for s in attacks.attacked(now, king) if height(now, s, look.mover) == 1]
    walled = all(look.moment.before.board[each] == now.board[look.target] for each in front)
    guards = [s for s in placed(now, "RQ", look.mover) if not height(now, s, look.mover)]
    heavy = placed(now, "RQ", look.enemy)
    invited = any(structure.is_open(now, file_of(each)) for each in heavy) and len(guards) <= 1
    if not (walled and invited and look.origin in front and not height(now, king, look.mover)):
        return
    if not attacks.attackers(now, look.origin, look.enemy):
        yield look.idea(
            "position.escape_square",
            0.25,
            look.moment.claim("escape-square", king, look.origin),
            once="escape square",
            basic=True,
            arrows=[Arrow(king, look.origin)],
            square=SquareAt(look.origin),
        )


def gathers(look: Outlook) -> Iterator[Idea]:
    """A third piece comes to bear on the squares round the enemy king."""
    now, king = look.now, attacks.royal(look.now, look.enemy)
    if not (look.is_quiet and has_queen(now, look.mover)):
        return
    if king is None or king not in sheltering(now, look.enemy):
        return
    force, before = aims(now, king, look.mover), aims(look.moment.before, king, look.mover)
    joined = look.target in force and len(force) > len(before)
    if joined and 3 <= len(force) <= 5 and look.stays(look.target, 2):
        yield look.idea(
            "position.gathers",
            0.5,
            look.moment.claim("king-attack", king, *force),
            arrows=[Arrow(piece, square, "red") for piece, square in force.items()],
            piece=look.moment.piece(look.target),
            number=Form("position.pieces", len(force) - 3),
        )


def hunt(look: Outlook) -> Iterator[Idea]:
    """A check that begins a chase, in which the king is driven far."""
    now, king = look.now, look.now.checked_square()
    armed = has_queen(now, look.mover) and len(structure.officers(now, look.mover)) >= 3
    if king is None or not (armed and look.is_sound) or now.variant.house:
        return
    if any(idea.area in ("tactics", "sacrifices") for idea in look.moment.found):
        return  # the check has a better point
    way, line = [king], [look.moment.move]
    for node in look.future[:7]:
        assert node.parent and node.move
        if node.position.turn == look.mover:
            if node.parent.position.checked_square() != node.move.origin:
                break
            way.append(node.move.target)
        line.append(node.move)
    if len(way) > 2 and _distance(king, way[-1]) >= 2:
        yield look.idea(
            "position.hunt",
            0.5,
            look.moment.claim("chase", *way, line=line[: 2 * len(way) - 2]),
            arrows=[Arrow(one, other, "red") for one, other in pairwise(way)],
            square=SquareAt(way[-1]),
        )


def active_king(look: Outlook) -> Iterator[Idea]:
    moment, now, king = look.moment, look.now, look.target
    if not (look.is_quiet and look.kind == "K" and structure.is_ending(now)):
        return
    if not placed(now, "P", look.mover) and not placed(now, "P", look.enemy):
        return
    theirs = attacks.royal(now, look.enemy)
    only_pawns = not structure.officers(now, look.mover) + structure.officers(now, look.enemy)
    forward = height(now, king, look.mover) > height(now, look.origin, look.mover)
    if only_pawns and theirs == king + 2 * structure.forward(look.mover):
        claim, squares = moment.claim("opposition", king, theirs), marked([king, theirs], "yellow")
        yield look.idea("position.opposition", 0.35, claim, once="opposition", squares=squares)
    if forward and structure.is_across(now, king, look.mover):
        prey = [pawn for pawn in placed(now, "P", look.enemy) if _distance(pawn, king) <= 2]
        if prey and look.lasts(lambda p: _king_across(p, look.mover), 4):
            claim = moment.claim("king-invades", king, *prey)
            yield look.idea("position.king_invades", 0.45, claim, squares=marked(prey, "red"))
    elif forward and ring(now, king) < ring(now, look.origin) and _marches_on(look):
        centre = min(now.variant.geometry.squares, key=lambda s: (ring(now, s), _distance(s, king)))
        yield look.idea(
            "position.active_king",
            0.35,
            moment.claim("king-centralises", look.origin, king),
            once="active king",
            arrows=fan(king, {centre} - {king}),
        )


def _marches_on(look: Outlook) -> bool:
    """Whether the king is near the centre, or soon will be."""
    kings = (attacks.royal(p, look.mover) for p in (look.now, *(n.position for n in look.future)))
    return any(king is not None and ring(look.now, king) <= 1 for king in kings)


def _king_across(position: Position, color: Color) -> bool:
    return any(structure.is_across(position, king, color) for king in placed(position, "K", color))


def _distance(one: Square, other: Square) -> int:
    return max(abs(file_of(one) - file_of(other)), abs(rank_of(one) - rank_of(other)))


def aims(position: Position, king: Square, color: Color) -> dict[Square, Square]:
    """Each of a side's pieces that bears on a square next to a king, with such a square."""
    return {
        piece: square
        for square in attacks.attacked(position, king)
        for piece in attacks.attackers(position, square, color)
        if position.board[piece] not in "PpKk"
    }


def _open_central_files(position: Position, king: Square) -> list[int]:
    """The king's own comes first."""
    files = sorted(structure.central_files(position), key=lambda file: file != file_of(king))
    return [file for file in files if structure.is_open(position, file)]


def _stuck(position: Position, color: Color) -> dict[Hashable, Sequence[Square]]:
    """A king on a central file beside an open one, when the other has long been safe."""
    other, king = opponent(color), attacks.royal(position, color)
    if position.variant.house or king is None or position.fullmove < 10:
        return {}
    central = file_of(king) in structure.central_files(position)
    hunted = has_queen(position, other) and len(structure.officers(position, other)) >= 4
    if not (central and hunted and sheltering(position, other)):
        return {}
    return {"king": [king]} if _open_central_files(position, king) else {}


def _broken(position: Position, color: Color) -> dict[Hashable, Sequence[Square]]:
    """A castled king with no pawn on the knight's file, while the enemy has a queen and more."""
    other = opponent(color)
    if position.variant.house or not has_queen(position, other):
        return {}
    for king in sheltering(position, color):
        file = 1 if file_of(king) < position.variant.size // 2 else position.variant.size - 2
        gap = king - file_of(king) + file + structure.forward(color)
        bare = not pawns_on(position, color, file) and position.board[gap] == EMPTY
        if bare and len(structure.officers(position, other)) >= 2:
            return {"shelter": (king, gap)}
    return {}


FINDERS = (
    castles,
    rights_lost,
    stuck_in_centre,
    broken_shelter,
    escape_square,
    gathers,
    hunt,
    active_king,
)
