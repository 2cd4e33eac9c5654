"""Reading what the agents log and report, which may have any shape."""

from collections.abc import Mapping
from typing import Any


def part_of(record: Mapping[str, Any], name: str) -> dict[str, Any]:
    part = record.get(name)
    return part if isinstance(part, dict) else {}


def blocks_of(content: object) -> list[dict[str, Any]]:
    return [block for block in content if isinstance(block, dict)] if isinstance(content, list) else []


def text_of(content: object) -> str:
    """Of a string, a list of blocks, or a message or result that holds either."""
    if isinstance(content, dict):
        # The result of writing a file has that file as its content.
        content = None if "filePath" in content else content.get("content")
    if isinstance(content, str):
        return content
    return "\n".join(block["text"] for block in blocks_of(content) if isinstance(block.get("text"), str))
