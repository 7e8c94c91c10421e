"""Numeric annotation glyphs (NAGs), and the symbols that people print and type for them."""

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
    "=": (10, 11, 12),
    "∞": (13,),
    "⩲": (14,),
    "⩱": (15,),
    "±": (16,),
    "∓": (17,),
    "+−": (18, 20),
    "−+": (19, 21),
    "⨀": (22, 23),
    "○": (26, 27),
    "⟳": (32, 33),
    "↑": (36, 37),
    "→": (40, 41),
    "=/∞": (44, 45),
    "⇆": (132, 133),
    "⨁": (138, 139),
    "∆": (140,),
    "∇": (141,),
    "⌓": (142,),
    "≤": (143,),
    "N": (146,),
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
    145: "RR",
    146: "TN",
    201: "D",
}

TYPED = {text.replace("−", "-"): nags[0] for text, nags in _SYMBOLS.items()} | {
    text: nag for nag, texts in _ALSO_TYPED.items() for text in texts.split()
}
"""The glyph that each typed symbol stands for. Every dash is a hyphen here."""


def symbol(nag: int) -> str:
    """How the glyph is printed, or nothing if it has no symbol."""
    return _BY_NUMBER.get(nag, "")
