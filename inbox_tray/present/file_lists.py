"""A list of files that fits a glance: a long one is grouped by folder, as in `src/ (120)`."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from heapq import nsmallest

from inbox_tray.disk.contents import is_precious
from inbox_tray.present.findings import MAX_LINES, Emphasis, Finding, shown
from inbox_tray.support.text import Text

_SMALLEST_GROUP = 3
_MOST_PRECIOUS = 5
_LOOKED_THROUGH = 2000


def file_list(
    text: Text, level: Emphasis, paths: Sequence[str], name: Callable[[str], str] = os.path.normpath
) -> Finding:
    """`name` gives a path as it is shown. `more` counts the files that no line stands for."""
    paths = [path.replace(os.sep, "/") for path in paths]
    if len(paths) <= MAX_LINES:
        return Finding(text, level, tuple(shown(name(path)) for path in sorted(paths, key=_order)))
    # A secrets file or a database must not vanish into a folder's count.
    precious = [path for path in nsmallest(_LOOKED_THROUGH, paths, key=_order) if _is_precious(path)][
        :_MOST_PRECIOUS
    ]
    groups = _by_folder([path for path in paths if path not in precious])
    folders = sorted(
        (group for group in groups if len(group) >= _SMALLEST_GROUP),
        key=lambda group: (-len(group), group[0]),
    )
    loose = (path for group in groups if len(group) < _SMALLEST_GROUP for path in group)
    room = MAX_LINES - len(precious) - min(len(folders), MAX_LINES // 2)
    named = precious + nsmallest(room, loose, key=_order)
    folders = folders[: MAX_LINES - len(named)]
    lines = [shown(name(path)) for path in named]
    lines += [f"{shown(name(_shared_folder(group)[:-1]))}{os.sep} ({len(group):,})" for group in folders]
    return Finding(text, level, tuple(lines), len(paths) - len(named) - sum(map(len, folders)))


def _by_folder(paths: list[str]) -> list[list[str]]:
    """By the first folder in which they differ. A file that lies right there is a group of one."""
    start, groups = len(_shared_folder(paths)), defaultdict(list)
    for path in paths:
        groups[path[: path.find("/", start + 1) + 1] or path].append(path)
    return list(groups.values())


def _shared_folder(paths: list[str]) -> str:
    """With its last slash, or empty."""
    shared = os.path.commonprefix(paths)  # noqa: RUF071 (it is cut back to a slash below)
    return shared[: shared.rfind("/") + 1]


def _order(path: str) -> tuple[bool, int, str]:
    """The person's own files come before git's, and those near the top before those deep down."""
    return "/.git/" in path, path.count("/"), path


def _is_precious(path: str) -> bool:
    folder, _, name = path.rpartition("/")
    return is_precious(name, folder.rpartition("/")[2])
