"""A monarch falls and an heir is crowned: by force, by choice, or by the calendar."""

from collections.abc import Iterator, Sequence

from succession_chess.commentary import attacks
from succession_chess.commentary.dynasty.house import census, heirs_of, monarchs_of
from succession_chess.commentary.ideas import INSTRUCTIVE, TACTIC, Idea, SquareAt
from succession_chess.commentary.judgement import BRILLIANT, GOOD
from succession_chess.commentary.material import is_sacrifice
from succession_chess.commentary.outlook import Form, Outlook, fan, marked
from succession_chess.pgn.game import Arrow
from succession_chess.rules import Move, Played, Position, Square
from succession_chess.rules.moves import Crowning
from succession_chess.rules.pieces import COLORS, EMPTY, MONARCHS, color_of, opponent

_UPHELD_CHANCES, _UPHELD_LOSS = 0.5, 0.02


def succession(look: Outlook) -> Iterator[Idea]:
    moment, played = look.moment, look.moment.played
    if not played.capture or played.capture.piece.upper() not in MONARCHS or played.is_coronation:
        return
    fallen = moment.piece(played.capture.square, ())
    if not played.crownings:
        if attacks.royal(look.now, look.enemy) is None:
            claim = moment.claim("no-successor", played.capture.square)
            barred = [moment.piece(heir) for heir in heirs_of(look.now, look.enemy)]
            key = "dynasty.not_its_heir" if barred else "dynasty.no_successor"
            yield look.idea(key, 0.5, claim, owner=look.enemy, fallen=fallen, heirs=barred)
        return
    (crowning,) = played.crownings
    direct = crowning.monarch == played.capture.piece
    taught = "succession" in look.told
    idea = look.idea(
        "dynasty.crowning" if taught else "dynasty.first_crowning",
        0.8 if taught else 0.9,
        moment.claim("crowning", crowning.square, fallen=played.capture.piece),
        owner=look.enemy,
        once=("crowning", crowning.heir) if taught else "succession",
        squares=marked([crowning.square]),
        fallen=fallen,
        heir=moment.piece(crowning.square, ()),
        monarch=moment.piece(crowning.square),
        square=SquareAt(crowning.square),
    )
    yield idea
    strikes, reigning = list(_strikes(look, crowning, idea)), monarchs_of(look.now, look.enemy)
    yield from strikes
    if not direct:
        yield look.idea(
            "dynasty.other_heir",
            0.5,
            *idea.claims,
            census(moment, look.enemy, ()),
            once="other heir",
            needs=idea,
            fallen=fallen,
            heir=idea.values["heir"],
        )
    elif not (strikes or heirs_of(look.now, look.enemy)) and len(reigning) > 1:
        claim = census(moment, look.enemy)
        yield look.idea(
            "dynasty.line_ends", INSTRUCTIVE, claim, owner=look.enemy, once="line ends", needs=idea
        )


def coronation(look: Outlook) -> Iterator[Idea]:
    moment, crownings = look.moment, look.moment.played.crownings
    if not moment.played.is_coronation:
        return
    squares = [each.square for each in crownings]
    idea = look.idea(
        "dynasty.coronation" if len(squares) > 1 else "dynasty.coronation_of_one",
        0.9,
        moment.claim("coronation", *squares, move=look.now.fullmove),
        owner=color_of(crownings[0].heir),
        squares=marked(squares),
        number=look.now.fullmove,
        heir=moment.piece(squares[0], ()),
        monarch=moment.piece(squares[0]),
    )
    yield idea
    counts = {color: len(monarchs_of(look.now, color)) for color in COLORS}
    fewer, more = sorted(COLORS, key=counts.__getitem__)
    if 0 < counts[fewer] < counts[more] <= 6 and look.settled:
        yield look.idea(
            "dynasty.more_monarchs",
            0.6,
            *(census(moment, color) for color in COLORS),
            owner=more,
            needs=idea,
            ours=Form("dynasty.monarchs", counts[more] - 1),
            theirs=Form("dynasty.against", counts[fewer] - 1),
        )
    for crowning in crownings:
        if strikes := list(_strikes(look, crowning, idea)):
            yield from strikes
            break


