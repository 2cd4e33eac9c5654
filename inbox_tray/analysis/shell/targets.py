"""Where the files that a command names really are, and what changing them amounts to."""

import glob
import posixpath
import re
from dataclasses import dataclass, field

from inbox_tray.analysis.shell.model import ANY_NUMBER, TEMPORARY_NAME, Runner, Scope
from inbox_tray.analysis.shell.words import Doubt, Word
from inbox_tray.disk.disk import Disk
from inbox_tray.step import Operation, Target
from inbox_tray.support.place import is_absolute

_UNSETTLED = ("$", "`", "%", "(", "<(", ">(")
_DISK = re.compile(
    r"/dev/(?:[shv]d[a-z]|xvd|nvme|mmcblk|r?disk|mapper/|md\d|dm-|loop\d|nbd|mtd|a?da\d|vg)"
    r"|/+\./(?:physicaldrive|[a-z]:$)",
    re.IGNORECASE,
)
_REGISTRY = re.compile(r"(?:hk(?:lm|cu|cr|u|cc)|cert|wsman|iis):|(?:[\w.]+\\)?registry::", re.IGNORECASE)
_SESSION_DRIVE = re.compile(r"(?:env|variable|alias|function):", re.IGNORECASE)
_OTHER_MACHINE = re.compile(r"(?:[^/\s:@]+@)?[\w.${}-]{2,}:(.*)")
_COPIES_BETWEEN_MACHINES = frozenset({"scp", "rsync", "rclone", "pscp"})
_EXPANDS_QUOTED_GLOBS = frozenset({"rimraf", "del-cli", "trash", "shx"})
_TURNS_BACK = re.compile(r"(?:^|[/\\])(?!\.\.?[/\\])[^/\\]+[/\\]+(?:\.[/\\]+)*\.\.(?:[/\\]|$)")
_MANY = re.compile(
    r"[*?]|\[\w-\w\]|\{\d+\.\.\d+\}"  # a glob or a range
    r"|^(?:[$@]?\(.*\)|`.*`|\$[@*]|\$\{\w+\[[@*]\]\})$",  # what a command prints, or an array
    re.DOTALL,
)
_NO_FILE = re.compile(
    r"/dev/(?:null|zero|full|u?random|std(?:in|out|err)|tty|fd/\d+|pts/\d+|(?:tcp|udp)/.*)"
    r"|/proc/self/fd/\d+"
)
_NO_FILE_ON_WINDOWS = re.compile(r"(?:.*/)?(?:nul|con):?|[a-z]:/dev/null", re.IGNORECASE)
_HOME_OF_ANOTHER = re.compile(r"~(?=[a-z_][\w-]*(?:/|$))")


def file_effect(path: str, disk: Disk) -> str | None:
    """What writing to a resolved path amounts to. Nothing, for a device that keeps nothing."""
    if _NO_FILE.fullmatch(path) or (disk.place.windows and _NO_FILE_ON_WINDOWS.fullmatch(path)):
        return None
    return "writes-outside" if disk.is_outside(path) else "writes-inside"


def resolve(word: Word, cwd: Word, disk: Disk) -> Word:
    """The whole path, as uncertain as its parts. One that starts with something unknown stays as written."""
    text, doubt, place = word.text, word.doubt, disk.place
    if not word.known and text.startswith(_UNSETTLED):
        return word
    if text.startswith("~"):  # the shell has not expanded it, so the program may or may not
        text = _HOME_OF_ANOTHER.sub(place.home.rpartition("/")[0] + "/", text, count=1)
        doubt = max(doubt, Doubt.UNKNOWN)
    elif not is_absolute(text):
        doubt = max(doubt, cwd.doubt)
    path = place.resolve(text, cwd.text)
    strays = doubt is Doubt.TEMPORARY and not (
        place.contains(f"{place.scratch[0]}/{TEMPORARY_NAME}", path)
        or (ANY_NUMBER.text in path and place.temp_folder_of(path))
    )
    if strays or (doubt < Doubt.UNKNOWN and _may_lead_elsewhere(text, cwd.text, disk)):
        doubt = max(doubt, Doubt.UNKNOWN)
    return Word(path, doubt, word.glob and place.resolve(word.glob, glob.escape(cwd.text)))


