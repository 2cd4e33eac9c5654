"""The desktop's channel for `notify`.

`notifier` puts a notification up through the `system` where that has buttons, and otherwise on a `card`.
The system's `service` is `freedesktop` on Linux and `native` elsewhere.
"""

from inbox_tray.ui.notifications.notifier import Notifier

__all__ = ["Notifier"]
