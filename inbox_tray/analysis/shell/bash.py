"""Walks a bash script in the order that it runs, and hands over each simple command."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from tree_sitter import Node

from inbox_tray.analysis.shell.bash_tree import parse
from inbox_tray.analysis.shell.bash_words import Words
from inbox_tray.analysis.shell.model import NOWHERE, OPAQUE, Command, Runner, Scope, Stream, stream_of
from inbox_tray.analysis.shell.targets import resolve
from inbox_tray.analysis.shell.words import Word, join, texts, unknown
from inbox_tray.step import Runs

_REDIRECTS = ("file_redirect", "herestring_redirect", "heredoc_redirect")
_SUBSHELLS = ("subshell", "command_substitution", "process_substitution")
_COMMANDS = ("command", "declaration_command", "unset_command", "variable_assignments")
_LOOPS = ("for_statement", "c_style_for_statement", "while_statement")
_BRANCHES = (*_LOOPS, "if_statement", "elif_clause", "else_clause", "case_item", "function_definition")
_WRITING = (">", ">>", ">|", "&>", "&>>", ">&")
_REPEATS = (*_LOOPS, "function_definition")
_FILE_TESTS = ("-e", "-f", "-s", "-d")
MOST_TURNS = 12
_is_plain = re.compile(r"[\w./:@%+,=*-]+").fullmatch


def read_bash(runner: Runner, scope: Scope, stdin: Stream | None) -> Stream | None:
    return Walk(runner, scope).script(stdin)


def split_if(node: Node) -> tuple[list[Node], list[Node], list[Node]]:
    """The condition of an `if` or an `elif`, its body, and the clauses that follow."""
    then = next((each.start_byte for each in node.children if each.type == "then"), 0)
    parts = [each for each in node.named_children if each.type != "comment"]
    clauses = [each for each in parts if each.type in ("elif_clause", "else_clause")]
    body = [each for each in parts if each.end_byte > then and each not in clauses]
    return [each for each in parts if each.end_byte <= then], body, clauses


def is_short_list(words: Sequence[Word]) -> bool:
    return len(words) <= MOST_TURNS and all(word.known and not word.glob for word in words)


class Walk:
    def __init__(self, runner: Runner, scope: Scope) -> None:
        self._runner = runner
        self._scope = scope
        self._root, self._heredocs = parse(scope.source, runner)
        self._words = Words(runner, scope, self._statement)
        self._arrays = defaultdict[str, list[Word]](list)
        """For a loop over one: all that it was ever given, since any of the assignments may have run."""

    def script(self, stdin: Stream | None) -> Stream | None:
        output = self._sequence(self._root.named_children, stdin)
        if self._root.has_error:
            self._runner.give_up(self._scope)
        return output

    def _sequence(self, nodes: Sequence[Node], stdin: Stream | None) -> Stream | None:
        outputs: list[Stream | None] = []
        for node in nodes:
            self._scope.chained &= not outputs
            was_in_background, after = self._scope.in_background, node.next_sibling
            self._scope.in_background |= after is not None and after.type == "&"
            outputs.append(self._statement(node, stdin))
            self._scope.in_background = was_in_background
        if len(outputs) == 1:
            return outputs[0]
        printed = [each for each in outputs if each is not None and each is not OPAQUE]
        if not printed:
            return OPAQUE
        lines = [each.content for each in printed if each.content is not None]
        content = unknown(join(lines, "\n").text) if lines else None
        return Stream(content, any(each.download for each in printed))

    def _statement(
        self, node: Node, stdin: Stream | None = None, extra: Sequence[Node] = ()
    ) -> Stream | None:
        """`extra` are redirections that the grammar hung on a whole chain, and that its last command has."""
        kind, scope = node.type, self._scope
        if kind in _COMMANDS:
            return self._command(node, node.children, stdin, extra)
        self._runner.tick()
        if kind == "list":
            return self._chain(node, stdin, extra)
        if kind == "pipeline":
            state, stages = (scope.cwd, scope.variables), node.named_children
            for before, stage in pairwise([node, *stages]):
                if stage.type != "comment":
                    scope.piped = before.type == "command"
                    stdin = self._statement(stage, stdin, extra if stage is stages[-1] else ())
                    (scope.cwd, scope.variables), scope.piped = state, False
            return stdin
        if kind == "redirected_statement":
            first, *others = node.named_children
            if first.type in _REDIRECTS:
                return self._command(node, node.children, stdin, extra)
            return self._statement(first, stdin, [*others, *extra])
        if kind == "negated_command" and node.named_child_count:
            return self._statement(node.named_children[0], stdin, extra)
        if kind == "variable_assignment" or kind in _REDIRECTS:
            return self._command(node, [node], stdin, extra)
        if not extra:
            return self._compound(node, stdin)
        command = Command([], [], (extra[0].start_byte, extra[-1].end_byte), stdin)
        for redirect in extra:
            self._redirect(redirect, command)
        command.stdin = self._compound(node, command.stdin)
        return self._runner.run(command, scope)

    def _chain(self, node: Node, stdin: Stream | None, extra: Sequence[Node]) -> Stream | None:
        """Commands joined by `&&` and `||`. Only the first is sure to run."""
        scope = self._scope
        links: list[tuple[Node, bool]] = []
        while node.type == "list" and node.child_count:
            otherwise = any(child.type == "||" for child in node.children)
            node, *others = node.named_children
            links += [(each, otherwise) for each in reversed(others)]
        output = self._statement(node, stdin, () if links else extra)
        state, before = (scope.cwd, scope.variables), node
        while links:
            node, otherwise = links.pop()
            if otherwise:
                scope.doubt_changes(*state)
                scope.chained = False
            output = self._link(node, before, otherwise=otherwise, stdin=stdin, extra=() if links else extra)
            before = node
            if otherwise:
                scope.doubt_changes(*state)
        # With `cd "$(dirname "$0")" && pwd` a script finds its own folder. The `cd` works if that is there.
        is_sure = self._program(node) == "pwd" and self._runner.exists(Word("."), scope, "d")
        scope.doubt_changes(*state)
        return output if is_sure else output and output.doubted()

    def _link(
        self, node: Node, before: Node, *, otherwise: bool, stdin: Stream | None, extra: Sequence[Node]
    ) -> Stream | None:
        """A later command of a chain. With `otherwise`, it follows `||`."""
        is_first = before.prev_sibling is None
        with self._branch(
            Runs.MAYBE if otherwise else Runs.ALWAYS, self._absent(before, not otherwise) if is_first else ()
        ):
            return self._statement(node, stdin, extra)

    @contextmanager
    def _branch(self, runs: Runs, absent: tuple[str, ...] = ()) -> Iterator[None]:
        scope = self._scope
        outer = scope.runs, scope.absent
        scope.runs = runs if scope.runs is Runs.ALWAYS or runs is Runs.ANY_TIME else scope.runs
        scope.absent += absent
        yield
        scope.runs, scope.absent = outer

    def _absent(self, test: Node, holds: bool) -> tuple[str, ...]:
        """The path at which nothing is, where a test such as `[ -f .env ]` holds or fails."""
        words = self._test_words(test)
        if test.type == "negated_command" and test.named_children:
            return self._absent(test.named_children[0], not holds)
        if words and self._text(words[0]) == "!":
            words, holds = words[1:], not holds
        if (
            holds
            or len(words) != 2
            or self._text(words[0]) not in _FILE_TESTS
            or "$(" in self._text(words[1])
        ):
            return ()
        return (resolve(self._words.value(words[1]), self._scope.cwd, self._runner.disk).text,)

    def _test_words(self, node: Node) -> list[Node]:
        """The words of `[ ... ]` or `test ...` in a row, since the grammar groups them wrongly."""
        if self._program(node) == "test":
            return node.children_by_field_name("argument")
        found, waiting = [], node.children[-2:0:-1] if node.type == "test_command" else []
        while waiting:
            if (each := waiting.pop()).type.endswith("_expression"):
                waiting += reversed(each.children)
            else:
                found.append(each)
        return found

    def _compound(self, node: Node, stdin: Stream | None) -> Stream | None:
        kind, scope, children = node.type, self._scope, node.named_children
        if kind in ("expansion", "string"):
            self._words.value(node)
            return OPAQUE
        if kind == "test_command":
            chained = scope.chained
            self._sequence(children, None)
            span, scope.chained = (node.start_byte, node.end_byte), chained
            return self._runner.run(Command([Word("test")], [span], span), scope)
        cwd, variables, looping, start = scope.cwd, scope.variables, scope.looping, len(self._runner.steps)
        scope.looping = looping or kind in _LOOPS
        with self._branch(
            Runs.ANY_TIME if kind in _REPEATS else Runs.MAYBE if kind in _BRANCHES else Runs.ALWAYS
        ):
            if kind == "for_statement" and children:
                output = self._for_loop(node, stdin)
            elif kind == "if_statement" and children:
                output = self._if(node, stdin)
            else:
                output = self._sequence(children, stdin)
        scope.looping = looping
        if kind in _LOOPS and scope.cwd != cwd:  # its next turn begins somewhere else
            self._runner.doubt_targets(start)
        if kind in _SUBSHELLS:
            scope.cwd, scope.variables = cwd, variables
        elif scope.cwd != cwd and kind == "function_definition":
            scope.cwd = NOWHERE
        elif kind in _BRANCHES:
            scope.doubt_changes(cwd, variables)
            return output and output.doubted()
        return output

    def _if(self, node: Node, stdin: Stream | None) -> Stream | None:
        condition, body, clauses = split_if(node)
        with self._branch(Runs.MAYBE, self._absent(condition[0], True) if len(condition) == 1 else ()):
            output = self._sequence([*condition, *body], stdin)
        return self._sequence(clauses, stdin) if clauses else output

    def _for_loop(self, node: Node, stdin: Stream | None) -> Stream | None:
        """Its body is read for the value that matters most. One that deletes a tree is read for each."""
        runner, scope, body = self._runner, self._scope, node.named_children[-1]
        name, words = self._loop_values(node)
        start, state, place, values = (
            len(runner.steps),
            (scope.cwd, scope.variables),
            runner.place,
            texts(words),
        )
        far = (w for w in values if w.startswith(("/", "..")) and not place.contains(place.project, w))
        globs = (word for word in values if "*" in word)
        scope.assign(name, unknown(next(far, None) or next(globs, None) or f"${name}"))
        output = self._statement(body, stdin)
        if not (
            words
            and is_short_list(words)
            and any("deletes-tree" in step.effects for step in runner.steps[start:])
        ):
            return output
        del runner.steps[start:]
        scope.cwd, scope.variables = state
        for word in words:
            scope.variables = {**scope.variables, name: word}
            self._statement(body, stdin)
        return OPAQUE

    def _loop_values(self, node: Node) -> tuple[str, list[Word]]:
        variable = node.child_by_field_name("variable")
        words = [
            word
            for each in node.children_by_field_name("value")
            for word in self._arrays.get(self._text(each).strip('"')) or self._words.fields(each)
        ]
        return self._text(variable) if variable else "_", words

    def _program(self, node: Node) -> str:
        name = node.child_by_field_name("name") if node.type == "command" else None
        return self._text(name) if name else ""

    def _text(self, node: Node) -> str:
        return self._scope.source[node.start_byte : node.end_byte]

    def _command(
        self, node: Node, parts: Sequence[Node], stdin: Stream | None, extra: Sequence[Node]
    ) -> Stream | None:
        scope = self._scope
        command = Command([], [], (node.start_byte, (extra[-1] if extra else node).end_byte), stdin)
        assigned: dict[str, Word] = {}
        for part in (*parts, *extra) if extra else parts:
            kind = part.type
            if kind == "variable_assignment":
                name = scope.source[part.start_byte : part.end_byte].partition("=")[0]
                value = part.child_by_field_name("value")
                word = self._words.value(value).quoted() if value else Word("")
                if not name.isidentifier():  # `x+=` or `x[1]=`
                    self._statement(part.children[0])
                    name, word = name.rstrip("+"), unknown("$" + name.rstrip("+"))
                assigned[name] = word
                if scope.follows_flow and value and value.type == "array":
                    items = (each for each in value.named_children if each.type != "comment")
                    self._arrays[f"${{{name}[@]}}"] += [
                        one for each in items for one in self._words.fields(each)
                    ]
            elif kind in _REDIRECTS:
                self._redirect(part, command)
            elif kind == "subshell":
                self._statement(part, stdin)
            elif kind != "comment":
                self._add_word(part, command)
        if not assigned:
            return self._runner.run(command, scope)
        command.assigns, before = tuple(assigned), scope.variables
        for name, word in assigned.items():
            scope.assign(name, word)
        output = self._runner.run(command, scope)
        if node.type == "command" and command.words:
            scope.variables = before
        return output

    def _add_word(self, node: Node, command: Command) -> None:
        source, start, end = self._scope.source, node.start_byte, node.end_byte
        text = source[start:end]
        if _is_plain(text):
            words = [Word(text).unquoted()]
        else:
            named = node.type == "command_name" and node.child_count
            words = self._words.fields(node.children[0] if named else node)
        # The grammar ends a word at a backslash and newline, and at some mixes of quotes, where bash goes on.
        if words and command.spans and source[command.spans[-1][1] : start] in ("", "\\\n"):
            words[0], start = join([command.words.pop(), words[0]]), command.spans.pop()[0]
        command.words += words
        command.spans += [(start, end)] * len(words)

    def _redirect(self, node: Node, command: Command) -> None:
        scope = self._scope
        operator = next((each for each in node.children if not each.is_named), None)
        operands = [each for each in node.named_children if each.type != "file_descriptor"]
        if operator is None or not operands:
            return
        if node.type == "heredoc_redirect":  # one that is never closed
            self._runner.give_up(scope)
            return
        if operator.type in (">&-", "<&-"):
            pass
        elif heredoc := self._heredocs.get(operator.start_byte):
            del operands[0]
            start, end = heredoc.body
            body = self._words.expand(scope.source[start:end], start) if heredoc.expands else None
            content = Word(scope.source[start:end]) if body is None else body
            written = scope.source[start : heredoc.end]
            command.stdin = Stream(content, content.downloaded, heredoc.body, written)
        elif node.type == "herestring_redirect":
            command.stdin = stream_of(self._words.value(operands.pop(0)).quoted())
        else:
            target = self._words.value(operands.pop(0))
            if operator.type == "<":
                command.stdin = self._runner.file(target, scope).doubted()
                command.inputs += (target,)
            elif operator.type in _WRITING and not (operator.type == ">&" and target.text.isdigit()):
                command.redirect(target, appends=operator.type.endswith(">>"))
        for each in operands:  # the grammar takes the words after a redirection for more of its files
            self._add_word(each, command)
