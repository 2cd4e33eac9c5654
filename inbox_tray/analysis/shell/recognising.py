"""What the catalogue says of one command, and which of its words are a command of their own."""

import re
from collections.abc import Iterable, Iterator, Sequence

from inbox_tray.analysis.shell.arguments import Arguments, Findings, Found
from inbox_tray.analysis.shell.catalogue import Program, look_up
from inbox_tray.analysis.shell.model import Command
from inbox_tray.analysis.shell.words import Word, texts, unknown
from inbox_tray.effects import risky
from inbox_tray.step import GitCommand
from inbox_tray.support.place import Place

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


_ACTIONS = {
    "find": ("-exec", "-execdir", "-ok", "-okdir"),
    "fd": ("-x", "-X", "--exec", "--exec-batch"),
}
FINDERS = {"find": "find", "gfind": "find", "bfs": "find", "fd": "fd", "fdfind": "fd"}
_TESTS = ("-name", "-iname", "-path", "-ipath", "-regex", "-iregex", "-printf")


def read_finder(kind: str, command: Command) -> tuple[Findings, list[Command]]:
    """What the search does itself, in the catalogue's terms, and the commands that it runs."""
    words = texts(command.words)
    roots = list(_roots(command.words) if kind == "find" else ()) or [(0, Word("."))]
    found: Findings = {"reads": []}
    commands = []
    index = 1
    while index < len(words):
        word = words[index]
        index += 1
        if word in _ACTIONS[kind]:
            stop = next((at for at in range(index, len(words)) if words[at] in (";", "+")), len(words))
            if stop > index:
                inner = command.part(index, stop)
                each = roots[0][1].text.rstrip("/") + "/**"
                inner.words = [
                    unknown(w.text.replace("{}", each)) if "{}" in w.text else w for w in inner.words
                ]
                commands.append(inner)
            index = stop
        elif word == "-delete":
            found |= {"deletes-many": [], "deletes": roots}
        elif word.startswith(("-fprint", "-fls")) and index < len(words):
            found.setdefault("writes", []).append((index, command.words[index]))
        elif word in _TESTS:
            index += 1
    return found, commands


def _roots(words: list[Word]) -> Iterator[Found]:
    for index, word in enumerate(words[1:], 1):
        if word.text in ("-H", "-L", "-P", "-E"):
            continue
        if word.text.startswith(("-", "(", "!")):
            return
        yield index, word


_DESTROYS = re.compile(
    r"(?:\w+[:-])?(?:delete|destroy|purge|wipe|erase|nuke|drop|truncate|teardown|obliterate|rm|remove)(?:[:-]\w+)?"
)
_INSISTS = frozenset(
    {
        "-f",
        "-y",
        "--force",
        "--yes",
        "--confirm",
        "--no-confirm",
        "--assume-yes",
        "--auto-approve",
        "--skip-confirmation",
    }
)
_PASSES_ON = frozenset({"run", "exec", "proxy", "wrap", "--"})
_NAME = re.compile(r"\w[\w-]*")
_FURTHEST = 12


def looks_destructive(words: Sequence[Word]) -> Findings:
    """A subcommand that plainly destroys, with a flag that says not to ask."""
    given = texts(words[1 : _FURTHEST * 2])
    if _INSISTS.isdisjoint(given) or not {"--help", "--dry-run"}.isdisjoint(given):
        return {}
    subcommands = [word for word in given if not word.startswith("-")][:3]
    return {"looks-destructive": []} if any(map(_DESTROYS.fullmatch, subcommands)) else {}


def wrapped_start(words: Sequence[Word]) -> int | None:
    """Where a known program's command begins, as in `rtk git push` or `with-env --prod -- git push`."""
    given = texts(words[:_FURTHEST])
    for index, word in enumerate(given[1:], 1):
        may_start = all(each.startswith("-") or each in _PASSES_ON or "=" in each for each in given[1:index])
        is_program = word not in _PASSES_ON and _NAME.fullmatch(word) and look_up(word)[1] is not None
        if is_program and (may_start or given[index - 1] == "--") and index + 1 < len(words):
            return index
    return None


_GLOBAL_WITH_VALUE = frozenset({"-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env"})
_REDIRECTING = re.compile(r"--(?:git-dir|work-tree|namespace|config-env|bare|\w+-pathspecs)")
_STEERING_SETTING = re.compile(r"(?:push|remote|branch|include\w*|submodule)\.|core\.(?:worktree|excl)", re.I)
_WITH_VALUE = {
    "checkout": ("-b", "-B", "--orphan", "--conflict", "--pathspec-from-file"),
    "clean": ("-e", "--exclude"),
    "commit": ("-m", "--message", "-F", "--file", "-C", "-c", "--author", "--date", "--fixup", "--trailer"),
    "tag": ("-m", "--message", "-F", "--file", "-u"),
    "push": ("-o", "--push-option", "--repo", "--receive-pack", "--exec"),
    "restore": ("-s", "--source", "--conflict", "--pathspec-from-file"),
    "switch": ("-c", "-C", "--create", "--force-create", "--orphan", "--conflict"),
}


_STEERING_VARIABLES = frozenset(
    {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_NAMESPACE"}
)


def read_git(argv: Sequence[str], cwd: str, variables: Iterable[str], place: Place) -> GitCommand:
    command = GitCommand(cwd, redirected=not _STEERING_VARIABLES.isdisjoint(variables))
    words = iter(argv[1:])
    for word in words:
        if not word.startswith("-"):
            command.name = word
            break
        value = next(words, "") if word in _GLOBAL_WITH_VALUE else ""
        if word == "-C":
            command.folder = place.resolve(value, command.folder)
        elif _REDIRECTING.match(word) or _STEERING_SETTING.match(value):
            command.redirected = True

    with_value = _WITH_VALUE.get(command.name, ())
    for word in words:
        if word == "--":
            command.paths = list(words)
        elif word.startswith("--"):
            name, _, value = word.partition("=")
            command.options.append((name, next(words, "") if word in with_value else value))
        elif word.startswith("-") and word != "-":
            for index, letter in enumerate(word[1:], 2):
                if f"-{letter}" in with_value:
                    command.options.append((f"-{letter}", word[index:] or next(words, "")))
                    break
                command.options.append((f"-{letter}", ""))
        else:
            command.words.append(word)
    return command
