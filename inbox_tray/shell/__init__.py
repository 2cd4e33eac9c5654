"""A command line -> simple commands -> their effects."""

from inbox_tray.call import Script, Step
from inbox_tray.shell.effects import Effect, effects, file_effect
from inbox_tray.shell.leading_cd import split_leading_cd
from inbox_tray.support.place import Place

__all__ = ["Effect", "effects", "file_effect", "read", "split_leading_cd"]


def read(script: Script, place: Place, *, unseen_input: bool = False) -> tuple[Step, ...]:
    return (Step(script.text, place.cwd, frozenset({"unread"}), unparsed=True),)
