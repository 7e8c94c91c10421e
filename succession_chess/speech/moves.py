"""Moves and squares in a paragraph, with their glyphs, as players say them."""

import re
from collections.abc import Iterable
from functools import cache

from succession_chess.pgn.glyphs import JUDGEMENTS, TYPED
from succession_chess.rules.notation import FIGURINES, NOTATIONS
from succession_chess.rules.pieces import piece_name
from succession_chess.speech.language import Language
from succession_chess.speech.reading_text import PAUSE, ReadingText

LOOKALIKES = str.maketrans("асе", "ace")
"""Russian text often has Cyrillic letters for these files."""

_MIXED_LETTERS = {"Kp": "K", "Kр": "K", "Кp": "K", "C": "B"}  # and Latin ones for these pieces
_FILE, _RANK = "[a-jасе]", "(?:10|[1-9])"
_SQUARE = _FILE + _RANK
_TAKES, _GOES = "xх×:", "-–—→"
_DOTS = r"(?:\.{2,4}|…)"
_NUMBER = rf"(?<![\w,])(?<!\d\.)\d{{1,3}}(?:\.? ?{_DOTS}|\.) ?|(?<![\w.]){_DOTS}"

# The glyphs that tell a listener something. The others are left to the screen.
_GLYPHS = {
    1: "good",
    2: "mistake",
    3: "brilliant",
    4: "blunder",
    5: "interesting",
    6: "dubious",
    7: "only_move",
    10: "equal",
    13: "unclear",
    14: "white_slightly_better",
    15: "black_slightly_better",
    16: "white_better",
    17: "black_better",
    18: "white_winning",
    19: "black_winning",
    22: "zugzwang",
    36: "initiative",
    40: "attack",
    44: "compensation",
    132: "counterplay",
    138: "time_trouble",
    146: "novelty",
}
_BEFORE_A_MOVE = {140: "idea", 142: "better"}
_STRIKING = (3, 4)
_SIGNS = {
    text: nag
    for text, nag in TYPED.items()
    if nag not in JUDGEMENTS and nag not in _BEFORE_A_MOVE and text not in ("„", "‚", "D")
}
_ONLY_SIGNS = "□ ∞ =/∞ ⩲ ⩱ ± ∓ +- -+ +/- -/+ += =+ +/= =/+ ⨀ ⇆ ∆ ⌓"  # nothing else in prose


def _any_of(texts: Iterable[str]) -> str:
    """A pattern for the longest that fits, with any dash for a hyphen."""
    longest_first = sorted(texts, key=len, reverse=True)
    return "|".join(re.escape(text).replace(r"\-", "[-–]") for text in longest_first)


_LONE_SIGN = (
    rf"(?<![-+=/])(?:{_any_of(_ONLY_SIGNS.split())})(?![-+=/]|(?<=[-+=])\d)|(?<=\()=(?=\))|^=$"
)
_SIGN = re.compile(_any_of(_SIGNS))


def say_moves(draft: ReadingText, speaking: Language, letters: str) -> None:
    """`letters` is the language of the pieces' letters. English ones and figurines also do."""
    found = list(filter(_is_move, _pattern(letters).finditer(draft.text)))
    for move in found:  # also before a move that is in the user's list
        draft.say(*move.span("number"), "")
    moves = [move for move in found if draft.is_free(*move.span("move"))]
    kinds = _kinds_in(moves, letters)
    runs: list[list[re.Match[str]]] = []
    for move in moves:
        between = draft.text[runs[-1][-1].end() : move.start()] if runs else "."
        if re.fullmatch(r" +(\d{1,3} )?", between):
            draft.say(runs[-1][-1].end(), move.start(), "")  # a number without its dot
            runs[-1].append(move)
        else:
            runs.append([move])
    for run in runs:
        for move in run:
            words = _words(draft, move, speaking, kinds, brief=len(run) > 2)
            pause = "" if move is run[-1] else PAUSE
            draft.say(*move.span("move"), f" {words}{pause}")
            _say_glyphs(draft, move, run, speaking)
    draft.rewrite(rf"{_SQUARE}(?P<it>-)(?=\w)", " ")  # "the e5-pawn"
    draft.rewrite(rf"{_SQUARE}(?P<it>/)", PAUSE)
    draft.rewrite(_LONE_SIGN, lambda sign: _glyph(TYPED[sign[0].replace("–", "-")], speaking))


def _is_move(move: re.Match[str]) -> bool:
    """Without a piece, two files are a pawn's capture only if they are neighbours: not "be4"."""
    origin = (move["origin"] or "").translate(LOOKALIKES)
    if move["piece"] or not origin or re.fullmatch(_SQUARE, origin):
        return True
    target = move["path"].lstrip(_TAKES + _GOES).translate(LOOKALIKES)
    return origin.isalpha() and (
        move["path"][0] in _TAKES or abs(ord(origin) - ord(target[0])) == 1
    )


