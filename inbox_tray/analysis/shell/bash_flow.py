"""Walks a committed bash script along the branches that it takes.

A condition is decided from the arguments and the disk, and a variable that the call does not set counts as
unset. A branch that is not taken makes no steps. One that cannot be decided makes steps that may run.
"""

import operator
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase

from tree_sitter import Node

from inbox_tray.analysis.shell.bash import MOST_TURNS, Walk, is_short_list, split_if
from inbox_tray.analysis.shell.model import (
    LOADED,
    NOWHERE,
    OPAQUE,
    Runner,
    Scope,
    Stream,
    arguments_of,
    positional,
)
from inbox_tray.analysis.shell.words import Word, texts, unknown
from inbox_tray.step import Runs

_ASKS = frozenset({"test", "command", "which", "type", "grep", "hash", "getopts"})
_NAME = re.compile(r"[A-Za-z_][\w:-]*")
_SETS_NAMED = re.compile(r"\(\(|(?:getopts|mapfile|readarray|let|printf -v)\s")
_SETS_ANY = re.compile(r"""(?:eval|export)\s+"?[$`]""")
_NUMERIC = {f"-{name}": getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")}


def read_bash_flow(runner: Runner, scope: Scope, stdin: Stream | None) -> Stream | None:
    scope.follows_flow = True
    return _FlowWalk(runner, scope).script(stdin)


class _FlowWalk(Walk):
    def __init__(self, runner: Runner, scope: Scope) -> None:
        super().__init__(runner, scope)
        self._functions: dict[str, Node] = {}
        self._left_by = ""
        """The `exit`, `return`, `break` or `continue` that skips what follows."""
        self._worked: bool | None = True
        """How the last command ended. None for a question whose answer is not known."""

    @contextmanager
    def _maybe(self, runs: Runs = Runs.MAYBE) -> Iterator[None]:
        scope = self._scope
        state = scope.cwd, scope.variables
        with self._branch(runs):
            yield
        self._left_by = ""
        scope.doubt_changes(*state)

    def _statement(
        self, node: Node, stdin: Stream | None = None, extra: Sequence[Node] = ()
    ) -> Stream | None:
        if self._left_by or node.type == "comment":
            return OPAQUE
        name, given = self._program(node), node.children_by_field_name("argument")
        if function := self._function_of(node):
            return self._call(function, node, stdin)
        for handler in _NAME.findall(self._text(node)) if name in ("trap", "time", "eval") else ():
            if handler in self._functions:
                state = self._scope.cwd, self._scope.variables
                with self._maybe(Runs.ANY_TIME):
                    self._call(handler, given[0], None)
                self._scope.cwd, self._scope.variables = state
        output = super()._statement(node, stdin, extra)
        self._note_variables(node)
        if name == "test" or node.type == "test_command":
            self._worked = self._decide(self._test_words(node))
        elif name == "getopts":
            given_words = arguments_of(self._scope)
            has_none = given_words is not None and not any(
                each.text.startswith("-") for each in given_words[:1]
            )
            self._worked = False if has_none else None
        elif node.type == "negated_command":
            self._worked = (
                None if self._worked is None or self._is_assumed(node.named_children[0]) else not self._worked
            )
        elif node.type in ("command", "variable_assignment", "declaration_command"):
            self._worked = (
                None
                if name in _ASKS
                else name != "false" and not (name == "return" and given and self._text(given[0]) != "0")
            )
        if name in ("exit", "return", "break", "continue"):
            self._left_by = name
        elif name == "shift":
            self._shift(self._text(given[0]) if given else "1")
        elif name == "set" and given and self._text(given[0]) == "--":
            self._set_arguments([word for each in given[1:] for word in self._words.fields(each)])
        if node.type == "pipeline" or (node.next_sibling and node.next_sibling.type == "&"):
            self._left_by = ""  # it left only a shell of its own
        return output

    def _note_variables(self, node: Node) -> None:
        """Those that a command sets in other ways than by an assignment."""
        scope = self._scope
        if _SETS_ANY.match(scope.source, node.start_byte):
            scope.assign(LOADED, NOWHERE)
        elif _SETS_NAMED.match(scope.source, node.start_byte) and node.type not in ("list", "pipeline"):
            scope.variables = {
                **scope.variables,
                **{name: unknown(f"${name}") for name in re.findall(r"\b[A-Za-z_]\w*", self._text(node))},
            }

    def _is_assumed(self, node: Node) -> bool:
        """A program is taken to work, which is enough to go on after it and not to rule out its failure."""
        while node.type in ("list", "redirected_statement") and node.named_children:
            node = node.named_children[-1 if node.type == "list" else 0]
        is_decided = node.type in ("test_command", "negated_command") or self._program(node) in (
            "test",
            "true",
            "false",
            "getopts",
        )
        return not is_decided

    def _outcome(self, condition: Sequence[Node], stdin: Stream | None) -> bool | None:
        self._sequence(condition, stdin)
        return None if not condition or (self._worked and self._is_assumed(condition[-1])) else self._worked

    def _link(
        self, node: Node, before: Node, *, otherwise: bool, stdin: Stream | None, extra: Sequence[Node]
    ) -> Stream | None:
        worked = None if otherwise and self._worked and self._is_assumed(before) else self._worked
        if worked is not None:
            return OPAQUE if worked is otherwise else self._statement(node, stdin, extra)
        with self._maybe():
            output = self._statement(node, stdin, extra)
        # `? && false` fails either way, and `? || true` works either way.
        self._worked = self._worked if self._worked is otherwise else None
        return output

    def _chain(self, node: Node, stdin: Stream | None, extra: Sequence[Node]) -> Stream | None:
        """A decided link sets its variables for certain, and `_maybe` has doubted the others."""
        first, *others = [each for each in node.named_children if each.type != "comment"]
        output = self._statement(first, stdin, () if others else extra)
        for each in others:
            otherwise = any(child.type == "||" for child in node.children)
            self._scope.chained &= not otherwise
            output = self._link(each, first, otherwise=otherwise, stdin=stdin, extra=extra)
        return output if self._worked else output and output.doubted()

    def _compound(self, node: Node, stdin: Stream | None) -> Stream | None:
        match node.type:
            case "function_definition":
                if (name := node.child_by_field_name("name")) and (body := node.child_by_field_name("body")):
                    self._functions[self._text(name)] = body
                return OPAQUE
            case "case_statement":
                return self._case(node, stdin)
            case "if_statement":
                return self._clauses([node], stdin)
            case "while_statement" if node.named_child_count > 1:
                return self._while(node, stdin)
            case "for_statement" if node.named_children and self._unroll(node, stdin):
                return OPAQUE
        output = super()._compound(node, stdin)
        if node.type not in ("compound_statement", "do_group"):
            self._left_by = ""
        return output

    def _clauses(self, clauses: Sequence[Node], stdin: Stream | None) -> Stream | None:
        """An `if`, or those of its clauses that are left."""
        if not clauses or clauses[0].type == "else_clause":
            self._worked = True
            return self._sequence(clauses[0].named_children, stdin) if clauses else OPAQUE
        condition, body, own = split_if(clauses[0])
        later = own or clauses[1:]
        if (holds := self._outcome(condition, stdin)) is not None:
            return self._sequence(body, stdin) if holds else self._clauses(later, stdin)
        with self._maybe():
            self._sequence(body, stdin)
        with self._maybe():
            self._clauses(later, stdin)
        self._worked = None
        return OPAQUE

    def _case(self, node: Node, stdin: Stream | None) -> Stream | None:
        subject = self._words.in_condition(value) if (value := node.child_by_field_name("value")) else NOWHERE
        for item in (each for each in node.named_children if each.type == "case_item"):
            patterns = item.children_by_field_name("value")
            body = [each for each in item.named_children if each not in patterns]
            if not subject.known:
                with self._maybe():
                    self._sequence(body, stdin)
            elif any(fnmatchcase(subject.text, self._words.in_condition(each).text) for each in patterns):
                output = self._sequence(body, stdin)
                if item.children[-1].type not in (";&", ";;&"):
                    return output
                subject = NOWHERE
        return OPAQUE

    def _while(self, node: Node, stdin: Stream | None) -> Stream | None:
        """Turn by turn while its condition is known, as in a loop over the arguments."""
        *condition, body = node.named_children
        wanted = node.children[0].type == "while"
        for _ in range(MOST_TURNS):
            if (holds := self._outcome(condition, stdin)) is None:
                break
            if holds is not wanted or not self._turn(body, stdin):
                return OPAQUE
        with self._maybe():
            super()._compound(node, stdin)
        return OPAQUE

    def _unroll(self, node: Node, stdin: Stream | None) -> bool:
        start = len(self._runner.steps)
        name, words = self._loop_values(node)
        given = words if node.child_by_field_name("value") else arguments_of(self._scope)
        if given is None or not is_short_list(given):
            del self._runner.steps[start:]
            return False
        for word in given:
            self._scope.assign(name, word)
            if not self._turn(node.named_children[-1], stdin):
                break
        return True

    def _turn(self, body: Node, stdin: Stream | None) -> bool:
        """Whether the loop goes on."""
        self._statement(body, stdin)
        goes_on = self._left_by in ("", "continue")
        self._left_by = self._left_by if self._left_by in ("exit", "return") else ""
        return goes_on

    def _shift(self, count: str) -> None:
        scope, given = self._scope, arguments_of(self._scope)
        if given is not None and count.isdecimal():
            self._set_arguments(given[int(count) :])
            return
        scope.variables = {
            key: word.doubted() if key == "#" or (key.isdecimal() and key != "0") else word
            for key, word in scope.variables.items()
        }

    def _set_arguments(self, words: Sequence[Word]) -> None:
        variables = self._scope.variables
        others = {key: word for key, word in variables.items() if not key.isdecimal()}
        self._scope.variables = others | positional([variables.get("0", NOWHERE), *words])

    def _function_of(self, node: Node) -> str:
        """The one that a command calls, also as in `"cmd_$1"` or `"$@"`."""
        written = self._program(node)
        if "$" in written and "(" not in written and "`" not in written:
            words = self._words.fields(node.children_by_field_name("name")[0].children[0])
            written = words[0].text if words and words[0].known else ""
        return written if written in self._functions else ""

    def _call(self, name: str, node: Node, stdin: Stream | None) -> Stream | None:
        scope, body = self._scope, self._functions.pop(name)  # so that it cannot call itself
        local = re.findall(r"\blocal +(?:-\w+ +)?(\w+)", self._text(body))
        outer = {
            key: word for key, word in scope.variables.items() if key in ("#", *local) or key.isdecimal()
        }
        parts = [
            each.children[0] for each in node.children_by_field_name("name")
        ] + node.children_by_field_name("argument")
        self._set_arguments([word for each in parts for word in self._words.fields(each)][1:])
        output = self._statement(body, stdin)
        own = {key: word for key, word in scope.variables.items() if key != "#" and not key.isdecimal()}
        scope.variables, self._functions[name] = own | outer, body
        self._left_by = self._left_by if self._left_by == "exit" else ""
        self._worked = self._worked or None  # it may have returned earlier, under a condition
        return output

    def _decide(self, words: Sequence[Node]) -> bool | None:
        """The words of a test, such as `"$1" = ship` or `! -d data`."""
        written = [self._text(each) for each in words]
        if "(" in written or any("$(" in each or "`" in each for each in written):
            return None
        for operators, decisive in ((("||", "-o"), True), (("&&", "-a"), False)):
            if at := next((at for at, each in enumerate(written) if at and each in operators), 0):
                sides = self._decide(words[:at]), self._decide(words[at + 1 :])
                return decisive if decisive in sides else None if None in sides else not decisive
        if written[:1] == ["!"] and len(written) > 1:
            return None if (holds := self._decide(words[1:])) is None else not holds
        values = [self._words.in_condition(each) for each in words]
        if len(values) == 2 and written[0] in ("-d", "-e", "-f", "-x", "-r"):
            return self._runner.exists(values[1], self._scope, written[0][1])
        if not all(each.known for each in values):
            return None
        match texts(values):
            case [text] | ["-n", text]:
                return bool(text)
            case ["-z", text]:
                return not text
            case [left, "=" | "==" | "!=" as sign, right]:
                return (fnmatchcase(left, right) if values[2].glob else left == right) is (sign != "!=")
            case [left, sign, right] if sign in _NUMERIC and left.isdecimal() and right.isdecimal():
                return bool(_NUMERIC[sign](int(left[:18]), int(right[:18])))
        return None
