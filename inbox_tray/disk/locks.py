"""Whether a lock file names every package that a manifest asks for. Versions are not compared."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from typing import Any

_REQUIREMENT = re.compile(r"[\w.-]+")
_GEM = re.compile(r"""^\s*gem[ (]+["']([^"']+)""", re.MULTILINE)
_ONE_SEPARATOR = bytes.maketrans(b"_.", b"--")


def names_all(lock: bytes, manifest_name: str, manifest: str) -> bool:
    """False too for a manifest that cannot be read."""
    try:
        wanted = {_spelling(name.encode()) for name in _WANTED[manifest_name](manifest)}
    except (ValueError, TypeError, AttributeError, RecursionError):  # it is not laid out as its kind is
        return False
    lock = _spelling(lock)
    return all(_is_named(name, lock) for name in wanted)


def _spelling(text: bytes) -> bytes:
    """Python's lock files write `Foo_Bar` as `foo-bar`."""
    return text.lower().translate(_ONE_SEPARATOR)


def _is_named(name: bytes, lock: bytes) -> bool:
    # A pattern that starts with plain text is searched for many times faster than one that looks behind.
    places = re.finditer(re.escape(name) + rb"(?![\w-])", lock)
    return any(not re.match(rb"[\w-]", lock[max(each.start() - 1, 0) : each.start()]) for each in places)


def _of_npm(text: str) -> Iterator[str]:
    data = json.loads(text)
    for key in ("dependencies", "devDependencies", "optionalDependencies"):
        yield from (name for name, source in data.get(key, {}).items() if not source.startswith("workspace:"))


def _of_composer(text: str) -> Iterator[str]:
    data = json.loads(text)
    return (name for key in ("require", "require-dev") for name in data.get(key, {}) if "/" in name)


def _of_pyproject(text: str) -> Iterator[str]:
    data = tomllib.loads(text)
    project, tool = data.get("project", {}), data.get("tool", {})
    poetry = tool.get("poetry", {})
    for requirements in (
        project.get("dependencies", ()),
        tool.get("uv", {}).get("dev-dependencies", ()),
        *project.get("optional-dependencies", {}).values(),
        *data.get("dependency-groups", {}).values(),
    ):
        yield from (
            name for each in requirements if isinstance(each, str) for name in _REQUIREMENT.findall(each)[:1]
        )
    for table in (poetry, *poetry.get("group", {}).values()):
        yield from {*table.get("dependencies", ()), *table.get("dev-dependencies", ())} - {"python"}


def _of_cargo(text: str) -> Iterator[str]:
    data = tomllib.loads(text)
    for table in (data, *data.get("target", {}).values()):
        for key in ("dependencies", "dev-dependencies", "build-dependencies"):
            yield from (_crate(name, source) for name, source in table.get(key, {}).items())


def _crate(name: str, source: Any) -> str:
    return str(source.get("package", name)) if isinstance(source, dict) else name


def _nothing(text: str) -> Iterator[str]:
    """For an install that takes only what is pinned, whatever the manifest asks for."""
    return iter(())


_WANTED: Mapping[str, Callable[[str], Iterator[str]]] = {
    "package.json": _of_npm,
    "composer.json": _of_composer,
    "pyproject.toml": _of_pyproject,
    "Cargo.toml": _of_cargo,
    "Gemfile": lambda text: iter(_GEM.findall(text)),
    "Pipfile": _nothing,
    "go.mod": _nothing,
}
