"""Recognises two wordings of one local delete or discard, so that they share a request and its approval.

A wording has no digest unless all that it would remove is known. It then fits only its own approval.
"""

import hashlib
import os
import re
from collections.abc import Sequence

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.analysis.impact import ChangeKind
from inbox_tray.step import GitCommand, Operation, Runs, Step, Target

LOCAL_REMOVALS = frozenset(
    {"deletes-tree", "deletes-many", "deletes-file", "loses-only-copy", "discards-work"}
)
_AS_ANOTHER_USER = re.compile(r"(?<![\w-])(?:g?sudo|doas|pkexec|run0|runas|runuser|su)(?![\w-])", re.I)


def shared_digest(analysis: Analysis, steps: Sequence[Step]) -> str:
    """Of what the steps name, the files that go, and what git drops. Empty if there is none."""
    if not steps or not all(map(_is_a_plain_removal, steps)) or _may_take_more(analysis, steps):
        return ""
    call, impact = analysis.call, analysis.impact
    named = [each for step in steps if not step.git for each in step.targets]
    folders = tuple(_folder_of(each) + os.sep for each in named)
    discards = [discard for command, discard in impact.discards if any(each.git is command for each in steps)]
    files = sorted(
        (each.path, each.kind.name)
        for each in impact.changes
        if each.kind is not ChangeKind.REPLACE and (discards or (each.path + os.sep).startswith(folders))
    )
    in_git = [(each.refs, each.kept, each.left_behind or None, each.stashes) for each in discards]
    in_git = [each for each in in_git if any(each)]
    if not (files or in_git):
        return ""
    facts: list[object] = [call.host, call.root_session_id, sorted({each.real_path for each in named})]
    facts += files, in_git, [step.argv for step in steps if step.git and _switches_branch(step.git)]
    facts += _AS_ANOTHER_USER.findall(analysis.text)
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


def _is_a_plain_removal(step: Step) -> bool:
    is_unclear = step.unparsed or step.dynamic or (step.writes_unknown and not step.git)
    return (
        bool(step.effects & LOCAL_REMOVALS)
        and step.effects <= LOCAL_REMOVALS | {"writes-outside"}
        and not (is_unclear or step.remote or step.via)
        and all(each.known and each.change is Operation.DELETE for each in step.targets)
    )


def _may_take_more(analysis: Analysis, steps: Sequence[Step]) -> bool:
    """As when an earlier step puts more there, or they run at some later time."""
    earlier = [each for each in analysis.steps[: analysis.steps.index(steps[-1])] if each not in steps]
    return (
        analysis.impact.at_most
        or any(gap.step in steps and gap.paths for gap in analysis.impact.gaps)
        or any(each.in_background or each.runs is Runs.ANY_TIME for each in steps)
        or any(
            each.git or each.writes_unknown or each.writes for each in earlier if each.effects != {"reads"}
        )
    )


def _switches_branch(git: GitCommand) -> bool:
    """`git checkout -f main` may discard the same edits as `git restore .`, and does more."""
    may_name_one = git.has("-f", "--force", "-b", "-B", "--orphan", "--detach") and not git.paths
    return git.name == "switch" or (git.name == "checkout" and may_name_one)


def _folder_of(target: Target) -> str:
    """All that it stands for lies at or below this."""
    path = target.real_path
    return re.split(r"[*?[]", path)[0].rpartition(os.sep)[0] if target.glob else path
