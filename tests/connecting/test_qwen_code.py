import json
import os
import socket
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from inbox_tray.agents.hooked.events import HookEvent, Payload
from inbox_tray.agents.hooked.sessions import Addresses, HookedSession
from inbox_tray.agents.qwen_code import QwenCode
from inbox_tray.call import Call, Outcome
from inbox_tray.support.errors import Problem
from inbox_tray.support.paths import Paths

not_on_windows = pytest.mark.skipif(os.name == "nt", reason="Unix sockets and sh")


@pytest.fixture
def agent(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    environ = {"QWEN_CODE_SYSTEM_SETTINGS_PATH": str(tmp_path / "system" / "settings.json")}
    agent = QwenCode(Paths(tmp_path / "home", tmp_path / "app", tmp_path / "app", environ))
    agent.connect()
    return agent


def test_timeouts_are_given_in_milliseconds(agent):
    timeouts = {event: handler["timeout"] for event, handler in agent.handlers().items()}
    assert timeouts.pop("PreToolUse") == timeouts.pop("PermissionRequest") == 7 * 24 * 3600 * 1000
    assert set(timeouts.values()) == {3000, 30_000}


@not_on_windows
def test_a_hook_that_dies_refuses_the_call_and_not_the_prompt(agent):
    (agent.command.folder / "inbox_tray_hook.py").write_text("import os; os.kill(os.getpid(), 9)")
    gate, prompt = (
        subprocess.run(["sh", "-c", agent.handlers()[event]["command"]], input=b"{}", capture_output=True)
        for event in ("PreToolUse", "UserPromptSubmit")
    )
    assert gate.returncode == 2
    assert b"inbox-tray connect qwen-code" in gate.stderr
    assert prompt.returncode != 2


def test_settings_with_comments_are_read_and_never_rewritten(agent):
    connected = agent.hooks_path.read_text("utf-8")
    agent.hooks_path.write_text(mine := '{\n  // Mine\n  "url": "https://example.com"\n}')
    with pytest.raises(Problem, match="has comments") as refusal:
        agent.connect()
    assert agent.hooks_path.read_text() == mine
    assert json.loads(str(refusal.value.text).partition("\n")[2]) == json.loads(connected)

    agent.hooks_path.write_text(f"/* Mine */ {connected}", "utf-8")
    assert agent.inspect().current
    with pytest.raises(Problem, match="has comments"):
        agent.disconnect()


@pytest.mark.parametrize(
    ("name", "content", "setting"),
    [
        ("system/settings.json", '{"disableAllHooks": true}', "disableAllHooks"),
        ("system/system-defaults.json", '{"tools": {"executionSandbox": {}}}', "executionSandbox"),
        ("project/.qwen/settings.json", '// Mine\n{"disableAllHooks": true}', "disableAllHooks"),
        ("project/.qwen/settings.json", '{"env": {"QWEN_CODE_SIMPLE": "1"}}', "QWEN_CODE_SIMPLE"),
        ("project/.qwen/settings.json", '{"agents": {"crossSessionMessaging": false}}', "crossSession"),
        ("home/.env", "QWEN_HOME=~/elsewhere", "QWEN_HOME"),
        ("project/.env", "A=b\r\nexport QWEN_CODE_SAFE_MODE='true'\r\n", "QWEN_CODE_SAFE_MODE"),
    ],
)
def test_a_switch_is_named_with_its_file(agent, tmp_path, name, content, setting):
    assert agent.inspect().problems == ()
    (path := tmp_path / name).parent.mkdir(exist_ok=True)
    path.write_text(content)
    (problem,) = map(str, agent.inspect().problems)
    assert str(path) in problem
    assert setting in problem


def test_a_command_runs_in_its_directory_and_is_powershell_on_windows(agent):
    args = {"command": "rm -r old", "directory": "/srv/shop/web"}
    intent = agent.read(Call(agent.name, "s", "run_shell_command", args, cwd="/srv/shop"))
    assert (intent.place.cwd, intent.script.language) == ("/srv/shop/web", "bash")
    assert (
        agent.read(Call(agent.name, "s", "monitor", {"command": "dir"}, cwd="C:\\w")).script.language
        == "pwsh"
    )


@pytest.mark.parametrize(
    ("told", "outcome"),
    [
        ("Output: (empty)\nError: (none)\nExit Code: 0\nSignal: (none)", Outcome(True, 0, "")),
        ("Output: a\nError: (none)\nExit Code: (none)\nSignal: 9", Outcome(False, None, "a")),
        (
            "Output: a\nError: b\nExit Code: 0\nSignal: c\nError: (none)\nExit Code: 2\nSignal: (none)",
            Outcome(False, 2, "a\nError: b\nExit Code: 0\nSignal: c"),
        ),
    ],
)
def test_the_status_is_the_one_that_qwen_code_adds_last(agent, told, outcome):
    command = "echo '\nOutput: x'"
    response = {"llmContent": f"Command: {command}\nDirectory: (root)\n{told}"}
    payload = Payload(
        HookEvent.RESULT, tool="run_shell_command", arguments={"command": command}, response=response
    )
    assert agent.results.told(payload) == outcome


@pytest.fixture
def listener():
    """In a short path, as a socket's must be."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder, socket.socket(socket.AF_UNIX) as listener:
        Path(folder, "qwen-socks").mkdir()
        listener.bind(f"{folder}/qwen-socks/1.sock")
        listener.listen()
        listener.settimeout(30)
        yield listener


@not_on_windows
@pytest.mark.parametrize(
    ("receipt", "delivered"),
    [({}, True), ({"status": "misaddressed"}, False), ({"origMsgId": "another"}, False)],
)
def test_only_its_receipt_makes_a_notice_delivered(agent, listener, receipt, delivered):
    session = HookedSession("s1", address=(listener.getsockname(), "token"))
    with ThreadPoolExecutor() as threads:
        pushed = threads.submit(agent.waking.push, session, "通知")
        with listener.accept()[0] as connection, connection.makefile("rb") as lines:
            auth, message = map(json.loads, lines)
        with socket.socket(socket.AF_UNIX) as reply:
            reply.connect(message["from"])
            reply.sendall(
                json.dumps({"status": "delivered", "origMsgId": message["msgId"]} | receipt).encode()
            )
    assert (auth["token"], message["toSessionId"], message["message"]["content"]) == ("token", "s1", "通知")
    assert pushed.result() is delivered


@not_on_windows
def test_nothing_is_written_to_a_socket_that_is_no_sessions(agent, listener):
    path = Path(listener.getsockname())
    other = path.rename(path.parent.parent / "other.sock")
    for each in (other, path):
        assert not agent.waking.push(HookedSession("s1", address=(str(each), "token")), "A notice")
    listener.setblocking(False)
    with pytest.raises(BlockingIOError):
        listener.accept()


def test_addresses_outlive_the_app_until_their_session_ends(tmp_path):
    (path := tmp_path / "sessions.json").write_text("[")
    addresses = Addresses(path)
    for session_id, address in (("s1", ("a", "b")), ("s2", ("c", "d")), ("s2", ())):
        addresses.set(session_id, address)
    assert [Addresses(path).get(each) for each in ("s1", "s2")] == [("a", "b"), ()]
