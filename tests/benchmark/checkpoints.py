"""A verdict with its checkpoint, beside a shadow git repository, which is how other tools keep one."""

import itertools
import json
import random
import subprocess
import time
from statistics import median

from tests.benchmark.load import LONGEST_WAIT_MS, MIB, bystander
from tests.benchmark.rig import Figure, inbox_tray, memory, ratio, scratch
from tests.support.project import Project

ROUNDS = 25
WORDS = [random.Random(number).randbytes(4).hex() for number in range(2000)]
# Python runs this before the app, which then finds no watcher, as on macOS.
NO_WATCHER = """
from inbox_tray.disk.watcher import Watcher
Watcher.__init__ = lambda self: setattr(self, "is_blind", True)
"""

_calls = itertools.count()


def text():
    return " ".join(random.choices(WORDS, k=280))


def project_of(root, count):
    """Files of 2.5 kB, ten in a folder. One in a hundred is untracked."""
    project = Project(root)
    project.write(".gitignore", "node_modules/\n.env\n")
    for number in range(count):
        project.write(f"src/{number // 1000}/{number // 10}/{number}.ts", text())
    time.sleep(1)  # git distrusts the dates of files that are as new as its index
    project.init()
    for name in (".env", *(f"notes/{number}.md" for number in range(count // 100))):
        project.write(name, text())
    for number in range(50_000):
        project.write(f"node_modules/{number // 25}/{number}.js")
    return project


def size_of(folder):
    return sum(each.lstat().st_blocks * 512 for each in folder.rglob("*"))


def shadow_git(project, folder):
    """Returns what takes a checkpoint."""
    subprocess.run(["git", "init", "-q", "--bare", folder], check=True)
    git = ["git", "--git-dir", folder, "--work-tree", project.root, "-c", "core.untrackedCache=true"]

    def take():
        for words in (["add", "-A"], ["write-tree"]):
            subprocess.run([*git, *words], cwd=project.root, check=True, capture_output=True)

    return take


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def run_call(ours, project):
    """A call that changes five files unforeseen. Returns its verdict's time, and how many were seen."""
    ids = {"sessionId": "s1", "callId": f"call-{next(_calls)}"}
    call = ids | {"tool": "bash", "cwd": str(project.root), "args": {"command": "cargo fmt"}}
    ours.hook.close()  # it may have timed out meanwhile
    ours.hook.call("/session", json.dumps({"sessionId": "s1", "state": "busy"}).encode())
    seconds = timed(lambda: ours.hook.call("/gate", json.dumps(call).encode()))
    for number in random.sample(range(10_000), 5):
        project.write(f"src/{number // 1000}/{number // 10}/{number}.ts", text())
    ours.hook.call("/result", json.dumps(ids | {"ok": True}).encode())
    return seconds, ours.app.get("/activity?session=s1&limit=1")["entries"][0]["changed"]


def warm_up(ours, project):
    """Returns the seconds until a call's changes are first seen."""
    began = time.perf_counter()
    while run_call(ours, project)[1] != 5:
        assert time.perf_counter() - began < 300
    return time.perf_counter() - began


def verdict_seconds(ours, project):
    time.sleep(0.6)  # a model takes longer, and calls in quick succession may share a walk
    seconds, changed = run_call(ours, project)
    assert changed == 5
    return seconds


def checkpoints(desktop):
    waits = []
    with scratch() as root:
        project = project_of(root / "project", 10_000)
        (shadow := shadow_git(project, root / "shadow"))()
        shadow_size = size_of(root / "shadow")
        (root / "sitecustomize.py").write_text(NO_WATCHER)
        for what, env, target in (("with", {}, 0.2), ("without", {"PYTHONPATH": str(root)}, 1.3)):
            with inbox_tray(desktop, env) as ours, bystander(ours.app, waits):
                warm_up(ours, project)
                size = size_of(ours.app.home / "copies")
                times = [(verdict_seconds(ours, project), timed(shadow)) for _ in range(ROUNDS)]
            yield ratio(
                f"A verdict {what} a watcher, against shadow git",
                *map(median, zip(*times, strict=True)),
                target,
            )
    yield ratio("Disk after the first checkpoint", size, shadow_size, 0.25, "MiB", 1 / MIB)
    yield Figure("Another agent's longest wait meanwhile", max(waits) * 1000, "ms", LONGEST_WAIT_MS)


def large_checkpoints(desktop):
    waits = []
    with scratch() as root, inbox_tray(desktop) as ours:
        small, large = project_of(root / "small", 10_000), project_of(root / "large", 100_000)
        warm_up(ours, small)
        before = memory(ours.pid)
        with bystander(ours.app, waits):
            first = warm_up(ours, large)
            times = [(verdict_seconds(ours, large), verdict_seconds(ours, small)) for _ in range(ROUNDS)]
        growth = memory(ours.pid) - before
    yield ratio("A verdict at 100,000 files, against 10,000", *map(median, zip(*times, strict=True)), 1.2)
    yield Figure("Memory for 100,000 files", growth / MIB, "MiB", 60, f"first checkpoint {first:.1f} s")
    yield Figure("Another agent's longest wait meanwhile", max(waits) * 1000, "ms", LONGEST_WAIT_MS)
