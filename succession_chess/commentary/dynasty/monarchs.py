"""The monarchs: free to be risked while the house stands, and open to check when it does not."""

from collections.abc import Iterator

from succession_chess.commentary import attacks
from succession_chess.commentary.dynasty.house import RULE, census, successor
from succession_chess.commentary.ideas import Idea
from succession_chess.commentary.outlook import Form, Outlook, marked
from succession_chess.commentary.positional.structure import is_across, placed
from succession_chess.pgn.game import Arrow
from succession_chess.rules import Move, Position, Square
from succession_chess.rules.dead_endings import MATING_MEN, is_dead, winning_men
from succession_chess.rules.movegen import is_mate
from succession_chess.rules.pieces import COLORS, EMPTY, color_of, opponent


def slides(look: Outlook) -> Iterator[Idea]:
    """A king first moves further than a step, or is first said to act from afar."""
    moment, now = look.moment, look.now
    if moment.played.crownings:
        return
    if look.kind == "K" and (crossed := attacks.between(now, look.origin, look.target)):
        claim = moment.claim("travels", look.origin, look.target, steps=len(crossed) + 1)
        arrows = [Arrow(look.origin, look.target)]
        yield look.idea("dynasty.king_slides", RULE, claim, once="king slides", arrows=arrows)
        return
    for king, square, ink in (arrow for idea in moment.found for arrow in idea.arrows):
        far = now.board[king] in "Kk" and attacks.between(now, king, square)
        if far and now.board[square] != EMPTY and square in attacks.attacked(now, king):
            is_friend = color_of(now.board[king]) == color_of(now.board[square])
            yield look.idea(
                "dynasty.king_guards" if is_friend else "dynasty.king_reaches",
                RULE,
                moment.claim("bears-on", king, square),
                once="king slides",
                arrows=[Arrow(king, square, ink)],
                piece=moment.piece(square),
            )
            return


def risked(look: Outlook) -> Iterator[Idea]:
    """A king goes out with an heir behind him: for the first time, or into the enemy's half."""
    moment, now, king = look.moment, look.now, look.target
    if not (look.kind == "K" and look.is_quiet) or attacks.attackers(now, king, look.enemy):
        return
    if (heir := successor(now, king)) is None or moment.played.crownings:
        return
    claims = [moment.claim("successor", king, heir)]
    rule = next((idea for idea in moment.found if idea.topic == "king slides"), None)
    bold = is_across(now, king, look.mover) and not is_across(now, look.origin, look.mover)
    if rule and rule.key == "dynasty.king_slides" and "succession" not in look.told:
        key, weight = "dynasty.may_be_risked", 0.5
    elif bold and not rule:
        key, weight, claims = "dynasty.ventures", 0.35, [*claims, moment.claim("across", king)]
    else:
        return
    squares = marked([heir])
    yield look.idea(
        key, weight, *claims, once=key, needs=rule, squares=squares, heir=moment.piece(heir)
    )


def no_check(look: Outlook) -> Iterator[Idea]:
    """A king is attacked, and a viewer who knows chess expects to hear "check"."""
    now = look.now
    if attacks.royal(now, look.enemy) is not None or look.moment.played.crownings:
        return
    for king in placed(now, "K", look.enemy):
        if look.target in attacks.attackers(now, king, look.mover):
            yield look.idea(
                "dynasty.no_check",
                RULE,
                look.moment.claim("no-check", king, look.target),
                once="no check",
                arrows=[Arrow(look.target, king, "red")],
            )
            return


