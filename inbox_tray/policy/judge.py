"""What the rules and settings make of a call, with grants and peak hours aside. It changes nothing."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum

from inbox_tray.agents import Hosts, tools
from inbox_tray.analysis.aims import Aim, aims_of
from inbox_tray.analysis.analyze import Analysis, analyze
from inbox_tray.analysis.file_history import FileHistory
from inbox_tray.analysis.identity import Identity, identify
from inbox_tray.analysis.losses import within_limit, without_copy
from inbox_tray.analysis.removal import Removal, removal_of
from inbox_tray.call import Call, Decision, Intent, Kind
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.files import CannotTell
from inbox_tray.disk.fingerprint import fingerprint
from inbox_tray.loss import LossKind, NoCopy
from inbox_tray.policy.rules import Rulebook, RulesResult, StepResult
from inbox_tray.policy.self_protection import SelfProtection
from inbox_tray.settings import Settings
from inbox_tray.settings.patterns import name_globs
from inbox_tray.settings.rules import Action, Rule
from inbox_tray.step import Step
from inbox_tray.support.folder_id import folder_id
from inbox_tray.support.place import locate
from inbox_tray.support.workers import Deadline

_LONGEST_KEPT = 20_000


class Cause(StrEnum):
    """Why a request is in the inbox."""

    RULE = "rule"
    SLOW_RULE = "slow-rule"
    RISK = "risk"
    UNREAD = "unread"
    TIMED_OUT = "timed-out"
    GUARD = "guard"
    WATCH = "watch"
    PROMPT = "prompt"
    CLASSIFIER = "classifier"
    """The agent's own classifier has blocked it, or has left it to the person."""
    PEAK = "peak"
    RAISED = "raised"
    NO_COPY = "no-copy"
    UNDONE = "undone"
    """It asks nothing: it tells a session that the person undid one of its calls."""
    WAY_ROUND = "way-round"
    """It would take away what a request that waits, or that was denied, is about."""
    WENT_ROUND = "went-round"
    """A call that passed has done so unforeseen. It offers an Undo."""
    STALLED = "stalled"
    """Sessions have stopped, or one waits at a dialog of its own."""
    RESUME = "resume"
    """It asks nothing: it tells a session that has stopped to go on."""
    MESSAGE = "message"
    """It asks nothing: it takes the person's words to a session."""


@dataclass(frozen=True, slots=True)
class Ruling:
    analysis: Analysis
    rules_result: RulesResult
    decision: Decision
    cause: Cause | None = None
    """Why it would be queued."""
    rule: Rule | None = None
    step: Step | None = None
    """The step that was caught."""
    identity: Identity | None = None
    """None for a call that passes, unless it was asked for."""
    may_be_queued: bool = False
    fingerprint: Mapping[str, str] = field(default_factory=dict)
    """The branch and the targets, where the call may be queued."""
    aims: tuple[Aim, ...] = ()
    """Only where the call may be queued."""
    git_faults: Mapping[str, CannotTell | None] = field(default_factory=dict)
    removal: Removal | None = None
    failed: bool = False
    """The look at the disk failed or ran out of time."""

    @property
    def only_reads(self) -> bool:
        return all(step.effects == {"reads"} for step in self.analysis.steps)

    @property
    def is_routine(self) -> bool:
        """Whether `allow` rules won for every step, or it is a tool that only looks something up."""
        return self.rules_result.action is Action.ALLOW or (
            self.analysis.intent.looks_up and not any(step.effects for step in self.analysis.steps)
        )

    @property
    def passes_as_undoable(self) -> bool:
        """Whether a rule lets it through for no other reason than that it can be undone."""
        return any(
            each.action is Action.ALLOW and each.rule and LossKind.UNDOABLE in each.rule.match.loss
            for each in self.rules_result.step_results
        )

    @property
    def steps_to_keep(self) -> tuple[Step, ...]:
        """A long text, such as a file's content, is kept with the call. `Policy.recall` puts it back."""
        return tuple(
            replace(step, git=None)
            if len(step.text) <= _LONGEST_KEPT
            else replace(
                step, text=step.text[:_LONGEST_KEPT] if step.via else "", argv=step.argv[:1], git=None
            )
            for step in self.analysis.steps
        )


