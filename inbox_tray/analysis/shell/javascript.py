"""Parses JavaScript and TypeScript with tree-sitter, into the nodes of Python's `ast` that mean the same.

One evaluator then serves both languages. A node without a counterpart becomes a set of its parts, which are
evaluated for their calls and give no value.
"""

import ast
import re
from functools import cache
from typing import Any, cast

import tree_sitter_typescript
from tree_sitter import Language, Node

from inbox_tray.analysis.shell.bash_tree import parse_in_time
from inbox_tray.analysis.shell.model import Allowance

_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|(.))", re.DOTALL)
_FUNCTIONS = (
    "function_declaration",
    "generator_function_declaration",
    "method_definition",
    "function_expression",
    "arrow_function",
)
_TRANSPARENT = (
    "parenthesized_expression",
    "await_expression",
    "as_expression",
    "satisfies_expression",
    "non_null_expression",
    "expression_statement",
    "else_clause",
    "finally_clause",
)
_SIGNS: dict[str, Any] = {
    "+": ast.Add,
    "&&": ast.And,
    "||": ast.Or,
    "??": ast.Or,
    "===": ast.Eq,
    "==": ast.Eq,
    "!==": ast.NotEq,
    "!=": ast.NotEq,
    "<": ast.Lt,
    "<=": ast.LtE,
    ">": ast.Gt,
    ">=": ast.GtE,
}
_CONSTANTS = {"true": True, "false": False, "null": None, "undefined": None}
_LEAVING = {"throw_statement": ast.Raise, "break_statement": ast.Break, "continue_statement": ast.Continue}


@cache
def _grammar() -> Language:
    return Language(tree_sitter_typescript.language_typescript())


def parse_javascript(source: str, allowance: Allowance) -> ast.AST:
    """The grammar is given plain ASCII, so that its offsets count characters."""
    mask = re.sub(r"[^\0-~]", "_", source).encode()
    return _Translator(source).node(parse_in_time(_grammar(), mask, allowance))  # type: ignore[no-any-return]


