"""The tasks of a `Taskfile.yml`, of mise and of `pyproject.toml`, with the tasks that each depends on."""

import re
import shlex
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from inbox_tray.analysis.shell.scripts.files import language_of, of_file
from inbox_tray.analysis.shell.scripts.source import Launch, Source, as_table
from inbox_tray.analysis.shell.words import Word, texts

_TASKFILES = ("Taskfile.yml", "taskfile.yml", "Taskfile.yaml", "taskfile.yaml")
_MISE_FOLDERS = ("mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks")
_ONLY_LOOKS = ("-n", "--dry", "--dry-run", "-l", "--list", "-a", "--list-all", "--summary", "-h", "--help")
_TEMPLATE = re.compile(r"\{\{\s*\.?([^{}]*?)\s*\}\}")


def of_task(launch: Launch) -> Iterator[Source]:
    arguments = launch.arguments("-d --dir -t --taskfile")
    path = launch.files.nearest(launch.folder(arguments, "-d --dir"), *_TASKFILES)
    if not path or not arguments.options.keys().isdisjoint(_ONLY_LOOKS):
        return
    data = read_yaml(launch.files.read(path) or "")
    for name in [word.text for _, word in arguments.operands] or ["default"]:
        if entry := as_table(data.get("tasks")).get(name):
            task = entry if isinstance(entry, dict) else {"cmds": entry}
            steps = [*(_as_call(each) for each in _listed(task.get("deps"))), *_listed(task.get("cmds"))]
            lines = [_task_line(each, path) for each in (*steps, *_listed(task.get("cmd")))]
            variables = {**as_table(data.get("vars")), **as_table(task.get("vars"))}
            text = "\n".join(f"({line}\n)" for line in lines if line)
            yield _source(launch, path, name, _filled(text, variables), task)


def of_mise(launch: Launch) -> Iterator[Source]:
    arguments = launch.arguments("-C --cd -j --jobs")
    operands = [word for _, word in arguments.operands]
    operands = operands[1:] if texts(operands[:1]) in (["run"], ["r"]) else operands
    path = launch.files.nearest(launch.folder(arguments, "-C --cd"), "mise.toml", ".mise.toml")
    if not (path and operands) or not arguments.options.keys().isdisjoint(_ONLY_LOOKS):
        return
    name, folder = operands[0].text, path.rpartition("/")[0]
    if entry := as_table(_read_toml(launch.files.read(path) or "").get("tasks")).get(name):
        task = entry if isinstance(entry, dict) else {"run": entry}
        lines = [f"mise -C {shlex.quote(folder)} run {each}" for each in _listed(task.get("depends"))]
        for text in (*lines, *_listed(task.get("run"))):
            yield _source(launch, path, name, _filled(str(text), {}), task)
        return
    for each in _MISE_FOLDERS:
        file = f"{folder}/{each}/{name.replace(':', '/')}"
        for spelled in (file, f"{file}/_default"):
            yield from of_file(launch._replace(cwd=Word(folder)), Word(spelled), "", operands[1:])


def of_pyproject(launch: Launch) -> Iterator[Source]:
    """`poe NAME` and `pdm run NAME`."""
    words = [word.text for _, word in launch.arguments("").operands if word.text != "run"]
    if not (words and (path := launch.files.nearest(launch.cwd.text, "pyproject.toml"))):
        return
    tool = as_table(as_table(_read_toml(launch.files.read(path) or "").get("tool")).get(launch.name))
    entry = as_table(tool.get("tasks") or tool.get("scripts")).get(words[0])
    task = entry if isinstance(entry, dict) else {"sequence" if isinstance(entry, list) else "cmd": entry}
    others = _listed(task.get("sequence") or task.get("composite"))
    lines = [*(f"{launch.name} run {each}" for each in others), task.get("cmd") or task.get("shell")]
    yield from (_source(launch, path, words[0], line, {}) for line in lines if isinstance(line, str))


def _source(launch: Launch, path: str, name: str, text: str, task: Mapping[str, Any]) -> Source:
    folder = str(task.get("dir", "."))
    cwd = Word(launch.path(Word(folder), path.rpartition("/")[0]))
    return Source(path, name, text, language_of(text) or "bash", cwd.doubted() if "{{" in folder else cwd)


def _as_call(dependency: object) -> object:
    return dependency if isinstance(dependency, dict) else {"task": dependency}


def _task_line(step: object, path: str) -> str:
    if not isinstance(step, dict):
        return step if isinstance(step, str) else ""
    if isinstance(name := step.get("task"), str):
        return shlex.join(("task", "-d", path.rpartition("/")[0], name))
    return str(step.get("cmd") or step.get("defer") or "")


def _filled(text: str, variables: Mapping[str, Any]) -> str:
    """A template that is not a plain variable becomes a word that is not known."""

    def value(found: re.Match[str]) -> str:
        given = variables.get(found[1])
        return given if isinstance(given, str) and "{{" not in given else "${_}"

    return _TEMPLATE.sub(value, text)


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def read_yaml(text: str) -> Mapping[str, Any]:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        return as_table(YAML(typ="safe").load(text))
    except (YAMLError, RecursionError):  # the task runner will refuse it too
        return {}


def _read_toml(text: str) -> Mapping[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return {}
