"""A story from the game alone: true, grammatical and varied, in three languages."""

import random
import re
import tomllib
from collections import Counter
from itertools import pairwise

import pytest

from succession_chess import Game, Story, assets, parse_game, read_game
from succession_chess.pgn import Evaluation
from tests.story.claims import CLAIMS, Moment, judge
from tests.support import EXAMPLES

LATE = "1i2qk2o1/pp5pPp/10/10/10/10/10/10/PpP4PPP/3IQK2O1 w - - 0 57"
ALONE = "4k5/2pp6/10/10/10/10/10/10/10/R1B1QK1NR1 w - - 0 70"
SET_PIECES = [
    '[FEN "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1"]\n1. Qf7 1/2-1/2',
    '[FEN "4k3/8/8/8/8/8/8/4K2R w K - 0 1"]\n1. O-O *',
    '[FEN "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"]\n1. O-O-O 1-0',
    "1. e4 a6 2. e5 d5 3. exd6 -- *",
]


def random_game(seed):
    """Fond of captures and checks, with evaluations and judgements that mean nothing."""
    chance = random.Random(seed)
    variant = ("succession", "standard", "succession", "scientist", "succession")[seed % 5]
    game = Game.new(variant, {2: LATE, 4: ALONE}.get(seed % 10))
    node, score = game.root, 0
    for _ in range(chance.randrange(30, 130)):
        if not (legal := node.position.legal_moves()):
            break
        tried = [node.position.report(move) for move in chance.sample(legal, min(len(legal), 9))]
        keen = [p for p in tried if p.capture or p.after.checked_square() is not None]
        node = node.add(chance.choice(keen if keen and chance.random() < 0.7 else tried).move)
        node.glyphs = (chance.choice([1, 2, 3, 4]),) if chance.random() < 0.3 else ()
        score += chance.choice([10, -10] * 12 + [300, -300])
        if seed % 2 and chance.random() < 0.9:
            mate = chance.choice([None] * 50 + [3, -2])
            node.evaluation = Evaluation(None if mate else score, mate)
    ending = node.position.ending()
    game.tags["Result"] = ending.result if ending else chance.choice(["1-0", "0-1", "1/2-1/2", "*"])
    return game


def script_of(game, folder, **settings):
    Story.from_game(game, **settings).write(folder / "told.toml", force=True)
    return tomllib.loads((folder / "told.toml").read_text("utf-8"))["step"]


def told(game, folder, **settings):
    """Each caption, with the moment of the game at which it is shown."""
    nodes = [game.root, *game.root.line()]
    at = Moment(nodes, 0, game.tags, game.variant.name)
    plies = {f"{at.at(n).number}{at.at(n).mover[0]}": n for n in range(1, len(nodes))}
    captions = []
    for step in script_of(game, folder, **settings):
        at = at.at(plies[step["play"]]) if "play" in step else at
        if "caption" in step:
            captions.append((step["caption"], at))
    assert at.is_last
    return captions


@pytest.fixture(scope="module")
def stories(tmp_path_factory):
    games = [random_game(seed) for seed in range(24)] + [parse_game(text) for text in SET_PIECES]
    games += [read_game(EXAMPLES / name) for name in ("sacrifice.pgn", "opera.pgn")]
    folder = tmp_path_factory.mktemp("told")
    return {lang: [told(game, folder, lang=lang) for game in games] for lang in ("en", "es", "ru")}


def test_every_sentence_is_true_of_the_position(stories):
    made = set()
    for sentence, at in (caption for story in stories["en"] for caption in story):
        claim, holds = judge(sentence, at)
        assert holds, (sentence, at.node.position.fen())
        made.add(claim)
    assert [CLAIMS[claim] for claim in CLAIMS.keys() - made] == []


def test_the_checker_catches_falsehoods(stories):
    captions = [(s, at) for story in stories["en"][:8] for s, at in story]
    swapped = [
        (re.sub("(?i)white|black", lambda m: "black" if "w" in m[0].lower() else "white", s), at)
        for s, at in captions
    ]
    lies = [lie for lie, truth in zip(swapped, captions, strict=True) if lie[0] != truth[0]]
    assert len(lies) > 100
    assert [sentence for sentence, at in lies if judge(sentence, at)[1]] == []


