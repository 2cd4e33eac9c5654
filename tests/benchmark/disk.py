"""Verdicts that look at the disk: in a large project, and with a git that hangs."""

import json
import os
import subprocess
import time
from statistics import median

from tests.benchmark.load import LONGEST_WAIT_MS, bystander
from tests.benchmark.rig import Figure, gate_body, inbox_tray, medians, ratio, scratch
from tests.support.project import Project


def large_project(root):
    project = Project(root)
    project.write(".gitignore", "node_modules/\ndist/\n")
    project.write("package.json", '{"scripts": {"build": "rm -rf dist && tsc"}}')
    for number in range(10_000):
        project.write(f"src/{number // 50}/{number}.ts", f"export const value = {number}\n")
    time.sleep(1)  # git distrusts the dates of files that are as new as its index
    project.init()
    for number in range(50_000):
        project.write(f"node_modules/{number // 25}/{number}.js")
    for number in range(500):
        project.write(f"dist/{number}.js")
    return project


def disk(desktop):
    with scratch() as root, inbox_tray(desktop) as ours:
        project = large_project(root / "project")
        ours.hook.close()  # it may have timed out meanwhile

        def status(_):
            subprocess.run(["git", "status"], cwd=project.root, check=True, capture_output=True)

        def judge(line):
            assert (
                json.loads(ours.hook.call("/gate", gate_body(line, cwd=project.root)))["decision"] == "pass"
            )

        lines = ["rm -rf node_modules", "npm run build", "git checkout -- src/1", "git reset --hard"]
        floor, *times = medians([(str, status), *((line.__str__, judge) for line in lines)], 30)
    for line, each in zip(lines, times, strict=True):
        yield ratio(f"`{line}`, against `git status`", each, floor, 2)


def hung_git(desktop):
    """Git waits for ever on an index that is a pipe."""
    waits, times = [], []
    with scratch() as root, inbox_tray(desktop) as ours:
        project = Project(root / "project")
        project.init()
        (project.root / ".git" / "index").unlink()
        os.mkfifo(project.root / ".git" / "index")
        with bystander(ours.app, waits):
            for number in range(3):
                body, began = gate_body("git reset --hard", f"s{number}", project.root), time.perf_counter()
                assert json.loads(ours.hook.call("/gate", body))["decision"] == "defer"
                times.append(time.perf_counter() - began)
    yield Figure("Queueing a call while git hangs", median(times), "s", 3)
    yield Figure("Another agent's longest wait meanwhile", max(waits) * 1000, "ms", LONGEST_WAIT_MS)
