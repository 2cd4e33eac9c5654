"""Using the rules editor by mouse and keys."""

import json

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from inbox_tray.settings.config import Config
from inbox_tray.settings.rules import Match, Rule
from tests.support.hands import click


def choose(button, caption):
    click(button)
    menu = QApplication.activePopupWidget()
    (action,) = [action for action in menu.actions() if action.text() == caption]
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())


def click_row(view, key, x=100):
    index = view.rows.index(view.rows.keys.index(key))
    view.scrollTo(index)
    place = QPoint(x, view.visualRect(index).center().y())
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)


def rows(view):
    return [view.rows.row(number) for number in range(view.rows.rowCount())]


def answer(window, caption):
    (box,) = [box for box in window.findChildren(QMessageBox) if box.isVisible()]
    (button,) = [button for button in box.buttons() if button.text() == caption]
    click(button)


def give_file(window, path):
    (dialog,) = [dialog for dialog in window.findChildren(QFileDialog) if dialog.isVisible()]
    name = dialog.findChild(QLineEdit, "fileNameEdit")
    name.setText(str(path))  # typing would open a list of completions, which takes the Enter
    QTest.keyClick(name, Qt.Key.Key_Return)


def own_rule(rule_id, action="deny", order=50, **conditions):
    return Rule(id=rule_id, action=action, order=order, match=Match(**conditions or {"contains": rule_id}))


def saved(inbox):
    """The rules in the file, by their ids."""
    return {rule.id: rule for rule in Config(inbox.home.paths).settings.rules}


def edit_by_hand(inbox, rule_id, **fields):
    """With no fields, the rule is removed. The app has not noticed yet."""
    data = json.loads(inbox.home.paths.config.read_bytes())
    data["rules"] = [
        rule | fields if rule["id"] == rule_id else rule
        for rule in data["rules"]
        if fields or rule["id"] != rule_id
    ]
    inbox.home.paths.config.write_text(json.dumps(data))
