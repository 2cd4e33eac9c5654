"""Deciding from a phone, through a chat service's own servers. `notify.chat` says what is sent, and when.

`telegram` and `feishu` each speak one service's protocol. `pairing` finds out who the person is, and `saved`
keeps that. A `link` keeps one service connected. Only `saved` and `proxy` are imported before a phone is
paired.

Telegram sends the card along with a press, and the app compares its text and buttons with what it sent. A
reaction changes neither. An edit that was put back before the press reached Telegram is not seen. Where
Telegram calls the card inaccessible, the press decides nothing and a new card follows.

Feishu does not send the card along, so the app asks it whether the message was ever updated. That rests on
the `updated` and `update_time` fields, as the SDK describes them.

A press made while the link is down is dropped by Feishu, and kept for 150 seconds by Telegram. A send that
times out is repeated, and Feishu knows the repeat for an hour.

The tests' stand-in for Feishu was checked against lark-oapi 1.7.5, and that for Telegram against the
community's schema of Bot API 10.1.
"""

from inbox_tray.phone.manager import PhoneManager

__all__ = ["PhoneManager"]
