"""One table for the command hook and the JavaScript bridges, which each judge a call while the app is off."""

import json
import runpy
import shutil
import subprocess

import pytest

from inbox_tray.support.files import RESOURCES
from tests.support.needs import require

BRIDGES = RESOURCES / "bridges"
POLICY = {"readOnly": ["read", "gr?p"], "watched": [], "others": "ask", "reason": "Off"}
CASES = [
    (POLICY, "Read", "pass"),
    (POLICY, "GREP", "pass"),
    (POLICY, "reader", "ask"),
    (POLICY, "bash", "ask"),
    (POLICY | {"others": "pass"}, "bash", "pass"),
    (POLICY | {"others": "anything else"}, "bash", "ask"),
    (POLICY | {"watched": ["read"]}, "read", "refuse"),
    (POLICY | {"watched": ["Bash"], "others": "pass"}, "bash", "refuse"),
    (POLICY | {"watched": ["mcp__*"]}, "mcp__db/drop.table", "refuse"),
    (POLICY | {"watched": ["*"]}, "two\nlines", "refuse"),
    (POLICY | {"watched": ["[bp]*sh"]}, "pwsh", "refuse"),
    (POLICY | {"watched": ["[!b]*sh"]}, "bash", "ask"),
    (POLICY | {"watched": ["[a-c]ash"]}, "bash", "refuse"),
    (POLICY | {"watched": ["[z-a]ash"]}, "bash", "ask"),
    (POLICY | {"watched": ["{bash,pwsh}"]}, "bash", "ask"),
    (POLICY | {"watched": ["a.b"]}, "axb", "ask"),
    (POLICY | {"watched": ["a[b"]}, "a[b", "refuse"),
    (POLICY | {"watched": ["删除*"]}, "删除文件", "refuse"),
    *(
        (unsound, tool, expected)
        for unsound in (
            None,
            [],
            POLICY | {"others": "pass", "watched": "bash"},
            POLICY | {"others": "pass", "readOnly": [3]},
            POLICY | {"others": "pass", "reason": ""},
            {"others": "pass"},
        )
        for tool, expected in (("bash", "ask"), ("view_image", "pass"), ("question", "pass"))
    ),
]
IN_JAVASCRIPT = """
const [client, ...cases] = process.argv.slice(1)
const { App } = await import(client)
const judge = ([file, tool]) => new App("", file).offline([tool]).action
console.log(JSON.stringify(cases.map(each => judge(JSON.parse(each)))))
"""


@pytest.fixture
def cases(tmp_path):
    """Each case's endpoint file and tool."""
    files = [tmp_path / str(number) / "endpoint.json" for number in range(len(CASES))]
    for file, (policy, _, _) in zip(files, CASES, strict=True):
        file.parent.mkdir()
        file.write_text(json.dumps({"offline": policy}))
    return [(file, tool) for file, (_, tool, _) in zip(files, CASES, strict=True)]


def test_the_command_hook(cases):
    hook = runpy.run_path(str(BRIDGES / "hook" / "inbox_tray_offline.py"))
    found = [hook["judge"](hook["read_policy"](file.with_name("hook")), tool) for file, tool in cases]
    assert found == [expected for *_, expected in CASES]


def test_the_javascript_bridges(cases):
    require(shutil.which("node"), "Node.js")
    words = [(BRIDGES / "client.mjs").as_uri(), *(json.dumps([str(file), tool]) for file, tool in cases)]
    done = subprocess.run(
        ["node", "--input-type=module", "-e", IN_JAVASCRIPT, *words], capture_output=True, check=True
    )
    assert json.loads(done.stdout) == [expected for *_, expected in CASES]
