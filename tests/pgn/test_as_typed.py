"""Games as people type and paste them: the right reading, a notice, or an error with the cause."""

import io
import random
import re
import textwrap

import chess
import pytest

from succession_chess.pgn import Reading, parse_game, read_games, split_games, write_game

TAGS = '[White "A"]\n\n'
RUY_LOPEZ = "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 O-O"
PROMOTING = "1. e4 a6 2. e5 d5 3. {} a5 4. dxc7 a4 5. {}"


def moves(game):
    return " ".join(node.san() for node in game.mainline())


def read(text, **options):
    notices = []
    games = list(read_games(io.BytesIO(text.encode()), notify=notices.append, **options))
    return games, "\n".join(map(str, notices))


@pytest.mark.parametrize(
    "text",
    [
        "1.e4 e5 2.Nf3 Nc6 3.Bb5 a6 4.Bxc6 dxc6 5.0-0",
        "e4 e5 Nf3 Nc6 Bb5 a6 Bc6 dc6 OO",
        "1) e4 e5 2) Nf3 Nc6 3) Bb5 a6 4) B:c6 dc 5) o-o",
        "1 e4, e5 2 Nf3+, Nxc6# 3 Bb5, a6 4 B×c6, d x c6 5 O - O",
        "1.- e4 e5 2.- Nf3 Nc6 3.- Bb5 a6 4.- Bxc6 dxc6 5.- O—O",
        "1.\xa0e4\xa01…e5 2.Nf3 2. … Nc6 3.\u202fBb5 3. ... a6 4.Bxc6 4. . . dxc6 5.0–0",
        "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6 e1g1",
        "1. e2–e4 e7-e5 2. Ng1-f3 Nb8c6 3. Bf1-b5 Pa6 4. Bb5xc6 d7:c6 5. Ke1-g1",
        "1. e4 e5 2. nf3 nc6 3. bb5 a6 4. bxc6 dxc6 5. o-o",
        "1. E4 E5 2. NF3 NC6 3. BB5 A6 4. BXC6 DXC6 5. O-O",
        "1. E4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 Dxc6 5. O-O",
        "1. ♙e4 ♟e5 2. ♘ f3 ♞\ufe0ec6 3. ♗b5 a6 4. ♗xc6 dxc6 5. O-O",
        "1.e4 e5 2.¤f3 ¤c6 3.¥b5 a6 4.¥xc6 dxc6 5.0-0",
        "1. е4 е5 2. Nf3 Nс6 3. Вb5 а6 4. Вхс6 dхс6 5. О-О",
        "1\te4\te5\n2\tNf3\tNc6\n3\tBb5\ta6\n4\tBxc6\tdxc6\n5\tO-O\n",
        "1.\ne4\ne5\n2.\nNf3\nNc6\n3.\nBb5\na6\n4.\nBxc6\ndxc6\n5.\nO-O\n",
        "> **1. e4** e5 2. Nf3 Nc6\n> 3. Bb5 a6 [Diagram] 4. Bxc6 dxc6 5. O-O",
        "[pgn]1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O Black resigns[/pgn]",
        "% x\n; 1. d4\n1. e4 e5 ; (a }\n% 1-0\n2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O\n\x1a",
        "1. e2 - e4 e7 - e5 2. Ng1 – f3 N b8 – c6 3. Bf1-\nb5 a6 4. Bb5 : c6 d7 x c6 5. O-\nO",
        "1. e4 e5 2. N f3 N c6 3. B b5 a6 4. B x c6 dx c6 5. 00",
        "1. e4 - e5 2. Nf3 - Nc6 3. Bb5 - a6 4. Bxc6 - dxc6 5. O-O",
        "1. e4 – e5 – 2. Nf3 – Nc6\n3. Bb5 – {Spanish} a6\n4. Bxc6 — dxc6\n5. O-O —",
        "1. e4 e5 2. Nf3 D Nc6 3. Bb5 N a6 4. Bxc6 dxc6 5. O-O",
        "1. e4, e5; 2. Nf3, Nc6; 3. Bb5, a6;\n4. Bxc6, dxc6; 5. 0-0.",
        "1-e4 e5 2-Nf3 Nc6 3- Bb5 a6 4: Bxc6 dxc6 5º O-O",
        "| 1 | e4 | e5 |\n| 2 | Nf3 | Nc6 |\n| 3 | Bb5 | a6 |\n| 4 | Bxc6 | dxc6 |\n| 5 | O-O | |",
        "* 1. e4 e5\n* 2. Nf3 Nc6\n* 3. Bb5 a6\n* 4. Bxc6 dxc6\n* 5. O-O\n\n-- \nSent by phone",
        "1.&nbsp;e4 e5<br>2. Ktf3 Ktc6 (diagram) 3. Bb5 a6 4. Bc6x dc: 5. O-O https://a.test/e4",
        "Moves: E2E4 E7E5 G1F3 B8C6 F1B5 A7A6 B5C6 D7C6 E1G1",
        TAGS + "Ruy Lopez with 3...a6\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O",
        TAGS + "Ann – Bob, 1-0 (2024)\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O\nThe end",
    ],
)
def test_every_way_of_typing_gives_the_same_moves_without_a_word(text):
    [game], notices = read(text)
    assert (moves(game), game.error, game.notation, notices) == (RUY_LOPEZ, None, "en", "")


