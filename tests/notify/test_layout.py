"""What is left of a notification once it is fitted to a service."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inbox_tray.notify import ButtonAction, Notification, NotificationLayout, fit
from inbox_tray.support.text import verbatim

HINT = "Click to decide."
SMALL = NotificationLayout(
    columns=20,
    title_rows=2,
    body_rows=4,
    shared_rows=5,
    monospace=True,
    how_to_open=verbatim(HINT),
    how_to_approve=verbatim("Click to approve."),
)


def fitted(*lines, layout=SMALL, title="Deletes", **fields):
    buttons = {ButtonAction.APPROVE: verbatim("Approve"), ButtonAction.DENY: verbatim("Deny")}
    lines = tuple(map(verbatim, lines))
    return fit(Notification(title=verbatim(title), lines=lines, buttons=buttons, **fields), layout, str)


def test_a_call_that_fits_keeps_its_buttons_and_says_how_to_decide():
    told = fitted("rm -rf build", "In: /app")
    assert told.body(str) == f"rm -rf build\nIn: /app\n{HINT}"
    assert list(told.buttons) == [ButtonAction.APPROVE, ButtonAction.DENY]


@pytest.mark.parametrize(
    "command",
    [
        "x" * 61,
        " ".join(["x" * 11] * 4),
        "rm " + "/".join(["x" * 11] * 4),
        f"{'x' * 9} {'x' * 10} ; {'x' * 9} ; {'x' * 9} ;",
        "目" * 31,
        "rm \u2e3b ~",
    ],
    ids=["long", "breaks at words", "breaks in a path", "keeps punctuation", "wide letters", "a broad sign"],
)
def test_what_may_be_cut_cannot_be_approved(command):
    told = fitted(command, click_approves=True)
    assert list(told.buttons) == [ButtonAction.OPEN, ButtonAction.DENY]
    assert not told.click_approves
    assert told.body(str).endswith(HINT)


def test_the_title_gives_way_to_the_call():
    title = "Deletes a folder · Permanent · app"
    assert str(fitted("rm -rf a", title=title).title) == title
    told = fitted("x" * 60, title=title)
    assert (str(told.title), ButtonAction.APPROVE in told.buttons) == ("Deletes a folder", True)


def test_a_service_without_actions_is_offered_no_approval():
    layout = NotificationLayout(columns=40, title_rows=1, body_rows=4, takes_actions=False)
    assert ButtonAction.APPROVE not in fitted("rm -rf a", layout=layout).buttons


def test_a_click_on_a_notification_that_may_be_folded_never_approves():
    layout = NotificationLayout(columns=40, title_rows=1, body_rows=4, folds=True)
    told = fitted("rm -rf a", layout=layout, click_approves=True)
    assert (ButtonAction.APPROVE in told.buttons, told.click_approves) == (True, False)


@given(st.lists(st.text("abc", min_size=1, max_size=20), min_size=1, max_size=12).map(" ".join))
def test_nothing_overflows_and_what_can_be_approved_is_whole(command):
    told = fitted(command, title="Deletes a folder · Permanent · app · Claude Code")
    lines = [str(told.title), *told.body(str).split("\n")]
    assert sum(len(textwrap.wrap(line, SMALL.columns)) for line in lines) <= SMALL.shared_rows
    assert lines[1] == command or (ButtonAction.APPROVE not in told.buttons and lines[1].endswith("…"))
