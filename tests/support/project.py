"""Scratch projects and repositories, for tests of what is read from the disk."""

import os
import shutil
import subprocess
from functools import partial

import pytest

from inbox_tray.analysis.analyze import analyze
from inbox_tray.analysis.file_history import FileHistory
from inbox_tray.call import Call, Intent, Kind, Script
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.fingerprint import fingerprint
from inbox_tray.present.headline import headline
from inbox_tray.present.preview import preview
from inbox_tray.support.place import locate
from inbox_tray.support.workers import Deadline
from tests.support.needs import require


class Project:
    """A scratch folder to ask for previews in."""

    def __init__(self, root):
        root.mkdir(parents=True, exist_ok=True)
        self.root = root

    def at(self, name):
        return Project(self.root / name)

    def write(self, name, content="text\n"):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def git(self, *words):
        require(shutil.which("git"), "git")
        done = subprocess.run(["git", *words], cwd=self.root, check=True, capture_output=True, text=True)
        return done.stdout.strip()

    def init(self, *options):
        self.git("init", "-b", "main", *options)
        self.commit("First", "README", "src/a.py", "src/b.py")
        return self

    def commit(self, subject, *names):
        for name in names:
            self.write(name, f"{subject}\n")
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "-m", subject)

    def files(self):
        found = (path.relative_to(self.root) for path in self.root.rglob("*") if path.is_file())
        return {path.as_posix() for path in found if path.parts[0] != ".git"}

    def request(self, command=None, *, changes=(), language="bash", cwd=None):
        place = locate(cwd or str(self.root), "", os.environ["HOME"])
        script = None if command is None else Script(command, language)
        intent = Intent(Kind.TOOL, ("bash",), place, script=script, changes=tuple(changes))
        return intent, self.analyze(intent, Disk(place, None)).steps

    def analyze(self, intent, disk):
        return analyze(Call("dsh", "s1", "bash", {}), intent, disk, FileHistory())

    def analysis(self, command):
        intent = self.request(command)[0]
        with self.disk(intent) as disk:
            return self.analyze(intent, disk)

    def headline(self, command):
        return headline("bash", self.analysis(command).steps)

    def disk(self, intent=None, seconds=60):
        return Disk((intent or self.request()[0]).place, Deadline(seconds))

    def queue(self, *command, **details):
        """Takes the fingerprint, and returns a function that makes the preview."""
        intent, steps = self.request(*command, **details)
        taken = fingerprint(intent, steps)
        return lambda seconds=60: preview(partial(self.analyze, intent), self.disk(intent, seconds), taken)

    def says(self, *command, **details):
        """Each sentence of a preview that is made at once, with its lines. Paths have forward slashes."""
        return {
            str(finding.text).replace(os.sep, "/"): tuple(line.replace(os.sep, "/") for line in finding.lines)
            for finding in self.queue(*command, **details)().findings
        }


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("GIT_", "XDG_CONFIG_HOME"))]:
        monkeypatch.delenv(name)
    home = Project(tmp_path / "home")
    home.write(".gitconfig", "[user]\nname = Dev\nemail = dev@example.com\n")
    monkeypatch.setenv("HOME", str(home.root))
    return Project(tmp_path / "project")


@pytest.fixture
def repo(folder):
    return folder.init()


@pytest.fixture
def pushed(repo):
    """A repository whose `main` is on `origin`, with a second commit."""
    repo.at("../origin.git").git("init", "--bare", "-b", "main")
    repo.git("remote", "add", "origin", "../origin.git")
    repo.commit("Second", "README")
    repo.git("push", "-u", "origin", "main")
    return repo
