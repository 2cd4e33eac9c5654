"""Walks a bash script for what it will certainly do. A branch that may not be taken makes no steps."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase

from tree_sitter import Node

from inbox_tray import disk
from inbox_tray.analysis.shell.bash import Walk
from inbox_tray.analysis.shell.model import OPAQUE, Runner, Scope, Stream
from inbox_tray.analysis.shell.targets import resolve
from inbox_tray.analysis.shell.words import Word

_ASKS = frozenset({"test", "[", "[[", "command", "which", "type", "grep", "hash"})
_ALL_ARGUMENTS = ('"$@"', '"${@}"', "$@", "$*")


def read_certain_bash(runner: Runner, scope: Scope, stdin: Stream | None) -> Stream | None:
    return _CertainWalk(runner, scope).script(stdin)


def positional(arguments: Sequence[Word]) -> dict[str, Word]:
    """The variables `$0` and on. One that is not given is empty."""
    given = {str(number): word for number, word in enumerate([*arguments, *[Word("")] * 4][:10])}
    return given | {"BASH_SOURCE": arguments[0], "BASH_SOURCE[0]": arguments[0]}


class _CertainWalk(Walk):
    def __init__(self, runner: Runner, scope: Scope) -> None:
        super().__init__(runner, scope)
        self._functions: dict[str, Node] = {}
        self._has_ended = False

    @contextmanager
    def _maybe(self) -> Iterator[None]:
        """The branch is still walked, since it may change the directory or a variable."""
        start, had_ended, scope = len(self._runner.steps), self._has_ended, self._scope
        state = scope.cwd, scope.variables
        yield
        del self._runner.steps[start:]
        self._has_ended = had_ended
        scope.doubt_changes(*state)

    def _statement(
        self, node: Node, stdin: Stream | None = None, extra: Sequence[Node] = ()
    ) -> Stream | None:
        if self._has_ended:
            return OPAQUE
        name = self._program(node)
        if name in self._functions:
            return self._call(name, node, stdin)
        if "$" in name and (chosen := self._chosen_function(node)):
            return self._call(chosen, node, stdin)
        output = super()._statement(node, stdin, extra)
        self._has_ended = self._has_ended or name in ("exit", "return")
        if name == "shift":
            self._scope.variables = {
                key: word.doubted() if key.isdecimal() and key != "0" else word
                for key, word in self._scope.variables.items()
            }
        return output

    def _chosen_function(self, node: Node) -> str:
        """As in `"cmd_$1"` or `"$@"`."""
        written = self._program(node)
        if written in _ALL_ARGUMENTS:
            word = self._scope.variables.get("1", Word(""))
        elif "(" in written or "`" in written:
            return ""
        else:
            word = self._words.value(node.children_by_field_name("name")[0])
        return word.text if word.known and word.text in self._functions else ""

    def _call(self, name: str, node: Node, stdin: Stream | None) -> Stream | None:
        scope, body = self._scope, self._functions.pop(name)  # so that it cannot call itself
        given = node.children_by_field_name("argument")
        outer = {key: word for key, word in scope.variables.items() if key.isdecimal()}
        if not (len(given) == 1 and self._text(given[0]) in _ALL_ARGUMENTS):
            words = [word for each in given for word in self._words.fields(each)]
            scope.variables = {**scope.variables, **positional([outer.get("0", Word("")), *words])}
        output = self._statement(body, stdin)
        scope.variables, self._functions[name] = {**scope.variables, **outer}, body
        self._has_ended = self._has_ended and "return" not in self._text(body)
        return output

    def _link(
        self,
        node: Node,
        before: Sequence[Node],
        *,
        otherwise: bool,
        stdin: Stream | None,
        extra: Sequence[Node],
    ) -> Stream | None:
        asking = [
            each
            for each in before
            if each.type in ("test_command", "negated_command") or self._program(each) in _ASKS
        ]
        runs = not asking and not otherwise
        if len(before) == 1 and asking:
            runs = self._truth(before[0]) is (not otherwise)
        if runs:
            return self._statement(node, stdin, extra)
        with self._maybe():
            return self._statement(node, stdin, extra)

    def _compound(self, node: Node, stdin: Stream | None) -> Stream | None:
        if node.type == "function_definition":
            if (name := node.child_by_field_name("name")) and (body := node.child_by_field_name("body")):
                self._functions[self._text(name)] = body
            return OPAQUE
        if node.type == "case_statement":
            return self._case(node, stdin)
        if node.type in ("if_statement", "elif_clause"):
            return self._if(node, [], stdin)
        if node.type in ("while_statement", "c_style_for_statement"):
            with self._maybe():
                return super()._compound(node, stdin)
        had_ended = self._has_ended
        output = super()._compound(node, stdin)
        if node.type != "compound_statement":
            self._has_ended = had_ended
        return output

    def _case(self, node: Node, stdin: Stream | None) -> Stream | None:
        subject = self._words.value(value) if (value := node.child_by_field_name("value")) else None
        if subject is None or not subject.known:
            with self._maybe():
                return super()._compound(node, stdin)
        for item in (each for each in node.named_children if each.type == "case_item"):
            patterns = item.children_by_field_name("value")
            if any(fnmatchcase(subject.text, self._text(each).strip("'\"")) for each in patterns):
                return self._sequence([each for each in item.named_children if each not in patterns], stdin)
        return OPAQUE

    def _if(self, node: Node, later: list[Node], stdin: Stream | None) -> Stream | None:
        """`later` are the clauses that follow an `elif`."""
        then = next((each.start_byte for each in node.children if each.type == "then"), 0)
        clauses = [
            each for each in node.named_children if each.type in ("elif_clause", "else_clause")
        ] + later
        parts = [each for each in node.named_children if each not in clauses]
        condition, body = (
            [each for each in parts if each.end_byte <= then],
            [each for each in parts if each.end_byte > then],
        )
        self._sequence(condition, stdin)
        truth = self._truth(condition[0]) if len(condition) == 1 else None
        if truth is None:
            with self._maybe():
                return self._sequence(
                    [*body, *(each for clause in clauses for each in clause.named_children)], stdin
                )
        if truth or not clauses:
            return self._sequence(body if truth else [], stdin)
        if clauses[0].type == "elif_clause":
            return self._if(clauses[0], clauses[1:], stdin)
        return self._sequence(clauses[0].named_children, stdin)

    def _truth(self, test: Node) -> bool | None:
        """Of a comparison of known words, such as `[ "$1" = ship ]`, or of a look for a file."""
        if test.type != "test_command" or test.named_child_count != 1:
            return None
        parts = test.named_children[0].children
        if len(parts) == 2 and self._text(parts[0]) in ("-z", "-n"):
            word = self._words.value(parts[1])
            return bool(word.text) == (self._text(parts[0]) == "-n") if word.known else None
        if len(parts) == 2 and self._text(parts[0]) in ("-d", "-e", "-f"):
            path = resolve(self._words.value(parts[1]), self._scope.cwd, self._runner.place)
            return (path.known and disk.exists(path.text)) or None  # an earlier step may make it
        if len(parts) == 3 and self._text(parts[1]) in ("=", "==", "!="):
            left, right = self._words.value(parts[0]), self._words.value(parts[2])
            if left.known and right.known and "*" not in right.text:
                return (left.text == right.text) == (self._text(parts[1]) != "!=")
        return None

    def _program(self, node: Node) -> str:
        name = node.child_by_field_name("name") if node.type == "command" else None
        return self._text(name) if name else ""

    def _text(self, node: Node) -> str:
        return self._scope.source[node.start_byte : node.end_byte]
