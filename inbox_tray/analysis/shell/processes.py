"""Finds a kill that picks its processes by a common name, in whatever way. `pkill`'s entry has the names."""

import re
import shlex
from collections.abc import Sequence

from inbox_tray.analysis.shell.arguments import Arguments
from inbox_tray.analysis.shell.catalogue import look_up
from inbox_tray.analysis.shell.model import Command, Scope
from inbox_tray.analysis.shell.words import Word, texts

KILLERS = frozenset({"kill", "pkill", "killall", "stop-process", "taskkill", "tskill", "wmic"})

_REACH = 400
_STATEMENT_END = re.compile(r"[;\n]|&&|\|\|")
_LOOP_BODY = re.compile(r"[;\n]\s*do\s+$")
_WINDOWS_FILTER = re.compile(r"(?:imagename eq |name=)'?([\w.*]+)'?", re.IGNORECASE)
_LISTING = re.compile(r"(?:^|[(`]|\bsudo\s)\s*(?:ps|pgrep|pidof|get-process|gps)\b", re.IGNORECASE)
_FILTER = re.compile(r"""\b(pgrep|pidof|get-process|gps|e?grep|rg)\s((?:'[^']*'|"[^"]*"|[^|)`'">])*)""", re.I)
_NARROWS = re.compile(r"\|\s*(?:where|\?|head|tail|select-object\s+-first)", re.IGNORECASE)
_AROUND_A_NAME = re.compile(r"(?<=\w)(?:\.exe|\.?\*)|[][^$()]|^/(?:\w+/)+", re.IGNORECASE)


def kills_broadly(name: str, command: Command, scope: Scope) -> bool:
    given = texts(command.words[1:])
    if not {"-0", "-l", "-whatif"}.isdisjoint(map(str.lower, given)):
        return False
    if name == "kill" and given[1:][-1:] == ["-1"]:  # every process of the user
        return True
    if name in ("pkill", "killall"):
        return _are_common(given)
    if filters := [found for each in given if (found := _WINDOWS_FILTER.fullmatch(each))]:
        ends = name != "wmic" or not {"delete", "terminate"}.isdisjoint(map(str.lower, given))
        return ends and _are_common([found[1] for found in filters])
    if name not in ("kill", "wmic") and _are_common(
        [each for each in given if not each.startswith(("-", "/"))]
    ):
        return not any(each.lower().lstrip("/") == "fi" for each in given)
    if name == "wmic":
        return False
    start = command.span[0]
    before = _STATEMENT_END.split(_LOOP_BODY.sub("", scope.source[max(0, start - _REACH) : start]))[-1]
    return any(map(_lists_by_common_name, (before, *(each[:_REACH] for each in given[:3]))))


def _lists_by_common_name(pipeline: str) -> bool:
    if not _LISTING.search(pipeline) or _NARROWS.search(pipeline):
        return False
    filters = [shlex.split(words.replace("\\", "")) for _, words in _FILTER.findall(pipeline)]
    picking = [words for words in filters if words and "-v" not in words]
    return bool(picking) and all(map(_are_common, picking))


def _are_common(given: Sequence[str]) -> bool:
    names = (part for each in given for part in re.split("[|,]", each[:_REACH]))
    words = [Word("pkill"), *(Word(_AROUND_A_NAME.sub("", each)) for each in names)]
    pkill = look_up("pkill")[1]
    return pkill is not None and "ends-other-programs" in pkill.match(Arguments(words, pkill.syntax))
