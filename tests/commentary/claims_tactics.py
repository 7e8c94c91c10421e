"""Claims about tactics. Of an engine's judgement, only the form is checked here."""

from tests.commentary.checker import ends, kind, xy


def captures(board, square):
    return [move for move in board.legal() if ends(move)[1] == square and square in board.pieces]


def winnings(board, square):
    """The most that the side to move gains by any order of captures on one square."""
    sign = 1 if board.white_to_move else -1
    results = [0]
    for move in captures(board, square):
        after = board.play(move)
        results.append(sign * (after.material() - board.material()) - winnings(after, square))
    return max(results)


def facing(board, square):
    """The board with the enemy of the piece on a square to move."""
    return board.play("0000") if board.side(square) == board.white_to_move else board


def enemies(board, attacker, *others):
    return all(board.side(each) != board.side(attacker) for each in others)


def neighbours(board, square):
    x, y = xy(square)
    return [
        s for s in board.pieces if s != square and max(abs(xy(s)[0] - x), abs(xy(s)[1] - y)) < 2
    ]


@kind("fork")
def _fork(board, claim):
    attacker, *victims = claim["squares"]
    assert len(set(victims)) >= 2 and enemies(board, attacker, *victims)
    assert set(victims) <= board.attacks(attacker)


@kind("pin", "skewer")
def _line(board, claim):
    attacker, front, behind = claim["squares"]
    assert enemies(board, attacker, front, behind)
    assert front in board.attacks(attacker) and behind not in board.attacks(attacker)
    assert behind in board.attacks(attacker, through=front)
    lesser, greater = (front, behind) if claim["kind"] == "pin" else (behind, front)
    assert board.value(lesser) < board.value(greater)


@kind("discovery")
def _discovery(board, claim):
    attacker, target = claim["squares"]
    assert enemies(board, attacker, target) and target in board.attacks(attacker)
    assert board.previous.pieces[attacker] == board.pieces[attacker]
    assert target not in board.previous.attacks(attacker)


@kind("check", "double-check")
def _check(board, claim):
    (king,) = claim["squares"]
    assert king == board.royal(board.white_to_move)
    assert len(board.attackers(king, not board.white_to_move)) >= 1 + (claim["kind"] != "check")


@kind("hanging")
def _hanging(board, claim):
    (square,) = claim["squares"]
    assert not board.attackers(square, board.side(square))
    assert captures(facing(board, square), square)


@kind("loose")
def _loose(board, claim):
    (square,) = claim["squares"]
    assert winnings(facing(board, square), square) > 0


@kind("trapped")
def _trapped(board, claim):
    (square,) = claim["squares"]
    _loose(board, claim)
    sign = 1 if board.white_to_move else -1
    for move in board.legal():
        if ends(move)[0] == square:
            after = board.play(move)
            assert winnings(after, ends(move)[1]) > sign * (after.material() - board.material())


@kind("deflection", "decoy")
def _drawn(board, claim):
    (square,) = claim["squares"]
    assert ends(board.last)[1] == square
    offer = ends(board.previous.last)[1]
    assert offer == square or (claim["kind"] == "deflection" and board.previous.in_check())


@kind("sacrifice")
def _sacrifice(board, claim):
    (square,) = claim["squares"]
    sign = 1 if board.side(square) else -1
    assert board.side(square) != board.white_to_move
    assert winnings(board, square) > sign * (board.material() - board.previous.material())


@kind("mate")
def _mate(board, claim):
    (king,) = claim["squares"]
    side = board.white_to_move
    assert board.is_mate() and king == board.royal(side)
    checkers = board.attackers(king, not side)
    (x, y), last = xy(king), board.size - 1
    own = [each for each in neighbours(board, king) if board.side(each) == side]
    across, up = 3 - (x in (0, last)), 3 - (y in (0, last))

    def by(kinds, guard=""):
        found = [each for each in checkers if board.pieces[each].lower() in kinds]
        guards = {board.pieces[s].lower() for c in found for s in board.attackers(c, not side)}
        return bool(found) and (not guard or guard in guards)

    def has(letter, count=1):
        return [*board.pieces.values()].count(letter if side else letter.upper()) >= count

    forward = [each for each in own if xy(each)[1] != y]
    tests = {
        None: True,
        "back-rank": by("rq") and y == (0 if side else last) and len(forward) == across,
        "smothered": by("n") and len(own) == across * up - 1,
        "anastasia": by("rq") and across * up == 6 and has("n") and own,
        "arabian": by("r", "n") and across * up == 4,
        "opera": by("r", "b") and across * up < 9,
        "hook": by("r", "n") and has("p"),
        "ladder": by("rq") and across * up < 9 and (has("r", 2) or has("q", 1 + (not has("r")))),
        "boden": by("b") and has("b", 2),
        "epaulette": by("q") and len(own) - len(forward) == 2,
        "dovetail": by("q") and len(own) == 2,
        "swallowtail": by("q") and len(own) == 2,
        "scholar": by("q", "b") and bool(checkers & {"f7", "f2"}),
    }
    assert tests[claim.get("pattern")]


