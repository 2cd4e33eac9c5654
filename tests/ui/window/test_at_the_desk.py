import pytest

from inbox_tray.call import Decision
from inbox_tray.inbox import Status
from tests.support.hands import button, click, press, reading
from tests.support.inbox import ask, bash
from tests.support.screen import queue


def test_decisions_wait_for_each_other_until_they_are_sent(inbox, open_window, use):
    ids = queue(inbox), queue(inbox, "npm publish")
    window = open_window()
    for keys in ("Ctrl+Return", "Ctrl+D"):
        use(window.inbox_page.detail.bar.approve)
        press(window, keys)
    assert all(inbox.get(each).send_at for each in ids)
    assert len({inbox.get(each).notice_id for each in ids}) == 1
    strip = window.inbox_page.last_decision
    assert "in a few seconds" in reading(strip)
    click(button(strip, "Send now"))
    assert not any(inbox.get(each).send_at for each in ids)
    assert "in a few seconds" not in reading(strip)


def test_the_strip_says_when_it_is_too_late(inbox, open_window):
    queue(inbox)
    press(window := open_window(), "Ctrl+Return")
    assert "too late" not in reading(window.inbox_page.last_decision)
    assert ask(inbox, bash("rm -rf build")).decision is Decision.ALLOW
    assert "too late" in reading(window.inbox_page.last_decision)


def test_away_is_widened_beside_its_switch(inbox, open_window):
    header = open_window().header
    click(header.away_options)
    routine, everything = header.away_menu.actions()
    assert routine.isChecked()
    everything.trigger()
    header.away_menu.close()
    assert inbox.settings.away_approves == "everything"


def test_only_someone_who_upgraded_hears_of_away_and_only_once(inbox, open_window):
    assert open_window().notices.away_news.isHidden()
    assert open_window().notices.away_news.isHidden()
    inbox.home.paths.window_state.write_text('{"isSetUp": true}')
    click(open_window().notices.away_news.close_button)
    assert open_window().notices.away_news.isHidden()


@pytest.mark.parametrize(("accepts", "seconds"), [(True, 60), (False, 0)])
def test_quick_approvals_bring_one_offer_to_wait(inbox, open_window, accepts, seconds):
    for number, delay in enumerate((600, 5, 5, 5)):
        assert open_window().notices.desk_wait.isHidden()
        item_id = queue(inbox, f"rm -rf build-{number}")
        inbox.clock.advance(seconds=delay)
        assert inbox.decide(item_id, approve=True).status is Status.APPROVED
    offer = open_window().notices.desk_wait
    click(offer.accept if accepts else offer.close_button)
    assert inbox.settings.desk_wait_seconds == seconds
    assert open_window().notices.desk_wait.isHidden()
