"""The recipes that `make` would run for some targets, with their prerequisites first."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from functools import cache

from inbox_tray.analysis.shell.scripts.source import Launch, Source
from inbox_tray.analysis.shell.words import TooMuch, Word

_VALUES = "-C --directory -f --file --makefile -I -o -W"
_ONLY_LOOKS = ("-n", "--dry-run", "--just-print", "-q", "--question", "--version", "--help", "-h", "-v")
_ASSIGNMENT = re.compile(r"(?:(?:export|override) +)*([\w.-]+)\s*([:?+!]{0,2})=\s*(.*)")
_RULE = re.compile(r"([^:#=\t][^:#=]*+)::?(?!=)([^;#=]*)(?:;(.*)|#.*)?$")
_REFERENCE = re.compile(r"\$(?:\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)|\{([^{}]*)\}|(.))")
_CONDITION = re.compile(r"\s*(ifn?eq|ifn?def|else|endif)\b([^#]*)")
_INCLUDE = re.compile(r"^[-s]?include +([^#\n]+)", re.MULTILINE)
# With any of these, make may run more than the recipes that are read here.
_NOT_FOLLOWED = re.compile(
    r"\$[({](?:shell|eval|file|guile)\b|!=|%|^\s*(?:[-s]?include|define|export|load|SHELL|MAKEFLAGS)\b"
    r"|^\.(?!PHONY|SILENT|DEFAULT_GOAL|DELETE_ON_ERROR)|^[^\t#:=\n]+:[^=\n]+=",
    re.MULTILINE,
)
_LEADING_REFERENCE = re.compile(r"[\t @+-]*" + _REFERENCE.pattern)
_QUIET_PREFIX = re.compile(r"[@ ]*|\$\(if (?:[^(),]|\((?:[^()]|\([^()]*\))*\))*(?:,[@ ]*){1,2}\)")
_PLAIN_OPTIONS = frozenset({"-C", "--directory", "-s", "--silent", "-j", "--jobs", "-k"})
_MOST_INCLUDED = 20
_UNKNOWN = "${_}"
_DEEPEST = 8
_LONGEST = 20_000
_MOST_WORK = 5_000_000
"""In characters. Variables that name each other many times would expand without end."""


@dataclass
class _Makefile:
    variables: dict[str, str]
    needs: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    recipes: dict[str, list[tuple[str, bool | None]]] = field(default_factory=lambda: defaultdict(list))
    """Each line, and whether the conditions around it hold. None where that is not known."""
    fixed: Container[str] = ()
    """The variables that the command line sets, which win over the file's."""
    only_quiets: dict[str, bool] = field(default_factory=dict)
    """Whether a variable is `@` or nothing, whichever of its assignments holds."""
    one_shell: bool = False
    work: int = 0

    def read(self, text: str) -> None:
        targets: list[str] = []
        conditions: list[bool | None] = []
        for line in re.sub(r"(?ms)^define .*?(?:^endef|\Z)", "", text).replace("\\\n", " ").split("\n"):
            holds = False if False in conditions else None if None in conditions else True
            if line.startswith("\t") and targets:
                self._count(10 * len(targets))
                for target in targets:
                    self.recipes[target].append((line, holds))
            elif found := _CONDITION.match(line[:_LONGEST]):
                self._follow(conditions, *found.groups())
            elif found := _ASSIGNMENT.match(line.strip().partition(" #")[0]):
                name, operator, value = found.groups()
                is_prefix = operator != "!" and bool(_QUIET_PREFIX.fullmatch(value[:_LONGEST]))
                was_prefix = self.only_quiets.get(name, name not in self.variables)
                self.only_quiets[name] = is_prefix and was_prefix
                if holds is None or operator == "!":
                    value = _UNKNOWN.replace("$", "$$")
                if (
                    holds is not False
                    and name not in self.fixed
                    and (operator != "?" or name not in self.variables)
                ):
                    self.variables[name] = (
                        f"{self.variables.get(name, '')} {value}"[:_LONGEST] if operator == "+" else value
                    )
            elif found := _RULE.match(line[:_LONGEST]):
                targets = self.expand(found[1]).split()
                self.one_shell |= ".ONESHELL" in targets
                for target in targets:
                    self.needs[target] += self.expand(found[2]).split()
                    self.recipes[target] += [(found[3], holds)] if found[3] else []

    def _follow(self, conditions: list[bool | None], word: str, rest: str) -> None:
        self._count(10 * len(conditions))
        if word in ("else", "endif"):
            held = conditions.pop() if conditions else None
            # With `else ifeq`, a later `else` would depend on both conditions.
            conditions += [] if word == "endif" else [None if held is None or rest.strip() else not held]
            return
        tested = self.expand(f"$({rest.strip()})" if word.endswith("def") else rest.strip())
        unset = re.sub(r"\$\{(?!_\})\w+\}", "", tested)
        sides = [unset, ""] if word.endswith("def") else unset.removeprefix("(").removesuffix(")").split(",")
        is_known = "$" not in unset and len(sides) == 2
        conditions.append(
            (sides[0].strip() == sides[1].strip()) is (word in ("ifeq", "ifndef")) if is_known else None
        )

    def expand(self, text: str) -> str:
        @cache
        def value(name: str, depth: int) -> str:
            if name == "$":
                return name
            if "$" in name and " " not in name and depth < _DEEPEST:  # as in `$(quiet_$(V))`
                name = re.sub(r"\$\{(?!_\})\w+\}", "", fill(name, depth + 1))
                name = name if name in self.variables else "_"
            if name in self.variables and depth < _DEEPEST:
                return fill(self.variables[name], depth + 1)
            return f"${{{name}}}" if name.isidentifier() else _UNKNOWN

        def fill(text: str, depth: int) -> str:
            if len(text) < _LONGEST:
                text = _REFERENCE.sub(lambda found: counted(value(found[found.lastindex or 0], depth)), text)
            return counted(text) if len(text) < _LONGEST else _UNKNOWN

        def counted(text: str) -> str:
            self._count(10 + len(text))
            return text

        return fill(text, 0) if "$" in text or len(text) >= _LONGEST else counted(text)

    def _count(self, work: int) -> None:
        self.work += work
        if self.work > _MOST_WORK:
            raise TooMuch

    def in_order(self, goals: list[str], seen: set[str]) -> Iterator[str]:
        for goal in goals:
            if goal not in seen:
                seen.add(goal)
                yield from self.in_order(self.needs.get(goal, []), seen)
                yield goal

    def _without_prefix(self, line: str) -> str:
        """A leading variable or `$(if …)` that can only be `@` or nothing is no part of the command."""
        if not (first := _LEADING_REFERENCE.match(line[:_LONGEST])):
            return line
        name = first[first.lastindex or 0]
        is_prefix = self.only_quiets.get(name) or _QUIET_PREFIX.fullmatch(f"$({name})")
        return line[first.end() :] if is_prefix else line

    def script(self, target: str) -> str:
        self.variables["@"] = target
        lines = []
        for written, holds in self.recipes.get(target, ()):
            line = self.expand(self._without_prefix(written)).lstrip("\t @-+")
            if line and not line.startswith("#"):
                line = line if self.one_shell else f"({line}\n)"
                condition = "false" if holds is False else f'[ -n "{_UNKNOWN}" ]'
                lines.append(line if holds else f"if {condition}; then {line}\nfi")
        return "\n".join(lines)


