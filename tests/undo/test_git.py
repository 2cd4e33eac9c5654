import os
import shutil
import sys
from pathlib import Path

import pytest

from inbox_tray.present.headline import Level
from inbox_tray.support.errors import Conflict


@pytest.fixture
def busy(night):
    """Work of every kind that git's own clean-up can destroy."""
    night.git("switch", "-c", "idea")
    night.write("idea.txt", "only here")
    night.commit_file("idea.txt")
    night.git("switch", "main")
    for name in ("one", "two"):
        night.write("src/b.py", f"stash {name}")
        night.git("stash", "push", "-m", name)
    for name in ("second.txt", "src/b.py"):
        night.write(name, "committed later")
        night.commit_file(name)
    night.write("src/a.py", "staged")
    night.write("src/added.py", "staged and new")
    night.git("add", "src")
    night.write("src/a.py", "staged, then changed").chmod(0o755)
    night.write("README", "not staged")
    (night.root / "empty/inside").mkdir(parents=True)
    return night


@pytest.mark.parametrize(
    ("command", "headline"),
    [
        ("git reset --hard", "Discards the changes in 3 files"),
        ("git reset --hard HEAD~2", "Drops 2 commits and changes in 3 files"),
        ("git checkout -- .", "Discards the changes in 2 files"),
        ("git restore --staged --worktree src", "Discards the changes in 2 files"),
        ("git rm -f src/a.py", "Deletes 1 file that git cannot bring back"),
        ("git clean -fd", "Deletes 1 file that git cannot bring back"),
        ("git reset --hard && git clean -fd", "Discards the changes in 4 files"),
        ("git branch -D idea", "Drops 1 commit"),
        ("git branch -f idea main", "Drops 1 commit"),
        ("git stash drop", "Drops 1 stash"),
        ("git stash clear", "Drops 2 stashes"),
    ],
)
def test_discarded_work_comes_back_after_gits_own_clean_up(busy, command, headline):
    before = busy.state()
    entry = busy.approve_and_run(command)
    assert (busy.headline.level, str(busy.headline.text)) == (Level.UNDOABLE, headline)
    after = busy.state()
    assert after != before
    busy.collect_garbage()
    assert "Everything is as it was before the call." not in busy.preview(entry)

    busy.undo(entry)

    assert busy.state() == before
    busy.git("fsck", "--strict")
    if "stash" not in command:  # a stash that comes back replaces nothing
        busy.collect_garbage()
        busy.undo(busy.entries()[0])
        assert busy.state() == after


@pytest.mark.parametrize(
    ("work", "command"),
    [
        ("git mv README NOTES; echo x >> NOTES; rm -r build", "git reset --hard"),
        ("rm -r build; echo x > README", "git checkout -- ."),
        ("echo only staged > new; git add new; rm new", "git reset --hard"),
        ("rm -r build; echo mine > build", "git restore ."),
    ],
)
def test_deletions_and_renames_are_work_too(night, work, command):
    night.run(work)
    before = night.state()
    entry = night.approve_and_run(command)
    after = night.state()
    night.collect_garbage()
    night.undo(entry)
    assert night.state() == before
    night.undo(night.entries()[0])
    assert night.state() == after


@pytest.mark.parametrize(
    ("start", "command"),
    [
        ("main", "git reset --hard HEAD~1 && git reset --hard HEAD~1"),
        ("idea", "git checkout main && git reset --hard HEAD~1"),
        ("main", "git branch -M main idea"),
    ],
)
def test_every_branch_that_a_line_moves_goes_back(busy, start, command):
    busy.git("checkout", "-f", start)
    before = busy.git("for-each-ref", "refs/heads")
    entry = busy.approve_and_run(command)
    busy.collect_garbage()
    busy.undo(entry)
    assert busy.git("for-each-ref", "refs/heads") == before


def test_an_untracked_file_in_the_place_of_a_commits_folder_comes_back(night):
    night.run("git branch old; git rm -rq build")
    night.git("commit", "-m", "No build")
    night.write("build", "mine")
    before = night.state()
    night.undo(night.approve_and_run("git reset --hard old"))
    assert night.state() == before


def test_only_the_stash_that_was_named_comes_back(busy):
    entry = busy.approve_and_run("git stash drop stash@{1}")
    busy.git("stash", "clear")
    busy.collect_garbage()
    busy.undo(entry)
    assert busy.git("stash", "list") == "stash@{0}: On main: one"


@pytest.mark.parametrize("command", ["git stash && git stash drop", "git add -A && git reset --hard"])
def test_no_promise_is_made_where_an_earlier_step_changes_what_goes(busy, command):
    busy.leave_out()
    entry = busy.approve_and_run(command)
    assert busy.headline.level is Level.UNKNOWN
    assert "may not come back" in next(iter(busy.preview(entry)))
    busy.undo(entry)
    assert (busy.root / "README").read_text() == "not staged"


@pytest.mark.parametrize("command", ["git stash && git stash drop", "git add -A && git reset --hard"])
def test_a_checkpoint_has_what_goes_after_an_earlier_step(busy, command):
    before = busy.state()
    busy.undo(busy.approve_and_run(command))
    assert busy.state() == before


def test_a_branch_with_commits_made_since_is_left_alone_unless_forced(busy):
    before, entry = busy.git("rev-parse", "main"), busy.approve_and_run("git reset --hard HEAD~2")
    busy.write("later.txt")
    busy.commit_file("later.txt")
    later = busy.git("rev-parse", "main")
    assert ("main",) in busy.preview(entry).values()
    busy.undo(entry)
    assert busy.git("rev-parse", "main") == later
    busy.undo(entry, force=True)
    assert busy.git("rev-parse", "main") == before
    busy.collect_garbage()
    busy.undo(busy.entries()[0])
    assert busy.git("rev-parse", "main") == later