class _Translator:
    def __init__(self, source: str) -> None:
        self._source = source

    def node(self, node: Node | None) -> Any:
        if node is None:
            return None
        kind, parts, text = (
            node.type,
            [each for each in node.named_children if each.type != "comment"],
            self._text,
        )

        def field(name: str) -> Any:
            return self.node(node.child_by_field_name(name))

        if kind in _TRANSPARENT and parts:
            return self.node(parts[0])
        if kind in _FUNCTIONS:
            return self._function(node)
        if kind in _CONSTANTS:
            return ast.Constant(_CONSTANTS[kind])
        if kind in _LEAVING and (kind == "throw_statement" or not parts):  # a label's jump is not followed
            return ast.Module([*map(self.node, parts), _LEAVING[kind]()], [])
        is_inner = kind == "statement_block" and node.parent and node.parent.type not in _FUNCTIONS
        if is_inner and "var " not in text(node):  # a block whose variables are its own
            return ast.With([], list(map(self.node, parts)))
        match kind:
            case (
                "program"
                | "statement_block"
                | "lexical_declaration"
                | "variable_declaration"
                | "export_statement"
            ):
                inner = (self.node(each) for each in parts)
                return ast.Module(
                    [
                        one
                        for each in inner
                        for one in (
                            each.body if kind == "program" and isinstance(each, ast.Module) else [each]
                        )
                    ],
                    [],
                )
            case (
                "identifier"
                | "this"
                | "import"
                | "meta_property"
                | "shorthand_property_identifier"
                | "shorthand_property_identifier_pattern"
            ):
                return ast.Name(text(node))
            case "number":
                return (
                    ast.Constant(int(text(node)))
                    if text(node).isdecimal() and len(text(node)) < 18
                    else ast.Set([])
                )
            case "string":
                return ast.Constant(_unescape(text(node)[1:-1]))
            case "template_string":
                return ast.JoinedStr(
                    [
                        self.node(each.named_children[0])
                        if each.type == "template_substitution" and each.named_children
                        else ast.Constant(_unescape(text(each)))
                        for each in parts
                    ]
                )
            case "array" | "array_pattern":
                items: list[Any] = [ast.Constant(None)]  # a place may be left empty, as in `[, , first]`
                for each in (each for each in node.children[1:-1] if each.type != "comment"):
                    items[-1:] = [items[-1], ast.Constant(None)] if each.type == "," else [self.node(each)]
                return ast.List(items[:-1] if not parts or node.children[-2].type == "," else items)
            case "spread_element" | "rest_pattern" if parts:
                return ast.Starred(self.node(parts[0]))
            case "assignment_pattern" | "object_assignment_pattern":
                return ast.BoolOp(ast.Or(), [field("left"), field("right")])
            case "object" | "object_pattern":
                return self._table(parts)
            case "member_expression":
                return ast.Attribute(field("object"), text(parts[-1]))
            case "subscript_expression":
                return ast.Subscript(field("object"), field("index"))
            case "call_expression" | "new_expression":
                given = node.child_by_field_name("arguments")
                arguments = (
                    [given]
                    if given and given.type == "template_string"
                    else given.named_children
                    if given
                    else []
                )
                values = [self.node(each) for each in arguments if each.type != "comment"]
                return ast.Call(
                    field("function") or field("constructor"),
                    values,
                    [],
                    col_offset=node.start_byte,
                    end_col_offset=node.end_byte,
                )
            case "binary_expression" if sign := _SIGNS.get(text(node.child_by_field_name("operator"))):
                left, right = field("left"), field("right")
                if sign is ast.Add:
                    return ast.BinOp(left, ast.Add(), right)
                return (
                    ast.BoolOp(sign(), [left, right])
                    if issubclass(sign, ast.boolop)
                    else ast.Compare(left, [sign()], [right])
                )
            case "unary_expression" if text(node).startswith("!"):
                return ast.UnaryOp(ast.Not(), field("argument"))
            case "ternary_expression":
                return ast.IfExp(field("condition"), field("consequence"), field("alternative"))
            case "variable_declarator" | "public_field_definition":
                name = (
                    field("name")
                    if kind == "variable_declarator"
                    else ast.Name(text(node.child_by_field_name("name")))
                )
                return ast.AnnAssign(name, ast.Set([]), field("value"), 1)
            case "assignment_expression":
                return ast.NamedExpr(field("left"), field("right"))
            case "augmented_assignment_expression":
                adds = text(node.child_by_field_name("operator")) == "+="
                return ast.AugAssign(field("left"), ast.Add() if adds else ast.Sub(), field("right"))
            case "update_expression":
                return ast.NamedExpr(field("argument"), ast.Set([]))
            case "if_statement":
                return ast.If(field("condition"), [field("consequence")], [field("alternative")])
            case "for_in_statement":
                is_over_values = text(node.child_by_field_name("operator")) == "of"
                return ast.For(
                    field("left"),
                    field("right") if is_over_values else ast.Set([field("right")]),
                    [field("body")],
                    [],
                )
            case "for_statement" | "while_statement" | "do_statement":
                return ast.While(ast.Set([]), list(map(self.node, parts)), [])
            case "try_statement":
                handler = node.child_by_field_name("handler")
                caught = (
                    [ast.ExceptHandler(body=[self.node(handler.child_by_field_name("body"))])]
                    if handler
                    else []
                )
                return ast.Try([field("body")], caught, [], [field("finalizer")])
            case "switch_statement":
                return ast.Match(field("value"), self._cases(parts[-1].named_children))
            case "return_statement":
                return ast.Return(self.node(parts[0]) if parts else None)
            case "class_declaration":
                return ast.ClassDef(
                    text(node.child_by_field_name("name")),
                    [],
                    [],
                    list(map(self.node, parts[-1].named_children)),
                    [],
                )
            case "import_statement":
                return self._import(node)
        return ast.Set(list(map(self.node, parts)))

    def _function(self, node: Node) -> Any:
        listed = node.child_by_field_name("parameters")
        wanted = ast.arguments([], [], None, [], [], None, [])
        for each in listed.named_children if listed else node.children_by_field_name("parameter"):
            target = self.node(each.child_by_field_name("pattern") or each)
            if isinstance(target, ast.Starred):
                wanted.vararg = ast.arg(getattr(target.value, "id", "_"))
            elif each.type != "comment":
                wanted.args.append(ast.arg("", target))
                wanted.defaults.append(self.node(each.child_by_field_name("value")) or ast.Constant(None))
        body, name = self.node(node.child_by_field_name("body")), self._text(node.child_by_field_name("name"))
        is_named = node.type.endswith(("declaration", "definition"))
        return ast.FunctionDef(name, wanted, [body], []) if is_named else ast.Lambda(wanted, body)

    def _table(self, parts: list[Node]) -> ast.Dict:
        table = ast.Dict([], [])
        for each in parts:
            key = (
                each.child_by_field_name("key")
                or each.child_by_field_name("left")
                or each.child_by_field_name("name")
                or each
            )
            value = self.node(each.child_by_field_name("value") or each)
            table.keys.append(
                None if isinstance(value, ast.Starred) else ast.Constant(self._text(key).strip("'\""))
            )
            if isinstance(value, ast.FunctionDef):
                value = ast.Lambda(value.args, cast(ast.expr, value.body[0]))
            table.values.append(value.value if each.type == "spread_element" else value)
        return table

    def _cases(self, nodes: list[Node]) -> list[ast.match_case]:
        """A case runs on into the next, up to a `break`. The default is tried last."""
        cases, following = list[ast.match_case](), list[Any]()
        for each in reversed([each for each in nodes if each.type != "comment"]):
            own = list(map(self.node, each.children_by_field_name("body")))
            following = own + following
            value = self.node(each.child_by_field_name("value"))
            cases.insert(
                0 if value else len(cases),
                ast.match_case(ast.MatchValue(value) if value else ast.MatchAs(), None, following),
            )
            following = own or following
        return cases

    def _import(self, node: Node) -> ast.Module:
        source = ast.Call(
            ast.Name("require"),
            [self.node(node.child_by_field_name("source"))],
            [],
            col_offset=0,
            end_col_offset=0,
        )
        found: list[Any] = []
        for clause in (
            each
            for part in node.named_children
            if part.type == "import_clause"
            for each in part.named_children
        ):
            for each in clause.named_children if clause.type == "named_imports" else [clause]:
                name = self._text(each.child_by_field_name("name"))
                local = self._text(each.child_by_field_name("alias")) or name or self._text(each).split()[-1]
                found.append(
                    ast.AnnAssign(
                        ast.Name(local), ast.Set([]), ast.Attribute(source, name) if name else source, 1
                    )
                )
        return ast.Module(found, [])

    def _text(self, node: Node | None) -> str:
        return self._source[node.start_byte : node.end_byte] if node else ""


def _unescape(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        if found[3]:
            return {"n": "\n", "t": "\t", "r": "\r", "\n": ""}.get(found[3], found[3])
        code = int(found[1] or found[2], 16)
        return "\ufffd" if 0xD800 <= code <= 0xDFFF else chr(code)

    return _ESCAPE.sub(character, text)
