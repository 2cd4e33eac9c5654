from inbox_tray.analysis.shell import read
from inbox_tray.call import Script
from inbox_tray.disk.disk import Disk
from inbox_tray.effects import known_effects
from inbox_tray.support.place import locate

POSIX = locate("/home/dev/app", "", "/home/dev")
WINDOWS = locate("C:\\Users\\dev\\app", "", "C:\\Users\\dev")


def steps(text, language="bash", **options):
    return read(
        Script(text, language), Disk(WINDOWS if language in ("pwsh", "cmd") else POSIX, None), **options
    )[0]


def effects_of(text, language="bash", **options):
    return {name for step in steps(text, language, **options) for name in step.effects}


def risks(text, language="bash", **options):
    return {name for name in effects_of(text, language, **options) if known_effects()[name].risk >= 2}


def is_vouched_for(text, language="bash"):
    return all(
        step.effects and not step.unparsed and all(known_effects()[name].risk == 0 for name in step.effects)
        for step in steps(text, language)
    )
