"""What the exchanges leave: the bishops, the material, and the kind of ending."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from succession_chess.commentary import attacks
from succession_chess.commentary.claims import Claim
from succession_chess.commentary.ideas import INSTRUCTIVE, Idea
from succession_chess.commentary.outlook import Form, Outlook, marked
from succession_chess.commentary.positional import structure
from succession_chess.commentary.positional.structure import is_light, officers, placed
from succession_chess.commentary.tactics.spoils import Spoils
from succession_chess.messages import Message
from succession_chess.rules import BLACK, WHITE, Color, Position, Square
from succession_chess.rules.pieces import COLORS, KIND_NAMES, opponent

_ENDINGS = {
    ("", ""): "pawns",
    ("N", "N"): "knights",
    ("B", "B"): "bishops",
    ("B", "N"): "bishop_and_knight",
    ("R", "R"): "rooks",
    ("RR", "RR"): "four_rooks",
    ("Q", "Q"): "queens",
    ("S", "S"): "scientists",
    ("QR", "QR"): "heavy_pieces",
    **{(a, b): "rooks_and_minors" for a in ("BR", "NR") for b in ("BR", "NR")},
    **{(a, b): "minors" for a in ("BB", "BN", "NN") for b in ("BB", "BN", "NN")},
}
_LESSONS = ("pawns", "rooks", "queens", "knights", "opposite_bishops")
"""The endings of which there is something general to know."""
_MOST = {"P": 4, "N": 2, "B": 2, "R": 2, "S": 2, "Q": 1}
"""How many of a kind the catalogue can count."""

_Surplus = tuple[tuple[str, int], ...]


_PLAIN, _AGAINST, _EXTRA = range(3)
"""The forms of "two pawns" in the catalogue."""


def bishops(look: Outlook) -> Iterator[Idea]:
    moment, now = look.moment, look.now
    for color, _, pair in look.news(_bishop_pair, plies=8):
        if len(placed(now, "NB", opponent(color))) == len(placed(now, "NB", color)):
            claim = moment.claim("bishop-pair", *pair)
            yield look.idea("position.bishop_pair", 0.35, claim, owner=color, squares=marked(pair))
    for _, _, pair in look.news(_opposite_bishops, [WHITE], plies=8):
        if all(structure.has_queen(now, color) for color in COLORS):
            yield look.idea(
                "position.opposite_bishops",
                INSTRUCTIVE,
                moment.claim("opposite-bishops", *pair),
                _material(look),
                once="opposite bishops",
                squares=marked(pair, "yellow"),
            )


def queens_off(look: Outlook) -> Iterator[Idea]:
    now = look.now
    had = all(structure.has_queen(look.was, color) for color in COLORS)
    if now.variant.house or not had or _ending(now) or "Q" in now.board.upper():
        return
    lead = attacks.balance(now)
    ahead: Color = WHITE if lead > 0 else BLACK
    claims = look.moment.claim("no-queens"), _material(look)
    if lead and look.lasts(lambda position: attacks.balance(position, ahead) > 0):
        yield look.idea("position.queens_off_ahead", 0.5, *claims, owner=ahead, once="queens off")
    elif look.goes_on() and not look.decided:
        yield look.idea("position.queens_off", 0.45, *claims, once="queens off")


def ending(look: Outlook) -> Iterator[Idea]:
    now, name = look.now, _ending(look.now)
    if not name or name == _ending(look.was) or "P" not in now.board.upper():
        return
    # Players who agree a draw at once do so because of this very ending.
    drawn = look.moment.game.tags.get("Result") == "1/2-1/2" and not look.goes_on()
    if not (drawn or look.lasts(lambda position: _ending(position) == name)):
        return
    lead = attacks.balance(now)
    steady = all(attacks.balance(node.position) == lead for node in look.future[:2])
    counted = ("material", WHITE if lead > 0 else BLACK, (("P", abs(lead)),)) in look.told
    key = "position.ending_ahead" if lead else "position.ending_level"
    claims = [_material(look)]
    pair = _opposite_bishops(now, WHITE).get("pair", ())
    if pair:
        claims.append(look.moment.claim("opposite-bishops", *pair))
    idea = look.idea(
        key if steady and not counted and abs(lead) <= _MOST["P"] else "position.ending",
        0.55,
        *claims,
        owner=WHITE if lead > 0 else BLACK,
        once=("ending", name),
        ending=Message(f"position.of_{name}"),
        extra=_men("P", min(abs(lead), _MOST["P"]) or 1, _EXTRA),
    )
    yield idea
    if name in _LESSONS and not look.decided:
        weight = 0.45 if name == "opposite_bishops" else 0.25
        yield look.idea(f"position.about_{name}", weight, *claims, needs=idea, basic=not pair)


def material(look: Outlook) -> Iterator[Idea]:
    """The count, once an exchange is over and has changed it."""
    now = look.now
    if not look.moment.played.capture or (_ending(now) and _ending(now) != _ending(look.was)):
        return
    ahead: Color = WHITE if attacks.balance(now) >= 0 else BLACK
    count = _surplus(now, ahead)
    if count == _surplus(look.was, ahead) or not _holds(look, ahead):
        return
    ours, theirs = count
    if any(number > _MOST.get(kind, 0) for kind, number in ours + theirs):
        return
    claim = _material(look)
    if not ours:
        if any(isinstance(t, tuple) and t[0] == "material" for t in look.told):
            yield look.idea("position.level_again", 0.3, claim, once=("level", now.fullmove // 20))
    elif theirs and len(ours + theirs) <= 3:
        yield look.idea(
            "position.imbalance",
            0.45,
            claim,
            owner=ahead,
            once=("material", ahead, tuple(each for each in ours + theirs if each[0] != "P")),
            ours=[_men(*each, _PLAIN) for each in ours],
            theirs=[_men(*each, _AGAINST) for each in theirs],
        )
    elif not theirs and len(ours) == 1:
        shrinks = attacks.balance(look.was, ahead) > attacks.balance(now, ahead)
        yield look.idea(
            "position.still_ahead" if shrinks else "position.ahead",
            INSTRUCTIVE,
            claim,
            owner=ahead,
            once=("material", ahead, ours),
            extra=_men(*ours[0], _EXTRA),
        )


def gained(look: Outlook) -> Iterator[Idea]:
    """What an exchange has won. It is told where the whole count would be too much to say."""
    if not look.moment.played.capture or (any(material(look)) and not look.mate_is_coming):
        return
    # What was given a moment ago is only won back.
    before = list(look.moment.earlier)[: -len(look.exchange)]
    lately = [look.was, *(node.position for node in before[-4:])]
    for color in COLORS:
        lead, spoils = attacks.balance(look.now, color), Spoils.of(look.exchange, color)
        won = lead - max(attacks.balance(position, color) for position in lately)
        later = [attacks.balance(node.position, color) >= lead for node in look.future[:6]]
        keeps = len(later) > 3 and all(one or other for one, other in pairwise(later))
        if lead > 0 and won >= 2 and keeps and spoils.is_plain and not spoils.promotes:
            once = ("gained", look.now.fullmove)
            yield look.idea(
                "position.gained", 0.5, _material(look), owner=color, once=once, spoils=spoils
            )


def _men(kind: str, number: int, form: int) -> Form:
    return Form(f"position.{KIND_NAMES[kind]}_{number}", form)


def _holds(look: Outlook, color: Color) -> bool:
    """Whether the count stays as it is, but for the instant between a capture and its answer."""
    count = _surplus(look.now, color)
    same = [_surplus(node.position, color) == count for node in look.future[:8]]
    return len(same) >= 3 and all(one or other for one, other in pairwise(same))


def _material(look: Outlook) -> Claim:
    """Everything that each side has."""
    men = {color: attacks.men(look.now, color) for color in COLORS}
    letters = {c: "".join(sorted(look.now.board[s].upper() for s in men[c])) for c in COLORS}
    return look.moment.claim("material", white=letters[WHITE], black=letters[BLACK])


def _surplus(position: Position, color: Color) -> tuple[_Surplus, _Surplus]:
    """What each side has that the other has not. A bishop and a knight cancel out."""
    # An heir is the monarch that it will be, and a lead in monarchs is more than material.
    alike = str.maketrans(position.variant.house, "K" * len(position.variant.house))
    ours, theirs = (
        Counter(position.board[s].upper().translate(alike) for s in attacks.men(position, side))
        for side in (color, opponent(color))
    )
    ours, theirs = ours - theirs, theirs - ours
    for one, other in ("BN", "NB"):
        paired = min(ours[one], theirs[other])
        ours, theirs = ours - Counter({one: paired}), theirs - Counter({other: paired})
    return _by_worth(ours), _by_worth(theirs)


def _by_worth(men: Counter[str]) -> _Surplus:
    return tuple((kind, men[kind]) for kind in "KQSRBNP" if men[kind])


def _ending(position: Position) -> str:
    """Its name, where both sides have like pieces."""
    first, second = sorted(officers(position, color) for color in COLORS)
    name = "" if position.variant.house else _ENDINGS.get((first, second), "")
    return "opposite_bishops" if name == "bishops" and _opposite_bishops(position, WHITE) else name


def _bishop_pair(position: Position, color: Color) -> dict[Hashable, Sequence[Square]]:
    ours, theirs = placed(position, "B", color), placed(position, "B", opponent(color))
    both = len(ours) == 2 and is_light(ours[0]) != is_light(ours[1])
    return {"pair": ours} if both and len(theirs) < 2 else {}


def _opposite_bishops(position: Position, color: Color) -> dict[Hashable, Sequence[Square]]:
    """One bishop each, on unlike squares, and no knights to blur it."""
    ours, theirs = placed(position, "B", color), placed(position, "B", opponent(color))
    if len(ours) != 1 or len(theirs) != 1 or "N" in position.board.upper():
        return {}
    return {"pair": ours + theirs} if is_light(ours[0]) != is_light(theirs[0]) else {}


FINDERS = (bishops, queens_off, ending, material, gained)
