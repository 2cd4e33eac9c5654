"""Copies of what calls remove or replace, and putting them back.

`copying` turns a `NamedCopy` into a `Manifest`, whose contents go into the `CopyStore`. `planning` compares a
manifest with the disk, and `restoring` carries that plan out. A plan is itself a named, so an undo is copied
like any call. `git` does the same for commits, stashes and the index.

Everything here blocks, and belongs in a thread.
"""

from inbox_tray.history.copying import keep_copy
from inbox_tray.history.description import describe
from inbox_tray.history.errors import CannotCopy
from inbox_tray.history.planning import Plan, make_plan
from inbox_tray.history.restoring import restore
from inbox_tray.history.store import CopyStore, Label

__all__ = ["CannotCopy", "CopyStore", "Label", "Plan", "describe", "keep_copy", "make_plan", "restore"]