WORDS = {
    "en": "white|black|king|queen|prince\\b|princess|scientist|rook|bishop|knight|pawn",
    "es": "blanc|negr|rey|(?:reina|dama)\\b|príncipe|princesa|científico|torre|alfil|caballo|peón",
    "ru": "бел|чёрн|корол[ьяё]|(?:королев|ферз)|принц(?:а|ем)?\\b|принцесс"
    "|учён|ладь|слон|кон[ьяё]|пешк",
}


def facts_in(sentence, lang):
    """Colours and pieces, squares and numbers."""
    stems = re.split(r"\|(?![^(]*\))", WORDS[lang])
    text = sentence.lower()
    named = {n: len(re.findall(rf"\b{stem}", text)) for n, stem in enumerate(stems)}
    figures = re.findall(r"[a-j]\d+|[+−]?\d+(?:\.\d\b)?", re.sub(r"(?<=\d),(?=\d)", ".", text))
    return named, Counter(figures)


@pytest.mark.parametrize("lang", ["es", "ru"])
def test_translations_say_the_same(stories, lang):
    for english, translated in zip(stories["en"], stories[lang], strict=True):
        for (one, _), (other, _) in zip(english, translated, strict=True):
            assert facts_in(one, "en") == facts_in(other, lang), (one, other)


_HE, _SHE = "rey|príncipe|científico|alfil|caballo|peón", "reina|dama|princesa|torre"
MISTAKES = {
    "en": r"\bthe the\b|\ba [aeiou]|\b1 (?:checks|captures)",
    "es": (
        rf"\b(?:el|al|del|un|nuevo) (?:{_SHE})\b|\b(?:la|una|nueva) (?:{_HE})\b|\b(?:a|de) el\b"
        rf"|(?:{_HE}) (?:blanca|negra)|(?:{_SHE}) (?:blanco|negro)"
        rf"|^el (?:{_HE})\b[^:]*\b(?:coronada|capturada|expuesta|sola|última)\b"
        rf"|^la (?:{_SHE})\b[^:]*\b(?:coronado|capturado|expuesto|solo|último)\b"
    ),
    "ru": (
        r"(?:бел|чёрн)(?:ый (?!король\b|ферзь|принц\b|учёный|слон\b|конь)"
        r"|ая (?!королева|принцесса|ладья|пешка)|ую (?!королеву|принцессу|ладью|пешку)"
        r"|ого (?!короля|ферзя|принца|учёного|слона|коня)"
        r"|ым (?!королём|ферзём|принцем|учёным|слоном|конём)"
        r"|ой (?!королев(?:ы|ой)|принцесс(?:ы|ой)|ладь(?:и|ёй)|пешк(?:и|ой)))"
        r"|^(?:бел|чёрн)ая.*\b(?:сражённый|оставлен|один|последний|ему|он взят)\b"
        r"|^(?:бел|чёрн)ый.*\b(?:сражённая|оставлена|одна|последняя|ей|она взята)\b"
        r"|\b[34] шахов|\b(?:5|10) шаха|\b[234] взятий|\b[5-9] взятия"
    ),
}


@pytest.mark.parametrize("lang", MISTAKES)
def test_words_agree(stories, lang):
    for sentence, _ in (caption for story in stories[lang] for caption in story):
        assert not re.search(MISTAKES[lang], sentence.lower()), sentence
        assert re.fullmatch(r"¡?[^a-zа-я{|][^{|]*[.!]", sentence)


def test_every_language_has_as_many_ways_to_say_a_thing():
    catalogue = tomllib.loads((assets.FOLDER / "text" / "narration.toml").read_text("utf-8"))
    for key, entry in catalogue.items():
        texts = [text if isinstance(text, str) else text[-1] for text in entry.values()]
        assert len({text.count("\n") for text in texts}) == 1, key


def test_the_kings_sacrifice_is_found_and_told_with_variety(tmp_path):
    game = read_game(EXAMPLES / "sacrifice.pgn")
    said = {}
    for sentence, at in told(game, tmp_path, lang="en"):
        shape = re.sub(r"[a-j]\d+|white|black|king|queen|princess|prince", "", sentence)
        said.setdefault(judge(sentence, at)[0].__name__, []).append((at.number, shape))
    numbers = {name: [number for number, _ in each] for name, each in said.items()}
    assert numbers["took_first"] == [9]
    assert numbers["took_monarch"] == [13, 13, 24, 25, 26]
    assert numbers["crowned"] == [13, 13, 24, 25]
    assert (numbers["offered"], numbers["alone"], numbers["mated"]) == ([25], [26], [31])
    assert len({shape for _, shape in said["took_monarch"]}) == 4