def test_a_stash_that_the_call_made_goes_and_the_others_stay(busy):
    entry = busy.let_run("git stash push -m three")
    busy.write("second.txt", "mine")
    busy.git("stash", "push", "-m", "four")
    busy.undo(entry)
    assert busy.git("stash", "list", "--format=%gs").split("\n") == [
        f"On main: {name}" for name in ("four", "two", "one")
    ]


def test_without_a_checkpoint_commits_made_since_are_warned_of_and_kept(busy):
    busy.leave_out()
    entry = busy.approve_and_run("git reset --hard HEAD~2")
    busy.write("later.txt")
    busy.commit_file("later.txt")
    later = busy.state()
    assert any(text.startswith("main has newer commits") for text in busy.preview(entry))
    busy.undo(entry)
    assert "later.txt" not in busy.files()
    busy.collect_garbage()
    busy.undo(busy.entries()[0])
    assert busy.state() == later


def test_a_branch_comes_back_when_the_history_under_it_went_in_a_later_call(busy):
    busy.git("branch", "top", busy.git("commit-tree", "HEAD^{tree}", "-p", "HEAD", "-m", "On top"))
    top = busy.git("rev-parse", "top")
    entry = busy.approve_and_run("git branch -D top")
    busy.approve_and_run("git reset --hard HEAD~2")
    busy.collect_garbage()
    busy.undo(entry)
    assert busy.git("rev-parse", "top") == top
    busy.git("fsck", "--strict")


def test_branches_that_vouch_for_each_other_both_come_back(busy):
    busy.git("branch", "twin", "idea")
    before = busy.state()
    entry = busy.approve_and_run("git branch -D idea; git branch -D twin")
    busy.collect_garbage()
    busy.undo(entry)
    assert busy.state() == before


@pytest.mark.parametrize(
    "command",
    ["git worktree remove --force ../side", "rm -rf ../side", "rm -rf ../side && git worktree prune"],
)
def test_a_removed_worktree_comes_back_with_its_index(night, command):
    night.git("worktree", "add", "../side")
    side = night.at("../side")
    side.write("README", "staged")
    side.git("add", "README")
    side.write("README", "changed")
    entry = night.approve_and_run(command)
    night.collect_garbage()
    night.undo(entry)
    assert (side.git("show", ":README"), (side.root / "README").read_text()) == ("staged", "changed")


def test_a_force_push_keeps_the_old_tip_and_is_never_pushed_back(night):
    remote = night.at("../origin.git")
    remote.git("init", "--bare", "-b", "main")
    night.git("remote", "add", "origin", "../origin.git")
    night.commit("Theirs", "README")
    night.git("push", "-u", "origin", "main")
    old = night.git("rev-parse", "HEAD")
    night.git("commit", "--amend", "-m", "Mine")
    entry = night.approve_and_run("git push --force")
    assert night.headline.level is Level.PERMANENT
    night.collect_garbage()

    night.undo(entry)
    night.collect_garbage()

    assert remote.git("rev-parse", "main") != old
    (command,) = night.inbox.undo.push_commands(entry.id)
    night.run(command)
    assert remote.git("rev-parse", "main") == old


def test_undo_runs_nothing_that_the_repository_names(busy):
    entry = busy.approve_and_run("git reset --hard HEAD~2")
    ran = busy.root.parent / "ran"
    for hook in ("reference-transaction", "post-checkout", "post-index-change"):
        busy.write(f".git/hooks/{hook}", f"#!/bin/sh\ntouch '{ran}'\n").chmod(0o755)
    busy.write(".git/info/attributes", "* filter=trap")
    for key in ("filter.trap.smudge", "filter.trap.clean", "core.fsmonitor"):
        busy.git("config", key, f"touch '{ran}'")
    busy.undo(entry)
    assert "second.txt" in busy.files()
    assert not ran.exists()


def test_a_repository_that_is_gone_is_named(busy):
    entry = busy.approve_and_run("git branch -D idea")
    (busy.root / ".git").rename(busy.root / "moved")
    with pytest.raises(Conflict, match="is gone"):
        busy.undo(entry)


@pytest.mark.parametrize("ref_format", ["files", "reftable"])
def test_undo_runs_no_hook_that_the_configuration_names(night, monkeypatch, ref_format):
    newest = Path(sys.prefix, "newest-git", "bin")
    if not (shutil.which("micromamba") or shutil.which("conda")):
        pytest.skip("Only conda-forge has a git that takes hooks from its configuration")
    monkeypatch.setenv("PATH", f"{newest}{os.pathsep}{os.environ['PATH']}")
    if ref_format == "reftable":
        night.git("refs", "migrate", "--ref-format=reftable")
    night.commit("Second", "README")
    night.write("README", "stashed\n")
    night.git("stash")
    night.write("README", "changed\n")
    before = night.state()
    entries = [night.approve_and_run(line) for line in ("git reset --hard HEAD~", "git stash drop")]
    ran = night.root.parent / "ran"
    night.git("config", "hook.note.command", f"touch '{ran}'; true")
    for event in ("reference-transaction", "post-index-change", "post-checkout"):
        night.git("config", "--add", "hook.note.event", event)
    for entry in reversed(entries):
        night.undo(entry)
    assert not ran.exists()
    assert night.state() == before
    night.git("branch", "proof")
    assert ran.exists()
