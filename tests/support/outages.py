"""A provider's error replies, for the scripted models."""

import json
from contextlib import suppress
from typing import NamedTuple


class Outage(NamedTuple):
    """As a step, it fails one request."""

    status: int
    message: str
    retry_after: int | None = None
    code: str | None = None

    def send(self, handler):
        error = {"type": "api_error", "message": self.message, "code": self.code}
        with suppress(ConnectionError):
            handler.send_response(self.status)
            handler.send_header("Content-Type", "application/json")
            if self.retry_after is not None:
                handler.send_header("Retry-After", str(self.retry_after))
            handler.end_headers()
            handler.wfile.write(json.dumps({"type": "error", "error": error}).encode())


NO_BALANCE = Outage(402, "Insufficient Balance")
BAD_KEY = Outage(401, "The key is not valid")
TOO_LONG = Outage(400, "prompt is too long: 1250000 tokens > 1000000 maximum", code="context_length_exceeded")
