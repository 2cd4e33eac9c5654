"""Reading how calls ended and what a session said, from hooks and transcripts, which may have any shape."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from inbox_tray.agents.hooked.events import Payload
from inbox_tray.agents.hooked.session import HookedSession
from inbox_tray.call import Outcome
from inbox_tray.disk.transcripts import Record


class Results:
    """The methods that read a transcript may block, and are called in a thread."""

    def told(self, payload: Payload) -> Outcome:
        """What the hook after a tool says of it."""
        raise NotImplementedError

    def is_whole(self, payload: Payload) -> bool:
        """Whether that hook has the end of the output."""
        return True

    def transcript_of(self, payload: Payload) -> Path:
        """The one that logs this call."""
        return Path(payload.transcript)

    def logged(self, record: Record, started: Payload) -> Outcome | None:
        """None unless this record of the transcript ends the call."""
        raise NotImplementedError

    def last_message(self, transcript: Path) -> str:
        """Of the turn that is under way."""
        raise NotImplementedError

    def title(self, session: HookedSession) -> str:
        raise NotImplementedError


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
