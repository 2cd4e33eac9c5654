import pytest

from inbox_tray.setup import connections
from inbox_tray.setup.doctor import CheckState, examine
from inbox_tray.setup.gate_watch import GateWatch
from tests.support.hands import button, click, reading
from tests.support.inbox import at_once


@pytest.fixture
def claude(inbox):
    """It was connected, and its settings were then overwritten."""
    connections.connect(agent := inbox.home.hosts.agents["claude-code"])
    agent.hooks_path.write_text('{"model": "other"}')
    watch = GateWatch(inbox.sessions, inbox.alerts, inbox.home, inbox.clock)
    for _ in range(2):
        at_once(watch.look())
    return agent


def test_connect_again_puts_the_hooks_back(inbox, claude, open_window, qtbot):
    window = open_window()
    assert "Claude Code is not guarded" in reading(window.notices)
    click(button(window, "Connect again"))
    qtbot.waitUntil(lambda: "Restart any Claude Code session" in reading(window.notices))
    assert (claude.inspect().connected, inbox.alerts.current) == (True, {})
    assert '"other"' in claude.hooks_path.read_text()


def test_an_agent_that_is_left_alone_is_no_problem_and_is_not_called_guarded(
    inbox, paths, claude, open_window
):
    click(button(open_window(), "Leave this agent alone"))
    assert (claude.inspect().connected, inbox.alerts.current) == (False, {})
    first = next(check for check in examine(paths) if str(check.subject) == "Claude Code")
    assert (first.state, str(first.text)) == (
        CheckState.NOTE,
        "You chose to leave it alone, so it is not guarded.",
    )
