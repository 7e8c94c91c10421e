"""A fact checker for English narration. It reads sentences and FENs, not the narrator.

A sentence that matches no claim below is an error, so new wording must be taught to it.
"""

import re
from typing import NamedTuple

KINDS = dict(zip(
    ["king", "queen", "prince", "princess", "scientist", "rook", "bishop", "knight", "pawn"],
    "KQOISRBNP", strict=True,
))  # fmt: skip
_KIND = "|".join(sorted(KINDS, key=len, reverse=True))
_SLOTS = {
    **dict.fromkeys(("a", "b"), rf"the (?:white |black )?(?:{_KIND})"),
    **dict.fromkeys(("side", "other"), "white|black"),
    **dict.fromkeys(("n", "m", "count"), r"\d+"),
    **dict.fromkeys(("was", "now"), r"[+−]?[\d.]+?"),
    "kind": _KIND,
    "sq": r"[a-j]\d+",
    "san": r"\d+\.\S+",
    "he": "he|she|his|her|him",
}


def board_of(position):
    """The pieces by their squares' names."""
    board = {}
    for rank, row in enumerate(reversed(position.fen().split()[0].split("/")), 1):
        row = re.sub(r"\d+", lambda run: "." * int(run[0]), row)
        board |= {
            f"{file}{rank}": p for file, p in zip("abcdefghij", row, strict=False) if p != "."
        }
    return board


def side_of(piece):
    return "white" if piece.isupper() else "black"


def is_(phrase, piece):
    *color, kind = phrase.split()[1:]
    return bool(piece) and KINDS[kind] == piece.upper() and color in ([], [side_of(piece)])


class Moment(NamedTuple):
    """A half-move of a game, as two boards and what the record says."""

    nodes: list
    ply: int
    tags: dict
    variant: str

    @property
    def node(self):
        return self.nodes[self.ply]

    @property
    def before(self):
        return board_of(self.nodes[self.ply - 1].position)

    @property
    def after(self):
        return board_of(self.node.position)

    @property
    def waiting(self):
        return "white" if self.node.position.fen().split()[1] == "w" else "black"

    @property
    def mover(self):
        return "black" if self.waiting == "white" else "white"

    @property
    def number(self):
        return int(self.nodes[self.ply - 1].position.fen().split()[5])

    @property
    def squares(self):
        return re.findall(r"[a-j]\d+", self.node.move.uci())

    @property
    def lost(self):
        """The square and the piece that the waiting side has just lost."""
        theirs = [(s, p) for s, p in self.before.items() if side_of(p) == self.waiting]
        gone = [
            (s, p)
            for s, p in theirs
            if s not in self.after or side_of(self.after[s]) != self.waiting
        ]
        return gone[0] if gone else (None, None)

    def at(self, ply):
        return self._replace(ply=ply)

    def house(self, side, board=None):
        return [
            p for p in (board or self.after).values() if p.upper() in "KQOI" and side_of(p) == side
        ]

    def attacked(self, square):
        """Whether the mover attacks it."""
        board = self.after
        for origin, piece in board.items():
            across, up = ord(square[0]) - ord(origin[0]), int(square[1:]) - int(origin[1:])
            far, kind = max(abs(across), abs(up)), piece.upper()
            straight, slanted = not (across and up), abs(across) == abs(up)
            if side_of(piece) != self.mover or not far:
                continue
            reach = {"K": 9 if self.variant == "succession" else 1, "O": 1, "I": 1, "S": 3}
            if kind == "N":
                hits = abs(across * up) == 2
            elif kind == "P":
                hits = (abs(across), up) == (1, 1 if piece == "P" else -1)
            else:
                between = (
                    f"{chr(ord(origin[0]) + across * n // far)}{int(origin[1:]) + up * n // far}"
                    for n in range(1, far)
                )
                aligned = (straight and kind != "B") or (slanted and kind != "R")
                hits = aligned and far <= reach.get(kind, 9) and not set(between) & set(board)
            if hits:
                return True
        return False

    @property
    def checked(self):
        royals = "KQOI" if self.variant == "succession" else "K"
        own = [
            s for s, p in self.after.items() if p.upper() in royals and side_of(p) == self.waiting
        ]
        return own[0] if len(own) == 1 and self.attacked(own[0]) else None

    @property
    def is_last(self):
        return self.ply == len(self.nodes) - 1


def moved(at, a=None, sq=None, side=None, san=None):
    number = f"{at.number}{'.' if at.mover == 'white' else '...'}"
    return (
        (not a or is_(a, at.before[at.squares[0]]))
        and sq in (None, *at.squares[1:])
        and side in (None, at.mover)
        and san in (None, (number + at.node.san()).lower())
    )


def opened(at, **said):
    return at.ply == 1 and at.number == 1 and at.mover == "white" and moved(at, **said)


