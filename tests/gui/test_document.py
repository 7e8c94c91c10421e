"""Editing a game, without a window."""

import random

import pytest

from succession_chess.gui.state import notation
from succession_chess.gui.state.document import Document
from succession_chess.pgn import Game, parse_game, write_game
from succession_chess.pgn.tree_edits import follow
from succession_chess.rules import SQUARES


def opened(moves, path=""):
    document = Document(parse_game(moves, variant="standard"))
    for san in path.split():
        document.go(next(child for child in document.node.children if child.san() == san))
    return document


def text(document):
    return " ".join(write_game(document.game).rpartition("]\n")[2].split())


@pytest.mark.parametrize(
    ("path", "edit", "expected"),
    [
        ("c4", "promote", "1. e4 (1. c4) (1. d4 d5 (1... f5)) 1... e5 *"),
        ("d4 d5", "promote", "1. d4 (1. e4 e5) (1. c4) 1... d5 (1... f5) *"),
        ("d4 f5", "promote", "1. e4 (1. d4 f5 (1... d5)) (1. c4) 1... e5 *"),
        ("d4 f5", "make_main_line", "1. d4 (1. e4 e5) (1. c4) 1... f5 (1... d5) *"),
        ("e4", "demote", "1. d4 (1. e4 e5) (1. c4) 1... d5 (1... f5) *"),
        ("d4", "demote", "1. e4 (1. c4) (1. d4 d5 (1... f5)) 1... e5 *"),
        ("d4 d5", "delete_line", "1. e4 (1. c4) 1... e5 *"),
        ("d4 d5", "delete_from_here", "1. e4 (1. d4 f5) (1. c4) 1... e5 *"),
        ("e4 e5", "delete_from_here", "1. e4 (1. d4 d5 (1... f5)) (1. c4) *"),
    ],
)
def test_lines_are_moved_and_deleted(path, edit, expected):
    document = opened("1. e4 (1. d4 d5 (1... f5)) (1. c4) e5", path)
    getattr(document, edit)()
    assert text(document) == expected
    assert document.node in list(document.game.root.walk())


def test_a_move_that_is_there_is_followed_and_is_no_edit():
    document = opened("1. e4 (1. d4) e5")
    document.add_line([document.node.position.parse_move("d4")])
    assert document.node.san() == "d4"
    assert not document.modified and not document.can_undo


def test_a_line_joins_what_is_there_already():
    document = opened("1. e4 e5")
    document.add_line(notation.typed_moves(document.node.position, "1.e4 c5 2. Nf3", "en"))
    assert text(document) == "1. e4 e5 (1... c5 2. Nf3) *"
    document.undo()
    assert text(document) == "1. e4 e5 *"


def test_the_result_follows_a_mate_and_spares_a_typed_one():
    document = opened("1. f3 e5 2. g4", "f3 e5 g4")
    document.add_line([document.node.position.parse_move("Qh4")])
    assert document.game.tags["Result"] == "0-1"
    document.delete_from_here()
    assert document.game.tags["Result"] == "*"
    document.set_tags({"Result": "1-0"})
    document.delete_from_here()
    assert document.game.tags["Result"] == "1-0"


def test_typing_is_undone_as_one_but_never_across_a_save():
    document = opened("1. e4", "e4")
    for typed in ("a", "ab"):
        document.write(typed)
    document.mark_saved()
    for typed in ("abc", "abcd"):
        document.write(typed)
    assert document.modified
    document.undo()
    assert (document.node.comment, document.modified) == ("ab", False)
    document.undo()
    assert (document.node.comment, document.modified) == ("", True)


def test_glyphs_of_a_kind_exclude_each_other():
    document = opened("1. e4", "e4")
    for glyph in (1, 14, 4, 16, 146):
        document.toggle_glyph(glyph)
    assert document.node.glyphs == (4, 16, 146)
    document.toggle_glyph(4)
    assert document.node.glyphs == (16, 146)


