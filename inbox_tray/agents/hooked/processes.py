"""The process in which an agent runs, known by its id and its start, since ids are used again."""

import re
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from inbox_tray.agents.hooked.command import NAME

if TYPE_CHECKING:
    import psutil

_SHELL = re.compile(r"((ba|da|z|k|fi|t?c|a)?sh|pwsh|powershell|cmd)(\.exe)?", re.IGNORECASE)


def agent_process(hook_id: int, program: str) -> str:
    """The agent that started a hook which is still running. Empty where that is not certain.

    The id of a hook in a container leads to some other process here, or to none.
    """
    import psutil

    with suppress(psutil.Error, OSError, ValueError, OverflowError):
        process: psutil.Process | None = psutil.Process(hook_id)
        if not (process and _runs_the_hook(process)):
            return ""
        while process and (_runs_the_hook(process) or _SHELL.fullmatch(process.name())):
            process = process.parent()
        if process and program in " ".join([process.name(), *process.cmdline()[:5]]).lower():
            return f"{process.pid}:{_start(process):.2f}"
    return ""


def has_gone(agent: str) -> bool:
    """For what `agent_process` gave. False where that is not certain."""
    import psutil

    process_id, _, start = agent.partition(":")
    try:
        process = psutil.Process(int(process_id))
        return abs(_start(process) - float(start)) > 1 or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return bool(start)
    except (psutil.Error, OSError, ValueError, OverflowError):
        return False


def _runs_the_hook(process: "psutil.Process") -> bool:
    return any(NAME in word for word in process.cmdline())


def _start(process: "psutil.Process") -> float:
    import psutil

    # Linux counts from the boot, whose date moves whenever the clock is set.
    boot = psutil.boot_time() if sys.platform == "linux" else 0
    return process.create_time() - boot
