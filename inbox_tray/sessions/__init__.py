"""How each session is doing, as its agent reports it. Nothing here knows of the queue.

`state` follows the reports, `saving` carries them over a restart, and `resuming` says what a stall calls for.
"""

from inbox_tray.sessions.state import Session, SessionKey, Sessions

__all__ = ["Session", "SessionKey", "Sessions"]