@pytest.mark.parametrize("seed", range(6))
def test_any_edits_are_undone_and_redone_exactly(seed):
    chance, document = random.Random(seed), Document(Game.new())
    squares = [SQUARES["a1"], SQUARES["j10"]]
    edits = [
        *[lambda: document.add_line([chance.choice(document.node.position.legal_moves()[:4])])] * 6,
        document.promote,
        document.demote,
        document.make_main_line,
        document.delete_line,
        document.delete_from_here,
        document.clear_drawings,
        lambda: document.write(chance.choice(["", "a } b", "ñ"])),
        lambda: document.toggle_glyph(chance.choice([1, 2, 14])),
        lambda: document.draw(*chance.choices(squares, k=2), chance.choice(["red", "green"])),
        lambda: document.set_tags({"White": chance.choice("AB")}),
        lambda: document.replace(parse_game(write_game(document.game))),
    ]
    history = [write_game(document.game)]
    for _ in range(80):
        document.go(document.game.root)
        document.go(chance.choice(list(document.game.root.walk())))
        revision = document.revision
        chance.choice(edits)()
        if document.revision != revision:
            history.append(write_game(document.game))
    assert len(history) > 30
    for step, states in ((document.undo, history[-2::-1]), (document.redo, history[1:])):
        for state in states:
            step()
            assert write_game(document.game) == state
            assert document.node in list(document.game.root.walk())


def test_lines_have_the_roles_that_the_video_gives_them():
    game = parse_game(
        "1. e4 ({Or} 1. d4 d5 (1... f5) 2. c4) {too} e5 (1... c5) (1... e6) (1... a6) 2. Nf3"
    )
    laid = notation.paragraphs(game, notation.roles(game), "es")
    assert [(p.depth, p.role, " ".join(span.text for span in p.spans)) for p in laid] == [
        (0, "move", "1.e4"),
        (1, "secondary", "Or 1.d4 d5"),
        (2, "tertiary", "1...f5"),
        (1, "secondary", "2.c4 too"),
        (0, "move", "1...e5"),
        (1, "secondary", "1...c5"),
        (1, "tertiary", "1...e6"),
        (1, "other", "1...a6"),
        (0, "move", "2.Cf3"),
    ]


@pytest.mark.parametrize(
    ("lang", "typed", "uci"),
    [
        ("es", "Cc3", "b1c3"),
        ("es", "cc3", "b1c3"),
        ("es", "Nc3", "b1c3"),
        ("es", "e5 e6 Re2", "f1e2"),
        ("ru", "Кс3", "b1c3"),
        ("ru", "1. e5 e6 2. Крe2", "f1e2"),
        ("en", "b1c3", "b1c3"),
    ],
)
def test_moves_are_typed_in_the_windows_letters(lang, typed, uci):
    assert notation.typed_moves(Game.new().root.position, typed, lang)[-1].uci() == uci


BETTER = "1. e4 e5 2. Qh5 {A mistake. Better was} (2. Nf3 Nc6) 2... Nc6 1-0"


@pytest.mark.parametrize(
    ("path", "edit"),
    [("e4 e5 Nf3", "promote"), ("e4 e5 Nf3 Nc6", "make_main_line"), ("e4 e5 Qh5", "demote")],
)
def test_a_promoted_line_takes_its_words_and_not_the_result(path, edit):
    document = opened(BETTER, path)
    before = write_game(document.game)
    getattr(document, edit)()
    better, mistake = document.game.mainline()[1].children
    assert (better.san(), better.preface, mistake.comment) == ("Nf3", "Better was", "A mistake.")
    assert document.game.tags["Result"] == "*"
    assert write_game(document.game) == write_game(follow(parse_game(BETTER), "e4 e5 Nf3"))
    assert text(document).startswith("1. e4 e5 {Better was [%lead]} 2. Nf3 (2. Qh5 {A mistake.}")
    saved = parse_game(write_game(document.game)).mainline()
    assert [(node.preface, node.comment) for node in saved[1:3]] == [("", ""), ("Better was", "")]
    document.undo()
    assert write_game(document.game) == before


def test_words_stay_with_their_line_when_lines_change_places_or_go():
    game = "1. e4 {Fine. Sharper is} (1. d4) {and calmer is} (1. c4 {, they say.}) e5 1-0"
    document = opened(game.replace("and calmer", "Calmer"), "c4")
    document.promote()
    assert text(document) == (
        "1. e4 {Fine.} ({Calmer is} 1. c4 {, they say.}) ({Sharper is} 1. d4) 1... e5 1-0"
    )
    document = opened(BETTER, "e4 e5 Nf3")
    document.delete_line()
    assert text(document) == "1. e4 e5 2. Qh5 {A mistake.} 2... Nc6 1-0"


def test_a_promoted_mate_brings_its_own_result():
    document = opened('[Termination "Time"] 1. f3 e5 2. g4 d5 (2... Qh4#) 1-0', "f3 e5 g4 Qh4#")
    document.promote()
    assert document.game.tags == {"Result": "0-1"}
