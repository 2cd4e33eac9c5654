"""What a notification says and offers, whoever draws it."""

import math
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import islice

from inbox_tray.call import Kind
from inbox_tray.inbox import Item, Requests, Status, marks, type_of
from inbox_tray.inbox.arguments import is_stored
from inbox_tray.inbox.request_types import stalled_in
from inbox_tray.notify.channel import ButtonAction, Notification, Room
from inbox_tray.policy import Cause
from inbox_tray.present.call_view import PartKind, masked_line
from inbox_tray.present.headline import Headline
from inbox_tray.settings.config import Config
from inbox_tray.support.masking import mask
from inbox_tray.support.text import (
    Text,
    Translate,
    counted,
    is_hidden,
    is_right_to_left,
    one_line,
    reveal,
    verbatim,
    width,
)
from inbox_tray.support.times import Clock, clock_time

_NAMED_PROJECTS = 4
_MOST_GRADED = 300
_DETAIL_ROWS = 4

REVIEW_IT = Text("Review it to see the whole call.")
REVIEW_BUTTONS = {ButtonAction.OPEN: Text("Review"), ButtonAction.DENY: Text("Deny")}


def request(requests: Requests, config: Config, item: Item, room: Room) -> Notification:
    if type_of(item).is_own:
        return _own_request(requests, item)
    lines = _whole_call(requests, item, room)
    if lines is None:
        buttons = REVIEW_BUTTONS
        lines = (verbatim(masked_line(item.summary, 100)),)
        if item.kind is Kind.TOOL:
            lines += (REVIEW_IT,)
    elif until := requests.hold_until(item):
        later = Text("Run at {time}", time=clock_time(until, requests.now()))
        buttons = {ButtonAction.RUN_NOW: Text("Run now"), ButtonAction.APPROVE: later}
    else:
        buttons = {ButtonAction.APPROVE: Text("Approve")}
    return Notification(
        title=_title(requests, item),
        lines=lines,
        buttons=buttons | {ButtonAction.DENY: Text("Deny")},
        item_id=item.id,
        quotes=item.kind is Kind.TOOL,
        click_approves=config.settings.notifications.click_approves and ButtonAction.APPROVE in buttons,
    )


def _own_request(requests: Requests, item: Item) -> Notification:
    rows = filter(None, own_detail(item).split("\n"))
    buttons = ways_to_continue(requests, item) or {ButtonAction.OPEN: Text("Review")}
    return Notification(
        title=_title(requests, item),
        lines=tuple(verbatim(one_line(row, 120)) for row in islice(rows, _DETAIL_ROWS)),
        buttons=buttons | {ButtonAction.DENY: type_of(item).no_label(item)},
        item_id=item.id,
        may_be_cut=True,
    )


def own_detail(item: Item) -> str:
    """Of a stall, what to do and the errors. Of an offer to undo, the call and its files."""
    return mask(item.call.args["detail"])


def ways_to_continue(requests: Requests, item: Item) -> dict[ButtonAction, Text]:
    if not (label := type_of(item).yes_label(item)):
        return {}
    if until := requests.hold_until(item):
        later = Text("Continue at {time}", time=clock_time(until, requests.now()))
        return {ButtonAction.RUN_NOW: Text("Continue now"), ButtonAction.APPROVE: later}
    return {ButtonAction.APPROVE: label}


def held(clock: Clock, approved: Notification, until: datetime) -> Notification:
    title = Text("Held until {time}", time=clock_time(until, clock()))
    return replace(
        approved, title=title, buttons={ButtonAction.RUN_NOW: Text("Run now")}, click_approves=False
    )


