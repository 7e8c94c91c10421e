"""True sentences that would still mislead, bore or puzzle a viewer."""

import re
import tomllib

import pytest

from succession_chess import assets
from succession_chess.commentary import summary
from succession_chess.commentary.analyst import FileAnalyst
from succession_chess.commentary.commentator import Commentator
from succession_chess.commentary.ideas import PieceAt, Player
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.piece_names import PieceNames
from succession_chess.commentary.tactics.motifs import double_attack
from succession_chess.commentary.tactics.variation import Variation
from succession_chess.commentary.understanding import for_level, understand
from succession_chess.options import Options
from succession_chess.rules import SQUARES
from succession_chess.story import selection
from succession_chess.story.director import Director
from tests.commentary.telling import game_of, moves_with, told
from tests.commentary.test_commentator import wordings
from tests.commentary.test_tactics import OPERA
from tests.story.test_director import script_of, words_in
from tests.support import EXAMPLES

LOOSE_KNIGHT = "4k3/pp3ppp/8/n7/8/8/PP1B1PPP/4K3 w - - 0 20"
CHASED_KNIGHT = "4k3/p4ppp/1p6/n7/1P6/8/P4PPP/4KB2 b - - 0 20"


def said_at(move, game):
    return " ".join(sentence for _, each, sentence in told(game) if each == move)


def ideas_of(game):
    return understand(game, FileAnalyst(game))


@pytest.mark.parametrize(("best", "wins"), [(6.0, True), (3.9, False)])
def test_a_missed_gain_is_told_only_if_the_evaluation_shows_it(best, wins):
    line = f"(20.Bxa5 {{[%eval {best}]}} b6 21.Bc3 f6)"
    game = game_of(f"20.h3? {{[%eval 3.0]}} {line} Nc6", LOOSE_KNIGHT)
    assert bool(moves_with("verdicts.missed", game)) == wins


@pytest.mark.parametrize(("best", "costs"), [(0.0, True), (3.5, False)])
def test_a_cost_is_told_only_if_the_evaluation_shows_it(best, costs):
    moves = f"20...h6? {{[%eval 4.0]}} (20...Nc6 {{[%eval {best}]}}) 21.bxa5 {{[%eval 4.0]}}"
    game = game_of(f"{moves} bxa5 22.Kd2 Kd7 23.Kc3", CHASED_KNIGHT)
    assert ("a knight for a pawn" in said_at("20...h6", game)) == costs


def test_a_sacrifice_is_accepted_and_not_won():
    fen = "2b1k3/pp3ppp/8/8/8/7P/PP3PP1/4KB2 b - - 0 20"
    line = "(21.gxh3 {[%eval 2.5]} Kd7 22.Kd2 Kd6)"
    game = game_of(f"20...Bxh3 21.Kd2? {{[%eval -1.0]}} {line} Be6", fen)
    assert "gxh3, accepting the sacrifice" in said_at("21.Kd2", game)


def test_a_check_does_not_make_guarded_pieces_a_double_attack():
    game = game_of("Qh4+", "3qk3/8/8/3n4/8/2P1N3/1P1P4/4K3 b - - 0 20")
    [node] = game.mainline()
    assert double_attack(Variation(Moment(game, node), (node.move,))) is None


def test_no_verdict_opens_with_a_pronoun():
    catalogue = tomllib.loads((assets.FOLDER / "text" / "verdicts.toml").read_text("utf-8"))
    lines = [line for entry in catalogue.values() for line in entry["en"].split("\n")]
    assert [line for line in lines if re.match(r"(it|he|she|they)\b", line)] == []


def test_a_game_is_lost_only_once():
    moves = """20.h3?? {[%eval -5]} (20.h4 {[%eval 0]}) h6 {[%eval -5]}
    21.g3?? {[%eval -9]} (21.g4 {[%eval -2]}) g6"""
    game = game_of(moves, "4k3/pp3ppp/8/8/8/8/PP3PPP/4K3 w - - 0 20")
    assert moves_with("verdicts.loses", game) == ["20.h3"]
    assert moves_with("verdicts.another", game) == ["21.g3"]


def test_a_piece_that_stops_a_pawn_is_not_dropped():
    moves = "50...Nxd7? {[%eval 6]} (50...Nb7 {[%eval 2]}) 51.Kxd7 {[%eval 6]} Kg7 52.Kd6 Kf6"
    game = game_of(moves, "7k/3PK2p/8/2n5/8/8/6PP/8 b - - 0 50")
    assert "a knight for a pawn" in said_at("50...Nxd7", game)
    assert not moves_with("verdicts.unsound", game) + moves_with("verdicts.hangs", game)


def test_small_threats_in_book_are_for_beginners():
    def threats(moves, level):
        found = (i for each in ideas_of(game_of(moves)).values() for i in for_level(each, level))
        return [idea.key for idea in found if idea.key.startswith("threats.")]

    book, other = "e4 e5 Nf3 Nc6 Bc4", "a3 a6 h3 h6 e4 e5 Nf3 Nc6"
    assert threats(book, "club") == []
    assert threats(book, "beginner") == threats(other, "club") != []