def _words(
    draft: ReadingText,
    move: re.Match[str],
    speaking: Language,
    kinds: dict[str, str],
    *,
    brief: bool,
) -> str:
    """ "Nxg6+" is "knight takes g6, check". When `brief`, "knight to f3" is "knight f3"."""

    def name(letter: str) -> str:
        return piece_name(kinds[letter]).text(speaking.code)

    def place(text: str) -> str:
        text = text.translate(LOOKALIKES)
        return f"{speaking.file(text[0])} {text[1:]}".strip() if text[0].isalpha() else text

    if castling := move["castling"]:
        side = "long" if len(castling) > 3 else "short"
        is_verb = draft.before(move.start(), speaking.context["before_a_verb"])
        words = [speaking.word(f"castle_{side}" if is_verb else f"castles_{side}")]
    else:
        piece, origin = move["piece"], move["origin"] or ""
        words = [name(piece) if piece else "", place(origin) if origin else ""]
        for link, target in re.findall(rf"([{_GOES}{_TAKES}]?)({_FILE}\d*|.+)", move["path"]):
            if (link and link in _TAKES) or (origin.isalpha() and not piece):
                words.append(speaking.word("takes"))
            elif re.fullmatch(_SQUARE, origin):
                words.append(speaking.word("on_to"))
            elif origin or (piece and not brief):
                words.append(speaking.word("to"))
            words.append(name(target) if target in kinds else place(target))
            origin = target
        if move["promotion"]:
            words.append(speaking.word("promotes", piece=name(move["promotion"])))
    said = " ".join(filter(None, words))
    ending = {"+": "check", "†": "check", "++": "double_check", "#": "mate", "‡": "mate"}
    return f"{said}, {speaking.word(ending[move['check']])}" if move["check"] else said


def _say_glyphs(
    draft: ReadingText, move: re.Match[str], run: list[re.Match[str]], speaking: Language
) -> None:
    """Of a run of moves, only the first is judged, or a striking one; and the last is assessed."""
    glyph = move["glyph"]
    if glyph and not _is_punctuation(draft, move, run, speaking):
        nag = TYPED.get(glyph) or TYPED[glyph[:2]]
        said = _glyph(nag, speaking) if move is run[0] or nag in _STRIKING else ""
        # "Nf3?? Now the queen is lost" is two sentences.
        ends = _opens_sentence(draft, run[0]) and _capital_follows(move) and move is run[-1]
        draft.say(*move.span("glyph"), f"{said}." if ends else said)
    for sign in _SIGN.finditer(draft.text, *move.span("signs")):
        nag = _SIGNS[sign[0].replace("–", "-")]
        draft.say(*sign.span(), _glyph(nag, speaking) if move is run[-1] else "")


def _is_punctuation(
    draft: ReadingText, move: re.Match[str], run: list[re.Match[str]], speaking: Language
) -> bool:
    """Whether a ! or ? belongs to the sentence, as in "Why not 14.Nf3?" and "It falls on e4!"."""
    if move is not run[-1] or move["signs"] or move["glyph"] not in ("!", "?"):
        return False
    if _opens_sentence(draft, run[0]):
        return False
    at_end = move.end() == len(draft.text)
    if not (at_end or _capital_follows(move)):
        return False
    if move["glyph"] == "!":
        return at_end or not run[0]["number"]
    is_square = re.fullmatch(_SQUARE, move[0][:-1]) and len(run) == 1
    question = (
        rf"(?:(?:^|[.!?:,] )\W*(?:{speaking.context['question']})\b|¿)(?:[^.!?]|(?<=[\d.])\.)*"
    )
    return bool(is_square) or draft.before(run[0].start(), question)


def _opens_sentence(draft: ReadingText, move: re.Match[str]) -> bool:
    return draft.before(move.start(), r"(?:^|[.!?(])\W*")


def _capital_follows(move: re.Match[str]) -> bool:
    return move.string[move.end() : move.end() + 4].lstrip(' "“”«»¿¡)')[:1].isupper()


def _glyph(nag: int, speaking: Language) -> str:
    if nag in _BEFORE_A_MOVE:
        return f"{PAUSE}{speaking.word(_BEFORE_A_MOVE[nag])} "
    return f"{PAUSE}{speaking.word(_GLYPHS[nag])}{PAUSE}" if nag in _GLYPHS else ""


def _kinds_in(moves: list[re.Match[str]], letters: str) -> dict[str, str]:
    """The Spanish R is a king, unless the paragraph's other letters are English."""
    english, own = set(NOTATIONS["en"].values()), set(NOTATIONS[letters].values())
    used = {move["piece"] for move in moves}
    if used & (english - own) and not used & (own - english):
        return _kinds(letters) | _kinds("en")
    return _kinds(letters)


@cache
def _kinds(letters: str) -> dict[str, str]:
    """The kind of piece for each letter. The language's own letters win."""
    kinds = {each: kind for each, kind in FIGURINES.items() if each >= "♔"} | {"P": "P"}
    if letters == "ru":
        kinds |= _MIXED_LETTERS
    for notation in ("ru", "en", letters):
        kinds |= {letter: kind for kind, letter in NOTATIONS[notation].items()}
    return kinds


@cache
def _pattern(letters: str) -> re.Pattern[str]:
    piece, signs = _any_of(_kinds(letters)), _SIGN.pattern
    link, nought = f"[{_GOES}{_TAKES}]", "[O0Оo]"
    return re.compile(
        rf"(?P<number>{_NUMBER}|(?<!\w))(?P<move>"
        rf"(?:(?<![-–])(?P<castling>{nought}(?:[-–—]{nought}){{1,2}})(?![-–]\d|[.,]\d(?!\d*\.))|"
        rf"(?P<piece>{piece})?(?P<origin>{_SQUARE}|{_FILE}|{_RANK})?"
        rf"(?P<path>{link}?{_SQUARE}(?:{link}{_SQUARE})*|(?<=\w)x(?:{piece})|(?<=\b[a-j])x[a-j])"
        rf"(?:(?:[=/(]|(?<=[018]))(?P<promotion>{piece})(?:(?<=\(.)\))?)?)"
        r"(?P<check>\+\+(?![-–=])|[#†‡]|\+(?![-–=]|/[-–=]))?)(?!\w)"
        r"(?P<glyph>[!?]{1,3}|[‼⁇⁉⁈])?"
        # An arrow or an equals sign that leads on to something is not a glyph.
        rf"(?P<signs>(?: ?(?![→=] ?\w)(?:{signs})(?![\w])|\u2009(?:{signs}))*)"
    )
