"""Generated projects and commands: whatever ran can be restored."""

import random
import shlex

import pytest

from inbox_tray.disk.watcher import Watcher

NAMES = ["a", "b.txt", "two words", ".env", "dist", "var", "中文", "src", "x.db", "x.db-wal"]
ON_FILES = [
    *(
        "echo $RANDOM > {0}",
        "echo $RANDOM >> {0}",
        "rm -rf {0}",
        "mkdir -p {0}",
        "mv {0} {1}",
        "cp -a {0} {1}",
    ),
    *("rm -rf {0}; mkdir -p {0}; echo $RANDOM > {0}/a", "rm -rf {0}; echo $RANDOM > {0}", "chmod 700 {0}"),
    *("rm -rf {0}; ln -s nowhere {0}", "mv {0} swap && mv {1} {0}; mv swap {1}", ": > {0}"),
    "find . -name .git -prune -o -name node_modules -prune -o -name b.txt -type f -exec sed -i s/1/2/ {{}} +",
    "cp -p {0} keep && tr 0-9 1-90 < keep > {0} && touch -r keep {0}; rm -f keep",
]
ON_GIT = [
    *("git add -A", "git add -f {0}", "git commit -qm Work", "git commit -qam Work --amend", "git stash -q"),
    *("git stash -qu", "git stash pop -q", "git stash drop -q", "git reset -q --hard", "git reset -q HEAD~"),
    *("git switch -qc b$RANDOM", "git switch -qf main", "git branch -qD side", "git switch -qf side"),
    *("git merge -q side", "git merge --abort", "git clean -qfd", "git tag t$RANDOM", "git pack-refs --all"),
    "git rm -qr --cached {0}",
]


def a_path(chance):
    return shlex.quote("/".join(chance.choices(NAMES, k=chance.choice([1, 1, 2, 2, 3]))))


def a_line(chance, kinds, most):
    commands = (
        chance.choice(kinds).format(a_path(chance), a_path(chance)) for _ in range(chance.randint(1, most))
    )
    return f"set +e; RANDOM={chance.randrange(30_000)}; {'; '.join(commands)}; true"


def whole_state(night):
    files, of_git = night.state()
    head = (night.root / ".git/HEAD").read_text()
    return files | dict(enumerate((*of_git, night.git("tag"), head, night.git("ls-files", "--stage"))))


@pytest.fixture
def chance(request, night, monkeypatch):
    chance = random.Random(request.param)
    night.run("rm -r src/__pycache__")  # checkpoints leave caches out
    if request.param % 3 == 0:
        monkeypatch.setattr(Watcher, "changed_folders", lambda _: None)
    for step in (
        "git add -A; git commit -qm Side; git branch side; git reset -q --hard HEAD~",
        "git add -A; git commit -qm Main",
        "git stash -qu",
        "true",
    ):
        night.run(a_line(chance, ON_FILES[:7], 25))
        night.run(f"{step} || true")
    return chance


@pytest.mark.parametrize("chance", range(24), indirect=True)
def test_each_call_can_be_undone_and_so_can_the_undo(night, chance):
    for _ in range(4):
        before, line = (
            whole_state(night),
            a_line(chance, chance.choice([ON_FILES, ON_GIT + ON_FILES, ON_GIT]), 6),
        )
        entry, after = night.unforeseen(line), whole_state(night)
        if entry.undo is None:
            assert after == before, line
            continue
        night.undo(entry)
        assert whole_state(night) == before, line
        if after != before:
            night.undo(night.entries()[0])
            assert whole_state(night) == after, line


@pytest.mark.parametrize("chance", range(100, 124), indirect=True)
def test_a_session_can_be_rolled_back_to_any_of_its_calls(night, chance):
    calls = [(whole_state(night), night.unforeseen(a_line(chance, ON_FILES + ON_GIT, 6))) for _ in range(6)]
    night.unforeseen("echo 1 > last")
    before, entry = chance.choice(calls)
    night.collect_garbage()
    night.undo(entry, rollback=True)
    assert whole_state(night) == before
