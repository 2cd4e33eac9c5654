"""Calls go through the gate and then really run, inside a scratch project."""

import os
import stat

import pytest

from inbox_tray.call import Outcome
from inbox_tray.history.activity import Filter
from tests.losses.conftest import Site, folder, site
from tests.support.inbox import ask, at_once

__all__ = ["folder", "site"]


class Night(Site):
    def approve_and_run(self, command):
        """Returns its entry."""
        verdict = ask(self.inbox, self.call(command))
        assert verdict.decision == "defer"
        self.asked = self.inbox.get(verdict.id)
        self.headline = self.inbox.headline(self.asked)
        self.inbox.decide(verdict.id, approve=True)
        return self.let_run(command, "allow")

    def let_run(self, command, decision="pass"):
        assert self.verdict(command, call_id="run") == decision
        self.run(command)
        self.inbox.note_outcome("", "s1", "run", Outcome(True, 0))
        return self.entries()[0]

    def begin(self, command, call_id, tool="bash", **fields):
        assert self.verdict(command, tool, call_id=call_id, **fields) == "pass"

    def end(self, call_id, session_id="s1"):
        self.inbox.note_outcome("", session_id, call_id, Outcome(True, 0))
        return next(each for each in self.entries() if each.call.call_id == call_id)

    def unforeseen(self, command, session_id="s1"):
        """The gate sees only a program that it knows nothing of."""
        self.begin("./tool", "run", session_id=session_id)
        self.run(command)
        return self.end("run", session_id)

    def entries(self, **wanted):
        return at_once(self.inbox.activity.find(Filter(**wanted)))

    def undo(self, entry, **options):
        return at_once(self.inbox.undo.undo(entry.id, **options)).entry

    def preview(self, entry, **options):
        findings = at_once(self.inbox.undo.preview(entry.id, **options)).findings
        return {str(each.text): each.lines for each in findings}

    def allow(self, **match):
        self.inbox.config.update({"rules": [{"action": "allow", "match": match}, *self.inbox.settings.rules]})

    def limit(self, mebibytes):
        self.inbox.config.update({"undo.maxSizeGib": mebibytes / 1024})

    def leave_out(self):
        self.inbox.config.update({"undo.leftOut": [str(self.root)]})

    def upkeep(self):
        at_once(self.inbox.tracking.upkeep())

    def tree(self):
        """Everything but `.git`, with modes, contents and the targets of links."""
        found = {}
        for parent, folders, files in os.walk(self.root):
            folders[:] = [name for name in folders if name != ".git"]
            for path in (os.path.join(parent, name) for name in (*folders, *files)):  # noqa: PTH118
                mode = os.lstat(path).st_mode
                content = os.readlink(path) if stat.S_ISLNK(mode) else None  # noqa: PTH115
                found[os.path.relpath(path, self.root)] = (
                    mode,
                    content or (stat.S_ISREG(mode) and _read(path)),
                )
        return found

    def state(self):
        """The files, and all that git would show of the repository."""
        questions = (
            "status --porcelain",
            "diff --cached",
            "for-each-ref refs/heads",
            "stash list --format=%H%gs",
        )
        return self.tree(), [self.git(*question.split()) for question in questions]

    def collect_garbage(self):
        """As after some months: the reflogs, all but the stash's, no longer hold anything."""
        refs = self.git("for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes").split()
        self.git("reflog", "expire", "--expire=now", "HEAD", *refs)
        self.git("gc", "--prune=now")


def _read(path):
    with open(path, "rb") as file:  # noqa: PTH123
        return file.read()


@pytest.fixture
def night(site, monkeypatch):
    # On a busy machine a call would go on without its checkpoint, or be listed without its changes.
    monkeypatch.setattr("inbox_tray.history.observer._SECONDS_TO_WAIT", 60)
    monkeypatch.setattr("inbox_tray.inbox.tracking._SECONDS_TO_CATCH_UP", 60)
    return Night(site.root, site.inbox)


@pytest.fixture(params=["checkpoint", "named copy"])
def either(night, request):
    if request.param == "named copy":
        night.leave_out()
    return night
