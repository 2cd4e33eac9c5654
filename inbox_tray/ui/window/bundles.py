"""A session's writes into one folder outside its project are one row, with one decision."""

import posixpath

from inbox_tray.effects import risky
from inbox_tray.inbox import Cause, Item, Status
from inbox_tray.step import Step
from inbox_tray.support.text import Text, one_line

_WRITES_OUTSIDE = frozenset({"writes-outside"})


def folder_written(item: Item, home: str) -> str:
    """Empty unless all that the call is asked about is writing into one folder. The home folder is none."""
    if item.status is not Status.PENDING or item.cause is not Cause.RULE or item.denied_before:
        return ""
    caught = [step for step in item.steps if not step.effects or step.effects & risky()]
    if not (caught and all(map(_only_writes, caught))):
        return ""
    folders = {posixpath.dirname(path) for step in caught for path in step.writes}
    folder = folders.pop() if len(folders) == 1 else ""
    return "" if f"{home}/".startswith(f"{folder.rstrip('/')}/") else folder


def is_within(folder: str, other: str) -> bool:
    return f"{other}/".startswith(f"{folder}/")


def headline(count: int, folder: str) -> Text:
    name = one_line(posixpath.basename(folder), 60)
    return Text("{count} writes into {folder}, outside the project", count=count, folder=name)


def _only_writes(step: Step) -> bool:
    is_known = all(target.known for target in step.targets) and not step.remote
    return step.effects & risky() == _WRITES_OUTSIDE and is_known and not step.deletes
