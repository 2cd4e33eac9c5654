"""Writing into an agent's folder: the person's settings files, and the JavaScript bridges.

A settings file stays the kind of file that it was. Agents run with no gate when a plugin fails to load, so a
bridge is one file that imports nothing of ours: an update or a move of the app cannot break it.
"""

import hashlib
import os
import re
import stat
from functools import cache
from pathlib import Path

from inbox_tray.support.errors import CannotSave, Problem
from inbox_tray.support.files import RESOURCES, replace_file, saving
from inbox_tray.support.text import Text

_FOLDER = RESOURCES / "bridges"
_OWN_IMPORT = re.compile(r"^import \{[^}]*\} from '\./([\w.]+)'$", re.MULTILINE)
# OpenCode takes every export of a file for a plugin.
_EXPORT = re.compile(r"^export ", re.MULTILINE)
_SEAL = "// sha256: "


def rewrite(path: Path, content: bytes) -> None:
    with saving(path):
        status = path.stat() if path.exists() else None
        if status and not (status.st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise CannotSave(Text("{path} is read-only, so it was not changed.", path=path))
        if status is None or status.st_nlink == 1:
            replace_file(path, content, keep_mode=True)
            return
        # A new file in its place would part it from its other names, as in a dotfiles folder.
        with path.open("r+b") as file:
            file.write(content)
            file.truncate()
            file.flush()
            os.fsync(file.fileno())


def with_entry_to_paste(problem: Problem, entry: str) -> Problem:
    """For settings that another program manages, as Nix does."""
    return Problem(
        Text("{cause} To connect by hand, add this to the file:\n{entry}", cause=problem.text, entry=entry)
    )


def sealed(bridge: str) -> str:
    """Its first line holds the digest of the rest, which tells an edited bridge from another version's."""
    return f"{_SEAL}{hashlib.sha256(bridge.encode()).hexdigest()}\n{bridge}"


def can_guard(bridge: str, *needed: str) -> bool:
    """Whether it shows no sign of an edit, and names each entry point that its agent needs."""
    is_edited = _SEAL in bridge and bridge != sealed(bridge.partition("\n")[2])
    return not is_edited and all(each in bridge for each in needed)


@cache
def bundle(name: str) -> str:
    """The bridge, with each module of ours in place of its first import. They share one scope."""
    included: set[str] = set()

    def include(found: re.Match[str]) -> str:
        if (module := found[1]) in included:
            return ""
        included.add(module)
        return "\n" + _OWN_IMPORT.sub(include, _EXPORT.sub("", _source(module)))

    return _OWN_IMPORT.sub(include, _source(name))


def _source(name: str) -> str:
    return (_FOLDER / name).read_text("utf-8")
