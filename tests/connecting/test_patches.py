import pytest

from inbox_tray.agents import Hosts
from inbox_tray.agents.patches import read_patch
from inbox_tray.call import Edit, FileChange
from inbox_tray.support.place import locate
from tests.support.inbox import PROJECT, ask, prompt, tool_call

PLACE = locate(PROJECT, PROJECT, "/home/dev")


def patch(*lines):
    return "\n".join(("*** Begin Patch", *lines, "*** End Patch\n"))


def patching(*lines, argument="patchText"):
    return tool_call("apply_patch", {argument: patch(*lines)})


EVERY_KIND = patch(
    "*** Add File: docs/新 页.md",
    "+one",
    "+",
    "+*** Delete File: only text",
    "*** Update File: src/a.py",
    "@@ def first():",
    " keep",
    "",
    "-old",
    "+new",
    "@@",
    "-last",
    "*** End of File",
    "",
    "*** Delete File: /etc/motd",
)


@pytest.mark.parametrize(
    "text",
    [EVERY_KIND, EVERY_KIND.replace("\n", "\r\n"), f"<<'EOF'\n{EVERY_KIND}EOF\n", f"\ufeff{EVERY_KIND}"],
)
def test_each_kind_of_section(text):
    assert read_patch(text, PLACE) == (
        FileChange(f"{PROJECT}/docs/新 页.md", "one\n\n*** Delete File: only text\n"),
        FileChange(f"{PROJECT}/src/a.py", edits=(Edit("keep\n\nold\n", "keep\n\nnew\n"), Edit("last\n", ""))),
        FileChange("/etc/motd", removes=True),
    )


def test_a_move_writes_one_path_and_removes_the_other():
    assert read_patch(patch("*** Update File: a", "*** Move to: ../b", "-x", "+y"), PLACE) == (
        FileChange(f"{PROJECT}/a", edits=(Edit("x\n", "y\n"),)),
        FileChange("/home/dev/b"),
        FileChange(f"{PROJECT}/a", removes=True),
    )


def test_paths_are_read_in_the_style_of_the_directory():
    place = locate("C:\\work", "", "/home/dev")
    assert read_patch(patch("*** Delete File: ..\\a.txt"), place) == (FileChange("C:/a.txt", removes=True),)


@pytest.mark.parametrize(
    "doubtful",
    [
        "  *** Delete File: /etc/motd",
        "*** Delete File:",
        "*** Delete File: \ufeff/etc/motd",
        "*** Delete File: \x1f/etc/motd",
        "*** Move to: /etc/motd",
        "*** Copy File: /etc/motd",
    ],
)
def test_one_doubtful_header_leaves_the_whole_patch_unread(doubtful):
    assert read_patch(patch("*** Add File: fine", "+x", doubtful), PLACE) == ()


@pytest.mark.parametrize("argument", ["command", "patchText"])
def test_the_gate_judges_each_file(inbox, argument):
    inside = ("*** Add File: a", "+x")
    assert ask(inbox, patching(*inside, argument=argument)).decision == "pass"
    moved_out = patching(*inside, "*** Update File: b", "*** Move to: /etc/b", argument=argument)
    assert ask(inbox, moved_out).rule == "defer-outside-workspace"


@pytest.mark.parametrize("name", ["edit", "write"])
def test_what_covers_an_edit_or_a_write_covers_a_patch(inbox, paths, name):
    inbox.config.update({"watch": {"enabled": True, "tools": [name], "wait": False}})
    assert ask(inbox, patching("*** Add File: a", "+x")).decision == "defer"
    assert "apply_patch" in Hosts(paths).own_names([name])
    assert "apply_patch" not in Hosts(paths).own_names(["read"])


def test_no_rule_vouches_for_a_patch_that_is_unread(inbox):
    inbox.config.update({"rules": [{"id": "mine", "action": "allow", "match": {"tool": ["edit"]}}]})
    assert prompt(inbox, patching("*** Add File: a", "+x")).decision == "allow"
    assert prompt(inbox, patching("*** Copy File: /etc/motd")).decision != "allow"
