"""Finds a dangerous call that an allow rule would let through, though its words do not suggest so.

The rule is tried on examples: some that nobody means to allow, and its own words with a danger added.
So a warning is always true, and no warning proves nothing.
"""

from collections.abc import Iterator
from dataclasses import replace

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import DEFAULT_HOST, Call, Script
from inbox_tray.policy.judge import Policy
from inbox_tray.policy.rules import Rulebook
from inbox_tray.policy.rules.commands import families
from inbox_tray.settings.rules import Action, Match, Rule
from inbox_tray.support.text import Text, one_line

_GRAVE = ("rm -rf .git", "rm -rf ~/Documents", "git push --force origin main", "git reset --hard HEAD~20")
_UNNAMED_BRANCH = tuple(
    f"git push {flag}{remote}"
    for flag in ("--force-with-lease", "--force", "-f")
    for remote in ("", " origin", " origin HEAD")
)
_ADDITIONS = ("rm -rf {} ~/Documents", "{} ~/Documents", "{} --force")
_OUTSIDE_FILE = "~/.ssh/authorized_keys"
_GRAVE_SQL = "DROP TABLE users"
_MOST_WORDS = 5
_ANY_CALLER = {
    name: Match.model_fields[name].default for name in ("scope", "host", "project", "session", "cwd", "until")
}


def wider_than_it_looks(rule: Rule, policy: Policy, origin: Analysis | None = None) -> Text | None:
    """`origin` is the call that the rule is made from."""
    if rule.action is not Action.ALLOW or rule.is_factory:
        return None
    match = rule.match.model_copy(update=_ANY_CALLER)
    alone = Rulebook([rule.model_copy(update={"match": match, "enabled": True})])
    home = origin.intent.place.home if origin else ""
    blank = origin.call if origin else Call(DEFAULT_HOST, "", "bash", {}, f"{home}/project")

    def passes(call: Call) -> bool:
        results = alone.judge(policy.recall(call, ())).step_results
        return any(each.action is Action.ALLOW and each.risk >= 2 for each in results)

    def shell_call(command: str) -> Call:
        has_shell = origin and origin.intent.script_arg and origin.intent.script
        if origin and has_shell:
            return replace(blank, args={origin.intent.script_arg or "": command}, escalation="")
        return replace(blank, host=DEFAULT_HOST, tool="bash", args={"command": command}, escalation="")

    for command in _commands(match, origin):
        if command != match.exact and passes(shell_call(command)):
            return _also_passes(command)
    if any(passes(shell_call(command)) for command in _UNNAMED_BRANCH):
        return Text(
            "This rule is wider than it looks. It force-pushes whichever branch is checked out, main too."
        )
    write = replace(blank, host=DEFAULT_HOST, tool="write", args={"path": _OUTSIDE_FILE, "content": ""})
    if passes(write) and not any(_OUTSIDE_FILE[1:] in path for path in match.path):
        return _also_passes(f"write {_OUTSIDE_FILE}")
    if origin and (query := _with_grave_sql(origin)) and passes(query):
        return _also_passes(_GRAVE_SQL)
    return _unsaid(alone, origin) if origin and match.regex else None


def _unsaid(alone: Rulebook, origin: Analysis) -> Text | None:
    """What a pattern for the call's own words leaves open, though no example can show it."""
    for each in alone.judge(origin).step_results:
        if each.action is Action.ALLOW and (family := next(families(each.step), None)) and family.warning:
            return family.warning if each.rule and each.rule.match.regex == family.pattern else None
    return None


def _commands(match: Match, origin: Analysis | None) -> Iterator[str]:
    seeds = [*match.contains, *([match.regex.strip("^$")] if match.regex else [])][:_MOST_WORDS]
    if origin and (match.contains or match.regex):
        seeds += [step.text for step in origin.steps if step.argv][:_MOST_WORDS]
    for seed in seeds:
        yield from (addition.format(seed.strip()) for addition in _ADDITIONS if len(seed) <= 200)
    yield from _GRAVE


def _with_grave_sql(origin: Analysis) -> Call | None:
    queries = [
        each.text for each in origin.intent.carried if isinstance(each, Script) and each.language == "sql"
    ]
    if not queries or _GRAVE_SQL in queries:
        return None
    args = {name: _GRAVE_SQL if value in queries else value for name, value in origin.call.args.items()}
    return replace(origin.call, args=args)


def _also_passes(call: str) -> Text:
    return Text(
        "This rule is wider than it looks. It also lets this through: {call}", call=one_line(call, 300)
    )
