import pytest
from PySide6.QtCore import QPoint, Qt

from inbox_tray.ui.tray.quit_dialog import QuitDialog
from tests.support.screen import queue


@pytest.fixture
def dialog(inbox, qtbot):
    qtbot.addWidget(dialog := QuitDialog(inbox.requests, inbox.config))
    dialog.present()
    return dialog


def tick_unguarded(qtbot, dialog):
    box = dialog.unguarded
    qtbot.mouseClick(box, Qt.MouseButton.LeftButton, pos=QPoint(6, box.height() // 2))


def test_it_says_what_happens_to_agents_and_to_what_waits(inbox, dialog):
    inbox.config.update({"watch.enabled": True})
    agents, watched = dialog.consequences.text().split("\n\n")
    assert "stop and ask you themselves" in agents
    assert "Codex cannot ask" in agents
    assert "can still read" not in agents
    assert watched == "Tools on the watch list are refused."
    inbox.config.update({"watch.enabled": False})
    queue(inbox)
    dialog.present()
    assert dialog.consequences.text().split("\n\n") == [
        agents,
        "1 request stays in the inbox until the next start.",
    ]


def test_running_unguarded_is_spelt_out(inbox, dialog, qtbot):
    inbox.config.update({"watch.enabled": True})
    tick_unguarded(qtbot, dialog)
    assert "nothing checking their calls" in dialog.consequences.text()
    assert "watch list" not in dialog.consequences.text()


def test_running_unguarded_is_chosen_anew_each_time(dialog, qtbot):
    tick_unguarded(qtbot, dialog)
    assert dialog.unguarded.isChecked()
    with qtbot.waitSignal(dialog.rejected):
        qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    dialog.present()
    assert not dialog.unguarded.isChecked()


@pytest.mark.parametrize("settings", [{"enabled": False}, {"whenOffline": "pass"}])
def test_there_is_no_choice_where_agents_run_freely_anyway(inbox, dialog, settings):
    assert dialog.unguarded.isVisible()
    inbox.config.update(settings)
    assert not dialog.unguarded.isVisible()
    assert "nothing checking their calls" in dialog.consequences.text()


def test_enter_quits(dialog, qtbot):
    with qtbot.waitSignal(dialog.accepted):
        qtbot.keyClick(dialog, Qt.Key.Key_Return)


def test_it_switches_language_live(inbox, dialog, qtbot):
    inbox.config.update({"language": "zh"})
    qtbot.waitUntil(lambda: dialog.quit_button.text() == "退出")
    assert "智能体" in dialog.consequences.text()
    assert "智能体" in dialog.unguarded.text()
