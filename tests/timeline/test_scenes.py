"""What the timeline says that each frame shows."""

from itertools import groupby

import pytest

from succession_chess import Movie, Options, parse_game, read_game
from succession_chess.rules import SQUARES
from succession_chess.scene import Label, Pointer, Ring
from tests.support import EXAMPLES


def scenes(game, kind, number=0, **settings):
    """Every frame's scene in one segment."""
    movie = Movie(parse_game(game) if isinstance(game, str) else game, **settings)
    segment = [s for s in movie.segments if s.kind == kind][number]
    return [movie._timeline.picture_at(segment.start_frame + n) for n in range(segment.frames)]


def said(scene):
    words = scene.card.text if scene.card else scene.panel.note.text
    return "".join(("" if word.glued else " ") + word.text for word in words).strip()


def moves_shown(frames):
    return [move for move, _ in groupby(scene.panel.note.move for scene in frames)]


LONG_LINE = "1. e4 (1. d4 d5 2. c4 e6 3. Nc3 Nf6) (1. c4 e5) *"


def test_a_slide_takes_a_quarter_second_and_eases():
    frames = scenes("1. e4 *", "move", fps=60)
    ranks = [scene.board.figures[0].at[1] for scene in frames if scene.board.figures]
    assert len(ranks) == 14
    assert ranks == sorted(ranks)
    assert ranks[1] - ranks[0] < ranks[7] - ranks[6] > ranks[13] - ranks[12]
    assert len(set(frames[14:])) == 1
    assert frames[-1].board.last_move == (SQUARES["e2"], SQUARES["e4"])


def test_no_motion_is_one_picture_a_move():
    assert len(set(scenes(read_game(EXAMPLES / "sacrifice.pgn"), "move", 24, motion=0))) == 1


def test_castling_moves_both_pieces_and_a_captured_piece_fades():
    game = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. O-O Nxe4 *"
    assert [figure.piece for figure in scenes(game, "move", 6)[3].board.figures] == ["R", "K"]
    fading = [scene.board.figures[0] for scene in scenes(game, "move", 7)[:6]]
    assert {figure.piece for figure in fading} == {"P"}
    assert fading[0].opacity == 1 > 0.2 > fading[-1].opacity


