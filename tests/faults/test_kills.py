"""`kill -9` at random moments, while several agents and a person are at work."""

import http.client
import itertools
import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from tests.support.app import RunningApp
from tests.support.wait import until

KILLS, AGENTS, RETRIERS = 8, 3, 2


class Witness:
    """Remembers only what the app acknowledged."""

    def __init__(self, app):
        self.app = app
        self.queued, self.decided, self.runs = {}, {}, []
        self.stopping = threading.Event()
        self._numbers = itertools.count()
        self._latest = "ls"

    def work(self):
        number = next(self._numbers)
        self._latest = command = f"rm -rf build/{number}"
        verdict = self.ask(command)
        decision = "approve" if number % 3 else "deny"
        if self.app.request("POST", "/decide", {"id": verdict["id"], "decision": decision})[0] == 200:
            self.decided[verdict["id"]] = decision
        self.ask(command)

    def retry(self):
        self.ask(self._latest)

    def ask(self, command):
        verdict = self.app.gate(command)
        if verdict["decision"] == "allow":
            self.runs.append(verdict["id"])
        elif verdict["decision"] == "defer":
            assert self.queued.setdefault(verdict["id"], command) == command, "an id was given twice"
        return verdict

    def repeat(self, step):
        while not self.stopping.wait(0.002):
            with suppress(OSError, http.client.HTTPException):
                step()


def test_nothing_acknowledged_is_lost_and_no_grant_is_spent_twice(tmp_path):
    dice = random.Random(7)
    with RunningApp(tmp_path, settings={"maxQueue": 5000}) as app, ThreadPoolExecutor(8) as pool:
        seen = Witness(app)
        jobs = [pool.submit(seen.repeat, step) for step in [seen.work] * AGENTS + [seen.retry] * RETRIERS]
        try:
            for _ in range(KILLS):
                enough = len(seen.decided) + dice.randint(3, 30)
                until(lambda enough=enough: len(seen.decided) >= enough)
                app.kill()
                app.start()
        finally:
            seen.stopping.set()
        for job in jobs:
            job.result()
        # A grant that came back to life would be spent again here.
        for command in set(seen.queued.values()):
            seen.ask(command)
        state = app.get("/state")

    items = {item["id"]: item for item in state["items"]}
    assert state["alerts"] == []
    assert {number: items[number]["args"]["command"] for number in seen.queued} == seen.queued
    fates = {"approve": "used", "deny": "denied"}
    assert {number: items[number]["status"] for number in seen.decided} == {
        number: fates[decision] for number, decision in seen.decided.items()
    }
    assert set(Counter(seen.runs).values()) == {1}
    assert all(items[number]["decidedAt"] for number in seen.runs)
