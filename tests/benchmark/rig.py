"""The programs under measurement, and how two things are timed side by side."""

import http.client
import itertools
import json
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from types import SimpleNamespace
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil

from tests.support.app import CONTROL_TOKEN, RunningApp

_numbers = itertools.count()


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    target: float
    detail: str = ""


def ratio(what, ours, floor, target, unit="ms", scale=1000):
    return Figure(what, ours / floor, "×", target, f"{ours * scale:.3f} against {floor * scale:.3f} {unit}")


class Link:
    """A kept-alive connection."""

    def __init__(self, port, token):
        self._connection = http.client.HTTPConnection("127.0.0.1", port)
        self._headers = {"Authorization": f"Bearer {token}"}

    def send(self, route, body=None):
        self._connection.request(
            "POST" if body else "GET", f"/api/dsh-approval-inbox{route}", body, self._headers
        )

    def receive(self):
        response = self._connection.getresponse()
        assert response.status == 200, response.read()
        return response.read()

    def call(self, route, body=None):
        self.send(route, body)
        return self.receive()

    def close(self):
        self._connection.close()


def gate_body(command, session="s1", cwd="/home/dev/app"):
    call = {"sessionId": session, "tool": "bash", "cwd": str(cwd)}
    return json.dumps(call | {"args": {"command": command, "description": "Check the work"}}).encode()


def passing(session="s1"):
    """Three commands, each of them new."""
    n = next(_numbers)
    return gate_body(f"git diff --stat HEAD~{n} && npm test -- --grep 'case {n}' | tail -n {n}", session)


def passing_without_disk(session="s1"):
    """`npm test` makes the gate look for a package script. Nothing in this line does."""
    n = next(_numbers)
    return gate_body(f"git diff --stat HEAD~{n} && pytest -k 'case {n}' | tail -n {n}", session)


def risky(session="s1"):
    return gate_body(f"rm -rf build/{next(_numbers)}", session)


def medians(variants, rounds, batch=1):
    """Each variant is (make an argument, the call to time). They take turns, so all meet the same load."""
    samples = [[] for _ in variants]
    for _ in range(rounds):
        for (prepare, call), times in zip(variants, samples, strict=True):
            for argument in [prepare() for _ in range(batch)]:
                began = time.perf_counter()
                call(argument)
                times.append(time.perf_counter() - began)
    return [median(times) for times in samples]


def memory(pid):
    process = psutil.Process(pid)
    return sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))


@contextmanager
def scratch():
    """In the working folder, since a temp folder may be in memory, where a commit costs nothing."""
    with tempfile.TemporaryDirectory(dir=Path.cwd(), prefix=".benchmark-") as folder:
        yield Path(folder)


@contextmanager
def bare_stack(desktop):
    with scratch() as root:
        env, began = RunningApp(root, env=desktop.env).env, time.perf_counter()
        script = Path(__file__).with_name("bare.py")
        with subprocess.Popen([sys.executable, "-P", script], env=env, stdout=subprocess.PIPE) as child:
            try:
                with closing(Link(int(child.stdout.readline()), "")) as link:
                    link.call("/gate", passing())
                    yield SimpleNamespace(pid=child.pid, hook=link, start=time.perf_counter() - began)
            finally:
                child.terminate()


@contextmanager
def inbox_tray(desktop, env=()):
    """With its tray icon, its default settings and its window closed."""
    with scratch() as root:
        app = RunningApp(root, arguments=(), env=desktop.env | dict(env), settings={"peak": {}})
        began = time.perf_counter()
        app.launch(subprocess.DEVNULL)
        try:
            while not (app.home / "endpoint.json").exists():
                assert app.process.poll() is None
                time.sleep(0.002)
            port = urlsplit(app.endpoint["url"]).port
            with (
                closing(Link(port, app.endpoint["token"])) as hook,
                closing(Link(port, CONTROL_TOKEN)) as control,
            ):
                start = time.perf_counter() - began
                hook.call("/gate", passing())
                answered = time.perf_counter() - began
                yield SimpleNamespace(
                    pid=app.process.pid, app=app, hook=hook, control=control, listening=start, start=answered
                )
        finally:
            app.stop()
