import pytest

from tests.support.opencode_stalls import StallTests

pytestmark = pytest.mark.agent


class TestStalls(StallTests):
    pass
