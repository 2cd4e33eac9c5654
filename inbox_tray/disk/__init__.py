"""Reads an agent's disk and asks git. It returns facts, not sentences.

A `Disk` is one look at the disk, with one deadline. It only reads, and it blocks, so it belongs in a
thread. Where it cannot tell, it raises `CannotTell` or `OSError`: it never guesses that nothing is there.
No program that a project names is ever run. The module `git` says how that is ensured.
"""

from inbox_tray.disk.disk import Deadline, exists, is_same_folder
from inbox_tray.disk.errors import CannotTell, Obstacle, OutOfTime
from inbox_tray.disk.fingerprint import fingerprint
from inbox_tray.disk.look import Disk
from inbox_tray.disk.roots import repository_root, roots

__all__ = [
    "CannotTell",
    "Deadline",
    "Disk",
    "Obstacle",
    "OutOfTime",
    "exists",
    "fingerprint",
    "is_same_folder",
    "repository_root",
    "roots",
]
