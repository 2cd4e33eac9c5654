"""Each session's state, as its agent reports it. Nothing here knows of the queue."""

from inbox_tray.sessions.state import Session, Sessions

__all__ = ["Session", "Sessions"]
