"""The variables that a call gives a command. Those of the agent's own shell cannot be seen from here."""

import re
from dataclasses import dataclass, replace

from inbox_tray.analysis.shell.destinations.facts import table
from inbox_tray.analysis.shell.model import Invocation
from inbox_tray.analysis.shell.targets import resolve
from inbox_tray.analysis.shell.words import Word, texts
from inbox_tray.disk.disk import Disk

_ENV_FILE = re.compile(r"(?:.*/)?(?:\.env(?:\.[^/]*)?|[^/]*\.env)")
_FILE_OPTIONS = ("-e", "-f", "--file", "--env-file")


@dataclass(frozen=True, slots=True)
class Environment:
    files: tuple[str, ...] = ()
    """Those that were loaded, the one that wins first. An empty name stands for variables from elsewhere."""
    unexported: frozenset[str] = frozenset()
    """These were set for the shell alone, so a program may or may not get them."""
    given: frozenset[tuple[str, Word]] = frozenset()
    """What the commands around it had set for certain. A script's reading doubts what it inherits."""

    def after(self, command: Invocation, disk: Disk) -> "Environment":
        """For the commands that follow in the same shell."""
        if not command.words:
            return replace(self, unexported=self.unexported | set(command.assigns))
        if command.name == "export":
            exported = replace(self, unexported=self.unexported - {*command.assigns, *texts(command.words)})
            return exported if all(word.known for word in command.words) else exported._loading("")
        if command.name == "eval":
            return self._loading("")
        if command.name in ("source", ".") and not command.words[-1].text.endswith("/activate"):
            return self._loading(_env_file(command.words[-1], command, disk))
        return self

    def inside(self, command: Invocation, disk: Disk) -> "Environment":
        """For the commands that it wraps or starts."""
        given = {(name, word) for name, word in command.variables.items() if word.known}
        inner = replace(self, unexported=self.unexported - set(command.assigns), given=self.given | given)
        words = command.words[: len(command.words) - len(command.inner[0].words)] if command.inner else []
        if command.name in table()["load-a-file"].split():
            named = [words[at + 1] for at, word in enumerate(words[:-1]) if word.text in _FILE_OPTIONS]
            is_plain = len(named) <= 1 and all(
                word.text in (*_FILE_OPTIONS, "--") for word in words if word.text[:1] == "-"
            )
            return inner._loading(_env_file([*named, Word(".env")][0], command, disk) if is_plain else "")
        if command.name in table()["bring-their-own"].split() or any(
            word.text.startswith("--env-file") for word in words
        ):
            return inner._loading("")
        return inner

    def value(self, name: str, command: Invocation) -> Word | None:
        """What the call sets it to."""
        if (word := command.variables.get(name)) is None:
            return None
        if name in self.unexported and name not in command.assigns:
            return word.doubted()
        return Word(word.text) if (name, Word(word.text)) in self.given else word

    def _loading(self, file: str) -> "Environment":
        return replace(self, files=(file, *self.files))


def _env_file(word: Word, command: Invocation, disk: Disk) -> str:
    path = resolve(word, command.cwd, disk)
    return path.text if path.known and _ENV_FILE.fullmatch(path.text) else ""
