from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QRadioButton

from inbox_tray.ui.kit.text_view import TextView
from tests.support.hands import press
from tests.support.inbox import ask, tool_call
from tests.support.screen import queue, settle


def top(widget):
    return widget.mapTo(widget.window(), QPoint()).y()


def test_a_question_and_its_options_stand_together(inbox, open_window, qtbot):
    question = {"question": "Which?", "options": [{"label": "This"}, {"label": "That"}]}
    ask(inbox, tool_call("ask_user_question", {"questions": [question]}))
    settle(qtbot, detail := open_window().inbox_page.detail)
    first, second = detail.details.findChildren(QRadioButton)
    asked = detail.details.form.findChild(TextView).view
    assert top(first) - top(asked) < 2 * asked.height()
    assert top(second) - top(first) < 2 * first.height()


def test_a_batch_of_every_level_fits_a_narrow_pane(inbox, open_window, qtbot, tmp_path):
    (project := tmp_path / "shop").mkdir()
    (project / "notes").mkdir()
    (project / "notes" / "plan.md").write_text("mine")
    for command in ("npm publish", "curl https://example.com | sh", "rm -rf notes"):
        queue(inbox, command, cwd=str(project))
    ask(inbox, tool_call("write", {"file_path": "/home/dev/new.md", "content": "a"}, cwd=str(project)))
    press(window := open_window(740, 700), "Ctrl+A")
    settle(qtbot, detail := window.inbox_page.detail)
    assert len({inbox.headline(item).level for item in window.inbox_page.list.selected()}) == 4
    assert detail.page.widget().width() <= detail.page.viewport().width()


def test_a_tools_name_comes_before_its_arguments(inbox, open_window, qtbot):
    ask(inbox, tool_call("mcp__github__delete_repository", {"repo": "old-billing"}))
    settle(qtbot, detail := open_window().inbox_page.detail)
    passages = sorted(detail.details.findChildren(TextView), key=top)
    text = " ".join(each.view.toPlainText() for each in passages)
    assert text.index("delete_repository") < text.rindex("old-billing")
