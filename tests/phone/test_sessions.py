from inbox_tray.call import SessionState, Stall, StallCause

KEY = "ghp_" + "a1B2c3D4e5F6" * 3


def stall(phone, session="s1", cause="balance", detail=""):
    phone.inbox.sessions.report("dsh", session, stall=Stall(StallCause(cause), detail=detail), title=session)


def told(phone):
    phone.inbox.tick()
    return [(each.session_id, each.text.splitlines()[-1]) for each in phone.inbox.deliveries.take("dsh")]


async def test_a_reply_reaches_the_stopped_session(phone):
    stall(phone, cause="sign-in", detail=f"password=hunter2 {KEY} is refused")
    card = await phone.card_of(1)
    assert list(card.buttons) == ["Continue", "Dismiss"]
    assert card.text.startswith("Stopped: the sign-in was refused")
    assert KEY not in card.text
    assert (await phone.type("Use the other key", card)).startswith("Continued with your message")
    assert told(phone) == [("s1", "Use the other key")]


async def test_a_card_continues_only_the_sessions_that_it_named(phone):
    stall(phone)
    first = await phone.card_of(1)
    stall(phone, "s2")
    second = await phone.card_of(1, other_than=first)
    assert "(2 sessions)" in second.text
    assert (await phone.press(first, "Continue")).startswith("Nothing was changed")
    phone.inbox.sessions.report("dsh", "s1", state=SessionState.BUSY)
    assert (await phone.press(second, "Continue")).startswith("Continued")
    assert [session for session, _ in told(phone)] == ["s2"]


async def test_a_prompt_is_only_announced_and_closes_by_itself(phone):
    stall(phone, cause="prompt")
    card = await phone.card_of(1)
    assert list(card.buttons) == ["Dismiss"]
    assert "does not offer" in await phone.type("yes", card)
    phone.inbox.sessions.report("dsh", "s1", state=SessionState.BUSY)
    assert await phone.shown("Closed by itself") is card


async def test_the_list_is_masked_and_counts_the_rest(phone):
    assert "No session" in await phone.type("/sessions")
    stall(phone, "first", "retry")
    for number in range(12):
        phone.inbox.sessions.report("dsh", f"s{number}", state=SessionState.IDLE, title=KEY, message=KEY)
    text = await phone.type("/sessions")
    assert text.index("first") < text.index("Idle")
    assert KEY[:20] not in text
    assert text.endswith("and 3 more")
