"""Every labelled command gets its label from the whole gate, with the factory rules."""

from contextlib import closing
from pathlib import Path

import pytest

from inbox_tray.support.paths import Paths
from tests.shell.score import CORPUS, cases, mistakes
from tests.support.inbox import Inbox


class PosixHome(type(Path())):
    """The commands were labelled for such a home, whatever system runs the test."""

    def __str__(self):
        return super().__str__().replace("\\", "/")


@pytest.mark.parametrize("path", CORPUS, ids=lambda path: path.stem)
def test_corpus(path, tmp_path, clock, unhurried):
    found = list(cases(path))
    assert {case.expected for case in found} == {"defer", "pass"}
    with closing(Inbox(Paths(PosixHome("/home/dev"), tmp_path, tmp_path), clock, str)) as inbox:
        assert mistakes(inbox, found) == []
