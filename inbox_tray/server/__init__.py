"""How other programs reach the inbox: HTTP on loopback, and the drop box.

`middleware` checks every request and words every error. `routes` maps JSON to the app's parts and back.
"""

from inbox_tray.server.drop_box import DropBox
from inbox_tray.server.listener import Server

__all__ = ["DropBox", "Server"]