def last_monarch(look: Outlook) -> Iterator[Idea]:
    moment, now, last = look.moment, look.now, attacks.royal(look.now, look.enemy)
    if last is None:
        return
    claims = [census(moment, look.enemy)]
    checked = now.checked_square() is not None
    if checked:
        claims.append(moment.claim("last-monarch-checked", last))
    if attacks.royal(moment.before, look.enemy) is None:
        taught = "last monarch" in look.told
        key = "dynasty.last_monarch_too" if taught else "dynasty.last_monarch"
        idea = look.idea(
            "dynasty.last_monarch_checked" if checked else key,
            0.7 if taught else 0.85,
            *claims,
            owner=look.enemy,
            once=("last monarch", look.enemy) if taught else "last monarch",
            squares=marked([last], "red"),
            monarch=moment.piece(last),
        )
        yield idea
        if (gait := now.variant.last_monarch) != "slides":
            key, monarch = f"dynasty.last_{gait}", moment.piece(last)
            yield look.idea(key, RULE, *claims, once=key, needs=idea, monarch=monarch)
        return
    for tactic in moment.found:
        kinds = {c.kind for c in tactic.claims if last in c.squares and c.line == (moment.move,)}
        for kind in sorted(kinds & {"fork", "pin"}):
            key = f"dynasty.last_{kind}"
            monarch = moment.piece(last)
            yield look.idea(key, 0.5, *claims, once=key, needs=tactic, monarch=monarch)
            return
    earlier = (node.position.checked_square() for node in moment.earlier)
    if checked and not is_mate(now) and all(square is None for square in earlier):
        yield look.idea(
            "dynasty.first_check",
            0.5,
            *claims,
            once="first check",
            squares=marked([last], "red"),
            monarch=moment.piece(last),
        )


def second_monarch(look: Outlook) -> Iterator[Idea]:
    moment = look.moment
    freed = attacks.royal(look.now, look.mover) is None
    if (
        freed
        and attacks.royal(moment.before, look.mover) is not None
        and look.stays(look.target, 1)
    ):
        squares = marked([look.target])
        yield look.idea("dynasty.second_monarch", RULE, census(moment, look.mover), squares=squares)


def alone(look: Outlook) -> Iterator[Idea]:
    """A monarch with no army, who still has the whole board to run in."""
    moment, now = look.moment, look.now
    men, hunters = attacks.men(now, look.enemy), attacks.men(now, look.mover)
    if not (look.settled and men == [attacks.royal(now, look.enemy)]):
        return
    if (
        len(hunters) < winning_men(now.variant)
        or look.mate_is_coming
        or attacks.loose(now, look.mover)
    ):
        return
    if escape := _escape(now, men[0]):
        yield look.idea(
            "dynasty.alone",
            0.5,
            moment.claim("lone-monarch", men[0], escape.target),
            owner=look.enemy,
            arrows=[Arrow(men[0], escape.target)],
            monarch=moment.piece(men[0]),
        )


def dead_ending(look: Outlook) -> Iterator[Idea]:
    """However large the lead, too few men are left to mate."""
    if not is_dead(look.now):
        return
    lone, hunter = sorted(COLORS, key=lambda color: len(attacks.men(look.now, color)))
    (monarch,), hunters = attacks.men(look.now, lone), attacks.men(look.now, hunter)
    is_quick = winning_men(look.now.variant) == MATING_MEN
    if len(hunters) > 1:
        yield look.idea(
            "dynasty.uncatchable" if is_quick else "dynasty.too_little",
            0.85,
            look.moment.claim("dead-ending", monarch, *hunters),
            owner=lone,
            once="dead ending",
            squares=marked([monarch]),
            monarch=look.moment.piece(monarch),
            men=Form("dynasty.men", len(hunters) - 2),
        )


def last_companion(look: Outlook) -> Iterator[Idea]:
    """Where a bare monarch loses, the one man beside it is as precious as itself."""
    now, last = look.now, attacks.royal(look.now, look.enemy)
    if now.variant.bare_monarch != "loses" or last is None or not look.moment.played.capture:
        return
    if len(men := [each for each in attacks.men(now, look.enemy) if each != last]) == 1:
        yield look.idea(
            "dynasty.last_companion",
            0.7,
            look.moment.claim("stands", men[0], pieces=now.board[men[0]]),
            owner=look.enemy,
            once=("last companion", look.enemy),
            squares=marked(men, "red"),
            piece=look.moment.piece(men[0]),
        )


def _escape(position: Position, monarch: Square) -> Move | None:
    """A legal move across an attacked square, which shows that the rules in force allow it."""
    for move in position.legal_moves():
        crossed = attacks.between(position, monarch, move.target)
        if any(attacks.attackers(position, each, opponent(position.turn)) for each in crossed):
            return move
    return None


FINDERS = (
    slides,
    risked,
    no_check,
    last_monarch,
    second_monarch,
    alone,
    dead_ending,
    last_companion,
)
