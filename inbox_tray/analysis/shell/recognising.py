"""What the catalogue says of one command, and which of its words are a command of their own."""

from inbox_tray.analysis.shell.arguments import Arguments, Findings
from inbox_tray.analysis.shell.catalogue import Program, look_up
from inbox_tray.analysis.shell.finders import FINDERS, read_finder
from inbox_tray.analysis.shell.model import Command
from inbox_tray.analysis.shell.words import texts
from inbox_tray.effects import risky

_HELP = frozenset({"--help", "-help", "-?", "/?", "-whatif"})
_DRY_RUN = frozenset({"--dry-run", "--dryrun", "--dry_run", "--dryRun"})
_SHOWING = _HELP | _DRY_RUN | {"--version", "-h", "-V"}


def recognise(name: str, program: Program, command: Command) -> tuple[Findings, list[Command]]:
    if program.only_reads:
        return {"reads": []}, []
    if name in FINDERS:
        return read_finder(FINDERS[name], command)
    arguments = Arguments(command.words, program.syntax)
    found = program.match(arguments)
    if "runs" not in found and "line" not in found:
        return {"reads": []} if _only_shows(arguments, found) else found, []
    starts = sorted({index for index, _ in found.get("runs", ())})
    if own := starts[:1] or [index for index, _ in found.get("line", ())[:1]]:
        # The options after this point belong to the wrapped command.
        arguments = Arguments(command.words[: own[0] + 1], program.syntax)
        found = program.match(arguments)
    if _only_shows(arguments, found):
        return {"reads": []}, []
    if starts and look_up(command.words[starts[0]].text)[1] is None:
        # An unknown word may have been the value of an option, with the real command after it.
        starts[1:] = [each for each in starts[1:6] if look_up(command.words[each].text)[1]][:1]
    else:
        del starts[1:]
    return found, [command.part(start) for start in starts]


def _only_shows(arguments: Arguments, found: Findings) -> bool:
    """Whether a known program is asked for its help, its version or a dry run."""
    if "dry-run" in found:
        return True
    if _SHOWING.isdisjoint(options := arguments.options):
        return False
    if not _HELP.isdisjoint(options) or texts(arguments.words[1:]) == ["--version"]:
        return True
    # Not every program honours these, so they only ever take a risk away.
    asks_briefly = (len(options) == 1 and arguments.words[-1].text == "-h") or texts(arguments.words[1:]) == [
        "-V"
    ]
    asked = asks_briefly or not _DRY_RUN.isdisjoint(options)
    return asked and not risky().isdisjoint(found)