@kind("no-mate")
def _no_mate(board, claim):
    assert not any(board.play(move).is_mate() for move in board.legal())


@kind("wins")
def _wins(board, claim):
    assert board.material() - board.start.material() == claim["gain"]
    assert board.material() != board.previous.material(), "the line goes on after the captures"
    assert not winnings(board, ends(board.last)[1]), "the captures go on"


@kind("gives")
def _gives(board, claim):
    assert board.material() - board.start.material() == claim["gain"]
    assert (claim["gain"] < 0) == board.start.white_to_move


@kind("lead")
def _lead(board, claim):
    assert board.material() == claim["lead"]


@kind("attacks")
def _attacks(board, claim):
    attacker, *squares = claim["squares"]
    assert squares and set(squares) <= board.attacks(attacker)
    assert enemies(board, attacker, *(each for each in squares if each in board.pieces))


@kind("guards")
def _guards(board, claim):
    guard, square = claim["squares"]
    assert square in board.attacks(guard)


@kind("abandons")
def _abandons(board, claim):
    piece, square = claim["squares"]
    origin, target = ends(board.last)
    assert piece == target
    assert square in board.previous.attacks(origin) and square not in board.attacks(piece)


@kind("opens")
def _opens(board, claim):
    """The last move crosses a square that the move before it left."""
    vacated, square = claim["squares"]
    origin, target = ends(board.last)
    assert target == square and vacated in board.between(origin, target)
    assert ends(board.previous.last)[0] == vacated


@kind("removal")
def _removal(board, claim):
    guard, square = claim["squares"]
    assert ends(board.last)[1] == guard and square in board.previous.attacks(guard)
    assert board.side(guard) != board.previous.side(guard)


@kind("in-between")
def _in_between(board, claim):
    (square,) = claim["squares"]
    first = board.back(3)
    assert ends(board.last)[1] == square and square in board.previous.pieces
    assert captures(first, square) and ends(board.back(2).last)[1] != square


@kind("threat-stands")
def _threat_stands(board, claim):
    assert claim["move"] in board.legal() and claim["move"] in board.previous.play("0000").legal()


@kind("captures")
def _captures(board, claim):
    (square,) = claim["squares"]
    assert board.previous.pieces[square] != board.pieces.get(square)
    assert board.previous.side(square) == board.white_to_move


@kind("saves")
def _saves(board, claim):
    origin, target = ends(board.last)
    assert [target] == claim["squares"] and not winnings(board, target)
    assert board.previous.attackers(origin, board.white_to_move)


@kind("trade")
def _trade(board, claim):
    (square,) = claim["squares"]
    assert board.previous.pieces[square] == board.back(2).pieces[square].swapcase()
    assert ends(board.last)[1] == square


@kind("promotion")
def _promotion(board, claim):
    (square,) = claim["squares"]
    assert board.last.endswith(square + claim["piece"].lower())


@kind("only-move")
def _only_move(board, claim):
    assert board.previous.legal() == [board.last]


@kind("ending")
def _ending(board, claim):
    how, history = claim["how"], [board]
    while history[-1].previous:
        history.append(history[-1].previous)
    if how == "stalemate":
        assert not board.legal() and not board.in_check()
    elif how == "bare-monarch":
        assert board.is_bare()
    elif how == "dead-position":
        assert board.chess.is_insufficient_material()
    elif how == "too-few-men":
        white = sum(map(str.isupper, board.pieces.values()))
        assert max(white, len(board.pieces) - white) < 5
    elif how == "fifty-moves":
        assert board.chess.halfmove_clock >= 100
    else:
        assert how in ("repetition", "perpetual")
        assert sum(each.pieces == board.pieces for each in history[::2]) >= 3
        checks = (all(each.in_check() for each in history[start:6:2]) for start in (0, 1))
        assert how == "repetition" or any(checks)


@kind("better", "best")
def _recommended(board, claim):
    assert claim["line"] and "0000" not in claim["line"]


@kind("standing")
def _standing(board, claim):
    assert claim["side"] in ("white", "black")
    assert claim["is"] in ("lost", "worse", "level", "better", "winning")
