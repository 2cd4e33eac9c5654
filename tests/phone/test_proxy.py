"""Which proxy is used, and where its password goes. The stand-in plays the proxy too."""

import asyncio
import base64
import json
import os
from dataclasses import replace

import pytest

from inbox_tray.inbox import Status
from inbox_tray.phone import web
from inbox_tray.phone.proxy import system_proxy, tidied_proxy
from inbox_tray.phone.saved import Saved
from inbox_tray.support.errors import Problem
from tests.phone.conftest import Phone
from tests.phone.steps import files_that_hold, pair

PASSWORD = "dummy-proxy-password"
LOGIN = "Basic " + base64.b64encode(f"dev:{PASSWORD}".encode()).decode()


def with_login(url, login=f"dev:{PASSWORD}"):
    return url.replace("//", f"//{login}@")


@pytest.mark.parametrize(
    ("environment", "url", "proxy"),
    [
        ({"https_proxy": "http://127.0.0.1:9"}, "wss://chat.invalid/ws", "http://127.0.0.1:9"),
        ({"all_proxy": "127.0.0.1:9"}, "https://chat.invalid", "http://127.0.0.1:9"),
        ({"https_proxy": "http://127.0.0.1:9", "no_proxy": ".invalid"}, "https://chat.invalid", None),
        ({"http_proxy": "http://127.0.0.1:9"}, "https://chat.invalid", None),
    ],
)
def test_which_proxy_is_used(monkeypatch, environment, url, proxy):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert system_proxy(url) == proxy


async def test_a_request_goes_to_the_proxy(monkeypatch, chat):
    """The stand-in plays the proxy, and the address leads nowhere."""
    monkeypatch.setenv("http_proxy", chat.url)
    path = "/callback/ws/endpoint" if chat.service == "feishu" else "/bot1:a/getMe"
    async with web.open_web("") as calls:
        assert (await calls.request("POST", f"http://chat.invalid{path}", json={})).data
        monkeypatch.setenv("http_proxy", "socks5://127.0.0.1:9")
        with pytest.raises(Problem, match="SOCKS"):
            await calls.request("POST", f"http://chat.invalid{path}")


async def test_the_terminals_proxy_is_kept_for_an_app_that_lacks_it(inbox, paths, chat, monkeypatch):
    with monkeypatch.context() as terminal:
        terminal.setenv("http_proxy", with_login(chat.url))
        paired, _ = await pair(paths, chat, replace(chat.bot(), api="http://chat.invalid"))
    assert paired.proxy == with_login(chat.url, "••••")

    chat.proxied.clear()
    inbox.config.update({"away": True})
    await (phone := Phone(inbox, chat)).start()
    try:
        item_id, card = await phone.card()
        await phone.press(card, "Approve")
    finally:
        await phone.tasks.stop()
    assert inbox.get(item_id).status is Status.APPROVED
    assert ("chat.invalid", LOGIN) in chat.proxied
    (file,) = files_that_hold(PASSWORD, paths.data_folder)
    assert file.suffix == ".secret"
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0

    await Saved(paths, chat.service).remove()
    assert list(paths.phone.iterdir()) == []


async def test_a_proxy_that_the_terminal_bypasses_is_not_kept(paths, chat, monkeypatch):
    monkeypatch.setenv("http_proxy", chat.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert ((await pair(paths, chat))[0].proxy, chat.proxied) == ("", [])


async def test_a_proxys_password_goes_into_the_keyring_and_leaves_it_again(paths, chat, system_keyring):
    saved, bot = Saved(paths, chat.service), replace(chat.bot(), proxy=with_login(chat.url))
    await saved.write(bot, chat.person)
    assert await saved.bot(saved.read()) == bot
    assert (files_that_hold(PASSWORD, paths.data_folder), PASSWORD in repr(bot)) == ([], False)

    await saved.set_proxy(chat.url)
    assert list(system_keyring.values()) == [chat.secret]
    await saved.set_proxy(bot.proxy)
    await saved.remove()
    assert system_keyring == {}


async def test_a_new_proxy_is_used_at_once_and_can_be_taken_away(phone, paths):
    chat = phone.chat
    item_id, card = await phone.card()
    await phone.settled()
    await phone.manager.set_proxy(chat.service, with_login(chat.url))
    await phone.until(lambda: chat.proxied and phone.state.is_up)
    assert (chat.proxied[0][1], phone.state.proxy) == (LOGIN, with_login(chat.url, "••••"))

    await phone.manager.set_proxy(chat.service, "")
    await phone.until(lambda: not phone.state.proxy and phone.state.is_up)
    chat.proxied.clear()
    await phone.press(card, "Approve")
    assert phone.inbox.get(item_id).status is Status.APPROVED
    assert (chat.proxied, files_that_hold(PASSWORD, paths.data_folder)) == ([], [])


async def test_a_password_that_the_proxy_refuses_is_named_and_not_quoted():
    asked = []

    async def refuse(reader, writer):
        asked.append((await reader.readuntil(b"\r\n\r\n")).decode())
        writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(refuse, "127.0.0.1") as server:
        proxy = with_login(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        async with web.open_web(proxy) as calls:
            with pytest.raises(Problem, match="name and a password") as raised:
                await calls.request("POST", "https://chat.invalid")
    assert PASSWORD not in str(raised.value)
    assert asked[0].startswith("CONNECT chat.invalid:443")
    assert LOGIN in asked[0]


@pytest.mark.parametrize(
    "typed",
    [
        "socks5://box:1080",
        "http://",
        "box:port",
        "http://dev:1234/5@box",
        "http://••••@box:1",
        "a b:1",
        "http://[",
    ],
)
def test_what_is_no_http_proxy_is_refused_and_not_quoted(typed):
    with pytest.raises(Problem, match="proxy") as raised:
        tidied_proxy(typed)
    assert "box" not in str(raised.value)


async def test_a_pairing_from_before_proxies_were_kept_opens_and_follows_the_system(
    inbox, paths, chat, monkeypatch
):
    stored = {
        "person": chat.person,
        "appId": chat.bot().app_id,
        "api": chat.url,
        "isLark": False,
        "keyringEntry": "",
    }
    paths.phone.mkdir()
    (paths.phone / f"{chat.service}.json").write_text(json.dumps(stored))
    (paths.phone / f"{chat.service}.secret").write_text(chat.secret)
    monkeypatch.setenv("http_proxy", chat.url)
    await (phone := Phone(inbox, chat)).start()
    await phone.tasks.stop()
    assert (phone.state.proxy, bool(chat.proxied)) == ("", True)
