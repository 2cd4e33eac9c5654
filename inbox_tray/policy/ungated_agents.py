"""Commands that start an agent with its gate off, or leave the shell set up to."""

import re
from collections.abc import Iterable, Sequence

from inbox_tray.agents.switches import Switches
from inbox_tray.analysis.analyze import Analysis
from inbox_tray.step import Step

_ONLY_SHOWS = {"--version", "--help", "-h"}
_USER_HOME = ("HOME", "USERPROFILE", "XDG_CONFIG_HOME")
_SETTER = r"(?:(?:export|declare|typeset|setx?|setenv|launchctl setenv)(?: +-\w+)* +\"?|\$env:)"
_NOT_OFF = r"""(?![\s'"]*+(?:0|false|no|off)\b|['"]{2}|[\s;&]|$)"""
_WORD = re.compile(r"""[^\s'"]+""")


class UngatedAgents:
    def __init__(self, switches: Iterable[Switches]) -> None:
        self._by_program = {program: each for each in switches for program in each.programs}
        variables = "|".join({name for each in self._by_program.values() for name in each.variables})
        homes = "|".join({name for each in self._by_program.values() for name in each.homes})
        self._names_a_variable = re.compile(variables)
        self._exports = re.compile(rf"{_SETTER}?(?:\w+=\S*+ +)*?(?:{variables})(?: = |[= ]){_NOT_OFF}")
        self._sets_for_good = re.compile(rf"\b(?:{variables}|{homes})(?: = |[= ]){_NOT_OFF}")

    def catches(self, step: Step, analysis: Analysis) -> bool:
        if self._names_a_variable.search(step.text) and self._exports.match(step.text):
            return True  # the agent may be started by a script, or by a later call in the same shell
        switches, arguments = self._started(step.argv)
        if switches is None or not _ONLY_SHOWS.isdisjoint(arguments):
            return False
        names = "|".join((*switches.variables, *switches.homes, *_USER_HOME))
        assignment = re.compile(rf"\b(?:{names})(?: = |=){_NOT_OFF}")
        texts = (analysis.text, *(each.text for each in analysis.steps if each.via))
        return switches.are_among(arguments) or any(map(assignment.search, texts))

    def in_start_up_file(self, text: str) -> set[str]:
        """The lines of a shell's start-up file that set a switch, or make an alias with one."""
        lines = (line.strip() for line in text.splitlines() if not line.lstrip().startswith("#"))
        return {line for line in lines if self._sets_for_good.search(line) or self._has_switch(line)}

    def _has_switch(self, line: str) -> bool:
        words = _WORD.findall(line)
        programs = self._by_program.keys() & {word.rpartition("/")[2] for word in words}
        return any(self._by_program[program].are_among(words) for program in programs)

    def _started(self, argv: Sequence[str]) -> tuple[Switches | None, Sequence[str]]:
        if argv and argv[0] in self._by_program:
            return self._by_program[argv[0]], argv[1:]
        if len(argv) > 1 and argv[0] in ("node", "bun") and "node_modules" in argv[1]:
            named = (self._by_program.get(part) for part in re.split(r"[\\/]", argv[1]))
            return next(filter(None, named), None), argv[2:]
        return None, ()
