"""Reads a call once: its steps, the scripts that it starts, and its impact."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from inbox_tray.agents.tools import escalation_text, texts
from inbox_tray.analysis import shell
from inbox_tray.analysis.file_history import FileHistory
from inbox_tray.analysis.impact import Impact
from inbox_tray.analysis.leaving import with_leaving_effects
from inbox_tray.analysis.losses import find_impact
from inbox_tray.analysis.shell.model import Invocation
from inbox_tray.analysis.shell.targets import file_effect
from inbox_tray.analysis.throwaways import pass_own_removals
from inbox_tray.call import Call, FileChange, Intent, Script
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import CannotTell
from inbox_tray.disk.remotes import only_moves_forward
from inbox_tray.disk.script_files import ScriptFiles
from inbox_tray.effects import FETCHES, HARMLESS_SCRIPT, ROUTINE, harmless, risky
from inbox_tray.loss import LOSING_EFFECTS, LossKind, LossReason
from inbox_tray.step import GitCommand, Operation, Runs, Step, Target

_LONGEST_PATH = 4096
_MOST_FOLLOWED = 50
_NAMES_A_PATH = re.compile("path|file|dir|folder|cwd|source|dest|target", re.IGNORECASE)
_LARGEST_TEXT = 1_000_000
_MAY_NAME_COMMANDS = re.compile(
    r"/(?:skill|command|agent|plugin|extension)s?/|/\.[^/]+$|(?:hooks\.json|config\.fish|profile\.ps1)$",
    re.IGNORECASE,
)
_LOCAL_EFFECTS = LOSING_EFFECTS | {"writes-outside"}
_LEAVES_FILES_ALONE = frozenset({"add", "commit", "fetch", "branch", "tag"})
_NOT_LOOKED_AT = Impact()
_READS = frozenset({"reads"})
_LEAVES_SANDBOX = frozenset({"leaves-sandbox"})


class Analysis(NamedTuple):
    """A call, what it asks for, and the things it does. One from the store has only its steps."""

    call: Call
    intent: Intent
    steps: tuple[Step, ...]
    impact: Impact = _NOT_LOOKED_AT
    scripts: str | None = None
    """A digest of the scripts that it starts, or empty if it starts none. None where nobody looked."""
    invocations: Sequence[Invocation] = ()
    present_texts: Mapping[str, str] = MappingProxyType({})
    """What the files hold now that it writes, and that may name commands for an agent to run."""
    links: Mapping[str, str] = MappingProxyType({})
    """Where those of its first `paths` really are that lead through a link."""
    script_texts: Mapping[str, str] = MappingProxyType({})
    """The scripts and manifests that were read for it, by their paths."""

    @property
    def text(self) -> str:
        """The whole shell line, or all the argument text of any other call."""
        script = self.intent.script
        return script.text if script else _argument_text(self.call)

    @property
    def exact(self) -> str:
        """What an `exact` condition must equal to cover the whole call."""
        script, escalation = self.intent.script, self.intent.escalation
        if not script:
            return json.dumps(self.intent.significant_args, ensure_ascii=False, sort_keys=True)
        line = script.text.strip()
        return f"{line}\n# {escalation_text(escalation)}" if escalation else line

    def paths(self, step: Step) -> Iterator[str]:
        """The paths that a step changes, then everything in its arguments that may be one."""
        yield from step.writes
        yield from step.deletes
        yield from step.redirects
        if self.intent.script:
            words = [word.partition("=")[2] if word.startswith("-") else word for word in step.argv[1:]]
            words += [word.rpartition("@")[2] for word in words if "=@" in f"={word}"]  # curl's `-d @file`
        elif self.intent.changes:
            words = []
        else:
            words = [
                word
                for name, value in self.call.args.items()
                for word in texts(value)
                if _NAMES_A_PATH.search(name) or "/" in word or "\\" in word
            ]
        for word in words:
            if 0 < len(word) <= _LONGEST_PATH and "\n" not in word:
                yield self.intent.place.resolve(word, step.cwd)


def analyze(call: Call, intent: Intent, disk: Disk, history: FileHistory) -> Analysis:
    """It blocks on the disk, unless that is one that is not known."""
    files = ScriptFiles(disk)
    found, invocations = _steps(call, intent, disk, files)
    judged, resources = pass_own_removals(found, invocations, history.resources_of(call))
    steps, impact = find_impact(call, intent, judged, disk, history)
    impact.resources = resources
    steps, impact.leaving = with_leaving_effects(call, intent, steps, disk)
    steps = _with_routine_confirmed(steps, files, disk)
    if disk.place is not intent.place:
        intent = replace(intent, place=disk.place)
    scripts = files.digest() if disk.is_known else ""
    analysis = Analysis(
        call, intent, _judged(steps, impact), impact, scripts, invocations, _present_texts(steps, disk)
    )
    analysis = analysis._replace(script_texts=files.texts()) if scripts else analysis
    return analysis._replace(links=links) if (links := _links(analysis, disk)) else analysis


def _links(analysis: Analysis, disk: Disk) -> dict[str, str]:
    paths = (path for step in analysis.steps if not step.remote for path in analysis.paths(step))
    return {path: real for path in set(islice(paths, _MOST_FOLLOWED)) if (real := disk.real(path)) != path}


def _steps(
    call: Call, intent: Intent, disk: Disk, files: ScriptFiles
) -> tuple[tuple[Step, ...], list[Invocation]]:
    cwd, invocations = intent.place.cwd, list[Invocation]()
    if intent.script:
        steps, invocations = shell.read(intent.script, disk, unseen_input=intent.unseen_input, files=files)
        if intent.may_be_bash:
            steps += _only_in_bash(intent.script, disk, steps)
    elif len(intent.changes) == 1:
        steps = (_file_step(intent.changes[0], _argument_text(call), disk),)
    elif intent.changes:
        steps = tuple(_file_step(change, _change_text(change), disk) for change in intent.changes)
    elif intent.unreadable:
        steps = (Step(_argument_text(call), cwd, frozenset({"unread"}), unparsed=True),)
    else:
        effects = _READS if intent.read_only else intent.effects
        steps = (Step(_argument_text(call), cwd, effects, followed=bool(intent.carried)),)
        for each in intent.carried:
            if isinstance(each, FileChange):
                inner: tuple[Step, ...] = (_file_step(each, each.path, disk),)
            else:
                inner, more = shell.read(each, disk, files=files)
                invocations += more
            steps += tuple(replace(step, via=(call.tool, *step.via), span=None) for step in inner)
    if intent.escalation:
        steps += (Step(escalation_text(intent.escalation), cwd, _LEAVES_SANDBOX),)
    return steps, invocations


def _only_in_bash(script: Script, disk: Disk, found: tuple[Step, ...]) -> tuple[Step, ...]:
    """The risks that the same text has in bash alone. Paths and quotes are too unlike to compare."""
    known = {"unread", "writes-outside"}.union(*(step.effects for step in found))
    steps, _ = shell.read(Script(script.text, "bash"), disk)
    return tuple(step for step in steps if step.effects & risky() - known)


def _judged(steps: Sequence[Step], impact: Impact) -> tuple[Step, ...]:
    """Of the steps inside a script or a tool's arguments, only those with a risk are judged and shown."""
    if not any(step.via for step in steps):
        return tuple(steps)
    # Rules can approve a routine step, so they see all that its scripts do.
    routine = {step.span for step in steps if step.effects & ROUTINE and not step.via}
    is_risky = any(map(_has_a_risk, steps))
    kept = [
        step
        for step in steps
        if not step.via
        or step.span in routine
        or _has_a_risk(step)
        or (is_risky and step.loss and step.loss.extent)
    ]
    if not impact.complete and not any(step.writes_unknown for step in kept):
        is_hidden = any(step.via and step not in kept for step, _, _ in impact.gaps)
        kept[0] = replace(kept[0], writes_unknown=is_hidden)
    return tuple(kept)


