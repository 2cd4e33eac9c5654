"""A command line -> simple commands -> their effects.

A reader for each language (`bash`, `powershell`, `cmd`, `inline`) finds the simple commands, in the order
that they run, and follows the directory and the variables. `analyzer` looks each command up in the
`catalogue`, `nested` follows it into whatever it runs, and `build_step` makes its step. What is known about
programs is data, in `resources/catalogue`. Nothing is ever run.

Doubt counts one way for catching and the other for vouching: a guess may give a step a risky effect, and
never a harmless one.
"""

from inbox_tray.analysis.shell.invocations import Invocation
from inbox_tray.analysis.shell.model import TEMPORARY_NAME
from inbox_tray.call import Script
from inbox_tray.disk.script_files import ScriptFiles
from inbox_tray.step import Step
from inbox_tray.support.place import Place

__all__ = ["TEMPORARY_NAME", "read", "read_invocations", "spell"]


def read(
    script: Script, place: Place, *, unseen_input: bool = False, files: ScriptFiles | None = None
) -> tuple[Step, ...]:
    """The steps of a script, of which there is always at least one. With `files`, also of those it starts."""
    # The grammar is not loaded until there is a line to read.
    from inbox_tray.analysis.shell.analyzer import read_script

    return read_script(script, place, unseen_input, files)


def read_invocations(script: Script, place: Place, files: ScriptFiles) -> list[Invocation]:
    """Every command of a script and of those it starts, harmless ones too. Empty if it is too tangled."""
    from inbox_tray.analysis.shell.analyzer import invocations_of

    return invocations_of(script, place, files)


def spell(script: Script) -> tuple[str, str]:
    """The directory of a leading `cd`, if any, and the rest in one spelling for all that mean the same."""
    from inbox_tray.analysis.shell.spelling import spelling

    return spelling(script)
