"""The record, the copies and the pairing that a release stored, through today's routes."""

import shutil

import pytest

from tests.support.app import RunningApp
from tests.support.needs import require
from tests.support.telegram import TelegramStandIn
from tests.support.wait import until
from tests.upgrade import release
from tests.upgrade.release import APPROVED, SHOP, UNDONE, UPLOADS, git


@pytest.fixture(scope="module")
def chat():
    with TelegramStandIn() as stand_in:
        yield stand_in


@pytest.fixture(scope="module")
def app(tmp_path_factory, chat):
    require(shutil.which("git"), "git")
    app = RunningApp(tmp_path_factory.mktemp("upgraded"))
    release.unpack("format-2", app.root, chat=chat)
    release.make_recent(app.home)
    with app:
        yield app


def undo(app, line):
    (entry,) = (each for each in app.get("/activity?session=shop")["entries"] if each["summary"] == line)
    assert entry["undo"] == "available"
    assert app.post("/undo", {"entry": entry["id"]})["undo"] == "done"


def test_every_entry_opens_and_can_be_searched(app):
    assert len(app.get("/activity")["entries"]) == len(APPROVED) + len(UNDONE)
    assert [each["summary"] for each in app.get("/activity?q=uploads")["entries"]] == ["rm -r uploads"]
    assert app.get("/state")["alerts"] == []


def test_a_deleted_folder_comes_back(app):
    assert not (uploads := app.root / SHOP / "uploads").exists()
    undo(app, "rm -r uploads")
    assert {name: (uploads / name).read_bytes() for name in UPLOADS} == UPLOADS
    assert (uploads / "run.sh").stat().st_mode & 0o777 == 0o750


def test_a_reset_gives_back_what_was_staged_and_what_was_not(app):
    assert git(app, "show", ":notes.txt") == "committed"
    undo(app, "git reset --hard")
    assert git(app, "show", ":notes.txt") == "staged"
    assert (app.root / SHOP / "notes.txt").read_text() == "unstaged"


@pytest.mark.parametrize(
    ("line", "ref", "text"),
    [("git branch -D idea", "idea", "an idea"), ("git stash drop", "stash", "stashed")],
)
def test_commits_that_git_has_pruned_come_back(app, line, ref, text):
    assert ref not in git(app, "for-each-ref")
    undo(app, line)
    assert git(app, "show", f"{ref}:notes.txt") == text


def test_the_paired_phone_still_decides(app, chat):
    app.post("/config", {"away": True})
    number = app.gate("npm publish")["id"]
    chat.press(until(lambda: chat.find("npm publish")), "Approve")
    until(lambda: app.item(number)["status"] == "approved")
