"""The common tool names, which are DeepSeek Harness's, and how the arguments of each are read."""

import shlex
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from inbox_tray.agents import other_tools
from inbox_tray.agents.patches import read_patch
from inbox_tray.call import Call, Edit, FileChange, Intent, Kind, Language, Option, Question, Script
from inbox_tray.support.place import Place, is_absolute

ALIASES = {
    "shell": "bash",
    "sh": "bash",
    "run_shell_command": "bash",
    "powershell": "pwsh",
    "write_file": "write",
    "replace": "edit",
    "read_file": "read",
}
SHELLS: Mapping[str, Language] = {"bash": "bash", "pwsh": "pwsh", "cmd": "cmd"}
READ_ONLY = frozenset(
    {"read", "read_image", "glob", "grep", "todo_write", "get_goal", "list_agents", "job_list", "job_output"}
    | {"schedule_list", "tool_search"}
)
ALSO_COVERED_BY: Mapping[str, tuple[str, ...]] = {"apply_patch": ("edit", "write")}
FILE_TOOLS = ("write", "edit", "read")
MAIN_ARGUMENT: Mapping[str, str] = (
    dict.fromkeys(SHELLS, "command") | dict.fromkeys(FILE_TOOLS, "file_path") | {"run_code": "code"}
)
"""The argument that plain text stands for, when a person tries a call out."""
USUAL = (*SHELLS, *FILE_TOOLS, "web_search", "task")

_DIRECTORY = ("workdir", "dir_path")
_REASON = ("justification", "description")
_TIMING = ("timeoutMs", "timeout_ms", "timeout", "wait_for_previous")
_ESCALATION = "sandbox_permissions"
_NO_ESCALATION = "use_default"
_WEB = ("web_fetch", "web_search")
_FILE_CHANGES = ("write", "edit", "apply_patch")
# What a model words freely for a tool that is known. For any other, `description` may be what it writes.
_LOOSE: Mapping[str, tuple[str, ...]] = {
    **dict.fromkeys(SHELLS, (*_TIMING, *_REASON, *_DIRECTORY)),
    **dict.fromkeys(("run_code", "task"), (*_TIMING, *_REASON)),
    **dict.fromkeys((*_FILE_CHANGES, "read"), _REASON),
    **dict.fromkeys(_WEB, _TIMING),
}
_OUTLIVES_THE_CALL = frozenset({"run_in_background", "is_background", "background", "persistent", "tty"})
_OFF_BY_DEFAULT = _OUTLIVES_THE_CALL | {"replace_all", "replaceAll", "dangerouslyDisableSandbox"}
_ANYWHERE = frozenset({*_WEB, "ask_user_question", "update_goal"})
_IN_THE_DIFF = frozenset(
    {"file_path", "filePath", "notebook_path", "path", "content", "patch", "patchText", "command", "input"}
    | {"edits", "old_string", "oldString", "new_string", "newString", "replace_all", "replaceAll"}
)
"""The arguments of a write, an edit or a patch that a diff of its changes accounts for."""


WITHIN_THE_AGENT = "within_the_agent"
"""The common name of tools that only manage the agent's own state, whatever their names may say."""
_KNOWN = frozenset(
    {*_LOOSE, *READ_ONLY, *_ANYWHERE, WITHIN_THE_AGENT, "schedule_delete", "send_message", "subagent"}
)


