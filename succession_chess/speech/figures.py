"""Results, scores, evaluations and ordinals, as players say them."""

import re

from succession_chess.speech.language import Language
from succession_chess.speech.reading_text import PAUSE, ReadingText

_ALONE = r"(?<![\w./½])(?<!\d[-–,:])"
_ENDED = r"(?![\w/½]|[-–:.,]\d)"
_HALF = r"(?:½|1/2|0?[.,]5)"
_POINTS = r"(?:\d{0,2}(?:½|(?:(?<=\d) )?1/2)|\d{1,4}(?:[.,]5)?)"  # "51/2" is often typed for 5½
_A_WORD = r"\b[^\W\d]+ "
_YEAR = r"(?!200)(1[1-9]|2\d)(\d\d)"

# Russian ordinals by their stems. Those with a stressed ending take -ой where the others take -ый.
_UNITS = "перв втор трет четвёрт пят шест седьм восьм девят"
_TEENS = "один две три четыр пят шест сем восем девят"
_TENS = "десят двадцат тридцат сороков пятидесят шестидесят семидесят восьмидесят девяност"
_STRESSED = ("втор", "шест", "седьм", "восьм", "сороков")
_ENDINGS = {"й": "ый", "я": "ая", "ю": "ую", "м": "ом", "го": "ого", "му": "ому", "е": "ое"}
_THIRD = {"ый": "ий", "ой": "ьей", "ая": "ья", "ую": "ью", "ым": "ьим"}


def say_results(draft: ReadingText, speaking: Language) -> None:
    """These go before the moves, since "0-0" is castling only where it is not a score."""

    def result(match: re.Match[str]) -> str:
        # After a word it is part of the sentence: "he leads 1-0".
        if draft.before(match.start(), _A_WORD):
            return speaking.word("one_nil" if match[0][0] == "1" else "nil_one")
        return PAUSE + speaking.word("white_wins" if match[0][0] == "1" else "black_wins")

    def level(match: re.Match[str]) -> str | None:
        is_score = draft.before(match.start(), speaking.context["before_a_score"])
        return speaking.word("nil_nil") if is_score or ":" in match[0] else None

    def draw(match: re.Match[str]) -> str:
        pause = "" if draft.before(match.start(), _A_WORD) else PAUSE
        return pause + speaking.word("draw")

    draft.rewrite(rf"{_ALONE}(?:1 ?[-–—] ?0|0 ?[-–—] ?1|1:0|0:1){_ENDED}", result)
    draft.rewrite(rf"{_ALONE}{_HALF} ?[-–—:] ?{_HALF}{_ENDED}", draw)
    draft.rewrite(rf"{_ALONE}0[-–—:]0{_ENDED}", level)


def say_figures(draft: ReadingText, speaking: Language) -> None:
    def points(text: str) -> str:
        whole, half = re.subn("½| ?1/2|[.,]5$", "", text)
        if not half:
            return re.sub(_YEAR, _english_year, text) if speaking.code == "en" else text
        if not whole.strip("0"):
            return speaking.word("half")
        return speaking.word("and_a_half", whole=whole)

    def score(match: re.Match[str]) -> str:
        key = "out_of" if "/" in match[2] else "score"
        return speaking.word(key, one=points(match[1]), other=points(match[3]))

    def mate(match: re.Match[str]) -> str:
        if draft.before(match.start(), speaking.context["before_a_number"]) or len(match[1]) > 2:
            return speaking.word("number", number=match[1])
        return speaking.word("black_mates_in" if "-" in match[0] else "mate_in", moves=match[1])

    def evaluation(match: re.Match[str]) -> str:
        return f"{speaking.word('plus' if match[1] == '+' else 'minus')} {match[2]}"

    draft.rewrite(rf"{_ALONE}({_POINTS})([-–])({_POINTS}){_ENDED}", score)
    no_score = rf"24/7|\d{{0,2}}1/2{_ENDED}(?! ?/)"
    draft.rewrite(rf"{_ALONE}(?!{no_score})({_POINTS})( ?/ ?)(\d\d?){_ENDED}", score)
    draft.rewrite(rf"\d*½|{_ALONE}(?:\d\d? ?)?1/2{_ENDED}", lambda match: points(match[0]))
    draft.rewrite(r"(?<![\w#])(?:[-+]?#[-+]?|[-+]M)(\d+)\b", mate)
    draft.rewrite(rf"{_ALONE}[-+]?0[.,]00(?:/\d+)?{_ENDED}", "0")
    # A depth may follow: "+0.35/22".
    draft.rewrite(r"(?<![\w+–-])([-–+])(\d+[.,]\d+|\d+)(?:(?<=[.,]\d\d)/\d+)?", evaluation)
    draft.rewrite(r"№ ?(\d+)", lambda match: speaking.word("number", number=match[1]))
    if speaking.code == "en":
        draft.rewrite(rf"{_ALONE}(?<!\$){_YEAR}(?=s?{_ENDED})", _english_year)
    if speaking.code == "ru":
        endings = "|".join(_ENDINGS)
        draft.rewrite(rf"{_ALONE}([1-9]\d?)-([аоуы]?(?:{endings}))\b", _russian_ordinal)


def _english_year(match: re.Match[str]) -> str:
    """Years and ratings are said in pairs: "eighteen fifty-eight"."""
    hundreds, rest = match.groups()
    return f"{hundreds} {'hundred' if rest == '00' else re.sub('^0', 'oh ', rest)}"


def _russian_ordinal(match: re.Match[str]) -> str:
    """ "на 14-м ходу", "по 7-й горизонтали"."""
    tens, units = divmod(int(match[1]), 10)
    if tens == 1 and units:
        lead, stem = "", f"{_TEENS.split()[units - 1]}надцат"
    else:
        lead = f"{tens}0 " if tens and units else ""
        stem = _UNITS.split()[units - 1] if units else _TENS.split()[tens - 1]
    ending = _ENDINGS.get(match[2], match[2])
    following = match.string[match.end() : match.end() + 20]
    if ending == "ый" and (stem in _STRESSED or re.match(r" \w+[иеы]\b", following)):
        ending = "ой"
    if ending == "ом" and re.match(r" \w+ом\b", following):
        ending = "ым"
    if stem == "трет":
        ending = _THIRD.get(ending, f"ье{ending[1:]}")
    return lead + stem + ending