def _has_a_risk(step: Step) -> bool:
    """In a committed script, a step counts only where its target is known."""
    risks, loss = step.effects & risky(), step.loss
    if loss and loss.kind is LossKind.NONE:
        risks -= LOSING_EFFECTS
    if not step.committed:
        return bool(risks)
    if step.dynamic and step.runs is Runs.MAYBE and not step.targets:
        return False
    is_unsure = (
        not all(each.known for each in step.targets)
        or not (step.cwd or step.remote)
        or (step.dynamic and not step.targets)
    )
    takes_files = bool(loss and loss.extent and loss.extent.files)
    finds_nothing = loss is not None and loss.reason is LossReason.MISSING
    return bool(
        risks - {"unread"} - (_LOCAL_EFFECTS if (is_unsure and not takes_files) or finds_nothing else set())
    )


def _with_routine_confirmed(steps: list[Step], files: ScriptFiles, disk: Disk) -> list[Step]:
    """A step stays routine only if its scripts lose nothing, and the call leaves its evidence as it is."""
    if not any(step.effects & ROUTINE and not step.via for step in steps):
        return steps
    changed, read = (
        {target.path.partition("*")[0] for step in steps for target in step.targets},
        files.relied_on(),
    )
    is_stale = any(file.startswith(path) for path in changed for file in read)
    refuted, commands = set(), list[GitCommand]()
    for step in steps:
        if (
            (step.via and not _is_harmless(step))
            or (is_stale and step.effects & ROUTINE - {FETCHES})
            or (
                HARMLESS_SCRIPT in step.effects
                and any(each.name not in _LEAVES_FILES_ALONE for each in commands)
            )
            or (
                step.git
                and FETCHES in step.effects
                and not _cannot_merge(step.git, commands, step.chained, disk)
            )
        ):
            refuted.add(step.span)
        if step.git and "reads" not in step.effects:
            commands.append(step.git)
    return [replace(step, effects=step.effects - ROUTINE) if step.span in refuted else step for step in steps]


