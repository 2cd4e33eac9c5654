"""The little that the words of a command tell of a program that the catalogue does not know."""

import re
from collections.abc import Sequence

from inbox_tray.analysis.shell.arguments import Findings
from inbox_tray.analysis.shell.catalogue import look_up
from inbox_tray.analysis.shell.words import Word, texts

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
