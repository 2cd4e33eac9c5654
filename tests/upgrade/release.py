"""A home as a release left it: four agents connected, open approvals, a record, copies and a paired phone.

To record one, unpack the release and run `python -m tests.upgrade.release FOLDER format-N`. The recording
uses that release's own code, through its commands, routes and bridges alone.
"""

import json
import os
import shlex
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from inbox_tray.notify.chat.phones import PairingStep
from tests.support.app import CONTROL_TOKEN, RunningApp
from tests.support.needs import require
from tests.support.telegram import TelegramStandIn
from tests.support.wait import until

FIXTURES = Path(__file__).parent.parent / "fixtures"
PROJECT = "/home/dev/app"
HOOKS_FILES = {"claude-code": ".claude/settings.json", "codex": ".codex/hooks.json"}
SHELL_TOOLS = {"dsh": "bash", "opencode": "bash", "claude-code": "Bash", "codex": "Bash"}

_DRIVER = Path(__file__).with_name("drive_bridge.mjs")
_NOT_RECORDED = ("*.log", "*.lock", "*.pyc", "backups/*", "endpoint.json")
_MCP_TOOL = "mcp__db__drop_table"
_OWN_RULE = {"id": "own", "action": "defer", "match": {"tool": [_MCP_TOOL, "db_drop_table"]}}
_PATCH = "*** Begin Patch\n*** Add File: /etc/motd\n+hello\n*** End Patch"

APPROVED = {
    "dsh command": ("dsh", "bash", {"command": "rm -rf src", "description": "Tidy", "timeoutMs": 5000}),
    "dsh leading cd": ("dsh", "bash", {"command": "cd 文档 && rm -rf 'old drafts'"}),
    "dsh cd before a list": ("dsh", "bash", {"command": "cd out && make clean; rm -rf ./*"}),
    "dsh workdir": ("dsh", "bash", {"command": "git reset --hard", "workdir": "web"}),
    "dsh spacing": ("dsh", "bash", {"command": ' git  push --force "origin" main\n'}),
    "dsh sandbox": ("dsh", "bash", {"command": "rm -rf lib", "sandbox_permissions": "danger-full-access"}),
    "dsh PowerShell": ("dsh", "pwsh", {"command": "Remove-Item -Recurse -Force docs"}),
    "dsh write": ("dsh", "write", {"file_path": "/etc/hosts", "content": "127.0.0.1 app\n"}),
    "OpenCode command": ("opencode", "bash", {"command": "rm -rf src", "description": "Tidy"}),
    "OpenCode MCP": ("opencode", "db_drop_table", {"table": "users"}),
    "Claude Code command": ("claude-code", "Bash", {"command": "rm -rf src", "timeout": 9000}),
    "Claude Code default": ("claude-code", "Bash", {"command": "rm -rf lib", "run_in_background": False}),
    "Claude Code write": ("claude-code", "Write", {"file_path": "/etc/hosts", "content": "::1 app\n"}),
    "Claude Code MCP": ("claude-code", _MCP_TOOL, {"table": "users"}),
    "Claude Code MCP timeout": ("claude-code", _MCP_TOOL, {"table": "orders", "timeout": 60}),
    "Codex command": ("codex", "Bash", {"command": "rm -rf src"}),
    "Codex patch": ("codex", "apply_patch", {"command": _PATCH}),
}
"""In the order of their items."""

SHOP = "user/shop"
"""A real repository in the home, in which each of these has run."""
UNDONE = ("rm -r uploads", "git branch -D idea", "git stash drop", "git reset --hard")
UPLOADS = {"photo 一.jpg": b"\xff\xd8\0", "deep/film.bin": bytes(range(256)) * 6000, "run.sh": b"exit 0\n"}
_PHONE_SLOT = b"@PHONE@"


def refusal(app, host, tool, args, session="s1"):
    """Makes a call through the agent's installed bridge. Returns what stopped it, or None if it would run."""
    if host not in HOOKS_FILES:
        return drive(app, host, {"tool": tool, "args": args, "session": session, "cwd": PROJECT})
    reply = fire_hook(app, host, "PreToolUse", session_id=session, tool_name=tool, tool_input=args)
    return reply["permissionDecisionReason"] if reply.get("permissionDecision") == "deny" else None


def drive(app, host, job):
    require(shutil.which("node"), "Node.js")
    return json.loads(_run(app, ["node", _DRIVER, host, app.user_home, app.home / "endpoint.json"], job))


def fire_hook(app, host, event, **payload):
    hooks = json.loads((app.user_home / HOOKS_FILES[host]).read_bytes())["hooks"]
    handler = hooks[event][0]["hooks"][0]
    command = handler["command"]
    words = [command, *handler["args"]] if "args" in handler else ["sh", "-c", command]
    output = _run(app, words, {"hook_event_name": event, "cwd": PROJECT} | payload)
    return json.loads(output.strip() or "{}").get("hookSpecificOutput", {})


