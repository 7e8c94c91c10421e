import pickle

import pytest

from succession_chess.pgn import PgnError, parse_game, parse_line
from succession_chess.rules import Position
from tests.support import DATA

MISPRINT = (DATA / "cases" / "succession-misprint.pgn").read_text()


def error_of(text):
    with pytest.raises(PgnError) as caught:
        parse_game(text)
    return caught.value


def repaired(text):
    notices = []
    game = parse_game(text, repair=True, notify=notices.append)
    return [node.san() for node in game.root.walk() if node.parent], list(map(str, notices))


def test_the_designers_misprint_has_five_repairs_the_nearest_first():
    error = pickle.loads(pickle.dumps(error_of(MISPRINT)))
    first, second, *others = map(str, error.suggestions)
    assert (first, second) == ("6...Bd9", "6...Be8")
    assert sorted(others) == ["6...Bh5", "6...Bj3", "7...Bh10"]
    assert (error.line, error.column) == (1, 68)


def test_the_error_speaks_the_readers_language_and_letters():
    error = error_of(MISPRINT)
    assert "6...Ad9 («Bd9»)" in error.text("es")
    assert "6...Сd9" in error.text("ru")
    assert "2.Пцd5 («Id5»)" in error_of("1. e5 e6 2. Id5").text("ru")


def test_repair_applies_the_best_and_says_so():
    moves, notices = repaired(MISPRINT)
    assert (len(moves), moves[11]) == (32, "Bd9")
    assert "column 57: repaired 6...Bd6 to 6...Bd9" in notices[-1]


@pytest.mark.parametrize(
    ("text", "best"),
    [
        ("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc7 dxc6", "4.Bxc6"),
        ("1. e4 e5 2. Cf4 Cc6 3. Cxe5", "2.Nf3 (“Cf3”)"),
        ("1. e4 e5 2. ♘f4 ♘c6 3. ♘xe5", "2.Nf3"),
        ("1. e2-e4 e7-e5 2. Ng1-f4", "2.Nf3"),
        ("1. e4 e5 2. Zz9 Nc6 3. Nxe5", "2.Nf3"),
        ("1. Nf3 a6 2. Nc3 a5 3. Nd4 a4 4. Nb5 a3 5. Nce4", "4.Ndb5"),
        ("1. e4 d5 2. exd5 c6 3. dxc6 a6 4. cxb7 a5 5. bxa8", "5.bxa8=Q"),
        ('[FEN "7k/P7/8/8/8/8/8/K7 w - - 0 1"] 1. a8 Kg7', "1.a8=Q+"),
    ],
)
def test_best_suggestion(text, best):
    assert str(error_of(text).suggestions[0]) == best


def test_among_equally_near_spellings_the_latest_move_comes_first():
    suggestions = error_of("1. e3 a6 2. e5").suggestions
    assert list(map(str, suggestions[:2])) == ["2.e4", "1.e4"]


def test_each_line_is_repaired_or_cut_with_its_own_notice():
    moves, notices = repaired("1. e4 (1. d4 Ke3 2. Ke5 Kh1) e5 2. Nf4 Nc6 3. Nxe5")
    assert moves == ["e4", "e5", "Nf3", "Nc6", "Nxe5", "d4"]
    assert "repaired 2.Nf4 to 2.Nf3" in notices[0]
    assert "loses 3 half-moves" in notices[1]


@pytest.mark.parametrize("prose", ["brilliant", "the best", "P-K4"])
def test_prose_is_never_turned_into_a_move(prose):
    assert repaired(f'[White "A"] 1. e4 {prose}')[0] == ["e4"]


def test_the_search_is_bounded(monkeypatch):
    played, after = [], Position.after
    monkeypatch.setattr(Position, "after", lambda *step: played.append(0) or after(*step))
    assert error_of("Nf3 Nf6 Ng1 Ng8 " * 500 + "Kh5 Kh4 Ka5").suggestions == ()
    assert len(played) < 120_000


def test_a_typed_line():
    start = Position.start("standard")
    assert [move.uci() for move in parse_line(start, "1.e4 e6 2.Cf3")] == ["e2e4", "e7e6", "g1f3"]
    for text, cause in [("1.e4 e6 2.Ke3", "2.Ke3: no king"), ("hello", "hello"), ("e4 (", "never")]:
        with pytest.raises(PgnError, match=cause):
            parse_line(start, text)
