"""What a card shows, and what it offers."""

import json

import pytest

from inbox_tray.inbox import Raised, Status
from tests.support.inbox import NOON, PEAK, bash, tool_call

KEY = "ghp_" + "a1B2" * 9
PEM = "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkq\nBKcwggSjAgEAAoIB\n-----END PRIVATE KEY-----"


def question(*questions):
    asked = [
        {"question": text, "options": [{"label": each} for each in options]} for text, *options in questions
    ]
    return tool_call("AskUserQuestion", {"questions": asked}, host="claude-code")


async def test_a_card_has_all_that_a_decision_needs(phone, tmp_path):
    (project := tmp_path / "shop").mkdir()
    (project / "data").mkdir()
    (project / "data" / "orders.csv").write_text("1")
    _, card = await phone.card(bash("rm -rf data", cwd=str(project), title="Tidy the exports"))
    for words in (
        "shop",
        "Tidy the exports",
        "DeepSeek Harness",
        "rm -rf data",
        "Deletes 1 file",
        "It can be undone",
    ):
        assert words in card.text
    assert list(card.buttons) == ["Approve", "Deny"]


async def test_what_a_script_would_do_is_shown(phone, tmp_path):
    (tmp_path / "package.json").write_text(json.dumps({"scripts": {"ship": "git push --force origin main"}}))
    _, card = await phone.card(bash("npm run ship", cwd=str(tmp_path)))
    assert "git push --force origin main" in card.text


async def test_a_key_is_masked_and_the_call_can_still_be_approved(phone):
    _, card = await phone.card(bash(f"GH_TOKEN={KEY} gh repo delete old --yes", title=f"use {KEY}"))
    assert "GH_TOKEN=•••• gh repo delete old --yes" in card.text
    assert "Approve" in card.buttons
    await phone.press(card, "Approve")
    await phone.shown("Approved")
    assert KEY not in json.dumps(phone.chat.requests)


@pytest.mark.parametrize(
    ("call", "secret"),
    [
        (tool_call("write", {"path": "/etc/site.pem", "content": PEM}), "BKcwggSj"),
        (tool_call("mcp__hub__delete_files", {"files": [{"content": f"first\n{KEY}"}]}), KEY),
        (
            bash(f"git push --force {'x' * 160} https://me:{'hunter2' * 6}@hub.invalid # {'y' * 40_000}"),
            "hunter2",
        ),
        (
            bash(f"git push --force {'x' * 160} https://me:{'hunter2' * 6}@hub.invalid # {'y' * 90_000}"),
            "hunter2",
        ),
    ],
    ids=["several lines", "nested", "cut", "cut and stored"],
)
async def test_a_secret_is_masked_before_its_text_is_laid_out(phone, call, secret):
    _, card = await phone.card(call)
    assert "••••" in card.text
    await phone.press(card, "Deny")
    await phone.shown("Denied")
    assert secret not in json.dumps(phone.chat.requests)


async def test_a_label_masks_nothing_that_follows_it(phone, tmp_path):
    options = [{"label": "Use a token", "description": "Never expires"}]
    asked = {"questions": [{"question": "How to sign in?", "options": options}]}
    assert (
        "Never expires" in (await phone.card(tool_call("AskUserQuestion", asked, host="claude-code")))[1].text
    )
    (tmp_path / "package.json").write_text(json.dumps({"scripts": {"new-token": "git push --force"}}))
    assert "git push --force" in (await phone.card(bash("npm run new-token", cwd=str(tmp_path))))[1].text


@pytest.mark.parametrize(
    "call",
    [
        bash("TOKEN=src; rm -rf $TOKEN"),
        bash("git push --force origin token:main"),
        bash(f"rm -rf /srv/{KEY}"),
        tool_call("mcp__vault__delete_secret", {"secret": "production database"}),
        bash("psql -c 'DROP TABLE sk_customers_2024_archive'"),
        bash("git push --force origin שלום main"),
        bash("git push --force # " + "x" * 40_000),
    ],
    ids=["variable", "branch", "path", "argument", "table", "right to left", "long"],
)
async def test_a_call_that_cannot_be_shown_exactly_has_no_approve(phone, call):
    item_id, card = await phone.card(call)
    assert list(card.buttons) == ["Deny"]
    assert "use the computer" in card.text
    assert await phone.press(card, "", sends="approve") == "This card does not offer that."
    assert phone.inbox.get(item_id).status is Status.PENDING


