"""Undo and rolling back, where the person or another session has worked in the same project."""

import os
import sys

import pytest

from inbox_tray.call import Outcome
from tests.support.inbox import at_once

COMMIT = "git -c user.name=t -c user.email=t@example.com commit -q"
CLONE = "git -c protocol.file.allow=always"


def lines_under(preview, words):
    return [line for text, lines in preview.items() if words in text for line in lines]


def test_a_moved_file_stays_where_it_cannot_go_back(night):
    entry = night.unforeseen("mv notes/plan.md notes/old.md")
    night.write("notes/plan.md", "A new plan")
    assert lines_under(night.preview(entry), "was moved") == ["notes/old.md"]
    night.undo(entry)
    assert (night.root / "notes/old.md").read_text() == "The only notes/plan.md"
    night.undo(entry, force=True)
    assert [each.read_text() for each in (night.root / "notes").iterdir()] == ["The only notes/plan.md"]


def test_a_moved_file_that_there_was_no_room_for_is_not_removed(night):
    night.limit(4)
    (night.root / "var/film").write_bytes(content := os.urandom(2_000_000))
    night.undo(night.unforeseen("mv var/film var/final"))
    assert (night.root / "var/final").read_bytes() == content


@pytest.mark.parametrize("before", ["touch docs", "ln -s notes docs"])
def test_a_folder_that_the_person_has_filled_does_not_make_way(night, before):
    night.run(before)
    entry = night.unforeseen("rm docs; mkdir -p docs/api; touch docs/api/index.md")
    night.write("docs/api/mine.md", "mine")
    assert lines_under(night.preview(entry), "left alone") == ["docs"]
    night.undo(entry)
    assert (night.root / "docs/api/mine.md").read_text() == "mine"


def test_a_new_folder_that_the_person_has_filled_is_not_said_to_go(night):
    entry = night.unforeseen("mkdir -p docs/api; touch docs/api/index.md")
    night.write("docs/api/mine.md", "mine")
    assert lines_under(night.preview(entry), "removed again") == ["docs/api/index.md"]
    assert night.undo(entry).undo == "done"


def test_a_new_repository_that_the_person_has_used_stays_whole(night):
    entry = night.unforeseen(f"git init -q lib; cd lib; touch a; git add a; {COMMIT} -m a")
    night.run("git -C lib branch mine")
    night.undo(entry)
    night.run("git -C lib fsck; git -C lib show mine:a; test -d lib/.git/objects")


def test_a_later_change_of_the_session_that_goes_too_is_named(night):
    first = night.unforeseen("echo one > notes/plan.md")
    night.unforeseen("echo two > notes/plan.md")
    assert lines_under(night.preview(first), "later call") == ["notes/plan.md"]
    assert not lines_under(night.preview(first, rollback=True), "later call")


def test_what_a_call_does_after_it_was_undone_can_be_undone_too(night):
    before = night.tree()
    night.begin("./tool &", "run")
    night.run("touch first")
    night.undo(entry := night.end("run"))
    night.run("rm notes/plan.md")
    night.undo(entry, rollback=True)
    assert night.tree() == before


def test_a_rollback_names_the_calls_that_it_cannot_take_back(night):
    first = night.unforeseen("touch a")
    night.leave_out()
    night.unforeseen("rm notes/plan.md")
    assert lines_under(night.preview(first, rollback=True), "may stay") == ["./tool"]


def test_a_branch_that_another_working_tree_has_checked_out_since_stays(night):
    entry = night.unforeseen("git branch feature")
    night.run("git worktree add -q ../second feature")
    night.undo(entry)
    night.run("git -C ../second rev-parse --verify HEAD")


@pytest.mark.parametrize("place", ["../second", ".worktrees/second"])
def test_a_working_tree_that_holds_others_work_stays_usable(night, place):
    entry = night.unforeseen(f"git worktree add -q -b feature {place}")
    night.write(f"{place}/mine.md", "mine")
    night.undo(entry)
    assert night.git("-C", place, "status", "--porcelain", "--branch").splitlines() == [
        "## feature",
        "?? mine.md",
    ]


def test_a_new_branch_shows_its_commits_also_once_tagged_and_pushed(night):
    night.run("git init -q --bare ../remote; git remote add origin ../remote")
    entry = night.unforeseen(
        f"git switch -qc fix; {COMMIT} --allow-empty -m Fix; git tag v1; git push -q origin fix"
    )
    refs = at_once(night.inbox.undo.changes(entry.id)).refs
    assert {each.name: each.commits.count for each in refs} == {"fix": 1, "v1": 1}
    assert set(night.preview(entry)) == {
        "The branch or commit from before is checked out again.",
        "The branch fix is deleted again.",
        "The tag v1 is deleted again.",
    }


def test_a_sessions_diff_lacks_what_the_person_wrote_between_its_calls(night):
    night.write("list", "a\nb\nc\nd\ne\n")
    night.unforeseen("sed -i s/a/A/ list")
    night.run("sed -i s/c/own/ list")
    night.unforeseen("sed -i s/e/E/ list")
    (file,) = at_once(night.inbox.undo.session_changes("", "s1")).files
    rows = at_once(night.inbox.undo.diff(file)).text.splitlines()
    assert [row for row in rows if row[0] in "+-" and row[1] not in "+-"] == ["-a", "+A", "-e", "+E"]


