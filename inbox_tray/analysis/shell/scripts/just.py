"""The recipes that `just` would run, with their dependencies."""

import re
from collections.abc import Iterator
from textwrap import dedent
from typing import NamedTuple

from inbox_tray.analysis.shell.scripts.files import language_of
from inbox_tray.analysis.shell.scripts.source import Launch, Source
from inbox_tray.analysis.shell.words import Word

_ONLY_LOOKS = (
    "-n",
    "--dry-run",
    "-l",
    "--list",
    "-s",
    "--show",
    "--summary",
    "--dump",
    "--fmt",
    "--evaluate",
)
_RECIPE = re.compile(
    r"""^@?([\w-]+)((?:[^:\n'"]|'[^'\n]*'|"[^"\n]*")*+):(?!=)([^\n]*)\n((?:[ \t][^\n]*\n|\n)*+)""",
    re.MULTILINE,
)
_VARIABLE = re.compile(r"""^(?:export +)?([\w-]+) *:= *(?:'([^'\n]*)'|"([^"\n]*)") *$""", re.MULTILINE)
# With any of these, just may run more than the recipes that are read here.
_NOT_FOLLOWED = re.compile(
    r"`|\bshell\(|^(?:set|import|mod|export)\b|^\[(?!private|group|doc)|^\S[^\n]*:[^=\n]*\(", re.MULTILINE
)
_ALIAS = re.compile(r"^alias +([\w-]+) *:= *([\w-]+)", re.MULTILINE)
_PARAMETER = re.compile(r"""([*+]?)\$?([\w-]+)(?:=(?:'([^']*)'|"([^"]*)"|\S+))?""")


class _Recipe(NamedTuple):
    parameters: str
    dependencies: str
    body: str


def sources(launch: Launch) -> Iterator[Source]:
    arguments = launch.arguments("-f --justfile -d --working-directory")
    given = [word for name in ("-f", "--justfile") for _, word in arguments.options.get(name, ())]
    path = (
        launch.path(given[0])
        if given
        else launch.files.nearest(launch.cwd.text, "justfile", "Justfile", ".justfile")
    )
    if not (text := path and launch.files.read(path)) or not arguments.options.keys().isdisjoint(_ONLY_LOOKS):
        return
    recipes = {name: _Recipe(*rest) for name, *rest in _RECIPE.findall(text + "\n")}
    recipes |= {alias: recipes[name] for alias, name in _ALIAS.findall(text) if name in recipes}
    variables = {name: single or double for name, single, double in _VARIABLE.findall(text)}
    words = [word.text if word.known else "${_}" for _, word in arguments.operands] or list(recipes)[:1]
    seen: set[str] = set()
    whole = not (arguments.options or _NOT_FOLLOWED.search(text) or any("=" in word for word in words))

    def run(name: str, values: list[str]) -> Iterator[Source]:
        """Takes from `values` as many as the recipe has parameters."""
        if name in seen or name not in recipes:
            return
        seen.add(name)
        recipe, known = recipes[name], dict(variables)
        for several, parameter, single, double in _PARAMETER.findall(recipe.parameters):
            count = len(values) if several else 1
            known[parameter] = " ".join(values[:count]) or single or double or ("" if several else "${_}")
            del values[:count]
        for dependency in re.findall(r"(?<![\w'\"-])[\w-]+", recipe.dependencies.partition("#")[0]):
            yield from run(dependency, [])
        body = re.sub(
            r"\{\{(.*?)\}\}", lambda found: known.get(found[1].strip(), "${_}"), dedent(recipe.body)
        )
        lines = (line.lstrip(" \t@-") for line in body.replace("\\\n", " ").split("\n"))
        script = (
            body
            if language_of(body)
            else "\n".join(f"({line}\n)" for line in lines if line and line[0] != "#")
        )
        yield Source(path, name, script, language_of(body) or "bash", Word(path.rpartition("/")[0]))

    found: list[Source] = []
    while words:
        whole = whole and words[0] in recipes
        found += run(words.pop(0), words)
    yield from (source._replace(whole=whole) for source in found)
