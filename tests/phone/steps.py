"""Pairing as a person does it, and finding where a secret went."""

from inbox_tray.phone import pairing
from tests.support.wait import until


def finish(chat, **how):
    chat.press(until(lambda: chat.find("to finish pairing")), "Finish pairing", **how)


async def pair(paths, chat, bot=None, scan=None, press=finish):
    steps = []

    def show(step):
        steps.append(step)
        if step.link:
            (scan or chat.scan)(step)
        else:
            press(chat)

    return await pairing.pair(paths, bot or chat.bot(), show, str), steps


def files_that_hold(secret, folder):
    return [each for each in folder.rglob("*") if each.is_file() and secret.encode() in each.read_bytes()]
