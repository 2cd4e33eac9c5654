"""The manual's examples run, its links lead somewhere, and its tables match the code."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from inbox_tray.policy.rules import import_rules
from inbox_tray.settings import Settings
from inbox_tray.settings.rules import Match, factory_rules
from tests.support.app import CONTROL_TOKEN

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
NEXT = "--- next ---"


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(name, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)
    assert found
    return found


def shown_part(actual, shown):
    """`actual`, without the fields that the example leaves out."""
    if isinstance(shown, dict):
        return {name: shown_part(actual[name], value) for name, value in shown.items()}
    if isinstance(shown, list):
        return [shown_part(each, value) for each, value in zip(actual, shown, strict=True)]
    return actual


@pytest.mark.parametrize("name", ["command-line.md", "http-api.md", "peak-hours.md", "rules.md"])
def test_console_examples(app, name):
    examples = [each.split("\n", 1) for each in re.split(r"(?m)^\$ ", "".join(blocks(name, "console")))[1:]]
    env = app.env | {
        "PATH": f"{Path(sys.executable).parent}:{app.env['PATH']}",
        "API": f"{app.endpoint['url']}/api/dsh-approval-inbox",
        "HOOK": f"Authorization: Bearer {app.endpoint['token']}",
        "CONTROL": f"Authorization: Bearer {CONTROL_TOKEN}",
        "INBOX_TRAY_TOKEN": CONTROL_TOKEN,
    }
    script = "".join(f"{command}\nprintf %s '{NEXT}'\n" for command, _ in examples)
    printed = subprocess.check_output(["bash", "-ec", script], env=env, cwd=app.root, text=True, timeout=120)
    for (command, shown), actual in zip(examples, printed.split(NEXT)[:-1], strict=True):
        if shown.startswith("{"):
            assert shown_part(json.loads(actual), json.loads(shown)) == json.loads(shown), command
        else:
            assert actual == shown, command


def test_json_examples():
    for example in (*blocks("settings.md", "json"), *blocks("peak-hours.md", "json")):
        assert Settings().changed(json.loads(example)) != Settings()
    assert [rule.action for rule in import_rules((), *blocks("rules.md", "json"), "replace")] == ["deny"]


def test_the_settings_table_has_every_default():
    defaults = {}
    for key, value in Settings().to_json().items():
        defaults |= (
            {f"{key}.{name}": each for name, each in value.items()}
            if isinstance(value, dict)
            else {key: value}
        )
    del defaults["rules"]
    rows = re.findall(r"(?m)^\| `([\w.]+)` \| `(.*?)` \|", page("settings.md"))
    assert {key: json.loads(value) for key, value in rows} == defaults


def test_the_rules_page_has_every_condition_and_factory_rule():
    names = [*(field.alias for field in Match.model_fields.values()), *(rule.id for rule in factory_rules())]
    assert [name for name in names if f"`{name}`" not in page("rules.md")] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links(path):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
