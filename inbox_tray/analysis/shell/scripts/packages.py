"""The scripts of `package.json`, with their `pre` and `post`, and those of Composer and Deno."""

import shlex
from collections.abc import Collection, Iterator, Mapping
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any, NamedTuple

from inbox_tray.analysis.shell.arguments import Arguments
from inbox_tray.analysis.shell.scripts.source import Launch, Source, as_table
from inbox_tray.analysis.shell.scripts.task_files import read_yaml
from inbox_tray.analysis.shell.words import Word, texts
from inbox_tray.disk.script_files import MOST_PACKAGES
from inbox_tray.support import jsonc

_SEVERAL = ("npm-run-all", "run-s", "run-p")
_IN_EVERY_PACKAGE = ("turbo", "lerna")
RUNNERS = ("npm", "pnpm", "yarn", "bun", "composer", "deno", "concurrently", *_SEVERAL, *_IN_EVERY_PACKAGE)
_MANIFESTS = {"composer": ("composer.json",), "deno": ("deno.json", "deno.jsonc", "package.json")}
_FOLDER = "-C --dir --prefix --cwd --working-dir"
_PACKAGE = "-F --filter --workspace"
_RUN = ("run", "run-script", "task")
_NPM_WITHOUT_RUN = {"test": "test", "t": "test", "start": "start", "stop": "stop", "restart": "restart"}
_INSTALL = ("install", "i", "ci")
_ON_INSTALL = {
    "npm": ("install", "prepublish", "prepare", "dependencies"),
    "pnpm": ("pnpm:devPreinstall", "install", "prepare"),
    "yarn": ("install", "prepublish", "prepare"),
    "composer": ("pre-install-cmd", "pre-autoload-dump", "post-autoload-dump", "post-install-cmd"),
}
_QUIET = frozenset({"-s", "--silent", "--if-present"})


class Members(NamedTuple):
    """The packages of a monorepo."""

    manifests: list[str]
    complete: bool
    """False where there may be others, deeper down than is looked."""


def sources(launch: Launch) -> Iterator[Source]:
    package_options = f"{_PACKAGE} -w" if launch.name == "npm" else _PACKAGE
    arguments = launch.arguments(f"{_FOLDER} {package_options}")
    folder, operands = launch.folder(arguments, _FOLDER), [word for _, word in arguments.operands]
    if not (manifest := launch.files.nearest(folder, *_MANIFESTS.get(launch.name, ("package.json",)))):
        return
    chosen = [word.text for name in package_options.split() for _, word in arguments.options.get(name, ())]
    if launch.name == "yarn" and texts(operands[:1]) == ["workspace"]:
        chosen, operands = texts(operands[1:2]), operands[2:]
    asks_for_all = not arguments.options.keys().isdisjoint(("-r", "--recursive", "--workspaces"))
    if asks_for_all or launch.name in _IN_EVERY_PACKAGE:
        chosen = chosen or ["*"]
    paths = list(_packages(launch, manifest, chosen)) if chosen else [manifest]
    if not chosen and _installs(launch, texts(operands)):
        paths += members(launch, manifest).manifests
    for path in paths:
        data = _read(launch, path)
        scripts = as_table(data.get("scripts") or data.get("tasks"))
        for name, extra in _wanted(launch, arguments, operands, scripts):
            for entry, more in ((f"pre{name}", ""), (name, extra), (f"post{name}", "")):
                if text := _text(scripts.get(entry)):
                    cwd = Word(path.rpartition("/")[0])
                    yield Source(path, entry, f"{text} {more}".strip(), "bash", cwd, whole=not chosen)


def members(launch: Launch, manifest: str) -> Members:
    root, declared = manifest.rpartition("/")[0], _read(launch, manifest).get("workspaces")
    if launch.name == "pnpm":
        declared = read_yaml(launch.files.read(f"{root}/pnpm-workspace.yaml") or "")
    declared = declared.get("packages") if isinstance(declared, dict) else declared
    if not (declared and isinstance(declared, list)):
        return Members([], not declared)
    patterns = [
        str(each).removeprefix("./").rstrip("/") for each in declared if not str(each).startswith("!")
    ]
    found = launch.files.packages_in(root)
    return Members(
        [
            path
            for path in found
            if any(fnmatchcase(path[len(root) + 1 :], f"{each}/package.json") for each in patterns)
        ],
        len(found) < MOST_PACKAGES
        and not any(each.count("/") > 1 or "**" in each or "{" in each or ".." in each for each in patterns),
    )


