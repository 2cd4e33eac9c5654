"""Makes an entry fit to keep: no file contents, no likely secrets, and nothing very long."""

import re
from dataclasses import replace
from typing import Any

from inbox_tray.agents.tools import texts
from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import Script
from inbox_tray.history.activity.entry import Entry
from inbox_tray.step import Step
from inbox_tray.support.masking import LONGEST, MASK, mask, mask_by_name
from inbox_tray.support.place import native
from inbox_tray.support.text import one_line

LEFT_OUT = "…"
_LONGEST_SCRIPT = 4000
_LONGEST_VALUE = 300
_MOST_VALUES = 50
_DEEPEST = 4
_NAMES_CONTENT = re.compile(
    r"contents?$|text$|body$|data$|^(?:old|new)(?!_?(?:path|name))|patch|diff|edits|^input$", re.IGNORECASE
)
_HEREDOC = re.compile(r"""(?<!<)<<([-~]?)[ \t]*\\?(?:["']([^"'\n\\]+)|([\w.-]+))""")
_INTO_A_FILE = r"(?<!\s2)>(?!&|>?\s*/dev/null)"
_WRITES = re.compile(rf"{_INTO_A_FILE}|\b(?:tee|sponge|dd|patch|apply_patch|git apply)\b|--password-stdin")
_QUOTED = r"""(?:'[^']*+'?|"(?:[^"\\]|\\.)*+"?)"""
_WORDS = rf"""(?:{_QUOTED}|\\.|[^'"\n;&|<>])++"""
# The second group is the rest of its pipeline, which tells where the words go.
_PRINTED = re.compile(
    rf"""(\b(?:echo|printf) |<<< ?){_WORDS}(?=((?:{_QUOTED}|\\.|&>|\|\s*+(?!\|)|[^\n;&|]){{0,200}}+))""",
    re.DOTALL,
)
_GROUP_WRITES = re.compile(r"(?:\}|\)|\bdone) *(?:>(?!&|>?\s*/dev/null)|\| *(?:sudo )?tee\b)")
_PATCH = re.compile(r"(?<=\*\*\* Begin Patch).*?(?=\*\*\* End Patch|\Z)", re.DOTALL)
_CODE_WRITES = r"\b(?:write(?:_text|_bytes|lines|File|FileSync)?|appendFile(?:Sync)?)\("
_LONG_LITERAL = re.compile(r"""("{3}|'{3}).*?(?:\1|\Z)""", re.DOTALL)
_LITERAL = rf"(?:{_QUOTED}|`[^`]*+`)"
_WRITTEN_LITERAL = re.compile(
    rf"({_CODE_WRITES}\s*(?:(?:{_LITERAL}|[\w.]+),\s*)?[bfr]?)(?:{_LITERAL})+", re.DOTALL
)
_HERE_STRING = re.compile(r"""@(["'])\r?\n.*?(?:\n\1@|\Z)""", re.DOTALL)


def redacted(entry: Entry, analysis: Analysis) -> Entry:
    """`entry` with its call, its summary and its steps filled in."""
    intent = analysis.intent
    if intent.script:
        said = _script(intent.script)
        kept = {intent.script_arg or "command": said} | (
            {"description": intent.reason} if intent.reason else {}
        )
        others = {name: value for name, value in intent.other_arguments().items() if name not in kept}
        args = _arguments(others | kept) | {intent.script_arg or "command": said}
    else:
        args = _arguments(dict(analysis.call.args))
        project = f"{intent.place.project}/" if intent.place.project else ""
        named = [native(change.path.removeprefix(project)) for change in intent.changes] or [
            each.text for each in intent.questions
        ]
        words = named or [each for each in texts(args) if each != LEFT_OUT]
        said = mask(" ".join((analysis.call.tool, *words))[:_LONGEST_SCRIPT])
    call = replace(
        entry.call,
        args=args,
        cwd=intent.place.cwd,
        title=mask(entry.call.title),
        escalation=intent.escalation,
    )
    needs_steps = intent.changes or any(step.loss or step.via for step in analysis.steps)
    steps = tuple(_step(step, said) for step in analysis.steps[:_MOST_VALUES]) if needs_steps else ()
    return replace(entry, call=call, summary=one_line(said.strip(), 200), steps=steps)


def _script(script: Script) -> str:
    text = script.text[:LONGEST]
    text = _HERE_STRING.sub(f"'{LEFT_OUT}'", text) if script.language == "pwsh" else _without_heredocs(text)
    text = mask(_without_written_text(text, is_cut=len(script.text) > LONGEST)[: 2 * _LONGEST_SCRIPT])
    return text if len(text) <= _LONGEST_SCRIPT else text[:_LONGEST_SCRIPT] + LEFT_OUT


def _without_heredocs(text: str) -> str:
    """One that goes into a file is that file's content. One that is run is a part of the command."""
    if "<<" not in text:
        return text
    kept: list[str] = []
    ends: list[tuple[str, str]] = []
    command = ""
    for line in text.split("\n"):
        if ends:
            indent, end = ends[0]
            if line.lstrip(indent).rstrip("\r") == end:
                del ends[0]
                kept += (LEFT_OUT, line)
            continue
        kept.append(line)
        command += line
        if not line.endswith("\\"):
            opened = _HEREDOC.findall(command) if _WRITES.search(command) else ()
            ends, command = [(" \t" if dash else "", quoted or bare) for dash, quoted, bare in opened], ""
    return "\n".join(kept + [LEFT_OUT] * bool(ends))


def _without_written_text(text: str, *, is_cut: bool) -> str:
    """What the command spells out for a file: printed into it, patched in, or written by inline code."""
    text = _PATCH.sub(f" {LEFT_OUT} ", text)
    if re.search(_CODE_WRITES, text):
        text = _WRITTEN_LITERAL.sub(rf"\1'{LEFT_OUT}'", _LONG_LITERAL.sub(f"'{LEFT_OUT}'", text))
    if not (is_cut or _WRITES.search(text)):
        return text
    all_is_written = is_cut or _GROUP_WRITES.search(text)

    def shorten(found: re.Match[str]) -> str:
        is_written = all_is_written or found[1][0] == "<" or _WRITES.search(found[0][-2:] + found[2])
        return f"{found[1]}{LEFT_OUT} " if is_written else found[0]

    return _PRINTED.sub(shorten, text)


def _arguments(args: dict[str, Any]) -> dict[str, Any]:
    return dict(mask_by_name(_value(args, "", _DEEPEST)))


def _value(value: Any, name: str, depth: int) -> Any:
    if isinstance(value, dict | list | str) and (not depth or _NAMES_CONTENT.search(name)):
        return LEFT_OUT
    if isinstance(value, dict):
        return {key[:100]: _value(value[key], key, depth - 1) for key in list(value)[:_MOST_VALUES]}
    if isinstance(value, list):
        return [_value(each, name, depth - 1) for each in value[:_MOST_VALUES]]
    if isinstance(value, str):
        return LEFT_OUT if len(value) > _LONGEST_VALUE or "\n" in value.strip() else mask(value)
    return value


def _step(step: Step, said: str) -> Step:
    """A tool's step holds all of its arguments as text, a file's content too."""
    text = _script(Script(step.text, "bash")) if step.argv else said
    if step.argv[:1] in (("echo",), ("printf",)) and text not in said:  # only the line shows where it went
        text = f"{step.argv[0]} {LEFT_OUT}"
    is_whole = text == step.text and MASK not in said
    argv = step.argv[:_MOST_VALUES] if is_whole else step.argv[:1]
    return replace(step, text=text, argv=argv, span=None, git=None, targets=step.targets[:_MOST_VALUES])