def read(call: Call, common: str, place: Place) -> Intent:
    args, own = call.args, call.tool.lower()
    loose, sandbox = _LOOSE.get(common, ()), string(args, _ESCALATION).removeprefix(_NO_ESCALATION)
    kind, script = Kind.TOOL, None
    changes: tuple[FileChange, ...] = ()
    questions: tuple[Question, ...] = ()
    if common in SHELLS:
        script = Script(_command(args), SHELLS[common])
        if directory := string(args, *_DIRECTORY):
            place = replace(place, cwd=place.resolve(directory))
    elif common == "run_code":
        script = Script(string(args, "code"), "javascript")
    elif common in ("write", "edit"):
        changes = _changes(args, place)
    elif common == "apply_patch":
        # The agents name the argument differently, and none may pass unread.
        changes = read_patch("\n".join(texts(dict(args))), place)
    elif common == "ask_user_question":
        questions = read_questions(args)
    elif common == "update_goal" and args.get("action") == "blocked":
        kind = Kind.BLOCKED
    other = other_tools.ToolReading() if common in _KNOWN else other_tools.read(call.tool, args, place)
    return Intent(
        kind=kind,
        names=tuple(dict.fromkeys((own, common, *ALSO_COVERED_BY.get(common, ())))),
        place=place,
        significant_args={name: value for name, value in args.items() if name not in loose},
        script=script,
        changes=changes,
        effects=other.effects,
        carried=other.carried,
        questions=questions,
        escalation=sandbox or call.escalation,
        reason=string(args, *_REASON, "blocked_reason"),
        read_only=common in READ_ONLY,
        looks_up=other.looks_up or own == "skill" or (common in _WEB and other_tools.is_plain_request(args)),
        unreadable=common == "apply_patch" and not changes,
        script_arg=_holder(args, script.text, loose) if script else None,
        escalation_arg=_ESCALATION if sandbox else None,
        change_args=_IN_THE_DIFF if changes else frozenset(),
        defaults=_defaults(args) if loose else frozenset(),
        # The paths of changes are resolved, and an MCP server has a directory of its own.
        uses_cwd=not (
            changes
            or common in _ANYWHERE
            or (own.startswith("mcp_") and not other.uses_cwd)
            or _reads_by_full_path(call, common)
        ),
    )


def _defaults(args: Mapping[str, Any]) -> frozenset[str]:
    return frozenset(
        name
        for name, value in args.items()
        if value is None
        or (value is False and name in _OFF_BY_DEFAULT)
        or (name, value) == (_ESCALATION, _NO_ESCALATION)
    )


def _reads_by_full_path(call: Call, common: str) -> bool:
    return common == "read" and is_absolute(string(call.args, "file_path", "filePath", "path"))


def _holder(args: Mapping[str, Any], text: str, loose: tuple[str, ...]) -> str | None:
    """Only the first: the same words under a second name are a second argument."""
    return next((name for name, value in args.items() if value == text and name not in loose), None)


def escalation_text(mode: str) -> str:
    """A request to leave the sandbox, as the rule file spells it for every agent."""
    return f"{_ESCALATION} {mode}"


def shell_arguments(command: str, reason: str) -> dict[str, str]:
    return {"command": command, "description": reason}


def string(args: Mapping[str, Any], *names: str) -> str:
    """The first of these arguments that holds text."""
    for name in names:
        if isinstance(value := args.get(name), str) and value:
            return value
    return ""


def texts(value: object) -> Iterator[str]:
    """Every text and number in the arguments, however deep."""
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts(each)
    elif value is not None and not isinstance(value, bool):
        yield str(value)


def command_text(args: Mapping[str, Any]) -> str:
    return string(args, "command", "cmd")


def _command(args: Mapping[str, Any]) -> str:
    command = args.get("command") or args.get("cmd")
    if isinstance(command, list):
        return shlex.join(texts(command))
    # Under an unknown name the command is still among the arguments, and must not pass unread.
    return "\n".join(texts(command or {name: value for name, value in args.items() if name not in _REASON}))


def _objects(value: object) -> list[Mapping[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _changes(args: Mapping[str, Any], place: Place) -> tuple[FileChange, ...]:
    if not (path := string(args, "file_path", "filePath", "notebook_path", "path")):
        return ()
    if isinstance(content := args.get("content"), str):
        return (FileChange(place.resolve(path), content),)
    edits = tuple(
        Edit(
            string(edit, "old_string", "oldString"),
            string(edit, "new_string", "newString", "new_source"),
            bool(edit.get("replace_all") or edit.get("replaceAll")),
        )
        for edit in _objects(args.get("edits")) or [args]
    )
    return (FileChange(place.resolve(path), edits=edits),)


def read_questions(args: Mapping[str, Any]) -> tuple[Question, ...]:
    return tuple(
        Question(
            text,
            _options(asked.get("options")),
            any(asked.get(name) for name in ("multi_select", "multiSelect", "multiple")),
        )
        for asked in _objects(args.get("questions")) or [args]
        if (text := string(asked, "question", "title", "header"))
    )


def _options(offered: object) -> tuple[Option, ...]:
    return tuple(
        Option(string(each, "label"), string(each, "description"))
        if isinstance(each, dict)
        else Option(str(each))
        for each in (offered if isinstance(offered, list) else ())
    )


def runs_in_background(args: Mapping[str, Any]) -> bool:
    return any(args.get(name) is True for name in _OUTLIVES_THE_CALL)