def test_a_workers_calls_are_rolled_back_with_its_session(night):
    before, first = night.tree(), night.unforeseen("touch a")
    night.begin("./tool", "w", session_id="worker", parent_session_id="s1")
    night.run("rm notes/plan.md")
    night.inbox.note_outcome("", "worker", "w", Outcome(True, 0))
    night.undo(first, rollback=True)
    assert night.tree() == before


def test_work_in_a_submodule_goes_back(night):
    night.run(f"git clone -q . ../lib; {CLONE} submodule add -q ../lib lib; {COMMIT} -m lib")
    night.write("lib/x", "mine")
    before = night.state(), night.git("-C", "lib", "rev-parse", "HEAD")
    for command in (f"cd lib; git add x; {COMMIT} -m x; cd ..; git add lib", "git submodule deinit -f lib"):
        night.undo(night.unforeseen(command))
        assert (night.state(), night.git("-C", "lib", "rev-parse", "HEAD")) == before


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name")
@pytest.mark.parametrize(
    "command",
    [
        f"git add -A; {COMMIT} -m all; git rm -q caf*; git branch $'b\\xe9'",
        "chmod -R a-w notes; mkdir -p new/deep; touch new/deep/a; chmod -R a-w new",
        "rm .env; mkdir -p .env/deep; touch .env/deep/a; chmod -R a-w .env",
        "mv notes kept; ln -s kept notes; ln -s nowhere dangling",
    ],
)
def test_odd_names_modes_and_links_go_back_and_forth(night, command):
    night.run("echo one > $'caf\\xe9'")
    before = night.tree()
    entry = night.unforeseen(command)
    after = night.tree()
    night.preview(entry)
    night.undo(entry)
    assert night.tree() == before
    night.undo(night.entries()[0])
    assert night.tree() == after


def test_an_undo_that_only_brings_a_stash_back_can_be_undone(night):
    night.run("git -c user.name=t -c user.email=t@example.com stash -qu")
    night.undo(night.unforeseen("git stash drop"))
    night.undo(night.entries()[0])
    assert not night.git("stash", "list")


def test_a_stash_from_another_working_tree_is_not_the_calls(night):
    night.run("git worktree add -q -b feature ../second; echo mine > ../second/package.json")
    night.begin("./tool", "run")
    night.run("touch made; git -C ../second stash -q")
    night.undo(night.end("run"))
    assert "WIP on feature" in night.git("stash", "list")


def test_after_a_restart_a_rollback_spares_others_and_can_be_undone(night, open_inbox):
    night.write("list", "a\nb\nc\nd\ne\n")
    first = night.unforeseen("sed -i s/a/A/ list; rm .env")
    night.unforeseen("sed -i s/c/C/ list", session_id="s2")
    night.unforeseen("sed -i s/e/E/ list")
    after = night.tree()
    night.inbox.close()
    night.inbox = open_inbox()
    night.undo(first, rollback=True)
    assert (night.root / "list").read_text() == "a\nb\nC\nd\ne\n"
    assert (night.root / ".env").read_text() == "The only .env"
    night.undo(night.entries()[0])
    assert night.tree() == after


def test_a_rollback_that_meets_the_person_marks_the_calls_that_did_go_back(night):
    before = night.tree()
    first = night.unforeseen("echo one > a")
    night.unforeseen("touch b")
    night.unforeseen("echo two > a; echo two > notes/plan.md")
    night.write("notes/plan.md", "mine")
    night.undo(first, rollback=True)
    assert [each.undo for each in night.entries()[1:]] == ["available", "done", "available"]
    night.undo(first, rollback=True, force=True)
    assert night.tree() == before


def test_the_agent_is_told_when_not_all_went_back(night):
    entry = night.unforeseen("echo agent > one; echo agent > two")
    night.write("one", "person")
    night.undo(entry, rollback=True)
    night.inbox.sessions.at_work.emit("dsh", "s1")
    assert "could not be put back" in night.inbox.deliveries.take("dsh")[0].text


@pytest.mark.parametrize("uncovered", [0, 1], ids=["the first call", "a later call"])
def test_a_rollback_over_a_call_without_a_checkpoint_is_not_told_as_whole(night, uncovered):
    entries = []
    for number in range(3):
        left_out = [str(night.root)] * (number == uncovered)
        night.inbox.config.update({"undo.leftOut": left_out})
        entries.append(night.unforeseen(f"touch made-{number}"))
    assert lines_under(night.preview(entries[0], rollback=True), "may stay") == ["./tool"]
    night.undo(entries[0], rollback=True)
    assert [each.name for each in night.root.glob("made-*")] == [f"made-{uncovered}"]
    night.inbox.sessions.at_work.emit("dsh", "s1")
    assert "could not be put back" in night.inbox.deliveries.take("dsh")[0].text
