"""DeepSeek Harness's `cordis.patch.yml`: a YAML list of changes to the plugins that it loads.

The parser only says where things stand. An edit splices the text, so every other byte stays as it was.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from inbox_tray.support.errors import Problem
from inbox_tray.support.files import cannot_read
from inbox_tray.support.text import Text

_BOM = "\ufeff"
_DASH = re.compile(r"^( *)-\s", re.MULTILINE)
_REMARK = "# Inbox Tray. Remove with: inbox-tray disconnect dsh"


@dataclass(frozen=True)
class Patch:
    path: Path
    text: str = ""
    bom: str = ""

    @classmethod
    def read(cls, path: Path) -> "Patch":
        """A missing file is an empty patch."""
        try:
            text = path.read_bytes().decode()
        except FileNotFoundError:
            return cls(path)
        except OSError as error:
            raise cannot_read(path, error.strerror) from None
        except UnicodeError:
            text = "\0"
        if "\0" in text:
            raise cannot_read(path, Text("The text is not UTF-8. Save it as UTF-8."))
        return cls(path, text.removeprefix(_BOM), _BOM if text.startswith(_BOM) else "")

    def content(self) -> bytes:
        return (self.bom + self.text).encode()

    def plugins(self) -> list[Node]:
        """The rows that this patch inserts."""
        return [row for _, _, row in self._rows()]

    def setting(self, plugin_id: str, name: str) -> Node | None:
        """The last word on one of a plugin's fields, in its own row or in an entry that amends it."""
        entries = self._entries()
        values = [
            field(node, name)
            for entry in (entries.value if entries else ())
            for node in (entry, *_inserted(entry))
            if word(node, "id") == plugin_id
        ]
        return next((value for value in reversed(values) if value), None)

    def disables(self, plugin_id: str) -> bool:
        switch = self.setting(plugin_id, "disabled")
        return isinstance(switch, ScalarNode) and switch.value.lower() == "true"

    def with_plugin(self, row: object) -> "Patch":
        entries = self._entries()
        entry = _flow({"insert": [row]})
        if entries and entries.flow_style:
            if entries.value:
                end = entries.value[-1].end_mark.index
                return self._spliced(end, end, f", {entry}")
            end = entries.end_mark.index - 1
            return self._spliced(end, end, entry)
        end = entries.end_mark.index if entries else len(self.text)
        first_dash = _DASH.search(self.text)
        line = f"{first_dash[1] if first_dash else ''}- {entry}  {_REMARK}"
        at_line_start = end == 0 or self.text[end - 1] == "\n"
        return self._spliced(end, end, line + self._newline if at_line_start else self._newline + line)

    def without_plugin(self, plugin_id: str) -> "Patch":
        for entries, entry, row in self._rows():
            if word(row, "id") == plugin_id:
                rows = field(entry, "insert")
                assert isinstance(rows, SequenceNode)
                shorter = self._cut(rows, row) if len(rows.value) > 1 else self._cut(entries, entry)
                return shorter.without_plugin(plugin_id)
        return self

    def bootable(self) -> "Patch":
        """The harness does not start with a patch file that holds no list."""
        if self._entries():
            return self
        gap = self._newline if self.text and not self.text.endswith("\n") else ""
        return self._spliced(len(self.text), len(self.text), f"{gap}[]{self._newline}")

    @property
    def _newline(self) -> str:
        return "\r\n" if "\r\n" in self.text else "\n"

    def _entries(self) -> SequenceNode | None:
        root = compose(self.path, self.text)
        if root is None or (isinstance(root, ScalarNode) and not root.value):
            return None
        if not isinstance(root, SequenceNode):
            raise cannot_read(self.path, Text("It is not a YAML list. Start each entry with a dash."))
        return root

    def _rows(self) -> Iterator[tuple[SequenceNode, Node, Node]]:
        if entries := self._entries():
            for entry in entries.value:
                for row in _inserted(entry):
                    yield entries, entry, row

    def _cut(self, sequence: SequenceNode, member: Node) -> "Patch":
        start, end = member.start_mark.index, _last_leaf(member).end_mark.index
        if sequence.flow_style:
            earlier = sequence.value[: sequence.value.index(member)]
            if earlier and self.text[earlier[-1].end_mark.index : start].strip() == ",":
                start = earlier[-1].end_mark.index
            elif comma := re.match(r"\s*,\s*", self.text[end:]):
                end += comma.end()
            return self._spliced(start, end, "")
        *_, own_dash = _DASH.finditer(self.text, 0, start)
        start = own_dash.start()
        if line_end := self.text.find("\n", end - 1) + 1:
            return self._spliced(start, line_end, "")
        return self._spliced(len(self.text[:start].removesuffix(self._newline)), len(self.text), "")

    def _spliced(self, start: int, end: int, text: str) -> "Patch":
        edited = Patch(self.path, self.text[:start] + text + self.text[end:], self.bom)
        try:
            edited._entries()
        except Problem:
            raise Problem(
                Text(
                    "{path} is laid out in a way that cannot be edited safely, so it is unchanged. "
                    "Rewrite it as a plain YAML list and try again.",
                    path=self.path,
                )
            ) from None
        return edited


def compose(path: Path, source: str | bytes) -> Node | None:
    """The structure of a YAML file. Nothing is built from it, so the harness's `!!js` tags do no harm."""
    try:
        root: Node | None = YAML(typ="safe", pure=True).compose(source)
    except (YAMLError, RecursionError) as error:
        raise cannot_read(path, _explain(error)) from None
    return root


def field(node: Node | None, name: str) -> Node | None:
    pairs = node.value if isinstance(node, MappingNode) else ()
    return next((value for key, value in pairs if key.value == name), None)


def word(node: Node | None, name: str) -> str:
    value = field(node, name)
    return str(value.value) if isinstance(value, ScalarNode) else ""


def _flow(value: object) -> str:
    """JSON is YAML, but for the unprintable characters that it leaves as they are."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(each if each.isprintable() else f"\\U{ord(each):08x}" for each in text)


def _inserted(entry: Node) -> list[Node]:
    rows = field(entry, "insert")
    return list(rows.value) if isinstance(rows, SequenceNode) else []


def _last_leaf(node: Node) -> Node:
    """An indented block's own end lies past the comments that follow it, and those are the user's."""
    if isinstance(node, MappingNode) and not node.flow_style:
        return _last_leaf(node.value[-1][1])
    if isinstance(node, SequenceNode) and not node.flow_style:
        return _last_leaf(node.value[-1])
    return node


def _explain(error: Exception) -> Text:
    if isinstance(error, MarkedYAMLError) and error.problem_mark:
        return Text(
            "Line {line} is not valid YAML ({cause}). Correct it and try again.",
            line=error.problem_mark.line + 1,
            cause=error.problem,
        )
    return Text("This is not valid YAML. Correct it and try again.")