def castled(at, **said):
    return len(set(at.before) - set(at.after)) == 2 and not at.lost[0] and moved(at, **said)


def passed(at, side):
    return at.node.move.uci() == "0000" and side == at.mover


def took(at, a=None, b=None, sq=None, side=None, other=None):
    where, victim = at.lost
    return (
        bool(victim)
        and (not b or is_(b, victim))
        and sq in (None, where)
        and other in (None, at.waiting)
        and moved(at, a=a, side=side)
    )


def took_first(at, **said):
    return len(at.before) == (32 if at.variant == "standard" else 40) and took(at, **said)


def took_monarch(at, **said):
    return took(at, **said) and at.lost[1].upper() in "KQ"


def took_heir(at, he=None, **said):
    return took(at, **said) and at.lost[1].upper() in {"he": "O", "she": "I", None: "OI"}[he]


def heirless(at, other, he=None):
    fell = took(at, other=other) and at.lost[1].upper() in {"his": "K", "her": "Q", None: "KQ"}[he]
    return fell and not set("OIoi") & set(at.house(other, at.before))


def crowned(at, a, kind, sq):
    heir, monarch = at.before.get(sq, ""), at.after.get(sq, "")
    return (
        is_(a, heir)
        and heir + monarch in ("OK", "IQ", "ok", "iq")
        and monarch.upper() == KINDS[kind]
    )


def coronation(at, n):
    heirs = [set("OIoi") & set(board.values()) for board in (at.before, at.after)]
    return int(n) == 60 == at.number + 1 and at.mover == "black" and heirs[0] and not heirs[1]


def offered(at, a, sq, side=None):
    own = is_(a, at.after.get(sq)) and side_of(at.after[sq]) == at.mover
    blunder = {2, 4} & set(at.node.glyphs)
    return own and moved(at, side=side) and took(at.at(at.ply + 1), sq=sq) and not blunder


def promoted(at, kind, **said):
    pawn, new = at.before[at.squares[0]], at.after[at.squares[1]]
    return pawn in "Pp" and new.upper() == KINDS[kind] and moved(at, **said)


def alone(at, a, sq, side=None, he=None):
    piece = at.after.get(sq)
    genders = {"his": "K", "him": "K", "her": "Q", None: "KQ"}
    return (
        at.variant == "succession"
        and is_(a, piece)
        and at.house(side or side_of(piece)) == [piece]
        and piece.upper() in genders[he]
    )


def in_check(at, a, sq):
    return at.checked == sq and is_(a, at.after[sq])


def last_in_check(at, **said):
    return alone(at, **said) and in_check(at, **said)


def hunted(at, count, **said):
    run = [at.at(ply).checked for ply in range(at.ply, 0, -2)] + [None]
    return in_check(at, **said) and run.index(None) >= int(count) >= 3


def swung(at, side, was, now):
    scores = [at.nodes[ply].evaluation.centipawns / 100 for ply in (at.ply - 1, at.ply)]
    said = [float(text.replace("−", "-")) for text in (was, now)]
    close = all(
        abs(a - b) <= (0.5 if abs(a) > 9.9 else 0.051) for a, b in zip(scores, said, strict=True)
    )
    return close and (scores[1] - scores[0]) * (1 if side == "white" else -1) > 1


def mate_shown(at, side):
    return (at.node.evaluation.mate or 0) * (1 if side == "white" else -1) > 0


def mate_gone(at, side):
    return mate_shown(at.at(at.ply - 1), side) and not mate_shown(at, side)


def captures(at, n, m, count):
    plies = [at.at(ply) for ply in range(1, at.ply + 1)]
    within = [each for each in plies if int(n) <= each.number <= int(m)]
    whole = len(within) == 2 * (int(m) - int(n) + 1)
    return whole and sum(len(each.before) - len(each.after) for each in within) == int(count)


def stuck(at):
    return at.is_last and not at.node.position.legal_moves()


def mated(at, side, **said):
    return stuck(at) and side == at.mover and in_check(at, **said)


