"""Deciding from a phone, through a chat service's own servers. `notify.chat` says what is sent, and when.

`telegram` and `feishu` each speak one service's protocol. `pairing` finds out who the person is, and `saved`
keeps that. A `link` keeps one service connected. Only `saved` and `proxy` are imported before a phone is
paired.
"""

from inbox_tray.phone.manager import PhoneManager

__all__ = ["PhoneManager"]
