"""The scripts that a command starts: package scripts, a task runner's targets, and files given to a program.

Each module turns a command into `Source`s, which `analyzer` reads as it reads a line. One that git has
unchanged is read along the branches that it takes, by `bash_flow` or `code`.
"""

from collections.abc import Iterator

from inbox_tray.analysis.shell.scripts import files, just, make, packages, task_files
from inbox_tray.analysis.shell.scripts.source import Launch, Source

__all__ = ["Launch", "Source", "sources"]

_RUNNERS = {
    **dict.fromkeys(packages.RUNNERS, packages.sources),
    **dict.fromkeys(("make", "gmake"), make.sources),
    "just": just.sources,
    **dict.fromkeys(("task", "go-task"), task_files.of_task),
    "mise": task_files.of_mise,
    **dict.fromkeys(("poe", "pdm"), task_files.of_pyproject),
}


def sources(launch: Launch, *, is_here: bool) -> Iterator[Source]:
    """A command in a container or on another machine gets no file from here, but through its input."""
    if not is_here:
        yield from (source for source in files.fed(launch) if source.language == "sql")
        return
    if (runner := _RUNNERS.get(launch.name)) and launch.cwd.known:
        yield from runner(launch)
    yield from files.named(launch)
    yield from files.fed(launch)
