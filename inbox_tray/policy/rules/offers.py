"""The rules that are offered for a call: what they cover, from the narrowest on, and for how long."""

import glob
import posixpath
import re
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from inbox_tray.analysis import shell
from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import Script
from inbox_tray.disk.disk import Disk
from inbox_tray.effects import known_effects, risky
from inbox_tray.loss import ONLY_COPY
from inbox_tray.policy.rules.always import AFTER_DEFER_RULES, draft_rule
from inbox_tray.policy.rules.commands import families, steering_pattern
from inbox_tray.settings.rules import DEFAULT_ORDER, Action, Match
from inbox_tray.step import Step
from inbox_tray.support.masking import mask
from inbox_tray.support.place import Place, is_absolute
from inbox_tray.support.text import Text, counted, one_line

_SHOWN = 60
_MOST_PATHS = 20
_LONGEST_SESSION = timedelta(days=7)
_CHANGES_WHAT_IT_NAMES = frozenset(
    {"deletes-tree", "deletes-file", "writes-outside", "writes-inside", ONLY_COPY}
)
_CHANGES_A_MACHINE = ("changes-other-machine", "writes-outside")
_DELETES_WHAT_IT_NAMES = frozenset({"rm", "remove-item"})
_FEEDS_OR_SETS_UP = re.compile(r"(?<!\|)\|&?\s*$|(?:^|[\s;&(])(?:\w+=|\$env:|source\s|\.\s)")
_ON_THIS_MACHINE = ("**",)
"""As a `cwd`. A step on another machine has no folder, so it fits none."""


class Offer(NamedTuple):
    caption: Text
    name: str
    match: Match
    """It has a folder only where its words mean something else in another. Its `Span` adds the rest."""
    order: int = DEFAULT_ORDER
    is_for_the_session: bool = False
    """It is so wide that the shortest span is the one to start from."""


class Span(Enum):
    SESSION = auto()
    HOUR = auto()
    PROJECT = auto()
    ALWAYS = auto()


def offers(analysis: Analysis, caught: Sequence[Step], folder: str = "") -> Iterator[Offer]:
    """Some may not cover the call. `folder` holds it together with other writes of its session."""
    place, tool = analysis.intent.place, (glob.escape(analysis.call.tool),)
    effects = tuple(sorted(frozenset().union(*(step.effects for step in caught)) & risky()))
    acts = tuple(name for name in effects if name != ONLY_COPY) or effects
    targets = _known_targets(caught)
    whole = draft_rule(analysis)
    if targets:
        yield _same_files(place, caught, targets, acts)
    elif len(caught) == 1 and _stands_alone(step := caught[0], analysis):
        caption = Text("The step that was caught: {step}", step=one_line(step.text, _SHOWN))
        match = Match(tool=tool, exact=step.text, cwd=(glob.escape(step.cwd),))
        yield Offer(caption, one_line(step.text, 80), match)
    alike = list(_like(caught[0], tool, acts)) if len(caught) == 1 and analysis.intent.script else []
    if analysis.intent.script and all(step.via for step in caught):
        starters = [step for step in analysis.steps if not step.via and step.span == caught[0].span]
        alike = [offer for step in starters[:1] for offer in _like(step, tool, ())]
    if acts == ("force-pushes",):  # its branch is the likeliest choice
        yield from alike
    if whole and not (targets and whole.match.path):
        yield Offer(Text("Only this exact call"), whole.name, whole.match)
    if acts != ("force-pushes",) and not (acts and caught[0].targets and not caught[0].via):
        yield from alike
    machines = {step.machine for step in caught}
    if analysis.intent.script and len(machines) == 1 and (machine := machines.pop()):
        caption = Text("Changes on the host {host}", host=one_line(machine, _SHOWN))
        match = Match(tool=tool, machine=(glob.escape(machine),), effect=_CHANGES_A_MACHINE)
        yield Offer(caption, one_line(f"ssh {machine}", 80), match, is_for_the_session=True)
    if acts == ("writes-outside",) and (folder := folder or _folder_of(place, targets)):
        shown = one_line(_from_project(place, folder), _SHOWN)
        caption = Text("Any write into {folder}", folder=shown)
        if analysis.intent.script:  # the same effect stands for a command that deletes a file there
            caption = Text("Any write or delete of a file in {folder}", folder=shown)
        wider = Match(tool=tool, path=(f"{glob.escape(folder)}/**",), effect=acts)
        yield Offer(caption, one_line(folder, 80), wider)
    if not (analysis.intent.script or analysis.intent.changes):
        name = one_line(analysis.call.tool, 80)
        yield Offer(Text("Any call of the tool {tool}", tool=one_line(name, _SHOWN)), name, Match(tool=tool))
    elif acts and analysis.intent.script:
        label = known_effects()[acts[0]].label
        caption = counted(
            len(acts), "Any call of this kind: {kind}", "Any call of these {count} kinds", kind=label
        )
        yield Offer(caption, "", Match(tool=tool, effect=acts))