@pytest.mark.parametrize(
    "passant",
    [
        "exd6 a.p.",
        "xd6 EP",
        "Pxd6 en passant",
        "exd6 e.p.",
        "exd6e.p.+",
        "exd6 (e.p.)",
        "exd6ep",
        "ed6",
    ],
)
@pytest.mark.parametrize(
    "promotion", ["cxb8Q", "cxb8=q", "cxb8(Q)", "cb8/Q", "cxb8 = Q", "c7b8q", "cxb8 (Q)"]
)
def test_en_passant_and_promotion(passant, promotion):
    game = parse_game(PROMOTING.format(passant, promotion))
    assert moves(game).endswith("exd6 a5 dxc7 a4 cxb8=Q")


@pytest.mark.parametrize("null", ["--", "Z0", "0000", "–", "—"])
def test_null_moves(null):
    assert moves(parse_game(f"1. e4 {null} 2. d4 *")) == "e4 -- d4"


@pytest.mark.parametrize(
    ("notation", "text"),
    [
        ("es", "Cf3 Cc6 3. Ab5 De7 4. Re2 Tb8"),
        ("es", "cf3 cc6 3. ab5 de7 4. re2 tb8"),
        ("de", "Sf3 Sc6 3. Lb5 De7 4. Ke2 Tb8"),
        ("fr", "Cf3 Cc6 3. Fb5 De7 4. Re2 Tb8"),
        ("pt", "Cf3 Cc6 3. Bb5 De7 4. Re2 Tb8"),
        ("nl", "Pf3 Pc6 3. Lb5 De7 4. Ke2 Tb8"),
        ("ru", "Кf3 Кс6 3. Сb5 Фе7 4. Крe2 Лb8"),
        ("ru", "Kf3 Kc6 3. Cb5 Фe7 4. Kpe2 Лb8"),
    ],
)
def test_piece_letters_are_found_out_and_announced(notation, text):
    [game], notices = read(f"1. e4 e5 2. {text}")
    assert (moves(game), game.notation) == ("e4 e5 Nf3 Nc6 Bb5 Qe7 Ke2 Rb8", notation)
    assert "read as Chess" in notices
    assert "warning" not in notices


def test_dutch_knights_are_not_english_pawns():
    assert moves(parse_game("1. e4 e5 2. Pf3 Pc6")) == "e4 e5 Nf3 Nc6"


@pytest.mark.parametrize(
    ("text", "variant"),
    [
        ("1. e4", "standard"),
        ("1. e5 e6", "succession"),
        ("1. d5 d6 2. Sd3", "scientist"),
        ('[Variant "SUCCESSION chess"] 1. e4', "succession"),
        ('[variant "Ajedrez de Sucesión"] 1. e4', "succession"),
        ('[Variant "Scientist Chess 10x10"] 1. e4', "scientist"),
        ('[Variant "Шахматы учёных"] 1. e4', "scientist"),
        ('[Variant "From Position"] 1. e4', "standard"),
        ('[Variant "?"] 1. e5', "succession"),
        ('[FEN "k9/10/10/10/10/10/10/10/10/KS8 w - - 0 1"]', "scientist"),
    ],
)
def test_variants(text, variant):
    assert parse_game(text).variant.name == variant


def test_options_override_tags():
    game = parse_game('[Variant "Grand"] 1. e4 e7 2. Ch3', variant="Scientist", notation="ES")
    assert (game.variant.name, moves(game)) == ("scientist", "e4 e7 Nh3")


@pytest.mark.parametrize(("lang", "move"), [("en", "Rg1"), ("es", "Kg1"), ("de", "Rg1")])
def test_a_tie_goes_to_the_users_language_with_a_warning(lang, move):
    [text] = split_games(io.BytesIO(b'[FEN "4k3/8/8/8/8/8/8/5K1R w - - 0 1"] 1. Rg1 *'))
    notices = []
    assert moves(text.read(Reading(lang=lang), notices.append)) == move
    assert "1.Rg1" in str(notices[-1])
    assert "1.Kg1" in str(notices[-1])


