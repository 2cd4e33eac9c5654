"""The record of every call but plain reads.

The gate hands each verdict to `Record`, which only puts it in a list. Once a second a thread takes the list,
removes file contents and likely secrets (`redaction`), and writes it to a database of its own (`database`).
So the gate never waits for the record, and goes on if it fails.
"""

from inbox_tray.history.activity.entry import (
    DECISIONS,
    Entry,
    Filter,
    NoCheckpoint,
    Source,
    UndoState,
    View,
)
from inbox_tray.history.activity.record import Record

__all__ = ["DECISIONS", "Entry", "Filter", "NoCheckpoint", "Record", "Source", "UndoState", "View"]
