"""Whether a call can be shown whole and exactly in a notification, and in which lines."""

import json
import math
import unicodedata
from collections.abc import Iterator

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import Kind
from inbox_tray.inbox import Item, Requests, arguments, type_of
from inbox_tray.notify.channel import Room
from inbox_tray.support.masking import mask, mask_by_name
from inbox_tray.support.place import native
from inbox_tray.support.text import Text, is_hidden, is_right_to_left, verbatim, width


def whole_call(requests: Requests, item: Item, room: Room) -> tuple[Text, ...] | None:
    """None where the person has to see it in the window: it is too long, or it holds a secret."""
    if item.kind is not Kind.TOOL or arguments.is_stored(item.call):
        return None
    analysis, own_words = requests.read(item), type_of(item).own_words(item)
    if analysis.intent.changes or mask_by_name(dict(item.call.args)) != item.call.args:
        return None
    lines, rows = [], 0
    for line in map(verbatim, own_words) if own_words else _call_lines(analysis):
        words = requests.translate(line)
        if len(words) > room.rows * room.columns or not _survives(words) or mask(words) != words:
            return None
        rows += math.ceil(width(words) / room.columns)
        if rows > room.rows:
            return None
        lines.append(line)
    return tuple(lines)


def _call_lines(analysis: Analysis) -> Iterator[Text]:
    intent = analysis.intent
    if not (intent.script and intent.script.language in intent.names):
        yield verbatim(analysis.call.tool)
    if intent.script:
        yield verbatim(intent.script.text.removesuffix("\n"))
    if intent.escalation:
        yield Text("Leaves the sandbox: {mode}", mode=intent.escalation)
    for name, value in intent.other_arguments().items():
        yield verbatim(
            f"{name}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        )
    if intent.place.cwd:
        yield Text("Directory: {directory}", directory=native(intent.place.cwd))


def _survives(line: str) -> bool:
    """GNOME joins lines, KDE squeezes spaces, and right-to-left letters reorder what stands near them."""
    return line.split(" ") == line.split() and not any(
        is_hidden(each) or unicodedata.category(each) in ("Mn", "Me") or is_right_to_left(each)
        for each in line
    )