@pytest.mark.parametrize(("x", "count"), [(0.1, 1), (0.7, 1), (0.75, 2), (1, 2), (1.5, 4), (9, 6)])
def test_a_line_plays_what_fits_and_rests_for_its_final_third(x, count):
    frames = scenes(LONG_LINE, "secondary", x=x)
    assert len(moves_shown(frames)) == count
    assert len(set(frames[len(frames) * 2 // 3 :])) == 1
    assert said(frames[-1]) == "1.d4 d5 2.c4 e6 3.Nc3 Nf6"


def test_per_move_pace_plays_the_whole_line():
    assert len(moves_shown(scenes(LONG_LINE, "secondary", pace="per-move", x=0.1))) == 6


def test_the_board_cuts_to_where_a_line_branches():
    first = scenes("1. e4 (1. d4 d5 (1... e6)) *", "tertiary")[0]
    assert first.board.pieces[SQUARES["d4"]] == "P"
    assert first.panel.note.move == "1...e6"


def test_marks_signal_a_line_and_without_them_it_looks_like_a_move():
    marked = scenes(LONG_LINE, "tertiary")[-1]
    assert (marked.board.tone, marked.panel.note.label) == ("tertiary", "Tertiary line")
    assert marked.board.pointers == (Pointer(SQUARES["c2"], SQUARES["c4"], "tertiary"),)
    plain = scenes(LONG_LINE, "tertiary", marks=False)[-1]
    assert plain.board == scenes("1. c4 *", "move")[-1].board
    assert not plain.panel.note.label
    assert {entry.tone for entry in plain.panel.moves} == {"move"}


def test_arrows_are_numbered_over_the_unchanged_position():
    frames = scenes(LONG_LINE, "secondary", style="arrows")
    assert {scene.board.pieces for scene in frames} == {scenes(LONG_LINE, "intro")[0].board.pieces}
    assert [pointer.number for pointer in frames[-1].board.pointers] == [1, 2]


def test_a_crowning_has_a_ceremony_and_changes_the_house():
    frames = scenes(read_game(EXAMPLES / "sacrifice.pgn"), "move", 24)
    assert [rank.pieces for rank in frames[0].panel.black.house] == ["kq", "oi"]
    assert max(figure.scale for scene in frames for figure in scene.board.figures) > 1.5
    assert frames[-1].board.crowned == (SQUARES["g10"],)
    assert frames[-1].board.banner == "The prince is crowned king"
    assert [rank.pieces for rank in frames[-1].panel.black.house] == ["kq", "i"]
    assert frames[-1].panel.white.captured == "kbpp"


def test_the_coronation_crowns_everyone_at_once():
    game = '[FEN "4i1o3/7p1k/10/10/10/10/10/10/10/K1OI6 b - - 0 59"] 59... -- *'
    board = scenes(game, "move")[-1].board
    assert (len(board.crowned), board.banner) == (4, "Coronation: every heir is crowned")


ANNOTATED = "1. e4! {Good. [%cal Rd2d4] [%csl Ye5] [%clk 1:04:05] [%eval 0.5] [%odd 1]} e5 *"


def test_annotations_are_shown():
    scene = scenes(ANNOTATED, "move")[-1]
    assert said(scene) == "Good."
    assert scene.board.badges == (Label(SQUARES["e4"], "!"),)
    assert scene.board.pointers == (Pointer(SQUARES["d2"], SQUARES["d4"], "red"),)
    assert scene.board.rings == (Ring(SQUARES["e5"], "yellow"),)
    assert (scene.panel.white.clock, scene.gauge.text) == ("1:04:05", "+0.5")
    assert scene.panel.graph.cursor == 1


def test_annotations_can_be_turned_off():
    off = dict.fromkeys(["comments", "glyphs", "drawings", "clocks", "eval_bar", "graph"], False)
    assert scenes(ANNOTATED, "move", **off) == scenes("1. e4 e5 *", "move")


@pytest.mark.parametrize(
    ("notes", "on_move", "on_line"),
    [
        (
            "{Sharper is} (3. d4 {, when Black takes with} exd4)",
            "",
            "Sharper is 3.d4, when Black takes with 3...exd4",
        ),
        ("{The Spanish. White avoids} (3. d4 exd4)", "The Spanish.", "White avoids 3.d4 exd4"),
        ("{Best by test} (3. d4 exd4)", "Best by test", "3.d4 exd4"),
        ("{Calm.} ({Or} 3. d4) {is wilder.}", "Calm.", "Or 3.d4 is wilder."),
        ("(3. d4) {White pins nothing.}", "White pins nothing.", "3.d4"),
        ("{There is nothing better} (3. d4)", "There is nothing better", "3.d4"),
        ("{the only try} (3. d4 {loses})", "the only try", "3.d4 loses"),
        ("(3. d4 exd4 {and I like} (3... d6) 4. c3)", "", "3.d4 exd4 and I like 4.c3"),
        ("{Mejor es} (3. d4)", "", "Mejor es 3.d4"),
    ],
)
def test_a_note_that_runs_through_its_variation_is_one_paragraph(notes, on_move, on_line):
    game = f"1. e4 e5 2. Nf3 Nc6 3. Bb5 {notes} *"
    assert said(scenes(game, "move", 4)[-1]) == on_move
    assert said(scenes(game, "secondary")[-1]) == on_line


def test_a_sentence_whose_line_is_not_shown_stays_with_the_move():
    game = "1. e4 {Good. It spoils nothing, but I prefer} (1. d4 d5) e5 {After} (1... c5) *"
    assert said(scenes(game, "move", variations="none")[-1]) == (
        "Good. It spoils nothing, but I prefer 1.d4 …"
    )
    assert said(scenes(game, "move", 1, variations="none")[-1]) == ""


def test_a_remark_in_a_line_that_repeats_the_game_is_shown():
    assert said(scenes("1. e4 (1. e4 {Central.} c5) e5 *", "move")[-1]) == "Central."


def test_following_a_branch_keeps_each_sentence_with_its_move():
    game = "1. e4 e5 {Solid. After} (1... c5 {, White plays} 2. Nf3 (2. c3) {as usual.}) *"
    told = [said(scenes(game, "move", n, line="1. e4 c5")[-1]) for n in (1, 2)]
    assert told == ["After 1...c5", "White plays 2.Nf3 as usual."]
    assert said(scenes(game, "secondary", line="1. e4 c5")[-1]) == "1...e5 Solid."


def test_the_board_waits_for_the_page_that_tells_of_its_move():
    game = f"1. e4 (1. d4 {{{ESSAY[:1300]}}} d5 2. c4 e6 {{{ESSAY}}}) *"
    frames = scenes(game, "secondary", read_speed=2000, fps=10)
    assert moves_shown(frames) == ["1.d4", "1...d5", "2.c4", "2...e6"]
    for _, run in groupby(frames, lambda scene: scene.panel.note.move):
        assert "current" in [word.style for word in next(run).panel.note.text]


ESSAY = " ".join(f"Sentence {n} has exactly eight words in it." for n in range(40))


def test_a_long_note_shows_whole_sentences_and_never_pages_in_a_hurry():
    [page] = {said(scene) for scene in scenes(f"1. e4 {{{ESSAY}}} *", "move")}
    assert page.endswith("in it. …")
    assert ESSAY.startswith(page.removesuffix("…"))


@pytest.mark.parametrize("kind", ["intro", "move"])
def test_with_a_read_speed_every_word_is_shown_for_long_enough(kind):
    frames = scenes(f"{{{ESSAY}}} 1. e4 {{{ESSAY}}} *", kind, read_speed=300, fps=5)
    pages = [(text.removesuffix(" …"), len(list(run))) for text, run in groupby(map(said, frames))]
    assert len(pages) > 1
    assert " ".join(text for text, _ in pages) == ESSAY
    assert all(held + 1 >= len(text.split()) for text, held in pages)


def test_cards_leave_out_what_is_unknown_and_credit_the_designer():
    game = '[Event "?"][Site "?"][Date "????.??.??"][Round "-"][White "?"][Variant "Succession"] *'
    card = scenes(game, "intro")[0].card
    assert (card.headline, card.details, card.players) == ("Succession Chess", "", ())
    assert "Antonio Maravi Oyague" in scenes(game, "outro")[0].card.footnote
    assert not scenes(game, "outro", credit=False)[0].card.footnote
    assert not scenes("1. e4 *", "outro")[0].card.footnote


def test_the_outro_gives_the_result_unless_the_video_stops_early():
    game = "1. f3 e5 2. g4 Qh4# *"
    card = scenes(game, "outro")[0].card
    assert (card.headline, card.subhead) == ("0 – 1", "Black wins · checkmate")
    assert scenes(game, "outro", to=1)[0].card.headline == "The game goes on"


@pytest.mark.parametrize(
    ("lang", "move", "label", "date"),
    [
        ("es", "1.Cf3", "Jugada de la partida", "9 de abril de 2023"),
        ("ru", "1.Кf3", "Ход в партии", "9 апреля 2023"),
    ],
)
def test_the_language_reaches_words_and_piece_letters(lang, move, label, date):
    panel = scenes('[Date "2023.04.09"] 1. Nf3 *', "move", lang=lang)[-1].panel
    assert (panel.note.move, panel.note.label, panel.subtitle) == (move, label, date)


def test_options_override_the_tags():
    panel = scenes('[White "A"][Event "B"] 1. e4 *', "move", white="W", title="T")[-1].panel
    assert (panel.white.name, panel.title) == ("W", "T")


@pytest.mark.parametrize("settings", [{}, {"x": 0.1}, {"pace": "per-move"}, {"read_speed": 900}])
def test_streaming_and_seeking_agree_on_every_frame(settings):
    game = read_game(EXAMPLES / "sacrifice.pgn")
    timeline = Movie(game, from_=24, to=26, fps=12, **settings)._timeline
    streamed = [picture for picture, frames in timeline.stills() for _ in range(frames)]
    assert streamed == [timeline.picture_at(frame) for frame in range(timeline.frames)]


@pytest.mark.parametrize(
    ("tag", "settings", "flipped"),
    [
        ("black", {}, True),
        ("Black", {"flip": True}, True),
        ("black", {"flip": False}, False),
        ("black", {"orientation": False}, False),
        ("white", {}, False),
        ("white", {"flip": True}, True),
    ],
)
def test_the_orientation_tag_turns_the_board_unless_told_otherwise(tag, settings, flipped):
    game = f'[Orientation "{tag}"] 1. e4 *'
    assert scenes(game, "move", **settings)[-1].board.flipped is flipped
    assert scenes(game, "move", options=Options(), **settings)[-1].board.flipped is flipped
