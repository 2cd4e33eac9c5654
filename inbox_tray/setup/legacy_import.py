"""Bringing settings and rules over from the two plugins that this app replaces.

Each plugin's are taken once, so a later `connect dsh` keeps what the user has changed since. The plugins'
own files are only read. What cannot be taken is named, and does not hold up the rest.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from inbox_tray.agents import Report
from inbox_tray.agents.dsh import Dsh
from inbox_tray.policy.rules import import_rules
from inbox_tray.settings import Settings, Watch, unfold
from inbox_tray.settings.config import Config
from inbox_tray.settings.rules import Rule, factory_rules
from inbox_tray.setup.old_plugins import ALWAYS_REQUIRE, APPROVAL_INBOX, installations, watched_tools
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import cannot_read, read_json_file, replace_file
from inbox_tray.support.paths import Paths
from inbox_tray.support.text import Text, counted, one_line

_OLD_FACTORY_IDS = (
    "defer-force-push",
    "defer-destructive",
    "defer-outside-workspace",
    "defer-publish",
    "defer-questions",
    "allow-workspace-writes",
    "allow-local-build",
)
_OLD_DEFER_TOOLS = ["task", "subagent", "web_search", "image_gen", "video_gen"]


@dataclass
class _Move:
    settings: Settings
    taken: list[Text] = field(default_factory=list)
    warnings: list[Text] = field(default_factory=list)


def import_legacy(paths: Paths) -> Report:
    home = Dsh(paths).home
    taken: list[Text] = []
    warnings: list[Text] = []
    for plugin, find, bring in (
        (APPROVAL_INBOX, _find_config, _bring_config),
        (ALWAYS_REQUIRE, _find_watch_list, _bring_watch_list),
    ):
        done = paths.data_folder / "moved-over" / plugin
        try:
            if not done.exists() and (found := find(home)) is not None:
                config = Config(paths)
                move = _Move(config.settings)
                bring(move, found)
                config.update(move.settings.to_json())
                replace_file(done, b"")
                taken += move.taken
                warnings += move.warnings
        except Problem as problem:
            warnings.append(
                Text(
                    "Nothing was taken from {plugin}. Correct this and connect again: {cause}",
                    plugin=plugin,
                    cause=problem.text,
                )
            )
    return Report(tuple(taken), (*warnings, *still_installed(paths)))


def still_installed(paths: Paths) -> tuple[Text, ...]:
    home = Dsh(paths).home
    return (*installations(home, APPROVAL_INBOX), *installations(home, ALWAYS_REQUIRE))


def _find_watch_list(home: Path) -> dict[str, Any] | None:
    tools = watched_tools(home)
    if tools is None and not installations(home, ALWAYS_REQUIRE):
        return None
    return {"enabled": True, "tools": Watch().tools if tools is None else tools}


def _bring_watch_list(move: _Move, watch: Mapping[str, Any]) -> None:
    known = move.settings.watch
    tools = list(dict.fromkeys((*(known.tools if known.enabled else ()), *watch["tools"])))
    move.settings = move.settings.changed({"watch": {**watch, "tools": tools}})
    move.taken.append(
        Text(
            "Turned the watch list on, as {plugin} had it: {tools}.",
            plugin=ALWAYS_REQUIRE,
            tools=one_line(", ".join(tools), 500) or "[]",
        )
    )


def _find_config(home: Path) -> dict[str, Any] | None:
    path = home / APPROVAL_INBOX / "config.json"
    if not path.exists():
        return None
    if not isinstance(config := read_json_file(path), dict):
        raise cannot_read(path, Text("Use a JSON object, in curly brackets."))
    return config


def _bring_config(move: _Move, config: Mapping[str, Any]) -> None:
    keys = []
    for key, value in _single_settings(config):
        try:
            move.settings = move.settings.changed({key: value})
            keys.append(key)
        except Problem as problem:
            move.warnings.append(Text("A setting was left behind. {cause}", cause=problem.text))
    if keys:
        move.taken.append(
            Text("Took these settings from {plugin}: {keys}.", plugin=APPROVAL_INBOX, keys=", ".join(keys))
        )
    if "enabled" in keys and not move.settings.enabled:
        move.warnings.append(
            Text(
                "{plugin} was switched off, so Inbox Tray stops nothing. Switch it on in Preferences.",
                plugin=APPROVAL_INBOX,
            )
        )
    rules = config.get("rules")
    _bring_rules(move, rules if isinstance(rules, list) else [rules] if rules else [])


def _single_settings(config: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in unfold(config).items():
        parts = (
            {f"{key}.{name}": each for name, each in value.items()}
            if isinstance(value, dict)
            else {key: value}
        )
        for name, each in parts.items():
            # Our own default list is that one, and the harness's newer tools.
            is_old_default = name == "peak.deferTools" and each == _OLD_DEFER_TOOLS
            if key != "rules" and each is not None and not is_old_default:
                yield name, each


def _bring_rules(move: _Move, entries: Sequence[Any]) -> None:
    old_factory, own = {}, {}
    for entry in entries:
        if isinstance(entry, dict) and entry.get("id") in _OLD_FACTORY_IDS:
            old_factory[entry["id"]] = entry
            continue
        try:
            (rule,) = import_rules((), [entry], "replace")
        except Problem as problem:
            move.warnings.append(
                Text("A rule was left behind, and is not in force. {cause}", cause=problem.text)
            )
            continue
        while rule.is_factory or rule.id in own:
            rule = rule.model_copy(update={"id": f"{rule.id}-2"})
        own[rule.id] = rule

    present = {rule.id: rule for rule in (*factory_rules(), *move.settings.rules)}
    kept = {rule.id: rule for rule in move.settings.rules}
    for rule_id, entry in old_factory.items():
        kept[rule_id] = present[rule_id].model_copy(update={"enabled": entry.get("enabled") is not False})
    landmarks = [
        (order, kept[rule_id].order)
        for rule_id, entry in old_factory.items()
        if isinstance(order := entry.get("order"), int | float)
    ]
    placed = [_placed(rule, landmarks) for rule in sorted(own.values(), key=lambda rule: rule.order)]
    merged = kept | {rule.id: rule for rule in placed}
    move.settings = move.settings.changed(
        {"rules": [rule.model_dump(mode="json") for rule in merged.values()]}
    )

    if own:
        move.taken.append(
            counted(
                len(own),
                "Took your own rule from {plugin}.",
                "Took your {count} own rules from {plugin}.",
                plugin=APPROVAL_INBOX,
            )
        )
    if off := [rule_id for rule_id in old_factory if not kept[rule_id].enabled]:
        move.taken.append(Text("These factory rules stay switched off: {ids}.", ids=", ".join(off)))


def _placed(rule: Rule, landmarks: Sequence[tuple[float, float]]) -> Rule:
    """Keep a rule between the factory rules that it stood between, given the old and new order of each."""
    order = min([rule.order, *(new - 1 for old, new in landmarks if rule.order < old and rule.order >= new)])
    order = max([order, *(new + 1 for old, new in landmarks if rule.order > old and order <= new)])
    return rule.model_copy(update={"order": order})
