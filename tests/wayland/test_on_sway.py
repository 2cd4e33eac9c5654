"""The real app as a Wayland client, with a real compositor, tray and notification service."""

import json
import shutil
import subprocess

import pytest

from inbox_tray.agents.claude_code import ClaudeCode
from inbox_tray.support.paths import Paths
from inbox_tray.ui.kit.theme import BADGE
from tests.support.wait import until
from tests.wayland.sway import BAR, TRAY_ICON, WIDTH, Window

pytestmark = pytest.mark.wayland

IN_FRONT = [Window("Inbox Tray", focused=True, visible=True)]
# Where each service puts its first notification, and the colours of its box and frame.
ON_MAKO, ON_DUNST = (WIDTH - 150, BAR + 30), (WIDTH - 150, BAR + 70)
BOX = {"#285577", "#4c7899"}
MAKOS_HEIGHT = 100
TOO_LONG_FOR_MAKO = "echo tidying the folders of the last build before the next one && rm -rf ~/Documents"


def box_height(sway):
    return sum(colour in BOX for (colour,) in sway.pixels(WIDTH - 16, BAR, 1, 400))


def told(sway, words):
    """mako's notification with these words."""
    return until(lambda: [each for each in sway.mako() if words in each["body"]], repr(words))[0]


def wait_for_status(app, status, item_id=1):
    until(lambda: app.item(item_id)["status"] == status, status)


def wait_for_window(sway):
    until(lambda: sway.windows() == IN_FRONT, "the window to be in front")


def approve_by_keyboard(sway, app, item_id):
    def approves():  # a key that comes before the window has read the new keymap is lost
        sway.run("wtype", "-s", "200", "-M", "ctrl", "-k", "Return", "-m", "ctrl")
        return app.item(item_id)["status"] == "approved"

    until(approves, "the approval")


def leave_window_behind(sway):
    """Only after it has taken a key. Qt misses a focus that leaves within moments of its coming."""
    sway.run("swaymsg", "workspace", "elsewhere")
    assert sway.windows() == [Window("Inbox Tray", focused=False, visible=False)]


def test_a_hooked_call_is_approved_in_the_window_and_undone(sway, start, tmp_path):
    app = start("mako")
    assert app.cli("connect", "claude-code").returncode == 0
    project = tmp_path / "project"
    for name in ("package.json", "node_modules/left/index.js", "notes/plan.txt"):
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text("{}")
    words = ClaudeCode(Paths(app.user_home, app.home, app.home)).command.words("claude-code", "PreToolUse")

    def hook(command):
        event = {
            "session_id": "s1",
            "cwd": str(project),
            "tool_name": "Bash",
            "tool_input": {"command": command},
        }
        done = subprocess.run(
            words, input=json.dumps(event).encode(), env=app.env, capture_output=True, check=True, timeout=60
        )
        return json.loads(done.stdout).get("hookSpecificOutput", {}).get("permissionDecision")

    assert hook("rm -rf node_modules") is None
    assert hook("rm -rf notes") == "deny"
    told(sway, "rm -rf notes")
    until(lambda: box_height(sway), "the notification to be drawn")
    sway.click(*ON_MAKO)
    wait_for_window(sway)
    approve_by_keyboard(sway, app, 1)
    assert hook("rm -rf notes") == "allow"
    shutil.rmtree(project / "notes")
    (entry,) = until(
        lambda: [each for each in app.get("/activity?q=rm+notes")["entries"] if each["undo"]], "the copy"
    )
    assert app.cli("undo", entry["id"]).returncode == 0
    assert (project / "notes" / "plan.txt").read_text() == "{}"


def test_mako_is_offered_approve_only_for_what_it_draws_whole(sway, start):
    # With room to grow, the box shows how much of the text the factory height would cut.
    app = start("mako", "--height", "400", "--font", "DejaVu Sans Mono 10")
    commands = {
        "rm -rf build": True,
        "echo tidying && rm -rf ~/Documents": True,
        "rm -rf 旧的构建目录": True,
        TOO_LONG_FOR_MAKO: False,
    }
    for command, is_whole in commands.items():
        item_id = app.gate(command)["id"]
        notification = told(sway, command[:10])
        assert ("approve" in notification["actions"]) is is_whole, command
        assert (command.replace("&", "&amp;") in notification["body"]) is is_whole
        assert notification["body"].endswith("\nClick to review and decide.")
        assert until(lambda: box_height(sway), "the notification to be drawn") <= MAKOS_HEIGHT
        app.decide(item_id, "deny")
        until(lambda: not box_height(sway), "the notification to go")


