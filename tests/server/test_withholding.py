"""The hook token reads no file through the app. Each test shows too that the control token is told."""

import json
import os
from urllib.request import ProxyHandler, build_opener

import pytest

from inbox_tray.server import withholding
from inbox_tray.support.text import Text
from inbox_tray.surface import Access, Route
from tests.support.app import CONTROL_TOKEN
from tests.support.wait import until

SECRET = "swordfish"
READING = {
    Route.ITEM: "?id=1",
    Route.PREVIEW: "?id=1",
    Route.STATE: "",
    Route.COUNTS: "",
    Route.HEALTH: "",
    Route.DELIVERIES: "",
    Route.EXPORT_RULES: "",
}


@pytest.fixture
def project(tmp_path):
    (folder := tmp_path / "project").mkdir()
    return folder


def everything(app, token, call=None):
    """All that this token can read."""
    replies = [app.request("GET", route.path + query, token=token) for route, query in READING.items()]
    if call:
        replies += [app.request("POST", route, call, token=token) for route in ("/rules/test", "/gate")]
    assert {status for status, _ in replies} == {200}
    return json.dumps(replies)


def assert_withheld(app, call=None):
    until(lambda: SECRET in everything(app, CONTROL_TOKEN, call), "the control token to be told")
    assert SECRET not in everything(app, app.endpoint["token"], call)


def queued(app, project, tool, **args):
    app.post("/config", {"rules": [{"id": "all", "action": "defer", "match": {"tool": ["*"]}}]})
    call = {"sessionId": "s1", "tool": tool, "args": args, "cwd": str(project)}
    assert app.post("/gate", call)["id"] == 1
    return call


def test_every_route_that_the_hook_token_can_get_is_tried():
    assert READING.keys() == {each for each in Route if (each.method, each.access) == ("GET", Access.HOOK)}


def test_the_file_that_a_write_replaces(app, project):
    (project / ".env").write_text(f"WORD={SECRET}\n")
    call = queued(app, project, "write", file_path=".env", content="")
    assert_withheld(app, call)
    assert SECRET in app.cli("show", 1).stdout
    without = app.cli("show", 1, token="")
    assert (without.returncode, SECRET in without.stdout) == (0, False)
    assert "needs the control token" in without.stdout
    app.decide(1, "deny")
    assert SECRET not in everything(app, app.endpoint["token"])


def test_an_edit_does_not_tell_whether_its_guess_is_in_the_file(app, project):
    queued(app, project, "edit", file_path=".env", old_string="WORD=s", new_string="")
    answers = set()
    for word in (SECRET, "other"):
        (project / ".env").write_text(f"WORD={word}\n")
        answers.add(json.dumps(app.request("GET", "/item/preview?id=1", token=app.endpoint["token"])))
    assert len(answers) == 1


@pytest.mark.parametrize(
    ("command", "name", "content"),
    [
        ("bash .env", ".env", f"rm -rf /srv/{SECRET}"),
        ("cat .env | sh", ".env", f"cd /srv/{SECRET} && git push --force"),
        ("make", "Makefile", f"{SECRET}:\n\tgit push --force"),
        ("npm publish", "package.json", json.dumps({"name": SECRET, "version": "1.0.0"})),
        ("sh tidy.sh", "tidy.sh", f"rm {SECRET}.db"),
    ],
)
def test_scripts_and_settings_that_a_command_names(app, project, command, name, content):
    (project / name).write_text(f"{content}\n")
    (project / f"{SECRET}.db").write_text("rows")
    assert_withheld(app, queued(app, project, "bash", command=command))


def test_a_step_in_a_script_still_shows_its_rule(app, project):
    (project / "ship.sh").write_text("git push --force\n")
    call = {"tool": "bash", "args": {"command": "sh ship.sh"}, "cwd": str(project)}
    outer, inner = app.request("POST", "/rules/test", call, token=app.endpoint["token"])[1]["steps"]
    assert (outer["text"], inner["text"], inner["via"]) == ("sh ship.sh", "", ["ship.sh"])
    assert (inner["action"], "force-pushes" in inner["effects"]) == ("defer", True)


def fire(app, project, record, **fields):
    (transcript := project / "other.jsonl").write_text(json.dumps(record) + "\n")
    event = {"session_id": "s1", "cwd": str(project), "transcript_path": str(transcript)}
    event |= {"tool_name": "Bash", "tool_input": {"command": "git push --force"}, "tool_use_id": "c1"}
    url = "{url}/api/dsh-approval-inbox/hooks/claude-code/PreToolUse?token={token}".format(**app.endpoint)
    with build_opener(ProxyHandler({})).open(url, json.dumps(event | fields).encode()) as reply:
        assert SECRET.encode() not in reply.read()


@pytest.mark.parametrize(
    "record",
    [
        {"type": "custom-title", "customTitle": SECRET},
        {"type": "assistant", "message": {"role": "assistant", "content": SECRET}},
    ],
)
def test_the_words_in_a_transcript_that_the_caller_names(app, project, record):
    fire(app, project, record)
    assert_withheld(app)


def test_the_output_in_a_transcript_that_the_caller_names(app, project):
    fire(app, project, {})
    app.decide(1)
    result = {"type": "tool_result", "tool_use_id": "c1", "is_error": True, "content": SECRET}
    fire(app, project, {"type": "user", "message": {"content": [result]}})
    assert_withheld(app)


@pytest.mark.skipif(os.name == "nt", reason="A link needs a privilege there")
def test_a_link_in_the_drop_box_is_not_followed(app, project):
    (project / "private.json").write_text(json.dumps({"title": SECRET}))
    (app.home / "inbox" / "a.json").symlink_to(project / "private.json")
    (app.home / "inbox" / "b.json").write_text(json.dumps({"title": "Later"}))
    until(app.items, "the plain file to be taken")
    assert [item["title"] for item in app.items()] == ["Later"]


@pytest.mark.parametrize("topic", ["copies", "git /srv/app"])
def test_an_alert_leaves_out_what_git_said(topic):
    told = str(withholding.alert(topic, Text("It failed. {cause}", cause=f"bad value '{SECRET}'")))
    assert told == "It failed. The user can see the cause in Inbox Tray."


def test_a_target_that_a_file_gives(app, project):
    (project / ".env").write_text(f"DATABASE_URL=postgres://{SECRET}/shop\n")
    (project / "package.json").write_text(json.dumps({"name": SECRET}))
    line = 'psql "$DATABASE_URL" -c "drop table a"; npm publish; kubectl --context qa delete ns a'
    assert_withheld(app, queued(app, project, "bash", command=line))
    assert app.request("GET", "/item?id=1", token=app.endpoint["token"])[1]["target"] == "qa"