def test_teaching_positions_stand_as_they_are():
    assert moves(parse_game('[FEN "8/8/8/8/8/8/8/R7 w - - 0 1"] 1. Ra8 -- 2. Rh8')) == "Ra8 -- Rh8"
    fen = "8/8/8/3p4/8/8/8/8 b - - 0 9"
    assert parse_game(f'[FEN "{fen}"]').root.position.fen() == fen
    assert parse_game(f"FEN: {fen}\n\n9... d4").mainline()[0].move.uci() == "d5d4"


def test_judgements():
    game = parse_game(r"1. e4!? e5 \$2 2. Nf3+- Nc6-+ 3. Bb5+/- a6=+ 4. Ba4N Nf6 (=) 5. O-O!± Be7²")
    glyphs = [node.glyphs for node in game.mainline()]
    assert glyphs == [(5,), (2,), (18,), (19,), (16,), (15,), (146,), (10,), (1, 16), (14,)]


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        ("½–½", "1/2-1/2"),
        ("1/2", "1/2-1/2"),
        ("0.5-0.5", "1/2-1/2"),
        ("1 - 0", "1-0"),
        ("0:1", "0-1"),
        ("(1-0)", "1-0"),
        ("\nWhite resigns, 0-1", "0-1"),
        ("(1... d5 1-0) *", "*"),
    ],
)
def test_the_result_after_the_moves_fills_the_tag(ending, result):
    game = parse_game(f'[Result "*"]\n1. e4 e5 {ending}')
    assert (moves(game), game.tags["Result"]) == ("e4 e5", result)


def test_a_double_forfeit_is_not_castling():
    assert moves(parse_game('[Result "0-0"]\n\n0-0')) == ""


@pytest.mark.parametrize(
    "tag", ['[Variant: "Scientist"]', r'\[Variant "Scientist"\]', "[Variant &quot;Scientist&quot;]"]
)
def test_tags_that_a_web_page_has_changed(tag):
    assert parse_game(f"{tag}\n1. e4").variant.name == "scientist"


