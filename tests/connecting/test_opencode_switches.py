import json
import os
from dataclasses import replace

import pytest

from inbox_tray.agents.opencode import OpenCode
from inbox_tray.setup.doctor import CheckState, Remedy, findings
from tests.support.programs import npm_install, script
from tests.upgrade.release import install_opencode_bridge

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX links and scripts")


def connected(paths, version, **environ):
    paths = replace(paths, environ=environ)
    agent = OpenCode(npm_install(paths, "opencode", version) if version else paths)
    agent.connect()
    return agent


def problems(agent):
    return " ".join(map(str, agent.inspect().problems))


@pytest.mark.parametrize(
    ("version", "named"),
    [("1.19.5", ["PURE"]), ("2.2.5", ["CONFIG_DIR"]), (None, ["PURE", "CONFIG_DIR"])],
)
def test_a_variable_counts_for_the_versions_that_heed_it(paths, version, named):
    said = problems(connected(paths, version, OPENCODE_PURE="1", OPENCODE_CONFIG_DIR="~/elsewhere"))
    assert [name for name in ("PURE", "CONFIG_DIR") if f"OPENCODE_{name} is set" in said] == named


def test_the_config_folder_may_be_the_usual_one_or_be_set_for_the_service(paths):
    agent = connected(paths, "2.2.5", OPENCODE_CONFIG_DIR=str(paths.user_home / ".config" / "opencode"))
    assert not problems(agent)
    (agent.home / "service.json").write_text(json.dumps({"env": {"OPENCODE_CONFIG_DIR": "/srv/other"}}))
    assert "/srv/other/plugins" in problems(agent)


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({"user/.config/opencode/opencode.json": ["-*"]}, "user/.config/opencode/opencode.json"),
        ({"app/opencode.jsonc": ["-inbox-tray"]}, "app/opencode.jsonc"),
        ({"app/web/opencode.json": ["-*", "-other"]}, "app/web/opencode.json"),
        ({"app/opencode.json": ["-*"], "app/web/.opencode/opencode.json": ["inbox-tray"]}, None),
        ({"app/opencode.json": ["-other", {"package": "mine"}]}, None),
        ({"app/opencode.json": "-inbox-tray"}, None),
    ],
)
def test_the_settings_that_remove_the_bridge_are_named(paths, tmp_path, monkeypatch, files, named):
    agent = connected(paths, "2.2.5")
    (tmp_path / "app" / "web" / ".opencode").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "app" / "web")
    for name, plugins in files.items():
        (tmp_path / name).write_text(f"// mine\n{json.dumps({'plugins': plugins})}")
    found = [problem.values["path"] for problem in agent.inspect().problems]
    assert found == ([tmp_path / named] if named else [])


def test_a_database_that_cannot_be_read_hides_nothing_else(paths):
    agent = connected(paths, "2.2.5")
    (data := paths.user_home / ".local" / "share" / "opencode").mkdir(parents=True)
    (data / "opencode.db").write_text("not a database")
    (agent.home / "opencode.json").write_text('{"plugins": ["-inbox-tray"]}')
    assert "removes the bridge" in problems(agent)


@pytest.mark.parametrize(
    ("version", "sign", "state"),
    [
        ("1.19.5", lambda agent: None, CheckState.NOTE),
        ("2.2.5", lambda agent: None, CheckState.PROBLEM),
        ("1.19.5", lambda agent: script(agent.paths, "opencode2", "exit 1"), CheckState.PROBLEM),
        (None, lambda agent: (agent.home / "service.json").write_text("{}"), CheckState.PROBLEM),
    ],
)
def test_the_released_bridge_is_a_problem_at_any_sign_of_version_2(paths, version, sign, state):
    agent = connected(paths, version)
    install_opencode_bridge(agent)
    sign(agent)
    first, *_ = findings(agent, agent.inspect())
    assert (first.state, first.remedy) == (state, Remedy.CONNECT)
    agent.connect()
    assert list(findings(agent, agent.inspect())) == []
