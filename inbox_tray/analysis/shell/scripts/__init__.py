"""The scripts that a command starts: package scripts, a task runner's targets, and files given to a program.

Each module turns a command into `Source`s, which `analyzer` reads as it reads a line. One that git has
unchanged is read along the branches that it takes, by `bash_flow` or `code`.

What is read for each starter:
- npm, pnpm, Yarn, Bun, Deno, Composer: The script with its `pre` and `post`, in each package that the
  command picks.
- Turborepo, Lerna, `concurrently`, `run-s`: The package scripts that they start.
- make, just, Task, mise, Poe, PDM: The target and its prerequisites, and the files that a Makefile includes.
- A shell, an interpreter, a database client: The file that it is given, or the module of `python -m`.

Bash, Python and JavaScript are followed along their branches, and into the functions that they call. A
condition is decided from the arguments and the disk. A variable that the call does not set counts as unset.

In a committed script:
- `if [ -z "$CI" ]; then rm -rf data; fi`: the delete counts, unless the call sets `CI`.
- `test -d data && rm -rf data`: the delete counts if `data` is there.
- A `reset()` that deletes `data`: the delete counts if it is called.
- `read answer; [ "$answer" = y ] && rm -rf data`: the delete counts, as does any branch that cannot be
  decided.
- `rm -rf "$(some-tool)"`: the delete stays quiet, since its target is not known.

After `source .env` or `load_dotenv()`, any variable may be set. After a known program such as `tsc`, a
missing file may have been made. A condition on either is not decided.

A new or changed script is `unread` past a million characters, or past the 2,000th script of one call. So is
a shell script with over 3,000 `|` characters. A path that a counter picks is not read.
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
