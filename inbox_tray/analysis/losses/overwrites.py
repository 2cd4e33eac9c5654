"""The files whose whole content a step replaces. An edit in place, or an append, keeps what is there."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.disk import Disk, contents
from inbox_tray.disk.disk import is_local
from inbox_tray.step import Operation, Step, Target
from inbox_tray.support.place import Place

_COPIES = frozenset({"cp", "gcp", "copy-item", "copy", "rsync", "install"})
_REPLACES = _COPIES.union(
    ("mv", "gmv", "move-item", "move", "ln", "scp", "tee", "sponge", "dd", "truncate", "curl", "wget"),
    ("set-content", "out-file", "clear-content", "tee-object", "invoke-webrequest", "sort"),
    ("openssl", "ssh-keygen", "gpg", "vercel", "sops"),
    ("python", "python3", "node", "bun", "deno", "tsx", "ruby", "php", "javascript"),
)
_NAMES_OUTPUT = frozenset({"-o", "--out", "--output", "--out-file", "--outfile", "--output-file"})
_EDITS_BY_PATTERN = frozenset({"sed", "gsed", "perl", "awk", "gawk", "sd"})
_WRITES_WHAT_IT_NAMES = _EDITS_BY_PATTERN | {"cp", "tee", "touch", "mkdir", "set-content", "add-content"}
_PUTS_INTO_A_FOLDER = frozenset({"cp", "gcp", "mv", "gmv", "install"})
_REPLACES_A_LINK = frozenset({"mv", "gmv", "ln", "install", "rsync", "sed", "gsed", "perl"})
_SPARING = {
    **dict.fromkeys(
        ("cp", "mv"), re.compile(r"-[a-zA-Z]*[nb][a-zA-Z]*|--no-clobber|--backup.*|--update=none")
    ),
    **dict.fromkeys(("tee", "sponge"), re.compile(r"-\w*a\w*|--append")),
    **dict.fromkeys(("out-file", "tee-object"), re.compile(r"(?i)-append|-noclobber")),
    "rsync": re.compile(r"--ignore-existing|--backup|-b"),
}


def replaced_files(index: int, steps: Sequence[Step], analysis: Analysis, disk: Disk) -> list[Path]:
    """Those that exist now."""
    step, script = steps[index], analysis.intent.script
    written = [each for each in _replaced_targets(step, analysis) if each.known and is_local(each.path)]
    outputs = (analysis.intent.place.resolve(name, step.cwd) for name in precious_outputs(step))
    named = (*_written_paths(step, written, disk), *map(Path, filter(is_local, outputs)))
    files = [path for path in named if path.is_file()]
    if step.moves:  # as in `rm -rf old && mv new old`, whose Undo must bring back both
        cleared = {Path(path) for each in steps[:index] for path in each.deletes}
        files += (path for each in written if (path := Path(each.path)) in cleared and path.is_dir())
    if script and not step.via:
        files = [path for path in files if not _is_only_if_absent(path.name, script.text)]
    return _through_links(step, files)


def named_as_replaced(step: Step, analysis: Analysis) -> list[str]:
    """The same from its words alone."""
    script = analysis.intent.script
    paths = (*(each.path for each in _replaced_targets(step, analysis)), *precious_outputs(step))
    return [
        path for path in paths if not (script and _is_only_if_absent(path.rpartition("/")[2], script.text))
    ]


def _replaced_targets(step: Step, analysis: Analysis) -> list[Target]:
    written = [each for each in step.targets if each.change is Operation.WRITE]
    if not step.argv and not step.redirects:  # a tool that changes files
        changes = (*analysis.intent.changes, *analysis.intent.carried)
        whole = {getattr(each, "path", "") for each in changes if getattr(each, "content", None) is not None}
        return [each for each in written if each.path in whole]
    return written if _replaces(step) else [each for each in written if each.path in step.redirects]


def edited_files(step: Step, disk: Disk) -> list[Path]:
    """Files that it changes in place, where that is worth a copy: by a pattern, or outside the project."""
    is_by_pattern = step.argv[:1] and step.argv[0] in _EDITS_BY_PATTERN
    if not (is_by_pattern or "writes-outside" in step.effects):
        return []
    written = [each for each in step.targets if not each.removes and each.known and is_local(each.path)]
    return _through_links(step, [path for path in _written_paths(step, written, disk) if path.is_file()])


def only_writes_files(step: Step) -> bool:
    """Whether all that it changes is the content of the files that it names, or it makes them anew."""
    if step.dynamic or step.deletes or not step.targets:
        return False
    is_plain = not step.argv or step.argv[0] in _WRITES_WHAT_IT_NAMES
    if not all(
        each.known and not each.glob and is_local(each.path) and (is_plain or each.path in step.redirects)
        for each in step.targets
    ):
        return False
    return all(path.is_file() or not os.path.lexists(path) for path in destinations(step.targets))


def precious_outputs(step: Step) -> list[str]:
    """Secrets and databases that any program is told to write, by `-o` or as the goal of its own `cp`."""
    words = step.argv
    named = [word for before, word in pairwise(words) if before in _NAMES_OUTPUT]
    named += words[-1:] if "cp" in words[1:3] and "--dryrun" not in words else ()
    if "reads" in step.effects or not step.cwd:
        return []
    return [word for word in named if contents.is_precious(word.rpartition("/")[2])]


def destinations(written: Sequence[Target]) -> Iterator[Path]:
    """A copy's target is a folder to put it in, or else its new name. The reader lists both."""
    paths = [Path(each.path) for each in written]
    holding = {path.parent for path in paths}
    for target, path in zip(written, paths, strict=True):
        if not (path in holding and (target.slash or path.is_dir())):
            yield path


