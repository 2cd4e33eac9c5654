"""How an entry of the record is told: what became of its call, and why."""

from typing import NamedTuple

from inbox_tray.call import Decision
from inbox_tray.history.activity import DECISIONS, Entry
from inbox_tray.inbox import Requests, wording
from inbox_tray.settings.config import Config
from inbox_tray.status import LATER, Status
from inbox_tray.support.text import Text, counted
from inbox_tray.ui.kit.theme import Tone

DECISION_TONES = {
    Decision.PASS: Tone.MUTED,
    Decision.ALLOW: Tone.ACCENT,
    Decision.DEFER: Tone.AMBER,
    Decision.DENY: Tone.DANGER,
}
_ICONS = {Decision.PASS: "forward", Decision.ALLOW: "check", Decision.DEFER: "clock", Decision.DENY: "denied"}
_DECIDED = {
    Status.HELD: ("clock", Tone.MUTED),
    Status.DENIED: ("denied", Tone.DANGER),
    Status.EXPIRED: ("clock", Tone.MUTED),
    Status.CANCELLED: ("denied", Tone.MUTED),
}


class EntryState(NamedTuple):
    label: Text
    icon: str
    tone: Tone


def state(entry: Entry, requests: Requests | None = None) -> EntryState:
    """Only a run that is known to have succeeded is green. A queued call follows its request."""
    if requests is not None and (status := requests.status_after(entry)):
        icon, tone = _DECIDED.get(status, ("check", Tone.ACCENT))
        return EntryState(LATER[status], icon, tone)
    decision, outcome = DECISIONS[entry.decision], entry.outcome
    if entry.undoes is not None:
        return (
            EntryState(Text("Failed"), "error", Tone.DANGER)
            if entry.failed
            else EntryState(Text("By you"), "undo", Tone.MUTED)
        )
    if outcome is None or outcome.ok is None:
        return EntryState(decision, _ICONS[entry.decision], DECISION_TONES[entry.decision])
    if outcome.ok:
        ended = Text("Succeeded")
    elif outcome.exit_code is None:
        ended = Text("Failed")
    else:
        ended = Text("Failed with exit status {code}", code=outcome.exit_code)
    if entry.decision is not Decision.PASS:  # "Passed" would read as the call's own result
        ended = Text("{decision} · {outcome}", decision=decision, outcome=ended)
    return EntryState(ended, "done", Tone.SUCCESS) if outcome.ok else EntryState(ended, "error", Tone.DANGER)


def amount(entry: Entry) -> Text | None:
    return counted(entry.changed, "1 change", "{count} changes") if entry.changed else None


def without_checkpoint(entry: Entry) -> Text | None:
    if not entry.no_checkpoint:
        return None
    cause = entry.no_checkpoint.sentence
    if entry.undo is None:
        return Text("It ran without a checkpoint, so it cannot be undone. {cause}", cause=cause)
    return Text(
        "It ran without a checkpoint, so Undo covers only the files that it named. {cause}", cause=cause
    )


def why(config: Config, entry: Entry) -> Text:
    rule = next((each for each in config.settings.rules if each.id == entry.rule_id), None)
    if entry.undoes is not None and entry.call.args.get("rollback"):
        return Text("The session is rolled back to before entry {id}.", id=entry.undoes)
    if entry.undoes is not None:
        return Text("You undid entry {id}.", id=entry.undoes)
    if entry.decision is Decision.ALLOW and entry.item_id:
        return Text("You approved it as #{id}.", id=entry.item_id)
    if entry.decision is Decision.DEFER and entry.cause:
        return wording.why(entry.cause, rule)
    if entry.rule_id and not rule:
        return Text("A rule that has since been removed decided it.")
    if entry.decision is Decision.DENY:
        return (
            Text("The rule “{rule}” refuses it.", rule=rule.label) if rule else Text("The gate refused it.")
        )
    return Text("The rule “{rule}” allows it.", rule=rule.label) if rule else Text("No rule stopped it.")
