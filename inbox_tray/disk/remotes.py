"""What a push or a pull would do to the branches. The remote is never asked."""

from dataclasses import dataclass

from inbox_tray.disk.files import CannotTell, Obstacle
from inbox_tray.disk.git import Git
from inbox_tray.step import GitCommand

_HEADS = "refs/heads/"


@dataclass(frozen=True, slots=True)
class Update:
    branch: str
    source: str
    """The revision that the remote's branch is set to. Without one, the branch is deleted."""


@dataclass(frozen=True, slots=True)
class Push:
    remote: str
    updates: list[Update]
    fetched: dict[str, str]
    """The remote's branches with their commits, as last fetched."""


def forced_push(command: GitCommand, git: Git) -> Push | None:
    """None for a push that can only add commits."""
    words = [*command.words, *command.paths]
    forced = command.has("-f", "--force", "--force-with-lease", "--mirror")
    deleting = command.has("-d", "--delete")
    specs = [spec for spec in words[1:] if forced or deleting or spec.startswith(("+", ":"))]
    if command.has("-n", "--dry-run") or not (forced or specs):
        return None
    remote = words[0] if words else _usual_remote(command, git)
    if command.has("--prune") or any("*" in spec or spec in (":", "+:", "tag") for spec in specs):
        raise _unclear()
    if f"remote.{remote}.push" in git.settings and not (specs and all(":" in spec for spec in specs)):
        raise _unclear()

    prefix = f"refs/remotes/{remote}/"
    fetched = {ref.removeprefix(prefix): commit for ref, commit in git.refs.items() if ref.startswith(prefix)}
    if specs:
        updates = [_named(":" * deleting + spec.removeprefix("+"), git) for spec in specs]
    else:
        updates = _unnamed(command, git, remote, list(fetched))
    return Push(remote, updates, fetched)


def named_updates(command: GitCommand, git: Git) -> tuple[str, list[Update]]:
    """The remote of any push, and what it sets there."""
    remote, *specs = [*command.words, *command.paths] or [_usual_remote(command, git)]
    deleting = command.has("-d", "--delete")
    updates = [_named(":" * deleting + spec.removeprefix("+"), git) for spec in specs if spec != "tag"]
    return remote, updates or _unnamed(command, git, remote, [])


def _usual_remote(command: GitCommand, git: Git) -> str:
    branch = git.branch()
    keys = (f"branch.{branch}.pushremote", "remote.pushdefault", f"branch.{branch}.remote")
    configured = [git.settings[key] for key in keys if key in git.settings]
    return next(iter(command.values("--repo") or configured), "origin")


def _named(spec: str, git: Git) -> Update:
    source, colon, branch = spec.partition(":")
    if not colon:
        branch = git.branch() if source in ("HEAD", "@") else source
        if not branch:
            raise _unclear()
        branch = _counterpart(branch.removeprefix(_HEADS), git)
    return Update(branch.removeprefix(_HEADS), source)


def _unnamed(command: GitCommand, git: Git, remote: str, fetched: list[str]) -> list[Update]:
    mirrors = command.has("--mirror") or git.is_on(f"remote.{remote}.mirror")
    matching = git.settings.get("push.default") == "matching"
    if command.has("--tags") and not mirrors:
        return []
    if not (mirrors or matching or command.has("--all", "--branches")):
        return [_named("HEAD", git)]
    if not fetched:
        raise _unclear()
    updates = [Update(name, _HEADS + name if _HEADS + name in git.refs else "") for name in fetched]
    return [update for update in updates if update.source or mirrors]


def _counterpart(branch: str, git: Git) -> str:
    if git.settings.get("push.default") in ("upstream", "tracking"):
        return git.settings.get(f"branch.{branch}.merge", branch)
    return branch


def _unclear() -> CannotTell:
    return CannotTell(Obstacle.UNCLEAR_PUSH)


def only_moves_forward(command: GitCommand, git: Git, branch: str) -> bool:
    """A pull does where the branch has no commits of its own, as last fetched, and no file is changed."""
    if git.settings.get("pull.ff") == "only" and not command.options:
        return True
    remote, merged = (git.settings.get(f"branch.{branch}.{key}", "") for key in ("remote", "merge"))
    upstream = [remote, merged.removeprefix("refs/heads/")]
    if command.words not in ([], upstream[:1], upstream):
        return False
    own, fetched = git.refs.get(f"refs/heads/{branch}"), git.refs.get(f"refs/remotes/{'/'.join(upstream)}")
    return bool(own and fetched and not git.commits([own], without=[fetched]).count and not git.changes())
