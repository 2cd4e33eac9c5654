import asyncio
import logging
import time

import keyring
import pytest
from keyring.backend import KeyringBackend

from inbox_tray.notify.chat import outbox
from inbox_tray.phone import PhoneManager, feishu, link, telegram
from inbox_tray.phone.saved import Saved
from inbox_tray.support.tasks import Tasks
from tests.support.feishu import FeishuStandIn
from tests.support.inbox import bash
from tests.support.telegram import TelegramStandIn

ONLY = {"telegram": TelegramStandIn, "feishu": FeishuStandIn}


@pytest.fixture(autouse=True)
def _briskly(monkeypatch, caplog):
    monkeypatch.setattr(outbox, "GATHER_SECONDS", 0.02)
    monkeypatch.setattr(link, "FIRST_PAUSE_SECONDS", 0.02)
    for service in (telegram, feishu):
        monkeypatch.setattr(service, "SECONDS_APART", 0)
    yield
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


@pytest.fixture(params=ONLY)
def chat(request):
    with ONLY[request.param]() as stand_in:
        yield stand_in


class Phone:
    """The app's side of a paired chat, with the heartbeat that the app would give it."""

    def __init__(self, inbox, chat):
        self.inbox, self.chat = inbox, chat

    async def start(self):
        self.tasks = Tasks()
        self.manager = PhoneManager(self.inbox, self.tasks)
        self.manager.refresh()
        await self.until(lambda: self.state.is_up)

    @property
    def state(self):
        return self.manager.states()[self.chat.service]

    async def until(self, condition):
        gives_up = time.monotonic() + 60
        while not (value := condition()):
            assert time.monotonic() < gives_up, [each.text for each in self.chat.messages]
            self.manager.tick()
            await asyncio.sleep(0.005)
        return value

    async def shown(self, words):
        return await self.until(lambda: self.chat.find(words))

    async def card(self, call="git push --force"):
        """Queues the call. Returns its item's id and its card."""
        item_id = (await self.inbox.ask(bash(call) if isinstance(call, str) else call)).id
        return item_id, await self.card_of(item_id)

    async def card_of(self, item_id, other_than=None):
        def find():
            cards = (each for each in self.chat.messages if each.text.endswith(f"\n#{item_id}"))
            return next((each for each in cards if each is not other_than), None)

        return await self.until(find)

    async def press(self, shown, caption, **how):
        """Returns what the phone shows for it."""
        before = len(self.chat.toasts)
        self.chat.press(shown, caption, **how)
        return (await self.until(lambda: self.chat.toasts[before:]))[0]

    async def type(self, text, replying_to=None):
        """Returns the bot's answer."""
        before = len(self.chat.messages)
        self.chat.type(text, replying_to=replying_to)
        return (await self.until(lambda: self.chat.messages[before:]))[0].text

    async def settled(self):
        """Returns once all that was due before has been sent, with what the chat then holds."""
        for _ in range(2):
            await self.type("hello")
            await asyncio.sleep(3 * outbox.GATHER_SECONDS)
        return [each for each in self.chat.messages if "Nothing else is read here" not in each.text]


@pytest.fixture
async def phone(inbox, chat):
    inbox.config.update({"away": True})
    await Saved(inbox.home.paths, chat.service).write(chat.bot(), chat.person)
    phone = Phone(inbox, chat)
    await phone.start()
    yield phone
    await phone.tasks.stop()


class Keyring(KeyringBackend):
    priority = 0.1

    def __init__(self):
        self.entries = {}

    def get_password(self, service, username):
        return self.entries.get((service, username))

    def set_password(self, service, username, password):
        self.entries[service, username] = password

    def delete_password(self, service, username):
        del self.entries[service, username]


@pytest.fixture
def system_keyring():
    before = keyring.get_keyring()
    keyring.set_keyring(backend := Keyring())
    yield backend.entries
    keyring.set_keyring(before)
