"""How a JSON file was written, without its text values, among which may be an API key.

With the values that the file holds later, this gives back the same bytes.
"""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

_STRING = re.compile(r'("(?:[^"\\]|\\.)*+")(\s*:)?')
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_BOM = "\ufeff"


class Layout(NamedTuple):
    text: str
    """In place of each value stands the number of its spelling."""
    encoding: str

    @classmethod
    def of(cls, content: bytes) -> "Layout":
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
