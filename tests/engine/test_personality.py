"""Personalities: what they notice, what they choose, and their files."""

import random

import pytest

from succession_chess.commentary.sacrifice_count import sacrifices
from succession_chess.engine import Engine, Limit, analyse, bridge
from succession_chess.engine.core import cues
from succession_chess.engine.limits import Limits
from succession_chess.engine.personality.leanings import Temper, survey_moves
from succession_chess.engine.personality.style import (
    NAMES,
    Personality,
    format_personality,
    personality_named,
)
from succession_chess.engine.searcher import Searcher
from succession_chess.errors import SuccessionError
from succession_chess.pgn import parse_game, parse_line, read_games, write_game
from succession_chess.rules import VARIANTS, Position
from tests.support import succession

ITALIAN = "e4 e5 Nf3 Nc6 Bc4 Nf6"
GUARDED_ROOK = "3qk5/ppp7/5p4/4r5/10/4K5/10/10/PPPPPP4/OIQRR5 w - - 0 30"


@pytest.fixture(scope="module")
def searcher():
    return Searcher()


def game_after(moves, variant="standard", fen=None):
    game = [Position.from_fen(fen, variant) if fen else Position.start(variant)]
    for move in parse_line(game[0], moves, "en") if moves else ():
        game.append(game[-1].after(move))
    return game


def chosen(searcher, game, temper, depth=4):
    searcher.new_game()
    line = searcher.search(game, Limits(depth=depth), temper=temper).lines[0]
    return game[-1].san(line.moves[0]), line.score


@pytest.mark.parametrize(
    ("game", "move", "tastes"),
    [
        (game_after(ITALIAN), "Bxf7+", "sacrifice check"),
        (game_after("e4 e5 Nf3 Nc6 Bc4 Bc5"), "O-O", "castling"),
        (game_after(ITALIAN), "Bf1", "retreat undoing gambit"),
        (game_after("e4 e5 Nf3 Nc6 Bb5 a6"), "Bxc6", "early_trade attack"),
        (game_after("e4 e5 Nf3 a6"), "Nxe5", "grab attack"),
        (game_after("e4 e5"), "Qh5", "early_queen invasion attack threat"),
        (game_after("e4 e5 Nf3 Nc6 Bc4 Bc5 O-O d6"), "g3", "pawn_move wing_pawn weakening"),
        (game_after("e4 e5 d4 d6 dxe5 dxe5"), "Qxd8+", "early_trade queen_trade check attack"),
        (game_after("", "succession"), "Nc3", "knight_move"),
        (game_after("Nh3 a8 i3 a7 Bi2 a6", "succession"), "O-O", "castling"),
        (game_after("", "succession", GUARDED_ROOK), "Kxe7", "sacrifice monarch_sacrifice attack"),
    ],
)
def test_what_kind_of_move_it_is(searcher, game, move, tastes):
    searcher.begin(game)
    legal = bridge.root_moves(searcher.state, game[-1])
    found = survey_moves(searcher.state, searcher.table, game, [*legal.values()])
    row = found[[*legal].index(game[-1].parse_move(move))]
    assert {name for name, cue in zip(cues.TASTES, row, strict=False) if cue} == set(tastes.split())


def test_a_taste_pays_its_price_and_no_more_and_the_score_stays_true(searcher):
    game = game_after(ITALIAN)
    assert chosen(searcher, game, Temper(Personality("", tastes={"sacrifice": 30})))[0] != "Bxf7+"
    move, score = chosen(searcher, game, Temper(Personality("", tastes={"sacrifice": 600})))
    assert score < -100
    assert searcher.search(game, Limits(depth=4, moves=(game[-1].parse_move(move),))).lines[
        0
    ].score == pytest.approx(score, abs=60)


def test_the_score_stays_true_when_the_search_ends_just_as_a_sacrifice_is_seen_through(searcher):
    game = game_after("e4 e5 Nf3 d6 d4 Bg4")
    fond = Temper(Personality("", tastes={"sacrifice": 900}))
    for nodes in range(200, 2000, 100):
        searcher.new_game()
        assert searcher.search(game, Limits(nodes=nodes), temper=fond).lines[0].score < 200


def test_daring_spends_a_lead_and_nothing_else(searcher):
    daring = Temper(Personality("", daring=90))
    assert chosen(searcher, game_after(ITALIAN), daring)[0] != "Bxf7+"
    queen_up = game_after("", fen=game_after(ITALIAN)[-1].fen().replace("r1bqk", "r1b1k"))
    assert chosen(searcher, queen_up, Temper(Personality("")))[0] not in ("Bxf7+", "Nxe5")
    assert chosen(searcher, queen_up, daring)[0] in ("Bxf7+", "Nxe5")


def test_a_monarch_is_given_for_an_heir(searcher):
    game = game_after("", "succession", GUARDED_ROOK)
    fond = Temper(Personality("", tastes={"monarch_sacrifice": 1000}))
    line = searcher.search(game, Limits(depth=4), temper=fond).lines[0]
    assert game[0].after(line.moves[0]).report(line.moves[1]).crownings


