"""What agents are told, and how an item's state and cause are put.

Models take commanding text from a tool for an injection, so these sentences are short and state facts.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import Kind, Question
from inbox_tray.inbox.arguments import is_stored
from inbox_tray.inbox.item import Item
from inbox_tray.inbox.request_types import type_of
from inbox_tray.policy import Cause
from inbox_tray.present.call_view import CallView, repeatable
from inbox_tray.settings.rules import Rule
from inbox_tray.status import Status
from inbox_tray.support.text import Text, Translate, one_line

CAUSE_WITHHELD = Text("The user can see the cause in Inbox Tray.")
"""For an agent, in place of a cause that may quote a file."""


def joined_answers(questions: Sequence[Question], answers: Sequence[str], translate: Translate) -> str:
    """As the agent will read them. Empty while there is none."""
    if len(answers) == 1 or not any(answers):
        return answers[0]
    return "\n".join(
        f"{one_line(question.text, 200)} → {answer or translate(Text('(no answer)'))}"
        for question, answer in zip(questions, answers, strict=True)
    )


def why(cause: Cause, rule: Rule | None, copy_failure: str = "", objection: str = "") -> Text:
    if copy_failure:
        return Text("No copy for Undo could be kept. {cause}", cause=copy_failure)
    match cause:
        case Cause.RULE if rule:
            return Text("The rule “{rule}” caught it.", rule=rule.label)
        case Cause.SLOW_RULE if rule:
            return Text("The rule “{rule}” took too long to check.", rule=rule.label)
        case Cause.RULE | Cause.SLOW_RULE:
            return Text("A rule that has since been removed caught it.")
        case Cause.RISK:
            return Text("No rule covers it, and its risk reaches the limit.")
        case Cause.UNREAD:
            return Text("It could not be read well enough to call it safe.")
        case Cause.TIMED_OUT:
            return Text("The look at the disk ran out of time.")
        case Cause.GUARD:
            return Text(
                "It could change Inbox Tray or an agent's hook settings, or read the copies for Undo."
            )
        case Cause.WATCH:
            return Text("Its tool is on the watch list.")
        case Cause.PROMPT:
            return Text("The agent would have stopped to ask.")
        case Cause.CLASSIFIER if objection:
            return Text("The agent's auto mode blocked it: {reason}", reason=objection)
        case Cause.CLASSIFIER:
            return Text("The agent's auto mode would not run it without you.")
        case Cause.PEAK:
            return Text("It spends many tokens, and these are peak hours.")
        case Cause.RAISED:
            return Text("A program put it in the inbox.")
        case Cause.NO_COPY:
            return Text("It removes or replaces something of which no copy for Undo can be kept.")
        case Cause.UNDONE:
            return Text("It tells the agent of an Undo.")
        case Cause.WAY_ROUND:
            return Text("It would remove the same files as a request that is waiting or was denied.")
        case Cause.WENT_ROUND:
            return Text("A checkpoint showed that it happened without your yes.")
        case Cause.STALLED:
            return Text("The session cannot go on without you.")
        case Cause.RESUME:
            return Text("It tells the agent to go on.")
        case Cause.MESSAGE:
            return Text("It takes your message to the agent.")


def queued(item: Item, because: Text) -> Text:
    if item.kind is not Kind.TOOL:
        return Text(
            "Inbox Tray queued this as #{id} for the user. Nothing is broken. Carry on with other work, "
            "and do not ask again. A message from Inbox Tray will bring the answer.",
            id=item.id,
        )
    return Text(
        "Inbox Tray queued this call as #{id} for the user's approval, so it did not run. {because} "
        "Nothing is broken. Carry on with other work. Do not retry, and do not reach the same end another "
        "way. The user approves in Inbox Tray's window or notification, not in this chat. "
        "A message from Inbox Tray will say when #{id} is decided.",
        id=item.id,
        because=because,
    )


def held(item: Item, until: datetime) -> Text:
    return Text(
        "Inbox Tray is holding this call as #{id} until {time}, for the cheaper off-peak hours. Carry on "
        "with other work, and do not reach the same end another way. A message from Inbox Tray will "
        "say when to go on.",
        id=item.id,
        time=until.astimezone().isoformat(timespec="minutes"),
    )


def forbidden(rule: Rule) -> Text:
    return Text(
        "The user's Inbox Tray rules forbid this call: {reason}\n"
        "Do not try again, and do not reach the same end another way.",
        reason=rule.explanation,
    )


def timed_out(item: Item) -> Text:
    return Text(
        "Inbox Tray ran out of time checking this call, so it did not run, and is queued as #{id}. "
        "You may make the same call again in a moment: it goes through if the check finds no risk. "
        "Otherwise a message from Inbox Tray will say when #{id} is decided.",
        id=item.id,
    )


def still_approved(item: Item) -> Text:
    return Text(
        "Inbox Tray could not check the disk in time, so this call did not run. #{id} is still approved. "
        "Make the same call again in a moment.",
        id=item.id,
    )


def git_fault(root: str, cause: Text) -> Text:
    return Text(
        "Git gives no answer in {path}, so nothing there counts as committed or rebuildable, "
        "and more calls wait. {cause}",
        path=one_line(root, 400),
        cause=cause,
    )


def unrecorded(cause: Text) -> Text:
    return Text("Inbox Tray could not record this call, so it did not run. {cause}", cause=cause)


def notice(item: Item, analysis: Analysis, translate: Translate, *, for_root: bool = False) -> str:
    lines = [_outcome(item)]
    if item.status is Status.ANSWERED and item.is_answer:
        lines.append(Text("Answer: {note}", note=item.note))
    elif item.note:
        lines.append(Text("Note from the user: {note}", note=item.note))
    if for_root:
        lines.append(Text("A subagent of this session made the request. It now falls to you."))
    return "\n".join(map(translate, (*lines, *_repeat(item, analysis))))


def _outcome(item: Item) -> Text:
    if item.status in (Status.APPROVED, Status.ANSWERED):
        return type_of(item).release_notice(item)
    if item.is_moot:
        return Text(
            "Inbox Tray closed #{id}, because what it would delete has gone. The call did not run.",
            id=item.id,
        )
    if item.status is Status.EXPIRED:
        return type_of(item).expiry_notice(item)
    return Text(
        "Inbox Tray: the user denied #{id}. Do not try again, and do not reach the same end another way.",
        id=item.id,
    )


def _repeat(item: Item, analysis: Analysis) -> list[Text]:
    """The agent may have forgotten the call by now."""
    if item.cause in (Cause.RESUME, Cause.MESSAGE):
        return []
    if not type_of(item).is_call:
        return [
            Text("Request: {title}", title=repeatable(type_of(item).title(replace(item, call=analysis.call))))
        ]
    if item.status is Status.ANSWERED and item.is_answer:
        asked = [question.text for question in analysis.intent.questions] or [item.summary]
        return [Text("Question: {question}", question=repeatable(text)) for text in asked]
    return list(CallView(analysis).repeat(item.summary if is_stored(item.call) else None))
