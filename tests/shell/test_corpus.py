"""Every labelled command gets its label from the whole gate, with the factory rules."""

from contextlib import closing
from pathlib import Path

import pytest

from inbox_tray.inbox import Inbox
from inbox_tray.support.paths import Paths
from tests.shell.score import CORPUS, cases, mistakes


@pytest.mark.parametrize("path", CORPUS, ids=lambda path: path.stem)
def test_corpus(path, tmp_path, clock, unhurried):
    found = list(cases(path))
    assert {case.expected for case in found} == {"defer", "pass"}
    with closing(Inbox(Paths(Path("/home/dev"), tmp_path, tmp_path), clock, str)) as inbox:
        assert mistakes(inbox, found) == []
