"""The icon in the system's tray, with its badge, tooltip and menu.

A change in the inbox only starts a timer. The icon is painted afterwards, once for any number of changes.
"""

from inbox_tray.ui.tray.presence import Tray

__all__ = ["Tray"]
