"""Paths as an agent means them: in the style of its directory, whatever this machine is.

A resolved path uses forward slashes and has no `.` or `..` inside. A Windows one starts with its drive, as
in `C:/Users/dev`. Where the directory is not known, a relative path stays relative.
"""

import posixpath
import re
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

_WINDOWS_ROOT = re.compile(r"[A-Za-z]:(?:[\\/]|$)|\\\\")
_WINDOWS_HOME = re.compile(r"[A-Za-z]:/Users/[^/]+", re.IGNORECASE)
# `\\?\C:\a`, `\\.\C:\a` and `\??\C:\a` are all `C:\a`. With no slash after it, `C:` is the disk itself.
_LONG_FORM = re.compile(r"^/(?:/[?.]|\?\?)/(?:(?=[A-Z]:/)|(UNC/))", re.IGNORECASE)
_GIT_BASH_DRIVE = re.compile(r"/([A-Za-z])(?=/|$)")
_POSIX_TEMP = ("/tmp", "/var/tmp", "/dev/shm", "/private/tmp", "/var/folders", "/private/var/folders")


def is_windows(path: str) -> bool:
    return _WINDOWS_ROOT.match(path) is not None


def normalize(path: str) -> str:
    """The resolved form of a path that needs no directory, such as one of this machine's own."""
    if is_windows(path):
        path = _plain(path)
        if path[1] == ":":
            return path[:2].upper() + posixpath.normpath("/" + path[2:].lstrip("/"))
    elif path.startswith("//"):
        path = path[1:]
    return posixpath.normpath(path) if path else ""


def native(path: str) -> str:
    """A resolved path as its own system writes it, for a person to read."""
    return path.replace("/", "\\") if is_windows(path) or path.startswith("//") else path


def _plain(windows_path: str) -> str:
    return _LONG_FORM.sub(lambda found: "//" if found[1] else "", windows_path.replace("\\", "/"))


@dataclass(frozen=True, slots=True)
class Place:
    """Where a call runs. Make one with `locate`."""

    cwd: str
    project: str
    home: str
    windows: bool
    scratch: tuple[str, ...]
    """Temp folders, the usual one first."""
    own_folders: tuple[str, ...] = ()
    """Where the agent keeps its plans, memory and jobs."""
    roots: tuple[str, ...] = ()
    """The real folders of the workspace, once they have been looked up."""

    def resolve(self, path: str, cwd: str | None = None) -> str:
        base = self.cwd if cwd is None else cwd
        if self.windows:
            path = _plain(path)
            if drive := _GIT_BASH_DRIVE.match(path):
                path = f"{drive[1]}:{path[2:]}"
            elif path.startswith("//"):
                return posixpath.normpath(path)
        if path == "~" or path.startswith("~/"):
            path = self.home + path[1:]
        if not base or path.startswith("/") or is_windows(path):
            return normalize(path)
        joined = posixpath.join(base, path)
        return posixpath.normpath(joined) if joined.startswith("/") else normalize(joined)

    def contains(self, folder: str, path: str) -> bool:
        """Whether a resolved path is `folder` or lies under it."""
        if self.windows:
            folder, path = folder.casefold(), path.casefold()
        return bool(folder) and (path == folder or path.startswith(folder.rstrip("/") + "/"))

    def is_outside(self, path: str) -> bool:
        """Whether a path leaves the workspace and the scratch folders. It follows no link."""
        if not is_absolute(path):
            return path == ".." or path.startswith("../")
        inside = (self.project, *self.roots, *self.own_folders)
        return not (any(self.contains(folder, path) for folder in inside) or self.temp_folder_of(path))

    def temp_folder_of(self, path: str) -> str:
        """The innermost that holds it. A home that lies in one, as in a container, is still a home."""
        at_home = self.contains(self.home, path)
        holding = (
            folder
            for folder in self.scratch
            if self.contains(folder, path) and not (at_home and self.contains(folder, self.home))
        )
        return max(holding, key=len, default="")


def is_share(path: str) -> bool:
    """Whether Windows would look for it on the network. Even a look logs in there, as the person."""
    return path[:4].replace("\\", "/").startswith(("//", "/??/"))


def is_absolute(path: str) -> bool:
    return path.startswith("/") or is_windows(path)


@lru_cache(maxsize=256)
def locate(cwd: str, project: str, user_home: str, own_folders: tuple[str, ...] = ()) -> Place:
    windows = is_windows(cwd or project or user_home)
    cwd, project, home = normalize(cwd or project), normalize(project or cwd), normalize(user_home)
    if windows and not is_windows(home):
        found = _WINDOWS_HOME.match(cwd)
        home = found[0] if found else "C:/Users/Default"
    temp = (f"{home}/AppData/Local/Temp", "C:/Windows/Temp", "/tmp") if windows else _POSIX_TEMP
    scratch: tuple[str, ...] = temp
    with suppress(FileNotFoundError):  # Python wants one that takes a write, and a full disk has none
        scratch += (normalize(tempfile.gettempdir()),)
    own = tuple(map(normalize, own_folders))
    # An agent that was started at the root has no project: everything would be inside.
    return Place(cwd, "" if project.endswith("/") else project, home, windows, scratch, own)
