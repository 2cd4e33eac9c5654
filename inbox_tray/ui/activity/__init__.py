"""The activity page: what the agents did, how it ended, what it changed, and Undo.

The record is read in a thread, a page of entries at a time, and only while this page is in sight.
"""

from inbox_tray.ui.activity.changes_view import SessionChanges
from inbox_tray.ui.activity.page import ActivityPage
from inbox_tray.ui.activity.undo_dialog import UndoDialog

__all__ = ["ActivityPage", "SessionChanges", "UndoDialog"]