def runs_a_script(launch: Launch, own_commands: Collection[str]) -> bool:
    """Whether it surely runs the script that it names, and nothing else."""
    arguments = launch.arguments(_FOLDER)
    words = [word.text for _, word in arguments.operands]
    if (
        launch.name not in ("npm", "pnpm", "yarn", "bun")
        or not words
        or words[0] in (*own_commands, *_INSTALL)
    ):
        return False
    name_at = arguments.operands[min(words[0] in _RUN, len(words) - 1)][0]
    # npm keeps the options before `--` for itself, and the others hand on all that follows the name.
    own = (
        arguments
        if launch.name == "npm"
        else launch._replace(words=launch.words[:name_at]).arguments(_FOLDER)
    )
    return own.options.keys() <= {"--", *_QUIET, *_FOLDER.split()}


def _installs(launch: Launch, words: list[str]) -> bool:
    return launch.name != "deno" and (words[0] in _INSTALL if words else launch.name == "yarn")


def _wanted(
    launch: Launch, arguments: Arguments, operands: list[Word], scripts: Mapping[str, Any]
) -> list[tuple[str, str]]:
    """The name of each script that runs, with the words that are added to it."""
    words = texts(operands)
    if launch.name == "concurrently":
        words = [
            word.partition(":")[2] for word in words if word.startswith(("npm:", "pnpm:", "yarn:", "bun:"))
        ]
    if launch.name in ("concurrently", *_SEVERAL, *_IN_EVERY_PACKAGE):
        return [(name, "") for word in words for name in scripts if fnmatchcase(name, word)]
    if _installs(launch, words):
        runs = len(words) <= 1 and "--ignore-scripts" not in arguments.options
        return [(name, "") for name in _ON_INSTALL.get(launch.name, ("install", "prepare"))] if runs else []
    count = 2 if words and words[0] in _RUN else 1
    if len(words) < count:
        return []
    name = words[count - 1]
    if count == 1 and launch.name in ("npm", "deno"):
        name = _NPM_WITHOUT_RUN.get(name, "") if launch.name == "npm" else ""
    if count == 1 and launch.name == "bun" and name in ("test", "build"):
        return []
    # npm keeps the options before `--` for itself.
    after_name = launch.words[launch.words.index(operands[count - 1]) + 1 :]
    extra = operands[count:] if launch.name == "npm" else [word for word in after_name if word.text != "--"]
    added = " ".join(shlex.quote(word.text) if word.known else '"${_}"' for word in extra)
    return [(name, added)] if name in scripts or name == "install" else []


def _packages(launch: Launch, manifest: str, patterns: list[str]) -> Iterator[str]:
    root = manifest.rpartition("/")[0]
    for path in launch.files.packages_in(root):
        names = (str(_read(launch, path).get("name")), path[len(root) + 1 :].rpartition("/")[0])
        spellings = (*names, names[0].rpartition("/")[2])
        if any(fnmatchcase(name, pattern.strip("./")) for name in spellings for pattern in patterns):
            yield path


def _read(launch: Launch, path: str) -> Mapping[str, Any]:
    return _parse(launch.files.read(path) or "{}")


@lru_cache(maxsize=512)
def _parse(text: str) -> Mapping[str, Any]:
    try:
        return as_table(jsonc.loads(text))
    except (ValueError, RecursionError):  # the package manager will refuse it too
        return {}


def _text(script: object) -> str:
    """Composer takes a list of lines, and writes another script or PHP with an `@`."""
    lines = [each for each in (script if isinstance(script, list) else [script]) if isinstance(each, str)]
    return "\n".join(
        line[1:] if line.startswith("@php ") else line.replace("@", "composer run ", line.startswith("@"))
        for line in lines
    )
