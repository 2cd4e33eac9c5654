import pytest

from inbox_tray.settings.rules import factory_rules
from inbox_tray.ui.window import MainWindow
from tests.support.rules_editor import own_rule


@pytest.fixture
def window(qtbot, inbox, main_window):
    """Open on three deny rules of one order, `aaa`, `bbb` and `ccc`, and then the factory rules."""
    inbox.config.update({"rules": [*map(own_rule, ("aaa", "bbb", "ccc")), *factory_rules()]})
    with qtbot.waitActive(main_window):
        main_window.show_rules()
    return main_window.rules_page


@pytest.fixture
def main_window(qtbot, inbox, tasks):
    qtbot.addWidget(window := MainWindow(inbox, tasks))
    window.resize(1200, 860)
    return window
