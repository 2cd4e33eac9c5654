"""Verdicts, previews and Undo on a Windows disk. There is no git here."""

import io
import os
import shutil

import pytest

from inbox_tray.call import Outcome
from inbox_tray.history.activity import Filter
from inbox_tray.support.workers import Deadline
from tests.support.inbox import ask, at_once, tool_call
from tests.support.project import Project

SHARE = r"\\files.invalid\team"


@pytest.fixture
def project(paths, unhurried, monkeypatch):
    monkeypatch.setattr(Deadline, "left", 60)  # a first import can use up a whole look's time under Wine
    project = Project(paths.user_home / "我的 site")
    for name in ("package.json", "node_modules/a/index.js", ".env", "notes/deep/计划.md"):
        project.write(name, f"{name}\r\n")
    return project


@pytest.fixture
def verdict(inbox, project):
    def verdict(args, tool="pwsh", **fields):
        args = {"command": args} if isinstance(args, str) else args
        return ask(inbox, tool_call(tool, args, **{"cwd": str(project.root)} | fields))

    return verdict


@pytest.mark.parametrize(
    ("command", "decision"),
    [
        ("Remove-Item -Recurse -Force node_modules", "pass"),
        (r"cmd /c rd /s /q .\node_modules", "pass"),
        ("Remove-Item -Recurse -Force notes", "defer"),
        (r"Remove-Item -Recurse -Force .\NOTES\deep", "defer"),
        ("Remove-Item .env", "defer"),
    ],
)
def test_a_delete_is_judged_by_what_it_would_lose(verdict, command, decision):
    assert verdict(command).decision == decision


def test_the_long_form_of_a_path_is_the_same_place(verdict, project, paths):
    def writing(path):
        return verdict({"file_path": rf"\\?\{path}", "content": "{}"}, "write").decision

    assert (writing(project.root / "new.txt"), writing(paths.config)) == ("pass", "defer")


@pytest.mark.parametrize("host", ["dsh", "claude-code", "codex", "opencode", "qwen-code"])
def test_a_network_share_is_never_looked_at(verdict, monkeypatch, host):
    looks = []

    def keep_off_the_network(module, name):
        real = getattr(module, name)

        def guarded(path, *args, **options):
            if "/files.invalid/" in str(path).replace("\\", "/"):
                looks.append((name, path))
                raise FileNotFoundError
            return real(path, *args, **options)

        monkeypatch.setattr(module, name, guarded)

    for name in ("stat", "lstat", "scandir", "listdir", "open", "readlink"):
        keep_off_the_network(os, name)
    keep_off_the_network(os.path, "realpath")
    keep_off_the_network(io, "open")
    decisions = [
        verdict({"file_path": rf"{SHARE}\a.txt", "content": ""}, "write", host=host),
        verdict({"file_path": r"\\?\UNC\files.invalid\team\b.txt", "content": ""}, "write", host=host),
        verdict(rf"Remove-Item -Recurse {SHARE}\old", host=host),
        verdict(r"Remove-Item -Recurse old; Set-Content C:\elsewhere\a.txt 1", host=host, cwd=SHARE),
    ]
    assert ({each.decision for each in decisions}, looks) == ({"defer"}, [])


def test_a_preview_writes_paths_as_windows_does(project):
    preview = project.queue("Remove-Item -Recurse notes", language="pwsh")()
    assert [line for each in preview.findings for line in each.lines] == [r"notes\deep\计划.md"]


def test_a_deleted_folder_comes_back(inbox, verdict, project):
    command = "Remove-Item -Recurse -Force notes"
    inbox.decide(verdict(command).id, approve=True)
    assert verdict(command, call_id="run").decision == "allow"
    shutil.rmtree(project.root / "notes")
    inbox.note_outcome("", "s1", "run", Outcome(True, 0))

    entry = at_once(inbox.activity.find(Filter()))[0]
    assert at_once(inbox.undo.undo(entry.id)).entry.undo == "done"

    assert (project.root / "notes/deep/计划.md").read_bytes() == "notes/deep/计划.md\r\n".encode()


def test_what_a_program_changed_unforeseen_comes_back(inbox, verdict, project):
    assert verdict(r".\tool.exe", call_id="run").decision == "pass"
    changed, made = project.write("notes/deep/计划.md", "new"), project.write("notes/made.txt")
    inbox.note_outcome("", "s1", "run", Outcome(True, 0))

    entry = at_once(inbox.activity.find(Filter()))[0]
    at_once(inbox.undo.undo(entry.id, rollback=True))

    assert (changed.read_bytes(), made.exists()) == ("notes/deep/计划.md\r\n".encode(), False)


def test_a_replaced_file_comes_back(inbox, verdict, project):
    assert verdict(r"Set-Content notes\deep\计划.md new", call_id="run").decision == "pass"
    path = project.write("notes/deep/计划.md", "new")
    inbox.note_outcome("", "s1", "run", Outcome(True, 0))

    at_once(inbox.undo.undo(at_once(inbox.activity.find(Filter()))[0].id))

    assert path.read_bytes() == "notes/deep/计划.md\r\n".encode()
