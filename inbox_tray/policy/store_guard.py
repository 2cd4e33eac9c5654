"""Catches a step that reads the copies for Undo, which hold the files and secrets of every project."""

import fnmatch
import re
from pathlib import PurePosixPath

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.step import Step
from inbox_tray.support.paths import Paths
from inbox_tray.support.place import Place, normalize

_GLOB = re.compile(r"[*?\[]")
_SEARCHERS = {"grep", "egrep", "fgrep", "rg", "ag", "ack"}
"""With no path, they search the folder that they run in."""
_OPEN_NO_FILE = {"cd", "pushd", "ls", "dir", "tree", "du", "df", "stat", "test", "[", "echo", "mkdir", "glob"}
# The name of the data folder may be in the variable or after it.
_UNDER_A_VARIABLE = re.compile(
    r"""(?:INBOX_TRAY_HOME|(?:_HOME|APPDATA)\W+inbox-tray)[}%"']*(?:[/\\]+["']*(?P<name>[^\s/\\"']*)|(?!\S))""",
    re.IGNORECASE,
)


class StoreGuard:
    def __init__(self, paths: Paths) -> None:
        self._name = paths.copies.name
        # Folded, since a file system that ignores case would let another spelling through.
        stores = {normalize(str(form)).casefold() for form in (paths.copies, paths.copies.resolve())}
        home = normalize(str(paths.user_home)).casefold()
        self._stores = [each.split("/") for each in stores]
        self._prefixes = tuple(f"{each}/" for each in stores)
        self._data_folders = {each.rpartition("/")[0] for each in stores}
        above = (str(folder) for each in stores for folder in PurePosixPath(each).parents)
        self._above = {each for each in above if each.startswith(f"{home}/")}

    def catches(self, step: Step, analysis: Analysis) -> bool:
        names = {step.program} if step.argv else set(analysis.intent.names)
        descends = names.isdisjoint(_OPEN_NO_FILE)
        if step.dynamic and any(
            fnmatch.fnmatchcase(self._name, found["name"].casefold()) if found["name"] else descends
            for found in _UNDER_A_VARIABLE.finditer(step.text)
        ):
            return True
        place, named = analysis.intent.place, set(analysis.paths(step)).difference(step.writes)
        named.update([analysis.links[each] for each in named if each in analysis.links])
        return self._reaches(step.cwd, place, descends=not names.isdisjoint(_SEARCHERS)) or any(
            self._reaches(each, place, descends=descends) for each in named
        )

    def _reaches(self, path: str, place: Place, *, descends: bool) -> bool:
        """A program that `descends` may read all that lies under a folder."""
        folded = path.casefold().partition("/**")[0]
        if f"{folded}/".startswith(self._prefixes):
            return True
        if descends and (folded in self._data_folders or (folded in self._above and place.is_outside(path))):
            return True
        parts = folded.split("/")
        return bool(_GLOB.search(folded)) and any(
            len(parts) >= len(store) - descends and all(map(fnmatch.fnmatchcase, store, parts))
            for store in self._stores
        )