def sources(launch: Launch) -> Iterator[Source]:
    arguments = launch.arguments(_VALUES)
    folder = launch.folder(arguments, "-C --directory")
    given = [word for name in ("-f", "--file", "--makefile") for _, word in arguments.options.get(name, ())]
    if not folder or not arguments.options.keys().isdisjoint(_ONLY_LOOKS):
        return
    paths = (
        launch.path(word, folder) for word in given or map(Word, ("GNUmakefile", "makefile", "Makefile"))
    )
    if not (path := next((each for each in paths if launch.files.read(each) is not None), "")):
        return
    words = [
        word.text if word.known else word.text.partition("=")[0] + "=$${_}" for _, word in arguments.operands
    ]
    fixed = dict(word.split("=", 1) for word in words if "=" in word)
    inherited = {
        name: word.text if word.known else "$${_}"
        for name, word in launch.variables.items()
        if name.isidentifier()
    }
    makefile = _Makefile({"MAKE": "make", "RM": "rm -f", **inherited, "CURDIR": folder, **fixed}, fixed=fixed)
    text = launch.files.read(path) or ""
    makefile.read(text)
    for name in makefile.expand(" ".join(_INCLUDE.findall(text))).split()[:_MOST_INCLUDED]:
        included = launch.path(Word(name), folder)
        if "\n\t" in (more := launch.files.read(included) or ""):
            makefile.read(more)
            # The recipes are only as trusted as the least trusted file that holds any.
            path = path if launch.files.is_committed(included) else included
    first = [name for name in makefile.needs if not name.startswith(".") and "%" not in name][:1]
    goals = [word for word in words if "=" not in word and not word.isdecimal()]
    goals = goals or makefile.variables.get(".DEFAULT_GOAL", "").split() or first
    targets = list(makefile.in_order(goals, set()))
    whole = (
        arguments.options.keys() <= _PLAIN_OPTIONS
        and not any("=" in word for word in words)
        and not _NOT_FOLLOWED.search(text)
        and all(each in makefile.needs or launch.files.is_file(f"{folder}/{each}") for each in targets)
    )
    for target in targets:
        if text := makefile.script(target):
            yield Source(path, target, text, "bash", Word(folder), whole=whole)
