"""What a rule is tried on. Whatever costs time is worked out once, and only if a rule asks for it."""

import re
import time
from dataclasses import replace
from functools import cached_property

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.settings.patterns import compile_regex, path_globs, plain_parts
from inbox_tray.step import Step

# Processor time rather than the clock's, so a busy machine does not queue harmless calls.
_PATTERN_SECONDS = 0.05
# An ordinary glob takes a fraction of this, so no number of rules and files can use the time up.
_FREE_SECONDS_A_PATH = 0.00005

_ASSIGNMENT = re.compile(r"(?<![\w-])([A-Za-z_]\w*)\+?=")


class Budget:
    """The time that all the patterns of one call may take."""

    def __init__(self) -> None:
        self._left = _PATTERN_SECONDS

    def search(self, source: str, text: str) -> bool:
        pattern = compile_regex(source)
        began = self._begin()
        try:
            return pattern.search(text, timeout=self._left) is not None
        finally:
            self._left -= time.thread_time() - began

    def fit(self, globs: tuple[str, ...], paths: list[str], home: str, windows: bool) -> bool:
        fits = path_globs(globs, home, windows)
        began = self._begin()
        found = any(map(fits, paths))
        self._left -= max(0, time.thread_time() - began - _FREE_SECONDS_A_PATH * len(paths))
        return found

    def _begin(self) -> float:
        if self._left <= 0:
            raise TimeoutError
        return time.thread_time()


class StepContext:
    """One step."""

    def __init__(self, analysis: Analysis, step: Step, budget: Budget) -> None:
        self.step = step
        self.kind = analysis.intent.kind
        self.is_shell = analysis.intent.script is not None
        self._analysis = analysis
        self._budget = budget

    @cached_property
    def folded(self) -> str:
        return self.step.text.casefold()

    @cached_property
    def paths(self) -> tuple[str, ...]:
        return tuple(self._analysis.paths(self.step))

    @cached_property
    def _all_paths(self) -> str:
        return "\n".join(self.paths).lower()

    def names_any(self, globs: tuple[str, ...]) -> bool:
        """Most rules are ruled out by their plain text, before any path is tried."""
        parts = [part for part in plain_parts(globs) if part in self._all_paths]
        likely = (path for path in self.paths if any(part in path.lower() for part in parts))
        return bool(parts) and any(self.fits(globs, path) for path in likely)

    @property
    def depends_on_line(self) -> bool:
        """Whether the same words could mean something else in another line, as `rm -rf $DIR` does."""
        step = self.step
        return step in self._analysis.steps and (step.dynamic or "$" in step.text or "%" in step.text)

    @property
    def is_placed(self) -> bool:
        """Whether its relative paths are known to lie where they seem to."""
        return not self.step.remote and bool(self.step.cwd or not self._analysis.intent.place.cwd)

    def before_leaving(self) -> "StepContext | None":
        """The command alone, if a redirection sends its output outside the project."""
        step, place = self.step, self._analysis.intent.place
        if not any(
            each.path in step.redirects and place.is_outside(each.real or each.path) for each in step.targets
        ):
            return None
        return StepContext(
            self._analysis, replace(step, text=step.text.partition(">")[0].strip()), self._budget
        )

    def has(self, regex: str) -> bool:
        """Search the text with and without the tool's name before it, so `^` works either way."""
        text, search = self.step.text, self._budget.search
        return search(regex, text) or search(regex, f"{self._analysis.call.tool} {text}")

    def line_sets(self, regex: str) -> bool:
        """Search each `NAME=` of the whole line, which a step's own text leaves out."""
        names = _ASSIGNMENT.findall(self._analysis.text) if self.is_shell else ()
        return any(self._budget.search(regex, f"{name}=") for name in set(names))

    def fits(self, globs: tuple[str, ...], path: str) -> bool:
        """Try the path whole, and as seen from the project."""
        place = self._analysis.intent.place
        inside = place.contains(place.project, path) and path[len(place.project) + 1 :]
        return self._budget.fit(globs, [path, inside] if inside else [path], place.home, place.windows)


class CallContext:
    """A call: each of its steps, and all of it as if it were one step."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._budget = Budget()
        self.subjects = [StepContext(analysis, step, self._budget) for step in analysis.steps]

    @cached_property
    def whole(self) -> StepContext:
        steps = self._analysis.steps
        merged = Step(
            text=self._analysis.text,
            cwd=self._analysis.intent.place.cwd,
            effects=frozenset().union(*(step.effects for step in steps)),
            argv=("", *(word for step in steps for word in step.argv[1:])),
            targets=tuple(target for step in steps for target in step.targets),
        )
        return StepContext(self._analysis, merged, self._budget)

    @cached_property
    def exactly(self) -> StepContext:
        return StepContext(self._analysis, replace(self.whole.step, text=self._analysis.exact), self._budget)
