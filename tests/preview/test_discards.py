"""Where git can show the right answer, the command is also run, in the test's own scratch repository."""

import pytest

from inbox_tray.present.findings import Emphasis


def named(preview):
    return {
        line for finding in preview.findings if finding.level is Emphasis.DANGER for line in finding.lines
    }


@pytest.fixture
def dirty(repo):
    repo.write(".gitignore", "*.log\ncache/\n")
    repo.commit("Second", "old.txt")
    repo.git("rm", "old.txt")
    repo.commit("Third")
    repo.git("branch", "other", "HEAD~")
    for name in ("README", "src/a.py", "staged.txt"):
        repo.write(name, "work")
    repo.git("add", "README", "staged.txt")
    for name in ("old.txt", "run.log", "src/new.py", "src/x.log", "new/a", "new/b.log", "cache/c", "-rf"):
        repo.write(name, "work")
    return repo


@pytest.mark.parametrize(
    "words",
    [
        "reset --hard",
        "reset --hard other",
        "checkout -- .",
        "checkout .",
        "checkout HEAD -- README",
        "checkout HEAD src",
        "checkout -f",
        "checkout -f other",
        "switch --discard-changes main",
        "restore .",
        "restore -SW README",
        "restore --source=other -- old.txt src",
        "-C src checkout -- .",
        "-C src reset --hard",
        "rm -rf src README",
        "clean -f",
        "clean -fd",
        "clean -fx",
        "clean -fdx",
        "clean -fX",
        "clean -fdX",
        "clean -fdx -e new",
        "clean -f new",
        "clean -f -- -rf",
        "-C src clean -fdx",
    ],
)
def test_the_files_named_are_the_ones_that_lose_their_work(dirty, words):
    def with_work():
        return {name for name in dirty.files() if (dirty.root / name).read_bytes() == b"work"}

    before, predicted = with_work(), named(dirty.queue(f"git {words}")())
    dirty.git(*words.split())
    assert predicted == before - with_work() != set()


def test_clean_takes_a_nested_repository_only_when_forced_twice(repo):
    repo.at("lib").init()
    assert list(repo.says("git clean -fd")) == ["At present there are no files for it to delete."]
    assert "It deletes the git history in lib/.git." in repo.says("git clean -ffd")


def test_clean_honours_the_excludes_outside_the_tree(repo):
    repo.write(".git/info/exclude", "a\n")
    repo.git("config", "core.excludesFile", str(repo.write("../ignore", "b\n")))
    for name in "abc":
        repo.write(name)
    assert named(repo.queue("git clean -f")()) == {"c"}


def test_a_reset_names_the_commits_that_leave_the_branch(repo):
    repo.commit("第二 {0}")
    assert repo.says("git reset --hard HEAD~1") == {
        "At present no uncommitted changes would be lost.": (),
        "The branch would lose 1 commit.": (f"{repo.git('rev-parse', '--short', 'HEAD')} 第二 {{0}} (Dev)",),
    }


@pytest.mark.parametrize(
    "command", ["git reset --hard nowhere", "git checkout -f nowhere", "git branch -D nowhere"]
)
def test_an_unknown_name(repo, command):
    assert list(repo.says(command)) == ['Git does not know "nowhere" here at present.']


def test_removing_a_worktree(repo):
    repo.git("worktree", "add", "linked")
    repo.write("linked/staged")
    repo.at("linked").git("add", "staged")
    assert named(repo.queue("git worktree remove --force linked")()) == {"linked/staged"}


def test_stashes(repo):
    assert list(repo.says("git stash clear")) == ["At present nothing is stashed."]
    for subject, names in (("one", ["README", "new"]), ("two", ["src/a.py"])):
        for name in names:
            repo.write(name)
        repo.git("stash", "push", "-u", "-m", subject)
    assert repo.says("git stash clear") == {
        "2 stashes would be lost.": ("stash@{0}: On main: two", "stash@{1}: On main: one")
    }
    assert repo.says("git stash drop") == {
        'The stash "stash@{0}: On main: two" would be lost.': ("src/a.py",)
    }
    assert named(repo.queue("git stash drop 'stash@{1}'")()) == {"README", "new"}


def test_a_branch_loses_only_the_commits_that_nothing_else_has(repo):
    repo.git("checkout", "-b", "topic")
    repo.commit("Only here")
    repo.git("branch", "copy")
    repo.git("checkout", "main")
    assert list(repo.says("git branch -D topic")) == [
        "No commit would be lost: other branches or tags have them all."
    ]
    [commit] = repo.says("git branch -D topic copy")["1 commit would be lost: no other branch or tag has it."]
    assert "Only here" in commit
