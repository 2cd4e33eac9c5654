"""A command that may start a script, and a script that it starts."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from inbox_tray.analysis.shell.arguments import Arguments, Findings, Syntax
from inbox_tray.analysis.shell.catalogue import Program
from inbox_tray.analysis.shell.targets import resolve
from inbox_tray.analysis.shell.words import Word
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.script_files import ScriptFiles
from inbox_tray.support.place import Place


class Launch(NamedTuple):
    name: str
    program: Program | None
    words: list[Word]
    found: Findings
    inputs: tuple[Word, ...]
    """The files that its input comes from."""
    cwd: Word
    variables: Mapping[str, Word]
    disk: Disk
    files: ScriptFiles

    @property
    def place(self) -> Place:
        return self.disk.place

    def arguments(self, values: str) -> Arguments:
        """`values` are the options that take one."""
        names = set(values.split())
        return Arguments(self.words, Syntax(values=names, known=names))

    def path(self, word: Word, folder: str = "") -> str:
        """Empty where it is not known."""
        path = resolve(word, Word(folder) if folder else self.cwd, self.disk)
        return path.text if path.known else ""

    def folder(self, arguments: Arguments, options: str) -> str:
        """Where it works, once any of these options has moved it."""
        given = [word for name in options.split() for _, word in arguments.options.get(name, ())]
        return self.path(given[-1]) if given else self.cwd.text


class Source(NamedTuple):
    file: str
    entry: str
    """The script's or the target's name, where the file holds several."""
    text: str
    language: str
    cwd: Word
    arguments: tuple[Word, ...] | None = None
    """From `$0` on. None where the text takes none."""
    environment: tuple[tuple[str, Word], ...] = ()
    """The variables that its caller has set."""
    whole: bool = False
    """Its runner does nothing that the sources leave out, so their steps can vouch for it."""


def as_table(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}
