"""Pawn play: breaks, storms and space, and the strong and weak pawns that they leave."""

from collections.abc import Hashable, Iterator, Sequence

from succession_chess.commentary import attacks
from succession_chess.commentary.ideas import INSTRUCTIVE, Idea, SquareAt
from succession_chess.commentary.material import worth
from succession_chess.commentary.outlook import Form, Outlook, marked
from succession_chess.commentary.positional import structure
from succession_chess.commentary.positional.structure import (
    file_name,
    from_centre,
    height,
    is_isolated,
    passed_pawns,
    pawn_guards,
    pawns_on,
    placed,
    promotion_square,
)
from succession_chess.pgn.game import Arrow
from succession_chess.rules import Color, Position, Square
from succession_chess.rules.pieces import HEIRS, opponent
from succession_chess.rules.squares import STRIDE, file_of, rank_of

_NEAR = 3
"""Steps from promotion at which a passed pawn becomes a danger."""
_MOST_PASSERS = 3
_NO_COMFORT = 0.25
"""The chances below which a side's passed pawn is beside the point."""


def pawn_break(look: Outlook) -> Iterator[Idea]:
    """A pawn attacks another that holds the centre, or that cannot step aside."""
    moment, now = look.moment, look.now
    if not (look.is_quiet and look.kind == "P") or moment.before.fullmove < 4:
        return
    if structure.is_ending(now):
        return
    hit = [each for each in attacks.targets(now, look.target) if now.board[each] in "Pp"]
    for pawn in sorted(hit, key=lambda each: structure.ring(now, each))[:1]:
        central = structure.ring(now, pawn) == 0
        flank = min(file_of(pawn), now.variant.size - 1 - file_of(pawn)) <= 2
        flank = flank and bool(placed(now, "R", look.mover))
        fixed = structure.is_blocked(now, pawn) or structure.is_across(now, pawn, look.enemy)
        if central or (flank and (fixed or _exchanged(look, pawn))):
            yield look.idea(
                "position.central_break" if central else "position.wing_break",
                0.35 if central else 0.3,
                moment.claim("pawn-break", look.target, pawn),
                *([moment.claim("centre", pawn)] if central else []),
                once=("break", pawn),
                arrows=[Arrow(look.target, pawn, "yellow")],
                pawn=moment.piece(pawn),
                wing=structure.wing(now, pawn),
            )


def storm(look: Outlook) -> Iterator[Idea]:
    """Pawns advance on a castled king or heir, with their own safely elsewhere."""
    moment, now, pawn = look.moment, look.now, look.target
    armed = structure.has_queen(now, look.mover) and len(structure.officers(now, look.mover)) >= 4
    if not (look.is_quiet and look.kind == "P" and armed):
        return
    if any(now.board[each] not in "Pp" for each in attacks.targets(now, pawn)):
        return  # it is chasing a piece
    ours = placed(now, HEIRS if now.variant.house else "K", look.mover)
    for ward in structure.sheltering(now, look.enemy):
        files = [f for f in range(file_of(ward) - 1, file_of(ward) + 2) if from_centre(now, f) > 1]
        middle = now.variant.size // 2 - 1
        wave = [
            p for p in pawns_on(now, look.mover, *files) if height(now, p, look.mover) >= middle
        ]
        behind_them = any(abs(file_of(each) - file_of(ward)) <= 1 for each in ours)
        pressing = len(wave) >= 2 or structure.is_across(now, pawn, look.mover)
        if pawn in wave and pressing and not (behind_them and len(wave) < 2):
            yield look.idea(
                "position.storm" if len(wave) >= 2 else "position.ram",
                0.45,
                moment.claim("pawn-storm", ward, *wave),
                once=("storm", look.mover),
                squares=[*marked(wave), *marked([ward], "red")],
                ward=moment.piece(ward),
                file=file_name(pawn),
            )


def space(look: Outlook) -> Iterator[Idea]:
    """A supported pawn crosses the middle, and stays."""
    now, pawn = look.now, look.target
    if not (look.is_quiet and look.kind == "P" and structure.is_crowded(now)):
        return
    crosses = height(now, pawn, look.mover) == now.variant.size // 2
    denied = sorted(attacks.attacked(now, pawn))
    free = len(denied) == 2 and not any(now.board[each] in "Pp" for each in denied)
    if crosses and free and not structure.is_passed(now, pawn) and look.stays(pawn, 8):
        yield look.idea(
            "position.space",
            0.3,
            look.moment.claim("space", pawn, *denied),
            once=("space", look.mover, structure.wing(now, pawn)),
            squares=[*marked([pawn]), *marked(denied, "yellow")],
            pawn=look.moment.piece(pawn),
            denied=[SquareAt(each) for each in denied],
        )


def passed(look: Outlook) -> Iterator[Idea]:
    moment, now = look.moment, look.now
    if sum(isinstance(each, tuple) and each[0] == "passed" for each in look.told) >= _MOST_PASSERS:
        return
    for color, _, pair in look.news(_connected):
        if _matters(look, color, pair):
            yield look.idea(
                "position.connected_passers",
                0.6,
                moment.claim("passed", *pair, connected=True),
                owner=color,
                once=("passed", color),
                arrows=[Arrow(pawn, promotion_square(now, pawn)) for pawn in pair],
                pawns=[SquareAt(pawn) for pawn in pair],
            )
            return
    for color, _, (pawn,) in look.news(_passed):
        if not _matters(look, color, [pawn]):
            continue
        guards = pawn_guards(now, pawn, color)
        weight = 0.5 if guards else 0.45
        yield look.idea(
            "position.protected_passer" if guards else "position.passer",
            0.6 if _promotes(look, pawn) else weight,
            moment.claim("passed", pawn, protected=bool(guards)),
            owner=color,
            once=("passed", color, file_of(pawn)),
            arrows=[Arrow(pawn, promotion_square(now, pawn))],
            squares=marked([pawn, *guards]),
            pawn=moment.piece(pawn),
            file=file_name(pawn),
        )
        return


