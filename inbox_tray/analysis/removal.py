"""What a call removes, empties or discards, in a form that can be compared with another call's."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatch

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.analysis.emptying import emptied_by
from inbox_tray.analysis.impact import ChangeKind, Recovery
from inbox_tray.analysis.rewording import LOCAL_REMOVALS, shared_digest
from inbox_tray.disk.disk import Disk
from inbox_tray.step import Operation, Step, Target
from inbox_tray.support.place import native

_MOST_COMPARED, _MOST_STORED = 5000, 200


@dataclass(frozen=True, slots=True)
class Removal:
    """All paths are real ones. Its field names are stored."""

    paths: tuple[str, ...] = ()
    """The files. Where they are very many, the folders that hold them."""
    patterns: tuple[str, ...] = ()
    """Wildcards for further files, which were not looked up."""
    targets: tuple[str, ...] = ()
    """What its deletes name."""
    edited: tuple[str, ...] = ()
    """Those of `paths` whose uncommitted edits it discards."""
    not_in_git: tuple[str, ...] = ()
    """Those of `paths` that it deletes and git does not have."""
    moved: tuple[str, ...] = ()
    """What it moves away, wildcards included."""
    reverted: tuple[str, ...] = ()
    """Where it takes edits away and loses nothing that git knows of, as `git stash` does."""
    cleaned: tuple[str, ...] = ()
    """Where it stashes untracked files."""
    same_as: str = ""
    """A digest that the session's other wordings of it share. Empty unless it is all that needs approval."""
    only_deletes: bool = False
    """It has nothing left to do once its `targets` have gone."""

    @classmethod
    def of_files(cls, paths: Iterable[str]) -> "Removal":
        return cls(_at_most(paths, _MOST_COMPARED))

    def to_store(self) -> "Removal":
        return Removal(
            paths=_at_most(self.paths, _MOST_STORED),
            patterns=_at_most(self.patterns, _MOST_STORED),
            targets=self.targets,
            edited=_at_most(self.edited, _MOST_STORED),
            not_in_git=_at_most(self.not_in_git, _MOST_STORED),
            same_as=self.same_as,
            only_deletes=self.only_deletes,
        )

    def beyond(self, other: "Removal") -> "Removal":
        """Without the files that the other removes too."""
        shared = {*other.paths}
        return replace(self, paths=tuple(each for each in self.paths if not _any_within([each], shared)))

    def takes_from(self, request: "Removal") -> bool:
        """A move counts only for what the request names, so that a folder above that can still be renamed."""
        named = {*request.paths, *request.targets}
        return (
            _overlap(self.paths, request.paths)
            or _any_within((*self.patterns, *self.moved), {*request.paths})
            or _any_match(named, (*self.patterns, *self.moved))
            or _any_match(self.paths, request.patterns)
            or not {*self.patterns}.isdisjoint(request.patterns)
            or not named.isdisjoint(self.moved)
            or _overlap(self.reverted, request.edited)
            or _overlap(self.cleaned, request.not_in_git)
        )


def removal_of(analysis: Analysis, caught: Sequence[Step], disk: Disk) -> Removal | None:
    """`caught` are the steps that need approval."""
    impact, steps = analysis.impact, [each for each in analysis.steps if not each.remote]
    if not (impact.changes or impact.discards or any(each.targets or each.git for each in steps)):
        return None
    # In `rm -rf dist && git push`, a no is about the push, and `dist` can still be rebuilt.
    is_asked_about = not caught or any(step.deletes for step in caught)
    gone = [each for each in impact.changes if each.kind is not ChangeKind.REPLACE]
    gone = [each for each in gone if each.is_counted] or (gone if is_asked_about else [])
    deleted = _targets(steps, Operation.DELETE)
    is_listed = impact.complete or bool(impact.changes)
    unlisted = [each for each in deleted if is_asked_about and not (is_listed and each.known)]
    if unlisted and disk.is_folder(disk.place.project):  # what is not there cannot be withheld
        unlisted = [each for each in unlisted if not _is_one_path(each) or disk.exists(each.path)]
    named = [*unlisted, *emptied_by(analysis, steps, disk)]
    paths = [each.path for each in gone] + [each.real_path for each in named if _is_one_path(each)]
    reverted, cleaned = _set_aside(steps, analysis.intent.place.project, disk)
    removal = Removal(
        paths=_at_most(paths, _MOST_COMPARED),
        patterns=tuple(each.real_path for each in named if _is_pattern(each)),
        targets=_at_most([each.real_path for each in deleted if _is_one_path(each)], _MOST_STORED),
        edited=tuple(each.path for each in gone if each.kind is ChangeKind.DISCARD),
        not_in_git=tuple(
            each.path for each in gone if each.kind is ChangeKind.DELETE and each.recovery is not Recovery.GIT
        ),
        moved=tuple(each.real_path for each in _targets(steps, Operation.MOVE)),
        reverted=reverted,
        cleaned=cleaned,
    )
    if removal == Removal() and not impact.discards:
        return None
    own = caught or [each for each in steps if each.effects & LOCAL_REMOVALS]
    return _as_a_request(removal, own, shared_digest(analysis, own))


def _as_a_request(removal: Removal, steps: Sequence[Step], same_as: str) -> Removal:
    """`steps` are those that the person would be asked about."""
    deleted = _targets(steps, Operation.DELETE)
    if not (same_as and deleted) or any(each.git for each in steps):
        return replace(removal, same_as=same_as)
    targets = {each.real_path for each in deleted} if all(map(_is_one_path, deleted)) else {*removal.paths}
    stored = _at_most(targets, _MOST_STORED)
    return replace(removal, same_as=same_as, targets=stored, only_deletes={*stored} == targets)


def _set_aside(steps: Sequence[Step], project: str, disk: Disk) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A removal's `reverted` and `cleaned`. A stash that the same line brings back takes nothing away."""
    reverted, cleaned = list[str](), list[str]()
    for step in steps:
        if not (git := step.git):
            continue
        action = git.words[0] if git.words else "push"
        if git.name in ("show", "cat-file"):  # as in `git show HEAD:a.py > a.py`
            reverted += (each.real_path for each in _targets([step], Operation.WRITE))
        elif git.name == "stash" and action in ("pop", "apply"):
            reverted, cleaned = [], []
        elif git.name == "stash" and action in ("push", "save"):
            names = (*git.words[1:], *git.paths) if action == "push" else ()
            places = [disk.place.resolve(name, git.folder) for name in names] or [project]
            places = [native(disk.real(each)) for each in places]
            reverted += places
            cleaned += places if git.has("-u", "--include-untracked", "-a", "--all") else ()
    return tuple(reverted), tuple(cleaned)


def _targets(steps: Iterable[Step], change: Operation) -> list[Target]:
    return [each for step in steps for each in step.targets if each.change is change]


def _is_one_path(target: Target) -> bool:
    return target.known and not target.glob


def _is_pattern(target: Target) -> bool:
    """The variable of `for f in old/*` is not known, and its best guess is that pattern."""
    return bool(target.glob) or (not target.known and "*" in target.path)


def _any_match(paths: Collection[str], patterns: Iterable[str]) -> bool:
    return any(
        path.count(os.sep) == pattern.count(os.sep) and fnmatch(path, pattern)
        for pattern in patterns
        for path in paths
    )


def _overlap(some: Collection[str], others: Collection[str]) -> bool:
    return _any_within(some, {*others}) or _any_within(others, {*some})


def _any_within(paths: Iterable[str], places: Collection[str]) -> bool:
    return any(each in places for path in paths for each in _upwards(path))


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
