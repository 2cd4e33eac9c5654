"""What a git command would throw away. Each function works out the command of its name."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import status_of
from inbox_tray.disk.git import Commits, Git, not_known
from inbox_tray.step import GitCommand


class Stash(NamedTuple):
    commit: str
    message: str


@dataclass(frozen=True, slots=True)
class Discard:
    """A field is None where the command does nothing of that kind."""

    overwritten: list[str] | None = None
    """The files whose uncommitted changes go, from the repository's root."""
    removed: list[Path] | None = None
    left_behind: Commits | None = None
    """The commits that the present branch loses."""
    refs: tuple[str, ...] = ()
    """The branches that are deleted or moved."""
    kept: tuple[str, ...] = ()
    """The commits that they are moved to."""
    orphaned: Commits | None = None
    """The commits that no branch or tag has afterwards."""
    stashes: dict[int, Stash] | None = None
    """By their numbers."""


def orphaned(discard: Discard, git: Git, also_gone: Collection[str] = ()) -> Commits:
    """The commits that no branch or tag would have any more."""
    gone = {*discard.refs, *also_gone, "refs/stash"}
    others = [commit for ref, commit in git.refs.items() if ref not in gone]
    return git.commits(
        [git.refs[ref] for ref in discard.refs if ref in git.refs], without=[*others, *discard.kept]
    )


def reset(command: GitCommand, git: Git, disk: Disk) -> Discard:
    if not command.has("--hard"):
        return Discard()
    target = git.known_commit(command.words[0] if command.words else "HEAD")
    left_behind = git.commits([git.known_commit("HEAD")], without=[target])
    return Discard(_overwritten(command, git, disk, target), left_behind=left_behind)


def checkout(command: GitCommand, git: Git, disk: Disk) -> Discard:
    words = ["@{-1}" if word == "-" else word for word in command.words]
    source = (git.commit(words[0]) or _only_remote_branch(words[0], git)) if words else ""
    if words and not source and (command.paths or command.name == "switch" or command.has("-b", "-B")):
        source = git.known_commit(words[0])
    found = Discard()
    if paths := [*words[bool(source) :], *command.paths]:
        if not source and not git.files("ls-files", folder=Path(command.folder), paths=paths):
            raise not_known(paths[0])  # neither a file nor, as yet, a branch
        found = Discard(_overwritten(command, git, disk, source, paths))
    elif command.has("-f", "--force", "--discard-changes"):
        found = Discard(_overwritten(command, git, disk, source or git.known_commit("HEAD")))
    if refs := tuple(f"refs/heads/{name}" for name in command.values("-B", "-C")):
        return replace(found, refs=refs, kept=(source or git.known_commit("HEAD"),))
    return found


def restore(command: GitCommand, git: Git, disk: Disk) -> Discard:
    staged = command.has("-S", "--staged")
    paths = [*command.words, *command.paths]
    if not paths or (staged and not command.has("-W", "--worktree")):
        return Discard()
    sources = command.values("-s", "--source") or (["HEAD"] if staged else [])
    return Discard(_overwritten(command, git, disk, git.known_commit(sources[-1]) if sources else "", paths))


def clean(command: GitCommand, git: Git, disk: Disk) -> Discard:
    if command.has("-n", "--dry-run"):
        return Discard()
    paths = [*command.words, *command.paths]
    question = ["ls-files", "--others", "--full-name"]
    question += [f"--exclude={pattern}" for pattern in command.values("-e", "--exclude")]
    question += [] if command.has("-x") else ["--exclude-standard"]
    question += ["--ignored"] if command.has("-X") else []
    enters_folders = bool(paths) or command.has("-d")
    question += [] if enters_folders else ["--directory"]
    # A slash ends a folder that git did not enter. If it does enter folders, that is a nested repository.
    takes_repositories = enters_folders and len(command.values("-f", "--force")) > 1
    removed = []
    names = git.files(*question, folder=Path(command.folder), paths=paths)
    # Weighing an install file by file would outlast the look. Only a pattern or git's own files split one.
    is_unfiltered = command.has("-x", "-X") and not (paths or command.values("-e", "--exclude"))
    if is_unfiltered and "node_modules/" not in git.index.rows:
        root, installs = git.repository.root, set(map(_up_to_install, names)) - set(names)
        whole = git.ignored_among([root / each for each in installs])
        installs = {each for each in installs if root / each in whole}
        names = list(
            dict.fromkeys(top if (top := _up_to_install(each)) in installs else each for each in names)
        )
    for name in names:
        disk.deadline.check()
        if takes_repositories or not name.endswith("/"):
            removed.append(git.repository.root / name)
    return Discard(removed=removed)


def rm(command: GitCommand, git: Git, disk: Disk) -> Discard:
    if not (paths := [*command.words, *command.paths]):
        return Discard()
    names = git.files("ls-files", "--full-name", folder=Path(command.folder), paths=paths)
    return Discard(removed=[git.repository.root / name for name in names])


def worktree(command: GitCommand, git: Git, disk: Disk) -> Discard:
    match [*command.words, *command.paths]:
        case ["remove", name]:
            folder = disk.local(disk.place.resolve(name, command.folder))
            if not (folder / ".git").is_file():
                raise not_known(name)
            return Discard(removed=[folder])
    return Discard()


def branch(command: GitCommand, git: Git, disk: Disk) -> Discard:
    names, forced = [*command.words, *command.paths], command.has("-f", "--force")
    if command.has("-D") or (forced and command.has("-d", "--delete")):
        prefix = "refs/remotes/" if command.has("-r", "--remotes") else "refs/heads/"
        for name in names:
            if prefix + name not in git.refs:
                raise not_known(name)
        return Discard(refs=tuple(prefix + name for name in names))
    if forced and names and not command.has("-m", "-M", "-c", "-C", "--move", "--copy"):
        return Discard(refs=(f"refs/heads/{names[0]}",), kept=(git.known_commit([*names, "HEAD"][1]),))
    return Discard()


BY_COMMAND: Mapping[str, Callable[[GitCommand, Git, Disk], Discard]] = {
    "switch": checkout,
    **{each.__name__: each for each in (branch, checkout, clean, reset, restore, rm, worktree)},
}


def _up_to_install(name: str) -> str:
    """A name that ends in a slash is a folder that git did not enter, and stays as it is."""
    before, install, _ = f"/{name}".partition("/node_modules/")
    return f"{before}/node_modules"[1:] if install and not name.endswith("/") else name


def _only_remote_branch(name: str, git: Git) -> str:
    """Git checks out a branch that only a remote has by its bare name."""
    remote = (ref for ref in git.refs if ref.startswith("refs/remotes/"))
    found = [git.refs[ref] for ref in remote if ref.split("/", 3)[3:] == [name]]
    return found[0] if len(found) == 1 else ""


def _overwritten(
    command: GitCommand, git: Git, disk: Disk, source: str, paths: Sequence[str] = ()
) -> list[str]:
    """The work that is lost when files are put back as a commit has them, or else as they are staged."""
    folder = Path(command.folder)
    names = {change.path for change in git.changes(folder, paths) if source or change.unstaged != " "}
    if source:
        # An untracked file is overwritten too, if the commit has one of that name.
        names.update(git.lacking(source, folder, paths))
    lost = []
    for name in sorted(names):
        disk.deadline.check()
        if status_of(git.repository.root / name):
            lost.append(name)
    return lost
