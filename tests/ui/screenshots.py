"""Draw the pictures in docs/images: python -m tests.ui.screenshots

The calls go through the real gate, and the previews and copies read real repositories in a scratch folder.
"""

import asyncio
import os
import subprocess
import tempfile
import time
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from inbox_tray.call import Outcome, Stall, StallCause
from inbox_tray.history.activity import View
from inbox_tray.inbox import SessionState
from inbox_tray.support.language import tr
from inbox_tray.support.paths import Paths
from inbox_tray.support.tasks import Tasks
from inbox_tray.ui.activity import entry_details
from inbox_tray.ui.event_loop import EventLoop
from inbox_tray.ui.kit.style import apply_style
from inbox_tray.ui.kit.text_view import TextView
from inbox_tray.ui.language import set_language
from inbox_tray.ui.window import MainWindow, request_details
from inbox_tray.ui.window.header import WindowPage
from tests.support.hands import button
from tests.support.inbox import FakeClock, Inbox, ask, bash, tool_call

IMAGES = Path(__file__).parents[2] / "docs" / "images"
CODEMOD = "npm run codemod"
WORDS = {
    "checkout": ("Fix the flaky checkout tests", "修复不稳定的结账测试"),
    "upgrade": ("Upgrade to React 20", "升级到 React 20"),
    "invoices": ("Move invoices to the new schema", "把发票迁移到新表结构"),
    "release": ("Release 2.4.0", "发布 2.4.0"),
    "prompt": (
        "The checkout tests fail one run in five. Find out why, and fix it.",
        "结账测试大约每五次失败一次，请查明原因并修复。",
    ),
    "stale": (
        "Stale fixtures make the tests fail, so I want to rebuild them",
        "过期的测试数据导致测试失败，需要重新生成",
    ),
    "currency": ("Which currency should old invoices without one get?", "没有币种的旧发票应使用哪种货币？"),
    "account": ("The account's currency", "账户的币种"),
    "account, why": ("Right for all but 12 invoices", "除 12 张发票外都正确"),
    "empty": ("Leave it empty", "留空"),
    "empty, why": ("They are left out of reports until someone fills it in", "补填之前不计入报表"),
}


def make_project(folder):
    def git(*words):
        env = {"PATH": os.environ["PATH"], "HOME": str(folder), "GIT_CONFIG_NOSYSTEM": "1"}
        who = ("-c", "user.name=test", "-c", "user.email=test@example.com")
        subprocess.run(["git", *who, *words], cwd=folder, env=env, check=True, capture_output=True)

    for name in ("fixtures", "src", "public/uploads"):
        (folder / name).mkdir(parents=True)
    for number in range(46):
        (folder / "fixtures" / f"order-{number}.json").write_text("x" * 27_000)
    (folder / "src" / "cart.js").write_text("export const retries = 1\n")
    git("init", "-b", "main")
    git("add", ".")
    git("commit", "-m", "Add the fixtures")
    (folder / "src" / "cart.js").write_text("export const retries = 3\n")
    for name in (
        "fixtures/refund-partial.json",
        "fixtures/gift-card.json",
        "public/uploads/logo.png",
        "notes.md",
    ):
        (folder / name).write_text("x" * 4200)


def as_the_codemod_would(project):
    (project / "src" / "cart.js").write_text("export const retries = 3\nexport const wait = 200\n")
    (project / "src" / "root.js").write_text("export const root = null\n")
    (project / "notes.md").unlink()