def test_no_taste_outweighs_a_mate(searcher):
    shy = Temper(Personality("", tastes={"check": -1000, "attack": -1000}), variety=3)
    assert chosen(searcher, game_after("f3 e5 g4"), shy)[0] == "Qh4#"


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("name", NAMES)
def test_each_plays_each_game_repeatably(searcher, name, variant):
    game, dice, temper = game_after("", variant), random.Random(1), Temper(personality_named(name))
    while len(game) < 120 and (moves := game[-1].legal_moves()):
        if len(game) % 15 == 0:
            assert chosen(searcher, game, temper, 2) == chosen(searcher, game, temper, 2)
        game.append(game[-1].after(dice.choice(moves)))


def test_human_plays_what_people_do_and_varies_only_when_asked(searcher):
    human, game = personality_named("human"), game_after("")
    assert len({chosen(searcher, game, Temper(human, 0, seed), 2)[0] for seed in range(5)}) == 1
    varied = [chosen(searcher, game, Temper(human, 1, seed), 2)[0] for seed in range(60)]
    assert len(set(varied)) > 3
    assert sum(move in ("a4", "h4", "Na3", "Nh3", "f3", "g4") for move in varied) <= 6


def test_a_careless_human_loses_more_but_still_plays_as_people_do(searcher):
    human, game = personality_named("human"), game_after(ITALIAN)
    careful, careless = (
        [chosen(searcher, game, Temper(human, variety, seed), 2) for seed in range(60)]
        for variety in (1, 5)
    )
    assert sum(score for _, score in careless) < sum(score for _, score in careful)
    odd = ("Rg1", "Rf1", "Kf1", "Ke2", "Ng1", "Bf1", "Nh4", "Na3", "g4", "h4")
    assert sum(move in odd for move, _ in careless) <= 3


def test_the_analyst_is_always_best(tmp_path):
    (file := tmp_path / "odd.toml").write_text("[tastes]\nwing_pawn = 400")
    game = parse_game(ITALIAN, variant="standard")
    with Engine(options={"Personality": file}) as odd:
        assert write_game(analyse(game, engine=odd, depth=3)) == write_game(analyse(game, depth=3))
        assert odd.search(game.root.position, [], Limit(depth=3))[0].moves[0].uci()[0] in "abgh"


def test_a_match_names_its_personalities(tmp_path):
    flags = "--games", 1, "--depth", 1, "--max-moves", 5, "-o", tmp_path / "m.pgn"
    done = succession("match", "--personality", "Solid", "--first-personality", "human", *flags)
    (game,) = read_games(tmp_path / "m.pgn")
    assert (game.tags["White"], game.tags["Black"]) == ("Succession human", "Succession solid")
    done = succession("match", "--personality", "romantik", *flags, "--force")
    assert done.returncode == 2 and "did you mean “romantic”" in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_back_however_saved(tmp_path, encoding):
    style = Personality('Peña "el\\Loco"', 30, 40, {"sacrifice": 80, "retreat": -5})
    text = format_personality(style, ["a remark\nthat is no key = 1"])
    (tmp_path / "p.toml").write_text(text, encoding=encoding, newline="\r\n")
    assert personality_named(str(tmp_path / "p.toml")) == style


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("version = 2", "version 2"),
        ("[tastes]\nsacrifise = 1", "did you mean “sacrifice”"),
        ("[tastes]\ncheck = 'much'", "check needs a number"),
        ("[tastes]\ncheck = nan", "check needs a number"),
        ("temperature = 0", "from 1 to 1000"),
        ("tastes = 3", "must be a table"),
        ("[succession]\ntempo = [1, 1]", "succession"),
    ],
)
def test_a_wrong_file_is_explained(tmp_path, text, complaint):
    (tmp_path / "p.toml").write_text(text)
    with pytest.raises(SuccessionError, match=complaint):
        personality_named(str(tmp_path / "p.toml"))


@pytest.mark.parametrize(
    ("moves", "counted"),
    [
        (f"{ITALIAN} Bxf7+ Kxf7 d3 d6 h3 h6", ["Bxf7+"]),
        (f"{ITALIAN} Bxf7+ {{[%eval 0.3]}} Kxf7 d3 {{[%eval -2.5]}} d6 h3 h6", []),
        (f"{ITALIAN} Bxf7+ {{[%eval -4]}} Kxf7 d3 d6 h3 h6", []),
        (f"{ITALIAN} Nc3 Nxe4 Nxe4 d5 Bd3 dxe4 Bxe4 Bd6", []),
        ("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 d3 f6 h3 h6", []),
    ],
    ids=["sacrifice", "oversight", "despair", "loan", "trade"],
)
def test_how_sacrifices_are_counted(moves, counted):
    game = parse_game(moves, variant="standard")
    assert [each.node.san() for each in sacrifices(game)] == counted
