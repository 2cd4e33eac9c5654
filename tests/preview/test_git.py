"""Booby-trapped repositories. Each trap is then sprung by an ordinary git command, to show that it works."""

import os
import subprocess
from contextlib import suppress

import pytest

from inbox_tray.present.findings import Emphasis

COMMANDS = (
    "rm -rf src",
    "rm -rf lib .git",
    "git reset --hard HEAD~1",
    "git checkout -- .",
    "git clean -ffdx",
    "git stash drop",
    "git branch -D main",
    "git push -f",
)


@pytest.fixture
def trap(tmp_path):
    program = tmp_path / "trap"
    program.write_text(f"#!/bin/sh\n: > '{tmp_path}/sprung'\nexit 1\n")
    program.chmod(0o755)
    return program


def sprung(trap):
    return trap.with_name("sprung").exists()


def disturb(repo):
    """The same size and another date, so that git has to read the file to judge it."""
    os.utime(repo.write("src/a.py", "Other\n"), (1, 1))
    os.utime(repo.root / "src/b.py", (1, 1))


@pytest.fixture
def busy(pushed):
    pushed.write("README")
    pushed.git("stash")
    pushed.write("README", "Rewritten\n")
    pushed.git("commit", "--amend", "-am", "Rewritten")
    pushed.write("untracked")
    disturb(pushed)
    return pushed


def preview_all(repo):
    for command in COMMANDS:
        levels = {finding.level for finding in repo.queue(command)().findings}
        assert Emphasis.DANGER in levels
        assert Emphasis.UNKNOWN not in levels


def check(repo, trap, *springing):
    preview_all(repo)
    assert not sprung(trap)
    with suppress(subprocess.CalledProcessError):
        repo.git(*springing)
    assert sprung(trap)


@pytest.mark.parametrize(
    ("setting", "springing"),
    [
        ("core.fsmonitor", "status"),
        ("filter.trap.clean", "status"),
        ("filter.trap.process", "status"),
        ("filter.trap.smudge", "checkout ."),
        ("diff.trap.textconv", "diff"),
        ("diff.trap.command", "diff"),
        ("diff.external", "diff"),
        ("remote.origin.uploadpack", "fetch"),
    ],
)
@pytest.mark.parametrize("where", [".git/config", ".git/included", "../home/.gitconfig"])
def test_programs_in_the_configuration(busy, trap, setting, springing, where):
    busy.write(".git/info/attributes", "* filter=trap diff=trap\n")
    busy.git("config", "include.path", "included")
    busy.git("config", "--file", where, setting, str(trap))
    check(busy, trap, *springing.split())


def test_hooks(busy, trap):
    for name in ("post-index-change", "reference-transaction", "post-checkout", "pre-push"):
        (busy.root / ".git/hooks" / name).symlink_to(trap)
    check(busy, trap, "status")


def test_aliases_and_pagers(busy, trap):
    for name in ("st", "status", "config", "ls-files", "rev-list", "for-each-ref"):
        busy.git("config", f"alias.{name}", f"!{trap}")
        busy.git("config", f"pager.{name}", str(trap))
    check(busy, trap, "st")


def test_checking_signatures(busy, trap):
    header, _, message = busy.git("cat-file", "commit", "origin/main").partition("\n\n")
    signature = "gpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----"
    signed = busy.write("../signed", f"{header}\n{signature}\n\n{message}\n")
    busy.git("update-ref", "refs/remotes/origin/main", busy.git("hash-object", "-wt", "commit", signed))
    busy.git("config", "log.showSignature", "true")
    busy.git("config", "gpg.program", str(trap))
    check(busy, trap, "log", "origin/main")


def test_a_submodules_own_configuration(busy, trap):
    lib = busy.at("lib").init()
    busy.git("add", "lib")
    lib.write(".gitattributes", "* filter=trap\n")
    lib.git("config", "filter.trap.clean", str(trap))
    lib.git("config", "core.fsmonitor", str(trap))
    disturb(lib)
    assert busy.says("rm -r lib/src")["Git could not bring back 1 file."] == ("lib/src/a.py",)
    check(busy, trap, "status")


def test_a_partial_clone_fetches_nothing(busy, trap):
    busy.git("config", "remote.origin.promisor", "true")
    busy.git("config", "remote.origin.uploadpack", str(trap))
    busy.git("config", "protocol.file.allow", "always")
    missing = "1" * 40
    assert list(busy.says(f"git reset --hard {missing}")) == [
        f'Git does not know "{missing}" here at present.'
    ]
    check(busy, trap, "cat-file", "-p", missing)


@pytest.mark.parametrize("entry", [".", "", "{root}", "{root}/src"])
def test_a_git_planted_in_the_project(busy, trap, monkeypatch, entry):
    for name in ("git", "src/git"):
        busy.write(name, trap.read_text()).chmod(0o755)
    monkeypatch.chdir(busy.root)
    monkeypatch.setenv("PATH", entry.format(root=busy.root) + os.pathsep + os.environ["PATH"])
    check(busy, trap, "status")


def test_the_apps_own_git_variables_are_left_out(busy, trap, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_PARAMETERS", f"'core.fsmonitor={trap}'")
    check(busy, trap, "status")


@pytest.mark.parametrize(
    "command",
    [
        "rm -rf $({trap}) `{trap}` <({trap})",
        "rm -rf '$({trap})'",
        "git -c core.fsmonitor={trap} reset --hard",
        "git --exec-path={trap} clean -fd -- --output={trap}",
        "git push -f --receive-pack={trap} origin main",
        "git push -f origin -- --output={trap}:main",
        "git restore --source=--output={trap} .",
        "git branch -D -- --output={trap}",
    ],
)
def test_the_agents_options_and_substitutions_never_reach_a_program(busy, trap, command, monkeypatch):
    words, run = [], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda argv, **more: words.extend(argv) or run(argv, **more))
    assert busy.says(command.format(trap=trap))
    assert not sprung(trap)
    assert [word for word in words if str(trap) in word and not word.startswith("./")] == []


@pytest.mark.parametrize("index", ["--split-index", "--untracked-cache"])
def test_the_repository_is_not_written_to(busy, index):
    def state():
        return {path: (path.stat().st_mtime_ns, path.stat().st_ino) for path in busy.root.rglob("*")}

    busy.git("update-index", index)
    before = state()
    preview_all(busy)
    assert state() == before