def a_night(inbox, clock, home, language):
    """Of four agents. Returns the request to show."""
    say = {key: pair[language == "zh"] for key, pair in WORDS.items()}
    make_project(home / "storefront")
    for name in ("billing-api", "chart-kit"):
        (home / name).mkdir()

    def session(host, name, project):
        return {"host": host, "session_id": name, "title": say[name], "cwd": str(home / project)}

    checkout, upgrade = session("dsh", "checkout", "storefront"), session("codex", "upgrade", "storefront")
    invoices, release = (
        session("dsh", "invoices", "billing-api"),
        session("claude-code", "release", "chart-kit"),
    )
    worker = upgrade | {"session_id": "worker", "parent_session_id": "upgrade", "title": ""}
    options = [{"label": say[key], "description": say[f"{key}, why"]} for key in ("account", "empty")]
    rebuild = "rm -rf fixtures && mkdir fixtures"
    question = {"questions": [{"question": say["currency"], "options": options}]}
    calls_and_statuses = [
        (bash("npm ci", **checkout), 0),
        (bash("npm test -- checkout", **checkout), 1),
        (tool_call("bash", {"command": rebuild, "description": say["stale"]}, **checkout), None),
        (bash("git push --force-with-lease origin fix/checkout", **checkout), None),
        (bash("pytest tests/invoices", **invoices), 0),
        (tool_call("ask_user_question", question, **invoices), None),
        (bash("psql billing -c 'DROP TABLE invoices_old'", **invoices), None),
        (bash("npm run build", **release), 0),
        *[(bash("npm publish --access public", **release), None)] * 3,
        (bash("rm -rf public/uploads", **worker), None),
        (bash("git checkout -- src", **upgrade), None),
        (bash("npx tsc --noEmit", **upgrade), 2),
        (bash(CODEMOD, **upgrade), 0),
    ]
    clock.advance(hours=-6)
    inbox.sessions.report("dsh", "checkout", prompt=say["prompt"])
    ids = []
    for number, (call, status) in enumerate(calls_and_statuses):
        ids.append(ask(inbox, replace(call, call_id=str(number))).id)
        if call.args.get("command") == CODEMOD:
            as_the_codemod_would(home / "storefront")
        if status is not None:
            inbox.note_outcome(call.host, call.session_id, str(number), Outcome(status == 0, status))
        clock.advance(minutes=24)
    for each in (checkout, invoices):
        inbox.sessions.report(each["host"], each["session_id"], state=SessionState.IDLE)
    limit = Stall(StallCause.LIMIT, until=clock() + timedelta(minutes=90))
    inbox.sessions.report("claude-code", "release", state=SessionState.STOPPED, stall=limit)
    return next(filter(None, ids))


def open_inbox(root, clock):
    (root / "app" / "inbox").mkdir(parents=True)
    return Inbox(Paths(root, root / "app", root / "app"), clock, tr)


async def draw(language, root):
    def as_at_home(text, *looks, **how):
        """The scratch folder stands for a home, and is shown as one."""
        return TextView(text.replace(str(root), "~"), *looks, **how)

    set_language(language)
    clock = FakeClock()
    inbox, tasks = open_inbox(root, clock), Tasks()
    first = a_night(inbox, clock, root / "code", language)
    window = MainWindow(inbox, tasks)
    window.resize(1200, 720)
    with (
        patch.object(request_details, "TextView", as_at_home),
        patch.object(entry_details, "TextView", as_at_home),
    ):
        window.show_item(first)
        await asyncio.sleep(2)
        window.grab().save(str(IMAGES / f"inbox-{language}.png"))
        window.turn_to(WindowPage.SESSIONS)
        await asyncio.sleep(1)
        window.grab().save(str(IMAGES / f"sessions-{language}.png"))
        if language == "en":  # only the README is translated
            window.show_activity(View.ALL)
            await asyncio.sleep(2)
            button(window, "src/cart.js").click()
            await asyncio.sleep(1)
            window.grab().save(str(IMAGES / "activity-en.png"))
    window.close()
    await tasks.stop()
    inbox.close()


async def draw_first_run(root):
    set_language("en")
    for agent in (".claude", ".codex"):
        (root / agent).mkdir()
    inbox, tasks = open_inbox(root, FakeClock()), Tasks()
    window = MainWindow(inbox, tasks)
    window.resize(1200, 880)
    window.present()
    await asyncio.sleep(2)
    window.grab().save(str(IMAGES / "setup-en.png"))
    window.close()
    await tasks.stop()
    inbox.close()


def start_qt():
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "TZ": "Asia/Shanghai"}
    os.environ.setdefault("QT_SCALE_FACTOR", "1.5")
    time.tzset()
    app = QApplication([])
    app.setFont(QFont("Noto Sans CJK SC", 10))
    apply_style()
    asyncio.set_event_loop(loop := EventLoop(app))
    return loop


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with start_qt() as loop:
        QApplication.setQuitOnLastWindowClosed(False)
        for language in ("en", "zh"):
            with tempfile.TemporaryDirectory() as scratch:
                loop.run_until_complete(draw(language, Path(scratch)))
        with tempfile.TemporaryDirectory() as scratch:
            loop.run_until_complete(draw_first_run(Path(scratch)))