def look_deadline() -> Deadline:
    """A bridge gives up after eight seconds. A disk or a git that hangs is given up on much sooner."""
    return Deadline(7, patience=2.2)


class Policy:
    def __init__(
        self, settings: Settings, hosts: Hosts, self_protection: SelfProtection, history: FileHistory
    ) -> None:
        self._history = history
        self.settings = settings
        self._hosts = hosts
        self._self_protection = self_protection
        self._rulebook = Rulebook(settings.rules, settings.defer_risk_at)
        self._asks = name_globs(settings.question_tools)
        self._watched = name_globs(settings.watch.tools if settings.watch.enabled else ())
        self._costly = name_globs(settings.peak.defer_tools if settings.peak.hold else ())

    def look(self, call: Call, deadline: Deadline | None) -> tuple[Intent, Disk]:
        """With the disk that the agent sees, which is not known if its bridge sees another folder there."""
        intent = self.intent(call)
        if deadline and call.folder_id is not None and call.folder_id != folder_id(call.cwd):
            deadline = None
        return intent, Disk(intent.place, deadline, self._hosts.find(call.host).granted_folders)

    def analyze(self, call: Call, intent: Intent, disk: Disk) -> Analysis:
        analysis = analyze(call, intent, disk, self._history)
        if not analysis.impact.copy:
            return analysis
        return analysis._replace(
            steps=within_limit(analysis.steps, analysis.impact.copy, self.settings.undo.limit)
        )

    def assess(
        self,
        call: Call,
        deadline: Deadline | None = None,
        *,
        prompting: bool = False,
        identified: bool = False,
    ) -> Ruling:
        """Analyse, then judge. This blocks. With `prompting`, the agent is about to show its own prompt."""
        intent, disk = self.look(call, deadline or look_deadline())
        with disk:
            analysis = self.analyze(call, intent, disk if self.settings.enabled else Disk(intent.place, None))
            ruling = self.judge(analysis)
            may_be_queued = self._may_be_queued(ruling, prompting)
            # A copy that fails gets the call queued.
            removal = removal_of(analysis, _caught(ruling), disk)
            needs_identity = may_be_queued or removal or identified or prompting or analysis.impact.copy
            if not (needs_identity or disk.git_faults):
                return ruling
            identity = identify(call, analysis.intent, disk, analysis.scripts)
            if removal and ruling.cause not in (Cause.GUARD, Cause.WATCH):
                identity = identity._replace(same_as=removal.same_as)
            return replace(
                ruling,
                identity=identity if needs_identity else None,
                removal=removal,
                may_be_queued=may_be_queued,
                fingerprint=fingerprint(intent, analysis.steps) if may_be_queued and disk.is_known else {},
                aims=aims_of(analysis, disk) if may_be_queued else (),
                git_faults=disk.git_faults,
            )

    def assess_unread(self, call: Call, *, parse: bool, timed_out: bool) -> Ruling:
        """For a call that could not be assessed. It is queued, unless its text alone is forbidden."""
        intent = Intent(Kind.TOOL, (call.tool.lower(),), locate("", "", ""), call.args)
        analysis, identity = Analysis(call, intent, ()), identify(call, intent, Disk(intent.place, None))
        with suppress(Exception):  # the same fault may strike again, and has been logged
            analysis, identity = analysis._replace(intent=self.intent(call)), self.identity(call)
            analysis = self.recall(call, ()) if parse else analysis
        unread = Step(call.tool, analysis.intent.place.cwd, frozenset({"unread"}), unparsed=True)
        analysis = analysis._replace(steps=(*analysis.steps, unread))
        result = StepResult(unread, Action.DEFER)
        ruling = Ruling(analysis, RulesResult((result,), result), Decision.DEFER, Cause.UNREAD, None, unread)
        with suppress(Exception):
            ruling = self.judge(analysis)
        may_pass_later = ruling.cause in (Cause.UNREAD, Cause.RULE, Cause.RISK) and all(
            step.effects_elsewhere <= {"unread"} for step in analysis.steps
        )
        cause = Cause.TIMED_OUT if timed_out and may_pass_later else ruling.cause
        return replace(ruling, cause=cause, identity=identity, may_be_queued=True, failed=True)

    def after_copying(self, ruling: Ruling, no_copy: NoCopy | None) -> Ruling:
        """Judged again, since the copy may have failed and the rules may have changed."""
        analysis = ruling.analysis
        judged = self.judge(
            analysis._replace(steps=without_copy(analysis.steps, no_copy)) if no_copy else analysis
        )
        return replace(
            judged,
            identity=ruling.identity,
            removal=ruling.removal,
            may_be_queued=True,
            fingerprint=ruling.fingerprint,
            aims=ruling.aims,
            git_faults=ruling.git_faults,
        )

    def identity(self, call: Call) -> Identity:
        """This reads no disk."""
        return identify(call, *self.look(call, None))

    def recall(self, call: Call, steps: tuple[Step, ...]) -> Analysis:
        """A call with the steps that were kept of it. This reads no disk."""
        intent, disk = self.look(call, None)
        if steps and all(step.text for step in steps):
            return Analysis(call, intent, steps)
        again = analyze(call, intent, disk, self._history)
        if len(again.steps) != sum(not step.via for step in steps) + sum(
            bool(step.via) for step in again.steps
        ):
            return again  # items of format 1 kept none
        texts = (step for step in again.steps if not step.via)
        whole = (step if step.via else _with_text_of(next(texts), step) for step in steps)
        return again._replace(steps=tuple(whole))

    def intent(self, call: Call) -> Intent:
        intent = self._hosts.find(call.host).read(call)
        if any(map(self._asks, intent.names)):
            questions = intent.questions or tools.read_questions(call.args)
            return replace(intent, kind=Kind.QUESTION, questions=questions)
        return intent

    def is_costly(self, ruling: Ruling) -> bool:
        """Whether a call that would pass should wait for the cheap hours."""
        names = ruling.analysis.intent.names
        return ruling.rules_result.action is not Action.ALLOW and any(map(self._costly, names))

    def judge(self, analysis: Analysis) -> Ruling:
        rules_result = self._rulebook.judge(analysis)
        decisive = rules_result.decisive
        if not self.settings.enabled:
            return Ruling(analysis, rules_result, Decision.PASS)
        if decisive.action is Action.DENY:
            return Ruling(analysis, rules_result, Decision.DENY, None, decisive.rule, decisive.step)
        if step := self._self_protection.catches(analysis):
            return Ruling(analysis, rules_result, Decision.DEFER, Cause.GUARD, None, step)
        if any(map(self._watched, analysis.intent.names)):
            return Ruling(analysis, rules_result, Decision.DEFER, Cause.WATCH)
        if decisive.action is Action.DEFER:
            return Ruling(
                analysis, rules_result, Decision.DEFER, _cause(decisive), decisive.rule, decisive.step
            )
        for each in rules_result.step_results:
            no_copy = each.step.loss and each.step.loss.no_copy
            if no_copy and no_copy is not NoCopy.OFF and not _is_own(each.rule):
                return Ruling(analysis, rules_result, Decision.DEFER, Cause.NO_COPY, None, each.step)
        return Ruling(analysis, rules_result, Decision.PASS, None, decisive.rule)

    def _may_be_queued(self, ruling: Ruling, prompting: bool) -> bool:
        if ruling.decision is not Decision.PASS or not self.settings.enabled:
            return ruling.decision is Decision.DEFER
        if prompting:
            return self.settings.away or self.settings.native_approval == "defer"
        return self.is_costly(ruling)


def _caught(ruling: Ruling) -> list[Step]:
    return [each.step for each in ruling.rules_result.step_results if each.action is Action.DEFER]


def _is_own(rule: Rule | None) -> bool:
    return rule is not None and not rule.is_factory


def _with_text_of(read: Step, kept: Step) -> Step:
    return replace(kept, text=read.text, argv=read.argv)


def _cause(step_result: StepResult) -> Cause:
    if step_result.rule:
        return Cause.SLOW_RULE if step_result.timed_out else Cause.RULE
    return Cause.UNREAD if "unread" in step_result.step.effects else Cause.RISK
