"""What the rules and settings make of a call, with grants and peak hours aside. It changes nothing."""

import hashlib
import json
from dataclasses import dataclass, replace

from inbox_tray import shell
from inbox_tray.call import Call, Decision, Intent, Kind, Step
from inbox_tray.hosts import Hosts, tools
from inbox_tray.inbox.guard import Guard
from inbox_tray.inbox.item import Cause
from inbox_tray.rules import Action, Judgement, Reading, Rule, Rulebook, Ruling, read_call
from inbox_tray.rules.patterns import name_globs
from inbox_tray.settings import Settings

_canonical = json.JSONEncoder(sort_keys=True, check_circular=False).encode


@dataclass(frozen=True, slots=True)
class Assessment:
    reading: Reading
    judgement: Judgement
    decision: Decision
    cause: Cause | None = None
    """Why it would be queued."""
    rule: Rule | None = None
    step: Step | None = None
    """The step that was caught."""


class Policy:
    def __init__(self, settings: Settings, hosts: Hosts, guard: Guard) -> None:
        self.settings = settings
        self._hosts = hosts
        self._guard = guard
        self._rulebook = Rulebook(settings.rules, settings.defer_risk_at)
        self._asks = name_globs(settings.question_tools)
        self._watched = name_globs(settings.watch.tools if settings.watch.enabled else ())
        self._costly = name_globs(settings.peak.defer_tools if settings.peak.hold else ())

    def read(self, call: Call) -> Reading:
        intent = self._hosts.find(call.host).read(call)
        if any(map(self._asks, intent.names)):
            intent = replace(
                intent, kind=Kind.QUESTION, questions=intent.questions or tools.read_questions(call.args)
            )
        return read_call(call, intent)

    def assess(self, call: Call) -> Assessment:
        reading = self.read(call)
        judgement = self._rulebook.judge(reading)
        decisive = judgement.decisive
        if not self.settings.enabled:
            return Assessment(reading, judgement, Decision.PASS)
        if decisive.action is Action.DENY:
            return Assessment(reading, judgement, Decision.DENY, None, decisive.rule, decisive.step)
        if step := self._guard.catches(reading):
            return Assessment(reading, judgement, Decision.DEFER, Cause.GUARD, None, step)
        if any(map(self._watched, reading.intent.names)):
            return Assessment(reading, judgement, Decision.DEFER, Cause.WATCH)
        if decisive.action is Action.DEFER:
            return Assessment(
                reading, judgement, Decision.DEFER, _cause(decisive), decisive.rule, decisive.step
            )
        return Assessment(reading, judgement, Decision.PASS, None, decisive.rule)

    def is_costly(self, assessment: Assessment) -> bool:
        """Whether a call that would pass should wait for the cheap hours."""
        names = assessment.reading.intent.names
        return assessment.judgement.action is not Action.ALLOW and any(map(self._costly, names))


def _cause(ruling: Ruling) -> Cause:
    if ruling.rule:
        return Cause.SLOW_RULE if ruling.timed_out else Cause.RULE
    return Cause.UNREAD if "unread" in ruling.step.effects else Cause.RISK


def grant_key(call: Call, intent: Intent) -> str:
    """The same agent, root session, tool, directory and arguments."""
    cwd, essence = intent.place.cwd, intent.essence
    if (script := intent.script) and essence.get("command") == script.text:
        directory, command = shell.split_leading_cd(script) or (".", script.text)
        cwd = cwd if directory == "." else intent.place.resolve(directory)
        essence = {**essence, "command": command.strip(" \t\n")}
    identity = [call.host, call.root_session_id, call.tool, cwd, essence]
    return hashlib.sha256(_canonical(identity).encode()).hexdigest()
