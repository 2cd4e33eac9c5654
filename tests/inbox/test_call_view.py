"""One view of a call serves every reader, and hides from each what that reader must not see."""

from inbox_tray.inbox import Raised
from inbox_tray.present.call_view import PartKind, argument_fields
from tests.support.inbox import PROJECT, ask, bash

KEY = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"


def view_of(inbox, command):
    return inbox.requests.view(inbox.get(ask(inbox, bash(command)).id))


def test_a_secret_is_masked_for_outside_readers_alone(inbox):
    command = f"GITHUB_TOKEN={KEY} npm publish"
    view = view_of(inbox, command)

    clear, masked = list(view.parts()), list(view.masked_parts())

    assert [(part.kind, part.text) for part in clear] == [
        (PartKind.SCRIPT, command),
        (PartKind.DIRECTORY, PROJECT),
    ]
    assert [part.kind for part in masked] == [part.kind for part in clear]
    assert KEY not in masked[0].text
    assert masked[0].text.endswith(" npm publish")
    assert view.masks_only_keys()
    assert command in "\n".join(map(str, view.repeat()))


def test_a_mask_over_an_ordinary_word_is_known_for_one(inbox):
    assert not view_of(inbox, "TOKEN=production npm publish").masks_only_keys()


def test_a_call_that_is_too_long_is_never_repeated_in_part(inbox):
    assert "npm publish" not in "\n".join(map(str, view_of(inbox, "npm publish").repeat(too_long="")))


def test_a_raised_blocker_keeps_its_detail_among_its_arguments(inbox):
    view = inbox.requests.view(inbox.raise_request(Raised(title="Stuck", detail="No disk", kind="blocked")))

    assert [part.rows for part in view.parts()] == [("Stuck", "No disk")]
    assert view.arguments["detail"] == "No disk"


def test_nested_arguments_are_listed_one_to_a_line():
    fields = argument_fields({"to": [{"name": "a"}, 2], "cc": []}, "(empty)")

    assert list(fields) == [("to › 1 › name", "a"), ("to › 2", "2"), ("cc", "(empty)")]
