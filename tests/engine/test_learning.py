"""`succession learn`: a style from a player's games."""

import pytest

from succession_chess.engine.core.cues import SACRIFICE
from succession_chess.engine.limits import Limits
from succession_chess.engine.match.openings import random_openings
from succession_chess.engine.personality.choices import Choices, Turns, study
from succession_chess.engine.personality.leanings import Temper
from succession_chess.engine.personality.learning import Estimate, Trial, learn, log_odds
from succession_chess.engine.personality.players import names_of, turns_of
from succession_chess.engine.personality.portrait import portrait
from succession_chess.engine.personality.style import Personality, personality_named
from succession_chess.engine.searcher import Searcher
from succession_chess.errors import UsageError
from succession_chess.pgn import Game, parse_game, write_game
from succession_chess.rules import Position
from tests.support import EXAMPLES, succession

TEACHER = Personality("", habit=30, tastes={"knight_move": 150, "wing_pawn": -200})


def lessons(count, teacher=TEACHER):
    """Short games of the teacher, as White, against `best`."""
    searcher, openings = Searcher(), random_openings(Position.start("standard"), 6, 0)
    for _ in range(count):
        game = Game.new("standard")
        game.tags |= {"White": "Peña, José", "Black": "Rival"}
        nodes = [game.root]
        for move in next(openings).moves:
            nodes.append(nodes[-1].add(move))
        while len(nodes) < 36 and not nodes[-1].position.ending():
            temper = Temper(teacher) if len(nodes) % 2 else None
            found = searcher.search([n.position for n in nodes], Limits(depth=3), temper=temper)
            nodes.append(nodes[-1].add(found.lines[0].moves[0]))
        yield game


def test_a_pupil_finds_its_teachers_tastes_and_says_so(tmp_path):
    (games := tmp_path / "games.pgn").write_text("\n".join(map(write_game, lessons(45))))
    done = succession("learn", games, "--player", "jose pena", "-o", tmp_path / "me.toml")
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("Peña, José. Games: 4")
    assert "- likes knight moves (sure" in done.stdout and "a real gain" in done.stdout
    assert "leaves the wing pawns at home" in done.stdout and "too few" not in done.stdout
    pupil = personality_named(str(tmp_path / "me.toml"))
    assert pupil.tastes["knight_move"] > 50 and pupil.tastes["wing_pawn"] < -20
    start = Position.start("succession")
    first = Searcher().search([start], Limits(depth=3), temper=Temper(pupil)).lines[0].moves[0]
    assert start.san(first).startswith("N")


def test_sacrifices_too_dear_to_look_meant_are_learnt_from_their_number():
    games = lessons(28, Personality("", tastes={"sacrifice": 400}))
    studied = study([Turns(game, ["white"]) for game in games], workers=1)
    pupil = learn(studied[:18], personality_named("human"), "")
    unseen = Choices.joined(studied[18:])
    is_sacrifice, liking = unseen.cues[:, SACRIFICE], log_odds(pupil, unseen)
    its_own = unseen.chances(1000 * liking) @ is_sacrifice
    assert 0.5 < its_own / is_sacrifice[unseen.played].sum() < 2


def test_one_game_is_too_few_and_nothing_is_replaced(tmp_path):
    flags = "--player", "Morphy", "-o", tmp_path / "me.toml", "--lang", "es"
    done = succession("learn", EXAMPLES / "opera.pgn", *flags)
    assert done.returncode == 0 and "muy pocas partidas" in done.stdout
    assert "seguro" not in done.stdout
    written = (tmp_path / "me.toml").read_bytes()
    assert succession("learn", EXAMPLES / "opera.pgn", *flags).returncode == 1
    assert (tmp_path / "me.toml").read_bytes() == written


@pytest.mark.parametrize("text", ["", '[White "A"] 1. e4 e5 *', '[White "A"] 1. e4 e4 *'])
def test_with_nothing_to_learn_nothing_is_written(tmp_path, text):
    (tmp_path / "games.pgn").write_text(text)
    done = succession("learn", tmp_path / "games.pgn", "--player", "A", "-o", tmp_path / "me.toml")
    assert done.returncode == 1 and done.stderr.startswith("error: ")
    assert [path.name for path in tmp_path.iterdir()] == ["games.pgn"]


def between(*pairs):
    return [parse_game(f'[White "{white}"] [Black "{black}"] 1. e4 *') for white, black in pairs]


def test_a_player_is_found_however_the_name_is_typed():
    games = between(("Tal, Mikhail", "Talbot"), ("Botvinnik", "Mikhail Tal"), ("Tal,M", "Keres"))
    assert names_of(games, "MIKHAIL tal") == ["Tal, Mikhail", "Mikhail Tal"]
    assert names_of(games, "tal") == ["Tal, Mikhail", "Mikhail Tal", "Tal,M"]
    assert names_of(between(("A", "B"), ("C", "A")), None) == ["A"]
    with pytest.raises(UsageError, match="they have: Botvinnik"):
        names_of(games, "Botvinik")
    with pytest.raises(UsageError, match="--player"):
        names_of(games, None)


def test_namesakes_are_not_taken_for_one_player():
    games = between(("Polgar, Judit", "Polgar, Susan"), ("Tal, Mihail", "Tal, Mikhail"))
    games += between(("Kramnik, Vladimir", "Akopian, Vladimir"))
    assert names_of(games, "Tal") == ["Tal, Mihail", "Tal, Mikhail"]
    assert names_of(games, "Judit") == ["Polgar, Judit"]
    for name, listed in (("Polgar", "Judit; Polgar, Susan"), ("Vladimir", "Vladimir; Akopian")):
        with pytest.raises(UsageError, match=listed):
            names_of(games, name)


@pytest.mark.parametrize(
    ("gain", "verdict"), [(0.02, "a real gain"), (-0.005, "no clear gain"), (-0.02, "a loss")]
)
def test_the_trial_is_called_what_it_is(gain, verdict):
    trial = Trial(0.5, 0.5 + gain, Estimate(gain, 0.01))
    *_, last = portrait("", [], personality_named("human"), trial)
    assert verdict in last.text()


def test_a_repeated_game_counts_once():
    assert len(turns_of(between(("A", "B"), ("A", "C"), ("B", "A")), ["A"])) == 2
