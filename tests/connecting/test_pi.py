import json

import pytest

from inbox_tray.agents import Connection
from inbox_tray.agents.pi import Pi
from inbox_tray.call import Call, Edit


@pytest.fixture
def pi(paths):
    return Pi(paths)


def read(pi, tool, cwd="/srv/shop", **args):
    return pi.read(Call("pi", "s1", tool, args, cwd=cwd))


def test_connecting_adds_one_file_and_disconnecting_leaves_the_others(pi):
    pi.bridge.parent.mkdir(parents=True)
    (mine := pi.bridge.with_name("mine.ts")).write_text("export default () => {}")
    pi.connect()
    assert pi.inspect() == Connection(installed=True, connected=True)
    pi.bridge.write_bytes(pi.bridge.read_bytes().replace(b"block: true", b"block: false"))
    assert not pi.inspect().current
    pi.disconnect()
    assert [path for path in pi.home.rglob("*") if path.is_file()] == [mine]


@pytest.mark.parametrize(
    ("name", "content", "is_off"),
    [
        ("settings.json", {"extensions": ["-./extensions/inbox-tray.js", "+extensions/inbox-tray.js"]}, True),
        ("settings.json", {"extensions": ["!**/*.js"]}, True),
        ("settings.json", {"extensions": ["!*", "+extensions/inbox-tray.js"]}, False),
        ("settings.json", {"extensions": ["-builtin:mcp", "!*.ts", "", 7]}, False),
        ("extensions/.gitignore", "/inbox-tray.js\n", True),
        ("extensions/.ignore", "*\n!*.js\n", False),
        ("extensions/index.ts", "", True),
        ("extensions/package.json", {"pi": {"extensions": ["package.json"]}}, True),
        ("extensions/package.json", {"pi": {"extensions": ["inbox-tray.js"]}}, False),
    ],
)
def test_a_file_that_makes_pi_skip_the_bridge_is_named(pi, name, content, is_off):
    pi.connect()
    (path := pi.home / name).write_text(content if isinstance(content, str) else json.dumps(content))
    assert [str(path) in str(problem) for problem in pi.inspect().problems] == [True] * is_off


def test_edits_are_read_in_pis_words(pi):
    (change,) = read(pi, "edit", path="a.py", edits=[{"oldText": "one", "newText": "two"}]).changes
    assert change.edits == (Edit("one", "two", False),)


def test_arguments_that_pi_ignores_do_not_move_a_call(pi):
    assert read(pi, "bash", command="rm -r *", workdir="/tmp/scratch").place.cwd == "/srv/shop"
    assert read(pi, "write", path="/etc/hosts", file_path="a", content="").changes[0].path == "/etc/hosts"


@pytest.mark.parametrize(
    ("cwd", "url", "path"),
    [("/srv", "file:///etc/my%20hosts", "/etc/my hosts"), ("C:\\work", "file:///D:/a.txt", "D:/a.txt")],
)
def test_a_file_url_is_its_path(pi, cwd, url, path):
    assert (
        read(pi, "write", cwd, path=url, content="").changes
        == read(pi, "write", cwd, path=path, content="").changes
    )
