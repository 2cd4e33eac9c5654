"""Removing a container, database or cluster is routine if this line or session made it.

Most commands that make one fail on a name that is taken. So it is enough to know that the command worked.
Where that is not known, or it takes up an existing one, the name must also say that the thing is for a trial.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from inbox_tray.analysis.impact import Resources
from inbox_tray.analysis.shell.model import Invocation
from inbox_tray.step import Runs, Step

_NAME = r"(?P<names>[^\s-]\S*)"
_NAMES = r"(?P<names>[^\s-]\S*(?: [^\s-]\S*)*)"
_ENGINE = r"(?P<at>docker|podman|nerdctl)"
_SERVER = r"(?P<at>(?: (?:-[hpUP] ?|-u ?|--(?:host|port|user|username)[ =])\S+)*)"
_RUN_OPTIONS = r"(?: -[ditP]+(?= )| --(?:rm|detach|init)(?= )| (?!--name|--replace)-\S+(?: [^\s-]\S*)?)*+"
_CLIENT = rf"(?P<client>psql|mysql|mariadb){_SERVER}(?: (?:-d )?postgres)? -[ce] "
_PROFILE = rf"(?:-p|--profile)[ =]{_NAME}"
_KINDS = {
    "container": (
        rf"{_ENGINE} (?:container )?(?:run|create){_RUN_OPTIONS} --name[ =]{_NAME} (?!.*--replace).*",
        rf"{_ENGINE} (?:container )?(?:rm|remove)(?: -[fv]+| --force| --volumes)* {_NAMES}(?: -[fv]+)?",
    ),
    "database": (
        rf"createdb{_SERVER}(?: -[TOE] \S+)* {_NAME}",
        rf"dropdb(?: --if-exists| -f| --force)*{_SERVER}(?: --if-exists| -f| --force)* {_NAME}",
    ),
    "sql-database": (
        rf"{_CLIENT}(?i:create database) (?P<names>\w+);?",
        rf"{_CLIENT}(?i:drop database(?: if exists)?) (?P<names>\w+);?",
    ),
    "kind": (
        rf"kind create cluster(?: --\w+ \S+)* (?:--name|-n)[ =]{_NAME}(?: --(?!name)\w+ \S+)*",
        rf"kind delete (?:cluster (?:--name|-n)[ =]|clusters ){_NAME}",
    ),
    "k3d": (rf"k3d cluster create {_NAME}(?: -.*)?", rf"k3d cluster (?:delete|rm) {_NAMES}"),
    "minikube": (
        rf"minikube(?=(?: \S+)*? start\b)(?: (?!-p|--profile)\S+)* {_PROFILE}(?: (?!-p|--profile)\S+)*",
        rf"minikube(?=.* delete\b)(?: delete)? {_PROFILE}(?: delete)?",
    ),
}
_TAKES_UP_EXISTING = frozenset({"minikube"})
RESOURCE_PROGRAMS = frozenset(
    {
        "docker",
        "podman",
        "nerdctl",
        "createdb",
        "dropdb",
        "psql",
        "mysql",
        "mariadb",
        "kind",
        "k3d",
        "minikube",
    }
)
_DESTROYS = frozenset({"destroys-infrastructure", "destroys-database"})
_FOR_A_TRIAL = re.compile(r"(?<![a-z])(?:te?mp|try|trial|tests?|e2e|scratch|smoke|probe|throwaway)(?![a-z])")
_VARIABLE = re.compile(r"\$(?:\{[^}]*\}|\w+|\$)|NNNNN")
"""The reader spells a random number as `NNNNN`."""
_PICKS_A_SERVER = re.compile(
    r"PG(?:HOST|PORT|SERVICE)|MYSQL_(?:HOST|TCP|UNIX)|(?:DOCKER|CONTAINER)_(?:HOST|CON)"
)


def pass_own_removals(
    steps: Sequence[Step], invocations: Sequence[Invocation], earlier: Mapping[str, bool]
) -> tuple[Sequence[Step], Resources | None]:
    """`earlier` is what the session has made, each with whether that is proven."""
    if not any(step.program in RESOURCE_PROGRAMS for step in steps):
        return steps, None
    if any(step.argv[1:3] == ("context", "use") for step in steps):
        return steps, Resources({}, changes_server=True)
    if _picks_a_server(invocations):
        return steps, None
    found, made, removed = list(steps), dict[str, int](), set[str]()

    def is_own(key: str, index: int) -> bool:
        step = steps[index]
        name = key.rpartition(" ")[2]
        is_trial = bool(_FOR_A_TRIAL.search(_VARIABLE.sub(" ", name).lower()))
        if key not in made and step.dynamic and step.runs is Runs.ANY_TIME:  # a trap is set beforehand
            later = (each for each in steps[index:] if each.via == step.via)
            return is_trial and "$(" not in name and any(key in _keys(each, removing=False) for each in later)
        if key not in made:
            return key in earlier and key not in removed and (earlier[key] or is_trial)
        maker = steps[made[key]]
        if step.dynamic:
            return is_trial and maker.via == step.via and "$(" not in name
        return is_trial or (maker.via == step.via and _prove_success(steps[made[key] : index + 1]))

    for index, step in enumerate(steps):
        made |= dict.fromkeys(_keys(step, removing=False), index)
        keys = _keys(step, removing=True)
        if keys and all(is_own(key, index) for key in keys) and _has_only_named_words(step, keys):
            # A database client's SQL is a step of its own.
            has_sql = step.program in ("psql", "mysql", "mariadb") and steps[index + 1 :]
            for at in (index, index + 1) if has_sql and steps[index + 1].program == "sql" else (index,):
                found[at] = replace(steps[at], effects=steps[at].effects - _DESTROYS)
        removed.update(keys)
        made = {key: at for key, at in made.items() if key not in keys} if keys else made
    lasting = {
        key: not steps[at].via and _prove_success(steps[at:])
        for key, at in made.items()
        if not _VARIABLE.search(key)
    }
    return found, Resources(lasting, frozenset(removed))


def _keys(step: Step, *, removing: bool) -> list[str]:
    """Each says the kind, the server and the name."""
    if step.program not in RESOURCE_PROGRAMS or step.remote or step.unparsed:
        return []
    line = " ".join(step.argv)
    for kind, patterns in _KINDS.items():
        if found := re.fullmatch(patterns[removing], line):
            where = " ".join(text for group, text in found.groupdict().items() if group != "names")
            return [f"{kind} {where} {name}" for name in found["names"].split()]
    return []


def _has_only_named_words(step: Step, keys: Sequence[str]) -> bool:
    """With `xargs`, more names come down the pipe."""
    return not step.dynamic or (not step.piped and any(map(_VARIABLE.search, keys)))


def _prove_success(steps: Sequence[Step]) -> bool:
    """Whether the last of them runs only if the first has worked."""
    first, rest = steps[0], [step for step in steps[1:] if step.via == steps[0].via]
    return (
        not first.in_background
        and first.program not in _TAKES_UP_EXISTING
        and (first.chained or first.runs is Runs.ALWAYS)
        and all(step.chained for step in rest)
        and not (rest and rest[0].piped)
    )


def _picks_a_server(invocations: Iterable[Invocation]) -> bool:
    return any(
        any(map(_PICKS_A_SERVER.match, each.variables)) or _picks_a_server(each.inner) for each in invocations
    )
