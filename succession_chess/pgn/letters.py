"""What each move text of one game means, in one language's piece letters."""

from collections.abc import Iterable

from succession_chess.messages import Message, Translatable
from succession_chess.pgn.draft import Written
from succession_chess.pgn.errors import Quoted
from succession_chess.pgn.game import move_number
from succession_chess.pgn.syntax import DESCRIPTIVE, compiled
from succession_chess.rules import WHITE, Move, Position, san, spelling
from succession_chess.rules.explain import why_illegal
from succession_chess.rules.notation import Spelled, translate_san
from succession_chess.rules.squares import file_of, place_name, square_name

Step = tuple[Move, Position]
"""A move, and the position after it."""


class Letters:
    def __init__(self, notation: str, texts: Iterable[str]) -> None:
        self.notation = notation
        exact = {text: spelling.exact(text, notation) for text in texts}
        odd = [text for text, meaning in exact.items() if not meaning]
        self.oddities = len(odd)
        """How many of the texts are not well spelt in these letters."""
        # Who types nf3 may mean a bishop by bxc3, and who types E4 a pawn by Bxc3.
        initials = [text[0] for text in odd if _is_careless(text, notation)]
        doubts_upper = any(initial.isupper() for initial in initials)
        doubts_lower = any(not initial.isupper() for initial in initials)
        self.meanings: dict[str, tuple[spelling.Spelling, ...]] = {}
        for text, meaning in exact.items():
            is_doubted = doubts_upper if text[0].isupper() else doubts_lower
            if meaning and not is_doubted:
                self.meanings[text] = (meaning,)
            else:
                self.meanings[text] = spelling.loose(text, notation, capital_files=doubts_upper)

    def agree_with_english(self) -> bool:
        """Whether the choice of these letters made no difference, as in a game of pawn moves."""
        return self.notation == "en" or self.meanings == Letters("en", self.meanings).meanings

    def step(self, position: Position, written: Written) -> Step | None:
        """The one legal move that the text can mean, if there is exactly one."""
        if written.by_black and position.turn == WHITE:
            return None
        meanings = self.meanings[written.text]
        if len(meanings) == 1:  # nearly always
            steps = san.outcomes(position, meanings[0])
        else:
            steps = self.steps(position, written.text)
        return steps[0] if len(steps) == 1 else None

    def is_word(self, written: Written) -> bool:
        """Whether the text is prose rather than a misspelt move."""
        text = written.text
        is_prose = len(text) > 3 and not any(map(str.isdigit, text))
        return not self.meanings[text] and (is_prose or _is_descriptive(text))

    def reason(self, position: Position, written: Written) -> Translatable:
        """Why `step` finds none."""
        meanings = self.meanings[written.text]
        if not meanings and _is_descriptive(written.text):
            return Message("pgn.descriptive")
        if not meanings:
            return Message("pgn.bare_word" if self.is_word(written) else "rules.not_a_move")
        if written.by_black and position.turn == WHITE:
            return Message("pgn.whites_turn")
        if len(steps := self.steps(position, written.text)) > 1:
            squares = ", ".join(sorted(square_name(move.origin) for move, _ in steps))
            return Message("rules.ambiguous", squares=squares)
        if len(meanings) == 1:
            return why_illegal(position, meanings[0])
        return Message("pgn.no_such_move")

    def quote(self, position: Position, written: Written) -> Translatable:
        """The move as written, legal or not, for a message."""
        number, meanings = move_number(position), self.meanings[written.text]
        if written.by_black and position.turn == WHITE:
            number = f"{written.number or position.fullmove}..."
        if len(meanings) != 1:
            return Message("pgn.quoted", text=written.text)
        return Quoted(Spelled(_in_english(meanings[0], written.text), number), written.text)

    def spell(self, position: Position, move: Move) -> Quoted:
        text = position.san(move)
        return Quoted(Spelled(text, move_number(position)), translate_san(text, self.notation))

    def steps(self, position: Position, text: str) -> list[Step]:
        """Every legal move that the text can mean."""
        meanings = self.meanings[text]
        return list({step for each in meanings for step in san.outcomes(position, each)})


def _is_descriptive(text: str) -> bool:
    return bool(compiled(DESCRIPTIVE).match(text))


def _is_careless(text: str, notation: str) -> bool:
    """Whether the text is a move only if its case is changed."""
    in_one_case = text.islower() or text.isupper()
    return in_one_case and not text.isalpha() and bool(spelling.loose(text, notation))


def _in_english(meaning: spelling.Spelling, typed: str) -> str:
    kind, file, rank, target, promotion, wing = meaning
    if target is None:
        return wing or "--"
    if kind == "P" and rank is None and file == file_of(target):
        file = None
    link = next((sign for sign in "x-" if sign in spelling.plain(typed)), "")
    move = kind.strip("P") + place_name(file, rank) + link + square_name(target)
    return f"{move}={promotion}" if promotion else move