def limited(
    match: Match, span: Span, action: Action, analysis: Analysis, caught: Sequence[Step], now: datetime
) -> Match:
    """A refusal holds in all of its span. A permission for some words holds only where they were said."""
    place, allows = analysis.intent.place, action is Action.ALLOW
    is_local = all(step.cwd for step in caught)
    if span is Span.ALWAYS:
        project = f"{glob.escape(place.project)}/"
        paths = (path.removeprefix(project) if place.project else path for path in match.path)
        stays_local = allows and is_local and analysis.intent.script and (match.exact or match.regex)
        return match.model_copy(update={"path": tuple(paths), "cwd": _ON_THIS_MACHINE if stays_local else ()})
    elsewhere = {step.cwd for step in caught if step.cwd and not place.contains(place.project, step.cwd)}
    in_project = (glob.escape(place.project), f"{glob.escape(place.project)}/**") if place.project else ()
    limits: dict[str, object] = {"cwd": (*in_project, *map(glob.escape, sorted(elsewhere)))}
    if allows and analysis.intent.script and any(match.cwd):
        limits = {}
    elif not is_local:  # a step on another machine has no folder to test
        limits = {"cwd": (), "project": glob.escape(analysis.call.project)}
    if span is Span.SESSION:  # no agent says for sure that a session is over, so the rule needs an end too
        limits |= {"session": glob.escape(analysis.call.root_session_id), "until": now + _LONGEST_SESSION}
    elif span is Span.HOUR:
        limits["until"] = now + timedelta(hours=1)
    return match.model_copy(update=limits)


def _same_files(place: Place, caught: Sequence[Step], targets: Sequence[str], acts: tuple[str, ...]) -> Offer:
    names = " ".join(_from_project(place, path) for path in targets)
    files: Text | str = one_line(names, _SHOWN)
    if len(targets) > 1 and len(names) > _SHOWN:  # a list that is cut would hide the last of them
        files = Text("these {count} paths", count=len(targets))
    caption = Text("The same change to {files}", files=files)
    if "writes-outside" in acts and not all(step.deletes and not step.writes for step in caught):
        caption = Text("Any change to {files}", files=files)  # no condition tells an append from a delete
    match = Match(path=tuple(map(glob.escape, targets)), effect=acts or _all(caught))
    return Offer(caption, _name(caught[0].argv[:1], names), match)


def _stands_alone(step: Step, analysis: Analysis) -> bool:
    """Whether its words say all that it does. Those of `sh` in `curl … | sh` do not."""
    script = analysis.intent.script
    if not (step.argv and step.cwd and mask(step.text) == step.text != analysis.text.strip()):
        return False
    if script and step.span and _FEEDS_OR_SETS_UP.search(script.text[: step.span[0]]):
        return False
    alone = shell.read(
        Script(step.text, script.language if script else "bash"), Disk(analysis.intent.place, None)
    )[0]
    return step.effects & risky() - {ONLY_COPY} <= set(_all(alone))


def _takes_its_targets_whole(step: Step) -> bool:
    """`find . -name '*.tmp' -delete` has the same target as `find . -delete`."""
    picks = step.effects & risky() - _CHANGES_WHAT_IT_NAMES
    return not picks or not _DELETES_WHAT_IT_NAMES.isdisjoint(step.argv[:1])


def _known_targets(steps: Sequence[Step]) -> list[str]:
    """Empty unless every step has some, all are certain, and they say what it changes."""
    targets = [target for step in steps for target in step.targets]
    is_certain = all(
        step.targets and not step.remote and _takes_its_targets_whole(step) for step in steps
    ) and all(target.known and is_absolute(target.path) for target in targets)
    paths = list(dict.fromkeys(target.path for target in targets))
    return paths if is_certain and len(paths) <= _MOST_PATHS else []


def _all(steps: Sequence[Step]) -> tuple[str, ...]:
    return tuple(sorted({name for step in steps for name in step.effects}))


def _name(program: Sequence[str], targets: str) -> str:
    return one_line(" ".join((*program, targets)), 80)


def _from_project(place: Place, path: str) -> str:
    for folder, mark in ((place.project, ""), (place.home, "~/")):
        if place.contains(folder, path) and len(path) > len(folder):
            return mark + path[len(folder) + 1 :]
    return path


def _folder_of(place: Place, paths: Sequence[str]) -> str:
    """Never the home folder, or one above it."""
    folders = {posixpath.dirname(path) for path in paths}
    folder = folders.pop() if len(folders) == 1 else ""
    return "" if place.contains(folder, place.home) else folder


def _like(step: Step, tool: tuple[str, ...], acts: tuple[str, ...]) -> Iterator[Offer]:
    for family in families(step):
        cwd = (glob.escape(step.cwd),) if family.needs_its_folder else ()
        match = Match(tool=tool, regex=family.pattern, not_regex=steering_pattern(step), effect=acts, cwd=cwd)
        yield Offer(
            family.caption, one_line(family.name, 80), match, DEFAULT_ORDER if acts else AFTER_DEFER_RULES
        )
