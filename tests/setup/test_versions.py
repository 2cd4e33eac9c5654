import json
import os

import pytest

from inbox_tray.agents import AGENTS, Hosts, versions
from inbox_tray.agents.versions import KnownVersions, Support
from inbox_tray.setup.doctor import CheckState, findings
from tests.support.app import RunningApp
from tests.support.programs import npm_install, script

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX links and scripts")

TWO_MAJORS = KnownVersions("agent", tested=("1.19.5", "2.2.1-rc.2"), broken_before="0.1.2")


@pytest.fixture
def terminal(tmp_path, paths):
    """The commands, with no app running, and with npm's programs on the path."""
    return RunningApp(tmp_path, env={"PATH": str(paths.user_home / "npm")})


def checks(terminal, subject):
    found = json.loads(terminal.cli("doctor", "--json").stdout)["checks"]
    return [(each["state"], each["text"], each["fix"]) for each in found if each["subject"] == subject]


def files(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize(
    ("number", "support", "words"),
    [
        ("1.19.5", Support.TESTED, "is tested"),
        ("2.2.1rc2", Support.TESTED, "is tested"),
        ("1.100.0", Support.NEWER, "newer than the tested 1.19.5"),
        ("2.2.1-rc.10", Support.NEWER, "newer than the tested 2.2.1-rc.2"),
        ("2.2.1", Support.NEWER, "newer"),
        ("3.0.0-alpha.1", Support.NEWER, "newer than the tested 2.2.1-rc.2"),
        ("2.2.1-alpha.4", Support.OLDER, "older than the tested 2.2.1-rc.2"),
        ("0.1.2-rc.1", Support.OLDER, "older than the tested 1.19.5"),
        ("0.1.0-rc.8", Support.BROKEN, "known not to work"),
    ],
)
def test_a_version_is_held_against_the_tested_one_of_its_line(number, support, words):
    version = TWO_MAJORS.judge(number)
    assert (version.support, words in str(version.text)) == (support, True)


@pytest.mark.parametrize("agent", AGENTS, ids=lambda agent: agent.name)
def test_connect_and_doctor_say_how_each_agents_version_stands(terminal, paths, agent):
    npm_install(paths, agent.versions.program, "99.0.0")
    newer = f"Version 99.0.0 is newer than the tested {agent.versions.tested[-1]}."
    assert newer in terminal.cli("connect", agent.name).stdout
    assert ("note", newer, None) in checks(terminal, agent.label)


def test_a_harness_that_cannot_work_is_found_on_the_path_and_left_as_it_is(terminal, paths, tmp_path):
    npm_install(paths, "dsh", "0.1.0-rc.8")
    before = files(tmp_path)
    done = terminal.cli("connect", "dsh")
    assert (done.returncode, files(tmp_path)) == (1, before)
    assert "nothing was changed. Version 0.1.0-rc.8 is known not to work" in done.stderr
    ((state, text, fix),) = checks(terminal, "DeepSeek Harness")
    assert (state, "0.1.0-rc.8" in text, fix) == ("problem", True, "Upgrade it to 0.2.1-rc.2.")


def test_a_harness_on_the_path_is_installed_before_it_has_a_home_and_a_downgrade_is_seen(paths):
    dsh = Hosts(npm_install(paths, "dsh", "0.2.1-rc.2")).agents["dsh"]
    assert (dsh.inspect().installed, dsh.home.exists()) == (True, False)
    dsh.connect()
    assert list(findings(dsh, dsh.inspect())) == []

    npm_install(paths, "dsh", "0.1.0")
    (problem,) = findings(dsh, dsh.inspect())
    assert (problem.state, "disconnect dsh" in str(problem.fix)) == (CheckState.PROBLEM, True)


def test_a_program_is_started_once_for_each_build_and_in_a_home_of_its_own(paths, tmp_path):
    dsh, log = Hosts(paths).agents["dsh"], tmp_path / "starts"
    for number in ("0.2.1-rc.2", "0.3.0"):
        script(paths, "dsh", f'echo "$HOME" >> "{log}"; : > "$DSH_HOME/made"; echo dsh v{number} for Linux')
        for _ in range(3):
            dsh.inspect()
        assert f"Version {number} is" in str(dsh.version().text)
    homes = log.read_text().splitlines()
    assert len(homes) == 2
    assert not any(os.path.lexists(home) for home in homes)


@pytest.mark.parametrize("body", ["echo 1.19.5; exit 1", "echo local build", "while :; do :; done"])
def test_a_program_that_gives_no_version_is_unknown_and_is_asked_again_only_later(paths, monkeypatch, body):
    monkeypatch.setattr(versions, "_PATIENCE_SECONDS", 0.5)
    script(paths, "agent", body)
    assert TWO_MAJORS.installed(paths).support is Support.UNKNOWN

    monkeypatch.setattr(versions, "_from_program", lambda *_: "1.19.5")
    assert TWO_MAJORS.installed(paths).support is Support.UNKNOWN
    monkeypatch.setattr(versions.time, "monotonic", lambda: float("inf"))
    assert TWO_MAJORS.installed(paths).support is Support.TESTED


def test_another_packages_manifest_is_not_taken_for_the_programs(paths):
    program = script(paths, "agent", "echo 1.19.5")
    (program.parent / "package.json").write_text('{"version": "7.0.0", "bin": {"agent": "other.js"}}')
    assert TWO_MAJORS.installed(paths).support is Support.TESTED
