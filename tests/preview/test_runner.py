"""A preview that cannot tell says so, and nothing else."""

import os

import pytest

from inbox_tray.call import FileChange
from inbox_tray.present.findings import Emphasis


def only_doubt(result):
    assert {finding.level for finding in result.findings} == {Emphasis.UNKNOWN}
    return " ".join(str(finding.text) for finding in result.findings)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("ssh host rm -rf src", "another machine"),
        ("docker exec box rm -rf src", "another machine"),
        ("rm -rf $(cat list)", "only known when it runs"),
        ('rm -rf "$TARGET"/src', "only known when it runs"),
        ('git reset --hard "$REV"', "only known when it runs"),
        ('cd "$THERE" && git reset --hard', "not known"),
        ("rm -rf [[:alpha:]]*", "too complex"),
        ("git --git-dir=../other reset --hard", "settings of its own"),
        ("GIT_WORK_TREE=/elsewhere git reset --hard", "settings of its own"),
        ("git -c push.default=matching push -f", "settings of its own"),
        ("git reset --hard main..main", "does not know"),
        ("git -C missing reset --hard", "no git repository"),
        ("git checkout --pathspec-from-file=list -f", "settings of its own"),
    ],
)
def test_commands(repo, command, reason):
    assert reason in only_doubt(repo.queue(command)())


def test_the_known_part_of_a_delete_is_still_counted(repo):
    said = repo.says('rm -rf src "$OTHER"')
    assert "It deletes 2 files (12 B)." in said
    assert any("only known when it runs" in text for text in said)


def test_another_systems_paths(folder):
    result = folder.queue("Remove-Item -Recurse build", language="pwsh", cwd="C:\\Users\\dev\\app")()
    assert only_doubt(result) == r"C:\Users\dev\app cannot be located on this computer."


def test_a_folder_that_is_not_on_this_computer(folder):
    result = folder.queue("rm -rf build", cwd=str(folder.root / "absent"))()
    assert "cannot be located on this computer" in only_doubt(result)


@pytest.mark.parametrize("path", ["/a\0b", "/\ud800", "/" + "a" * 300, "relative"])
def test_paths_that_cannot_exist(folder, path):
    assert only_doubt(folder.queue(changes=[FileChange(path, "text")])())


def test_an_endless_chain_of_links(folder):
    folder.write("0/file")
    for number in range(1, 1500):
        (folder.root / str(number)).symlink_to(str(number - 1))
    assert only_doubt(folder.queue("rm 1499/file")())


def test_no_time(repo):
    assert only_doubt(repo.queue("rm -rf src")(seconds=0)) == "Time ran out before everything was checked."


def test_a_git_that_hangs(repo):
    later = repo.queue("git reset --hard")
    (repo.root / ".git/config").unlink()
    os.mkfifo(repo.root / ".git/config")
    assert only_doubt(later(seconds=0.3)) == "Time ran out before everything was checked."


def test_a_damaged_index(repo):
    repo.write(".git/index", "damaged" * 10)
    assert only_doubt(repo.queue("git reset --hard")()).startswith("Git could not check the repository")


def test_without_git_the_files_are_still_counted(repo, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert list(repo.says("rm -rf src")) == [
        "It deletes 2 files (12 B).",
        "Git was not found on this computer, so the repository cannot be checked.",
    ]


def test_an_endless_call_is_cut(folder):
    changes = [FileChange(str(folder.root / str(number)), "text") for number in range(500)]
    result = folder.queue(changes=changes)()
    assert (len(result.diffs), only_doubt(result)) == (100, "This call does more than can be listed here.")