@pytest.mark.parametrize(("score", "is_told"), [(0.0, True), (-3.0, False)])
def test_a_losing_sides_threat_is_not_told(score, is_told):
    game = game_of(f"a3 a6 h3 h6 e4 e5 Nf3 {{[%eval {score}]}} d6")
    assert bool(moves_with("threats.attacks", game)) == is_told
    assert bool(moves_with("threats.guards", game)) == is_told


def test_a_parry_never_ranks_before_its_threat_nor_a_sacrifice_apart_from_its_point():
    ideas = ideas_of(game_of("a3 a6 h3 h6 e4 e5 Nf3 d6"))
    order = selection.ranked(ideas, None, "club").ideas
    [parry] = [idea for idea in order if idea.key == "threats.guards"]
    assert parry.answers in order[: order.index(parry)]
    keys = [idea.key for idea in selection.ranked(ideas_of(game_of(OPERA)), None, "club").ideas]
    assert keys[keys.index("sacrifices.gives") + 1] == "sacrifices.for_attack"


def test_a_threat_of_mate_is_told_with_its_answer(tmp_path):
    steps = script_of(game_of("e4 e5 Qh5 Nc6 Bc4 Qe7 Nc3 Nf6"), tmp_path, lang="en")
    assert [s["play"] for s in steps if "mate" in s.get("caption", "")] == ["3w", "3b"]


def test_a_rule_is_taught_where_it_first_matters(tmp_path):
    steps = script_of(EXAMPLES / "succession.pgn", tmp_path, lang="en", comments=False)
    assert "three squares" in next(s for s in steps if s.get("play") == "1w")["caption"]
    assert all(words in words_in(steps) for words in ("castle twice", "take the throne"))


def test_a_line_is_not_played_twice_running():
    game = game_of("20...h6?? 21.h3?? Nc6", CHASED_KNIGHT)
    first, second, _ = nodes = game.mainline()
    blow = first.position.parse_move("bxa5")
    one, other = Moment(game, first), Moment(game, second)
    moves = other.moves([blow])
    ideas = {
        first: [one.idea("verdicts.best_reply", 1, line=[first.move, blow], moves=moves)],
        second: [other.idea("verdicts.missed_again", 1, role="better", line=[blow], moves=moves)],
    }
    director = Director(game, nodes[:2], ideas, PieceNames(), Options(lang="en"))
    steps = director.script(selection.Cut(frozenset(ideas[first] + ideas[second])))
    assert len([step for step in steps if "what_if" in step]) == 1
    assert ["bxa5" in s["caption"] for s in steps if s.get("arrows") == "green b4-a5"] == [True]


def test_like_moves_can_be_read_out_together():
    game = game_of("O-O O-O", "4k2r/5p2/8/8/8/8/5P2/4K2R w Kk - 0 20")
    assert "O-O and O-O" in Commentator(game).say(summary.call(game.mainline()))


def test_a_long_film_is_not_filled_with_obvious_threats(tmp_path):
    game = game_of("e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O Re1 a6 Bb3 Ba7 h3 h6 Nbd2 Re8")
    club, beginner = (
        words_in(script_of(game, tmp_path, lang="en", fit=120, level=level))
        for level in ("club", "beginner")
    )
    assert "pawn on e5" in beginner and "pawn on e5" not in club


def test_an_ending_is_never_left_unexplained():
    resigned = game_of("e4 e5 {[%eval 1.6]} 1-0")
    assert moves_with("results.difficult", resigned) == ["1...e5"]
    assert summary.conclusion(game_of("e4 e5 *"))[0].key == "telling.unfinished"
    assert "telling.unfinished" not in [idea.key for idea in summary.conclusion(resigned)]


def test_a_player_with_no_first_name_does_not_stand_beside_a_full_one():
    game = game_of("e4")
    game.tags |= {"White": "Nakamura,Hi", "Black": "Firouzja,Alireza"}
    [players] = summary.introduction(game, game.root, {}, {}, None, "en")
    assert (players.values["white"], players.values["black"]) == ("Nakamura", "Firouzja")


@pytest.mark.parametrize(
    "tags", [("CHAPTER", "Rounds 1-7"), ("Chess Forge", "Workbook File"), ("Capítulo 2", "Gambito")]
)
def test_the_headings_of_a_study_are_not_introduced_as_players(tags):
    game = game_of("e4")
    game.tags |= dict(zip(("White", "Black"), tags, strict=True))
    assert summary.introduction(game, game.root, {}, {}, None, "en") == []


def test_russian_names_a_square_and_a_consequence_as_its_writers_do():
    knight, rook = PieceAt("n", SQUARES["e5"]), PieceAt("R", SQUARES["e1"])
    said = wordings("threats.uncovers", "ru", piece=rook, target=knight)
    assert "Линия вскрылась: ладья нападает на коня e5." in said
    assert "Ход открывает дорогу ладье, и под боем конь на e5." in said
    said = wordings("verdicts.again", "ru", moves="Лxa3", effect="с вилкой", other=Player("white"))
    assert "Снова возможно Лxa3 с вилкой." in said
