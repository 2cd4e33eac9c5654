"""The files whose whole content a step replaces. An edit in place, or an append, keeps what is there."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from inbox_tray.call import FileChange, Intent
from inbox_tray.disk.contents import is_precious
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import is_local
from inbox_tray.step import Operation, Step, Target
from inbox_tray.support.place import normalize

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
_MAKES_ONLY = frozenset({"mkdir", "touch", "ln", "chmod", "md", "new-item"})
_RECURSIVE = re.compile(r"-[a-zA-Z]*[rRa][a-zA-Z]*|--recursive|--archive")
_SPARING = {
    **dict.fromkeys(
        ("cp", "mv"), re.compile(r"-[a-zA-Z]*[nb][a-zA-Z]*|--no-clobber|--backup.*|--update=none")
    ),
    **dict.fromkeys(("tee", "sponge"), re.compile(r"-\w*a\w*|--append")),
    **dict.fromkeys(("out-file", "tee-object"), re.compile(r"(?i)-append|-noclobber")),
    "rsync": re.compile(r"--ignore-existing|--backup|-b"),
}


def replaced_targets(step: Step, intent: Intent) -> list[Target]:
    written = [each for each in step.targets if each.change is Operation.WRITE and not each.if_absent]
    if not step.argv and not step.redirects:  # a tool that changes files
        changes = (each for each in (*intent.changes, *intent.carried) if isinstance(each, FileChange))
        whole = {each.path for each in changes if each.content is not None}
        return [each for each in written if each.path in whole]
    return written if _replaces(step) else [each for each in written if each.path in step.redirects]


def replaced_files(index: int, steps: Sequence[Step], intent: Intent, disk: Disk) -> list[Path]:
    """Those that exist now."""
    step = steps[index]
    written = [each for each in replaced_targets(step, intent) if each.known and is_local(each.path)]
    outputs = (intent.place.resolve(name, step.cwd) for name in precious_outputs(step))
    files = list(
        filter(disk.is_file, (*_written_paths(step, written, disk), *map(Path, filter(is_local, outputs))))
    )
    if step.moves:  # as in `rm -rf old && mv new old`, whose Undo must bring back both
        cleared = {path for each in steps[:index] for path in each.deletes}
        files += (Path(each.path) for each in written if each.path in cleared and disk.is_folder(each.path))
    return _through_links(step, files, disk)


def edited_files(step: Step, disk: Disk) -> list[Path]:
    """Files that it changes in place, and that are worth a copy: by a pattern, by SQL, or outside."""
    is_worth_it = step.program in _EDITS_BY_PATTERN or "writes-outside" in step.effects
    written = [
        each
        for each in step.targets
        if (is_worth_it or (each.database and "destroys-database" in step.effects))
        and not each.removes
        and each.known
        and is_local(each.path)
    ]
    return _through_links(step, list(filter(disk.is_file, _written_paths(step, written, disk))), disk)


def only_writes_files(step: Step, disk: Disk) -> bool:
    """Whether all that it changes is the content of the files that it names, or it makes them anew."""
    if step.dynamic or step.deletes or not step.targets:
        return False
    is_plain = not step.argv or step.program in _WRITES_WHAT_IT_NAMES
    if not all(
        each.known
        and not each.glob
        and is_local(each.path)
        and (is_plain or each.database or each.path in step.redirects)
        for each in step.targets
    ):
        return False
    return all(disk.is_file(path) or not disk.exists(path) for path in destinations(step.targets, disk))


def may_write_more(step: Step, disk: Disk) -> bool:
    """Whether it writes to files that are not named, as a copy or an archive that lands on a folder does."""
    written = [each for each in step.targets if not each.removes]
    if step.program in _MAKES_ONLY or (step.program == "rsync" and step.deletes):
        return False
    if not all(each.known or each.temporary for each in written):
        return True
    brings_folders = not step.moves and (
        step.program != "cp" or any(_RECURSIVE.fullmatch(word) for word in step.argv)
    )
    return brings_folders and any(map(disk.is_folder, destinations(written, disk)))


def written_in_place(step: Step, disk: Disk) -> list[Path]:
    """The files and folders that it names, and whose content it may change in any way but by adding."""
    if step.program in _MAKES_ONLY or step.git or (step.program in _SPARING and not _replaces(step)):
        return []
    written = [
        each
        for each in step.targets
        if not each.removes and each.known and is_local(each.path) and each.path not in step.redirects
    ]
    paths = _written_paths(step, written, disk) if step.argv else ()
    return _through_links(step, [each for each in paths if not (step.moves and disk.is_folder(each))], disk)


def precious_outputs(step: Step) -> list[str]:
    """Secrets and databases that any program is told to write, by `-o` or as the goal of its own `cp`."""
    words = step.argv
    named = [word for before, word in pairwise(words) if before in _NAMES_OUTPUT]
    named += words[-1:] if "cp" in words[1:3] and "--dryrun" not in words else ()
    if "reads" in step.effects or not step.cwd:
        return []
    return [word for word in named if is_precious(word.rpartition("/")[2])]


def destinations(written: Sequence[Target], disk: Disk) -> Iterator[Path]:
    """A copy's target is a folder to put it in, or else its new name. The reader lists both."""
    paths = [Path(each.path) for each in written]
    holding = {path.parent for path in paths}
    for target, path in zip(written, paths, strict=True):
        if not (path in holding and (target.slash or disk.is_folder(path))):
            yield path


def is_copied_first(path: Path, earlier: Sequence[Step], later: Sequence[Step], disk: Disk) -> bool:
    """As in `cp .env .env.bak && cp .env.example .env`."""
    removed = {gone for step in later for gone in step.deletes}
    for step in earlier:
        operands = [disk.place.resolve(word, step.cwd) for word in step.argv[1:] if not word.startswith("-")]
        is_copy = step.program in {*_COPIES, "mv"} and not step.dynamic and len(operands) == 2
        if is_copy and Path(disk.real(operands[0])) == path and operands[1] not in removed:
            return True
    return False


def _written_paths(step: Step, written: Sequence[Target], disk: Disk) -> Iterator[Path]:
    yield from destinations(written, disk)
    if step.program not in _PUTS_INTO_A_FOLDER:
        yield from (path for each in written if each.glob for path in disk.expand(each.path))
        return
    # Only the disk tells which names a pattern brings into a folder.
    goals = (Path(each.path).parent if each.glob else Path(each.path) for each in written)
    if step.cwd and (folders := [goal for goal in goals if disk.is_folder(goal)]):
        words = (disk.place.resolve(word, step.cwd) for word in step.argv[1:] if word[:1] != "-")
        for source in (path for word in filter(is_local, words) for path in disk.expand(word)):
            yield from (each / source.name for each in folders if source not in (each, each / source.name))


def _through_links(step: Step, files: Sequence[Path], disk: Disk) -> list[Path]:
    """A write goes to the file behind a link. Some programs put a new file in the link's place instead."""
    behind = [Path(disk.real(normalize(str(path)))) for path in files]
    return list(
        dict.fromkeys((*behind, *(map(disk.entry_at, files) if step.program in _REPLACES_A_LINK else ())))
    )


def _replaces(step: Step) -> bool:
    if step.argv[:1] == ("git",):
        return step.moves and not {"-f", "--force"}.isdisjoint(step.argv)
    sparing = _SPARING.get(step.program)
    return step.program in _REPLACES and not (sparing and any(map(sparing.fullmatch, step.argv[1:])))
