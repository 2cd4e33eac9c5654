import json
import re

import pytest


@pytest.fixture
def connected(app):
    assert app.cli("connect", "claude-code").returncode == 0
    return app


def doctor(app):
    done = app.cli("doctor", token=None)
    return done.returncode, done.stdout


def test_a_running_app_with_a_connected_agent_is_protected(connected):
    connected.gate("ls", host="claude-code")
    status, said = doctor(connected)
    assert status == 0
    assert all(words in said for words in ("You are protected.", "connected, trusted", "last heard from"))
    assert re.search(r"Git\W+Version \d", said)


@pytest.mark.parametrize(
    ("spoil", "problem", "fix"),
    [
        (lambda app: app.stop(), "It is not running", "Start it with"),
        (lambda app: app.post("/config", {"enabled": False}), "It is paused", "Resume it"),
        (lambda app: app.post("/config", {"rules": []}), "No rule stops any call", "restore the factory"),
        (lambda app: (app.home / "config.json").write_text("{"), "config.json", "Mend the file"),
        (lambda app: app.cli("disconnect", "claude-code"), "connected", "inbox-tray connect"),
        (lambda app: app.cli("connect", "codex"), "does not trust the hooks", "Start Codex"),
    ],
)
def test_each_problem_comes_with_its_fix(connected, spoil, problem, fix):
    spoil(connected)
    status, said = doctor(connected)
    assert (status, problem in said, fix in said) == (1, True, True), said


def test_an_agent_that_was_never_connected_is_named_but_one_that_lost_its_gate_is_a_problem(connected):
    connected.gate("ls", host="claude-code")
    (connected.user_home / ".codex").mkdir()
    status, said = doctor(connected)
    assert status == 0
    assert all(words in said for words in ("that you connected are protected", "inbox-tray connect codex"))
    connected.cli("connect", "codex")
    (connected.user_home / ".codex" / "hooks.json").unlink()
    assert doctor(connected)[0] == 1


def test_an_older_connection_is_protected_and_is_offered_the_newer_bridge(connected):
    path = connected.user_home / ".claude" / "settings.json"
    hooks = json.loads(path.read_bytes())["hooks"]
    path.write_text(json.dumps({"hooks": {event: hooks[event] for event in hooks if "Post" not in event}}))
    connected.gate("ls", host="claude-code")
    status, said = doctor(connected)
    assert status == 0
    assert all(words in said for words in ("You are protected.", "newer bridge", "connect claude-code"))


def test_it_answers_in_json_too(app):
    done = app.cli("doctor", "--json")
    assert done.returncode == 1
    assert "No agent is connected." in json.dumps(json.loads(done.stdout))