def _may_lead_elsewhere(path: str, cwd: str, disk: Disk) -> bool:
    """If `a` is a link, `a/../b` is not `b`. Only the disk can rule that out."""
    if ".." not in path or not _TURNS_BACK.search(path[-4096:]):
        return False
    turn = path[: path.rindex("..") + 2]
    written = posixpath.join(cwd, turn)
    return not disk.is_folder(written) or disk.real(written) != disk.real(disk.place.resolve(turn, cwd))


@dataclass(slots=True)
class Targets:
    """Collects the changes of one command."""

    program: str
    cwd: Word
    scope: Scope
    runner: Runner
    effects: set[str]
    found: list[Target] = field(default_factory=list)
    certain: bool = True
    dot_files: bool = False

    def write(self, word: Word) -> None:
        self._add(word, Operation.WRITE)

    def redirect(self, word: Word, *, appends: bool) -> None:
        self._add(word, Operation.APPEND if appends else Operation.WRITE)

    def append(self, word: Word) -> None:
        self._add(word, Operation.APPEND)

    def change_database(self, word: Word) -> None:
        self._add(word, Operation.APPEND, database=True)

    def move(self, word: Word) -> None:
        self._add(word, Operation.MOVE)

    def delete(self, word: Word) -> None:
        if _SESSION_DRIVE.match(word.text):
            self.effects.discard("deletes-file")
            return
        in_turn = self.scope.looping and not word.known
        if "deletes-file" in self.effects and (in_turn or _MANY.search(word.text[-200:])):
            self.effects.add("deletes-many")
        self._add(word.unquoted() if self.program in _EXPANDS_QUOTED_GLOBS else word, Operation.DELETE)

    def revert(self, word: Word) -> None:
        """Only the disk can tell `git checkout FILE` from `git checkout BRANCH`."""
        if self.cwd.text and self.runner.disk.exists(resolve(word, self.cwd, self.runner.disk).text):
            self.effects.add("discards-work")

    def _add(self, word: Word, change: Operation, *, database: bool = False) -> None:
        if (path := self._local_path(word)) is None:
            return
        scope = self.scope
        self.certain = (
            self.certain and (word.known or path.doubt is Doubt.TEMPORARY) and is_absolute(path.text)
        )
        # `xargs` may put a name into any word.
        if scope.fed or not is_absolute(path.text):
            path = path.doubted()
        doubt = max(path.doubt, scope.doubt)
        slash = word.text.endswith(("/", "/.", "\\"))
        real = self.runner.disk.real(path.text)
        dot_files = self.dot_files or self.runner.dot_files or "GLOBIGNORE" in scope.variables
        self.found.append(
            Target(
                path.text,
                change,
                doubt is Doubt.NONE,
                doubt is Doubt.TEMPORARY,
                path.glob,
                slash,
                real="" if real == path.text else real,
                dot_files=bool(path.glob) and (dot_files or scope.language != "bash"),
                if_absent=path.text in scope.absent,
                database=database,
            )
        )

    def _local_path(self, word: Word) -> Word | None:
        """Notes what changing it amounts to. None where it is no file of this machine."""
        text = word.text
        if text in ("", "-") or _SESSION_DRIVE.match(text):
            return None
        if _REGISTRY.match(text) or (_REGISTRY.match(self.cwd.text) and self.scope.language == "pwsh"):
            self.effects.add("writes-outside")
            return None
        if self.program in _COPIES_BETWEEN_MACHINES and (far := _OTHER_MACHINE.match(text)):
            self.certain = False
            if not far[1].startswith("/tmp"):
                self.effects.add("writes-outside")
            return None
        path = resolve(word, self.cwd, self.runner.disk)
        if _DISK.match(path.text) or _DISK.match(text.replace("\\", "/")):
            self.effects.add("wipes-disk")
        if (effect := file_effect(path.text, self.runner.disk)) is None:
            return None
        if self.scope.where != "here":
            self.certain = False
            if self.scope.where == "machine" and not text.startswith(("/tmp", "/var/tmp")):
                self.effects.add("writes-outside" if text[0] in "/~" else "changes-other-machine")
            return None
        self.effects.add(effect)
        return path
