"""What agents wait for, and what the app costs while it runs."""

import json
import sqlite3
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from tests.benchmark.rig import (
    Figure,
    bare_stack,
    inbox_tray,
    medians,
    memory,
    passing,
    passing_without_disk,
    ratio,
    risky,
)

MIB = 1024 * 1024
SETTLING_SECONDS = 3


def gate(program):
    return partial(program.hook.call, "/gate")


def calls(desktop):
    with inbox_tray(desktop) as full:
        for number in range(5000):
            gate(full)(risky(f"s{number % 50}"))
        time.sleep(SETTLING_SECONDS)
        with bare_stack(desktop) as bare, inbox_tray(desktop) as empty:
            full.hook.close()  # it may have timed out meanwhile
            assert json.loads(gate(empty)(passing()))["decision"] == "pass"
            variants = [(passing, gate(each)) for each in (bare, empty, full)]
            floor, ours, loaded, plain = medians([*variants, (passing_without_disk, gate(empty))], 60, 100)
    yield ratio("A passing three-command line, against the empty handler", ours, floor, 4)
    yield ratio("The same with no script to look for", plain, floor, 2.5)
    yield ratio("The same with 5,000 open items, against the empty inbox", loaded, ours, 1.2)


def queueing(desktop):
    with (
        bare_stack(desktop) as bare,
        inbox_tray(desktop) as ours,
        closing(sqlite3.connect(ours.app.root / "floor.db")) as db,
    ):
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE items (body)")

        def commit(body):
            with db:
                db.execute("INSERT INTO items VALUES (?)", (body,))

        variants = [(lambda: b"x" * 500, commit), (risky, gate(ours)), (risky, gate(bare))]
        floor, queued, request = medians(variants, 40, 10)
    yield ratio("Queueing, against the empty handler and one commit", queued, floor + request, 3)


def delivery(desktop):
    times = []
    with inbox_tray(desktop) as ours:
        for _ in range(100):
            item = json.loads(gate(ours)(risky()))["id"]
            ours.hook.send("/deliveries?wait=30")
            began = time.perf_counter()
            ours.control.send(
                "/decide", json.dumps({"id": item, "decision": "approve", "now": True}).encode()
            )
            (notice,) = json.loads(ours.hook.receive())["deliveries"]
            times.append(time.perf_counter() - began)
            ours.control.receive()
            ours.hook.call("/deliveries/ack", json.dumps({"id": notice["id"], "ok": True}).encode())
    yield Figure(
        "From approval to the notice", median(times) * 1000, "ms", 100, f"slowest {max(times) * 1000:.1f} ms"
    )


def start(desktop):
    def once(program):
        with program(desktop) as running:
            time.sleep(SETTLING_SECONDS)
            return running.start, memory(running.pid), getattr(running, "listening", 0)

    runs = [(once(bare_stack), once(inbox_tray)) for _ in range(5)]
    floor, ours = ([median(values) for values in zip(*side, strict=True)] for side in zip(*runs, strict=True))
    yield ratio("Start to listening", ours[2], floor[0], 1.5)
    yield ratio("Start to the first verdict", ours[0], floor[0], 2)
    yield ratio("Memory with the window closed", ours[1], floor[1], 1.5, "MiB", 1 / MIB)


def endurance(desktop):
    """One call in a hundred is queued and denied, so items and notices come and go too."""
    sizes = []
    with inbox_tray(desktop) as ours:
        for number in range(1, 100_001):
            session = f"s{number % 50}"
            if number % 100:
                assert b'"pass"' in gate(ours)(passing(session))
            else:
                item = json.loads(gate(ours)(risky(session)))["id"]
                ours.control.call("/decide", json.dumps({"id": item, "decision": "deny"}).encode())
                ours.hook.call("/deliveries/ack", json.dumps({"id": item, "ok": True}).encode())
            if number % 50_000 == 0:
                sizes.append(memory(ours.pid))
        assert ours.app.get("/state")["alerts"] == []
    yield ratio("Memory after 100,000 calls, against after 50,000", sizes[1], sizes[0], 1.02, "MiB", 1 / MIB)


def idle(desktop):
    def busy_seconds(pid):
        """Linux counts these in nanoseconds. The usual figures move in steps of 10 ms."""
        tasks = (f"/proc/{pid}/task/{each.id}/schedstat" for each in psutil.Process(pid).threads())
        return sum(int(Path(task).read_text().split()[0]) for task in tasks) / 1e9

    with inbox_tray(desktop) as ours:
        ours.hook.send("/deliveries?wait=300")  # as a connected agent does
        time.sleep(10)  # the first look at the agents' connections belongs to the start
        before = busy_seconds(ours.pid)
        time.sleep(30)
        yield Figure("Idle", (busy_seconds(ours.pid) - before) / 30 * 100, "% of a core", 0.1)
