import pytest

from inbox_tray.call import Outcome
from inbox_tray.history.activity import Filter
from inbox_tray.ui.preferences.projects import Projects
from tests.losses.conftest import folder, site
from tests.support.hands import click, nameless, reading
from tests.support.inbox import at_once
from tests.support.rules_editor import answer

__all__ = ["folder", "site"]


@pytest.fixture
def projects(site, inbox, turn_to, qtbot):
    site.do("rm notes/plan.md", call_id="rm")
    inbox.note_outcome("dsh", "s1", "rm", Outcome(True, 0))
    at_once(inbox.activity.find(Filter()))
    projects = turn_to("Undo and activity").findChild(Projects)
    qtbot.waitUntil(lambda: str(site.root) in projects.rows)
    return projects


def test_a_project_shows_what_is_not_covered(projects):
    (line,) = (each for each in reading(projects).splitlines() if each.startswith("Not covered"))
    assert "node_modules" in line
    assert nameless(projects) == []


def test_a_project_is_left_out_and_taken_in_again(site, inbox, projects):
    for expected in ((str(site.root),), ()):
        click(projects.rows[str(site.root)].switch)
        assert inbox.settings.undo.left_out == expected
        assert ("Left out" in reading(projects)) is bool(expected)


def test_a_folder_that_is_left_out_has_the_switch_for_the_projects_in_it(site, inbox, projects):
    inbox.config.update({"undo.leftOut": [f"{site.root.parent}/"]})
    inner = projects.rows[str(site.root)].switch
    assert (inner.isChecked(), inner.isEnabled()) == (False, False)
    click(projects.rows[str(site.root.parent)].switch)
    assert inbox.settings.undo.left_out == ()
    assert projects.rows[str(site.root)].switch.isChecked()


def test_a_history_is_forgotten_once_that_is_confirmed(site, inbox, window, projects, qtbot):
    click(projects.rows[str(site.root)].forget)
    assert inbox.undo.states()
    answer(window, "Forget the history")
    qtbot.waitUntil(lambda: not projects.rows)
    assert inbox.undo.states() == {}
    assert (site.root / ".env").exists()
