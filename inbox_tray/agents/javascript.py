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

_SEAL = "// sha256: "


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
