"""Which of a project's GitHub workflows publish or deploy, and on which pushes."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from inbox_tray.analysis import shell
from inbox_tray.analysis.shell.scripts.task_files import read_yaml
from inbox_tray.call import Script
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.outgoing import TAGS
from inbox_tray.disk.secrets import leaving_catalogue, text_of

_EXPRESSION = re.compile(r"\$\{\{.*?\}\}", re.DOTALL)
_MAY_SHIP = re.compile(r"deploy|publish|release|push|upload|apply|upgrade|sync|prod|\bup\b")
_SHIPPING_TASK = re.compile(
    r"(?:\b(?:run|make|just|task|yarn|pnpm) |[\w.]/)"
    r"(?:deploy|publish)(?:[:_-]prod\w*|\.\w+)?(?![\w:/-]|.*dry)"
)
_COMPARISON = re.compile(r"github\.(\w+) *([=!])= *'([^']*)'")
_FUNCTION = re.compile(r"(startsWith|contains)\( *github\.(\w+) *, *'([^']*)' *\)")
_GLOB = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "+": "+", "?": "?"}


class Workflow(NamedTuple):
    file: str
    table: Mapping[str, Any]

    @property
    def name(self) -> str:
        return str(self.table.get("name", ""))

    @property
    def triggers(self) -> Mapping[str, Any]:
        on = self.table.get("on")
        return on if isinstance(on, dict) else dict.fromkeys(_strings(on))


class Workflows:
    def __init__(self, root: Path, disk: Disk) -> None:
        self._disk = disk
        files = sorted(root.glob(".github/workflows/*.y*ml"))
        self.all = [Workflow(file.name, _parsed(text_of(file, disk))) for file in files]

    def shipping_on(self, ref: str, files: Callable[[], Sequence[str]]) -> Iterator[str]:
        """A row for each workflow that ships when this ref is pushed with these files changed."""
        kind, name = "tag" if ref.startswith(TAGS) else "branch", ref.split("/", 2)[-1]
        facts = {"ref": ref, "ref_name": name, "ref_type": kind, "event_name": "push"}
        started = [each for each in self.all if _starts(each, name, kind, files)]
        for each in self.all:
            after = _table(each.triggers.get("workflow_run"))
            follows = any(other.name in _strings(after.get("workflows")) for other in started)
            if each in started:
                yield from self.shipping(each, facts)
            elif follows and _admits(after, "branches", name):
                yield from self.shipping(each, {})

    def shipping(self, workflow: Workflow, facts: Mapping[str, str], *, nested: bool = False) -> list[str]:
        """The first step that ships, as a row. `facts` are what is known of the `github` context."""
        for job in map(_table, _table(workflow.table.get("jobs")).values()):
            if _holds(job.get("if"), facts) is False:
                continue
            for called in self.all:
                is_called = job.get("uses") == f"./.github/workflows/{called.file}"
                if is_called and not nested and (rows := self.shipping(called, facts, nested=True)):
                    return rows
            steps = job.get("steps")
            for step in map(_table, steps if isinstance(steps, list) else [job]):
                if _holds(step.get("if"), facts) is not False and (what := self._ships(step, facts)):
                    return [f".github/workflows/{workflow.file}: {what}"]
        return []

    def _ships(self, step: Mapping[str, Any], facts: Mapping[str, str]) -> str:
        action, given, known = (
            str(step.get("uses", "")).lower(),
            _table(step.get("with")),
            leaving_catalogue(),
        )
        if action.startswith("docker/build-push-action"):
            return action if _holds(given.get("push", False), facts) is not False else ""
        if any(re.match(each, action) for each in known["shipping_actions"]):
            is_trial = re.search("--snapshot|--dry-run", str(given)) or given.get("dry-run") is True
            return (
                "" if is_trial or re.match(known["reporting_actions"], action.partition("/")[2]) else action
            )
        text = _EXPRESSION.sub("value", str(step.get("run", "")))
        if not _MAY_SHIP.search(text):
            return ""
        for each in shell.read(Script(text, "bash"), Disk(self._disk.place, None))[0]:
            if each.effects & {"publishes", "deploys", "changes-other-machine"} or (
                "reads" not in each.effects and _SHIPPING_TASK.search(each.text)
            ):
                return each.text
        return ""


@lru_cache(maxsize=256)
def _parsed(text: str) -> Mapping[str, Any]:
    try:
        return read_yaml(text)
    except (ValueError, TypeError):  # a date that does not exist, or a table as a key
        return {}


def _starts(workflow: Workflow, name: str, kind: str, files: Callable[[], Sequence[str]]) -> bool:
    if "push" not in workflow.triggers:
        return False
    filters = _table(workflow.triggers["push"])
    own, named = "tags" if kind == "tag" else "branches", {key.removesuffix("-ignore") for key in filters}
    if (named & {"tags", "branches"} and own not in named) or not _admits(filters, own, name):
        return False
    if kind == "tag" or "paths" not in named or not (changed := files()):
        return True
    return any(_admits(filters, "paths", each) for each in changed)


def _admits(filters: Mapping[str, Any], key: str, name: str) -> bool:
    if key in filters:
        return _fits(_strings(filters[key]), name)
    return not _fits(_strings(filters.get(f"{key}-ignore")), name)


def _fits(patterns: Sequence[str], name: str) -> bool:
    """The last pattern that fits decides, and one with `!` says no."""
    for pattern in reversed(patterns):
        parts = re.findall(r"\*\*/?|\[[\w-]+\]|.", pattern.removeprefix("!"))
        regex = "".join(_GLOB.get(part) or (part if part[1:] else re.escape(part)) for part in parts)
        try:
            fits = bool(re.fullmatch(regex, name))
        except re.error:
            fits = fnmatchcase(name, pattern)
        if fits:
            return not pattern.startswith("!")
    return False


def _holds(condition: object, facts: Mapping[str, str]) -> bool | None:
    """Whether an `if` holds. None where the facts do not say."""
    text = str(condition).strip().removeprefix("${{").removesuffix("}}").strip()
    for operator, deciding in (("||", True), ("&&", False)):
        if (parts := _split(text, operator))[1:]:
            answers = {_holds(part, facts) for part in parts}
            return deciding if deciding in answers else None if None in answers else not deciding
    if text.startswith("!"):
        return None if (inner := _holds(text[1:], facts)) is None else not inner
    if text.startswith("(") and text.endswith(")"):
        return _holds(text[1:-1], facts)
    if (found := _COMPARISON.fullmatch(text)) and found[1] in facts:
        return (facts[found[1]] == found[3]) == (found[2] == "=")
    if (found := _FUNCTION.fullmatch(text)) and (value := facts.get(found[2])):
        return found[3] in value if found[1] == "contains" else value.startswith(found[3])
    return {"true": True, "false": False}.get(text.lower())


def _split(text: str, operator: str) -> list[str]:
    """At each operator outside brackets."""
    parts: list[str] = []
    for piece in text.split(operator):
        if parts and parts[-1].count("(") > parts[-1].count(")"):
            parts[-1] += operator + piece
        else:
            parts.append(piece)
    return parts


def _table(value: object) -> Mapping[str, Any]:
    return {str(key): each for key, each in value.items()} if isinstance(value, dict) else {}


def _strings(value: object) -> list[str]:
    return [str(each) for each in value] if isinstance(value, list) else [str(value)] if value else []
