"""Follows a program's syntax tree without running it, as far as its values can be worked out.

A text is a `Word`. What comes from outside the program is a `Name`, such as `shutil.rmtree`, and each call of
one is reported. A committed program is followed along the branches that it takes, into the functions that it
calls. In any other, every branch and every function counts.
"""

import ast
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

from inbox_tray.analysis.shell.library import (
    PERHAPS_UNSET,
    UNKNOWN,
    Library,
    Name,
    Value,
    as_word,
    some_of,
    truth,
)
from inbox_tray.analysis.shell.model import Runner, Scope, Span
from inbox_tray.analysis.shell.words import Word, join

_NODES_IN_A_UNIT = 10
_MOST_TURNS = 20
_DEEPEST = 12

Variables = ChainMap[str, Value]


class OutsideCall(NamedTuple):
    name: str
    """With no arguments in it: `db.query(x).all()` calls `db.query.all`, and `"a".strip()` `text.strip`."""
    receiver: Value
    arguments: list[Value]
    named: dict[str, Value]
    span: Span
    is_undecided: bool
    is_in_loop: bool


@dataclass(eq=False)
class _Function:
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
    variables: Variables
    is_method: bool = False
    was_called: bool = False


class _Leave(Exception):
    """A `return`, an exit or the like, named by its argument."""


