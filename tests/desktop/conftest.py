from contextlib import ExitStack

import pytest

from tests.support.app import RunningApp
from tests.support.desktop import PrivateDesktop


@pytest.fixture
def start(tmp_path):
    """A private desktop with these services, and the real app on it."""
    with ExitStack() as stack:

        def start(*, first_run=False, **services):
            desktop = stack.enter_context(PrivateDesktop(**services))
            app = RunningApp(tmp_path, arguments=(), env=desktop.env)
            if first_run:
                (app.home / "config.json").unlink()
            return desktop, stack.enter_context(app)

        yield start
