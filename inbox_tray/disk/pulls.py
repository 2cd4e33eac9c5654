"""Whether a `git pull` without `--ff-only` can do no more than move a branch forward."""

from inbox_tray.disk.git import Git
from inbox_tray.disk.git_command import GitCommand


def only_moves_forward(command: GitCommand, git: Git, branch: str) -> bool:
    """The branch has no commits of its own, as last fetched, and no file has uncommitted changes."""
    if git.settings.get("pull.ff") == "only" and not command.options:
        return True
    remote, merged = (git.settings.get(f"branch.{branch}.{key}", "") for key in ("remote", "merge"))
    upstream = [remote, merged.removeprefix("refs/heads/")]
    if command.words not in ([], upstream[:1], upstream):
        return False
    own, fetched = git.refs.get(f"refs/heads/{branch}"), git.refs.get(f"refs/remotes/{'/'.join(upstream)}")
    return bool(own and fetched and not git.commits([own], without=[fetched]).count and not git.changes())
