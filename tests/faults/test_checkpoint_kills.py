"""`kill -9` at random moments of a checkpoint and of a rollback. `KILL_ROUNDS=100` asks for more of them."""

import http.client
import os
import random
import shutil
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress

from tests.support.app import RunningApp
from tests.support.project import Project, folder
from tests.support.wait import until

__all__ = ["folder"]

ROUNDS = int(os.environ.get("KILL_ROUNDS", "2"))
STAGES = ("checkpoint before", "checkpoint after", "rollback")


class Killer:
    def __init__(self, app, dice):
        self._app, self._dice = app, dice
        self._seconds = {}
        self.cut_short = Counter()

    def during(self, stage, work):
        """Returns whether the work was answered. A stage's first turn only shows how long it takes."""
        started, moment = time.monotonic(), self._dice.random()
        with ThreadPoolExecutor() as pool:
            job = pool.submit(work)
            wait([job], self._seconds[stage] * moment if stage in self._seconds else None)
            took = time.monotonic() - started
            self._app.kill()
        self._app.start()
        with suppress(OSError, http.client.HTTPException):
            job.result()
            self._seconds[stage] = took
            return True
        self._seconds[stage] *= 1.1  # so that the kills go on reaching its end
        self.cut_short[stage] += 1
        return False


def scribble(project, dice):
    for number in dice.sample(range(60), 30):
        project.write(f"work/{number % 6}/{number}", dice.randbytes(2000))
    for name, size in ((".env", 20), ("README", 20), ("data.bin", 1_000_000)):
        project.write(name, dice.randbytes(size))


def wreck(project, dice):
    scribble(project, dice)
    shutil.rmtree(dice.choice(sorted(project.root.glob("work/*"))))
    project.write("made/deep/file", dice.randbytes(20))
    project.git("add", "README")
    project.git("commit", "-m", "By the agent")


def contents(project):
    return {name: (project.root / name).read_bytes() for name in project.files()}


def state(project):
    return contents(project), project.git("rev-parse", "HEAD"), project.git("ls-files", "--stage")


def play_round(app, project, killer, dice, session):
    def begin(call_id):
        verdict = app.gate("./generate", cwd=str(project.root), sessionId=session, callId=call_id)
        assert verdict["decision"] == "pass"

    def entries():
        return app.get(f"/activity?session={session}")["entries"]

    def end():
        app.post("/result", {"sessionId": session, "callId": "run", "ok": True})
        entries()

    scribble(project, dice)
    before = state(project)
    killer.during("checkpoint before", lambda: begin("never run"))
    assert not any(each["undo"] for each in entries())
    begin("run")
    wreck(project, dice)
    after = contents(project)

    killer.during("checkpoint after", end)
    (entry,) = until(lambda: [each for each in entries() if each["undo"] and each["changed"]], "its changes")
    asked = {"entry": entry["id"]}

    is_done = killer.during("rollback", lambda: app.post("/rollback", asked))
    for name, content in contents(project).items():
        assert content in (before[0].get(name), after.get(name)) or name.endswith("-restoring"), name
    status, reply = app.request("POST", "/rollback", asked)
    if status == 200:
        assert (is_done, reply["leftAlone"], reply["missing"]) == (False, [], [])
    else:
        assert "nothing to roll back" in reply["error"]
    assert state(project) == before
    assert app.get("/state")["alerts"] == []


def test_whenever_the_app_is_killed_the_session_can_still_be_rolled_back(folder, tmp_path):
    dice = random.Random(os.environ.get("KILL_SEED", "7"))
    project = Project(tmp_path / "user" / "site").init()
    with RunningApp(tmp_path) as app:
        killer = Killer(app, dice)
        for number in range(20 + 3 * ROUNDS):
            play_round(app, project, killer, dice, f"s{number}")
            print(number, dict(killer.cut_short))
            if min(killer.cut_short[each] for each in STAGES) >= ROUNDS:
                break
    assert min(killer.cut_short[each] for each in STAGES) >= ROUNDS
    project.git("fsck", "--strict")
    with closing(sqlite3.connect(app.home / "copies" / "copies.db")) as store:
        assert store.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
