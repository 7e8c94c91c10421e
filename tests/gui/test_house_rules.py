"""The dialog of house rules, and a game under them in the window."""

from tests.gui.driver import answer, click, fill, pick

# isort: split
# The driver comes first, as it skips this module where Qt cannot be loaded.

from succession_chess.gui.state.settings import EngineEntry


def test_a_set_is_made_in_his_own_letters_named_and_remembered(start):
    def name_it(dialog):
        fill(dialog.focusWidget() or dialog.layout().itemAt(1).widget(), "Las mías")
        click(dialog.ok)

    def make(dialog):
        assert dialog.fields["back-rank"].text() == "TCAIDROACT"
        fill(dialog.fields["back-rank"], "RNBQIOKBNR")
        assert "T torre" in dialog.fault.text() and not dialog.ok.isEnabled()
        fill(dialog.fields["back-rank"], "tcadioract")
        fill(dialog.fields["coronation"], 2)
        pick(dialog.fields["pawn-step"], "1")
        click(dialog.keep)
        assert dialog.sets.currentText() == "Ajedrez de Sucesión · Las mías"
        click(dialog.ok)

    def forget(dialog):
        assert dialog.sets.currentText().endswith("Las mías")
        click(dialog.forget)
        pick(dialog.sets, "scientist")
        assert (
            dialog.fields["scientist-range"].isVisible() and not dialog.fields["heirs"].isVisible()
        )
        click(dialog.cancel)

    user = start()
    user.menu("languages", "Español")
    with user.answering(make, name_it):
        user.menu("new", "Con reglas de la casa")
    user.play("e2 e4")
    assert not user.moves and "jugada 2" in user.page.annotation.role.text()
    user.play("e2 e3 e9 e8")
    rules = "coronation=2; pawn-step=1; back-rank=RNBQIOKBNR"
    assert f'[Rules "{rules}"]' in user.workspace.pgn
    user.qtbot.waitUntil(lambda: "O" not in user.board.board.pieces)  # the heirs are crowned
    user.key("Ctrl+Z", "Ctrl+Z")
    user.leave()

    user = start()
    assert user.game.variant.rules == rules
    with user.answering(forget):
        user.menu("new", "Con reglas de la casa")
    assert not user.workspace.settings.rule_sets


def test_a_game_s_rules_go_into_a_set_position_and_choose_its_engines(user):
    def play(dialog):
        assert dialog.game.currentText() == "Succession Chess · House rules"
        assert dialog.seats[0].engine.count() == 1
        pick(dialog.game, "succession")
        assert dialog.seats[0].engine.count() == 2
        click(dialog.cancel)

    user.workspace.settings.engines.append(EngineEntry("Other", "other", house_rules=False))
    user.paste('[Rules "coronation=33"] 1. e5 *')
    with user.answering(play):
        user.tool("play")
    with user.answering(answer("Discard"), answer("OK")):
        user.key("Ctrl+B")
    assert user.game.variant.rules == "coronation=33" and not user.moves
