import pickle

import pytest

from succession_chess.rules import (
    SQUARES,
    AmbiguousMoveError,
    FenError,
    IllegalMoveError,
    InvalidMoveError,
    Position,
)

EMPTY_RANKS = "/10" * 6


def after(variant, moves):
    position = Position.start(variant)
    for move in moves.split():
        position = position.play(move).after
    return position


@pytest.mark.parametrize(
    ("variant", "moves", "move", "reason"),
    [
        ("succession", "e5 e6 Nh3 Nc8 i3", "O-O-O", "the princess cannot castle: c10 is occupied"),
        ("succession", "g3 a8 Og2 a7", "O-O", "the prince cannot castle: the right to castle"),
        ("succession", "", "Sd3", "White has no scientist"),
        ("succession", "", "e6", "no pawn can reach e6 from e2"),
        ("standard", "", "Bc4", "the bishop on f1 is blocked on e2"),
        ("standard", "", "Nd2", "d2 is occupied by the mover's own pawn"),
        ("standard", "", "Nj3", "this board has no square j3"),
        ("standard", "", "exd3", "the pawn has nothing to capture on d3"),
        ("standard", "", "e4e5", "White has no piece on e4"),
        ("standard", "", "Ncd4", "White has no knight on the c-file"),
        ("standard", "", "e4=Q", "only a pawn on the last rank promotes"),
        ("standard", "e4 e5", "e5", "the pawn on e4 is blocked on e5"),
        ("standard", "e4 d5 Bb5+", "a6", "the king on e8 would be in check from the bishop on b5"),
        ("standard", "e4 d5 Bb5+", "--", "the king on e8 would be in check"),
        ("standard", "f3 e5 g4 Qh4#", "a3", "the game has already ended in checkmate"),
    ],
)
def test_an_illegal_move_says_why(variant, moves, move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        after(variant, moves).play(move)


def test_castling_across_an_attack_names_the_square():
    with pytest.raises(IllegalMoveError, match="the king cannot castle: f1 is attacked"):
        after("standard", "g3 b6 Bg2 Ba6 e3 h6 Nf3 h5").play("O-O")


def test_invalid_and_ambiguous_moves_have_their_own_errors():
    with pytest.raises(InvalidMoveError):
        Position.start().play("hello")
    with pytest.raises(AmbiguousMoveError, match="b1, f3"):
        after("standard", "Nf3 a6 d4 a5").play("Nd2")


def test_a_move_reports_what_moved_fell_and_was_crowned():
    played = Position.from_fen(f"3iq1o3/5k4{EMPTY_RANKS}/5R4/KQ8 w - - 0 20").play("Rxf9")
    assert played.travels == (("R", SQUARES["f2"], SQUARES["f9"]),)
    assert played.capture == ("k", SQUARES["f9"])
    assert played.crownings == ((SQUARES["g10"], "o", "k"),)
    assert not played.is_coronation


def test_a_null_move_as_blacks_59th_crowns_and_keeps_the_clock():
    played = Position.from_fen(f"4i1o3/9k{EMPTY_RANKS}/10/K1OI6 b - - 7 59").play("Z0")
    assert played.is_coronation
    assert played.after.fen() == f"4q1k3/9k{EMPTY_RANKS}/10/K1KQ6 w - - 8 60"


def test_prince_moves_are_not_castling_and_r_depends_on_the_language():
    position = after("succession", "h3 a8 f3 a7")
    assert position.parse_move("Oh2").uci() == "g1h2"
    assert position.parse_move("Rf2", "es").uci() == "f1f2"
    assert position.san(position.parse_move("Nc3"), "es") == "Cc3"


def test_both_passed_squares_are_listed_when_both_can_be_taken():
    position = Position.from_fen("10/9k/9q/10/10/5p4/3p6/10/4P5/KQ8 w - - 0 20").play("e5").after
    assert position.fen().split()[3] == "e3e4"


@pytest.mark.parametrize("field", ["e3", "e3e4", "a7"])
def test_an_en_passant_field_is_read_where_no_capture_is_possible(field):
    fen = after("succession", "e5").fen()
    assert Position.from_fen(fen.replace(" - ", f" {field} ")).fen() == fen


def test_no_move_captures_a_last_monarch():
    position = Position.from_fen(f"k9/10{EMPTY_RANKS}/R9/KQ8 w - - 0 20")
    assert SQUARES["a10"] not in [move.target for move in position.legal_moves()]
    with pytest.raises(IllegalMoveError, match="never captured"):
        position.play("Rxa10")


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        (f"k9/10{EMPTY_RANKS}/10/O9 w - - 0 1", "an heir but no king or queen"),
        (f"k9/10{EMPTY_RANKS}/10/KII7 w - - 0 1", "only one white princess"),
        (f"k9/10{EMPTY_RANKS}/10/KO8 w - - 0 60", "none remains from move 60"),
        ("8/8/8/8/8/8/8/9 w - - 0 1", "rank 1 of the FEN should have 8 squares, not 9"),
        ("8/8/8/8/8/8/8 w - - 0 1", "8 ranks"),
        ("8/8/8/8/8/8/8/7X w - - 0 1", "“X”"),
        ("8/8/8/8/8/8/8/8 x - - 0 1", "w or b"),
        ("8/8/8/8/8/8/8/8 w Z - 0 1", "castling"),
        ("8/8/8/8/8/8/8/8 w - j9 0 1", "en passant"),
        ("8/8/8/8/8/8/8/8 w - - -1 1", "move count"),
        ("", "fields"),
    ],
)
def test_a_wrong_fen_names_the_cause(fen, cause):
    with pytest.raises(FenError, match=cause):
        Position.from_fen(fen)


@pytest.mark.parametrize(
    ("fen", "kind"),
    [
        ("7k/5Q2/8/8/8/8/8/K7 b - - 0 1", "stalemate"),
        ("7k/8/8/8/8/8/8/KN6 b - - 0 1", "dead_position"),
        ("7k/8/8/8/8/8/8/KR6 b - - 150 99", "seventy_five_moves"),
        (f"9k/10{EMPTY_RANKS}/10/1K8 b - - 150 99", None),
        (f"10/10{EMPTY_RANKS}/10/1K8 b - - 0 9", "stalemate"),
        ("8rk/7Npp/10/10/10/10/10/10/10/KQ8 b - - 1 20", "checkmate"),
    ],
)
def test_endings(fen, kind):
    ending = Position.from_fen(fen).ending()
    assert (ending and ending.kind) == kind


def test_a_fifth_repetition_ends_only_standard_chess():
    for variant, dance, kind in [
        ("standard", "Nc3 Nc6 Nb1 Nb8", "fivefold"),
        ("succession", "Nc3 Nc8 Nb1 Nb10", None),
    ]:
        history = [Position.start(variant)]
        for move in dance.split() * 4:
            history.append(history[-1].play(move).after)
        ending = history[-1].ending(history[:-1])
        assert (ending and ending.kind) == kind


def test_positions_and_errors_survive_a_trip_to_another_process():
    position = Position.start()
    assert pickle.loads(pickle.dumps(position)) == position
    with pytest.raises(IllegalMoveError) as caught:
        position.play("O-O")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