def running(look: Outlook) -> Iterator[Idea]:
    now, pawn = look.now, look.target
    if not (look.kind == "P" and look.is_sound) or look.moment.move.promotion:
        return
    steps = structure.steps_to_promote(now, pawn)
    old = look.origin in passed_pawns(look.moment.before, look.mover)
    if not (old and steps <= _NEAR and structure.is_passed(now, pawn)):
        return
    if look.decided and (steps > 1 or not _matters(look, look.mover, [pawn])):
        return
    if any(idea.key == "threats.promotion" for idea in look.moment.found):
        return
    survives = look.lasts(lambda p: file_of(pawn) in _passed(p, look.mover), 4)
    if survives or _promotes(look, pawn):
        yield look.idea(
            "position.last_step" if steps == 1 else "position.running",
            0.6 if steps == 1 else INSTRUCTIVE,
            look.moment.claim("passed", pawn, steps=steps),
            once=("running", look.mover, file_of(pawn), steps == 1),
            arrows=[Arrow(pawn, promotion_square(now, pawn))],
            file=file_name(pawn),
            steps=Form("position.steps", steps - 1),
        )


def weaknesses(look: Outlook) -> Iterator[Idea]:
    moment, now = look.moment, look.now
    for color, file, pawns in look.news(_doubled, plies=8):
        alone = is_isolated(now, pawns[0])
        # A rook's pawn that captures towards the centre is none the worse for it.
        inward = file_of(look.origin) in (0, now.variant.size - 1) and look.target in pawns
        if alone or not (inward or structure.is_ending(now)):
            yield look.idea(
                "position.doubled_isolated" if alone else "position.doubled",
                INSTRUCTIVE if alone else 0.25,
                moment.claim("doubled", *pawns),
                *([moment.claim("isolated", *pawns)] if alone else []),
                owner=color,
                once=("weak", color, file),
                squares=marked(pawns, "red" if alone else "yellow"),
                file=file_name(pawns[0]),
            )
    for color, file, (pawn,) in look.news(_isolated, plies=8):
        crowded = len(placed(now, "NB", color)) >= 2 and structure.has_queen(now, color)
        dynamic = crowded and structure.ring(now, pawn) == 0
        yield look.idea(
            "position.isolani" if dynamic else "position.isolated",
            0.45 if dynamic else 0.3,
            moment.claim("isolated", pawn),
            owner=color,
            once=("weak", color, file),
            squares=marked([pawn], "yellow" if dynamic else "red"),
            pawn=moment.piece(pawn),
        )


def _exchanged(look: Outlook, pawn: Square) -> bool:
    """Whether the game soon has one of the two pawns take the other."""
    both = {pawn, look.target}
    return any(n.move and {n.move.origin, n.move.target} == both for n in look.future[:6])


def _matters(look: Outlook, color: Color, pawns: Sequence[Square]) -> bool:
    """A passed pawn is no news in a rout, or while it stays at home in a crowd."""
    if look.decided and not 0 < attacks.balance(look.now, color) < 2 * worth("Q", look.now.variant):
        return False
    chances = look.moment.opinion.chances if look.moment.opinion else None
    if chances is not None and (chances if color == look.mover else 1 - chances) < _NO_COMFORT:
        return False
    advanced = any(height(look.now, pawn, color) >= 3 for pawn in pawns)
    return advanced or len(structure.officers(look.now, opponent(color))) <= 3


def _promotes(look: Outlook, pawn: Square) -> bool:
    """Whether a pawn of this file goes on to promote."""
    goal = promotion_square(look.now, pawn)
    return any(
        n.move and n.move.promotion and n.move.target == goal for n in look.moment.node.line()
    )


def _passed(position: Position, color: Color) -> dict[Hashable, Sequence[Square]]:
    return {file_of(pawn): [pawn] for pawn in passed_pawns(position, color)}


def _connected(position: Position, color: Color) -> dict[Hashable, Sequence[Square]]:
    pawns = passed_pawns(position, color)
    pairs = ((a, b) for a in pawns for b in pawns if file_of(b) == file_of(a) + 1)
    near = [pair for pair in pairs if abs(rank_of(pair[0]) - rank_of(pair[1])) <= 2]
    return {"pair": near[0]} if near else {}


def _doubled(position: Position, color: Color) -> dict[Hashable, Sequence[Square]]:
    files = ((f, pawns_on(position, color, f)) for f in range(position.variant.size))
    return {file: pawns for file, pawns in files if len(pawns) == 2}


def _isolated(position: Position, color: Color) -> dict[Hashable, Sequence[Square]]:
    """Only those that rooks can get at: alone on their file, and not passed."""
    pawns, other = placed(position, "P", color), opponent(color)
    if len(pawns) < 4 or not placed(position, "R", other):
        return {}
    return {
        file_of(pawn): [pawn]
        for pawn in pawns
        if is_isolated(position, pawn)
        and position.board[file_of(pawn) :: STRIDE].upper().count("P") == 1
        and not structure.is_passed(position, pawn)
    }


FINDERS = (pawn_break, storm, space, passed, running, weaknesses)
