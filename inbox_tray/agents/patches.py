"""The `*** Begin Patch` format of Codex and OpenCode."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from inbox_tray.call import Edit, FileChange
from inbox_tray.support.place import Place

_HEADER = re.compile(r"\*\*\* (Add File|Delete File|Update File|Move to):(.*)", re.DOTALL)
_MARKERS = ("*** Begin Patch", "*** End Patch", "*** End of File")


@dataclass
class _Section:
    action: str
    path: str
    moves_to: str = ""
    lines: list[str] = field(default_factory=list)


def read_patch(text: str, place: Place) -> tuple[FileChange, ...]:
    """Every file that the patch touches, or nothing at all if there is a doubt about which they are."""
    return tuple(change for section in _sections(text) for change in _changes(section, place))


def _sections(text: str) -> list[_Section]:
    sections: list[_Section] = []
    for line in text.replace("\r\n", "\n").split("\n"):
        last = sections[-1] if sections else None
        if header := _HEADER.match(line.lstrip()):
            action, path = header[1], header[2].strip()
            # The agents differ on whether an indented header is one, and on what they trim from a path.
            if not line.startswith("*") or not path or path != header[2].strip(" \t") or "\ufeff" in path:
                return []
            if action != "Move to":
                sections.append(_Section(action, path))
            elif last and last.action == "Update File" and not last.moves_to:
                last.moves_to = path
            else:
                return []
        elif line.startswith("***"):
            if line.rstrip() not in _MARKERS:
                return []
        elif last:
            last.lines.append(line)
    return sections


def _changes(section: _Section, place: Place) -> Iterator[FileChange]:
    path = place.resolve(section.path)
    if section.action == "Add File":
        yield FileChange(path, "".join(f"{line[1:]}\n" for line in section.lines if line.startswith("+")))
    elif section.action == "Delete File":
        yield FileChange(path, removes=True)
    else:
        edits = tuple(_edits(section.lines))
        target = place.resolve(section.moves_to) if section.moves_to else path
        # The hunks of a moved file are shown against its text where it is now.
        if edits or target == path:
            yield FileChange(path, edits=edits)
        if target != path:
            yield FileChange(target)
            yield FileChange(path, removes=True)


def _edits(lines: list[str]) -> Iterator[Edit]:
    hunks: list[list[str]] = [[]]
    for line in lines:
        if line.startswith("@@"):
            hunks.append([])
        elif line[:1] in ("", " ", "+", "-"):
            hunks[-1].append(line)
    for hunk in hunks:
        while hunk and not hunk[-1]:
            hunk.pop()
        old, new = ("".join(f"{line[1:]}\n" for line in hunk if line[:1] != other) for other in "+-")
        if old != new:
            yield Edit(old, new)