CLAIMS = {
    opened: [
        "<side> opens with <san>.",
        "the game begins with <san>.",
        "<a> makes the first move, to <sq>.",
    ],
    moved: [
        "<a> goes to <sq>.",
        "<side> plays <san>.",
        "now <a> comes to <sq>.",
        "the game goes on with <san>.",
    ],
    castled: ["<a> castles.", "<side> castles, and <a> lands on <sq>."],
    passed: ["<side> passes."],
    took: [
        "<a> takes <b> on <sq>.",
        "<a> captures <b> on <sq>.",
        "on <sq>, <a> removes <b>.",
        "<side> accepts: <a> takes on <sq>.",
        "the offer is accepted, and <b> leaves the board.",
        "<a> takes what is offered on <sq>.",
    ],
    took_first: [
        "first blood: <a> takes <b> on <sq>.",
        "<side> strikes first, and <b> falls on <sq>.",
        "the first to fall is <b>, on <sq>.",
    ],
    took_monarch: [
        "<b> falls on <sq>, taken by <a>.",
        "<a> strikes down <b> on <sq>.",
        "the reign of <b> ends on <sq>.",
        "<other> loses <b> on <sq>.",
    ],
    took_heir: [
        "<b> falls on <sq>, and will never reign.",
        "<a> takes <b> on <sq>: one heir fewer for <other>.",
        "no crown for <b>: <he> is taken on <sq>.",
    ],
    heirless: ["<other> has no heir left to crown.", "<other> has no heir to take <he> place."],
    crowned: [
        "at once <a> is crowned <kind> on <sq>.",
        "the crown passes on: <a> becomes <kind> on <sq>.",
        "on <sq>, <a> takes the throne. long live the <kind>!",
    ],
    coronation: [
        "move <n> is here, and with it the coronation: every heir is crowned.",
        "the coronation: from move <n>, no heir is left without a crown.",
    ],
    offered: [
        "a sacrifice: <side> offers <a> on <sq>.",
        "<side> gives up <a> on <sq>.",
        "<a> is left to be taken on <sq>.",
    ],
    promoted: [
        "<a> reaches <sq> and becomes a <kind>.",
        "promotion on <sq>: <side> has a new <kind>.",
        "the long march of <a> ends on <sq>, as a <kind>.",
    ],
    alone: [
        "<a> on <sq> is now the last of <he> house, and can be checked.",
        "of the house of <side>, only <a> on <sq> is left. now there can be check.",
        "<a> reigns alone on <sq>, with no one to follow <he>.",
    ],
    in_check: ["check! now <a> on <sq> is under attack.", "<a> is in check on <sq>."],
    last_in_check: ["the last monarch is hunted: <a> stands in check on <sq>."],
    hunted: [
        "that makes <count> checks in a row: <a> finds no rest on <sq>.",
        "the hunt is on: <a>, on <sq>, has had <count> checks in a row.",
    ],
    swung: [
        "the evaluation swings towards <side>, from <was> to <now>.",
        "<side> gains ground: the evaluation goes from <was> to <now>.",
        "that is good news for <side>: <was> has become <now>.",
    ],
    mate_shown: [
        "the analysis now shows a forced mate for <side>.",
        "from here, says the analysis, <side> can force mate.",
    ],
    mate_gone: [
        "the analysis no longer shows a forced mate for <side>.",
        "the forced mate that <side> had is gone from the analysis.",
    ],
    (lambda at, n, m: captures(at, n, m, 0)): [
        "from move <n> to move <m>, nothing is taken.",
        "the armies manoeuvre: moves <n> to <m> pass without a capture.",
        "not one piece falls in moves <n> to <m>.",
    ],
    (lambda at, n, m: captures(at, n, m, 1)): [
        "moves <n> to <m> bring a single capture.",
        "from move <n> to move <m>, there is only one capture.",
    ],
    captures: [
        "moves <n> to <m> bring <count> captures.",
        "the ranks grow thinner: <count> captures from move <n> to move <m>.",
    ],
    mated: [
        "checkmate: <a> has no escape on <sq>, and <side> wins.",
        "<a> is mated on <sq>. the game goes to <side>.",
    ],
    (lambda at, side: stuck(at) and side == at.waiting and not at.checked): [
        "stalemate: <side> has no legal move.",
        "<side> cannot move, and is not in check: stalemate.",
    ],
    (lambda at, side: at.is_last and at.tags["Result"] == ("1-0" if side == "white" else "0-1")): [
        "here the game ends, and <side> wins.",
        "the game is over: victory goes to <side>.",
    ],
    (lambda at: at.is_last and at.tags["Result"] == "1/2-1/2"): [
        "the game ends in a draw.",
        "neither side wins: it is a draw.",
    ],
    (lambda at, side: at.is_last and side == at.waiting and at.tags["Result"] == "*"): [
        "here the record ends, with <side> to move.",
        "the record stops here, and it is <side>’s turn.",
    ],
}
_PATTERNS = [
    (
        re.compile(re.sub(r"<(\w+)>", lambda m: f"(?P<{m[1]}>{_SLOTS[m[1]]})", re.escape(form))),
        claim,
    )
    for claim, forms in CLAIMS.items()
    for form in forms
]


def judge(sentence, at):
    """The claim that a sentence makes, and whether it holds."""
    for pattern, claim in _PATTERNS:
        if match := pattern.fullmatch(sentence.lower()):
            return claim, bool(claim(at, **match.groupdict()))
    raise AssertionError(f"unknown sentence: {sentence}")
