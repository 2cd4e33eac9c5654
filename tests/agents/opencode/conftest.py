from contextlib import closing

import pytest

from tests.support.opencode import OpenCodeRig


@pytest.fixture
def rig(app):
    with closing(OpenCodeRig(app)) as rig:
        rig.connect()
        yield rig
