"""The JavaScript bridges, as they are installed.

Both agents run with no gate when a plugin fails to load. So a bridge is one file, replaced in one step, that
imports nothing of ours: an update or a move of the app cannot break it.
"""

import re

from inbox_tray.support.files import RESOURCES

_FOLDER = RESOURCES / "bridges"
_CLIENT_IMPORT = re.compile(r"^import \{[^}]*\} from './client\.mjs'$", re.MULTILINE)
# OpenCode takes every export of a file for a plugin.
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def bundle(name: str) -> str:
    """The bridge, with the shared client in place of its import."""
    client = _EXPORT.sub("", (_FOLDER / "client.mjs").read_text("utf-8"))
    before, after = _CLIENT_IMPORT.split((_FOLDER / name).read_text("utf-8"))
    return f"{before}\n{client}{after}"
