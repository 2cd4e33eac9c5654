"""The bridge in docs/other-agents.md, taken from the page and run against the real app."""

import re
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "other-agents.md"
PROJECT = "/home/dev/app"


@pytest.fixture
def bridge(app, monkeypatch):
    (code,) = re.findall(r"(?ms)^```python\n(.*?)^```", PAGE.read_text("utf-8"))
    (script := app.root / "bridge.py").write_text(code, "utf-8")
    monkeypatch.setenv("INBOX_TRAY_HOME", str(app.home))
    return SimpleNamespace(**runpy.run_path(str(script)))


def test_it_queues_is_told_runs_once_and_refuses_while_the_app_is_off(app, bridge):
    def ask(command):
        return bridge.refusal("s1", "bash", {"command": command}, PROJECT)

    assert ask("ls") is None
    assert "queued this call as #1" in ask("rm -rf build")

    app.decide(1)
    told = {}
    bridge.deliver(told.__setitem__)
    assert "approved #1" in told["s1"]
    assert app.item(1)["delivery"] == "delivered"
    assert ask("rm -rf build") is None
    assert "queued this call as #2" in ask("rm -rf build")

    app.stop()
    assert "did not answer" in ask("ls")


def test_the_arguments_in_its_table_are_read(app, bridge):
    calls = {
        "bash": {"command": "touch a", "workdir": "/etc"},
        "write": {"file_path": "/etc/a", "content": ""},
        "edit": {"file_path": "/etc/a", "old_string": "a", "new_string": "b"},
        "apply_patch": {"patch": "*** Begin Patch\n*** Add File: /etc/a\n+a\n*** End Patch"},
        "ask_user_question": {"questions": [{"question": "Which?"}]},
        "read": {"file_path": "/etc/a"},
    }
    for tool, args in calls.items():
        bridge.refusal("s1", tool, args, PROJECT)
    assert {item["tool"]: item["rule"] for item in app.items()} == {
        **dict.fromkeys(("bash", "write", "edit", "apply_patch"), "defer-outside-workspace"),
        "ask_user_question": "defer-questions",
    }
