"""A file that is run by its path, or is given to a shell, an interpreter or a database client."""

import posixpath
import re
from collections.abc import Iterator

from inbox_tray.analysis.shell.catalogue import look_up
from inbox_tray.analysis.shell.patterns import INPUT
from inbox_tray.analysis.shell.scripts.source import Launch, Source
from inbox_tray.analysis.shell.words import Word, texts

_SQL_FILE = re.compile(r"(?:\.read |\\i |source )?(\S+\.sql);?")
_PLAIN_SHELL = re.compile(r"(?:ba|da|z)?sh(?: -[euvx]+| -[euvx]*o pipefail)*")
_LANGUAGES = {
    **dict.fromkeys((".sh", ".bash", ".zsh"), "bash"),
    **dict.fromkeys((".js", ".mjs", ".cjs", ".ts", ".mts"), "javascript"),
    **dict.fromkeys((".bat", ".cmd"), "cmd"),
    **{".py": "python", ".rb": "ruby", ".pl": "perl", ".php": "php", ".ps1": "pwsh"},
}


def named(launch: Launch) -> Iterator[Source]:
    words, language = launch.words, launch.program.language if launch.program else ""
    if is_script_path(words[0].text):
        yield from of_file(launch, words[0], "", words[1:], whole="/" in words[0].text)
    for index, word in launch.found.get("script", ()):
        if index:
            whole = bool(_PLAIN_SHELL.fullmatch(" ".join(texts(words[:index]))))
            yield from of_file(launch, word, language, words[index + 1 :], whole=whole)
    for index, word in launch.found.get("runs", ()) if language == "python" else ():
        module = word.text.replace(".", "/")
        for path in (f"{module}.py", f"{module}/__main__.py"):
            yield from of_file(launch, word.with_text(path), language, words[index + 1 :])
    for _, word in (*launch.found.get("sql", ()), *launch.found.get("code", ())):
        if found := _SQL_FILE.fullmatch(word.text[:1000]):
            yield from of_file(launch, word.with_text(found[1]), "sql", [])


def fed(launch: Launch) -> Iterator[Source]:
    """The files that its input comes from, where it runs that as code."""
    for key, language in (("code", launch.program.language if launch.program else ""), ("sql", "sql")):
        if any(index == INPUT for index, _ in launch.found.get(key, ())):
            for word in launch.inputs:
                yield from of_file(launch, word, language, [])


def is_script_path(word: str) -> bool:
    return "/" in word or "\\" in word or posixpath.splitext(word)[1] in _LANGUAGES


def language_of(text: str) -> str:
    """By its first line, as in `#!/usr/bin/env python3`."""
    first_line = text[:200].partition("\n")[0]
    programs = (look_up(word) for word in first_line[2:].split() if first_line.startswith("#!"))
    return next((program.language for name, program in programs if program and name != "env"), "")


def of_file(
    launch: Launch, word: Word, language: str, arguments: list[Word], *, whole: bool = False
) -> Iterator[Source]:
    path = launch.path(word.with_text(word.text.replace("\\", "/")))
    if path and (text := launch.files.read(path)):
        language = language or language_of(text) or _LANGUAGES.get(posixpath.splitext(path)[1], "")
        if language:
            yield Source(path, "", text, language, launch.cwd, (word, *arguments), whole=whole)
