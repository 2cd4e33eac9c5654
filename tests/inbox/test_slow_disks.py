"""A look at the disk that is slow or hangs. The tests move the deadlines' clock, so nothing is timed."""

import asyncio
import threading
from types import SimpleNamespace

import pytest

from inbox_tray.disk import script_files
from inbox_tray.inbox import Status
from inbox_tray.policy import Cause, judge
from inbox_tray.support import workers
from tests.support.inbox import bash
from tests.support.project import Project

PACKAGES = 5
BUILD = "pnpm -r build"


class SlowDisk:
    """Each read of a script takes `seconds`. While `hangs`, a read does not return."""

    def __init__(self, root, read):
        self.root, self._read = root, read
        self.now, self.seconds, self.hangs = 0, 0, False
        self.reads, self.stuck, self.released = [], [], threading.Event()

    def read(self, path, limit):
        self.reads.append(path)
        self.now += self.seconds
        if self.hangs:
            self.stuck.append(path)
            self.released.wait()
        return self._read(path, limit)

    def call(self, command=BUILD, **fields):
        return bash(command, cwd=str(self.root), **fields)

    async def until_stuck(self, count):
        async with asyncio.timeout(30):
            while len(self.stuck) < count:
                await asyncio.sleep(0.001)


@pytest.fixture
def disk(tmp_path, monkeypatch):
    folder = Project(tmp_path / "project")
    folder.write("package.json", "{}")
    for number in range(PACKAGES):
        folder.write(f"packages/{number}/package.json", '{"scripts": {"build": "tsc"}}')
    disk = SlowDisk(folder.root, script_files.read_start)
    monkeypatch.setattr(script_files, "read_start", disk.read)
    monkeypatch.setattr(workers, "time", SimpleNamespace(monotonic=lambda: disk.now))
    yield disk
    disk.released.set()


@pytest.mark.parametrize(
    ("seconds", "decision", "reads"),
    [(1, "pass", PACKAGES + 1), (2, "defer", 4), (3, "defer", 1)],
    ids=["steady progress gets more time", "but not for ever", "one long stall gets none"],
)
async def test_the_time_that_a_look_gets(inbox, disk, seconds, decision, reads):
    disk.seconds = seconds
    assert ((await inbox.ask(disk.call())).decision, len(disk.reads)) == (decision, reads)


async def test_a_time_out_says_so_and_the_retry_closes_its_request(inbox, disk):
    disk.hangs, disk.seconds = True, 3
    verdict = await inbox.ask(disk.call())
    assert (verdict.decision, inbox.get(verdict.id).cause) == ("defer", Cause.TIMED_OUT)
    assert "ran out of time" in verdict.reason
    assert "make the same call again" in verdict.reason

    disk.hangs, disk.seconds = False, 0
    assert (await inbox.ask(disk.call())).decision == "pass"
    assert [(item.is_open, item.passed) for item in inbox.items.values()] == [(False, True)]


async def test_a_time_out_promises_nothing_for_a_call_that_is_risky_anyway(inbox, disk):
    disk.seconds = 3
    verdict = await inbox.ask(disk.call(f"{BUILD} && npm publish"))
    assert (verdict.decision, "goes through" in verdict.reason) == ("defer", False)


async def test_a_retry_that_finds_a_risk_leaves_one_request_that_names_it(inbox, disk):
    (disk.root / "package.json").write_text('{"scripts": {"ship": "npm publish"}}')
    disk.seconds = 3
    await inbox.ask(disk.call("npm run ship"))
    disk.seconds = 0
    verdict = await inbox.ask(disk.call("npm run ship"))
    assert (verdict.decision, "ran out of time" in verdict.reason) == ("defer", False)
    (item,) = (item for item in inbox.items.values() if item.is_open)
    assert (item.id, item.cause) == (verdict.id, Cause.RULE)
    assert "npm publish" in [step.text for step in item.steps]

    inbox.decide(item.id, approve=True)
    (disk.root / "package.json").write_text('{"scripts": {"ship": "git push --force"}}')
    assert (await inbox.ask(disk.call("npm run ship"))).decision == "defer"


async def test_a_hung_disk_holds_up_only_its_own_session(inbox, disk):
    disk.hangs = True
    held = [asyncio.create_task(inbox.ask(disk.call())) for _ in range(20)]
    await disk.until_stuck(8)
    assert (await inbox.ask(bash("ls", session_id="s2"))).decision == "pass"
    assert (await inbox.ask(bash("git push --force", session_id="s2"))).decision == "defer"
    assert (len(disk.stuck), any(each.done() for each in held)) == (8, False)

    disk.released.set()
    assert {verdict.decision for verdict in await asyncio.gather(*held)} == {"pass"}


async def test_a_spent_approval_changes_nothing_for_other_sessions(inbox, monkeypatch):
    asked = (await inbox.ask(bash("git push --force"))).id
    inbox.decide(asked, approve=True)
    assert (await inbox.ask(bash("git push --force"))).decision == "allow"
    assert inbox.get(asked).status is Status.USED

    identified, identify = [], judge.identify

    def note(call, *rest):
        identified.append(call.session_id)
        return identify(call, *rest)

    monkeypatch.setattr(judge, "identify", note)
    for session in ("s1", "s2"):
        assert (await inbox.ask(bash("ls", session_id=session))).decision == "pass"
    assert identified == ["s1"]
    assert (await inbox.prompt(bash("git push --force", session_id="s2"))).decision == "defer"


async def test_a_script_is_read_again_only_once_it_has_changed(inbox, disk, monkeypatch):
    monkeypatch.setattr(script_files, "_SETTLED_NS", -1)
    for _ in range(2):
        assert (await inbox.ask(disk.call())).decision == "pass"
    assert len(disk.reads) == PACKAGES + 1

    (disk.root / "packages/0/package.json").write_text('{"scripts": {"build": "npm publish"}}')
    assert (await inbox.ask(disk.call())).decision == "defer"
    assert len(disk.reads) == PACKAGES + 2
