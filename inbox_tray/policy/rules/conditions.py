"""A rule's conditions, compiled into tests of the call and tests of one step."""

from collections.abc import Callable, Iterator
from functools import cache

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import Kind
from inbox_tray.effects import ROUTINE, known_effects
from inbox_tray.loss import DELETING_EFFECTS, ONLY_COPY, LossKind
from inbox_tray.policy.rules.exact import exact_test
from inbox_tray.policy.rules.subjects import StepContext
from inbox_tray.settings.patterns import name_globs
from inbox_tray.settings.rules import Action, Match, Rule
from inbox_tray.step import Step


@cache
def risk_of(effects: frozenset[str], unknown: int = 1) -> int:
    return max((known_effects()[name].risk for name in effects), default=unknown)


_FILE_EFFECTS = DELETING_EFFECTS | {"writes-outside", ONLY_COPY}

CallTest = Callable[[Analysis], object]
StepTest = Callable[[StepContext], object]


class Conditions:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.allows = rule.action is Action.ALLOW
        self.of_call = tuple(_call_tests(rule.match))
        self.of_step = tuple(_step_tests(rule.match, self.allows))
        # Text may lie across steps, as in `curl.*\| *sh`. An allow rule must name the whole line to cover it.
        match = rule.match
        self.reads_whole_line = bool(match.exact or (not self.allows and (match.contains or match.regex)))

        self.asks_more = bool(self.of_call or self.of_step)
        """Whether anything is left to test once `matches_kind_and_effects` holds."""

    def matches_kind_and_effects(self, kind: Kind, effects: frozenset[str]) -> bool:
        """The conditions that need only the kind of the call and the effects of the step."""
        match = self.rule.match
        if (match.kind and kind not in match.kind) or risk_of(effects) < match.min_risk:
            return False
        if not match.effect:
            return True
        # An allow rule vouches only for what it names.
        uncovered = self.allows and risk_of(effects.difference(match.effect, [ONLY_COPY]), 0)
        return not effects.isdisjoint(match.effect) and not uncovered

    def fit_call(self, analysis: Analysis) -> bool:
        return all(test(analysis) for test in self.of_call)

    def fit_step(self, subject: StepContext) -> bool:
        return self.matches_kind_and_effects(subject.kind, subject.step.effects) and all(
            test(subject) for test in self.of_step
        )


def _call_tests(match: Match) -> Iterator[CallTest]:
    if match.tool:
        tool = name_globs(match.tool)
        yield lambda analysis: any(map(tool, analysis.intent.names))
    if match.scope != "any":
        yield lambda analysis: bool(analysis.call.parent_session_id) == (match.scope == "worker")
    if match.host:
        host = name_globs(match.host)
        yield lambda analysis: host(analysis.call.host)
    if match.project:
        project = name_globs((match.project,))
        yield lambda analysis: project(analysis.call.project)
    if match.session:
        session = name_globs((match.session,))
        yield lambda analysis: session(analysis.call.session_id) or session(analysis.call.root_session_id)


def _step_tests(match: Match, allows: bool) -> Iterator[StepTest]:
    """Cheap tests first. An allow rule vouches only for what it names, so its tests are stricter."""
    if exact := match.exact.strip():
        is_exactly = exact_test(exact)
        yield lambda subject: is_exactly(subject.step.text) and not (allows and subject.depends_on_line)
    if wanted := [text.casefold() for text in match.contains]:
        yield lambda subject: any(text in subject.folded for text in wanted)
    if unwanted := [text.casefold() for text in match.not_contains]:
        yield lambda subject: not any(text in subject.folded for text in unwanted)
    if match.cwd:
        yield lambda subject: subject.step.cwd and subject.fits(match.cwd, subject.step.cwd)
    if match.machine:
        machine = name_globs(match.machine)
        yield lambda subject: subject.step.machine and machine(subject.step.machine)
    if match.path:
        yield lambda subject: subject.names_any(match.path)
        if allows:
            yield lambda subject: subject.is_placed and _path_vouches(match, subject)
    if match.loss:
        yield lambda subject: _loss_of(subject.step) in match.loss
        if allows and not (match.path or match.cwd or match.exact or "writes-outside" in match.effect):
            yield lambda subject: not _loses_work_outside(subject.step)
    if (
        allows
        and not {"deletes-tree", "deletes-many"}.isdisjoint(match.effect)
        and match.loss != (LossKind.NONE,)
    ):
        yield lambda subject: not subject.step.dynamic  # `rm -rf "$DIR"` may reach outside the project
    if match.regex:
        yield lambda subject: subject.has(match.regex)
    if match.not_regex:
        yield lambda subject: not subject.has(match.not_regex)
        if allows:
            yield lambda subject: not subject.line_sets(match.not_regex)
    if allows and (wanted or match.regex) and not (match.path or match.effect or match.exact):
        # Words that fit `npm test` alone say nothing about `> ~/.bashrc`.
        words = tuple(_step_tests(Match(contains=match.contains, regex=match.regex), allows=False))
        yield lambda subject: not ((alone := subject.before_leaving()) and all(fit(alone) for fit in words))


def _loss_of(step: Step) -> LossKind | None:
    """None for a step that is not known to remove or replace anything."""
    if step.loss:
        return step.loss.kind
    return LossKind.UNKNOWN if risk_of(step.effects - ROUTINE, 0) else None


def _loses_work_outside(step: Step) -> bool:
    """As `git -C ../other reset --hard` does, which has no effect that says so."""
    return step.loss is not None and step.loss.is_outside and step.loss.kind is not LossKind.NONE


def _path_vouches(match: Match, subject: StepContext) -> bool:
    """A path speaks for the files that a step is known to change. `--exclude node_modules` only names one."""
    step = subject.step
    names_the_act = bool(
        match.contains or match.regex or match.exact or (match.tool and not subject.is_shell)
    )
    if not all(target.known and subject.fits(match.path, target.path) for target in step.targets):
        return False
    if risk_of(step.effects.difference(_FILE_EFFECTS, match.effect), 0) and not names_the_act:
        return False
    if not (step.effects.isdisjoint(DELETING_EFFECTS) or step.deletes or names_the_act):
        return False  # `tar --remove-files` is known to write one file, and deletes others
    if any(target.path not in step.redirects for target in step.targets):
        return True
    effects = step.effects - ROUTINE
    if step.targets:  # only its output goes there, so the path says nothing of what the program does
        return not risk_of(effects - {"writes-outside", ONLY_COPY}, 0) and bool(effects or names_the_act)
    return not risk_of(effects, 0) and ("reads" in effects or names_the_act or bool(match.effect))
