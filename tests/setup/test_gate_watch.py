import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from inbox_tray.agents import AGENTS, Hosts
from inbox_tray.setup import connections, roster
from inbox_tray.setup.gate_watch import HINDERED, LOST, GateWatch
from tests.support.inbox import ask, at_once, bash
from tests.support.wait import until


class Beats:
    """The app's heartbeat, with its threads' work done on the spot."""

    def __init__(self, inbox, clock):
        clock.now = datetime.now(UTC)
        self.inbox, self.clock, self.watch, self.looks = (
            inbox,
            clock,
            GateWatch(inbox.sessions, inbox.alerts, inbox.home, inbox.clock),
            0,
        )

    def start(self, work, _name):
        self.looks += 1
        at_once(work)

    def __call__(self, seconds=12):
        for _ in range(seconds):
            self.clock.advance(seconds=1)
            self.watch.tick(self)
        return {topic: str(text) for topic, text in self.inbox.alerts.current.items()}


@pytest.fixture
def beats(inbox, clock):
    return Beats(inbox, clock)


@pytest.fixture
def claude(inbox):
    connections.connect(agent := inbox.home.hosts.agents["claude-code"])
    return agent


def switch_provider(agent):
    agent.hooks_path.write_text(json.dumps({"env": {"ANTHROPIC_BASE_URL": "http://127.0.0.1:1"}}))


def test_lost_hooks_are_announced_and_never_put_back(claude, beats):
    assert beats() == {}
    switch_provider(claude)
    ((topic, text),) = beats().items()
    assert topic.startswith(LOST)
    assert text.startswith("Claude Code is not guarded")
    assert len(beats(1000)) == 1
    assert not claude.inspect().connected
    connections.connect(claude)
    assert beats() == {}


@pytest.mark.parametrize("name", [agent.name for agent in AGENTS])
def test_each_agent_is_watched_in_the_home_that_it_was_connected_in(name, paths, tmp_path, beats):
    variable = Hosts(paths).agents[name].home_variable
    agent = Hosts(replace(paths, environ={variable: str(tmp_path / "elsewhere")})).agents[name]
    connections.connect(agent)
    assert not any(topic.startswith(LOST) for topic in beats())
    agent.disconnect()  # as another program would: the roster is not told
    assert [topic for topic in beats() if topic.startswith(LOST)] == [LOST + roster.key_of(agent)]
    connections.disconnect(agent)
    assert beats() == {}


def test_hooks_that_codex_does_not_trust_are_announced_once_there_was_time_to(inbox, beats, clock):
    connections.connect(inbox.home.hosts.agents["codex"])
    assert beats() == {}
    clock.advance(minutes=21)
    ((topic, text),) = beats().items()
    assert topic.startswith(HINDERED)
    assert "does not trust the hooks" in text


def test_trust_that_is_taken_back_is_announced_at_once(inbox, beats, monkeypatch):
    connections.connect(codex := inbox.home.hosts.agents["codex"])
    with monkeypatch.context() as trusting:
        trusting.setattr(type(codex), "_is_trusted", lambda *_: True)
        trusting.setattr(type(codex), "_problems", lambda *_: ())  # its program is not here
        assert beats() == {}
    (codex.home / "config.toml").write_text("# The trust is gone.\n")
    (text,) = beats().values()
    assert "does not trust the hooks" in text


@pytest.mark.parametrize(
    ("change", "cause"),
    [('{"disableAllHooks": true, ', "switches all hooks off"), ("{broken, ", "settings.json")],
)
def test_settings_that_stop_the_hooks_are_announced_with_the_cause(claude, beats, change, cause):
    claude.hooks_path.write_text(claude.hooks_path.read_text().replace("{", change, 1))
    (text,) = beats().values()
    assert cause in text


def test_a_file_that_is_caught_in_the_middle_of_a_save_is_no_loss(claude, beats):
    beats()
    whole = claude.hooks_path.read_text()
    claude.hooks_path.write_text("")
    assert beats(4) == {}
    claude.hooks_path.write_text(whole)
    assert beats() == {}


def test_disconnecting_and_leaving_alone_are_respected(claude, beats):
    beats()
    connections.disconnect(claude)
    assert beats() == {}
    connections.connect(claude)
    switch_provider(claude)
    assert beats()
    roster.note(claude, wish=roster.Wish.LEFT_ALONE)
    assert beats() == {}


@pytest.mark.parametrize("content", [None, "{broken", '{"members": {"x": {"name": "a later agent"}}}'])
def test_an_agent_that_no_roster_lists_is_watched_too(claude, paths, beats, content):
    paths.roster.unlink() if content is None else paths.roster.write_text(content)
    switch_provider(claude)
    assert len(beats()) == 1


def test_an_agent_counts_as_guarded_from_its_first_call_until_it_loses_the_gate(claude, inbox, beats):
    inbox.sessions.report("claude-code", "s1", title="Only started")
    beats()
    assert not roster.find(claude).has_called
    ask(inbox, bash("ls", host="claude-code"))
    beats()
    assert roster.find(claude).has_called
    switch_provider(claude)
    beats()
    assert not roster.find(claude).is_proven(inbox.sessions.last_call["claude-code"])


@pytest.mark.usefixtures("claude")
def test_while_nothing_changes_nothing_is_read(beats):
    beats()
    before = beats.looks
    beats(500)
    assert beats.looks == before


def test_the_running_app_and_the_doctor_tell_of_it(app):
    assert app.cli("connect", "claude-code").returncode == 0
    assert "not every agent has made a call" in app.cli("doctor").stdout
    (app.user_home / ".claude" / "settings.json").write_text("{}")
    until(lambda: any("Claude Code is not guarded" in each for each in app.get("/state")["alerts"]))
    assert "1 problem needs fixing." in app.cli("doctor").stdout
