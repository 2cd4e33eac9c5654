"""Looks up the facts of one entry of `destinations.toml` for one command."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from inbox_tray.analysis.shell.arguments import Arguments, Syntax
from inbox_tray.analysis.shell.destinations.environment import Environment
from inbox_tray.analysis.shell.destinations.facts import Destination, Entry, Fact, NotKnown, table
from inbox_tray.analysis.shell.model import Invocation
from inbox_tray.analysis.shell.patterns import Pattern
from inbox_tray.analysis.shell.targets import resolve
from inbox_tray.analysis.shell.words import Word, texts
from inbox_tray.disk.config_files import ConfigFiles, Unreadable, real_host
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import CannotTell
from inbox_tray.support.place import is_absolute

_VARIABLE = re.compile(r"\$\{(\w+)\}|\$(?:env:)?([A-Z][A-Z0-9_]+)\b")
_OTHER_FACT = re.compile(r"\{(\w+)\}")
_LAYOUTS = {
    ".json": "json",
    ".jsonc": "json",
    ".toml": "toml",
    ".yml": "yaml",
    ".yaml": "yaml",
    ".py": "python",
}
_DEEPEST = 4

Sourced = tuple[str, str]
"""A value and the file that gives it."""


class _Absent(Exception):
    """A place refers to a fact that has no value, so it has none either."""


class Search:
    def __init__(
        self,
        entry: Entry,
        command: Invocation,
        environment: Environment,
        files: ConfigFiles,
        disk: Disk,
        changed: Sequence[str],
    ) -> None:
        """`changed` are the paths that the call changes."""
        self._entry, self._command, self._environment = entry, command, environment
        self._files, self._disk, self._changed = files, disk, changed
        self._facts = {**table()["shared"].get(entry.get("like"), {}), **entry.get("facts", {})}
        values = set(entry.get("values", "").split())
        hidden = re.compile(entry.get("hidden", "$^"), re.DOTALL)
        words = [word for word in command.words if not hidden.fullmatch(word.text)]
        known = values | set(entry.get("switches", "").split())
        self._arguments = Arguments(words, Syntax("plain", entry.get("options-first", False), values, known))
        self._known_options = known
        self._found: dict[str, Sourced | None] = {}
        self._overriding: dict[str, None] = {}

    def applies(self) -> bool:
        return any(self._captured(text) is not None for text in self._entry.get("when", [""]))

    def destination(self, *, is_switched: bool) -> Destination:
        """`is_switched` says that an earlier command may change what the files say."""
        argv, facts = (self._command.name, *texts(self._command.words[1:])), []
        if any(self._captured(text) is not None for text in self._entry.get("unless", ())):
            return Destination(argv, (), False, ())
        complete = True
        for kind in (each for each in self._facts if not each.startswith("_")):
            try:
                found = self._fact(kind)
                if (
                    is_switched
                    and kind not in self._entry.get("stays", "").split()
                    and (not found or found[1])
                ):
                    complete = False
                elif found:
                    facts.append(Fact(kind, *found))
            except (NotKnown, Unreadable, CannotTell):
                complete = False
        alias = None
        with suppress(NotKnown, Unreadable, CannotTell):
            alias = self._fact("_alias")
        overriding = tuple(self._overriding) if facts else ()
        return Destination(argv, tuple(facts), complete, overriding, alias[0] if alias else "")

    def _fact(self, kind: str) -> Sourced | None:
        if kind not in self._found:
            self._found[kind] = next(filter(None, map(self._look, self._facts.get(kind, ()))), None)
        return self._found[kind]

    def _look(self, place: Entry) -> Sourced | None:
        if "unless" in place and any(map(self._fact, place["unless"].split())):
            return None
        try:
            self._filled(place.get("if", ""))
            values = self._values(place)
        except _Absent:
            return None
        if "match" in place:
            matches = ((re.search(place["match"], text, re.MULTILINE), file) for text, file in values)
            values = [(found.expand(place.get("as", r"\1")), file) for found, file in matches if found]
        values = [self._expanded(*each) for each in values]
        distinct = list(dict.fromkeys(text for text, _ in values if text))
        if (len(distinct) > 1 and not place.get("several")) or (distinct and place.get("unsure")):
            raise NotKnown
        return (", ".join(distinct), values[0][1]) if distinct else None

    def _values(self, place: Entry) -> list[Sourced]:
        if "words" in place:
            return [(self._text_of(word), "") for word in self._captured(place["words"]) or ()]
        if "variable" in place:
            return next(
                ([found] for name in place["variable"].split() if (found := self._variable(name))), []
            )
        if "value" in place:
            names = _OTHER_FACT.findall(place["value"])
            return [(self._filled(place["value"]), (self._fact(names[0]) or ("", ""))[1] if names else "")]
        if "remote" in place:
            return self._only_remote()
        if "folder" in place:
            return [(self._folder(), "")]
        return [each for path in self._paths(place) for each in self._in_file(path, place)]

    def _captured(self, text: str) -> list[Word] | None:
        arguments = self._arguments
        found = Pattern("", text, "-", lenient=False).match(arguments, frozenset())
        for index, _ in found if found and "*" not in self._known_options else ():
            # It may be the value of an option that is not listed, such as a password.
            before = arguments.words[index - 1].text
            if index in arguments.doubtful and before.startswith("--") and before not in self._known_options:
                raise NotKnown
        return None if found is None else [word for _, word in found]

    @staticmethod
    def _text_of(word: Word) -> str:
        """A variable that the call does not set is left for `_expanded`."""
        if not word.known and (
            not _VARIABLE.search(word.text) or re.search(r"[$`(]", _VARIABLE.sub("", word.text))
        ):
            raise NotKnown
        return word.text

    def _variable(self, name: str, *, is_named: bool = False) -> Sourced | None:
        """One that a command or a file names outright is also looked for in `.env`, whoever loads that."""
        if (word := self._environment.value(name, self._command)) is not None:
            if word.text in (f"${name}", f"${{{name}}}"):
                raise NotKnown
            return self._text_of(word), ""
        usual = self._entry.get("dotenv", ".env" if is_named else "").split()
        own = (path for each in usual for path in self._files.find(f"{self._folder()}/{self._filled(each)}"))
        for paths in (self._environment.files, own):
            for path in paths:
                if isinstance(value := self._read(path, "assignments", [name]), str):
                    if path not in self._environment.files:
                        self._overriding[name] = None
                    return value, path
        self._overriding[name] = None
        return None

    def _expanded(self, text: str, file: str) -> Sourced:
        read_in = ""  # one variable from a file is enough for the whole value to count as read there
        for _ in range(_DEEPEST):
            if not (named := _VARIABLE.search(text)):
                return text, file
            if not (found := self._variable(named[1] or named[2], is_named=True)):
                break
            read_in = found[1] or read_in
            text, file = text.replace(named[0], found[0]), read_in
        raise NotKnown

    def _filled(self, template: str) -> str:
        def value(named: re.Match[str]) -> str:
            if not (found := self._fact(named[1])):
                raise _Absent
            return found[0]

        return _OTHER_FACT.sub(value, template)

    def _folder(self) -> str:
        """Where the program works, once its own options have moved it."""
        given = [word for text in self._entry.get("folder", ()) for word in self._captured(text) or ()]
        folder = resolve(given[-1] if given else Word("."), self._command.cwd, self._disk)
        if not (folder.known and is_absolute(folder.text)):
            raise NotKnown
        members = [word for text in self._entry.get("member", ()) for word in self._captured(text) or ()]
        return self._member(folder.text, members) if members else folder.text

    def _member(self, root: str, named: Sequence[Word]) -> str:
        """The one package of a monorepo that is named, by its folder or by its name."""
        name = named[0].text
        found = {
            path.rpartition("/")[0]
            for depth in ("*", "*/*")
            for path in self._files.find(f"{root}/{depth}/package.json")
            if "/node_modules/" not in path.removeprefix(root)
            and (
                path == self._disk.place.resolve(f"{name}/package.json", root)
                or self._files.value(path, "json", ["name"]) == name
            )
        }
        if len(found) != 1 or named[1:]:
            raise NotKnown
        return found.pop()

    def _paths(self, place: Entry) -> list[str]:
        if "above" in place:
            return self._files.find_above(self._folder(), place["above"])
        if "named" in place:
            names = [self._text_of(word) for word in self._captured(place["named"]) or ()]
        else:
            names = [self._filled(place["file"])]
        if any(re.search(r"..[:;]", name) for name in names):  # a list of files, which the program merges
            raise NotKnown
        folder = "" if all(name.startswith(("~", "/")) for name in names) else self._folder()
        paths = [self._disk.place.resolve(name, folder) for name in names]
        for path in paths:  # the call may also make one that is not there yet
            self._check_unchanged(path)
        return [file for path in paths for file in self._files.find(path)]

    def _in_file(self, path: str, place: Entry) -> list[Sourced]:
        layout = place.get("layout") or _LAYOUTS.get(Path(path).suffix, "text")
        if layout == "name":
            self._check_unchanged(path)
            return [(path.rpartition("/")[2], path.rpartition("/")[0])]
        if layout == "ssh":
            self._check_unchanged(path)
            found = real_host(self._filled(place["keys"]), path, self._disk.place.home, self._files)
            return [found] if found else []
        value = self._read(
            path, layout, [self._filled(key) for key in place.get("keys", "").split(" > ") if key]
        )
        return [(str(value), path)] if isinstance(value, str | int | float) else []

    def _read(self, path: str, layout: str, keys: Sequence[str]) -> object:
        self._check_unchanged(path)
        return self._files.value(path, layout, keys)

    def _check_unchanged(self, path: str) -> None:
        if not path or any(self._disk.place.contains(each, path) for each in self._changed):
            raise NotKnown

    def _only_remote(self) -> list[Sourced]:
        if not (git := self._disk.git_at(self._disk.local(self._folder()))):
            return []
        config = (git.repository.common_dir / "config").as_posix()
        return [
            (value, config) for key, value in git.settings.items() if re.fullmatch(r"remote\..*\.url", key)
        ]