def is_copied_first(path: Path, earlier: Sequence[Step], later: Sequence[Step], place: Place) -> bool:
    """As in `cp .env .env.bak && cp .env.example .env`."""
    removed = {gone for step in later for gone in step.deletes}
    for step in earlier:
        operands = [place.resolve(word, step.cwd) for word in step.argv[1:] if not word.startswith("-")]
        is_copy = (
            step.argv[:1] and step.argv[0] in {*_COPIES, "mv"} and not step.dynamic and len(operands) == 2
        )
        if is_copy and os.path.realpath(operands[0]) == str(path) and operands[1] not in removed:
            return True
    return False


def _written_paths(step: Step, written: Sequence[Target], disk: Disk) -> Iterator[Path]:
    yield from destinations(written)
    if not (step.argv[:1] and step.argv[0] in _PUTS_INTO_A_FOLDER):
        yield from (path for each in written if each.glob for path in disk.expand(each.path))
        return
    # Only the disk tells which names a pattern brings into a folder.
    goals = (Path(each.path).parent if each.glob else Path(each.path) for each in written)
    if step.cwd and (folders := [goal for goal in goals if goal.is_dir()]):
        words = (disk.place.resolve(word, step.cwd) for word in step.argv[1:] if word[:1] != "-")
        for source in (path for word in filter(is_local, words) for path in disk.expand(word)):
            yield from (each / source.name for each in folders if source not in (each, each / source.name))


def _through_links(step: Step, files: Sequence[Path]) -> list[Path]:
    """A write goes to the file behind a link. Some programs put a new file in the link's place instead."""
    links = filter(Path.is_symlink, files) if step.argv[:1] and step.argv[0] in _REPLACES_A_LINK else ()
    return [*(Path(os.path.realpath(path)) for path in files), *links]


def _replaces(step: Step) -> bool:
    if step.argv[:1] == ("git",):
        return step.moves and not {"-f", "--force"}.isdisjoint(step.argv)
    program = step.argv[0] if step.argv else ""
    sparing = _SPARING.get(program)
    return program in _REPLACES and not (sparing and any(map(sparing.fullmatch, step.argv[1:])))


def _is_only_if_absent(name: str, line: str) -> bool:
    """As in `[ -f .env ] || cp .env.example .env`."""
    exists = rf"""-[fes] ["']?(?:\S*/)?{re.escape(name)}["']?(?: \]+)?"""
    return bool(re.search(rf"{exists} *\|\||! {exists}(?: *&&|\s*;?\s*then)", line))
