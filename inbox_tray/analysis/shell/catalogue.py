"""What is known about each program, from the files in `resources/catalogue`.

To add a program, write an entry like this one. `patterns` describes the terms of its patterns.

    ["shipit shipit-cli"]
    values = "-e --env"
    deploys = ["up|rollback"]
    destroys-infrastructure = ["env delete"]
    dry-run = ["--plan"]
    reads = ["status|logs"]
    caught = ["shipit -e prod up"]
    harmless = ["shipit up --plan", "shipit logs"]

The heading names the programs. An effect's key lists the patterns that have it, or is `true` for every use.
The tests run each entry's `caught` and `harmless` examples, in the language that `shell` names.

What the patterns of the other keys find:
- `writes`, `deletes`, `moves`, `reverts`: The paths that change. Where they lie decides the effect.
- `directory`, `downloads`: The folder that it works in, the file that it fetches.
- `runs`, `code`, `encoded`, `script`: A wrapped command, code in its `language`, the same in Base64, a
  script file.
- `sql`, `database`: A query for a program's database console, the file that a database client opens.
- `machine`: The name of the machine that it runs a command on.
- `own`: Its own subcommands, which `<bin>` must not take for programs.
- `dry-run`, `unsure`: A use that changes nothing, a use that no `allow` rule may vouch for.

What an entry's settings say:
- `values`, `switches`: Which options take a value, and which do not.
- `style`: How options are spelled: `plain`, `gnu` (long ones may be cut short), `powershell` or `windows`.
- `options-first`: That the first operand ends the options, as for a wrapper.
- `where`, `feeds`: That the wrapped command runs in a `container` or on another `machine`, or is given
  arguments unseen.
- `programs`: The names, where there are too many for a heading.
"""

import fnmatch
import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from inbox_tray.analysis.shell.arguments import Arguments, Findings, Syntax
from inbox_tray.analysis.shell.model import Where
from inbox_tray.analysis.shell.patterns import Pattern
from inbox_tray.effects import CATALOGUE, ROUTINE, harmless

Entry = Mapping[str, Any]

SETTINGS = frozenset(
    {"programs", "style", "options-first", "values", "switches", "language", "where", "feeds"}
)
EXAMPLES = frozenset({"caught", "harmless", "shell"})

# What stands around the name in `git.exe`, `rimraf@5`, `tool/v2@latest`, `npm:rimraf` and `nixpkgs#git`.
_SUFFIX = re.compile(r"\.(?:exe|cmd|bat|com|phar)$|(?:/v\d+)?(?<=[^/:])(?:@|==)[^/]*$")
_SOURCE = re.compile(r"^(?:npm:|jsr:|.*#)")


class Program:
    """All the entries that name one program."""

    def __init__(self, entries: list[Entry]) -> None:
        settings = {key: value for entry in entries for key, value in entry.items()}
        self.syntax = syntax = Syntax(settings.get("style", "plain"), settings.get("options-first", False))
        self.language: str = settings.get("language", "bash")
        self.where: Where = settings.get("where", "here")
        self.feeds: bool = settings.get("feeds", False)
        self._general: list[Pattern] = []
        self._by_subcommand: dict[str, list[Pattern]] = {}
        for entry in entries:
            syntax.values.update(entry.get("values", "").split())
            syntax.known.update(entry.get("switches", "").split())
            for key, texts in entry.items():
                if key not in SETTINGS and key not in EXAMPLES:
                    for text in [""] if texts is True else texts:
                        self._add(key, text)
        syntax.known |= syntax.values
        self._subcommands = frozenset(self._by_subcommand)
        for patterns in self._by_subcommand.values():
            patterns += self._general
        self.only_reads = [entry.keys() - SETTINGS - EXAMPLES for entry in entries] == [{"reads"}] and (
            settings["reads"] is True
        )

    def _add(self, key: str, text: str) -> None:
        mark = "/" if self.syntax.style == "windows" else "-"
        pattern = Pattern(key, text, mark, lenient=key not in harmless() | ROUTINE | {"dry-run", "wraps"})
        self.syntax.known.update(name for names, _, _ in pattern.flags for name in names)
        for word in pattern.first_words():
            self._by_subcommand.setdefault(word, []).append(pattern)
        if not pattern.first_words():
            self._general.append(pattern)
            # Under another subcommand the same letter may be a switch.
            self.syntax.values.update(pattern.captured_options)

    def match(self, arguments: Arguments) -> Findings:
        patterns, options = self._general, arguments.options
        for index, word in arguments.operands:
            if specific := self._by_subcommand.get(word.text.lower()):
                patterns = specific
            if specific or index not in arguments.doubtful:
                break
        found: Findings = {}
        for pattern in patterns:
            if pattern.needs and pattern.needs.isdisjoint(options):
                continue
            if (captured := pattern.match(arguments, self._subcommands)) is not None:
                if pattern.capture == "<bin>":
                    captured = [(index, word) for index, word in captured[:50] if self._is_tool(word.text)]
                found.setdefault(pattern.key, []).extend(captured)
        return found

    def _is_tool(self, word: str) -> bool:
        """Whether a word names a known program, and not one of this program's own subcommands."""
        return word != "." and word not in self._subcommands and look_up(word)[1] is not None


def families() -> Iterator[tuple[str, Mapping[str, Entry]]]:
    """Each file's name and its entries, under the names of their programs."""
    for path in sorted(CATALOGUE.glob("*.toml")):
        if path.stem not in (
            "aliases",
            "away",
            "contents",
            "leaving",
            "destinations",
            "effects",
            "languages",
            "routine",
        ):
            yield path.stem, tomllib.loads(path.read_text("utf-8"))


@cache
def entries() -> Mapping[str, list[Entry]]:
    by_name: dict[str, list[Entry]] = {}
    for _, family in families():
        for names, entry in family.items():
            for name in entry.get("programs", names).split():
                by_name.setdefault(name, []).append(entry)
    return by_name


@cache
def aliases() -> Mapping[str, str]:
    """PowerShell's short names."""
    cmdlets = tomllib.loads((CATALOGUE / "aliases.toml").read_text("utf-8"))
    return {alias: cmdlet for cmdlet, names in cmdlets.items() for alias in names.split()}


@cache
def _globs() -> dict[str, re.Pattern[str]]:
    # The bracket that starts a .NET name stands for itself.
    return {
        name: re.compile(fnmatch.translate(re.sub(r"^\[", "[[]", name))) for name in entries() if "*" in name
    }


@cache
def _program(name: str) -> Program:
    return Program(entries()[name])


def look_up(word: str) -> tuple[str, Program | None]:
    """A program's bare name, and what is known about it."""
    return _look_up(word[-300:])


@lru_cache(maxsize=512)
def _look_up(word: str) -> tuple[str, Program | None]:
    folder, _, name = _SUFFIX.sub("", word.lower().replace("\\", "/")).rpartition("/")
    name = _SOURCE.sub("", name)
    if name == "cli" and "@" in folder:  # a package such as @railway/cli
        name = folder.rpartition("@")[2]
    if name in entries():
        return name, _program(name)
    return name, next((_program(glob) for glob, pattern in _globs().items() if pattern.match(name)), None)
