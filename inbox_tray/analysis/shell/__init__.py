"""A command line -> simple commands -> their effects.

A reader for each language (`bash`, `powershell`, `cmd`, `code`, `inline`) finds the simple commands, in the
order that they run, and follows the directory and the variables. `analyzer` looks each command up in the
`catalogue`, `nested` follows it into whatever it runs, and `build_step` makes its step. What is known about
programs is data, in `resources/catalogue`. Nothing is ever run.

A word whose value is a guess may give its step a risky effect, and never a harmless one. `rm -rf "$X"` counts
as a delete, and `"$X" status` does not count as a read.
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
