"""Where git or the disk cannot be asked, nothing counts as safe to lose."""

import os
import tempfile

import pytest

from inbox_tray.support.folder_id import folder_id
from inbox_tray.support.scratch import scratch_folder, sweep_scratch_folders
from tests.support.inbox import ask, bash, tool_call
from tests.undo.conftest import night

__all__ = ["night"]

FAULTS = {
    "missing": lambda site, patch: patch.setenv("PATH", ""),
    "damaged index": lambda site, patch: site.write(".git/index", "x" * 100),
    "typo": lambda site, patch: site.at(os.environ["HOME"]).write(".gitconfig", "[user\n"),
    "no temp folder": lambda site, patch: patch.setattr(tempfile, "tempdir", str(site.root / "absent")),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_without_git_nothing_is_committed_or_rebuildable(night, monkeypatch, fault):
    night.write("out/results.db", "a night's results")
    night.write("out/table.csv")
    FAULTS[fault](night, monkeypatch)
    for command in ("rm .env", "rm out/results.db", "rm -rf dist"):
        assert night.verdict(command) == "defer", command
    for name in ("out/table.csv", "README"):
        assert night.verdict(f"rm {name}") == "pass"
        assert night.entries()[0].undo == "available"
    alerts = map(str, night.inbox.alerts.current.values())
    assert sum(f"Git gives no answer in {night.root}" in each for each in alerts) == 1


def test_a_branch_is_not_moved_unchecked_and_the_alert_ends_with_the_fault(site, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "")
        assert site.verdict("git checkout -B other main") == "defer"
        assert site.verdict("rm -rf dist") == "defer"
    assert site.verdict("rm -rf dist") == "pass"
    assert not site.inbox.alerts.current


@pytest.mark.parametrize(
    ("command", "decision"),
    [
        ("rm .env", "defer"),
        ("rm -f data/shop.sqlite3", "defer"),
        ("echo A=1 > .env", "defer"),
        ("cp .env.example .env", "defer"),
        ("rm secrets/token", "defer"),
        ("[ -f .env ] || cp .env.example .env", "pass"),
        ("echo A=1 >> .env", "pass"),
        ("rm .env.example notes.md", "pass"),
    ],
)
def test_a_project_that_is_not_here_is_judged_by_names(inbox, command, decision):
    assert ask(inbox, bash(command)).decision == decision


def test_a_write_tool_is_judged_by_names_too(inbox):
    assert ask(inbox, tool_call("write", {"path": ".env", "content": "A=1"})).decision == "defer"


def test_another_folder_at_the_same_path_is_no_evidence_and_gets_no_copy(night):
    other = {"folder_id": folder_id(str(night.root.parent))}
    night.scripts(clean="git push --force")
    assert night.verdict("rm -rf dist", folder_id=folder_id(str(night.root))) == "pass"
    assert night.verdict("npm run clean", **other) == "pass"
    assert night.verdict("rm notes/plan.md", **other) == "pass"
    assert night.entries()[0].undo is None
    for command in ("rm -rf dist", "rm .env"):
        night.asked = night.inbox.get(ask(night.inbox, night.call(command, **other)).id)
        assert str(night.inbox.headline(night.asked).level.label) == "May be permanent"


@pytest.mark.parametrize("leaf", ["", "x"])
def test_a_makefile_with_deeply_nested_variables_is_read_to_its_end(site, leaf):
    levels = "".join(f"V{level} = {f'$(V{level + 1})' * 200}\n" for level in range(7))
    site.write("Makefile", f"{levels}V7 = {leaf}\nall:\n\techo $(V0)\n\tgit push --force\n")
    assert site.verdict("make") == "defer"


def test_only_the_temp_folders_of_ended_processes_are_swept(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    for name in ("inbox-tray-999999999-abc/part", "inbox-tray-notes"):
        (tmp_path / name).mkdir(parents=True)
    with scratch_folder() as own:
        sweep_scratch_folders()
        assert set(tmp_path.iterdir()) == {tmp_path / "inbox-tray-notes", tmp_path / own}