def test_on_mako_a_notification_goes_after_its_own_approve(sway, start):
    app = start("mako")
    app.gate("rm -rf '<b>a</b>'")
    sway.pick_in_mako(told(sway, "rm -rf '&lt;b&gt;a&lt;/b&gt;'")["id"], "approve")
    wait_for_status(app, "approved")
    until(lambda: not sway.mako(), "the notification to go")
    assert sway.windows() == []


def test_a_restarted_service_gives_out_the_same_number_for_another_request(sway, start):
    app = start("mako")
    app.gate("rm -rf build")
    number = told(sway, "rm -rf build")["id"]
    sway.stop_notifications()
    sway.start_notifications("mako")
    app.gate("rm -rf dist")
    assert told(sway, "rm -rf dist")["id"] == number
    sway.pick_in_mako(number, "approve")
    wait_for_status(app, "approved", 2)
    assert app.item(1)["status"] == "pending"


def test_by_preference_a_click_approves_what_is_whole_and_opens_the_rest(sway, start):
    app = start("mako", notifications={"clickApproves": True})
    for command, hint in (("rm -rf build", "Click to approve."), (TOO_LONG_FOR_MAKO, "Click to review")):
        until(lambda: not box_height(sway), "an empty screen")
        app.gate(command)
        assert hint in told(sway, command[:10])["body"]
        until(lambda: box_height(sway), "the notification to be drawn")
        sway.click(*ON_MAKO)
    wait_for_window(sway)
    assert [app.item(item_id)["status"] for item_id in (1, 2)] == ["approved", "pending"]


def test_on_dunst_the_click_that_it_names_opens_the_request(sway, start):
    (settings := sway.folder / "dunstrc").write_text("[stay]\nsummary = *\ntimeout = 0\n")
    app = start("dunst", "-print", "-conf", settings)
    app.gate("rm -rf build")
    until(lambda: "Middle-click to review and decide." in sway.logs(), "the hint")
    until(lambda: box_height(sway), "the notification to be drawn")
    sway.click(*ON_DUNST, button=2)
    wait_for_window(sway)
    assert app.item(1)["status"] == "pending"


def test_without_a_service_no_card_opens_and_doctor_says_so(sway, start):
    app = start()
    app.gate("rm -rf build")
    assert "new requests show only in the tray and the window" in app.cli("doctor").stdout
    # Notifications go out in order, so once a later one is up the first has had its turn.
    sway.start_notifications("mako")
    app.gate("rm -rf dist")
    told(sway, "rm -rf dist")
    assert sway.windows() == []


@pytest.mark.parametrize("by", ["a second start", "a second start with a token", "a notification"])
def test_an_open_window_comes_forward(sway, start, by):
    app = start("mako")
    app.gate("rm -rf build")
    assert app.cli().returncode == 0
    wait_for_window(sway)
    approve_by_keyboard(sway, app, 1)
    leave_window_behind(sway)

    if by == "a notification":
        until(lambda: not sway.mako() and not box_height(sway), "an empty screen")
        app.gate("rm -rf dist")
        until(lambda: box_height(sway), "the notification to be drawn")
        sway.click(*ON_MAKO)
    else:
        app.env |= {"XDG_ACTIVATION_TOKEN": "one that sway never gave out"} if "token" in by else {}
        assert app.cli().returncode == 0
    wait_for_window(sway)


def test_the_icon_shows_the_count_and_toggles_the_window(sway, start):
    def has_badge():
        return any(BADGE.name() in row for row in sway.pixels(0, 0, 60, BAR))

    app = start()
    assert not has_badge()
    app.gate("rm -rf build")
    until(has_badge, "the badge")
    sway.click(*TRAY_ICON)
    wait_for_window(sway)
    sway.click(TRAY_ICON[0] + 16, TRAY_ICON[1])  # on the same spot, it could count as a double click
    until(lambda: not sway.windows(), "the window to close")
    app.decide(1)
    until(lambda: not has_badge(), "the badge to go")
