"""What a stall calls for, and when: resuming the session, asking the person, or nothing."""

from datetime import datetime, timedelta

from inbox_tray.call import SessionState, StallCause
from inbox_tray.sessions.state import Session
from inbox_tray.settings import Settings

_BACK_OFF = tuple(timedelta(seconds=each) for each in (15, 60, 180, 600, 1200, 2400))
"""Before each try. There is none after the last."""
_AFTER_A_RESET = timedelta(seconds=3)
_FOR_THE_AGENT = timedelta(minutes=3)
"""For an agent to go on: after a reset by itself, or after it was told to."""
_AT_A_PROMPT = timedelta(minutes=1)


def resume_time(session: Session, settings: Settings) -> datetime | None:
    """When the app is to resume it by itself, peak hours aside."""
    stall, since = session.stall, session.since
    if not (stall and since and settings.resume) or session.resumed_at or _is_taken_over(session):
        return None
    if session.tries >= len(_BACK_OFF) or session.is_announced:
        return None
    after_back_off = since + _BACK_OFF[session.tries]
    if stall.cause is StallCause.OVERLOAD:
        return max(after_back_off, stall.until or since)
    if stall.cause is StallCause.LIMIT and stall.until:
        reset = stall.until + (_FOR_THE_AGENT if stall.resumes_itself else _AFTER_A_RESET)
        return reset if reset > since and not session.tries else max(reset, after_back_off)
    return None


def asking_time(session: Session, settings: Settings) -> datetime | None:
    """When the person is to be asked."""
    stall, since = session.stall, session.since
    if not (stall and since) or session.is_announced or stall.cause is StallCause.RETRY:
        return None
    if stall.cause is StallCause.PROMPT:
        return since if settings.away else since + _AT_A_PROMPT
    if session.resumed_at:
        return session.resumed_at + _FOR_THE_AGENT
    if resume_time(session, settings) or _is_taken_over(session):
        return None
    return stall.until + _FOR_THE_AGENT if stall.resumes_itself and stall.until else since


def _is_taken_over(session: Session) -> bool:
    """The person has typed into it since it stopped."""
    typed_at, since = session.prompted_at, session.since
    return session.state is SessionState.STOPPED and bool(typed_at and since and typed_at > since)
