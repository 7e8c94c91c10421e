"""The window's typeface."""

import pytest

import tests.gui.driver  # noqa: F401  (skips these tests where Qt cannot load)


@pytest.mark.parametrize("has_tags", [True, False], ids=["today", "before PySide6 6.8.3"])
def test_headings_are_ours_and_heavier(dressed, monkeypatch, has_tags):
    from PySide6.QtGui import QFont, QFontInfo

    from succession_chess.gui.look import style

    class OldFont(QFont):
        @staticmethod
        def Tag(_name):
            raise TypeError

    if not has_tags:
        monkeypatch.setattr(style, "QFont", OldFont)
    plain, heavy = style.font(14), style.font(14, 700)
    assert QFontInfo(plain).family() == QFontInfo(heavy).family() == "Inter"
    assert ink(heavy) > 1.2 * ink(plain)


def ink(font):
    from PySide6.QtGui import QImage, QPainter

    image = QImage(120, 30, QImage.Format.Format_Alpha8)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setFont(font)
        painter.drawText(2, 20, "Succession")
    return sum(image.constBits())


def test_the_chess_signs_and_the_princess_s_letter_can_be_told_apart(dressed):
    from PySide6.QtGui import QFontMetrics, QTextLayout

    from succession_chess.gui.look import style

    face = style.font(14, 600)
    (layout := QTextLayout("⩲⩱", face)).beginLayout()
    layout.createLine()
    layout.endLayout()
    assert [run.rawFont().familyName() for run in layout.glyphRuns()] == ["Succession Signs"]
    assert QFontMetrics(face).horizontalAdvance("I") > 1.3 * QFontMetrics(face).horizontalAdvance(
        "l"
    )


def test_a_drop_down_s_rows_are_as_tall_as_they_are_drawn(dressed):
    from succession_chess.gui.widgets.parts import combo

    box = combo(enumerate("abc"))
    box.show()
    box.showPopup()
    view = box.view()
    first, second = (view.visualRect(box.model().index(row, 0)) for row in (0, 1))
    assert second.top() - first.top() == view.sizeHintForRow(0) > box.fontMetrics().height() + 6
    box.hidePopup()
    box.close()
