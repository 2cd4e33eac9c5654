"""Where a person grants an agent more folders: in its settings, and on its command line."""

import os
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from inbox_tray.disk.files import read_start
from inbox_tray.support import jsonc
from inbox_tray.support.place import Place, is_share, normalize

_LARGEST = 1_000_000


def setting(path: Path, *keys: str) -> Any:
    """From a TOML file, or a JSON one that may have comments. What cannot be read grants nothing."""
    if is_share(str(path)):
        return None
    try:
        text = read_start(path, _LARGEST).decode("utf-8-sig")
        value = tomllib.loads(text) if path.suffix == ".toml" else jsonc.loads(text)
        for key in keys:
            value = value[key]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None
    return value


def listed_folders(path: Path, keys: tuple[str, ...], place: Place) -> list[str]:
    value = setting(path, *keys)
    names = value if isinstance(value, list) else []
    return [place.resolve(name, place.project) for name in names if isinstance(name, str) and name]


def added_folders(program: str, option: str, place: Place) -> Iterator[str]:
    """What follows `option` in the command line of each `program` that was started in the project."""
    import psutil

    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            words = process.cmdline()
            is_agent = any(Path(word).stem == program for word in words[:2])
            if (
                is_agent
                and any(word.startswith(option) for word in words)
                and normalize(process.cwd()) == normalize(os.path.realpath(place.project))
            ):
                yield from (place.resolve(word, place.project) for word in _values(words, option))


def _values(words: list[str], option: str) -> Iterator[str]:
    is_value = False
    for word in words:
        if word.startswith("-"):
            name, _, value = word.partition("=")
            is_value = name == option and not value
            if name == option and value:
                yield value
        elif is_value:
            yield word
