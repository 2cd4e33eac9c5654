"""The hook's files in the app's data folder, and the command line that runs them."""

import os
import re
import shlex
import stat
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from inbox_tray.support.files import RESOURCES, format_json, replace_file, saving

NAME = "inbox_tray_hook"
"""Every form of the command holds this word, which tells it from the user's own hooks."""

_SHIPPED = RESOURCES / "bridges" / "hook"
# Python exits with 2 for a missing script, and to an agent that means "block". A failed import gives 1.
_START = f"import sys;sys.path.insert(0,sys.argv[1]);import {NAME};{NAME}.main(*sys.argv[1:])"
_LAUNCHER = f"""\
#!/bin/sh
[ -x {{program}} ] && exec {{line}} "$@"
echo 'Inbox Tray was moved or removed, or is on another machine.' >&2
echo 'Ask the user to start it here, or to delete the {NAME} hooks.' >&2
# Cursor borrows Claude Code's hooks, and goes on after 1. Claude Code itself blocks on any failure.
[ "$1" = claude-code ] && grep -q '"cursor_version"' && exit 1
# Codex passes the reason on only with 2, which at other events would block the user's prompt.
[ "$2" = PreToolUse ] && exit 2
exit 1
"""
_MISSING = (
    "The hook of Inbox Tray is missing or broken on this machine. Ask the user to run "
    "inbox-tray connect {agent} here, or to give this machine settings without these hooks."
)


@dataclass(frozen=True)
class HookCommand:
    data_folder: Path
    windows: bool = os.name == "nt"

    @property
    def folder(self) -> Path:
        return self.data_folder / NAME

    def words(self, *arguments: str) -> list[str]:
        """Outside Windows a launcher stands in for the interpreter, so the words outlive any reinstall."""
        return [*(self._program() if self.windows else [str(self._launcher)]), *arguments]

    def line(self, *arguments: str) -> str:
        return shell_line(self.words(*arguments), self.windows)

    def refusing_line(self, agent: str, *arguments: str) -> str:
        """If the hook is missing or fails, this line says what to do and exits with 2, which refuses."""
        line = self.line(agent, *arguments)
        if self.windows:
            return _checked_in_powershell(line, agent, 2)
        # The person's own shell may read it, so it keeps to what fish knows too.
        return f"{line} || /bin/sh -c 'echo {_MISSING.format(agent=agent)} >&2; exit 2'"

    def advising_line(self, agent: str, event: str, variable: str) -> str:
        """If the hook is missing, this line says what to do and exits with 1. It passes `variable` on."""
        if self.windows:
            return _checked_in_powershell(f"{self.line(agent, event)} $env:{variable}", agent, 1)
        # The shell that reads the line also reads the launcher, which saves starting a second one.
        launcher = shlex.quote(str(self._launcher))
        start = f'set -- {agent} {event} "${variable}"; [ -x {launcher} ] && . {launcher}'
        return f"{{ {start}; echo {_MISSING.format(agent=agent)} >&2; exit 1; }}"

    def also_for_cmd(self, line: str, agent: str, event: str, failure: int) -> str:
        """A PowerShell `line` for an agent that may hand it to cmd instead. There it fails with `failure`.

        No quoting of a program suits both shells, so each gets its own half. cmd takes `<#` for quoted text,
        and stops at `rem`. To PowerShell, cmd's half is a comment. Neither has to search for a program.
        """
        start = " ".join(f'"{word}"' for word in self.words(agent, event))
        # Wine's cmd goes on after `&&` whatever happened, so the code is looked at as well.
        for_cmd = (
            f"{start} && (if not errorlevel 1 exit 0) & "
            f"echo {_MISSING.format(agent=agent)} 1>&2 & exit {failure}"
        )
        return f"""set _='"' <# " & {for_cmd} & rem #>; {line}"""

    def handler(self, line: str) -> dict[str, str]:
        """For an agent that lets a hook choose its shell."""
        return {"type": "command", "command": line} | ({"shell": "powershell"} if self.windows else {})

    def is_as_good(self, found: Mapping[str, Any], wanted: Mapping[str, Any], agent: str, event: str) -> bool:
        """Whether a handler is the wanted one, or has the same limits and does nothing but start the hook."""
        if any(
            found.get(name) != wanted.get(name) for name in {*found, *wanted} - {"command", "args", "shell"}
        ):
            return False
        try:
            words = (
                [found["command"], *found["args"]] if "args" in found else shlex.split(str(found["command"]))
            )
        except (KeyError, TypeError, ValueError):
            words = []
        # The hook takes one more word, which names the project.
        return found == wanted or self.words(agent, event) in (words, words[:-1] if "args" in found else None)

    def is_current(self, agent: str, offline_replies: object) -> bool:
        is_runnable = self.windows or os.access(self._launcher, os.X_OK)
        return is_runnable and not self._stale_files(agent, offline_replies)

    def install(self, agent: str, offline_replies: object) -> None:
        for path, content in self._stale_files(agent, offline_replies).items():
            replace_file(path, content, keep_mode=True)
        if not self.windows:
            with saving(self._launcher):
                self._launcher.chmod(stat.S_IRWXU)

    @property
    def _launcher(self) -> Path:
        return self.folder / "run"

    def _program(self) -> list[str]:
        program, frozen = Path(sys.executable), getattr(sys, "frozen", False)
        if self.windows:  # the app may be running as the twin that has no console, and so no streams
            program = program.with_name("inbox-tray.exe" if frozen else "python.exe")
        start = ["hook"] if frozen else ["-I", "-S", "-c", _START]
        return [str(program), *start, str(self.folder)]

    def _stale_files(self, agent: str, offline_replies: object) -> dict[Path, bytes]:
        wanted = {self.folder / f"{agent}.json": format_json(offline_replies).encode()}
        wanted |= {self.folder / shipped.name: shipped.read_bytes() for shipped in _SHIPPED.glob("*.py")}
        if not self.windows:
            words = self._program()
            script = _LAUNCHER.format(program=shlex.quote(words[0]), line=shlex.join(words))
            wanted[self._launcher] = os.fsencode(script)
        return {path: content for path, content in wanted.items() if not _holds(path, content)}


def _holds(path: Path, content: bytes) -> bool:
    try:
        return path.read_bytes() == content
    except OSError:
        return False


def _checked_in_powershell(line: str, agent: str, failure: int) -> str:
    """By itself PowerShell turns an exit code of 2 into 1. It has no code if nothing was started."""
    return (
        f"{line}; if ($LASTEXITCODE -in 0, 2) {{ exit $LASTEXITCODE }}; "
        f"[Console]::Error.WriteLine('{_MISSING.format(agent=agent)}'); exit {failure}"
    )


def shell_line(words: Sequence[str], windows: bool) -> str:
    """For PowerShell on Windows, which runs a quoted program only after `&`."""
    return "& " + " ".join(map(quote_for_powershell, words)) if windows else shlex.join(words)


def quote_for_powershell(word: str) -> str:
    # Curly quotes end a string too.
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
