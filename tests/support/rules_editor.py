"""Using the rules editor by mouse and keys."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication


def click(button):
    assert button.isVisible()
    assert button.isEnabled()
    # Near the left edge, which is on a check box however wide its row is.
    QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=QPoint(8, button.height() // 2))


def choose(button, caption):
    click(button)
    menu = QApplication.activePopupWidget()
    (action,) = [action for action in menu.actions() if action.text() == caption]
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())


def retype(box, text):
    QTest.keyClick(box, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(box, Qt.Key.Key_Backspace)
    QTest.keyClicks(box, text)
