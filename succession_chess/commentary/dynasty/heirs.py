"""The heirs: sheltered, hunted, lost, or waiting for the coronation."""

from collections.abc import Iterator

from succession_chess.commentary import attacks
from succession_chess.commentary.dynasty.house import RULE, census, heirs_of
from succession_chess.commentary.ideas import INSTRUCTIVE, TACTIC, Idea
from succession_chess.commentary.outlook import Outlook, marked
from succession_chess.commentary.positional import structure
from succession_chess.pgn.game import Arrow
from succession_chess.rules.pieces import COLORS, HEIRS

_IN_SIGHT = 10
"""From how many moves away the coronation is worth a thought."""


def castles(look: Outlook) -> Iterator[Idea]:
    moment, now = look.moment, look.now
    if len(moment.played.travels) != 2 or moment.played.is_coronation:
        return
    heir, rook = (travel.target for travel in moment.played.travels)
    claims, pawns = [moment.claim("castles", heir, rook)], structure.shelter(now, heir)
    both = structure.sheltering(now, look.mover)
    if "heirs castle" not in look.told:
        key, weight, squares = "dynasty.first_castling", RULE, [heir]
    elif len(both) == 2 and all(len(structure.shelter(now, each)) >= 2 for each in both):
        key, weight, squares = "dynasty.both_castled", INSTRUCTIVE, both
        claims += [moment.claim("shelter", each, *structure.shelter(now, each)) for each in both]
    elif len(pawns) >= 2 and look.is_sound:
        key, weight, squares = "dynasty.castling", 0.25, [heir, *pawns]
        claims += [moment.claim("shelter", heir, *pawns)]
    else:
        return
    once = key if "heirs castle" in look.told else "heirs castle"
    yield look.idea(
        key, weight, *claims, once=once, squares=marked(squares), heir=moment.piece(heir)
    )


def hunted(look: Outlook) -> Iterator[Idea]:
    moment, now = look.moment, look.now
    if not (look.is_sound and look.settled) or now.crowns_all or moment.played.crownings:
        return
    heirs = heirs_of(now, look.enemy)
    if len(moment.played.travels) != 1 or attacks.exchange(now, look.target):
        return
    for heir in heirs:
        if heir not in attacks.targets(now, look.target) or attacks.exchange(moment.before, heir):
            continue
        if attacks.exchange(now, heir):
            yield look.idea(
                "dynasty.last_heir_hunted" if len(heirs) == 1 else "dynasty.heir_hunted",
                0.6 if len(heirs) == 1 else 0.5,
                moment.claim("bears-on", look.target, heir),
                census(moment, look.enemy),
                once=("hunted", look.enemy, len(heirs)),
                arrows=[Arrow(look.target, heir, "red")],
                piece=moment.piece(look.target),
                heir=moment.piece(heir),
            )
            return


def falls(look: Outlook) -> Iterator[Idea]:
    moment, capture = look.moment, look.moment.played.capture
    if not capture or capture.piece.upper() not in HEIRS or moment.played.is_coronation:
        return
    left = heirs_of(look.now, look.enemy)
    idea = look.idea(
        "dynasty.heir_falls" if left else "dynasty.last_heir_falls",
        TACTIC,
        moment.claim("heir-taken", capture.square, piece=capture.piece),
        census(moment, look.enemy),
        owner=look.enemy,
        squares=marked(left, "yellow"),
        heir=moment.piece(capture.square, ()),
        left=[moment.piece(each) for each in left],
    )
    yield idea
    if (number := _coronation_in_sight(look)) is not None:
        yield look.idea(
            "dynasty.so_near",
            0.5,
            moment.claim("coronation-ahead", move=number),
            once="so near",
            needs=idea,
            heir=idea.values["heir"],
            number=number,
        )


def race(look: Outlook) -> Iterator[Idea]:
    """The first calm moment at which the coronation is near."""
    moment, number = look.moment, _coronation_in_sight(look)
    heirs = {color: heirs_of(look.now, color) for color in COLORS}
    fewer, more = sorted(COLORS, key=lambda color: len(heirs[color]))
    if number is None or not heirs[more] or not look.is_quiet or look.mate_is_coming:
        return
    if any(idea.weight > INSTRUCTIVE for idea in moment.found):
        return
    if len(heirs[fewer]) == len(heirs[more]):
        key = "dynasty.race_level"
    else:
        key = "dynasty.race" if heirs[fewer] else "dynasty.race_alone"
    yield look.idea(
        key,
        RULE,
        moment.claim("coronation-ahead", move=number),
        *(census(moment, color) for color in COLORS),
        owner=more,
        once="race",
        squares=marked(heirs[more] + heirs[fewer], "yellow"),
        number=number,
    )


def _coronation_in_sight(look: Outlook) -> int | None:
    number = look.now.variant.coronation
    return number if number and 0 < number - look.now.fullmove <= _IN_SIGHT else None


FINDERS = (castles, hunted, falls, race)
