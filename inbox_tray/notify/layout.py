"""Fits a notification to what one notification service shows. No service says when it cuts a text short."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from inbox_tray.notify import messages
from inbox_tray.notify.channel import ButtonAction, Notification
from inbox_tray.support.text import Text, Translate, verbatim, width

_APPROVING = frozenset({ButtonAction.APPROVE, ButtonAction.RUN_NOW})
_BETWEEN_PARTS = " · "
_AFTER_CYRILLIC = 0x530
_TYPOGRAPHY = "\u2013\u2014\u2018\u2019\u201c\u201d\u2026"
# Each service breaks a line in one of these ways, and which takes the most rows depends on the line.
_PIECES = (
    re.compile(r"[^ ]+ *| +"),  # at spaces
    re.compile(r"[^ /\\-]*[/\\-]+ *|[^ /\\-]+ *| +"),  # also inside a path
    re.compile(r"(?:[(\[{] +)*[^ ]+(?: +[)\]};,.:!?/]+)* *| +"),  # not between a word and its punctuation
)


@dataclass(frozen=True, kw_only=True)
class NotificationLayout:
    """What a service shows with its factory settings."""

    columns: int
    title_rows: int
    body_rows: int
    shared_rows: int | None = None
    """The rows for both, where a long title pushes the body out of sight."""
    monospace: bool = False
    takes_actions: bool = True
    how_to_open: Text | None = None
    """For a service that draws no buttons."""
    how_to_approve: Text | None = None
    folds: bool = False
    """It also shows a notification folded, so a click may land on a call that is not seen whole."""


def fit(notification: Notification, layout: NotificationLayout, translate: Translate) -> Notification:
    """The call comes first, and the title takes the rows that are left. What is cut cannot be approved."""
    title = translate(notification.title)
    lines = [translate(line) for line in notification.lines if line != messages.REVIEW_IT]
    ruler = _Ruler(layout)
    total = layout.shared_rows or layout.title_rows + layout.body_rows

    buttons, closing = notification.buttons, []
    approves = bool(_APPROVING & buttons.keys())
    if approves or ButtonAction.DENY in buttons:
        hint = layout.how_to_approve if notification.click_approves else layout.how_to_open
        closing = [translate(hint)] if hint else []
        has_room = ruler.rows(*lines, *closing) <= min(layout.body_rows, total - 1)
        is_whole = has_room and all(map(_has_known_width, "".join(lines)))
        if not (approves and is_whole and layout.takes_actions):
            if approves and not (notification.may_be_cut and layout.takes_actions):
                no = buttons.get(ButtonAction.DENY, Text("Deny"))
                buttons = messages.REVIEW_BUTTONS | {ButtonAction.DENY: no}
            hint = layout.how_to_open or (messages.REVIEW_IT if notification.quotes else None)
            closing = [translate(hint)] if hint else []
            for_title = min(ruler.rows(title), layout.title_rows, (total - 1) // 2)
            lines = ruler.cut_lines(lines, min(layout.body_rows, total - for_title) - ruler.rows(*closing))

    used = ruler.rows(*lines, *closing)
    for_title = max(1, min(layout.title_rows, total - used))
    spare = min(layout.body_rows, total - for_title) - used
    title, rest = _split_title(title, ruler, for_title) if spare > 0 or layout.shared_rows else (title, [])
    if layout.shared_rows:
        title = ruler.cut(title, for_title)
    return replace(
        notification,
        title=verbatim(title),
        lines=tuple(map(verbatim, (*lines, *ruler.cut_lines(rest, spare), *closing))),
        buttons=buttons,
        click_approves=notification.click_approves and ButtonAction.APPROVE in buttons and not layout.folds,
    )


def _has_known_width(character: str) -> bool:
    """A rare sign can be drawn ten columns wide, and would push the end of a command out of sight."""
    return ord(character) < _AFTER_CYRILLIC or width(character) == 2 or character in _TYPOGRAPHY


def _split_title(title: str, ruler: "_Ruler", rows: int) -> tuple[str, list[str]]:
    """The first parts that fit, and a line with the others."""
    parts = title.split(_BETWEEN_PARTS)
    kept = len(parts)
    while kept > 1 and ruler.rows(_BETWEEN_PARTS.join(parts[:kept])) > rows:
        kept -= 1
    return _BETWEEN_PARTS.join(parts[:kept]), [_BETWEEN_PARTS.join(parts[kept:])] if parts[kept:] else []


class _Ruler:
    def __init__(self, layout: NotificationLayout) -> None:
        self._layout = layout

    def rows(self, *lines: str) -> int:
        return sum(max(self._wrap(pieces.findall(line)) for pieces in _PIECES) for line in lines)

    def cut(self, line: str, rows: int) -> str:
        kept = line
        while kept and self.rows(line) > rows:
            kept = kept[:-1]
            line = kept.rstrip(" ·") + "…"
        return line

    def cut_lines(self, lines: Sequence[str], rows: int) -> list[str]:
        kept: list[str] = []
        for index, line in enumerate(lines):
            left = rows - self.rows(*kept)
            if self.rows(line) >= left and (self.rows(line) > left or lines[index + 1 :]):
                return [*kept, self.cut(line + "…", left)] if left > 0 else kept
            kept.append(line)
        return kept

    def _wrap(self, pieces: Sequence[str]) -> int:
        rows, taken, columns = 1, 0.0, self._layout.columns
        for piece in pieces:
            word = piece.rstrip(" ")
            if taken and taken + sum(map(self._width, word)) > columns:
                rows, taken = rows + 1, 0
            for needed in map(self._width, word):
                if taken + needed > columns:
                    rows, taken = rows + 1, 0
                taken += needed
            taken += len(piece) - len(word)
        return rows

    def _width(self, character: str) -> float:
        """A column is an average small letter."""
        if self._layout.monospace:
            return width(character)
        return 2 if character in "mwMW@%" else 1.4 if character.isupper() else width(character)
