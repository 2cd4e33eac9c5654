"""What a call removes, empties or discards, however it is worded."""

import hashlib
import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.analysis.impact import ChangeKind
from inbox_tray.step import Operation, Step, Target
from inbox_tray.support.place import native

_MOST_COMPARED, _MOST_STORED = 5000, 200
_LOCAL_REMOVALS = frozenset(
    {"deletes-tree", "deletes-many", "deletes-file", "loses-only-copy", "discards-work"}
)
_WRITES_NOTHING = ((), (":",), ("true",), ("echo",), ("echo", "-n"), ("echo", ""), ("printf", ""))


@dataclass(frozen=True, slots=True)
class Removal:
    """All paths are real ones. Its field names are stored."""

    paths: tuple[str, ...] = ()
    """The files. Where they are very many, the folders that hold them."""
    targets: tuple[str, ...] = ()
    """What its deletes name."""
    moved: tuple[str, ...] = ()
    same_as: str = ""
    """A digest that the session's other wordings of it share. Empty unless it is all that needs approval."""
    only_deletes: bool = False
    """It has nothing left to do once its `targets` have gone."""

    @classmethod
    def of_files(cls, paths: Iterable[str]) -> "Removal":
        return cls(_at_most(paths, _MOST_COMPARED))

    def to_store(self) -> "Removal":
        return replace(self, paths=_at_most(self.paths, _MOST_STORED), moved=())

    def takes_from(self, other: "Removal") -> bool:
        """Moving counts only for what the other names, so that a folder above that can still be renamed."""
        named = {*other.paths, *other.targets}
        return (
            any_within(self.paths, {*other.paths})
            or any_within(other.paths, {*self.paths})
            or not named.isdisjoint(self.moved)
        )


def any_within(paths: Iterable[str], places: Collection[str]) -> bool:
    return any(each in places for path in paths for each in _upwards(path))


def removal_of(analysis: Analysis, caught: Sequence[Step]) -> Removal | None:
    """`caught` are the steps that need approval."""
    impact, steps = analysis.impact, [each for each in analysis.steps if each.targets and not each.remote]
    if not (impact.changes or impact.discards or any(each.deletes for each in steps)):
        return None
    gone = [each for each in impact.changes if each.kind is not ChangeKind.REPLACE]
    is_the_point = not caught or any(step.deletes for step in caught)
    paths = {each.path for each in gone if each.is_counted} or {each.path for each in gone if is_the_point}
    paths |= {each.path for each in impact.changes}.intersection(_emptied(analysis, steps))
    targets = [_real(each) for each in _targets(steps, Operation.DELETE) if not each.glob]
    if not impact.changes and not impact.complete and is_the_point:  # the disk is not known
        paths.update(targets)
    own = caught or [each for each in analysis.steps if each.effects & _LOCAL_REMOVALS]
    same_as = _digest(analysis, own)
    deletes = [*_targets(own, Operation.DELETE)]
    only_deletes = bool(same_as and deletes) and not any(each.git for each in own)
    if only_deletes:
        named = [_real(each) for each in deletes if not each.glob]
        targets = named if len(named) == len(deletes) else sorted(paths)
    return Removal(
        _at_most(paths, _MOST_COMPARED),
        (stored := _at_most(targets[:_MOST_STORED], _MOST_STORED)),
        tuple(map(_real, _targets(steps, Operation.MOVE))),
        same_as,
        only_deletes and {*stored} == {*targets},
    )


def _digest(analysis: Analysis, steps: Sequence[Step]) -> str:
    """Of the paths that they name, the files that go, and what git drops."""
    call, impact = analysis.call, analysis.impact
    if not steps or impact.at_most or not all(map(_is_a_plain_removal, steps)):
        return ""
    named = [each for step in steps if not step.git for each in step.targets]
    folders = {
        _real(each).partition("*")[0].rpartition(os.sep)[0] if each.glob else _real(each) for each in named
    }
    before = [each for each in analysis.steps[: analysis.steps.index(steps[-1])] if each not in steps]
    if any(each.git or each.writes_unknown or each.writes for each in before if each.effects != {"reads"}):
        return ""  # it may change what they remove
    discards = [discard for command, discard in impact.discards if any(each.git is command for each in steps)]
    changes = [each for each in impact.changes if each.kind is not ChangeKind.REPLACE]
    files = sorted(
        (each.path, each.kind.name) for each in changes if discards or any_within([each.path], folders)
    )
    in_git = [(each.refs, each.kept, each.left_behind or None, each.stashes) for each in discards]
    if not (files or discards) or any(gap.step in steps and gap.paths for gap in impact.gaps):
        return ""
    words = (call.host, call.root_session_id, sorted({*map(_real, named)}), files, [*filter(any, in_git)])
    return hashlib.sha256(ascii(words).encode()).hexdigest() if files or any(map(any, in_git)) else ""


def _is_a_plain_removal(step: Step) -> bool:
    return (
        bool(step.effects & _LOCAL_REMOVALS)
        and step.effects <= _LOCAL_REMOVALS | {"writes-outside"}
        and not (
            step.remote or step.unparsed or step.dynamic or step.via or (step.writes_unknown and not step.git)
        )
        and all(each.known and each.change is Operation.DELETE for each in step.targets)
    )


def _emptied(analysis: Analysis, steps: Sequence[Step]) -> Iterator[str]:
    written = _targets(steps, Operation.WRITE)
    if not analysis.intent.script:
        changes = analysis.intent.changes
        empty = {each.path for each in changes if each.content is not None and not each.content.strip()}
        return (_real(each) for each in written if empty and (len(changes) == 1 or each.path in empty))
    return map(_real, _targets(filter(_writes_nothing, steps), Operation.WRITE))


def _writes_nothing(step: Step) -> bool:
    reads_nothing = any(each in ("/dev/null", "if=/dev/null") for each in step.argv)
    return step.argv in _WRITES_NOTHING or reads_nothing or step.program in ("truncate", "clear-content")


def _targets(steps: Iterable[Step], change: Operation) -> Iterator[Target]:
    return (each for step in steps for each in step.targets if each.known and each.change is change)


def _real(target: Target) -> str:
    return native(target.real or target.path)


def _upwards(path: str) -> Iterator[str]:
    while path:
        yield path
        path = path.rpartition(os.sep)[0]


def _at_most(paths: Iterable[str], count: int) -> tuple[str, ...]:
    """The deepest give way to their folders, until they are so few."""
    left = {each.encode(errors="replace").decode() for each in paths}  # a name may not be valid text
    while len(left) > count:
        depth = max(each.count(os.sep) for each in left)
        left = {each.rpartition(os.sep)[0] if each.count(os.sep) == depth else each for each in left}
    return tuple(sorted(left))
