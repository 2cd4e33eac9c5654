import pytest
from PySide6.QtWidgets import QApplication

from inbox_tray.phone import PhoneManager
from inbox_tray.ui.preferences import PreferencesWindow
from inbox_tray.ui.preferences.form import MoreSettings
from tests.support.hands import click, click_line, lines


@pytest.fixture
def window(qtbot, inbox, tasks):
    qtbot.addWidget(window := PreferencesWindow(inbox, tasks, PhoneManager(inbox, tasks)))
    with qtbot.waitActive(window):
        window.present()
    return window


@pytest.fixture
def turn_to(window):
    def turn_to(topic, *, unfold=True):
        window.sidebar.setRowHidden(number := lines(window.sidebar).index(topic), False)
        click_line(window.sidebar, number)
        if unfold and (more := window.page.findChild(MoreSettings)) and not more.opener.isChecked():
            click(more.opener)
            QApplication.processEvents()  # it is laid out
        return window.page

    return turn_to
