"""Where each risky step of a call aims, and what it names there. Only a call that may be queued is asked."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.analysis.shell.destinations import Destination, destinations_of, masked
from inbox_tray.analysis.shell.destinations.facts import table
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import CannotTell
from inbox_tray.disk.remotes import named_updates
from inbox_tray.effects import risky
from inbox_tray.step import GitCommand, Step
from inbox_tray.support.masking import mask
from inbox_tray.support.text import one_line

_PRODUCTION = re.compile(
    r"(?<![a-z])(?<!non[-_])(?<!pre[-_])(?:prod(?:uction|db)?|prd|live)(?![a-z])", re.IGNORECASE
)
_SCHEME_AND_LOGIN = re.compile(r"^(?:[\w+:]+://)?(?:[^@/]*@)?")
_LONGEST_NAME = 120
_LONGEST_LINE = 4000
_MOST_STEPS = 50

Facts = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Aim:
    """Its field names are stored with items."""

    step: int
    """The index of its step."""
    target: str = ""
    """The cluster, host, database, account or branch."""
    stated: str = ""
    """The target as far as the call's own text gives it, with nothing from a file."""
    act: str = ""
    """What is done to `thing`: a key of `present.titles.ACTS`."""
    thing: str = ""
    repository: str = ""
    """The address of the remote, where the target is a branch."""

    @property
    def is_production(self) -> bool:
        return bool(_PRODUCTION.search(f"{self.target} {self.thing}"))

    def without_file_text(self) -> "Aim":
        is_read = self.act == "publish"
        return Aim(self.step, self.stated, self.stated, *(() if is_read else (self.act, self.thing)))


def target_of(aims: Iterable[Aim]) -> str:
    return ", ".join(dict.fromkeys(aim.target for aim in aims if aim.target))


def aims_of(analysis: Analysis, disk: Disk) -> tuple[Aim, ...]:
    steps, found = analysis.steps, defaultdict(list)
    for each in destinations_of(analysis.invocations, steps, disk):
        found[each.argv, False].append(each)
        for argv in each.carried:
            found[argv, True].append(each)
    has_risk = any(step.effects & risky() for step in steps)
    aims, outer = list[Aim](), Aim(0)
    for at, step in enumerate(steps):
        is_wanted = not has_risk or bool(step.effects & risky() and (step.remote or step.effects_elsewhere))
        destinations = found[step.argv, step.remote]
        if not destinations and (step.remote or step.via[:1] == (analysis.call.tool,)):
            # It goes where the step that carries it goes. Inside a script, that step may not have been kept.
            is_carried = not (step.remote and step.via)
            own = [replace(outer, step=at, act="", thing="") if is_carried else Aim(at)]
        elif step.git and step.git.name == "push" and not step.remote:
            own = [_of_push(at, step.git, disk, analysis.text)] if is_wanted else []
        else:
            facts = [_facts(each, analysis.text) for each in destinations] or [_given(step, analysis)]
            own = [Aim(at, _name(every), _name(stated), *_package(every)) for every, stated in facts]
            outer = outer if step.remote else own[-1]
        if is_wanted and len(aims) < _MOST_STEPS:
            act, thing = _named_in(step)
            aims += (replace(aim, act=act, thing=thing) if act else aim for aim in own)
    return tuple(aim for aim in dict.fromkeys(aims) if aim.target or aim.act)


def _facts(found: Destination, line: str) -> tuple[Facts, Facts]:
    """All of them, and those that the line itself states."""
    every = {fact.kind: fact.value for fact in found.facts}
    stated = {fact.kind: fact.value for fact in found.facts if not fact.file and fact.value in line}
    if found.alias:
        every["alias"] = found.alias
        stated |= {"alias": found.alias} if found.alias in line else {}
    return every, stated


def _given(step: Step, analysis: Analysis) -> tuple[Facts, Facts]:
    """Where the table knows nothing of a program or a tool, its options go by their usual names."""
    if step.argv:
        words = step.argv[1:100] if step.effects_elsewhere else ()
        if step.program in ("gh", "glab"):
            words = tuple("--repo" if word == "-R" else word for word in words)
        given = {
            name: value or following
            for word, following in zip(words, (*words[1:], ""), strict=False)
            if word.startswith("--")
            for name, _, value in [word.partition("=")]
        }
        given |= {"environment": "production"} if given.keys() & {"--prod", "--production"} else {}
    else:
        given = {name: value for name, value in analysis.call.args.items() if isinstance(value, str)}
    usual = {name: kind for kind, names in table()["usual-names"].items() for name in names.split()}
    facts = {
        kind: value
        for name, value in given.items()
        if (kind := usual.get(re.sub(r"[-_]", "", name.lower()))) and re.fullmatch(r"\w\S{0,300}", value)
    }
    return facts, {kind: value for kind, value in facts.items() if value in analysis.text}


def _name(facts: Facts) -> str:
    """The most telling fact. Another is added where it alone shows that this is production."""
    names = {kind: _plain(facts[kind]) for kind in table()["target"].split() if kind in facts}
    if "host" in names and "database" in names:
        names["host"] += f"/{names.pop('database')}"
    first, *others = [name for name in names.values() if name] or [""]
    if not _PRODUCTION.search(first) and (sign := next(filter(_PRODUCTION.search, others), None)):
        return f"{first} ({sign})"
    return first


def _plain(value: str) -> str:
    place = _SCHEME_AND_LOGIN.sub("", masked(value[:_LONGEST_LINE]))
    return one_line(mask(place.strip("*").rstrip("/")), _LONGEST_NAME)


def _package(facts: Facts) -> tuple[str, ...]:
    named = [facts[kind] for kind in ("package", "version", "image") if kind in facts]
    return ("publish", one_line(mask(" ".join(named)), _LONGEST_NAME)) if named else ()


def _named_in(step: Step) -> tuple[str, str]:
    line = " ".join(step.argv) if step.argv[1:] else step.text
    if len(line) > _LONGEST_LINE:
        return "", ""
    found = list(_things(re.sub(table()["between-names"], "", line)))
    if len({act for act, _ in found}) != 1:  # a title for one act would hide the others
        return "", ""
    return found[0][0], one_line(mask(", ".join(dict.fromkeys(name for _, name in found))), _LONGEST_NAME)


def _things(line: str) -> Iterator[tuple[str, str]]:
    for act, patterns in table()["things"].items():
        for pattern in patterns:
            for found in re.finditer(pattern, line, re.IGNORECASE):
                yield act, " ".join(filter(None, found.groups())).replace('"', "").replace("`", "")


def _of_push(at: int, command: GitCommand, disk: Disk, line: str) -> Aim:
    remote, *specs = [*command.words, *command.paths] or [""]
    named = [spec.rpartition(":")[2].lstrip("+").removeprefix("refs/heads/") for spec in specs]
    stated = _branches(remote, [name for name in named if name not in ("HEAD", "@") and name in line])
    aim = Aim(at, stated, stated if remote in line else "")
    with suppress(CannotTell, OSError):
        git = disk.git_for(command)
        remote, updates = named_updates(command, git)
        address = masked(git.settings.get(f"remote.{remote}.url", remote))
        if ":" not in address:
            address = disk.place.resolve(address, command.folder)
        aim = replace(aim, target=_branches(remote, [each.branch for each in updates]), repository=address)
    return aim


def _branches(remote: str, names: Sequence[str]) -> str:
    return one_line(", ".join(f"{_plain(remote)}/{name}" for name in names), _LONGEST_NAME)
