from contextlib import closing

import pytest

from tests.support.hooked.claude_code import ClaudeCodeRig


@pytest.fixture
def rig(app):
    with closing(ClaudeCodeRig(app)) as rig:
        rig.connect()
        yield rig
