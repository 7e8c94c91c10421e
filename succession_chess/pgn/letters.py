"""What each move text of one game means, in one language's piece letters."""

from collections.abc import Iterable

from succession_chess.messages import Message, Translatable
from succession_chess.pgn.draft import Written
from succession_chess.pgn.errors import Quoted
from succession_chess.pgn.game import move_number
from succession_chess.rules import WHITE, Move, MoveError, Position, san, spelling
from succession_chess.rules.notation import Spelled, translate_san
from succession_chess.rules.squares import FILES, file_of, square_name


class Letters:
    def __init__(self, notation: str, texts: Iterable[str]) -> None:
        self.notation = notation
        exact = {text: spelling.exact(text, notation) for text in texts}
        odd = [text for text, meaning in exact.items() if not meaning]
        self.oddities = len(odd)
        """How many of the texts are not well spelt in these letters."""
        self.meanings: dict[str, tuple[spelling.Spelling, ...]]
        # Who types nf3 may mean a bishop by bxc3: then no letter's case is trusted.
        if any(_is_careless(text, notation) for text in odd):
            self.meanings = {text: spelling.loose(text, notation) for text in exact}
        else:
            self.meanings = {
                text: (meaning,) if meaning else spelling.loose(text, notation)
                for text, meaning in exact.items()
            }

    def move(self, position: Position, written: Written) -> Move | None:
        """The one legal move that the text can mean, if there is exactly one."""
        if written.by_black and position.turn == WHITE:
            return None
        moves = self._matches(position, written.text)
        return moves[0] if len(moves) == 1 else None

    def reason(self, position: Position, written: Written) -> Translatable:
        """Why `move` finds none."""
        meanings = self.meanings[written.text]
        if not meanings:
            is_word = written.text.rstrip(".:").isalpha() and len(written.text) > 2
            return Message("pgn.bare_word" if is_word else "rules.not_a_move")
        if written.by_black and position.turn == WHITE:
            return Message("pgn.whites_turn")
        if len(moves := self._matches(position, written.text)) > 1:
            squares = ", ".join(sorted(square_name(move.origin) for move in moves))
            return Message("rules.ambiguous", squares=squares)
        try:
            san.resolve(position, meanings[0]) if len(meanings) == 1 else None
        except MoveError as error:
            return error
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

    def _matches(self, position: Position, text: str) -> list[Move]:
        meanings = self.meanings[text]
        if len(meanings) == 1:
            return san.matches(position, meanings[0])
        return list({move: 0 for each in meanings for move in san.matches(position, each)})


def _is_careless(text: str, notation: str) -> bool:
    is_in_one_case = text.islower() or text.isupper()
    return is_in_one_case and text[-1].isdigit() and bool(spelling.loose(text, notation))


def _in_english(meaning: spelling.Spelling, typed: str) -> str:
    kind, file, rank, target, promotion, wing = meaning
    if target is None:
        return wing or "--"
    if kind == "P" and rank is None and file == file_of(target):
        file = None
    origin = ("" if file is None else FILES[file]) + ("" if rank is None else str(rank + 1))
    link = next((sign for sign in "x-" if sign in spelling.plain(typed)), "")
    return kind.strip("P") + origin + link + square_name(target) + (promotion and f"={promotion}")
