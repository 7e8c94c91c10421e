"""Names, agreement, and wordings that take turns."""

import re
import tomllib
from string import Formatter

import pytest

from succession_chess import assets
from succession_chess.commentary.commentator import Commentator
from succession_chess.commentary.ideas import Idea, PieceAt, Player
from succession_chess.commentary.moment import Moment
from succession_chess.commentary.piece_names import PieceNames
from succession_chess.commentary.player_names import full_name, short_name, spoken_names
from succession_chess.commentary.tactics.spoils import Spoils
from succession_chess.messages import LANGUAGES
from succession_chess.rules import SQUARES
from tests.commentary.telling import game_of

CATALOGUES = ("tactics", "threats", "verdicts", "sacrifices", "mates", "results", "effects")


def idea(key, weight=1, **values):
    return Idea(key, values, (), weight, "move", ())


def wordings(key, lang, players=None, **values):
    commentator = Commentator(game_of("e4"), lang, players=players)
    return {commentator.say(idea(key, **values)) for _ in range(10)}


@pytest.mark.parametrize(
    ("tag", "short", "whole"),
    [
        ("Nakamura, Hikaru", "Nakamura", "Hikaru Nakamura"),
        ("Paul Morphy", "Morphy", "Paul Morphy"),
        ("Cori Quispe,Kevin Joel", "Cori Quispe", "Kevin Joel Cori Quispe"),
        ("Sosa,T ARG", "Sosa", "Sosa"),
        ("Nakamura,Hi", "Nakamura", "Nakamura"),
        ("Volkov,Sergey1", "Volkov", "Sergey Volkov"),
        ("GM Loek van Wely (2700)", "van Wely", "Loek van Wely"),
        ("CARLSEN, Magnus", "Carlsen", "Magnus Carlsen"),
        *((tag, tag, tag) for tag in ("Saint Brie", "La Bourdonnais", "Van Wely")),
        ("Pierre Saint Amant", "Saint Amant", "Pierre Saint Amant"),
        ("Al Horowitz", "Horowitz", "Al Horowitz"),
        *((tag, "Ding", "Ding Liren") for tag in ("Ding Liren", "Ding, Liren", "Liren, Ding")),
        ("Gukesh D", "Gukesh", "Gukesh D"),
        ("Таль Михаил Нехемьевич", "Таль", "Таль Михаил Нехемьевич"),
        ("Stockfish 15.1", "Stockfish", "Stockfish"),
        *((tag, "", "") for tag in ("", "?", "NN", "DrNykterstein", "xx_rook_99", "Player One")),
        ("Duke of Brunswick and Count Isouard", "", ""),
    ],
)
def test_players_are_called_as_a_person_would(tag, short, whole):
    assert (short_name(tag), full_name(tag)) == (short, whole)


def test_namesakes_are_told_apart():
    sisters = {"white": "Polgar, Judit", "black": "Polgar, Sofia"}
    assert [*spoken_names(sisters, "en").values()] == ["Judit Polgar", "Sofia Polgar"]
    assert not any(spoken_names(dict.fromkeys(sisters, "Stockfish"), "en").values())


@pytest.mark.parametrize(
    ("lang", "player", "sentence"),
    [
        ("en", "Paul Morphy", "Here Morphy resigns."),
        ("es", "Paul Morphy", "Aquí Morphy abandona."),
        ("es", "?", "Aquí las blancas abandonan."),
        ("ru", "Paul Morphy", "Здесь Морфи сдаётся."),
        ("ru", "?", "Здесь белые сдаются."),
    ],
)
def test_verbs_agree_with_a_name_or_a_colour(lang, player, sentence):
    assert sentence in wordings("results.resigns", lang, {"white": player}, loser=Player("white"))


def test_russian_declines_the_colour_and_never_the_name():
    said = wordings("results.time", "ru", {"white": "Paul Morphy"}, loser=Player("white"))
    assert "Здесь у белых падает флажок." in said


@pytest.mark.parametrize(
    ("lang", "piece", "sentence"),
    [
        ("es", "r", "La torre de a8 está atrapada."),
        ("es", "n", "El caballo de a8 está atrapado."),
        ("ru", "r", "Капкан захлопнулся: ладье a8 некуда отступать."),
        ("ru", "n", "Капкан захлопнулся: коню a8 некуда отступать."),
    ],
)
def test_pieces_agree_in_gender_and_case(lang, piece, sentence):
    assert sentence in wordings("tactics.trapped", lang, target=PieceAt(piece, SQUARES["a8"]))


def test_a_named_piece_keeps_its_name_in_a_line_that_was_not_played():
    game = game_of("e4")
    names = PieceNames().naming(game.root, {"g1": ("Rocinante",)})
    other = (game.root.position.parse_move("Nf3"),)
    knight = Moment(game, game.mainline()[0]).piece(SQUARES["f3"], other)
    assert "Rocinante on f3" in Commentator(game, "en", names).say(
        idea("tactics.trapped", target=knight)
    )


def test_every_wording_has_its_turn_twice_and_then_is_stale():
    commentator, said = Commentator(game_of("e4")), []
    trapped = idea("tactics.trapped", target=PieceAt("r", 70))
    while commentator.fresh(trapped):
        said.append(commentator.say(trapped))
    assert len(said) == 2 * len(set(said)) == 6 and said[:3] == said[3:]


@pytest.mark.parametrize(
    ("spoils", "texts"),
    [
        (Spoils("R", "N"), ["the exchange", "la calidad", "качество"]),
        (
            Spoils("N", "PP"),
            ["a knight for two pawns", "un caballo por dos peones", "коня за две пешки"],
        ),
        (
            Spoils("RP", genitive=True),
            ["a rook and a pawn", "una torre y un peón", "ладьи и пешки"],
        ),
        (Spoils("QRB", "P"), ["material", "material", "материал"]),
    ],
)
def test_material_is_named(spoils, texts):
    assert [spoils.text(lang) for lang in LANGUAGES] == texts


@pytest.mark.parametrize("area", CATALOGUES)
def test_every_wording_is_a_whole_sentence(area):
    game = game_of("e4")
    rook = PieceAt("r", 70)
    kinds = dict.fromkeys(("side", "other", "winner", "loser"), Player("white"))
    kinds |= dict.fromkeys(
        ("piece", "target", "attacker", "front", "behind", "guard", "king", "pawn", "ward"), rook
    )
    kinds |= {name: [rook, PieceAt("k", 74)] for name in ("targets", "pieces")}
    catalogue = tomllib.loads((assets.FOLDER / "text" / f"{area}.toml").read_text("utf-8"))
    for key, entry in catalogue.items():
        fields = {name for _, name, _, _ in Formatter().parse(entry["en"]) if name}
        values = {name: kinds.get(name, "x") for name in fields}
        for lang in LANGUAGES:
            commentator = Commentator(game, lang)
            for _ in entry[lang].split("\n"):
                text = commentator.say(idea(f"{area}.{key}", **values))
                assert not re.search(r"[|{}/]|  | [,.]|\b(de|a) el\b|^¿?[^\W\dA-ZÁÉА-Я]", text), (
                    text
                )
                assert area == "effects" or text[-1] in ".!?", text
