"""The real host behind a name in an ssh configuration. `ssh -G` would run the commands of `Match exec`."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from inbox_tray.disk.config_files import ConfigFiles, Unreadable

_SETTING = re.compile(r"^[ \t]*(\w+)[ \t=]+([^#\n]*)", re.MULTILINE)
_DEEPEST = 4


def real_host(alias: str, path: str, home: str, files: ConfigFiles) -> tuple[str, str] | None:
    """With the file that gives it. As in ssh, the first `HostName` that applies wins."""
    return next(_host_names(alias, path, home, files, 0), None)


def _host_names(
    alias: str, path: str, home: str, files: ConfigFiles, depth: int
) -> Iterator[tuple[str, str]]:
    applies: bool | None = True
    for written, value in _SETTING.findall(str(files.value(path, "text"))):
        key, words = written.lower(), value.replace('"', "").split()
        if key == "host":
            excluded = any(fnmatchcase(alias, word[1:]) for word in words if word.startswith("!"))
            applies = not excluded and any(fnmatchcase(alias, word) for word in words)
        elif key == "match":
            applies = None
        elif key in ("hostname", "include") and words and applies is not False:
            if applies is None or depth > _DEEPEST:
                raise Unreadable
            if key == "hostname":
                yield words[0].replace("%h", alias), path
                return
            for word in words:
                for included in files.find(
                    re.sub(r"^~|^(?!/|\w:)", lambda at: home if at[0] else f"{home}/.ssh/", word)
                ):
                    yield from _host_names(alias, included, home, files, depth + 1)
