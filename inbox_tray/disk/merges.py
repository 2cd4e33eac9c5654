"""Whether a branch's work is in the main branch, by a merge, a squash or a rebase."""

import re
from collections.abc import Collection

from inbox_tray.disk.git import Git
from inbox_tray.disk.remotes import Push

_MAIN_BRANCH = re.compile(r"refs/(?:heads|remotes/[^/]+)/(?:main|master|trunk|develop)")
_LONG_LIVED = re.compile(
    r"(?:main|master|trunk|dev|develop(?:ment)?|next|beta|canary|stable|live|qa|uat|test|preview|gh-pages)$"
    r"|(?:releases?|stag(?:e|ing)|(?:pre)?prod(?:uction)?|deploy|env|support|maint(?:enance)?|lts)\b|v?\d+(?:\.|$)"
)
_POSITIONS = re.compile(r"^(?:index |@@ ).*", re.MULTILINE)
_MOST_COMMITS = 30
_MOST_FILES = 100


def is_merged(tip: str, git: Git, staying: Collection[str]) -> bool:
    """Into a main branch that is among the refs `staying`."""
    mains = {git.refs[ref] for ref in staying if _MAIN_BRANCH.fullmatch(ref)}
    return any(_has_work_of(main, tip, git) for main in sorted(mains))


def only_deletes_merged(push: Push, git: Git) -> bool:
    """As last fetched. A branch such as `staging` matters even where it has no commit of its own."""
    staying = [f"refs/remotes/{push.remote}/{name}" for name in push.fetched]
    return (
        bool(push.updates)
        and f"remote.{push.remote}.pushurl" not in git.settings
        and all(
            not update.source
            and update.branch in push.fetched
            and not _LONG_LIVED.match(update.branch)
            and is_merged(push.fetched[update.branch], git, staying)
            for update in push.updates
        )
    )


def _has_work_of(main: str, tip: str, git: Git) -> bool:
    """One of its commits has each changed file as the tip has it, or makes the very same change."""
    if (fork := git.fork_point(main, tip)) in ("", tip):
        return bool(fork)
    if not (changed := git.differing(fork, tip)):
        return False
    commits = git.touching(changed[:_MOST_FILES], fork, main, _MOST_COMMITS)
    if any(set(changed).isdisjoint(git.differing(each, tip)) for each in commits):
        return True
    alike = (each for each in commits if git.differing(f"{each}^", each) == changed)
    return any(_change(f"{each}^", each, git) == _change(fork, tip, git) for each in alike)


def _change(old: str, new: str, git: Git) -> str:
    return _POSITIONS.sub("", git.patch(old, new))