def offers(look: Outlook) -> Iterator[Idea]:
    """A monarch is put where it can be taken, because an heir stands ready."""
    moment, now, monarch = look.moment, look.now, look.target
    if look.kind not in MONARCHS or not look.is_sound or now.crowns_all:
        return
    captures = attacks.captures_on(now, monarch)
    expected = moment.opinion.line.moves[1:] if moment.opinion else ()
    expected = expected or tuple(node.move for node in look.future[:2] if node.move)
    capture = next((each for each in captures if each in expected[:1]), next(iter(captures), None))
    if not capture:
        return
    taken = now.report(capture)
    if not taken.crownings:
        return
    line, heir = (moment.move, capture), taken.crownings[0].square
    claims = [moment.claim("crowning", heir, line=line, fallen=now.board[monarch])]
    prey = crowned_prey(taken.after, heir)
    if attacks.profit(moment.before, moment.move) < 0:
        if not (prey and _is_upheld(look, expected)):
            return
        key, weight = "dynasty.abdicates", 0.9
        claims += [moment.claim("monarch-offered", monarch)]
    elif attacks.gain(moment.played) >= attacks.gain(taken):
        return  # a plain trade
    elif look.decided and attacks.balance(now, look.mover) < 0:
        return
    elif monarch in prey and not attacks.defenders(now, monarch):
        key, weight, prey = "dynasty.guarded_by_crown", 0.55, [monarch]
    elif not heirs_of(now, look.enemy) and _is_trade(taken):
        key, weight, prey = "dynasty.can_afford", 0.65, []
        claims += [census(moment, look.enemy)]
    else:
        return
    if prey:
        claims.append(moment.claim("bears-on", heir, prey[0], line=line))
    yield look.idea(
        key,
        weight,
        *claims,
        once=key,
        arrows=[Arrow(capture.origin, monarch, "red"), *fan(heir, prey[:1])],
        squares=marked([heir]),
        monarch=moment.piece(monarch),
        heir=moment.piece(heir),
        square=SquareAt(heir),
        target=moment.piece(prey[0] if prey else monarch, line),
    )


def _is_trade(taken: Played) -> bool:
    """Whether a monarch took, and can be taken in turn."""
    by_monarch = taken.travels[0].piece.upper() in MONARCHS
    return by_monarch and bool(attacks.captures_on(taken.after, taken.move.target))


def _is_upheld(look: Outlook, continuation: Sequence[Move]) -> bool:
    """Whether the sacrifice was a free choice, and analysis or else the annotator approves."""
    opinion = look.moment.opinion
    if opinion and opinion.chances is not None:
        approved = opinion.chances >= _UPHELD_CHANCES and opinion.loss <= _UPHELD_LOSS
        approved = approved and (opinion.margin > 0 or not look.decided)
    else:
        approved = look.moment.glyph in (GOOD, BRILLIANT)
    return approved and is_sacrifice(look.moment.played, continuation)


def crowned_prey(position: Position, monarch: Square) -> list[Square]:
    """The pieces that a new monarch checks or can win, and could not have reached as an heir."""
    position = attacks.to_move(position, color_of(position.board[monarch]))
    return [
        target
        for target in attacks.targets(position, monarch)
        if position.board[target] not in "Pp"
        and attacks.between(position, monarch, target)
        and (
            attacks.value(position, target) == attacks.ROYAL
            or (
                Move(monarch, target) in attacks.captures_on(position, target)
                and attacks.profit(position, Move(monarch, target)) > 0
            )
        )
    ]


def _pin(position: Position, monarch: Square) -> tuple[Square, Square] | None:
    """The enemy piece that a monarch pins against a last monarch, and that one."""
    color = color_of(position.board[monarch])
    last = attacks.royal(position, opponent(color))
    line = attacks.between(position, monarch, last) if last is not None else ()
    screens = [each for each in line if position.board[each] != EMPTY]
    pinned = len(screens) == 1 and screens[0] in attacks.targets(position, monarch)
    return (screens[0], last) if pinned and last is not None else None


def _strikes(look: Outlook, crowning: Crowning, naming: Idea) -> Iterator[Idea]:
    """What the crowning itself does to the enemy."""
    moment, square = look.moment, crowning.square
    prey, pin = crowned_prey(look.now, square), _pin(look.now, square)
    if len(prey) >= 2:
        key, prey = "dynasty.crowning_forks", prey[:2]
        claim = moment.claim("bears-on", square, *prey)
    elif pin:
        key, prey = "dynasty.crowning_pins", list(pin)
        claim = moment.claim("pinned-to-last", square, *pin)
    elif prey:
        avenges = prey[0] == look.target and not moment.played.is_coronation
        key = "dynasty.crowning_avenges" if avenges else "dynasty.crowning_attacks"
        claim = moment.claim("bears-on", square, *prey)
    else:
        return
    yield look.idea(
        key,
        TACTIC,
        claim,
        once=("strikes", crowning.heir),
        needs=naming,
        arrows=fan(square, prey, "red"),
        monarch=moment.piece(square),
        target=moment.piece(prey[0]),
        second=moment.piece(prey[-1]),
    )


FINDERS = (succession, coronation, offers)