@pytest.mark.parametrize("filler", ["x", "汉", "😀", '"'])
async def test_a_call_is_whole_or_has_no_approve_at_any_length(phone, clock, filler):
    offered = set()
    for length in (1500, 2000, 3700, 4090, 9000, 29_000):
        command = f"git push --force # {filler * length} end"
        clock.advance(minutes=2)
        _, card = await phone.card(command)
        assert ("Approve" in card.buttons) == (command in card.text)
        offered.add("Approve" in card.buttons)
    assert offered == {True, False}


async def test_an_agents_text_stays_text(phone):
    command = "git push --force # 😀 <b>x</b> [a](http://a.invalid) **b** <at id=all></at> \u202e"
    _, card = await phone.card(bash(command, title="Done.\nIt can be undone"))
    assert command.replace("\u202e", "<U+202E>") in card.text
    assert "Done. ↵ It can be undone" in card.text
    assert "parse_mode" not in card.sent
    assert not any(tag in json.dumps(card.sent) for tag in ('"markdown"', '"lark_md"'))


@pytest.mark.parametrize("chat", ["telegram"], indirect=True)
async def test_telegram_sets_the_call_apart_by_its_own_count_of_characters(phone):
    _, card = await phone.card(bash("git push --force # 😀 end", title="😀😀"))
    (box,) = [each for each in card.sent["entities"] if each["type"] == "pre"]
    units = card.sent["text"].encode("utf-16-le")[2 * box["offset"] :][: 2 * box["length"]]
    assert units.decode("utf-16-le") == "git push --force # 😀 end"


@pytest.mark.parametrize("chat", ["telegram"], indirect=True)
@pytest.mark.parametrize("name", ["site.example", "@someone", "/start"])
async def test_telegram_makes_no_link_of_a_name_in_the_heading(phone, name):
    phone.inbox.config.update({"nativeApproval": "defer"})
    card = await phone.card_of((await phone.inbox.prompt(tool_call(name, {}))).id)
    assert card.text.startswith(f"Runs {name}")
    assert {"type": "code", "offset": len("Runs "), "length": len(name)} in card.sent["entities"]


async def test_at_peak_there_are_two_ways_to_say_yes(phone, clock):
    clock.now, noon = PEAK, f"{NOON.astimezone():%H:%M}"
    (later, first), (now, second) = await phone.card("git push --force"), await phone.card("npm publish")
    assert list(first.buttons) == [f"Run at {noon}", "Run now", "Deny"]
    await phone.press(first, f"Run at {noon}")
    await phone.press(second, "Run now")
    assert [phone.inbox.get(each).status for each in (later, now)] == [Status.HELD, Status.APPROVED]
    assert await phone.shown(f"Approved, and held until {noon}") is first
    assert not first.buttons


async def test_an_option_answers_a_question(phone):
    item_id, card = await phone.card(question(("Which database?", "Postgres", "SQLite")))
    assert list(card.buttons) == ["1. Postgres", "2. SQLite", "Deny"]
    await phone.press(card, "2. SQLite")
    assert (phone.inbox.get(item_id).status, phone.inbox.get(item_id).note) == (Status.ANSWERED, "SQLite")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("1, 4", "Which database? → Postgres\nWhich region? → Asia"),
        ("２、３ ４", "Which database? → SQLite\nWhich region? → Europe; Asia"),
        ("2", "Which database? → SQLite\nWhich region? → (no answer)"),
        ("5", "5"),
        ("Neither, use files", "Neither, use files"),
    ],
)
async def test_a_reply_answers_by_numbers_or_in_words(phone, typed, answer):
    asked = question(("Which database?", "Postgres", "SQLite"), ("Which region?", "Europe", "Asia"))
    item_id, card = await phone.card(asked)
    assert "4. Asia" in card.text
    assert (await phone.type(typed, card)).startswith("Answered")
    assert phone.inbox.get(item_id).note == answer


async def test_a_scripts_question_takes_a_plain_yes(phone):
    item = phone.inbox.raise_request(Raised(title="Deploy tonight?", detail="The tests pass."))
    card = await phone.card_of(item.id)
    assert "Deploy tonight?\nThe tests pass." in card.text
    await phone.press(card, "Approve")
    assert phone.inbox.get(item.id).status is Status.APPROVED


async def test_text_that_the_service_refuses_holds_up_nothing(phone):
    phone.chat.refuses_text = "forbidden-word"
    await phone.inbox.ask(bash("git push --force origin forbidden-word"))
    card = await phone.shown("The service refused the text of request #1")
    assert list(card.buttons) == ["Deny"]
    assert "Approve" in (await phone.card("npm publish"))[1].buttons
    assert await phone.press(card, "", sends="approve") == "This card does not offer that."
    await phone.press(card, "Deny")
    assert phone.inbox.get(1).status is Status.DENIED
    await phone.until(lambda: not card.buttons)


