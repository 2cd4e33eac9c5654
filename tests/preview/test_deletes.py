import os

import pytest

from inbox_tray.call import FileChange
from inbox_tray.present.findings import Emphasis

ALL_BACK = "Git could bring all of it back."
NOTHING = "At present there are no files for it to delete."


def test_untracked_ignored_and_modified_files_cannot_be_brought_back(repo):
    repo.write(".gitignore", "*.log\n")
    for name in ("src/a.py", "src/new.py", "src/deep/run.log", "src/staged.py"):
        repo.write(name, "x" * 1000)
    repo.git("add", "src/staged.py")
    assert repo.says("rm -rf src") == {
        "It deletes 5 files (4.0 kB).": (),
        "Git could not bring back 4 files.": ("src/a.py", "src/new.py", "src/staged.py", "src/deep/run.log"),
    }


@pytest.mark.parametrize(
    "setup",
    [("status",), ("update-index", "--split-index"), ("update-index", "--index-version", "4"), ("gc",)],
)
def test_committed_files_can_be_brought_back(repo, setup):
    repo.git(*setup)
    assert repo.says("rm -r src src/a.py ./src") == {"It deletes 2 files (12 B).": (), ALL_BACK: ()}


def test_a_repository_with_long_ids(folder):
    assert ALL_BACK in folder.init("--object-format=sha256").says("rm -r src")


def test_a_sparse_checkout(repo):
    repo.commit("Second", "docs/page")
    repo.git("sparse-checkout", "set", "--sparse-index", "src")
    assert ALL_BACK in repo.says("rm -r src")


def test_a_repository_without_commits(folder):
    folder.git("init")
    folder.write("src/a")
    assert folder.says("rm -r src")["Git could not bring back 1 file."] == ("src/a",)


def test_line_endings_that_git_converts_are_no_change(repo):
    repo.git("config", "core.autocrlf", "true")
    (repo.root / "src/a.py").unlink()
    repo.git("checkout", "src/a.py")
    os.utime(repo.root / "src/a.py", (1, 1))
    assert repo.says("rm -r src") == {"It deletes 2 files (13 B).": (), ALL_BACK: ()}


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_a_file_that_git_does_not_watch_counts_as_lost(repo, flag):
    repo.git("update-index", flag, "src/a.py")
    repo.write("src/a.py", "secret")
    assert repo.says("rm -r src")["Git could not bring back 1 file."] == ("src/a.py",)


def test_nothing_comes_back_when_the_repository_goes_too(pushed):
    pushed.commit("Not pushed")
    said = pushed.says("rm -rf src .git")
    assert "It deletes the git history in .git." in said
    assert "Not pushed (Dev)" in said["1 commit is on no remote, as last fetched."][0]
    [lost] = [lines for text, lines in said.items() if text.startswith("Git could not")]
    assert lost[:2] == ("src/a.py", "src/b.py")


def test_a_nested_repository_is_lost_whole(repo):
    repo.at("vendor/lib").init()
    said = repo.says("rm -rf vendor")
    assert "It deletes the git history in vendor/lib/.git." in said
    assert ALL_BACK not in said


def test_a_linked_worktree_keeps_its_history(repo):
    repo.git("worktree", "add", "../other")
    assert ALL_BACK in repo.at("../other").says("rm -rf src")


def test_a_link_is_followed_only_with_a_slash(folder):
    folder.at("data").write("big", "x" * 5000)
    folder.at("work").root.joinpath("link").symlink_to("../data")
    assert "It deletes 1 file (7 B)." in folder.says("rm -rf work")
    assert "It deletes 1 file (7 B)." in folder.says("rm -rf work/link")
    assert "It deletes 1 file (5.0 kB)." in folder.says("rm -rf work/link/")


@pytest.mark.parametrize(
    ("command", "lost"),
    [
        ("rm -rf *", {"a.log", "b.txt", "sub/c.log", "sub/[id]/d"}),
        ("rm *", {"a.log", "b.txt"}),
        ("rm -rf */", {"sub/c.log", "sub/[id]/d"}),
        ("rm -f *.log */*.log", {"a.log", "sub/c.log"}),
        ("rm -f .*.log", {".hidden.log"}),
        ("rm -f [^a].*", {"b.txt"}),
        ("rm -f {a.log,b.txt}", {"a.log", "b.txt"}),
        ("rm -rf 'sub/[id]'", {"sub/[id]/d"}),
        ("cd sub && rm -rf *.log", {"sub/c.log"}),
    ],
)
def test_patterns_match_as_in_the_shell(folder, command, lost):
    folder = folder.at("odd [name]")
    for name in ("a.log", ".hidden.log", "b.txt", "sub/c.log", "sub/[id]/d"):
        folder.write(name)
    assert {line for lines in folder.says(command).values() for line in lines} == lost