def test_morphys_sacrifices_are_found_and_his_trades_are_not(tmp_path):
    captions = told(read_game(EXAMPLES / "opera.pgn"), tmp_path, lang="en")
    assert [at.number for s, at in captions if judge(s, at)[0].__name__ == "offered"] == [
        10,
        13,
        16,
    ]


def test_giving_back_what_was_just_won_is_no_sacrifice(tmp_path):
    fen = "4k3/pp3ppp/8/3pb3/2N5/8/PP1N1PPP/6K1 b - - 0 20"

    def offers(moves):
        game = parse_game(f'[FEN "{fen}"]\n{moves} *')
        return sum(
            judge(*said)[0].__name__ == "offered" for said in told(game, tmp_path, lang="en")
        )

    assert offers("20... h6 21. Nf3 a6! 22. Nfxe5 h5") == 1
    assert offers("20... dxc4 21. Nf3 a6! 22. Nxe5 h6") == 0


def test_spanish_keeps_the_personal_a_for_the_royal_house(stories):
    text = " ".join(sentence for story in stories["es"] for sentence, _ in story)
    assert not re.search(r"\b(?:al|a la) (?:peón|caballo|alfil|torre|dama|científico)", text)
    assert "a la reina" in text


def test_a_title_in_another_language_gets_no_article(tmp_path):
    steps = script_of(EXAMPLES / "sacrifice.pgn", tmp_path, lang="es", names={"f1": "King Tupac"})
    text = " ".join(step.get("caption", "") for step in steps)
    assert "King Tupac" in text
    assert "king Tupac" not in text


def test_the_title_lasts_as_the_intro_says_and_its_braces_are_text():
    notices = []
    story = Story.from_game(parse_game('[Event "On {e4}"]\n1. e4 *'), intro=7)
    movie = story.movie(notify=notices.append)
    assert (movie.segments[0].frames, notices) == (210, [])
    assert movie._timeline.picture_at(0).card.headline == "On {e4}"


def test_it_hurries_through_quiet_moves_and_lingers_on_events():
    movie = Story.from_game(EXAMPLES / "sacrifice.pgn").movie()
    frames = {s.moves[0]: s.frames for s in movie.segments if s.moves}
    assert frames["Kg6"] >= 3 * frames["Nc8"]
    assert sum(s.kind == "move" for s in movie.segments) == 61


@pytest.mark.parametrize(
    ("lang", "name", "heir", "king"),
    [
        ("en", "Prince Amaru", "Prince Amaru", "King Amaru"),
        ("es", "Príncipe Amaru", "el príncipe Amaru", "el rey Amaru"),
        ("ru", "Принц Амару", "принц Амару", "король Амару"),
    ],
)
def test_names_are_narrated_through_a_crowning(tmp_path, lang, name, heir, king):
    steps = script_of(EXAMPLES / "sacrifice.pgn", tmp_path, lang=lang, names={"g1": name})
    text = " ".join(step.get("caption", "") for step in steps).lower()
    assert 0 <= text.index(heir.lower()) < text.index(king.lower())


def test_a_part_of_a_game_gives_no_result_away(tmp_path):
    steps = script_of(EXAMPLES / "opera.pgn", tmp_path, lang="en", from_=10, to=13, intro=0)
    assert steps[0] == {"jump": "9b"}
    assert [step["play"] for step in steps if "play" in step][-1] == "13b"
    assert not any("wins" in step.get("caption", "") for step in steps)


@pytest.mark.parametrize("text", [*SET_PIECES, '[Event "Nothing yet"]\n\n*'])
def test_the_shortest_games_make_a_story(text):
    assert Story.from_game(parse_game(text), size="320x180").movie().storyboard()


def test_random_games_make_sound_scripts_with_chapters_of_ten_seconds():
    for seed in range(3):
        movie = Story.from_game(random_game(seed), lang="ru").movie()
        times = [re.match(r"(\d+):(\d\d) ", line) for line in movie.chapters().splitlines()]
        starts = [60 * int(time[1]) + int(time[2]) for time in times]
        assert starts[0] == 0
        assert min(b - a for a, b in pairwise([*starts, movie.seconds])) >= 10