@pytest.mark.parametrize(
    "command",
    [
        "git push --force git@hub.invalid:shop/app.git",
        "ssh deploy@box rm -rf /srv/app",
        "git commit -m 'Fix' -m 'Signed-off-by: Dev <dev@shop.invalid>' && git push --force",
    ],
)
async def test_a_mail_address_is_respelled_only_where_it_is_refused(phone, command):
    item_id, card = await phone.card(command)
    is_refused = phone.chat.service == "feishu"
    shown = command.replace("@", "[at]") if is_refused else command
    assert (shown in card.text, "written as [at]" in card.text) == (True, is_refused)
    await phone.press(card, "Approve")
    assert phone.inbox.get(item_id).status is Status.APPROVED
    await phone.until(lambda: not card.buttons)
    assert (shown in card.text, "written as [at]" in card.text) == (True, is_refused)


@pytest.mark.parametrize("chat", ["feishu"], indirect=True)
@pytest.mark.parametrize("rest", ["b[at]ch", "a@b " * 5000], ids=["two meanings", "too long now"])
async def test_a_call_that_is_not_exact_once_respelled_has_no_approve(phone, rest):
    _, card = await phone.card(f"git push --force git@hub.invalid:app.git # {rest}")
    assert "git[at]hub.invalid" in card.text
    assert list(card.buttons) == ["Deny"]


@pytest.mark.parametrize("chat", ["feishu"], indirect=True)
async def test_a_respelled_option_answers_with_its_real_words(phone):
    item_id, card = await phone.card(question(("Mail whom?", "ops@shop.invalid", "Nobody")))
    await phone.press(card, "1. ops[at]shop.invalid")
    assert phone.inbox.get(item_id).note == "ops@shop.invalid"


@pytest.mark.parametrize("chat", ["feishu"], indirect=True)
async def test_a_call_that_is_refused_even_respelled_keeps_deny(phone):
    phone.chat.refuses_text = "forbidden-word"
    await phone.inbox.ask(bash("git push --force git@hub.invalid:forbidden-word"))
    assert list((await phone.shown("The service refused the text")).buttons) == ["Deny"]


@pytest.mark.parametrize("kind", ["tool", "question", "blocked"])
async def test_a_scripts_request_that_cannot_be_shown_exactly_has_no_approve(phone, kind):
    item = phone.inbox.raise_request(Raised(kind=kind, title="Clean up?", detail="TOKEN=src; rm -rf $TOKEN"))
    assert list((await phone.card_of(item.id)).buttons) == ["Deny"]


async def test_a_blocked_agents_call_is_shown_since_approve_lets_it_through(phone):
    arguments = {"action": "blocked", "blocked_reason": "No access", "objective": "Rewrite it all"}
    _, card = await phone.card(tool_call("update_goal", arguments))
    assert (card.text.count("No access"), card.text.count("Rewrite it all")) == (1, 1)
    assert "Approve" in card.buttons


async def test_a_question_that_is_too_long_takes_a_note_and_no_answer(phone):
    item_id, card = await phone.card(question(("Which? " + "x" * 40_000, "This", "That")))
    assert (await phone.type("Ask in fewer words", card)).startswith("Noted")
    await phone.press(card, "Deny")
    item = phone.inbox.get(item_id)
    assert (item.status, item.note) == (Status.DENIED, "Ask in fewer words")


async def test_an_option_without_words_is_still_an_answer(phone):
    item_id, card = await phone.card(question(("Which?", " ", "That")))
    await phone.press(card, "", sends="option 1")
    assert phone.inbox.get(item_id).status is Status.ANSWERED


async def test_a_promise_of_undo_that_no_longer_holds_gets_a_new_card(phone, tmp_path):
    (tmp_path / "shop" / "data").mkdir(parents=True)
    (tmp_path / "shop" / "data" / "orders.csv").write_text("1")
    item_id, old = await phone.card(bash("rm -rf data", cwd=str(tmp_path / "shop")))
    assert "It can be undone" in old.text
    await phone.settled()
    phone.inbox.config.update({"undo.enabled": False})
    await phone.press(old, "Approve")
    assert phone.inbox.get(item_id).status is Status.PENDING
    assert "It cannot be undone" in (await phone.card_of(item_id, other_than=old)).text