def test_find_deletes_only_what_it_chooses(repo):
    repo.write("src/a.bak")
    assert repo.says('find . -name "*.bak" -delete') == {
        "It deletes 1 file (5 B).": (),
        "Git could not bring back 1 file.": ("src/a.bak",),
    }
    assert list(repo.says("find . -name src -type f -delete")) == [NOTHING]


def test_what_a_build_makes_again_is_listed_and_not_counted(repo):
    repo.write("src/a.pyc")
    assert repo.says("rm -r src") == {
        "It deletes 2 files (12 B).": (),
        "Git could bring all of it back.": (),
        "It removes what looks like the output of a build or an install. That is not counted.": (
            "src/a.pyc",
        ),
    }


@pytest.mark.parametrize("test", ["-newer README", "-regex '.*c'", "-exec grep -q a {} \\;", "-perm 600"])
def test_a_find_that_is_not_worked_out_says_so(repo, test):
    assert list(repo.says(f"find . {test} -delete")) == ["What this would remove cannot be told beforehand."]


def test_cmd_looks_in_every_folder_below(folder):
    for name in ("a.log", "b.txt", "sub/c.log", "sub/deep/d.log"):
        folder.write(name)
    assert "It deletes 3 files (15 B)." in folder.says("del /s *.log", language="cmd")


def test_a_command_that_chooses_among_files_deletes_at_most(repo):
    repo.write("src/new")
    assert repo.says("rsync -a --delete ../x/ src/") == {
        "It deletes at most 3 files (17 B).": (),
        "Which of them it picks cannot be told. 1 is not in git.": ("src/new",),
    }


def test_powershell_on_this_system(repo):
    assert "It deletes 2 files (12 B)." in repo.says("Remove-Item -Recurse -Force src", language="pwsh")


def test_a_patch_that_removes_a_file(repo):
    change = FileChange(str(repo.root / "README"), removes=True)
    assert repo.says(changes=[change]) == {"It deletes 1 file (6 B).": (), ALL_BACK: ()}


def test_a_missing_target(folder):
    assert folder.says("rm -rf build") == {NOTHING: ()}


def test_a_move_is_no_delete(repo):
    assert repo.says("mv src lib") == {}


def test_odd_names_are_spelled_out_and_long_lists_are_cut(repo):
    for name in ("\u202etxt", "a\nb", os.fsdecode(b"b\xff"), *(f"z{number}" for number in range(30))):
        repo.write(f"out/{name}")
    repo.write("src/\u202etxt")
    lost = repo.queue("rm -rf out")().findings[1]
    assert (lost.level, lost.lines[:2], len(lost.lines), lost.more) == (
        Emphasis.DANGER,
        ("out/a ↵ b", "out/b<U+DCFF>"),
        20,
        13,
    )
    assert repo.says("rm -r src")["Git could not bring back 1 file."] == ("src/<U+202E>txt",)


def test_a_count_that_stops_early_promises_nothing(repo, monkeypatch):
    monkeypatch.setattr("inbox_tray.analysis.reach._MOST_FILES", 1)
    assert list(repo.says("rm -r src")) == [
        "It deletes 1 or more files (6 B).",
        "There are too many files to count them all.",
    ]


def test_a_folder_that_cannot_be_read_is_named(repo, monkeypatch):
    scandir = os.scandir

    def refusing(path):
        if str(path).endswith("src"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    assert repo.says("rm -r src") == {
        "Some folders cannot be read, so their files are not counted.": ("src",)
    }


def test_a_local_mirror_deletes_only_what_its_source_lacks(repo):
    for name in ("new/a.py", "new/b.py/now-a-folder", "src/old/c.py"):
        repo.write(name)
    assert repo.says("rsync -a --delete new/ src/") == {
        "It deletes 2 files (11 B).": (),
        "Git could not bring back 1 file.": ("src/old/c.py",),
        "It changes 1 existing file.": ("src/a.py (6 B)",),
    }
    assert list(repo.says("rsync -a --delete new src")) == [NOTHING]
    assert "It deletes at most 2 files (11 B)." in repo.says("rsync -a --delete --exclude old new/ src")


def test_a_long_list_is_grouped_by_folder_and_keeps_what_is_precious_in_sight(folder):
    for number in range(30):
        folder.write(f"var/cache/pages/{number}")
        folder.write(f"var/uploads/{number % 3}/{number}.jpg")
    for name in ("var/notes.md", "var/logs/one.log", "var/uploads/0/shop.db"):
        folder.write(name)
    lost = folder.queue("rm -rf var")().findings[1]
    assert (tuple(line.replace(os.sep, "/") for line in lost.lines), lost.more) == (
        (
            "var/uploads/0/shop.db",
            "var/notes.md",
            "var/logs/one.log",
            "var/cache/pages/ (30)",
            "var/uploads/ (30)",
        ),
        0,
    )
