"""What Windows and macOS do to a notification, played by the stand-in. Neither system runs here."""

import asyncio
import importlib
import sys
from functools import partial
from types import SimpleNamespace
from unittest.mock import AsyncMock, MagicMock, patch

import desktop_notifier.main
import pytest
from packaging.version import Version

from inbox_tray.inbox import Status
from inbox_tray.setup import doctor
from inbox_tray.ui import desktop as desktop_module
from inbox_tray.ui.notifications import native
from tests.support.screen import queue


@pytest.fixture
def advice(notifier, tasks, qtbot, paths, monkeypatch):
    """What doctor says of notifications, given the notifier's own answer."""

    def advice(system):
        asking = tasks.start(notifier.abilities(), "abilities")
        qtbot.waitUntil(asking.done)
        health = {"version": doctor.__version__, "enabled": True, "alerts": [], "lastHeard": {}}
        health["screen"] = {"tray": True} | asking.result()
        monkeypatch.setattr(doctor, "request", lambda *_, **__: health)
        monkeypatch.setattr(doctor, "sys", SimpleNamespace(platform=system))
        (check,) = (each for each in doctor.examine(paths) if str(each.subject) == "Notifications")
        return check.state, f"{check.text} {check.fix or ''}"

    return advice


@pytest.fixture
def on_macos(service, monkeypatch):
    monkeypatch.setattr(native, "_SYSTEM", "darwin")
    monkeypatch.setattr(native, "_is_in_front", lambda: False)


@pytest.fixture
def cocoa(service, monkeypatch):
    """The library's own sending code for macOS, over a stand-in for Cocoa that answers with `error`."""
    objc = MagicMock(NSObject=object, py_from_ns=lambda value: value)
    support = SimpleNamespace(macos_version=Version("14.0"))
    absent = {
        "rubicon.objc": objc,
        "rubicon.objc.runtime": objc,
        "desktop_notifier.backends.macos_support": support,
    }
    with patch.dict(sys.modules, absent):
        sys.modules.pop("desktop_notifier.backends.macos", None)
        backend = importlib.import_module("desktop_notifier.backends.macos").CocoaNotificationCenter
    cocoa = MagicMock(error=None, _find_or_create_notification_category=AsyncMock())
    cocoa.nc.addNotificationRequest = lambda _, withCompletionHandler: withCompletionHandler(cocoa.error)
    monkeypatch.setattr(service, "_send", partial(backend._send, cocoa))
    return cocoa


def fail(*_):
    raise OSError("Class not registered")


@pytest.mark.parametrize("where", ["importing", "starting", "_get_capabilities", "request_authorisation"])
def test_when_toasts_raise_a_card_stands_in_and_doctor_has_its_answer(
    service, arrive, cards, advice, monkeypatch, where
):
    if where in ("importing", "starting"):
        monkeypatch.setattr(
            desktop_notifier.main, "get_backend_class", fail if where == "importing" else lambda: fail
        )
    else:
        monkeypatch.setattr(service, where, fail)
    item = arrive()
    assert [card.notification.item_id for card in cards()] == [item]
    state, words = advice("win32")
    assert (state, "shows its own card" in words) == (doctor.CheckState.NOTE, True)


def test_doctor_tells_of_a_refused_toast_until_one_goes_out(service, arrive, advice):
    service.is_broken = True
    arrive()
    assert "refused the last notification" in advice("win32")[1]
    service.is_broken = False
    arrive("rm -rf dist")
    assert advice("win32")[0] is doctor.CheckState.OK


def test_a_toast_that_cannot_be_taken_down_stops_no_later_one(inbox, service, arrive, monkeypatch):
    monkeypatch.setattr(service, "_clear", fail)
    inbox.decide(arrive(), approve=False)
    arrive("rm -rf dist")
    assert service.sent[-1].message.startswith("rm -rf dist")


@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
def test_only_on_linux_does_doctor_advise_dunst(service, advice, system):
    service.abilities = set()
    assert ("dunst" in advice(system)[1]) is (system == "linux")


def test_a_toast_that_decides_does_not_wait_in_the_notification_centre(
    inbox, service, arrive, qtbot, monkeypatch
):
    monkeypatch.setattr(native, "_TOAST_MS", 1)
    item = arrive()
    qtbot.waitUntil(lambda: len(service.sent) == 1 and not service.showing)
    assert inbox.get(item).status is Status.PENDING


@pytest.mark.usefixtures("on_macos")
class TestMacos:
    def test_doctor_says_when_they_are_denied(self, service, advice):
        service.is_allowed = False
        state, words = advice("darwin")
        assert (state, "Allow them for Inbox Tray" in words) == (doctor.CheckState.NOTE, True)

    def test_an_unanswered_prompt_holds_nothing_up(
        self, inbox, service, arrive, cards, advice, qtbot, monkeypatch
    ):
        answered, prompts = asyncio.Event(), []

        async def prompt():
            prompts.append(None)
            return await answered.wait()

        monkeypatch.setattr(service, "request_authorisation", prompt)
        monkeypatch.setattr(native, "_PERMISSION_SECONDS", 0.001)
        queue(inbox)
        qtbot.waitUntil(lambda: len(cards()) == 1)
        assert "has not allowed them" in advice("darwin")[1]
        assert (len(prompts), service.sent) == (1, [])

        monkeypatch.setattr(native, "_PERMISSION_SECONDS", 60)
        answered.set()
        arrive("rm -rf dist")
        assert service.only.message.startswith("rm -rf dist")

    def test_a_card_stands_in_while_the_app_is_in_front(self, service, arrive, cards, monkeypatch):
        monkeypatch.setattr(native, "_is_in_front", lambda: True)
        arrive()
        assert (len(cards()), service.sent) == (1, [])

    def test_a_card_stands_in_for_one_that_the_system_refuses(self, cocoa, arrive, cards, advice):
        cocoa.error = SimpleNamespace(domain="UNErrorDomain", code=1, localizedDescription="Not allowed")
        refused = arrive()
        assert "refused the last notification" in advice("darwin")[1]
        cocoa.error = None
        arrive("rm -rf dist")
        assert [card.notification.item_id for card in cards()] == [refused]
        assert advice("darwin")[0] is doctor.CheckState.OK

    def test_two_lines_are_all_that_can_be_approved(self, inbox, service, arrive):
        item = arrive()
        assert service.buttons == ["Approve", "Deny"]
        inbox.decide(item, approve=False)
        arrive("echo tidying the old build folder now && rm -rf ~/Documents")
        assert service.buttons == ["Review", "Deny"]


def test_app_nap_is_turned_off_once_and_the_mac_may_still_sleep(monkeypatch):
    begun = []
    process = SimpleNamespace(beginActivityWithOptions=lambda options, reason: begun.append(options))
    classes = {"NSProcessInfo": SimpleNamespace(processInfo=process)}
    monkeypatch.setitem(sys.modules, "rubicon.objc", SimpleNamespace(ObjCClass=classes.get))
    monkeypatch.setattr(desktop_module, "_SYSTEM", "darwin")
    desktop_module.opt_out_of_app_nap.cache_clear()
    desktop_module.opt_out_of_app_nap()
    desktop_module.opt_out_of_app_nap()
    assert begun == [0xEFFFFF]  # NSActivityUserInitiatedAllowingIdleSystemSleep
