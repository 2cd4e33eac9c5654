"""A preview says what the real command then does, in a scratch project that the test made."""

import os
import random
import re
import shutil
import subprocess
import sys
import time

import pytest

from inbox_tray.present.findings import Emphasis
from inbox_tray.present.headline import Level

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It runs GNU find")

FOLDERS = ["", "src/", "src/cache/", "old/", "old/my docs/", ".hidden/"]
NAMES = ["a.bak", "B.BAK", "b.log", "c.txt", ".d.log", "two words.log"]
TESTS = [
    *("-name '*.bak'", "-iname '*.bak'", "-name cache", "-name '[ab].*'", "-path './src/*'", "-type f"),
    *("-type d", "-empty", "! -name '*.log'", "-not -path '*/old/*'", "-size +1k", "-size -1", "-mtime +2"),
    *("-mtime -2", "-mmin +30", r"\( -name '*.log' -o -name '*.txt' \)"),
]
ACTIONS = ["-delete", "-exec rm -rf {} +", r"-exec rm -f {} \;", "-print0 | xargs -0 -r rm -rf"]
OTHERS = [
    *(
        "rm -rf old",
        "rm -rf old/* src/c*",
        "rm -f *.log */*.bak",
        "rm -r 'old/my docs' .hidden",
        "rm -f old/*",
    ),
    *("shopt -s dotglob; rm -rf src/*", "mv .hidden old/ && rm -rf old", "rm -rf old src/cache; rm -f src/*"),
    *(
        "rm -rf old && rm -rf old/* .hidden",
        "for each in src old; do rm -r $each; done",
        "cd src && rm -r cache",
    ),
    *("git clean -fd", "git clean -fdx", "git clean -fdX", "git clean -f src", "git clean -fdx -e '*.log'"),
]


def fill(repo, chance):
    repo.write(".gitignore", "old/\n*.bak\n")
    paths = [folder + name for folder in FOLDERS for name in NAMES if chance.random() < 0.5]
    for number, name in enumerate(chance.sample(paths, len(paths))):
        path = repo.write(name, "x" * chance.choice([0, 5, 3000]))
        os.utime(path, (time.time() - chance.choice([60, 7200, 5 * 86_400]),) * 2)
        if number == len(paths) // 2:
            repo.commit("Half")


def a_find(chance):
    start = chance.choice(["src old", "src/", "./*", ". -mindepth 1", ". -mindepth 1 -maxdepth 2"])
    tests = " ".join(chance.sample(TESTS, chance.randint(1, 2)))
    return f"find {start} ! -path './.git' ! -path './.git/*' {tests} {chance.choice(ACTIONS)}"


def files_of(line, lost):
    """How many of the lost files a line stands for."""
    if group := re.fullmatch(r"(.*/) \((\d+)\)", line):
        assert int(group[2]) == sum(name.startswith(group[1]) for name in lost)
        return int(group[2])
    assert line in lost
    return 1


@pytest.mark.skipif(not shutil.which("rsync"), reason="It runs rsync")
@pytest.mark.parametrize("words", ["src/ old", "src/ old/", "src old", "old/ src/", "src/. old"])
def test_rsync_deletes_what_its_source_lacks(repo, words):
    fill(repo, random.Random(words))
    repo.write("old/src/old")
    command, before = f"rsync -av --delete {words}", repo.files()
    first = next(iter(repo.says(command)))
    subprocess.run(command.split(), cwd=repo.root, check=True, capture_output=True)
    assert first.startswith(f"It deletes {len(before - repo.files())} file")


@pytest.mark.parametrize("seed", range(90))
def test_the_headline_and_the_preview_count_the_files_that_really_go(repo, seed):
    chance = random.Random(seed)
    fill(repo, chance)
    command = a_find(chance) if seed % 2 else chance.choice(OTHERS)
    findings = repo.queue(command)().findings
    title = str(repo.headline(command).text)
    before, tracked = repo.files(), set(repo.git("ls-files", "-z").split("\0"))

    subprocess.run(["bash", "-c", command], cwd=repo.root, capture_output=True)

    gone = before - repo.files()
    count = re.match(r"It deletes (\d+) files? ", str(findings[0].text))
    assert int(count[1] if count else 0) == len(gone), command
    lost = [finding for finding in findings if finding.level is Emphasis.DANGER]
    listed = [files_of(line, gone - tracked) for finding in lost for line in finding.lines]
    assert sum(listed) + sum(finding.more for finding in lost) == len(gone - tracked), command
    count = re.match(r"Deletes (\d+) files? that git (has|cannot)", title)
    assert int(count[1] if count else 0) == len(gone - tracked or gone), command
    assert (bool(count) and count[2] == "cannot") == bool(gone - tracked), command


def test_a_secret_that_a_glob_reaches_is_in_the_headline_and_the_preview(repo):
    repo.commit("Settings", "conf/app.ini")
    repo.write("conf/.env", "KEY=1\n")
    command = "shopt -s dotglob; rm -rf conf/*"
    assert str(repo.headline(command).text) == "Deletes the only copy of .env"
    assert repo.says(command)["Git could not bring back 1 file."] == ("conf/.env",)


def test_each_file_is_looked_up_in_its_own_repository(folder):
    folder.at("a").init()
    folder.at("b").init().write("src/new.py")
    title, says = str(folder.headline("rm -rf a/src b/src").text), folder.says("rm -rf a/src b/src")
    assert title == "Deletes 1 file that git cannot bring back"
    assert says["Git could not bring back 1 file."] == ("b/src/new.py",)


def test_a_call_with_an_unknown_writer_is_not_complete(repo):
    repo.write("tpl/README")
    assert repo.analysis("rm -rf src").impact.complete
    assert not repo.analysis("rm -rf src && cp -r tpl/. .").impact.complete
    assert repo.headline("rm -rf src && cp -r tpl/. .").level is Level.UNKNOWN


@pytest.mark.parametrize("command", ["git reset --hard", "git checkout -- .", "git restore src"])
def test_an_edit_that_git_was_told_to_overlook_is_lost_too(repo, command):
    repo.git("update-index", "--assume-unchanged", "src/a.py")
    path = repo.write("src/a.py", "An edit\n")
    says = repo.says(command)
    subprocess.run(command.split(), cwd=repo.root, check=True, capture_output=True)
    assert path.read_text() == "First\n"
    assert says["Uncommitted changes in 1 file would be lost."] == ("src/a.py",)
