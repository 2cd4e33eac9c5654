"""The Sessions page: how each session is doing, what it said and changed, and what the person can do."""

from inbox_tray.ui.sessions.page import SessionsPage

__all__ = ["SessionsPage"]
