"""Pairing, and where the secret goes."""

import base64
import gzip
import json
import os
import subprocess
from dataclasses import replace
from unittest.mock import Mock
from urllib.parse import parse_qs, urlsplit

import pytest

from inbox_tray.call import Decision
from inbox_tray.cli.phone import _read_secret
from inbox_tray.inbox import Venue
from inbox_tray.notify.chat.phones import Bot, PairingStep
from inbox_tray.phone import pairing
from inbox_tray.phone.saved import Saved
from inbox_tray.support.errors import Problem
from tests.phone.steps import files_that_hold, finish, pair
from tests.support.app import CONTROL_TOKEN
from tests.support.inbox import ask, bash
from tests.support.wait import until

only_feishu = pytest.mark.parametrize("chat", ["feishu"], indirect=True)


async def test_the_secret_goes_into_the_keyring_and_leaves_it_again(paths, chat, system_keyring):
    paired, _ = await pair(paths, chat)
    assert paired.person == chat.person
    assert not chat.find("Paired.").buttons
    assert list(system_keyring.values()) == [chat.secret]
    assert files_that_hold(chat.secret, paths.data_folder) == []

    saved = Saved(paths, chat.service)
    assert await saved.bot(saved.read()) == chat.bot()
    with pytest.raises(Problem, match="paired already"):
        await pair(paths, chat)
    await saved.remove()
    assert (system_keyring, list(paths.phone.iterdir())) == ({}, [])


async def test_only_the_one_with_the_code_is_paired(paths, chat):
    def scan(step):
        chat.type("/start 12345678", person=chat.stranger)
        chat.scan(step)

    def press(chat):
        finish(chat, person=chat.stranger)
        finish(chat)

    paired, _ = await pair(paths, chat, scan=scan, press=press)
    assert (paired.person, chat.toasts[0]) == (chat.person, "Only the paired person can decide.")


async def test_a_pairing_stands_though_its_last_word_is_refused(paths, chat):
    chat.refuses_text = "Paired."
    assert (await pair(paths, chat))[0].person == chat.person


async def test_without_a_test_press_nothing_is_saved(paths, chat, monkeypatch):
    monkeypatch.setattr(pairing, "SECONDS", 0.3)
    with pytest.raises(Problem, match="no test press"):
        await pair(paths, chat, press=lambda _: None)
    assert not paths.phone.exists()


@pytest.mark.parametrize("pasted", ["  {}\r\n", '"{}"', "\ufeff{}\n"])
async def test_a_secret_as_people_paste_it(paths, chat, pasted):
    bot = replace(chat.bot(), secret=pasted.format(chat.secret), api=chat.url + "/")
    assert (await pair(paths, chat, bot))[0].api == chat.url


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"secret": "1:wrong"}, "does not accept"),
        ({"secret": ""}, "token|both"),
        ({"api": "chat"}, "must start"),
    ],
)
async def test_bad_input_is_named(paths, chat, change, told):
    with pytest.raises(Problem, match=told):
        await pair(paths, chat, replace(chat.bot(), **change))


@only_feishu
async def test_one_scan_makes_an_app_with_only_the_permissions_that_it_needs(paths, chat):
    paired, steps = await pair(paths, chat, Bot(chat.service, api=chat.url))
    assert (paired.app_id, paired.person, paired.is_lark) == (chat.app_id, chat.person, False)
    query = parse_qs(urlsplit(steps[0].link).query)
    asked = json.loads(gzip.decompress(base64.urlsafe_b64decode(query["addons"][0] + "===")))
    assert (query["user_code"], query["createOnly"], asked["preset"]) == (["ABCD-EFGH"], ["true"], False)
    assert all(scope.startswith("im:message") for scope in asked["scopes"]["tenant"])


@only_feishu
async def test_a_scan_outlasts_an_answer_that_went_wrong(paths, chat):
    def scan(step):
        chat.scan(step)
        chat.polled.insert(0, ["Bad Gateway"])

    assert (await pair(paths, chat, Bot(chat.service, api=chat.url), scan))[0].app_id == chat.app_id


@only_feishu
async def test_a_scan_with_lark_moves_over_to_it(paths, chat):
    def scan(step):
        chat.scan(step)
        chat.polled.insert(0, {"user_info": {"tenant_brand": "lark"}})

    assert (await pair(paths, chat, Bot(chat.service, api=chat.url), scan))[0].is_lark


@only_feishu
@pytest.mark.parametrize(("error", "told"), [("access_denied", "declined"), ("expired_token", "ran out")])
async def test_a_scan_that_fails_says_why(paths, chat, error, told):
    with pytest.raises(Problem, match=told):
        await pair(
            paths, chat, Bot(chat.service, api=chat.url), lambda _: chat.polled.append({"error": error})
        )


@only_feishu
async def test_an_app_that_may_not_read_its_cards_is_not_paired(paths, chat):
    chat.may_read = False
    with pytest.raises(Problem, match="could not be checked"):
        await pair(paths, chat)


@pytest.mark.parametrize(
    "command",
    [
        "inbox-tray phone add telegram",
        "inbox-tray phone remove feishu",
        "curl -d {{}} 127.0.0.1:1/api/dsh-approval-inbox/phone/remove",
        "echo {{}} > '{phone}/telegram.json'",
    ],
)
def test_an_agent_cannot_pair_or_unpair_unasked(inbox, paths, command):
    assert ask(inbox, bash(command.format(phone=paths.phone.as_posix()))).decision is Decision.DEFER


def test_the_whole_way_with_the_real_app_and_its_commands(app, chat):
    words = ["phone", "add", chat.service, "--api", chat.url]
    assert "not the control token" in app.cli(*words, token="wrong").stderr
    env = app.env | {"INBOX_TRAY_TOKEN": CONTROL_TOKEN}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*app.command, *words], env=env, **pipes) as adding:
        try:
            adding.stdin.write(f"{chat.secret}\n" if chat.service == "telegram" else "")
            adding.stdin.close()
            warning, told, link = (adding.stdout.readline().strip() for _ in range(3))
            assert "will see the text of your requests" in warning
            chat.scan(PairingStep(told, link))
            finish(chat)
            rest = adding.stdout.read()
            assert adding.wait(60) == 0
        finally:
            adding.kill()
    assert "█" in rest
    assert "no keyring" in rest

    app.cli("away", "on")
    item_id = app.gate("git push --force")["id"]
    chat.press(card := until(lambda: chat.find("git push --force")), "Approve")
    until(lambda: not card.buttons)
    assert app.item(item_id)["decidedIn"] == chat.service
    assert "From a phone" in app.cli("show", item_id).stdout
    assert app.gate("git push --force")["decision"] == "allow"
    assert "Paired and connected." in app.cli("doctor").stdout

    chat.go_down()
    until(lambda: app.get("/health")["phones"][chat.service]["problem"])
    assert "✗ The link is down." in app.cli("doctor").stdout
    assert chat.secret not in json.dumps([app.get("/state"), app.get("/health")])
    (file,) = files_that_hold(chat.secret, app.root)
    assert file.name == f"{chat.service}.secret"
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0

    assert app.cli("phone", "remove", chat.service).returncode == 0
    assert (files_that_hold(chat.secret, app.root), app.get("/state")["alerts"]) == ([], [])
    assert "is not paired" in app.cli("phone", "remove", chat.service).stderr


def test_ending_the_prompt_gives_no_secret(monkeypatch):
    monkeypatch.setattr("sys.stdin", Mock(isatty=lambda: True))
    monkeypatch.setattr("getpass.getpass", Mock(side_effect=EOFError))
    assert _read_secret(Venue.TELEGRAM) == ""
