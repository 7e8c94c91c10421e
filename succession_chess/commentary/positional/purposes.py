"""What a quiet move is for: a plan that the game goes on to show, or an enemy's that it stops."""

from collections.abc import Iterator
from itertools import pairwise

from succession_chess.commentary import attacks
from succession_chess.commentary.ideas import Idea, SquareAt
from succession_chess.commentary.outlook import Outlook, fan, marked
from succession_chess.commentary.positional import structure
from succession_chess.commentary.positional.structure import height, placed
from succession_chess.pgn.game import Arrow
from succession_chess.rules import Move
from succession_chess.rules.pieces import EMPTY
from succession_chess.rules.squares import file_of


def prepares(look: Outlook) -> Iterator[Idea]:
    """A move supports the contested square to which a pawn soon advances."""
    moment, now = look.moment, look.now
    if not look.is_quiet or moment.before.fullmove < 5 or structure.is_ending(now):
        return
    if attacks.exchange(moment.before, look.origin) or not look.stays(look.target, 2):
        return
    gained = set(attacks.attacked(now, look.target))
    gained -= set(attacks.attacked(moment.before, look.origin))
    for ply in range(1, min(len(look.future), 4), 2):
        played = look.future[ply].played()
        pawn, goal, _ = played.move
        if played.capture or now.board[pawn] not in "Pp" or pawn == look.target:
            return
        behind = look.kind == "R" and pawn in gained and file_of(look.target) == file_of(pawn)
        contested = now.board[goal] == EMPTY and attacks.attackers(now, goal, look.enemy)
        far = height(now, goal, look.mover) >= now.variant.size // 2 - 1
        if (goal in gained or behind) and contested and far:
            line = [moment.move, *(node.move for node in look.future[: ply + 1] if node.move)]
            yield look.idea(
                "position.prepares",
                0.3,
                moment.claim("bears-on", look.target, pawn if behind else goal),
                moment.claim("advance", pawn, goal, line=line),
                once=("prepares", goal),
                arrows=[Arrow(pawn, goal)],
                piece=moment.piece(look.target),
                goal=SquareAt(goal),
            )
            return


def prevents(look: Outlook) -> Iterator[Idea]:
    """A pawn's short step takes a good square from a knight or a bishop."""
    moment, now, pawn = look.moment, look.now, look.target
    if not (look.is_quiet and look.kind == "P" and height(now, pawn, look.mover) == 2):
        return
    before = attacks.to_move(moment.before, look.enemy)
    if attacks.targets(now, pawn) or structure.is_ending(now) or before.fullmove < 6:
        return
    if any(node.move and node.move.target == look.origin for node in look.future[:4]):
        return  # it was only making room
    for square in attacks.attacked(now, pawn):
        if now.board[square] != EMPTY or structure.pawn_guards(before, square, look.mover):
            continue
        for piece in attacks.attackers(now, square, look.enemy):
            visit = before.after(Move(piece, square))
            annoys = any(visit.board[s] not in "Pp" for s in attacks.targets(visit, square))
            if now.board[piece] in "NBnb" and annoys and not attacks.exchange(visit, square):
                yield look.idea(
                    "position.prevents",
                    0.25,
                    moment.claim("bears-on", pawn, square),
                    moment.claim("bears-on", piece, square),
                    arrows=[Arrow(piece, square, "red")],
                    squares=marked([square], "yellow"),
                    piece=moment.piece(piece),
                    square=SquareAt(square),
                )
                return


def centralises(look: Outlook) -> Iterator[Idea]:
    now, square = look.now, look.target
    arrives = structure.ring(now, square) == 0 < structure.ring(now, look.origin)
    if not (look.is_quiet and look.kind in "NQS" and arrives and now.fullmove > 10):
        return
    if len(placed(now, "P", look.enemy)) >= 3 and look.stays(square, 5):
        seen = [each for each in attacks.attacked(now, square) if now.board[each] == EMPTY]
        wings = {structure.wing(now, each) for each in seen}
        if len(wings) == 2 and len(seen) >= (5 if look.kind == "N" else 12):
            yield look.idea(
                "position.centralises",
                0.3,
                look.moment.claim("centre", square),
                look.moment.claim("bears-on", square, *seen),
                arrows=fan(square, seen) if look.kind == "N" else [],
                squares=marked([square]),
                piece=look.moment.piece(square),
            )


def majority(look: Outlook) -> Iterator[Idea]:
    """With the queens off, a side advances on the wing where it has more pawns."""
    now, pawn = look.now, look.target
    if not (look.is_quiet and look.kind == "P") or "Q" in now.board.upper() or now.variant.house:
        return
    wing = structure.wing(now, pawn)
    ours, theirs = (
        [each for each in placed(now, "P", color) if structure.wing(now, each) == wing]
        for color in (look.mover, look.enemy)
    )
    healthy = len({file_of(each) for each in ours}) == len(ours) == len(theirs) + 1
    far = height(now, pawn, look.mover) >= now.variant.size // 2 - 1
    passer = any(structure.is_passed(now, each) for each in ours)
    if healthy and theirs and far and not passer and look.stays(pawn, 2):
        yield look.idea(
            "position.majority",
            0.35,
            look.moment.claim("majority", *ours),
            squares=[*marked(ours), *marked(theirs, "yellow")],
            wing=wing,
        )


def reroutes(look: Outlook) -> Iterator[Idea]:
    """A knight sets out on a journey that the game goes on to complete."""
    moment, now, color = look.moment, look.now, look.mover
    if not (look.is_quiet and look.kind == "N") or attacks.exchange(moment.before, look.origin):
        return
    route, plies = [look.target], 0
    for ply, node in enumerate(look.future[:6]):
        assert node.move and node.parent
        if node.move.target == route[-1]:
            break
        if node.move.origin == route[-1] and len(route) < 3:
            chased = attacks.exchange(node.parent.position, route[-1])
            if chased or node.played().capture:
                break
            route, plies = [*route, node.move.target], ply + 1
    start, goal = height(now, look.origin, color), route[-1]
    after = [node.position.board[goal] for node in look.future[plies - 1 : plies + 3]]
    detour = height(now, look.target, color) <= start or (start and len(route) == 3)
    better = height(now, goal, color) > start and structure.ring(now, goal) <= 2
    if plies and detour and better and after == [now.board[look.target]] * 4:
        line = [moment.move, *(node.move for node in look.future[:plies] if node.move)]
        yield look.idea(
            "position.reroutes",
            0.35,
            moment.claim("route", *route, line=line),
            once=("route", color, goal),
            arrows=[Arrow(one, other) for one, other in pairwise(route)],
            goal=SquareAt(goal),
        )


FINDERS = (prepares, prevents, centralises, majority, reroutes)
