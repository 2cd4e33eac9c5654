"""How a session's state is put, wherever it is shown."""

from datetime import datetime

from inbox_tray.call import SessionState, StallCause
from inbox_tray.sessions.state import Session
from inbox_tray.support.text import Text
from inbox_tray.support.times import clock_time

STATES = {
    SessionState.UNKNOWN: Text("Not heard from"),
    SessionState.BUSY: Text("Working"),
    SessionState.IDLE: Text("Idle"),
    SessionState.ENDED: Text("Exited"),
}
CAUSES = {
    StallCause.PROMPT: Text("Waiting at a prompt in its terminal"),
    StallCause.RETRY: Text("Waiting to try the model again"),
    StallCause.OVERLOAD: Text("Stopped: the model is out of reach"),
    StallCause.LIMIT: Text("Stopped: a usage limit is reached"),
    StallCause.BALANCE: Text("Stopped: the balance is used up"),
    StallCause.SIGN_IN: Text("Stopped: the sign-in was refused"),
    StallCause.TOO_LONG: Text("Stopped: the conversation is too long"),
    StallCause.KILLED: Text("Stopped: the agent quit in mid-turn"),
    StallCause.ERROR: Text("Stopped by an error"),
}
ADVICE = {
    StallCause.PROMPT: Text("Answer it there. This closes by itself when the session goes on."),
    StallCause.OVERLOAD: Text("Continue once the provider is back."),
    StallCause.LIMIT: Text("Continue once the limit has been reset."),
    StallCause.BALANCE: Text("Top up the account, then continue."),
    StallCause.SIGN_IN: Text("Sign in again or replace the key, then continue."),
    StallCause.TOO_LONG: Text("Continue, and the agent tries to shorten it. Or start a new session."),
    StallCause.KILLED: Text("Start the agent and open the session again, then continue."),
    StallCause.ERROR: Text("Continue to try again."),
}


def state_of(session: Session) -> Text:
    return CAUSES[session.stall.cause] if session.stall else STATES[session.state]


def next_step(session: Session, resumes_at: datetime | None, now: datetime) -> Text | None:
    """What will happen to a stalled session, or what the person can do."""
    if not (stall := session.stall):
        return None
    if stall.cause is StallCause.RETRY or (stall.resumes_itself and stall.until and stall.until > now):
        until = stall.until
        return Text("The agent tries again at {time}.", time=clock_time(until, now)) if until else None
    if resumes_at:
        return Text("It will be resumed at {time}.", time=clock_time(resumes_at, now))
    if session.resumed_at and not session.is_announced:
        return Text("It has been told to go on.")
    return ADVICE[stall.cause]