def summary(requests: Requests, *, quiet: bool = False, items: Sequence[Item] = ()) -> Notification:
    """Of `items`, or else of all that wait."""
    items = items or list(requests.with_status(Status.PENDING))
    projects = Counter(item.call.project for item in items)
    title = counted(projects.total(), "1 request is waiting", "{count} requests are waiting")
    named = [f"{one_line(name, 24)} ({count})" for name, count in projects.most_common() if name]
    shown = named[:_NAMED_PROJECTS] + ["…"] * (len(named) > _NAMED_PROJECTS)
    lines = [verbatim(" · ".join(shown))] if shown else []
    graded = map(requests.headline, items[:_MOST_GRADED])
    if gravest := max(filter(None, graded), key=lambda each: each.level, default=None):
        lines.append(Text("Among them: {consequence}", consequence=_consequence(gravest)))
    return Notification(title=title, lines=tuple(lines), quiet=quiet)


def undelivered(requests: Requests, items: Sequence[Item]) -> Notification:
    title = counted(
        len(items), "A decision did not reach its agent", "{count} decisions did not reach their agents"
    )
    first = items[0]
    lines = [verbatim(masked_line(first.summary, 60))]
    if cause := requests.delivery_problem(first):
        lines.append(verbatim(one_line(mask(requests.translate(cause)), 200)))
    return Notification(
        title=title, lines=tuple(lines), buttons={ButtonAction.OPEN: Text("Review")}, item_id=first.id
    )


def problem(translate: Translate, text: Text) -> Notification:
    sentence = reveal(mask(translate(text))[:400])
    return Notification(title=Text("A problem needs attention"), lines=(verbatim(sentence),))


def subject(requests: Requests, item: Item) -> Text:
    if type_of(item).is_own:
        return verbatim(item.summary)
    if item.kind is Kind.QUESTION:
        what = Text("Question")
    elif item.kind is Kind.BLOCKED:
        what = Text("Blocked")
    else:
        what = _consequence(headline) if (headline := requests.headline(item)) else Text("Request")
    if warning := marks.warning(requests, item):
        return dotted(warning, what)
    return dotted(what, Text("Subagent")) if item.from_worker else what


def _title(requests: Requests, item: Item) -> Text:
    what = subject(requests, item)
    if item.cause is Cause.STALLED and len(stalled_in(item)) > 1:
        return what
    who = " · ".join(one_line(name, 24) for name in (item.call.project, requests.agent_label(item)) if name)
    return dotted(what, who) if who else what


def _consequence(headline: Headline) -> Text:
    return dotted(headline.text, headline.level.label)


def dotted(first: Text, *rest: Text | str) -> Text:
    return dotted(Text("{first} · {second}", first=first, second=rest[0]), *rest[1:]) if rest else first


def _whole_call(requests: Requests, item: Item, room: Room) -> tuple[Text, ...] | None:
    """None where the person has to see it in the window: it is too long, or it holds a secret."""
    if item.kind is not Kind.TOOL or is_stored(item.call):
        return None
    view = requests.view(item)
    if view.analysis.intent.changes:
        return None
    parts = [part for part in view.parts() if part.kind is not PartKind.SCRIPT_STEPS]
    lines = tuple(_line(part.kind, row) for part in parts for row in part.rows)
    shown = list(map(requests.translate, lines))
    if sum(map(len, shown)) > room.rows * room.columns or not all(map(_survives, shown)):
        return None
    fits = sum(math.ceil(width(words) / room.columns) for words in shown) <= room.rows
    is_clear = all(part.text == masked.text for part, masked in zip(parts, view.masked_parts(), strict=False))
    return lines if fits and is_clear else None


def _line(kind: PartKind, row: str) -> Text:
    if kind is PartKind.SANDBOX:
        return Text("Leaves the sandbox: {mode}", mode=row)
    return Text("Directory: {directory}", directory=row) if kind is PartKind.DIRECTORY else verbatim(row)


def _survives(line: str) -> bool:
    """GNOME joins lines, KDE squeezes spaces, and right-to-left letters reorder what stands near them."""
    return line.split(" ") == line.split() and not any(
        is_hidden(each) or unicodedata.category(each) in ("Mn", "Me") or is_right_to_left(each)
        for each in line
    )
