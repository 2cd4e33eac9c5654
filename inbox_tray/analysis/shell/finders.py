"""`find` and `fd`, whose commands stand in the middle of their arguments."""

from collections.abc import Iterator

from inbox_tray.analysis.shell.arguments import Findings, Found
from inbox_tray.analysis.shell.model import Command
from inbox_tray.analysis.shell.words import Word, texts, unknown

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
