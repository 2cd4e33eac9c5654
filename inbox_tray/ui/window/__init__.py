"""The main window, and its inbox: groups on the left, requests in the middle, and one pane to decide in.

Its other pages are `ui.sessions`, `ui.activity` and `ui.rules`. Each is built when it is first shown.

It shares its thread with the gate, so its models are flat, its rows are painted, long text comes in pages,
and while it is hidden it listens to nothing.

What the person aims at stays put. Arrivals join the end of the list, rows keep their places while the pointer
is over them, and only the person's own act moves the selection.
"""

from inbox_tray.ui.window.window import MainWindow

__all__ = ["MainWindow"]
