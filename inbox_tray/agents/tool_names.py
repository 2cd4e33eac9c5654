"""What the name of a tool that is not known says of it, by the words in `resources/tool-words.toml`."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from inbox_tray.support.files import RESOURCES

_LONGEST_NAME = 200
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z][a-z0-9]*")
# Each is one thing, in which `merge` is no verb and `key` no database key.
_PHRASES = (
    (re.compile(r"\b(?:(?:pull|merge) ?request|mr)\b"), "pr"),
    (re.compile(r"\bapi key\b"), "apikey"),
)
_JOINS_CLAUSES = re.compile(" (?:and|or|then) ")


def words_of(name: str) -> list[str]:
    text = " ".join(_singular(word.lower()) for word in _WORD.findall(name[:_LONGEST_NAME]))
    for phrase, word in _PHRASES:
        text = phrase.sub(word, text)
    return text.split()


def _singular(word: str) -> str:
    return word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s") if len(word) > 2 else word


@cache
def _set(listed: str) -> frozenset[str]:
    return frozenset(map(_singular, listed.split()))


@cache
def word_table() -> Mapping[str, Any]:
    return tomllib.loads((RESOURCES / "tool-words.toml").read_text("utf-8"))


@cache
def _verbs(kind: str) -> frozenset[str]:
    return _set(word_table()["verbs"][kind])


@cache
def _every_verb() -> frozenset[str]:
    acting = (_set(act["verbs"]) for act in word_table()["act"])
    return _verbs("mention").union(_verbs("read"), _verbs("other"), *acting)


@dataclass(frozen=True, slots=True)
class ToolName:
    words: tuple[str, ...]
    server: tuple[str, ...]
    """Empty where the agent does not mark the end of the server's name, which is then among `words`."""

    @classmethod
    def read(cls, tool: str, action: str = "") -> "ToolName":
        """`action` is the argument that picks what a tool with several uses does. It leads the name."""
        server, _, own = tool.removeprefix("mcp__").rpartition("__")
        return cls((*words_of(action), *words_of(own)), tuple(words_of(server)))

    def has(self, listed: str) -> bool:
        """Whether one of these words is in the name, the server's included."""
        return not _set(listed).isdisjoint((*self.server, *self.words))

    def says(self, listed: str) -> bool:
        return not _set(listed).isdisjoint(self.words)

    @property
    def only_mentions(self) -> bool:
        return all(_verb(clause) in _verbs("mention") for clause in self._clauses())

    @property
    def only_reads(self) -> bool:
        return all(_verb(clause) in _verbs("mention") | _verbs("read") for clause in self._clauses())

    @property
    def looks_up(self) -> bool:
        """Stricter than `only_reads`: it is evidence enough to approve the tool."""
        if self.says(word_table()["verbs"]["not_a_lookup"]):
            return False
        return all(map(_looks_up, self._clauses()))

    @property
    def language(self) -> str:
        return next((name for name, listed in word_table()["languages"].items() if self.has(listed)), "")

    def effect(self, arguments: Iterable[str]) -> str | None:
        given = set(arguments)
        for clause in self._clauses():
            verb = _verb(clause)
            # `deploy_status` reads, and `delete_list` does not.
            if (
                clause
                and clause[-1] in _verbs("last")
                and verb not in ("delete", "remove", "purge", "destroy")
            ):
                continue
            for act in word_table()["act"]:
                if verb in _set(act["verbs"]) and self._fits(act, given):
                    return str(act["effect"])
        return None

    def _fits(self, act: Mapping[str, str], arguments: set[str]) -> bool:
        return (
            ("things" not in act or self.has(act["things"]))
            and ("services" not in act or self.has(act["services"]))
            and ("arguments" not in act or not arguments.isdisjoint(act["arguments"].split()))
            and not self.says(act.get("unless", ""))
        )

    def _clauses(self) -> list[list[str]]:
        return [clause.split() for clause in _JOINS_CLAUSES.split(" ".join(self.words))]


def _verb(words: list[str]) -> str:
    return next((word for word in words if word in _every_verb()), "")


def _looks_up(words: list[str]) -> bool:
    verb = next((word for word in words if word in _every_verb() or word in _verbs("looks_up")), "")
    if words[:1] == ["resolve"]:  # it turns a name into an id, or it closes a ticket
        return words[-1] == "id" and "by" not in words
    if words[:1] == ["run"]:  # later in a name it is a thing, as in `get_workflow_run`
        return False
    if not verb:
        # An unknown word may be a verb, as in `toggle_status`. One that names a program is not.
        is_plain = len(words) == 1 or not _set(word_table()["servers"]["programs"]).isdisjoint(words[-2:-1])
        return is_plain and words[-1] in _verbs("looked_up")
    # At the end of a name, these are things: `reorder_list`, `refresh_view`.
    is_a_thing = len(words) > 1 and verb == words[-1] and verb in ("list", "view", "count")
    return (
        verb in _verbs("looks_up") and not is_a_thing and _set("delete remove drop purge").isdisjoint(words)
    )
