"""How the installed version of an agent stands to those that the tests run."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from inbox_tray.agents.programs import find_program, version_of
from inbox_tray.support.paths import Paths
from inbox_tray.support.text import Text


class Support(Enum):
    TESTED = auto()
    NEWER = auto()
    OLDER = auto()
    BROKEN = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class Version:
    support: Support
    text: Text
    fix: Text | None = None


@dataclass(frozen=True)
class Versions:
    """An agent declares these, and `connect` and `doctor` do the rest."""

    program: str
    tested: tuple[str, ...]
    """Oldest first, and one for each major version."""
    broken_before: str | None = None

    def installed(self, paths: Paths) -> Version:
        """It may block the first time that it meets a program."""
        program = find_program(self.program, paths)
        if number := program and version_of(program, paths):
            return self.judge(number)
        unknown = Text(
            "Its version is not known, since “{command}” gives none. Tested: {tested}.",
            command=f"{self.program} --version",
            tested=", ".join(self.tested),
        )
        return Version(Support.UNKNOWN, unknown)

    def judge(self, number: str) -> Version:
        found = _order(number)
        if self.broken_before and found[0] < _order(self.broken_before)[0]:
            broken = Text("Version {number} is known not to work with Inbox Tray.", number=number)
            return Version(Support.BROKEN, broken, Text("Upgrade it to {tested}.", tested=self.tested[-1]))
        major = found[0][0]
        tested = next((each for each in self.tested if _order(each)[0][0] >= major), self.tested[-1])
        if found == _order(tested):
            return Version(Support.TESTED, Text("Version {number} is tested.", number=number))
        if found > _order(tested):
            newer = Text("Version {number} is newer than the tested {tested}.", number=number, tested=tested)
            return Version(Support.NEWER, newer)
        older = Text("Version {number} is older than the tested {tested}.", number=number, tested=tested)
        return Version(Support.OLDER, older)


def _order(number: str) -> tuple[tuple[int, ...], bool, str, tuple[int, ...]]:
    """A release comes after its previews. `0.2.1-rc.2` and `0.2.1rc2` are the same."""
    numbers, stage = tuple(map(int, re.findall(r"\d+", number))), "".join(re.findall("[a-z]", number))
    return numbers[:3], not stage, stage, numbers[3:]
