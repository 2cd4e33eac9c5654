"""The JavaScript bridges, as they are installed.

Both agents run with no gate when a plugin fails to load. So a bridge is one file, replaced in one step, that
imports nothing of ours: an update or a move of the app cannot break it.
"""

import hashlib
import re
from functools import cache

from inbox_tray.support.files import RESOURCES

_FOLDER = RESOURCES / "bridges"
_OWN_IMPORT = re.compile(r"^import \{[^}]*\} from '\./([\w.]+)'$", re.MULTILINE)
# OpenCode takes every export of a file for a plugin.
_EXPORT = re.compile(r"^export ", re.MULTILINE)
# The SHA-256 of each bundle that a release installed, and that still guards its agent. The oldest is first.
_RELEASED = {
    "dsh.mjs": (
        "abe7c899c1f99ae3dbed5848458d4808c941e9204e5e7fee2dfa4731a8e67406",
        "2dc16948612d8bdb4f713a35cc90004814c81b67ef240822bc990999cba2ee18",
    ),
    "opencode.js": (
        "64a98878866443b60c5faf4e4a9b10c07a0b7915d6ac92052e50fac09669ad7e",
        "ed79ff6ad504c44429837e8397579164140a543cf2daf5442d5f42d400a8783d",
    ),
}


def is_older_release(name: str, text: str) -> bool:
    return hashlib.sha256(text.encode()).hexdigest() in _RELEASED[name]


def is_first_release(name: str, text: str) -> bool:
    return hashlib.sha256(text.encode()).hexdigest() == _RELEASED[name][0]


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
