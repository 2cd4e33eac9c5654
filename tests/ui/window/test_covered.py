from inbox_tray.ui.window.notices import CoveredOffer
from tests.support import screen


def test_requests_that_a_new_rule_covers_are_offered_and_released_together(qtbot, inbox, tasks):
    qtbot.addWidget(
        offer := CoveredOffer(inbox.requests, inbox.decisions, inbox.advisor, inbox.config, tasks)
    )
    for session in ("s1", "s2", "s3"):
        screen.queue(inbox, "git push --force", session_id=session)
    screen.queue(inbox, "npm publish")

    inbox.decide(1, approve=True, always=inbox.draft_rule(inbox.get(1)))
    qtbot.waitUntil(offer.isVisible)
    assert offer.label.text() == "Your rules now allow 2 requests that are waiting."
    offer.release.click()

    assert [item.status for item in inbox.items.values()] == ["approved"] * 3 + ["pending"]
    assert not offer.isVisible()