def test_tags():
    game = parse_game(
        '[Event "The "Big" One"] [Site "C:\\"] [white “Ана”] [Round 3] [Black "x\\"y\\\\"]\n'
        '[Annotator "Wrapped\nby mail"]\n[Date "never closed]\n[Result "½-½"] 1. e4'
    )
    assert game.tags == {
        "Event": 'The "Big" One',
        "Site": "C:\\",
        "White": "Ана",
        "Round": "3",
        "Black": 'x"y\\',
        "Annotator": "Wrapped by mail",
        "Date": "never closed",
        "Result": "1/2-1/2",
    }


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("1.e4 e5 1/2 - 1/2 1.d4 d5 0-1 1.c4", ["e4 e5", "d4 d5", "c4"]),
        (
            "Mine\n1. e4 e5\n1. d4 d5\nGame 3: 1. c4 c5\nGame 4: 1. b3",
            ["e4 e5", "d4 d5", "c4 c5", "b3"],
        ),
        ("1. f3 e5 2. g4 Qh4 mate\n\n1. d4", ["f3 e5 g4 Qh4#", "d4"]),
        (f"{TAGS}1. e4\n\nGame 2 (a title)\n{TAGS}1. d4 *", ["e4", "d4"]),
        (f"{TAGS}{TAGS}1. d4 {TAGS}", ["", "d4", ""]),
        (f"The 1. e4 opening :-{{\n{TAGS}1. d4 {{x}} *\n[White resigns]\nSee 1. c4 soon", ["d4"]),
        ("Sicilian: 1. e4 c5\n\n1. e4 c5 2. Nf3", ["e4 c5 Nf3"]),
        (f"1. Introduction\n2. Games\nA - B 1-0\n2024.01.02\n{TAGS}1. d4 *", ["d4"]),
        (f'{TAGS}1. e4 {{1-0\n\n[Event "quoted"]\n\n1. d4}} e5 *', ["e4 e5"]),
        ("1. e4 e5 2. Nf3 1. d4 d5 2. c4 1. N f3", ["e4 e5 Nf3", "d4 d5 c4", "Nf3"]),
        ("1. e4 (1. d4 d5)\n1. e5", ["e4 e5"]),
        ("1. e4 e5\n\n2) Ann - Bob\n1) d4 d5", ["e4 e5", "d4 d5"]),
        ("2023-A1\nRound 1: e4 players beware\n1. d4 d5", ["d4 d5"]),
        ("1. d4 d5\nGame two of the match: 1. e4 e5\n2. Nf3", ["d4 d5", "e4 e5 Nf3"]),
        ("1. e4 [1. f3 e5 0-1; 1. d4] e5 1-0 1. c4", ["e4 e5", "c4"]),
        (f"{TAGS}1. -- (1. e4 1-0) e5 *", ["-- e5"]),
        ("Nothing but words.", []),
    ],
)
def test_where_games_begin_and_end(text, games):
    read_back, _ = read(text)
    assert [(moves(game), game.error) for game in read_back] == [(game, None) for game in games]


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("1. e4 e5\nThis attacks nothing on e4.\n2. Nf3", "left out: “This attacks"),
        (TAGS + "Only some words", "left out"),
        ("1. e4, e5; 2. Nf3, Nc6", "semicolon"),
        ("e4 e5; Nf3 Nc6", "semicolon"),
        ("1. e4 e5\nThe usual, though 1... c5 is good too.\n2. Nf3", "left out: “The usual"),
        ("1. e4 e5 The usual move. 2. Nf3", "read as a comment: “The usual move.”"),
        ("1. e4 e5 2. Nf3 N c6", "“N c6” was read as one move, 2...Nc6"),
        ("1. e4 e5\n" + "Some words\n" * 9 + "2. Nf3; 2... Nc6", "semicolon"),
        ("1. e4 e5 3. Nf3", "numbered 3 was read as 2.Nf3"),
        ("15. Nf3 Nc6", "numbered 15"),
        ("1. h4 a6 (2. h5)", "numbered 2 was read as 1...h5"),
        ("1. e4 {open e5 2. Nf3 {closed} Nc6", "those moves were not played"),
        ('[Result "1-0"] 1. e4 0-1', "the Result tag says 1-0"),
    ],
)
def test_what_may_be_a_misread_is_never_silent(text, notice):
    [game], notices = read(text)
    assert game.error is None
    assert notice in notices


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("1. e4 e5 2. Kf3", 13, "no king can reach f3"),
        ("1. e4 e5 2. N f4", 13, "no knight can reach f4"),
        ("1. e2 - e4 e7 - e5 2. Ng1 - f4", 23, "f4"),
        ("1. e4 - e5 2. Nf3 - d4", 21, "no pawn can reach d4"),
        ("1. P-K4 P-K4 2. N-KB3", 4, "descriptive notation"),
        ("1. P4R P4R 2. C3AR", 4, "descriptive notation"),
        ("1. e4 e5 The move 2. d4 is good.", 10, "needs {braces}"),
        ("1. e4 e5 2. 44 *", 13, "not a move"),
        ("1. e4 e5 2. Nf3 banana *", 17, "needs {braces}"),
        ("1... e5 2. Nf3", 6, "White's turn"),
        ("1. b4 c5 2. e3 e6 3. bb5 a6 4. ba4 b5 5. b2 c4", 42, "b2"),
        ("1. d4 e6 2. nf3 bb4 3. nc3 a6 4. bd2 bxc3 5. bxc3", 46, "b2, d2"),
        ("1. d4 e6 2. Nf3 Bb4 3. c3 Ba5 4. Bd2 Bb6 5. bf4 a6 6. Zz9", 55, "not a move"),
        ("1. e4 (1. d4 e5 *", 7, "never closed"),
        ("1. e4 {open e5 *", 7, "never closed"),
        ("1. e4 e5) 2. d4", 9, "closes no variation"),
        ("1. e4 x} e5", 8, "closes no comment"),
        ('[White "A"] (1. d4) 1. e4', 13, "must follow the move"),
        ('[White "A"] [Black] 1. e4', 13, "not a tag"),
        ('[White "A"] [FEN "8/8/8"] 1. e4', 13, "8 ranks"),
        ('[Variant "Chess 10x10"] 1. e4', 1, "“Chess 10x10”"),
        ('[Variant "Succession"] 1. e4 e7 2. Sh3', 36, "no scientist"),
    ],
)
def test_errors_name_place_and_cause(text, column, cause):
    [game], _ = read(text)
    assert cause in str(game.error)
    assert (game.error.line, game.error.column) == (1, column)


@pytest.mark.parametrize("bad", ["1. e4 {open e5 *", "1. e4 (1. d4 *", "1. e4 e4 *", "1. e4 ) }"])
def test_a_bad_game_costs_no_other(bad):
    games, _ = read(f"{TAGS}1. c4 *\n{TAGS}{bad}\n{TAGS}1. d4 {{fine}} d5 *")
    assert [moves(game) for game in games] == ["c4", "e4", "d4 d5"]
    assert [game.error and game.error.line for game in games] == [None, 6, None]


