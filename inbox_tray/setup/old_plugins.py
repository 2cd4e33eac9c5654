"""What the two DeepSeek Harness plugins that this app replaces have left in the harness's home."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ruamel.yaml.nodes import Node, ScalarNode, SequenceNode

from inbox_tray.agents.dsh import PATCH_NAME
from inbox_tray.agents.dsh.patch_file import Patch, compose, field, word
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import cannot_read, read_json_file
from inbox_tray.support.text import Text

APPROVAL_INBOX = "dsh-approval-inbox"
ALWAYS_REQUIRE = "dsh-always-require-tools-approval"
_SECTION = "always-require-tools-approval"


def installations(home: Path, plugin: str) -> list[Text]:
    """A warning for each place that still loads the plugin, with how to remove it."""
    warnings = [
        Text(
            "{plugin} is still installed, so calls would be stopped twice. Remove it in DeepSeek Harness, "
            "or run: dsh plugin --profile {profile} remove {package}",
            plugin=plugin,
            profile=manifest.parent.name,
            package=package,
        )
        for manifest in sorted(home.glob("profiles/*/package.json"))
        for package in _packages(manifest)
        if package.rpartition("/")[2] == plugin
    ]
    return warnings + [
        Text(
            "{plugin} is still installed, so calls would be stopped twice. Remove its entry from {path}.",
            plugin=plugin,
            path=patch.path,
        )
        for patch in _patches(home)
        if any(plugin in word(row, "name").replace("\\", "/").split("/") for row in patch.plugins())
    ]


def watched_tools(home: Path) -> list[str] | None:
    """The list that the user gave dsh-always-require-tools-approval, if any."""
    # From 0.2.1 the harness moves the settings into a profile's patch when it starts, and renames the file.
    return next((_strings(*found) for found in _tool_lists(home) if found[1]), None)


def _tool_lists(home: Path) -> Iterator[tuple[Path, Node | None]]:
    yield _from_settings(home / "settings.yaml")
    for patch in _patches(home):
        yield patch.path, field(patch.setting(_SECTION, "config"), "tools")
    yield _from_settings(home / "settings.yaml.imported")


def _from_settings(path: Path) -> tuple[Path, Node | None]:
    try:
        root = compose(path, path.read_bytes())
    except FileNotFoundError:
        return path, None
    except OSError as error:
        raise cannot_read(path, error.strerror) from None
    return path, field(field(root, _SECTION), "tools") or field(root, f"{_SECTION}.tools")


def _strings(path: Path, tools: Node | None) -> list[str]:
    members: list[Any] = tools.value if isinstance(tools, SequenceNode) else [tools]
    if not all(isinstance(each, ScalarNode) and str(each.tag).endswith(":str") for each in members):
        raise cannot_read(path, Text("{key} must be a list of tool names.", key=f"{_SECTION}.tools"))
    return [each.value for each in members]


def _packages(manifest: Path) -> list[str]:
    """A profile that the harness cannot read loads no plugin."""
    names: list[str] = []
    with suppress(Problem):
        data = read_json_file(manifest)
        match data:
            case {"dependencies": dict(dependencies)}:
                names += dependencies
        match data:
            case {"dsh": {"profile": {"bundles": list(bundles)}}}:
                names += map(str, bundles)
    return sorted(set(names))


def _patches(home: Path) -> Iterator[Patch]:
    for path in (home / PATCH_NAME, *sorted(home.glob(f"profiles/*/{PATCH_NAME}"))):
        with suppress(Problem):
            patch = Patch.read(path)
            if patch.plugins() or patch.setting(_SECTION, "config"):
                yield patch
