"""Whether the branch or a target has changed between the request and the decision."""

from collections.abc import Iterator, Mapping

from inbox_tray.disk.fingerprint import Head, changed_targets, heads
from inbox_tray.present.context import Context
from inbox_tray.present.findings import Emphasis, Finding, listing, shown
from inbox_tray.support.text import Text, counted


def drift(taken: Mapping[str, str], context: Context, *, commits_matter: bool) -> Iterator[Finding]:
    for before, now in heads(taken):
        yield from _moved(before, now, commits_matter)
    if changed := [context.name(path) for path in changed_targets(taken)]:
        text = counted(
            len(changed),
            "The target has changed since the request was made.",
            "{count} targets have changed since the request was made.",
        )
        yield listing(text, Emphasis.WARNING, changed)


def recently_changed(count: int) -> Text:
    return counted(
        count,
        "1 of these files was added or changed after the request was made.",
        "{count} of these files were added or changed after the request was made.",
    )


def _moved(before: Head, now: Head, commits_matter: bool) -> Iterator[Finding]:
    (old_branch, old_commit), (branch, commit) = before, now
    if not any(before) or not any(now):
        return
    if branch != old_branch:
        text = Text(
            "The branch has changed from {before} to {now} since the request was made.",
            before=shown(old_branch or old_commit[:7]),
            now=shown(branch or commit[:7]),
        )
        yield Finding(text, Emphasis.WARNING)
    elif commits_matter and old_commit and commit and commit != old_commit:
        text = Text(
            "The latest commit has changed from {before} to {now} since the request was made.",
            before=old_commit[:7],
            now=commit[:7],
        )
        yield Finding(text, Emphasis.WARNING)