def _is_harmless(step: Step) -> bool:
    loses_nothing = step.loss is not None and step.loss.kind is LossKind.NONE
    return bool(step.effects) and step.effects <= harmless() | ROUTINE | (
        LOSING_EFFECTS if loses_nothing else set()
    )


def _cannot_merge(command: GitCommand, earlier: Sequence[GitCommand], is_chained: bool, disk: Disk) -> bool:
    """`earlier` are the git commands of the call that change something."""
    options = {name for name, _ in command.options}
    if command.name != "pull" or ("--ff-only" in options and "--ff" not in options):
        return True
    switches = [each for each in earlier if each.name != "fetch"]
    if not all(
        each.name in ("checkout", "switch")
        and each.folder == command.folder
        and len(each.words) == 1
        and not each.options
        for each in switches
    ):
        return False
    try:
        git = disk.git_for(command)
        # The switch may fail while the line goes on, so the branch that it starts on counts too.
        branches = [each.words[0] for each in switches] + ([] if switches and is_chained else [git.branch()])
        return all(only_moves_forward(command, git, branch) for branch in branches)
    except (CannotTell, OSError):
        return False


def _present_texts(steps: Sequence[Step], disk: Disk) -> dict[str, str]:
    texts = {}
    for target in (each for step in steps for each in step.targets if not each.removes):
        if any(map(_MAY_NAME_COMMANDS.search, (target.path, target.real))):
            with suppress(OSError):
                content = disk.read(Path(target.path), _LARGEST_TEXT) if disk.is_file(target.path) else b""
                texts[target.path] = content.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    return texts


def _argument_text(call: Call) -> str:
    return " ".join(texts(call.args))


def _change_text(change: FileChange) -> str:
    return " ".join((change.path, change.content or "", *(f"{edit.old} {edit.new}" for edit in change.edits)))


def _file_step(change: FileChange, text: str, disk: Disk) -> Step:
    effect, real = file_effect(change.path, disk) or "writes-inside", disk.real(change.path)
    effect = "deletes-file" if change.removes and effect == "writes-inside" else effect
    target = Target(
        change.path,
        Operation.DELETE if change.removes else Operation.WRITE,
        real="" if real == change.path else real,
    )
    return Step(text, disk.place.cwd, frozenset({effect}), targets=(target,))
