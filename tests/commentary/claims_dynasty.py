"""The kinds of claim that belong to the 10x10 games, checked by playing the moves."""

from tests.commentary.checker import VALUES, ends, kind, xy


def house(board, side):
    return {s for s, p in board.pieces.items() if p.lower() in "kqoi" and p.isupper() == side}


def crowned(board):
    """The squares on which the last move turned an heir into the right monarch."""
    before, title = board.previous, {"O": "K", "I": "Q", "o": "k", "i": "q"}
    origin, target = ends(board.last) if board.last != "0000" else (None, None)
    heirs = {target if s == origin else s: p for s, p in before.pieces.items() if p in title}
    return {s for s, p in heirs.items() if board.pieces.get(s) == title[p]}


@kind("house")
def whole_house(board, claim):
    assert board.variant == "succession"
    assert set(claim["squares"]) == house(board, claim["side"] == "white")
    assert "".join(board.pieces[each] for each in claim["squares"]) == claim["pieces"]


@kind("crowning")
def crowning(board, claim):
    assert board.previous.pieces[ends(board.last)[1]] == claim["fallen"] in "KQkq"
    assert crowned(board) == set(claim["squares"])


@kind("coronation")
def coronation(board, claim):
    assert crowned(board) == set(claim["squares"]) and claim["squares"]
    assert board.fullmove == claim["move"] and board.white_to_move
    assert not set("OIoi") & set(board.pieces.values())


@kind("coronation-ahead")
def coronation_ahead(board, claim):
    """Both sides pass until then, and any heirs must last exactly that long."""
    heirs = set("OIoi") & set(board.pieces.values())
    assert board.fullmove < claim["move"]
    while board.fullmove < claim["move"]:
        assert heirs <= set(board.pieces.values())
        board = board.play("0000")
    assert not heirs & set(board.pieces.values())


@kind("no-successor")
def no_successor(board, claim):
    assert board.previous.pieces[claim["squares"][0]] in "KQkq" and not crowned(board)
    assert ends(board.last)[1] == claim["squares"][0]


@kind("heir-taken")
def heir_taken(board, claim):
    (square,) = claim["squares"]
    assert board.previous.pieces[square] == claim["piece"] in "OIoi"
    assert ends(board.last)[1] == square and not crowned(board)


@kind("successor")
def successor(board, claim):
    monarch, heir = claim["squares"]
    family = {board.pieces[s].lower(): s for s in house(board, board.side(monarch))}
    own, other = "oi" if board.pieces[monarch] in "Kk" else "io"
    assert board.pieces[monarch] in "KQkq" and heir == family.get(own, family.get(other))
    assert own in family or "heirs" not in board.rules


@kind("across")
def across(board, claim):
    (square,) = claim["squares"]
    assert (xy(square)[1] >= board.size // 2) == board.side(square)


@kind("monarch-offered")
def monarch_offered(board, claim):
    (square,) = claim["squares"]
    assert board.pieces[square] in "KQkq" and any(ends(m)[1] == square for m in board.legal())
    assert VALUES.get(board.previous.pieces.get(square, "").lower(), 0) < VALUES["k"]


@kind("no-check")
def no_check(board, claim):
    king, attacker = claim["squares"]
    assert board.pieces[king] in "Kk" and len(house(board, board.side(king))) > 1
    assert attacker in board.attackers(king, not board.side(king)) and not board.in_check()


@kind("last-monarch-checked")
def last_monarch_checked(board, claim):
    assert house(board, board.white_to_move) == set(claim["squares"]) and board.in_check()


@kind("pinned-to-last")
def pinned_to_last(board, claim):
    monarch, pinned, last = claim["squares"]
    assert house(board, board.side(last)) == {last} and board.side(monarch) != board.side(last)
    assert board.side(pinned) == board.side(last) and last not in board.attacks(monarch)
    assert last in board.attacks(monarch, through=pinned)


@kind("lone-monarch")
def lone_monarch(board, claim):
    monarch, refuge = claim["squares"]
    side = board.side(monarch)
    hunters = [p.lower() for p in board.pieces.values() if p.isupper() != side]
    assert len(hunters) == len(board.pieces) - 1 and monarch + refuge in board.legal()
    assert any(board.attackers(each, not side) for each in board.between(monarch, refuge))


@kind("dead-ending")
def dead_ending(board, claim):
    monarch, *hunters = claim["squares"]
    assert {monarch, *hunters} == set(board.pieces) and len(hunters) < 5
    assert all(board.side(each) != board.side(monarch) for each in hunters)


@kind("en-passant")
def en_passant(board, claim):
    target, victim = claim["squares"]
    assert ends(board.last)[1] == target and target not in board.previous.pieces
    assert board.previous.pieces[victim] in "Pp" and victim not in board.pieces


@kind("out-of-reach")
def out_of_reach(board, claim):
    scientist, piece = claim["squares"]
    assert board.pieces[scientist] in "Ss" and board.side(scientist) != board.side(piece)
    assert not set(board.between(scientist, piece)) & set(board.pieces)
    assert piece not in board.attacks(scientist)
