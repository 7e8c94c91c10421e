"""Numeric annotation glyphs (NAGs), and the symbols that people print and type for them."""

import re
from functools import cache

from succession_chess.pgn.syntax import DASH

JUDGEMENTS = frozenset(range(1, 7))
"""The glyphs that judge the move itself, and are printed right after it: ! ? !! ?? !? ?!"""

_SYMBOLS = {
    "!": (1,),
    "?": (2,),
    "!!": (3,),
    "??": (4,),
    "!?": (5,),
    "?!": (6,),
    "□": (7, 8),
    "✗": (9,),
    "=": (10, 11, 12, 144),
    "∞": (13,),
    "⩲": (14,),
    "⩱": (15,),
    "±": (16,),
    "∓": (17,),
    "+−": (18, 20),
    "−+": (19, 21),
    "⨀": (22, 23),
    "○": (26, 27, 24, 25, 28, 29, 238),
    "⟳": (32, 33, 30, 31, 34, 35),
    "↑": (36, 37, 38, 39),
    "→": (40, 41),
    "=/∞": (44, 45, 46, 47),
    "⊞": (241, *range(48, 54)),
    "≫": (242, *range(54, 60)),
    "≪": (243, *range(60, 66)),
    "⇆": (132, 133, 130, 131, 134, 135),
    "⨁": (138, 139, 136, 137),
    "∆": (140,),
    "∇": (141,),
    "⌓": (142,),
    "≤": (143,),
    "RR": (145,),
    "N": (146,),
    # ChessPad numbered the Informant's other signs from 239, and Scid some of them from 147.
    "⇔": (239, 149),
    "⇗": (240, 150),
    "×": (244, 147),
    "⊥": (245, 148),
    "□□": (246, 151, 152),
    "□■": (247, 153),
    "■■": (248, 154),
    "○○": (249,),
    "○·○": (250,),
    "⦂": (251,),
    "♂": (252,),
    "≻": (253,),
    "⌊": (254,),
    "⌋": (255,),
}
_BY_NUMBER = {nag: text for text, nags in _SYMBOLS.items() for nag in nags}
_ALSO_TYPED = {
    3: "‼",
    4: "⁇",
    5: "⁉",
    6: "⁈",
    7: "™",
    10: "==",
    13: "~ ~~ ÷",
    14: "+= +/= ²",
    15: "=+ =/+ ³",
    16: "+/-",
    17: "-/+ µ",
    18: "+- +--",
    19: "-+ --+",
    22: "⊙",
    36: "ƒ",
    40: "‚",
    44: "=∞ ∞= ~= =~ ©",
    132: "⇄ <=> „",
    138: "⊕",
    140: "Δ",
    142: ">= >/= ≥ ¹",
    143: "<= </= ‹",
    146: "TN",
    201: "D",
}

TYPED = {text.replace("−", "-"): nags[0] for text, nags in _SYMBOLS.items()} | {
    text: nag for nag, texts in _ALSO_TYPED.items() for text in texts.split()
}
"""The glyph that each typed symbol stands for. Every dash is a hyphen here."""


@cache
def pattern() -> str:
    """What matches any typed symbol."""
    return "|".join(
        re.escape(text).replace(r"\-", DASH) + (r"(?!\w)" if text.isalpha() else "")
        for text in sorted(TYPED, key=len, reverse=True)
    )


def typed(text: str) -> int:
    """The glyph of a text that matches `pattern`."""
    return TYPED[re.sub(DASH, "-", text)]


def symbol(nag: int) -> str:
    """How the glyph is printed, or nothing if it has no symbol."""
    return _BY_NUMBER.get(nag, "")