class Evaluator:
    def __init__(self, runner: Runner, scope: Scope, note: Callable[[OutsideCall], bool]) -> None:
        self._runner, self._scope, self._note = runner, scope, note
        self._library = Library(runner, scope)
        self._variables = Variables()
        self._functions: list[_Function] = []
        self._calling: list[_Function] = []
        self._returned: list[list[Value]] = [[]]
        self._yielded: list[Value] = []
        self._assigned: list[tuple[Any, str, Value]] = []
        """Each variable or field that was given another value, with the earlier one."""
        self._results: dict[object, Value] = {}
        """Of the calls that did nothing of note, so that a helper is not followed a hundred times."""
        self._nodes = self._noted = self._undecided = self._loops = 0
        self._lines = scope.source.split("\n")
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self._lines)]

    def run(self, tree: ast.AST, strings: list[Word]) -> None:
        """`strings` is filled with all of its texts."""
        self._strings = strings
        with suppress(_Leave):
            self._eval(tree)
        commands = [each.node for each in self._functions if _decorators(each.node).count("command")]
        for function in self._functions:  # the list grows meanwhile
            # A library such as Click calls the command that the arguments name, or else the only one.
            is_chosen = function.node in commands and (
                not commands[1:] or self._library.is_named(getattr(function.node, "name", ""))
            )
            is_chosen |= "atexit" in _decorators(function.node)
            if not function.was_called and (is_chosen or not self._runner.is_committed):
                self._call_back([function])

    def _eval(self, node: ast.AST | None) -> Value:
        self._nodes += 1
        if not self._nodes % _NODES_IN_A_UNIT:
            self._runner.tick()
        if isinstance(node, ast.stmt | ast.Module):
            self._statement(node)
            return None
        return self._expression(node) if node else None

    def _block(self, nodes: Sequence[ast.AST]) -> None:
        for node in sorted(
            nodes, key=lambda each: not (isinstance(each, ast.FunctionDef) and self._is_javascript)
        ):
            self._eval(node)  # JavaScript's functions can be called above their definitions

    @property
    def _is_javascript(self) -> bool:
        return self._scope.language == "javascript"

    # Control flow

    @contextmanager
    def _maybe(self) -> Iterator[None]:
        """Afterwards, what it assigned may or may not hold."""
        start, cwd = len(self._assigned), self._scope.cwd
        self._undecided += 1
        with suppress(_Leave):
            yield
        self._undecided -= 1
        self._scope.doubt_changes(cwd, self._scope.variables)
        for table, name, old in self._assigned[start:]:
            new = table.get(name)
            imported = (each for each in (new, old) if isinstance(each, Name) and not each.is_result)
            table[name] = new.doubted() if isinstance(new, Word) else next(imported, UNKNOWN)

    def _decide(self, test: ast.AST) -> bool | None:
        holds = truth(self._eval(test))
        return holds if self._runner.is_committed else None

    def _leave(self, how: str) -> None:
        if self._runner.is_committed:
            raise _Leave(how)

    @contextmanager
    def _until(self, *hows: str) -> Iterator[None]:
        try:
            yield
        except _Leave as leave:
            if leave.args[0] not in hows:
                raise

    def _statement(self, node: ast.AST) -> None:
        match node:
            case ast.Module(body=body):
                self._block(body)
            case ast.Import(names=names):
                for each in names:
                    first = each.name.partition(".")[0]
                    self._variables[each.asname or first] = Name(each.name if each.asname else first)
            case ast.ImportFrom(module=module, names=names):
                for each in names:
                    self._variables[each.asname or each.name] = self._library.member(
                        Name(module or ""), each.name
                    )
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                if not self._is_javascript:  # Python works these out at the definition
                    self._values([*node.decorator_list, *node.args.defaults])
                self._variables[name] = self._expression(node)
            case ast.ClassDef(name=name, bases=bases, body=body):
                self._variables = self._variables.new_child()
                self._block(body)
                members, self._variables = dict(self._variables.maps[0]), self._variables.parents
                for each in members.values():
                    if isinstance(each, _Function):
                        each.variables = self._variables
                        each.is_method = not self._is_javascript and "staticmethod" not in _decorators(
                            each.node
                        )
                for base in self._values(bases):
                    members = base | members if isinstance(base, dict) else members
                self._variables[name] = members
            case ast.Assign(targets=targets, value=value):
                found = self._eval(value)
                for target in targets:
                    self._assign(target, found)
            case ast.AnnAssign(target=target, value=value):  # JavaScript's declarations too
                self._assign(target, self._eval(value), declares=True)
            case ast.AugAssign(target=target, op=op, value=value):
                self._assign(target, self._eval(ast.BinOp(target, op, value)))
            case ast.Global(names=names) | ast.Nonlocal(names=names):
                self._variables.maps[0].update({f"outer {name}": True for name in names})
            case ast.If(test=test, body=body, orelse=orelse):
                if (holds := self._decide(test)) is not None:
                    self._block(body if holds else orelse)
                for branch in (body, orelse) if holds is None else ():
                    with self._maybe():
                        self._block(branch)
            case ast.For() | ast.AsyncFor():
                self._loop(
                    self._eval(node.iter),
                    lambda each: self._assign(node.target, each, declares=True),
                    node.body,
                )
                self._block(node.orelse)
            case ast.While(test=test, body=body):
                if self._decide(test) is not False:
                    self._loop(UNKNOWN, lambda _: None, body)
            case ast.With(items=[], body=body):  # a block in JavaScript
                outer, self._variables = self._variables, self._variables.new_child()
                try:
                    self._block(body)
                finally:
                    self._variables = outer
            case ast.With(items=items, body=body) | ast.AsyncWith(items=items, body=body):
                for item in items:
                    self._assign(item.optional_vars, manager := self._eval(item.context_expr))
                    for name in ("__enter__", "__exit__") if isinstance(manager, dict) else ():
                        if isinstance(method := manager.get(name), _Function):
                            self._enter(method, manager, [], {})
                with self._until("raise"):
                    self._block(body)
            case ast.Try():
                caught = " ".join(ast.unparse(each.type) for each in node.handlers if each.type)
                try:
                    with self._until("raise", *["exit"] * ("SystemExit" in caught)):
                        self._block([*node.body, *node.orelse])
                finally:
                    for handler in node.handlers:
                        with self._maybe():
                            self._block(handler.body)
                    self._block(node.finalbody)
            case ast.Match(subject=subject, cases=cases):
                self._match(self._eval(subject), cases)
            case ast.Return(value=value):
                self._returned[-1].append(self._eval(value))
                self._leave("return")
            case ast.Raise() | ast.Break() | ast.Continue():
                self._children(node)
                self._leave(type(node).__name__.lower())
            case _:
                self._children(node)

    def _children(self, node: ast.AST) -> Value:
        for child in ast.iter_child_nodes(node):
            self._eval(child)
        return UNKNOWN

    def _match(self, subject: Value, cases: Sequence[ast.match_case]) -> None:
        is_open = False
        for case in cases:
            pattern = case.pattern
            fits: bool | None = (isinstance(pattern, ast.MatchAs) and not pattern.pattern) or None
            if isinstance(pattern, ast.MatchValue):
                fits = self._library.compare(ast.Eq(), subject, self._eval(pattern.value))
            if fits is False and self._runner.is_committed:
                continue
            if fits and self._runner.is_committed and not (is_open or case.guard):
                with self._until(*("break",) * self._is_javascript):
                    self._block(case.body)
                return
            is_open = True
            with self._maybe():
                self._eval(case.guard)
                self._block(case.body)

    def _loop(self, over: Value, assign: Callable[[Value], None], body: Sequence[ast.AST]) -> None:
        """Turn by turn for a short list. A pattern stands for all the names that fit it."""
        self._loops += 1
        over = some_of(list(map(Word, over))) if isinstance(over, dict) else over
        try:
            if isinstance(over, list) and len(over) <= _MOST_TURNS and (over or self._runner.is_committed):
                with self._until("break"):
                    for each in list(over):
                        with self._until("continue"):
                            assign(each)
                            self._block(body)
                return
            for _ in range(2):  # the second turn sees what the first has changed
                start = len(self._assigned)
                with self._maybe():
                    assign(UNKNOWN)
                    self._block(body)
                if not any(isinstance(old, Word) and old.known for _, _, old in self._assigned[start:]):
                    break
        finally:
            self._loops -= 1

    def _assign(self, target: ast.AST | None, value: Value, *, declares: bool = False) -> None:
        match target:
            case ast.Name(id=name):
                is_outer = not declares and (
                    self._is_javascript or f"outer {name}" in self._variables.maps[0]
                )
                tables = [each for each in self._variables.maps if is_outer and name in each]
                self._set(tables[0] if tables else self._variables.maps[0], name, value)
            case ast.Tuple(elts=parts) | ast.List(elts=parts):
                is_plain = isinstance(value, list)
                for at, part in enumerate(parts):
                    self._assign(
                        part, self._library.item(value, at) if is_plain else UNKNOWN, declares=declares
                    )
                    is_plain &= not isinstance(part, ast.Starred)
            case ast.Dict(keys=keys, values=parts):  # `const {rm: remove} = fs`
                for key, part in zip(keys, parts, strict=True):
                    self._assign(part, self._library.item(value, self._eval(key)), declares=declares)
            case ast.BoolOp(values=[inner, default]):  # `const {dir = "data"} = options`
                is_missing = value is None or value is PERHAPS_UNSET
                self._assign(inner, self._eval(default) if is_missing else value, declares=declares)
            case ast.Starred(value=inner):
                self._assign(inner, UNKNOWN, declares=declares)
            case ast.Attribute(value=owner) | ast.Subscript(value=owner):
                field = Word(target.attr) if isinstance(target, ast.Attribute) else self._eval(target.slice)
                if isinstance(table := self._eval(owner), dict) and isinstance(field, Word) and field.known:
                    self._set(table, field.text, value)
                elif isinstance(table, list):
                    table[:] = [UNKNOWN] * (_MOST_TURNS + 1)
                elif isinstance(table, dict):
                    table.clear()
                self._library.note_change(table)

    def _set(self, table: Any, name: str, value: Value) -> None:
        if name in table and table[name] is not value:
            self._assigned.append((table, name, table[name]))
            if table is not self._variables.maps[0] or not self._calling:
                self._results.clear()
        table[name] = value

    # Values

    def _expression(self, node: ast.AST) -> Value:
        library = self._library
        match node:
            case ast.Constant(value=str(text)):
                self._strings.append(word := Word(text, self._scope.doubt))
                return word
            case ast.Constant(value=bool() | int() | None as value):
                return value
            case ast.Name(id=name):
                return self._variables[name] if name in self._variables else library.builtin(name)
            case ast.Attribute(value=owner, attr=name):
                return library.member(self._eval(owner), name)
            case ast.Subscript(value=owner, slice=ast.Slice(lower=lower, upper=upper, step=None)):
                return library.part(self._eval(owner), self._eval(lower), self._eval(upper))
            case ast.Subscript(value=owner, slice=key):
                found = library.item(table := self._eval(owner), self._eval(key))
                self._call_back(table.values() if isinstance(table, dict) and found is UNKNOWN else ())
                return found
            case ast.JoinedStr(values=parts):
                return join([as_word(self._eval(each)) for each in parts])
            case ast.FormattedValue(value=inner, format_spec=None, conversion=-1) | ast.Await(value=inner):
                return self._eval(inner)
            case ast.NamedExpr(target=target, value=inner):
                self._assign(target, value := self._eval(inner))
                return value
            case ast.List(elts=parts) | ast.Tuple(elts=parts):
                return self._values(parts)
            case ast.Set(elts=parts) if not self._is_javascript:
                return self._values(parts)
            case ast.Dict(keys=keys, values=parts):
                pairs = [(self._eval(key), self._eval(part)) for key, part in zip(keys, parts, strict=True)]
                table = {}
                for field, value in pairs:
                    if isinstance(field, Word):
                        table[field.text] = value
                    elif field is None and isinstance(value, dict):
                        table |= value
                    elif field is None:  # a table that is not known may replace any of them
                        table = {
                            at: each.doubted() if isinstance(each, Word) else each
                            for at, each in table.items()
                        }
                return table
            case ast.BinOp(left=left, op=op, right=right):
                return library.combine(op, self._eval(left), self._eval(right))
            case ast.UnaryOp(op=ast.Not(), operand=inner):
                return UNKNOWN if (holds := truth(self._eval(inner))) is None else not holds
            case ast.Compare(left=left, ops=[op], comparators=[right]):
                holds = library.compare(op, self._eval(left), self._eval(right))
                return UNKNOWN if holds is None else holds
            case ast.BoolOp(op=op, values=[first, *rest]):
                return self._either(
                    first, ast.BoolOp(op, rest) if rest[1:] else rest[0], isinstance(op, ast.Or)
                )
            case ast.IfExp(test=test, body=body, orelse=orelse):
                if (holds := self._decide(test)) is not None:
                    return self._eval(body if holds else orelse)
                with self._maybe():
                    return next(
                        (each.doubted() for each in self._values([body, orelse]) if isinstance(each, Word)),
                        UNKNOWN,
                    )
                return UNKNOWN
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                start = len(self._yielded)
                self._eval(_as_loop(node))
                found, self._yielded[start:] = self._yielded[start:], []
                return UNKNOWN if isinstance(node, ast.DictComp) else [*found, UNKNOWN]
            case ast.Yield(value=given):
                value = self._eval(given)
                self._yielded.append(some_of([value])[0] if self._undecided else value)
                return UNKNOWN
            case ast.Lambda() | ast.FunctionDef() | ast.AsyncFunctionDef():
                self._functions.append(function := _Function(node, self._variables))
                return function
            case ast.Call():
                return self._call(node)
        return self._children(node)

    def _values(self, nodes: Sequence[ast.AST]) -> list[Value]:
        values: list[Value] = []
        for node in nodes:
            value = self._eval(node.value if isinstance(node, ast.Starred) else node)
            values += value if isinstance(node, ast.Starred) and isinstance(value, list) else [value]
        return values

    def _either(self, first: ast.AST, second: ast.AST, is_or: bool) -> Value:
        holds = truth(value := self._eval(first))
        if value is PERHAPS_UNSET and is_or and isinstance(second, ast.Constant) and second.value:
            return self._eval(second)
        if holds is not None and (self._runner.is_committed or holds is not is_or):
            return value if holds is is_or else self._eval(second)
        other: Value = UNKNOWN
        with self._maybe():
            other = self._eval(second)
        if holds is not None:
            return value
        return (
            other.doubted()
            if isinstance(other, Word)
            else False
            if truth(other) is False and not is_or
            else UNKNOWN
        )

    # Calls

    def _call(self, node: ast.Call) -> Value:
        receiver: Value = UNKNOWN
        if isinstance(node.func, ast.Attribute):
            callee = self._library.member(receiver := self._eval(node.func.value), node.func.attr)
        else:
            callee = self._eval(node.func)
        arguments = self._values(node.args)
        named = {each.arg or "**": self._eval(each.value) for each in node.keywords}
        if isinstance(callee, dict):  # a class
            instance = callee | named
            if isinstance(start := callee.get("__init__") or callee.get("constructor"), _Function):
                self._enter(start, instance, arguments, named)
            return instance
        if isinstance(callee, _Function):
            is_command = "command" in _decorators(callee.node)  # a library gives it its arguments
            return self._enter(callee, receiver, None if is_command else arguments, named)
        return self._call_outside(
            callee if isinstance(callee, Name) else UNKNOWN, receiver, arguments, named, node
        )

    def _call_outside(
        self, callee: Name, receiver: Value, arguments: list[Value], named: dict[str, Value], node: ast.AST
    ) -> Value:
        def note(name: str, given: list[Value]) -> None:
            call = OutsideCall(
                name, receiver, given, named, self._span(node), bool(self._undecided), bool(self._loops)
            )
            self._noted += self._note(call)

        results: list[Value] = []

        def call_with(function: Value, given: list[Value]) -> None:
            if isinstance(function, _Function):
                results.append(self._enter(function, UNKNOWN, given, {}))
            elif isinstance(function, Name) and not function.is_result:
                note(function.text, given)

        note(callee.text, arguments)
        method = callee.text.rpartition(".")[2]
        if callee.text in ("exit", "quit", "sys.exit", "os._exit", "process.exit", "Deno.exit"):
            self._leave("exit")
        elif method in ("forEach", "map", "flatMap") and arguments:
            function, over = arguments[0], arguments[-1] if callee.text == "map" else receiver
            self._loop(over, lambda each: call_with(function, [each]), ())
            return [*results, UNKNOWN]
        elif callee.text == "globals":
            return dict(self._variables.maps[-1])
        elif self._library.may_call_back(callee):
            for at, each in enumerate([*arguments, *named.values()]):
                self._call_back(each.values() if isinstance(each, dict) and "Fire" in method else [each])
                if isinstance(each, Name) and "rmtree" in each.text and arguments[at + 1 :]:
                    call_with(each, arguments[at + 1 :])  # as in `atexit.register(rmtree, folder)`
        return self._library.result(callee, receiver, arguments, named)

    def _call_back(self, values: Iterable[Value]) -> None:
        """The functions among them may be called, with any arguments."""
        for function in [each for each in values if isinstance(each, _Function)]:
            with self._maybe():
                self._enter(function, UNKNOWN, None, {})

    def _enter(
        self, function: _Function, receiver: Value, arguments: list[Value] | None, named: dict[str, Value]
    ) -> Value:
        """Without `arguments`, something outside calls it, and they are not known."""
        if function in self._calling or len(self._calling) > _DEEPEST:
            return UNKNOWN
        given = None if arguments is None else [receiver] * function.is_method + arguments
        key = function, given is None, *map(_fingerprint, (receiver, *(given or ()), *named.items()))
        if key in self._results:
            return self._results[key]
        outer, noted, function.was_called = self._variables, self._noted, True
        self._variables = function.variables.new_child(
            {"this": receiver} if isinstance(receiver, dict) else {}
        )
        self._calling.append(function)
        start = len(self._yielded)
        self._returned.append(returned := list[Value]())
        try:
            self._bind(function.node.args, given, named)
            body: Any = function.node.body
            body = body.body if isinstance(body, ast.Module) else body
            with self._until("return"):
                self._block(body if isinstance(body, list) else [ast.Return(body)])
                if self._runner.is_committed and returned and not isinstance(returned[0], Word):
                    returned.append(None)  # it may also run to its end
        finally:
            self._variables = outer
            self._calling.pop()
            self._returned.pop()
        result = returned[0] if len(returned) == 1 else UNKNOWN
        if self._yielded[start:]:
            result, self._yielded[start:] = [*self._yielded[start:], UNKNOWN], []
        if noted == self._noted and not isinstance(result, list | dict):
            self._results[key] = result
        return result

    def _bind(self, wanted: ast.arguments, given: list[Value] | None, named: dict[str, Value]) -> None:
        by_place = [*wanted.posonlyargs, *wanted.args]
        defaults = [*[None] * (len(by_place) - len(wanted.defaults)), *wanted.defaults, *wanted.kw_defaults]
        for at, (each, default) in enumerate(zip([*by_place, *wanted.kwonlyargs], defaults, strict=True)):
            if given is not None and at < min(len(given), len(by_place)):
                value = given[at]
            else:
                is_open = given is None or "**" in named or default is None
                value = named.get(each.arg, UNKNOWN if is_open else self._eval(default))
            # In JavaScript a parameter may take its value apart.
            self._assign(each.annotation if not each.arg else ast.Name(each.arg), value, declares=True)
        if wanted.vararg:
            self._variables[wanted.vararg.arg] = UNKNOWN if given is None else given[len(by_place) :]
        if wanted.kwarg:
            self._variables[wanted.kwarg.arg] = UNKNOWN

    def _span(self, node: Any) -> Span:
        """Python counts lines, and bytes within them."""
        if self._is_javascript:
            return node.col_offset, node.end_col_offset

        def offset(line: int, column: int) -> int:
            before = self._lines[min(line, len(self._lines)) - 1].encode(errors="replace")[:column]
            return self._line_starts[min(line, len(self._lines)) - 1] + len(before.decode(errors="ignore"))

        return offset(node.lineno, node.col_offset), offset(node.end_lineno, node.end_col_offset)


def _as_loop(node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> ast.stmt:
    body: ast.stmt = ast.Expr(
        ast.Set([node.key, node.value]) if isinstance(node, ast.DictComp) else ast.Yield(node.elt)
    )
    for each in reversed(node.generators):
        for test in each.ifs:
            body = ast.If(test, [body], [])
        body = ast.For(each.target, each.iter, [body], [])
    return body


def _decorators(node: ast.AST) -> str:
    return " ".join(map(ast.unparse, getattr(node, "decorator_list", ())))


def _fingerprint(value: object) -> object:
    if isinstance(value, list | tuple) and not isinstance(value, Name):
        return tuple(id(each) if isinstance(each, list | dict) else each for each in value)
    return id(value) if isinstance(value, dict) else value
