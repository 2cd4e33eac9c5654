"""An agent's JSON file of hooks: putting the app's in, and taking them out without a trace."""

import base64
import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from inbox_tray.agents.bridge_files import rewrite, with_entry_to_paste
from inbox_tray.agents.hooked.command import NAME
from inbox_tray.support import jsonc
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import (
    cannot_read,
    delete_files,
    format_json,
    read_json_file,
    write_json_file,
)
from inbox_tray.support.models import MAX_BYTES, read_json
from inbox_tray.support.text import Text, one_line

Json = dict[str, Any]
_STRING = re.compile(r'("(?:[^"\\]|\\.)*+")(\s*:)?')
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_BOM = "\ufeff"


@dataclass(frozen=True)
class HookEntry:
    """One of the app's handlers, and where it stands."""

    event: str
    group: int
    position: int
    handler: Json
    matcher: object


@dataclass(frozen=True)
class HooksFile:
    path: Path
    content: bytes | None
    """None if there is no such file."""
    data: Json
    has_comments: bool = False

    @classmethod
    def read(cls, path: Path, *, allows_comments: bool = False) -> "HooksFile":
        try:
            with path.open("rb") as file:
                content = file.read(MAX_BYTES + 1)
            plain = _without_comments(content) if allows_comments and b"\0" not in content else content
            return cls(path, content, _parse(plain), has_comments=plain != content)
        except FileNotFoundError:
            return cls(path, None, {})
        except OSError as error:
            raise cannot_read(path, error.strerror) from None
        except Problem as problem:
            advice = Text("{cause} The file was not changed. Fix it and try again.", cause=problem.text)
            raise cannot_read(path, advice) from None

    def entries(self) -> Iterator[HookEntry]:
        for event, groups in self.data.get("hooks", {}).items():
            for number, group in enumerate(groups):
                for position, handler in enumerate(group.get("hooks", ())):
                    if _is_ours(handler):
                        yield HookEntry(event, number, position, handler, group.get("matcher"))

    def holds(self, handlers: Mapping[str, Json], matchers: Mapping[str, str]) -> bool:
        return _with_only(self.data, handlers, matchers) == self.data

    def is_plain_utf8(self) -> bool:
        return json.detect_encoding(self.content or b"") == "utf-8"

    def add(self, handlers: Mapping[str, Json], matchers: Mapping[str, str], originals: Path) -> None:
        """`originals` is a folder for how the file was written, from which `remove` restores it."""
        record, had_folder = self._record(originals), self.path.parent.is_dir()
        is_first = not any(self.entries())
        try:
            self._refuse_to_lose_anything()
            if is_first:
                layout = None if self.content is None else JsonLayout.of(self.content)
                write_json_file(record, {"path": str(self.path), "layout": layout, "hadFolder": had_folder})
            self._write(_with_only(self.data, handlers, matchers))
        except Problem as problem:
            entry = format_json(_with_only({}, handlers, matchers)).rstrip()
            raise with_entry_to_paste(problem, entry) from None

    def remove(self, originals: Path) -> None:
        self._refuse_to_lose_anything()
        rest, record = _with_only(self.data, {}, {}), self._record(originals)
        try:
            original = _without_values(read_json_file(record))
            content = None if original["layout"] is None else JsonLayout(*original["layout"]).filled(rest)
            is_unchanged = _without_empty_lists(_parse(content or b"")) == _without_empty_lists(rest)
        except (Problem, LookupError, TypeError, ValueError):
            is_unchanged = False
        if not is_unchanged:
            self._write(rest)
        elif content is not None:
            rewrite(self.path, content)
        else:
            delete_files(self.path.resolve())
            if not original.get("hadFolder", True):
                with suppress(OSError):  # it stays if the agent has used it since
                    self.path.parent.rmdir()
        delete_files(record)

    def _refuse_to_lose_anything(self) -> None:
        """Writing the file anew would drop its comments, and keep only the last of a repeated key."""
        if self.has_comments:
            raise Problem(Text("{path} has comments, which rewriting it would lose.", path=self.path))

        def check(pairs: list[tuple[str, object]]) -> None:
            for key, count in Counter(key for key, _ in pairs).items():
                if count > 1:
                    text = Text(
                        "{path} has “{key}” twice, so it was not changed. Remove one.",
                        path=self.path,
                        key=one_line(key, 80),
                    )
                    raise Problem(text)

        if self.data:
            json.loads(self.content or b"", object_pairs_hook=check)

    def _record(self, originals: Path) -> Path:
        return originals / f"{hashlib.sha256(os.fsencode(self.path)).hexdigest()[:16]}.json"

    def _write(self, data: Json) -> None:
        """Keeps the indentation and line ends, and always writes UTF-8, as Codex reads nothing else."""
        content = self.content or b""
        before = content.decode(json.detect_encoding(content))
        indent = re.search(r'^([ \t]+)"', before, re.MULTILINE)
        text = json.dumps(data, ensure_ascii=False, indent=indent[1] if indent else 2) + "\n"
        if "\r\n" in before:
            text = text.replace("\n", "\r\n")
        rewrite(self.path, text.encode(errors="backslashreplace"))


