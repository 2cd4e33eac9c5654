"""A command line -> simple commands -> their effects.

A reader for each language (`bash`, `powershell`, `cmd`, `code`, `inline`) finds the simple commands, in the
order that they run, and follows the directory and the variables. `analyzer` looks each command up in the
`catalogue`, `nested` follows it into whatever it runs, and `build_step` makes its step. What is known about
programs is data, in `resources/catalogue`. Nothing is ever run.

A word whose value is a guess may give its step a risky effect, and never a harmless one. `rm -rf "$X"` counts
as a delete, and `"$X" status` does not count as a read.

The tool decides the language: bash, PowerShell or cmd. Where it does not say, as with Codex and OpenCode on
Windows, the line is read as both PowerShell and bash.

It reads:

- Chains, pipes, loops, functions, subshells, substitutions and traps.
- Wrappers, with their own options: `sudo`, `env`, `xargs`, `find`, `sh -c`, package runners, `ssh`, `docker
  exec`.
- A heredoc, as code for a shell, an interpreter or a database client, and as data for anything else.
- Paths, through `cd`, `~`, `..` and variables that the line sets.
- Inline Python, JavaScript, Ruby, Perl, PHP, awk and database queries, and the harness's `run_code`, for
  deletes, writes and the commands that they start.
- The scripts that the line starts.

Python and JavaScript are parsed, so imports, variables and functions are followed. The other languages are
searched for the calls in `languages.toml`. In inline code every branch counts. In a committed script, those
that it may take do.

A line is `unread`, and queued, when it cannot be parsed and looks risky. So is one that is too tangled to
follow, or is past a limit:

- Bash: A million characters, 64,000 of them outside heredocs; 600 pipes; 300 backticks.
- PowerShell, cmd, Python and JavaScript: 128,000 characters.
- Other inline code: 100,000 characters; 2,000 strings.
- Any line: 500 steps; 2,000 words in a command.
"""

from inbox_tray.analysis.shell.model import Invocation
from inbox_tray.call import Script
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.script_files import ScriptFiles
from inbox_tray.step import Step


def read(
    script: Script, disk: Disk, *, unseen_input: bool = False, files: ScriptFiles | None = None
) -> tuple[tuple[Step, ...], list[Invocation]]:
    """The steps of a script, of which there is at least one. With `files`, also of those that it starts."""
    # The grammar is not loaded until there is a line to read.
    from inbox_tray.analysis.shell.analyzer import read_script

    return read_script(script, disk, unseen_input, files)


def spell(script: Script) -> tuple[str, str]:
    """The directory of a leading `cd`, if any, and the rest in one spelling for all that mean the same."""
    from inbox_tray.analysis.shell.spelling import spelling

    return spelling(script)
