"""A game carries its house rules in its Rules tag."""

import copy
import json

import pytest

from succession_chess import Movie, Story
from succession_chess.errors import SuccessionError, UsageError
from succession_chess.export.origin import origin_of
from succession_chess.options import Options
from succession_chess.pgn import Game, PgnError, parse_game, write_game
from tests.support import decoded, succession

EARLY = "1. d5 d6 2. Qd4"
"""The princess moves as a queen: she was crowned as Black made his first move."""


def test_the_tag_decides_what_is_legal_and_is_written_back():
    game = parse_game(f'[rules "Coronation = 2"]\n\n{EARLY}')
    assert game.variant.name == "succession"
    assert game.mainline()[-1].move.uci() == "d1d4"
    text = write_game(game)
    assert '[Rules "coronation=2"]' in text and "FEN" not in text
    assert parse_game(text).variant is copy.deepcopy(game).variant is game.variant
    with pytest.raises(PgnError):
        parse_game(f'[Variant "Succession"]\n\n{EARLY}')


def test_the_option_takes_the_place_of_the_tag():
    text = '[Variant "Succession"]\n[Rules "heirs=own"]\n\n1. e5'
    assert '[Rules "stalemate=loses"]' in write_game(parse_game(text, rules="stalemate=loses"))
    assert "Rules" not in write_game(parse_game(text, rules="default"))
    with pytest.raises(UsageError, match="did you mean “own”"):
        parse_game(text, rules="heirs=owm")


def test_the_game_and_the_letters_are_found_out_under_the_rules():
    game = parse_game('[Rules "back-rank=RSBNQKNBSR"]\n\n1. Cc3 Ch8 2. b4 e6 3. Sb3')
    assert (game.variant.name, game.notation) == ("scientist", "es")


def test_a_repair_is_legal_under_the_rules():
    game = parse_game('[Variant "Succession"][Rules "pawn-step=1"] 1. e4 e8 2. e4 e7', repair=True)
    assert [node.san() for node in game.mainline()] == ["e3", "e8", "e4", "e7"]


@pytest.mark.parametrize(
    ("tags", "complaint"),
    [
        ('[Event "?"]\n[Rules "coronaton=40"]', "line 2.*did you mean “coronation”"),
        ('[Variant "Succession"]\n[Rules "king=slow"]', "“king” is not a house rule"),
        ('[Variant "Scientist"]\n[Rules "heirs=own"]', "has no house rule heirs"),
        ('[Variant "Standard"]\n[Rules "stalemate=loses"]', "has no house rule stalemate"),
    ],
)
def test_a_wrong_tag_is_named(tags, complaint):
    with pytest.raises(PgnError, match=complaint):
        parse_game(f"{tags}\n\n1. e4")


@pytest.mark.parametrize("game", ["Standard", "Succession"])
def test_another_program_s_tag_is_only_a_tag(game):
    text = write_game(parse_game(f'[Variant "{game}"]\n[Rules "FIDE, rapid"]\n\n1. e4'))
    assert '[Rules "FIDE, rapid"]' in text


def test_a_video_knows_its_rules_however_they_were_given():
    def origin(tag, **how):
        return origin_of([parse_game(f'[Variant "Succession"]{tag} 1. e5', **how)], Options(**how))

    assert origin('[Rules "heirs = own"]') == origin("", rules="heirs=own") != origin("")


@pytest.mark.parametrize(
    ("lang", "words"), [("en", "move 40"), ("es", "jugada 40"), ("ru", "40-м")]
)
def test_the_opening_card_and_the_description_say_which_rules_differ(lang, words):
    game = Game.new(rules="coronation=40; heirs=any; stalemate=loses")
    game.root.add(game.root.position.parse_move("e5"))
    movie = Movie(game, lang=lang)
    _, coronation, _ = movie._timeline.picture_at(0).card.rules
    assert words in coronation and words in movie.description()
    assert movie.frame(0) != Movie(parse_game('[Variant "Succession"] 1. e5'), lang=lang).frame(0)


def test_a_story_takes_the_key(tmp_path):
    script = tmp_path / "story.toml"
    script.write_text(f'rules = "coronation=2"\n[[step]]\nplay = "{EARLY}"')
    assert Story.load(script).movie().segments[-1].moves == ("Qd4",)
    script.write_text('rules = "coronation=1"\n[[step]]\nplay = "e5"')
    with pytest.raises(SuccessionError, match=r"rules.*from 2 to"):
        Story.load(script)


def test_the_commands_and_their_workers(tmp_path):
    (file := tmp_path / "games.pgn").write_text(f'[Rules "coronation=2"]\n\n{EARLY} *\n\n' * 2)
    small = "--size", "320x180", "-x", "0.1", "--jobs", 2
    assert succession("render", file, "-o", f"{tmp_path}/out/", *small).returncode == 0
    assert [any(True for _ in decoded(each)) for each in (tmp_path / "out").iterdir()] == [True] * 2
    checked = succession("check", file, "--json", "--game", 1, "--rules", "coronation=2;heirs=own")
    assert json.loads(checked.stdout)["rules"] == "coronation=2; heirs=own"
    assert succession("perft", 1, "--rules", "pawn-step=1").stdout == "14\n"
