"""What makes a pile of requests quick to decide: the rows, their order, and bundles."""

import pytest

from inbox_tray.inbox import Status
from tests.support.hands import button, click, click_line, lines, press, reading
from tests.support.inbox import ask, tool_call
from tests.support.rules_editor import choose
from tests.support.screen import queue


@pytest.fixture
def shop(tmp_path):
    (tmp_path / "shop" / "notes").mkdir(parents=True)
    for name in ("notes/a.md", "notes/b.md", "notes/c.md", "todo.md"):
        (tmp_path / "shop" / name).write_text(name)
    return {"cwd": str(tmp_path / "shop")}


@pytest.fixture
def write(inbox, paths, shop):
    def write(name, **fields):
        args = {"path": str(paths.user_home / name), "content": f"the text of {name}"}
        return ask(inbox, tool_call("write", args, **shop, **fields)).id

    return write


def rows(window):
    return [line.split(" · ") for line in lines(window.inbox_page.list)]


def test_a_short_break_or_a_notification_goes_straight_to_the_request(inbox, clock, open_window):
    first, second = queue(inbox), queue(inbox, "rm -rf dist")
    window = open_window()
    window.close()
    clock.advance(minutes=20)
    window.present()
    assert window.inbox_page.detail.item.id == first
    window.close()
    clock.advance(hours=8)
    window.show_item(second)
    assert window.inbox_page.detail.item.id == second


def test_rows_say_what_is_lost_and_can_be_sorted_by_it(inbox, shop, write, open_window):
    queue(inbox, "rm -rf notes", **shop), queue(inbox, "npm publish", **shop), write("plans/new.md")
    window = open_window()
    assert [(row[1], row[-1]) for row in rows(window)] == [
        ("Deletes 3 files that git cannot bring back", "Can be undone"),
        ("Publishes a release", "Permanent"),
        ("Writes outside the project", "Nothing lost"),
    ]
    choose(window.inbox_page.sort, "Permanent first")
    assert [row[-1] for row in rows(window)] == ["Permanent", "Can be undone", "Nothing lost"]
    choose(window.inbox_page.sort, "Nothing lost first")
    assert [row[-1] for row in rows(window)] == ["Nothing lost", "Can be undone", "Permanent"]


def test_a_batch_keeps_each_calls_warning(inbox, shop, open_window):
    queue(inbox, "rm -rf notes", **shop), queue(inbox, "npm publish", **shop)
    press(window := open_window(), "Ctrl+A")
    text = reading(window.inbox_page.detail)
    assert text.index("Publishes a release · Permanent") < text.index(
        "Deletes 3 files that git cannot bring back"
    )


def test_writes_into_one_folder_are_one_row_with_one_decision(inbox, write, open_window, qtbot, use):
    together = [write(name) for name in ("plans/a.md", "plans/b.md", "plans/old/c.md")]
    apart = [write("other/a.md"), write("plans/d.md", session_id="s2"), write("one.md"), write("two.md")]
    window = open_window()
    assert [row[1] for row in rows(window)] == [
        "3 writes into plans, outside the project",
        *["Writes outside the project"] * len(apart),
    ]
    qtbot.waitUntil(lambda: "the text of plans/old/c.md" in reading(window.inbox_page.detail))
    click(use(button(window, "Approve (3)")))
    assert [item.id for item in inbox.items.with_status(Status.APPROVED)] == together
    assert len(rows(window)) == len(apart)


def test_a_write_does_not_join_the_bundle_that_is_being_decided(inbox, write, open_window, use):
    write("plans/a.md"), write("plans/b.md")
    window = open_window()
    use(window.inbox_page.detail.bar.approve)
    late = write("plans/c.md")
    press(window, "Ctrl+Return")
    assert [item.id for item in inbox.items.with_status(Status.PENDING)] == [late]


def test_a_bundle_grows_and_shrinks_and_can_be_taken_apart(inbox, write, open_window, qtmodeltester):
    queue(inbox)
    first = write("plans/a.md")
    window = open_window()
    qtmodeltester.check(window.inbox_page.list.requests)
    write("plans/b.md"), write("plans/c.md")
    inbox.decide(first, approve=False)
    assert rows(window)[1][1] == "2 writes into plans, outside the project"
    click_line(window.inbox_page.list, 1)
    click(button(window, "Decide them one by one"))
    assert len(rows(window)) == 3
