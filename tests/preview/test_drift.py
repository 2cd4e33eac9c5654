import os
import subprocess
import time

import pytest

from inbox_tray.call import FileChange
from inbox_tray.disk.fingerprint import fingerprint


def since(preview):
    return {str(each.text): each.lines for each in preview.findings if "request was made" in str(each.text)}


def test_nothing_has_changed(repo):
    assert since(repo.queue("rm -rf src && git reset --hard")()) == {}


@pytest.mark.parametrize("worktree", [False, True])
def test_another_branch(repo, worktree):
    if worktree:
        repo.git("worktree", "add", "../linked", "-b", "before")
        repo = repo.at("../linked")
    else:
        repo.git("checkout", "-b", "before")
    later = repo.at("src").queue("cd .. && npm publish && cd src && git status")
    repo.git("checkout", "-b", "team/修复")
    assert list(since(later())) == [
        "The branch has changed from before to team/修复 since the request was made."
    ]


def test_a_new_commit_on_a_packed_branch(repo):
    repo.git("pack-refs", "--all")
    before, later = repo.git("rev-parse", "HEAD"), repo.queue("npm publish")
    write = repo.queue(changes=[FileChange(str(repo.root / "new"), "text")])
    repo.commit("Second")
    now = repo.git("rev-parse", "HEAD")
    assert list(since(later())) == [
        f"The latest commit has changed from {before[:7]} to {now[:7]} since the request was made."
    ]
    assert since(write()) == {}


def test_the_repository_that_git_is_pointed_at(folder):
    other = folder.at("../other").init()
    later = folder.queue("git -C ../other reset --hard")
    other.git("checkout", "--detach")
    [warning] = since(later())
    assert warning.startswith(f"The branch has changed from main to {other.git('rev-parse', 'HEAD')[:7]}")


def test_a_target_that_appears_or_changes(folder):
    folder.write("old")
    later = folder.queue(
        changes=[FileChange(str(folder.root / name), "x") for name in ("old", "new", "same")]
    )
    folder.write("old", "longer than it was")
    folder.write("new")
    assert since(later()) == {"2 targets have changed since the request was made.": ("old", "new")}


@pytest.mark.parametrize("command", ["rm -rf s*", "git reset --hard"])
def test_work_done_after_the_request_is_pointed_out(repo, command):
    later = repo.queue(command)
    os.utime(repo.write("src/a.py"), ns=(time.time_ns(),) * 2)  # the file system's own clock is coarser
    assert since(later()) == {
        "1 of these files was added or changed after the request was made.": ("src/a.py",)
    }


def test_a_snapshot_is_small_and_starts_no_process(repo, monkeypatch, unhurried):
    request = repo.request("; ".join(f"cd /d{number} && rm -rf a b c" for number in range(100)))
    monkeypatch.delattr(subprocess, "Popen")
    assert 10 < len(fingerprint(*request)) < 25


@pytest.mark.parametrize("head", [b"ref: refs/heads/../../x", b"\xff\0", b"ref: refs/heads/a\0b", None])
def test_a_damaged_repository_gives_no_branch(repo, head):
    (repo.root / ".git/HEAD").unlink()
    if head is None:
        os.mkfifo(repo.root / ".git/HEAD")
    else:
        repo.write(".git/HEAD", head)
    assert fingerprint(*repo.request("git reset --hard"))[f"branch:{repo.root}"] == ""


def test_a_new_commit_is_told_only_to_calls_that_use_it(pushed):
    matters = dict.fromkeys(["git push -f", "git reset --hard HEAD~1", "fly deploy"], True)
    matters |= dict.fromkeys(["psql -c 'select 1'", "kubectl delete ns a", "git push origin :old"], False)
    previews = {line: pushed.queue(line) for line in matters}
    pushed.commit("Third")
    assert {line: bool(since(later())) for line, later in previews.items()} == matters
