"""Gives steps the effects of what leaves for good: a secret, a push that ships, a post elsewhere.

Each needs evidence. Where the disk or git does not answer, the step stays as it is.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from inbox_tray.analysis import posting
from inbox_tray.analysis.workflows import Workflows
from inbox_tray.call import Call, Intent
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import CannotTell
from inbox_tray.disk.outgoing import Outgoing
from inbox_tray.disk.secrets import keys_in, secrets_in, text_of
from inbox_tray.effects import LEAKS_SECRET, POSTS_ELSEWHERE, ROUTINE, STARTS_RELEASE, harmless
from inbox_tray.step import GitCommand, Step
from inbox_tray.support.masking import mask

_Evidence = Iterator[tuple[str, str]]
"""Effects, each with a row that shows why."""

_REPOSITORY = re.compile(r"(?:^|[/:])([\w.-]+/[\w.-]+?)(?:\.git)?/?$")
_NAMED_WORKFLOW = re.compile(r"""(?:--workflow[ =]|\s-w )(?:"([^"]+)"|'([^']+)'|([^\s;|)]+))""")
_SHIPPING_NAME = re.compile(r"deploy|publish|release", re.IGNORECASE)


def with_leaving_effects(
    call: Call, intent: Intent, steps: Sequence[Step], disk: Disk
) -> tuple[list[Step], dict[str, list[str]]]:
    """The steps, and for each effect that was added the rows of its evidence. Those hold no secret."""
    marked, evidence = list(steps), dict[str, list[str]]()
    for index, step in enumerate(steps):
        if step.git or step.program in posting.SENDERS:
            found = _of_command(steps[: index + 1], intent.script.text if intent.script else step.text, disk)
        elif not (index or intent.script or intent.changes):
            found = _of_tool(call, intent, disk)
        else:
            continue
        with suppress(CannotTell, OSError):
            for effect, row in found:
                marked[index] = replace(step, effects=marked[index].effects - harmless() - ROUTINE | {effect})
                evidence.setdefault(effect, []).append(row)
    return marked, evidence


def _of_tool(call: Call, intent: Intent, disk: Disk) -> _Evidence:
    yield from ((LEAKS_SECRET, row) for row in posting.secrets_in_arguments(call, intent))
    if repository := posting.repository_in_arguments(call, intent):
        yield from _foreign(repository, disk)


def _of_command(steps: Sequence[Step], line: str, disk: Disk) -> _Evidence:
    step = steps[-1]
    if step.git:
        if step.git.name == "push" and not (step.remote or step.git.has("-n", "--dry-run", "-d", "--delete")):
            yield from _of_push(step.git, steps[:-1], line, disk)
        return
    yield from ((LEAKS_SECRET, row) for row in posting.posted_secrets(steps, line, disk))
    if step.argv[:3] == ("gh", "repo", "create") and "--push" in step.argv and not step.remote:
        yield from _of_push(GitCommand(step.cwd, "push"), steps[:-1], line, disk)
    elif step.argv[:3] in (("gh", "run", "rerun"), ("gh", "workflow", "run")):
        yield from ((STARTS_RELEASE, row) for row in _started_by_hand(step, line, disk))
    elif (repository := posting.repository_posted_on(step, line)) is not None:
        if repository:
            yield from _foreign(repository, disk)
        elif not disk.place.contains(disk.place.project, step.cwd) and (theirs := _remotes(step.cwd, disk)):
            yield from () if theirs & _own_remotes(disk) else _foreign(min(theirs), disk)


def _of_push(push: GitCommand, before: Sequence[Step], line: str, disk: Disk) -> _Evidence:
    git = disk.git_for(push)
    earlier = []
    for step in before:
        if step.git and disk.repository_of(Path(step.git.folder)) == git.repository:
            earlier.append(step.git)
        elif step.program in ("npm", "pnpm", "yarn") and "version" in step.argv[1:2] and step.argv[2:]:
            earlier.append(GitCommand(step.cwd, "tag", words=["v$VERSION"]))
    outgoing = Outgoing(push, earlier, git, disk)
    workflows = Workflows(git.repository.root, disk)
    for ref in outgoing.refs:
        for row in workflows.shipping_on(ref, outgoing.files):
            yield STARTS_RELEASE, mask(f"{ref.split('/', 2)[-1]} → {row}")
    yield from ((LEAKS_SECRET, row) for row in outgoing.secrets())
    for commit in (each for each in earlier if each.name == "commit"):
        messages = " ".join(commit.values("-m", "--message"))
        yield from ((LEAKS_SECRET, f"git commit: {key.masked}") for key in keys_in(messages))
    for step in before:  # what the line itself writes is not on the disk yet
        for path in filter(outgoing.will_commit, map(Path, step.writes)):
            sources = step.argv[1:-1] if step.program in ("cp", "mv") else ()
            copied = "\n".join(text_of(disk.place.resolve(each, step.cwd), disk) for each in sources)
            name = path.relative_to(git.repository.root).as_posix()
            text = copied or (line if "<<" in line else step.text)
            yield from ((LEAKS_SECRET, row) for row in secrets_in(name, text))


def _started_by_hand(step: Step, line: str, disk: Disk) -> list[str]:
    """A run's number does not tell its workflow. The line may, or all of them may ship."""
    if step.argv[1] == "workflow":
        names = [word for word in step.argv[3:] if not word.startswith("-") and "=" not in word][:1]
    else:
        names = ["".join(groups) for groups in _NAMED_WORKFLOW.findall(line)]
    repository = disk.repository_of(Path(step.cwd)) if disk.is_folder(step.cwd) else None
    if repository:
        workflows, wanted = Workflows(repository.root, disk), {name.lower() for name in names}
        meant = [
            each for each in workflows.all if not names or wanted & {each.file.lower(), each.name.lower()}
        ]
        if rows := [workflows.shipping(each, {}) for each in meant]:
            return [mask(each[0]) for each in rows] if all(rows) else []
    return list(filter(_SHIPPING_NAME.search, names))


def _foreign(named: str, disk: Disk) -> _Evidence:
    found = None if "$" in named else _REPOSITORY.search(named)
    if found and (own := _own_remotes(disk)) and found[1].lower() not in own:
        yield POSTS_ELSEWHERE, found[1]


def _own_remotes(disk: Disk) -> set[str]:
    return _remotes(disk.place.project, disk) | _remotes(disk.place.cwd, disk)


def _remotes(folder: str, disk: Disk) -> set[str]:
    """Each hosted one as `owner/name`."""
    git = disk.git_at(Path(folder)) if disk.is_folder(folder) else None
    settings = git.settings.items() if git else ()
    urls = (url for key, url in settings if re.fullmatch(r"remote\..*\.(?:push)?url", key) and ":" in url[2:])
    return {found[1].lower() for url in urls if (found := _REPOSITORY.search(url))}
