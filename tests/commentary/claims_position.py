"""The positional kinds of claim, checked from the list of pieces alone."""

from tests.commentary.checker import ends, kind, named, xy


def pawns(board, side):
    return [xy(s) for s, p in board.pieces.items() if p == ("P" if side else "p")]


def where(board, letters, side):
    return [s for s, p in board.pieces.items() if p.lower() in letters and p.isupper() == side]


def letter(board, square):
    return board.pieces[square].lower()


def up(side):
    return 1 if side else -1


def rank(board, square, side):
    """From 1, counted from a side's own edge."""
    return xy(square)[1] + 1 if side else board.size - xy(square)[1]


def middle(board):
    return {board.size // 2 - 1, board.size // 2}


def in_centre(board, square):
    return set(xy(square)) <= middle(board)


def apart(one, other):
    return max(abs(a - b) for a, b in zip(xy(one), xy(other), strict=True))


def pawns_beyond(board, square, side, owner, reach):
    """The files, relative to a square, on which `owner` has pawns further on for `side`."""
    x, y = xy(square)
    return {u - x for u, v in pawns(board, owner) if abs(u - x) <= reach and (v - y) * up(side) > 0}


def file_has_pawn(board, file, sides=(True, False)):
    return any(named(x, y)[0] == file for side in sides for x, y in pawns(board, side))


def is_passed(board, square):
    side = board.side(square)
    return letter(board, square) == "p" and not pawns_beyond(board, square, side, not side, 1)


def guarded_by_pawn(board, square):
    return any(letter(board, s) == "p" for s in board.attackers(square, board.side(square)))


def on_a_wing(board, square):
    return xy(square)[0] not in middle(board) and rank(board, square, board.side(square)) <= 2


def shade(square):
    return sum(xy(square)) % 2


@kind("stands")
def stands(board, claim):
    assert "".join(board.pieces[each] for each in claim["squares"]) == claim["pieces"]


@kind("bears-on")
def bears_on(board, claim):
    piece, *squares = claim["squares"]
    assert squares and set(squares) <= board.attacks(piece)


@kind("travels")
def travels(board, claim):
    assert list(ends(board.last)) == claim["squares"]
    assert apart(*claim["squares"]) == claim["steps"]


@kind("centre")
def centre(board, claim):
    assert claim["squares"] and all(in_centre(board, each) for each in claim["squares"])


@kind("pawn-centre")
def pawn_centre(board, claim):
    one, other = claim["squares"]
    assert board.pieces[one] == board.pieces[other] in "Pp" and one[1:] == other[1:]
    assert in_centre(board, one) and in_centre(board, other)
    assert not any(in_centre(board, s) for s in where(board, "p", not board.side(one)))


@kind("closed-centre")
def closed_centre(board, claim):
    rams = {x for x, y in pawns(board, True) if (x, y + 1) in pawns(board, False)}
    assert middle(board) <= rams
    assert all(letter(board, each) == "p" for each in claim["squares"])


@kind("develops")
def develops(board, claim):
    origin, target = claim["squares"]
    side = board.side(target)
    assert ends(board.last) == (origin, target) and letter(board, target) in "nb"
    assert rank(board, origin, side) == 1 < rank(board, target, side)


@kind("development")
def development(board, claim):
    side = claim["side"] == "white"
    out = {s: [m for m in where(board, "nb", s) if rank(board, m, s) > 1] for s in (True, False)}
    assert len(out[side]) == claim["developed"] >= len(out[not side]) + 2
    assert set(claim["squares"]) == set(where(board, "nb", not side)) - set(out[not side])


@kind("fianchetto")
def fianchetto(board, claim):
    (bishop,) = claim["squares"]
    x, y = xy(bishop)
    assert letter(board, bishop) == "b" and {x, y} <= {1, board.size - 2}
    assert any(in_centre(board, each) for each in board.attacks(bishop))


@kind("connected-rooks")
def connected_rooks(board, claim):
    one, other = claim["squares"]
    side = board.side(one)
    assert board.pieces[one] == board.pieces[other] in "Rr" and other in board.attacks(one)
    assert rank(board, one, side) == rank(board, other, side) == 1
    assert all(rank(board, each, side) > 1 for each in where(board, "nb", side))


@kind("castles")
def castles(board, claim):
    leader, rook = claim["squares"]
    side, before = board.side(leader), board.previous
    assert letter(board, leader) in "koi" and letter(board, rook) == "r"
    assert apart(leader, rook) == 1 and rank(board, leader, side) == 1
    origin, target = ends(board.last)
    assert before.pieces[origin] == board.pieces[leader]
    takes_own_rook = before.pieces.get(target) == board.pieces[rook]
    assert takes_own_rook or (rook not in before.pieces and apart(origin, target) > 1)


@kind("shelter")
def shelter(board, claim):
    ward, *cover = claim["squares"]
    side = board.side(ward)
    assert len(cover) >= 2 and set(cover) <= set(where(board, "p", side))
    for pawn in cover:
        assert abs(xy(pawn)[0] - xy(ward)[0]) <= 1
        assert 0 < rank(board, pawn, side) - rank(board, ward, side) <= 2


@kind("opposite-wings")
def opposite_wings(board, claim):
    left, right = sorted(claim["squares"])
    assert {board.pieces[left], board.pieces[right]} == {"K", "k"}
    assert xy(left)[0] < min(middle(board)) and xy(right)[0] > max(middle(board))
    assert {"Q", "q"} <= set(board.pieces.values())


@kind("no-castling")
def no_castling(board, claim):
    (king,) = claim["squares"]
    assert letter(board, king) == "k" and ends(board.last)[1] == king
    if board.variant == "standard":
        side = board.side(king)
        assert board.previous.chess.has_castling_rights(side)
        assert not board.chess.has_castling_rights(side)
    else:
        assert ends(board.last)[0] in ("f1", "f10")


@kind("no-queens")
def no_queens(board, claim):
    assert not {"Q", "q"} & set(board.pieces.values())


@kind("king-in-centre")
def king_in_centre(board, claim):
    (king,) = claim["squares"]
    assert letter(board, king) == "k" and xy(king)[0] in middle(board)
    assert xy(claim["file"] + "1")[0] in middle(board) and not file_has_pawn(board, claim["file"])
    assert on_a_wing(board, board.royal(not board.side(king)))


@kind("broken-shelter")
def broken_shelter(board, claim):
    (king,) = claim["squares"]
    side = board.side(king)
    assert letter(board, king) == "k" and on_a_wing(board, king) and where(board, "q", not side)
    assert abs(ord(claim["file"]) - ord(king[0])) <= 1
    assert not file_has_pawn(board, claim["file"], [side])


@kind("escape-square")
def escape_square(board, claim):
    king, square = claim["squares"]
    side = board.side(king)
    assert king == board.royal(side) and rank(board, king, side) == 1
    assert rank(board, square, side) == 2 and square in board.previous.pieces
    assert king + square in board.play("0000").legal()


@kind("king-attack")
def king_attack(board, claim):
    king, *force = claim["squares"]
    assert king == board.royal(board.side(king)) and len(set(force)) == len(force) >= 3
    for piece in force:
        assert board.side(piece) != board.side(king) and letter(board, piece) not in "pk"
        assert any(apart(king, each) == 1 for each in board.attacks(piece))


@kind("chase")
def chase(board, claim):
    """Each of the mover's moves is a check, and the king answers by the next of the squares."""
    at, way = board.start, []
    for check, flight in zip(claim["line"][::2], claim["line"][1::2], strict=True):
        at = at.play(check)
        assert at.in_check() and ends(flight)[0] == at.royal(at.white_to_move)
        way[-1:] = ends(flight)
        at = at.play(flight)
    assert way == claim["squares"] and len(way) > 2


@kind("king-centralises")
def king_centralises(board, claim):
    def distance(square):
        return min(apart(square, named(x, y)) for x in middle(board) for y in middle(board))

    origin, king = claim["squares"]
    assert ends(board.last) == (origin, king) and letter(board, king) == "k"
    assert distance(king) < distance(origin)
    assert all(len(where(board, "nbrsq", side)) <= 2 for side in (True, False))


@kind("king-invades")
def king_invades(board, claim):
    king, *prey = claim["squares"]
    side = board.side(king)
    assert letter(board, king) == "k" and rank(board, king, side) > board.size // 2
    assert prey and all(s in where(board, "p", not side) and apart(s, king) <= 2 for s in prey)


@kind("opposition")
def opposition(board, claim):
    ours, theirs = claim["squares"]
    assert ours[0] == theirs[0] and apart(ours, theirs) == 2
    assert theirs == board.royal(board.white_to_move) and letter(board, ours) == "k"


@kind("pawn-break")
def pawn_break(board, claim):
    ours, theirs = claim["squares"]
    assert ends(board.last)[1] == ours and theirs in board.attacks(ours)
    assert {board.pieces[ours], board.pieces[theirs]} == {"P", "p"}


@kind("pawn-storm")
def pawn_storm(board, claim):
    ward, *wave = claim["squares"]
    side = not board.side(ward)
    assert letter(board, ward) in "koi" and on_a_wing(board, ward) and ends(board.last)[1] in wave
    for pawn in wave:
        assert pawn in where(board, "p", side) and rank(board, pawn, side) >= board.size // 2
        assert abs(xy(pawn)[0] - xy(ward)[0]) <= 1


@kind("space")
def space(board, claim):
    pawn, *denied = claim["squares"]
    assert letter(board, pawn) == "p" and rank(board, pawn, board.side(pawn)) > board.size // 2
    assert set(denied) == board.attacks(pawn)


@kind("passed")
def passed(board, claim):
    first, *others = claim["squares"]
    assert all(is_passed(board, each) for each in claim["squares"])
    if claim.get("connected"):
        assert abs(xy(first)[0] - xy(others[0])[0]) == 1
        assert board.side(first) == board.side(others[0])
    if "protected" in claim:
        assert guarded_by_pawn(board, first) == claim["protected"]
    if "steps" in claim:
        assert rank(board, first, board.side(first)) + claim["steps"] == board.size


@kind("doubled")
def doubled(board, claim):
    one, other = claim["squares"]
    assert one != other and one[0] == other[0] and board.pieces[one] == board.pieces[other] in "Pp"


@kind("isolated")
def isolated(board, claim):
    for pawn in claim["squares"]:
        assert letter(board, pawn) == "p"
        assert all(abs(x - xy(pawn)[0]) != 1 for x, _ in pawns(board, board.side(pawn)))


@kind("weak-pawn")
def weak_pawn(board, claim):
    pawn, *force = claim["squares"]
    side, (x, y) = board.side(pawn), xy(pawn)
    assert letter(board, pawn) == "p" and board.attackers(pawn, side)
    assert not any(abs(u - x) == 1 and (y - v) * up(side) > 0 for u, v in pawns(board, side))
    assert set(force) == board.attackers(pawn, not side) and len(force) >= 2


@kind("rook-file")
def rook_file(board, claim):
    (rook,) = claim["squares"]
    assert letter(board, rook) == "r" and not file_has_pawn(board, rook[0], [board.side(rook)])
    assert claim["open"] != file_has_pawn(board, rook[0])


@kind("doubled-rooks")
def doubled_rooks(board, claim):
    one, other = claim["squares"]
    assert board.pieces[one] == board.pieces[other] in "Rr"
    assert one[0] == other[0] and other in board.attacks(one)


@kind("seventh-rank")
def seventh_rank(board, claim):
    assert claim["squares"]
    for rook in claim["squares"]:
        assert letter(board, rook) == "r" and rank(board, rook, board.side(rook)) == board.size - 1


@kind("confined")
def confined(board, claim):
    king, rook = claim["squares"]
    side = board.side(king)
    assert king == board.royal(side) and rank(board, king, side) == 1
    steps = [ends(move)[1] for move in board.legal() if ends(move)[0] == king]
    assert letter(board, rook) == "r" and all(rank(board, each, side) == 1 for each in steps)


@kind("outpost")
def outpost(board, claim):
    (square,) = claim["squares"]
    side = board.side(square)
    assert letter(board, square) in "nb" and rank(board, square, side) > board.size // 2
    assert guarded_by_pawn(board, square)
    assert pawns_beyond(board, square, side, not side, 1) <= {0}


@kind("blockade")
def blockade(board, claim):
    piece, pawn = claim["squares"]
    (x, y), side = xy(pawn), board.side(pawn)
    assert is_passed(board, pawn) and piece == named(x, y + up(side)) and board.side(piece) != side


@kind("rook-behind")
def rook_behind(board, claim):
    rook, pawn = claim["squares"]
    side = board.side(pawn)
    assert letter(board, rook) == "r" and is_passed(board, pawn) and pawn in board.attacks(rook)
    assert rook[0] == pawn[0] and rank(board, rook, side) < rank(board, pawn, side)


@kind("route")
def route(board, claim):
    at, visited = None, []
    for origin, target in map(ends, claim["line"]):
        if at in (None, origin):
            at = target
            visited.append(target)
    assert visited == claim["squares"] and len(visited) >= 2 and letter(board, at) == "n"


@kind("advance")
def advance(board, claim):
    origin, goal = claim["squares"]
    assert ends(board.last) == (origin, goal) and origin[0] == goal[0]
    assert board.start.pieces[origin] == board.pieces[goal] == "pP"[board.start.white_to_move]


@kind("majority")
def majority(board, claim):
    def on_wing(side):
        left = xy(claim["squares"][0])[0] < board.size // 2
        return {s for s in where(board, "p", side) if (xy(s)[0] < board.size // 2) == left}

    side = board.side(claim["squares"][0])
    assert set(claim["squares"]) == on_wing(side) and len(on_wing(side)) > len(on_wing(not side))


@kind("scope")
def scope(board, claim):
    def count(board, square):
        own = {each for each in board.pieces if board.side(each) == board.side(square)}
        return len(board.attacks(square) - own)

    was, now = claim["squares"]
    assert (count(board.start, was), count(board, now)) == (claim["before"], claim["after"])
    assert claim["after"] >= 2 * claim["before"] and letter(board, now) == "b"


@kind("bishop-pair")
def bishop_pair(board, claim):
    one, other = claim["squares"]
    assert board.pieces[one] == board.pieces[other] in "Bb" and shade(one) != shade(other)
    assert len(where(board, "b", not board.side(one))) < 2


@kind("opposite-bishops")
def opposite_bishops(board, claim):
    (white,), (black,) = where(board, "b", True), where(board, "b", False)
    assert {white, black} == set(claim["squares"]) and shade(white) != shade(black)


@kind("material")
def material(board, claim):
    stated = claim["white"] + claim["black"].lower()
    assert sorted(stated) == sorted(board.pieces.values())
