"""Finding keys in text and in files, by the shapes in `resources/catalogue/leaving.toml`.

Masking hides whatever may be a secret. This stops a call, so it takes only what is plainly one.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from inbox_tray.disk.contents import is_secrets_file
from inbox_tray.disk.disk import Disk
from inbox_tray.effects import CATALOGUE
from inbox_tray.support.masking import MASK, masked_parts

LARGEST_SEARCHED = 2_000_000
_PLACEHOLDER = re.compile(r"example|your[_-]|dummy|fake[_-]|placeholder|redacted|changeme|(\w)\1{7}", re.I)
_KEY_STORE = re.compile(r"(?<!debug)\.(?:p12|pfx|jks|keystore|kdbx)$")
_DOT_ENV = re.compile(r"(?:^|/)\.env(?:\.local)?$")
# `secrets.tsx` is code about secrets.
_CODE = re.compile(r"\.(?:[jt]sx|[cm][jt]s|vue|svelte|kt|cs|swift|c|h|cpp|exs?|dart|tf|sh|sql|mdx|rst)$")
_FOR_TESTS = re.compile(r"(?:^|[/._])(?:tests?|testdata|fixtures?|examples?|ci)(?:[/._]|$)")
# Google's keys for apps are meant to be shipped.
_PUBLIC = re.compile(r"google-?services?(?:-info)?\.\w+$|firebase[\w.-]*$", re.I)


class Key(NamedTuple):
    text: str
    line: int
    hosts: str
    """A pattern for the hosts of its own service. Empty where many services use its shape."""

    @property
    def masked(self) -> str:
        return self.text[:4] + MASK


@cache
def leaving_catalogue() -> Mapping[str, Any]:
    return tomllib.loads((CATALOGUE / "leaving.toml").read_text("utf-8"))


@cache
def _shapes() -> re.Pattern[str]:
    shapes = (f"(?P<k{number}>{each['shape']})" for number, each in enumerate(leaving_catalogue()["keys"]))
    return re.compile(rf"(?:(?<![\w-])|(?<=\\n)|(?<=%3D|%20))(?:{'|'.join(shapes)})", re.ASCII)


def may_hold_key(text: str) -> bool:
    return any(hint in text for hint in leaving_catalogue()["hints"].split())


def keys_in(text: str, first_line: int = 1) -> Iterator[Key]:
    if not may_hold_key(text):
        return
    line, counted = first_line, 0
    for found in _shapes().finditer(text, 0, LARGEST_SEARCHED):
        # The body of a private key has runs of one letter.
        if found[0].startswith("-----") or not _PLACEHOLDER.search(found[0]):
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            entry = leaving_catalogue()["keys"][int(str(found.lastgroup)[1:])]
            yield Key(found[0], line, entry.get("hosts", ""))


def secrets_in(name: str, text: str, before: str = "", first_line: int = 1) -> list[str]:
    """Where a file's text holds secrets that it did not hold `before`, as masked rows for the person."""
    keys = [key for key in keys_in(text, first_line) if key.text not in before and not _is_meant(key, name)]
    if keys:
        return [f"{name}:{key.line}: {key.masked}" for key in keys]
    if not is_secrets_file(PurePosixPath(name).name) or _FOR_TESTS.search(name) or _CODE.search(name):
        return []
    new = (each for each in masked_parts(text) if each not in before)
    values = (each for each in new if _DOT_ENV.search(name) or not _PLACEHOLDER.search(each))
    if value := next((each for each in values if not each.startswith(("ENC[", "encrypted:"))), ""):
        line = first_line + text.count("\n", 0, text.find(value))
        return [f"{name}:{line}: {MASK}"]
    return [name] if text and not before and first_line == 1 and _KEY_STORE.search(name) else []


def _is_meant(key: Key, name: str) -> bool:
    """It is public by design, or was made up for a test."""
    if key.text.startswith("AIza") and _PUBLIC.search(name):
        return True
    return bool(_FOR_TESTS.search(name) and re.search("12345|abcde|test|fake", key.text, re.I))


def text_of(path: str | Path, disk: Disk) -> str:
    """Empty for what is no file that can be read."""
    try:
        return disk.read(Path(path), LARGEST_SEARCHED).decode(errors="replace") if disk.is_file(path) else ""
    except OSError:
        return ""
