"""What a copy for Undo costs, and a search of a full record."""

import json
import os
import random
import shutil
import subprocess
import time
from contextlib import closing
from datetime import UTC, datetime
from statistics import median
from urllib.parse import quote

from inbox_tray.call import Call, Decision
from inbox_tray.history.activity import Entry
from inbox_tray.history.activity.database import ActivityDatabase
from tests.benchmark.load import LONGEST_WAIT_MS, bystander
from tests.benchmark.rig import Figure, gate_body, inbox_tray, ratio, scratch
from tests.support.project import Project

TREES = {
    "10,000 files of 4 kB": (10_000, 4000),
    "200 files of 500 kB": (200, 500_000),
    "One file of 500 MB": (1, 500_000_000),
}
LINES = (
    "npm test -- --grep 'case {n}' | tail -n 20",
    "git commit -m '修复登录页面 {n}' && git status",
    "python3 scripts/report.py --out build/report-{n}.json",
    "cargo build --release -p service_{n} 2>&1 | grep -v warning",
)
SEARCHES = ("npm", "report-123456", "登录", "发布", "zq", "git status 4242", "npm cargo", "x")


def copies(desktop):
    """From the agent's call to its verdict, so the look at the disk counts too. No content is seen twice."""
    waits = []
    with scratch() as root, inbox_tray(desktop) as ours:
        ours.app.post("/rules/import", {"json": [{"action": "allow", "match": {"exact": "rm -rf data"}}]})
        project = Project(root / "project")
        for name, (count, size) in TREES.items():
            floors, times = [], []
            for _ in range(3):
                for number in range(count):
                    project.write(f"data/{number // 100}/{number}.bin", os.urandom(size))
                os.sync()
                began = time.perf_counter()
                subprocess.run("cp -a project/data floor && sync", shell=True, cwd=root, check=True)
                floors.append(time.perf_counter() - began)
                with bystander(ours.app, waits):
                    began = time.perf_counter()
                    ours.hook.close()  # it may have timed out meanwhile
                    ours.hook.call("/gate", gate_body("rm -rf data", cwd=project.root))
                    times.append(time.perf_counter() - began)
                assert ours.app.get("/activity?q=rm+data&limit=1")["entries"][0]["undo"] == "available"
                for folder in ("floor", "project/data"):
                    shutil.rmtree(root / folder)
            yield ratio(f"{name}, against `cp -a` and a sync", median(times), median(floors), 1.5)
    yield Figure("Another agent's longest wait meanwhile", max(waits) * 1000, "ms", LONGEST_WAIT_MS)


def search(desktop):
    def entry(number):
        line = random.choice(LINES).format(n=number)
        call = Call(
            "dsh", f"s{number // 2000}", "bash", {"command": line}, "/home/dev/app", title="Tidy the build"
        )
        return Entry(id=number, at=now, call=call, summary=line, decision=Decision.PASS)

    now, times = datetime.now(UTC), {}
    with inbox_tray(desktop) as ours:
        ours.app.stop()
        with closing(ActivityDatabase(ours.app.home / "activity.db")) as database:
            for start in range(1, 500_001, 1000):
                database.save(map(entry, range(start, start + 1000)))
        ours.app.start()
        for query in (*(f"q={quote(words)}" for words in SEARCHES), "session=s3", "session=s3&q=npm"):
            samples = []
            for _ in range(5):
                began = time.perf_counter()
                json.loads(ours.control.call(f"/activity?{query}"))
                samples.append(time.perf_counter() - began)
            times[query] = median(samples)
    slowest = max(times, key=times.get)
    detail = f"{slowest}; median {median(times.values()) * 1000:.1f} ms"
    yield Figure("The slowest of ten searches in 500,000 entries", times[slowest] * 1000, "ms", 200, detail)
