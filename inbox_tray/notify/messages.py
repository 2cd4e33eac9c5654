"""What a notification says and offers, whoever draws it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from inbox_tray.call import Kind
from inbox_tray.inbox import Inbox, Item, Status
from inbox_tray.notify.channel import Action, Notification, Room
from inbox_tray.notify.excerpt import whole_call
from inbox_tray.present.headline import Headline
from inbox_tray.support.masking import mask
from inbox_tray.support.text import Text, counted, one_line, reveal, verbatim
from inbox_tray.support.times import clock_time

_NAMED_PROJECTS = 4
_MOST_GRADED = 300

REVIEW_IT = Text("Review it to see the whole call.")
REVIEW_BUTTONS = {Action.OPEN: Text("Review"), Action.DENY: Text("Deny")}


def request(inbox: Inbox, item: Item, room: Room) -> Notification:
    lines = whole_call(inbox, item, room)
    if lines is None:
        buttons = REVIEW_BUTTONS
        lines = (verbatim(one_line(mask(item.summary), 100)),)
        if item.kind is Kind.TOOL:
            lines += (REVIEW_IT,)
    elif until := inbox.prices.hold_until(item):
        later = Text("Run at {time}", time=clock_time(until, inbox.now()))
        buttons = {Action.RUN_NOW: Text("Run now"), Action.APPROVE: later}
    else:
        buttons = {Action.APPROVE: Text("Approve")}
    return Notification(
        title=_title(inbox, item),
        lines=lines,
        buttons=buttons | {Action.DENY: Text("Deny")},
        item_id=item.id,
        quotes=item.kind is Kind.TOOL,
        click_approves=inbox.settings.notifications.click_approves and Action.APPROVE in buttons,
    )


def held(inbox: Inbox, approved: Notification, until: datetime) -> Notification:
    title = Text("Held until {time}", time=clock_time(until, inbox.now()))
    return replace(approved, title=title, buttons={Action.RUN_NOW: Text("Run now")}, click_approves=False)


def summary(inbox: Inbox, *, quiet: bool = False, items: Sequence[Item] = ()) -> Notification:
    """Of `items`, or else of all that wait."""
    items = items or list(inbox.items.with_status(Status.PENDING))
    projects = Counter(item.call.project for item in items)
    title = counted(projects.total(), "1 request is waiting", "{count} requests are waiting")
    named = [f"{one_line(name, 24)} ({count})" for name, count in projects.most_common() if name]
    shown = named[:_NAMED_PROJECTS] + ["…"] * (len(named) > _NAMED_PROJECTS)
    lines = [verbatim(" · ".join(shown))] if shown else []
    graded = map(inbox.headline, items[:_MOST_GRADED])
    if gravest := max(filter(None, graded), key=lambda each: each.level, default=None):
        lines.append(Text("Among them: {consequence}", consequence=_consequence(gravest)))
    return Notification(title=title, lines=tuple(lines), quiet=quiet)


def undelivered(inbox: Inbox, items: Sequence[Item]) -> Notification:
    title = counted(
        len(items), "A decision did not reach its agent", "{count} decisions did not reach their agents"
    )
    first = items[0]
    lines = [verbatim(one_line(mask(first.summary), 60))]
    if cause := inbox.deliveries.explain(first):
        lines.append(verbatim(one_line(mask(inbox.translate(cause)), 200)))
    return Notification(
        title=title, lines=tuple(lines), buttons={Action.OPEN: Text("Review")}, item_id=first.id
    )


def problem(inbox: Inbox, text: Text) -> Notification:
    sentence = reveal(mask(inbox.translate(text))[:400])
    return Notification(title=Text("A problem needs attention"), lines=(verbatim(sentence),))


def subject(inbox: Inbox, item: Item) -> Text:
    if item.kind is Kind.QUESTION:
        what = Text("Question")
    elif item.kind is Kind.BLOCKED:
        what = Text("Blocked")
    else:
        what = _consequence(headline) if (headline := inbox.headline(item)) else Text("Request")
    if item.denied_before:
        return dotted(Text("Denied before"), what)
    return dotted(what, Text("Subagent")) if item.from_worker else what


def _title(inbox: Inbox, item: Item) -> Text:
    what = subject(inbox, item)
    who = " · ".join(one_line(name, 24) for name in (item.call.project, inbox.agent_label(item)) if name)
    return dotted(what, who) if who else what


def _consequence(headline: Headline) -> Text:
    return dotted(headline.text, headline.level.label)


def dotted(first: Text, *rest: Text | str) -> Text:
    return dotted(Text("{first} · {second}", first=first, second=rest[0]), *rest[1:]) if rest else first