def _run(app, words, sent):
    env = app.env | {"PATH": os.environ["PATH"]}
    done = subprocess.run(words, env=env, input=json.dumps(sent), capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, [line[-200:] for line in done.stderr.splitlines()]
    return done.stdout


def unpack(name, root, only="*", chat=None):
    """Lays the recorded files out under `root`, as if installed there. A pairing needs a `chat`."""
    with zipfile.ZipFile(FIXTURES / name / "home.zip") as archive:
        for entry in archive.infolist():
            if (path := root / entry.filename).match(only) and (chat or path.parent.name != "phone"):
                content = archive.read(entry)
                for slot, value in _slots(root, chat).items() if path.suffix != ".db" else ():
                    content = content.replace(slot, value)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                path.chmod(entry.external_attr >> 16)
                if path.suffix == ".db":
                    _replace_in_database(path, "@ROOT@", str(root))


def _replace_in_database(path, old, new):
    """Only these columns hold paths of the home. `record` checks that none is left anywhere else."""
    columns = {
        "bodies": ["body"],
        "words": ["text"],
        "sources": ["project"],
        "manifests": ["entry", "manifest"],
    }
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        for (table,) in db.execute("SELECT name FROM sqlite_schema").fetchall():
            for column in columns.get(table, ()):
                db.execute(f"UPDATE {table} SET {column} = replace({column}, ?, ?)", (old, new))
            if table == "words":
                db.execute("INSERT INTO words (words) VALUES ('rebuild')")
        db.execute("VACUUM")


def install_opencode_bridge(agent):
    """The first release's, in any home."""
    with zipfile.ZipFile(FIXTURES / "format-1" / "home.zip") as archive:
        bridge = archive.read("user/.config/opencode/plugins/inbox-tray.js").decode()
    endpoint = json.dumps(str(agent.paths.endpoint))
    agent.bridge.parent.mkdir(parents=True, exist_ok=True)
    agent.bridge.write_text(bridge.replace('"@ROOT@/app home/endpoint.json"', endpoint), "utf-8")


def make_recent(home):
    """Or the approvals, the entries and the copies would have expired since the recording."""
    for name, table in (("activity.db", "entries"), ("copies/copies.db", "copies")):
        if (home / name).exists():
            with closing(sqlite3.connect(home / name)) as db, db:
                (latest,) = db.execute(f"SELECT max(at) FROM {table}").fetchone()
                db.execute(f"UPDATE {table} SET at = at + ?", (time.time() - latest,))
    with closing(sqlite3.connect(home / "inbox.db")) as db, db:
        for field in ("$.created_at", "$.decided_at", "$.delivered_at"):
            db.execute(
                "UPDATE items SET state = json_set(state, :field, :now) "
                "WHERE json_extract(state, :field) > ''",
                {"field": field, "now": datetime.now(UTC).isoformat()},
            )


def _slots(root, chat):
    slots = {b"@ROOT@": os.fsencode(root), b"@PYTHON@": os.fsencode(sys.executable)}
    return slots | ({_PHONE_SLOT: chat.url.encode()} if chat else {})


def git(app, *words):
    person = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
    done = subprocess.run(
        ["git", *person, *words], cwd=app.root / SHOP, env=app.env, check=True, capture_output=True, text=True
    )
    return done.stdout.strip()


def _lose_work(app):
    """Afterwards git has pruned all that was lost, so only the copies have it."""
    (shop := app.root / SHOP).mkdir()
    git(app, "init", "-b", "main", "--template=")
    for text, words in (
        ("committed", ("commit", "-m", "First")),
        ("an idea", ("checkout", "-b", "idea")),
        ("an idea", ("commit", "-m", "Idea")),
        ("an idea", ("checkout", "main")),
        ("stashed", ("stash", "push", "-m", "Later")),
        ("staged", ("status",)),
    ):
        (shop / "notes.txt").write_text(text)
        git(app, "add", "notes.txt")
        git(app, *words)
    (shop / "notes.txt").write_text("unstaged")
    for name, content in UPLOADS.items():
        (path := shop / "uploads" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    (shop / "uploads" / "run.sh").chmod(0o750)
    rules = app.get("/state")["config"]["rules"]
    app.post("/rules/import", {"json": [{"action": "allow", "match": {"exact": each}} for each in UNDONE]})
    for line in UNDONE:
        assert app.gate(line, cwd=str(shop), sessionId="shop")["decision"] in ("pass", "allow")
        subprocess.run(shlex.split(line), cwd=shop, env=app.env, check=True, capture_output=True)
    app.post("/config", {"rules": rules})
    git(app, "reflog", "expire", "--expire=now", "--all")
    git(app, "prune")


def _pair(app, chat):
    words = [*app.command, "phone", "add", chat.service, "--api", chat.url]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(
        words, env=app.env | {"INBOX_TRAY_TOKEN": CONTROL_TOKEN}, cwd=app.root, **pipes
    ) as adding:
        print(chat.secret, file=adding.stdin, flush=True)
        adding.stdin.close()
        _, told, link = (adding.stdout.readline().strip() for _ in range(3))
        chat.scan(PairingStep(told, link))
        chat.press(until(lambda: chat.find("Press the button")), "Finish pairing")
        adding.stdout.read()
    assert adding.returncode == 0


def record(release, name, root):
    with TelegramStandIn() as chat, RunningApp(root, env={"PYTHONPATH": release}) as app:
        app.post("/config", {"rules": [_OWN_RULE, *app.get("/state")["config"]["rules"]]})
        for host in SHELL_TOOLS:
            done = app.cli("connect", host)
            assert done.returncode == 0, done.stderr
        for number, call in enumerate(APPROVED.values(), 1):
            assert f"#{number} " in refusal(app, *call), call
            app.decide(number)
        _lose_work(app)
        _pair(app, chat)
        slots = _slots(root, chat)
    for database in app.home.rglob("*.db"):
        _replace_in_database(database, str(root), "@ROOT@")
    (FIXTURES / name).mkdir(exist_ok=True)
    with zipfile.ZipFile(FIXTURES / name / "home.zip", "w") as archive:
        for path in sorted((*app.home.rglob("*"), *app.user_home.rglob("*"))):
            if path.is_file() and not any(map(path.match, _NOT_RECORDED)):
                content = path.read_bytes()
                for slot, value in slots.items():
                    assert path.suffix != ".db" or value not in content
                    content = content.replace(value, slot)
                entry = zipfile.ZipInfo.from_file(path, path.relative_to(root))
                archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        record(*sys.argv[1:], Path(scratch))