def forget_values(originals: Path) -> None:
    """Format 1 kept whole copies of the settings there."""
    for record in originals.glob("*.json"):
        try:
            original = read_json_file(record)
            cleared = _without_values(dict(original))
        except (Problem, TypeError, ValueError):
            continue
        if cleared != original:
            write_json_file(record, cleared)


def _without_values(original: Json) -> Json:
    if "content" in original:
        content = original.pop("content")
        original["layout"] = None if content is None else JsonLayout.of(base64.b64decode(content))
    return original


def _without_comments(content: bytes) -> bytes:
    return jsonc.without_comments(content.decode(errors="surrogateescape")).encode(errors="surrogateescape")


def _parse(content: bytes) -> Json:
    is_blank = not content.decode(json.detect_encoding(content), "replace").strip()
    data = {} if is_blank else read_json(content)
    if not isinstance(data, dict):
        raise Problem(Text("Use a JSON object, in curly brackets."))
    hooks = data.get("hooks", {})
    if not isinstance(hooks, dict) or not all(map(_is_list_of_groups, hooks.values())):
        raise Problem(Text("“hooks” must give each event a list of hook groups."))
    return data


def _is_list_of_groups(groups: object) -> bool:
    return isinstance(groups, list) and all(
        isinstance(group, dict) and isinstance(group.get("hooks", []), list) for group in groups
    )


def _is_ours(handler: object) -> bool:
    return isinstance(handler, dict) and NAME in str((handler.get("command"), handler.get("args")))


def _with_only(data: Json, handlers: Mapping[str, Json], matchers: Mapping[str, str]) -> Json:
    """The data with just these handlers of the app's. Each keeps its place or goes last, since Codex trusts
    a hook by its position."""
    data, unplaced = deepcopy(data), dict(handlers)
    hooks = data.setdefault("hooks", {})
    for event, groups in list(hooks.items()):
        for group in [each for each in groups if any(map(_is_ours, each.get("hooks", ())))]:
            kept = []
            for handler in group["hooks"]:
                if not _is_ours(handler):
                    kept.append(handler)
                elif event in unplaced and (group.get("matcher") or None) == matchers.get(event):
                    kept.append(unplaced.pop(event))
            group["hooks"] = kept
            if not kept:
                groups.remove(group)
            if not groups:
                del hooks[event]
    for event, handler in unplaced.items():
        matcher = {"matcher": matchers[event]} if event in matchers else {}
        hooks.setdefault(event, []).append({**matcher, "hooks": [handler]})
    if not hooks:
        del data["hooks"]
    return data


def _without_empty_lists(data: Json) -> Json:
    return data | {"hooks": {event: groups for event, groups in data.get("hooks", {}).items() if groups}}


class JsonLayout(NamedTuple):
    """How a JSON file was written, without its text values, among which may be an API key.

    With the values that the file holds later, this gives back the same bytes.
    """

    text: str
    """In place of each value stands the number of its spelling."""
    encoding: str

    @classmethod
    def of(cls, content: bytes) -> "JsonLayout":
        text = content.decode(json.detect_encoding(content))
        options = ((start + text, encoding) for encoding in _ENCODINGS for start in ("", _BOM))
        text, encoding = next(each for each in options if each[0].encode(each[1]) == content)
        return cls(
            _STRING.sub(lambda found: found[0] if found[2] else _placeholder(found[1]), text), encoding
        )

    def filled(self, data: object) -> bytes:
        values = _values(data)

        def fill(found: re.Match[str]) -> str:
            return found[0] if found[2] else _spellings(next(values, ""))[int(found[1][1:-1])]

        return _STRING.sub(fill, self.text).encode(self.encoding, "backslashreplace")


def _spellings(value: str) -> list[str]:
    plain, escaped = json.dumps(value, ensure_ascii=False), json.dumps(value)
    return [plain, escaped, plain.replace("/", r"\/"), escaped.replace("/", r"\/")]


def _placeholder(written: str) -> str:
    spellings = _spellings(json.loads(written))
    return f'"{spellings.index(written) if written in spellings else 0}"'


def _values(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _values(each)
