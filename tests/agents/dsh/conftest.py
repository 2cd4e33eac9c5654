"""The tests of a module share one app and one `dsh web`, and each has sessions of its own."""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.app import RunningApp
from tests.support.dsh import Harness

NEIGHBOUR = Path(__file__).with_name("neighbour.mjs")
# Saved as Notepad saves it, so that every test boots on a patch that `connect` had to edit with care.
USERS_PATCH = f"""\
\ufeff# 我的插件
- insert:
    - id: neighbour
      name: {json.dumps(NEIGHBOUR.as_uri())}
      disabled: !!js 1 > 2
- id: subagent
  config: {{maxDepth: 2}}
- id: approval  # full access has no prompts by default, and a machine with no sandbox needs full access
  config:
    policy: !!js process.env.APPROVAL_POLICY ?? 'ask'
"""


@contextmanager
def connected(root):
    app = RunningApp(root, env={"DSH_HOME": str(root / "深度 求索")})
    with app, Harness(app, root) as harness:
        harness.home.mkdir(exist_ok=True)
        (harness.home / "cordis.patch.yml").write_text(USERS_PATCH, encoding="utf-8", newline="\r\n")
        harness.connect()
        yield harness


@pytest.fixture(scope="module")
def harness(tmp_path_factory):
    with connected(tmp_path_factory.mktemp("dsh") / "用户 files") as harness:
        yield harness


@pytest.fixture(scope="module")
def web(harness):
    return harness.web()


@pytest.fixture
def app(harness):
    """The shared app. It is running again, with its settings as they were, for the next test."""
    app = harness.app
    settings = app.get("/state")["config"]
    yield app
    if app.process.poll() is not None:
        app.start()
    app.post("/config", settings)


@pytest.fixture
def session(app, web):
    return web.session()


@pytest.fixture
def alone(tmp_path):
    with connected(tmp_path) as harness:
        yield harness
