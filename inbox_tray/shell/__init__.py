"""A command line -> simple commands -> their effects.

A reader for each language (`bash`, `powershell`, `cmd`, `inline`) finds the simple commands, in the order
that they run, and follows the directory and the variables. `reading` looks each command up in the
`catalogue`, `nested` follows it into whatever it runs, and `judging` makes its step. What is known about
programs is data, in `resources/catalogue`. Nothing is ever run.

Doubt counts one way for catching and the other for vouching: a guess may give a step a risky effect, and
never a harmless one.
"""

from inbox_tray.call import Script, Step
from inbox_tray.shell.effects import Effect, effects, file_effect
from inbox_tray.shell.leading_cd import split_leading_cd
from inbox_tray.shell.model import Scope, TooMuch
from inbox_tray.shell.reading import Reading
from inbox_tray.support.place import Place

__all__ = ["Effect", "effects", "file_effect", "read", "split_leading_cd"]

_MAX_SCRIPT = 1_000_000


def read(script: Script, place: Place, *, unseen_input: bool = False) -> tuple[Step, ...]:
    """The steps of a script, of which there is always at least one."""
    text, span = script.text, (0, len(script.text))
    reading = Reading(place, unseen_input=unseen_input)
    try:
        if len(text) > _MAX_SCRIPT:
            raise TooMuch
        reading.read(Scope(text, script.language, place.cwd, {}))
    except (TooMuch, RecursionError):
        return (Step(text, place.cwd, frozenset({"unread"}), span=span, unparsed=True),)
    return tuple(reading.steps) or (Step(text, place.cwd, span=span),)
