"""What each command loads. Python's own import log says, so these are the real processes."""

import pytest

from inbox_tray.cli import terminal
from inbox_tray.history.activity import DECISIONS, UndoState
from inbox_tray.surface import Command
from tests.support.app import RunningApp

QT = {"PySide6", "shiboken6", "qasync"}
SLOW = {"pydantic", "pydantic_core", "aiohttp", "asyncio", "tree_sitter"}
# Each line with its exit status.
EVERYDAY = {
    **dict.fromkeys(["--version", "--help", "list", "show 1", "approve 1", "raise Deploy?", "deny 2"], 0),
    **dict.fromkeys(["log", "pause", "resume", "away off", "sessions", "tell s1 hello"], 0),
    **dict.fromkeys(["undo 1", "rollback 1"], 1),
    "diff --session s1": 0,
}
OTHERS = {
    **dict.fromkeys(["peak", "rules export", "rules test ls", "connect opencode", "disconnect opencode"], 0),
    **dict.fromkeys(["doctor", "rules import absent", "phone add telegram --lark"], 1),
    "phone remove telegram": 1,  # none is paired
}


def packages(import_log):
    found = {line.rpartition("|")[2].strip().partition(".")[0] for line in import_log.splitlines()}
    assert "inbox_tray" in found
    return found


def test_no_command_and_no_headless_run_loads_qt(tmp_path):
    lines = EVERYDAY | OTHERS
    assert all(any(line.startswith(" ".join(each.words)) for line in lines) for each in Command)
    with RunningApp(tmp_path, env={"PYTHONPROFILEIMPORTTIME": "1"}, settings={"language": "zh"}) as app:
        app.gate("npm publish")
        for line, status in lines.items():
            done = app.cli(*line.split())
            unwanted = packages(done.stderr) & (QT | SLOW if line in EVERYDAY else QT)
            assert (line, done.returncode, unwanted) == (line, status, set())
    assert not packages(app.output.read_text("utf-8")) & QT


@pytest.mark.parametrize(
    ("ours", "the_apps"),
    [
        (terminal.DECISION_LABELS, DECISIONS),
        (terminal.UNDO_LABELS, {state: state.label for state in UndoState}),
    ],
)
def test_the_commands_use_the_apps_words(ours, the_apps):
    assert ours == the_apps