@pytest.mark.parametrize(
    "bad", ["1. e4 {open e5 1-0", "1. e4 (1. d4 1-0", "1. e4 e4 1-0", "1. e4 best\n1... e5 usual"]
)
def test_nor_does_it_among_games_without_tags(bad):
    games, _ = read(f"{bad}\n\n1. d4 {{fine}} d5 *")
    assert [(moves(game), bool(game.error)) for game in games] == [("e4", True), ("d4 d5", False)]


@pytest.mark.parametrize(
    ("text", "glyph"),
    [("Rg1N", 146), ("Rh1-g1N", 146), ("Rg1 N", 146), ("Rg1²", 14), ("Rg1µ", 17), ("Rg1ƒ", 36)],
)
def test_a_sign_on_the_back_rank_is_no_promotion(text, glyph):
    last = parse_game(f"1. Nf3 a6 2. {text}").mainline()[-1]
    assert (last.san(), last.glyphs) == ("Rg1", (glyph,))


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("e5 [1...c5 2.Nf3; 1...e6] 2.d4", "e5 (c5 Nf3) (e6) d4"),
        ("e5\n[1...c5 2.Nf3 ;\n1…e6 2.d4 ]\n2.d4", "e5 (c5 Nf3) (e6 d4) d4"),
        ("e5 [1...c5 2.c3 (2.d4; ¹2.f4); ‹1...a6]", "e5 (c5 c3 (d4) ($142 f4)) ($143 a6)"),
        ("e5 [1...c5; 1...e6 The French.]", "e5 (c5) (e6 {The French.})"),
        ("e5 (1...c5 ; 1...e6 is good too\n2.Nf3)", "e5 (c5 {1...e6 is good too} Nf3)"),
        ("e5 (1...c5 2.Nf3 ;\n2...d6)", "e5 (c5 Nf3 d6)"),
        ("(best by test) e5 (or 1...c5)", "{best by test} e5 ({or} c5)"),
        ("e5 Solid, and\nvery old! 2.Nf3", "e5 {Solid, and very old!} Nf3"),
        ("– e5", "e5"),
        ("e5 2.Nf3 (2.Qh5 – 3.Qxe5) 2... – 3.d4", "e5 Nf3 (Qh5 -- Qxe5) -- d4"),
    ],
)
def test_printed_variations_and_words_give_the_clean_tree(typed, clean):
    assert write_game(parse_game(f"1.e4 {typed}")) == write_game(parse_game(f"1.e4 {clean}"))


def test_spaces_in_moves_on_the_large_board():
    game = parse_game("1. d2 - d4 g9 - g7 2. I d2 O g9 3. g4 d8 4. O g2 N c8")
    assert moves(game) == "d4 g7 Id2 Og9 g4 d8 Og2 Nc8"


def test_a_bad_move_keeps_what_was_legal_and_promotes_no_variation():
    [game], _ = read("1. e4 (1. d4 d4) e5 2. Ke3 (2. Nf3) Nc6")
    assert [node.san() for node in game.root.walk() if node.parent] == ["e4", "e5", "d4"]
    assert game.error.column == 14


STYLES = {
    "san": lambda board, move: board.san(move),
    "long": lambda board, move: board.lan(move),
    "uci": lambda board, move: move.uci(),
    "bare": lambda board, move: re.sub("[x+#=]", "", board.san(move)),
    "colon": lambda board, move: board.lan(move).replace("x", ":").replace("-", "–"),
}
LETTERS = {
    "en": "KQRBN",
    "es": "RDTAC",
    "de": "KDTLS",
    "fr": "RDTFC",
    "pt": "RDTBC",
    "nl": "KDTLP",
    "ru": ["Кр", *"ФЛСК"],
    "figurines": "♔♕♖♗♘",
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("letters", LETTERS)
def test_random_games_of_python_chess_in_every_style(style, letters):
    chance = random.Random(style + letters)
    table = str.maketrans(dict(zip("KQRBN", LETTERS[letters], strict=True)))
    board, words = chess.Board(), []
    while len(words) < 250 and not board.is_game_over():
        move = chance.choice(list(board.legal_moves))
        number = f"{board.fullmove_number}." if board.turn else ""
        words.append(number + STYLES[style](board, move).translate(table))
        board.push(move)
    encoding = "cp1251" if letters == "ru" else "utf-8"
    [game] = read_games(
        io.BytesIO(textwrap.fill(" ".join(words), break_on_hyphens=False).encode(encoding))
    )
    assert [node.move.uci() for node in game.mainline()] == [m.uci() for m in board.move_stack]
