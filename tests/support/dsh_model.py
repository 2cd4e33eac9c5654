"""A scripted stand-in for the model behind DeepSeek Harness, which speaks Anthropic's Messages API.

A script belongs to a session id, or to a marker in a session's first message: that is how to reach a
subagent, whose id is not known beforehand. Each request takes the next step. With none left, the turn ends.
"""

import json
import threading
import uuid
from collections import defaultdict, deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from tests.support.outages import Outage

TITLE = "Tidy the build 整理"


class Result(NamedTuple):
    failed: bool
    text: str


def say(text):
    return {"type": "text", "text": text}


def call(tool, /, **arguments):
    return {"type": "tool_use", "name": tool, "input": arguments}


def bash(command, description="Do some work", **more):
    return call("bash", command=command, description=description, **more)


def text_of(content):
    if isinstance(content, str):
        return content
    return "\n".join(block["text"] for block in content if block["type"] == "text")


def _events(model, blocks):
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": uuid.uuid4().hex, "role": "assistant", "model": model, "content": [], "usage": usage}
    yield {"type": "message_start", "message": message}
    for index, block in enumerate(blocks):
        if block["type"] == "text":
            opening, delta = say(""), {"type": "text_delta", "text": block["text"]}
        else:
            opening = {**block, "id": f"call_{uuid.uuid4().hex}", "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        yield {"type": "content_block_start", "index": index, "content_block": opening}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    stop = "tool_use" if any(block["type"] == "tool_use" for block in blocks) else "end_turn"
    yield {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage}
    yield {"type": "message_stop"}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        content = self.rfile.read(int(self.headers["content-length"]))
        if not self.path.endswith("/messages"):
            self.send_error(404)
            return
        body = json.loads(content)
        blocks = self.server.reply(self.headers["x-deepseek-harness-session-id"], body)
        if isinstance(blocks[0], Outage):
            blocks[0].send(self)
            return
        with suppress(ConnectionError):  # the test has stopped the harness
            self.send_response(200)
            self.send_header("content-type", "text/event-stream")
            self.end_headers()
            for event in _events(body["model"], blocks):
                self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())

    def log_message(self, *_):
        pass


class ScriptedModel(ThreadingHTTPServer):
    """A step is a block, a list of blocks, an `Outage`, or a function of the session id that returns one."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self._requests = defaultdict(list)
        self._scripts = defaultdict(deque)
        self._marked = {}
        self._lock = threading.Lock()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()

    def script(self, key, *steps):
        with self._lock:
            self._scripts[key].extend(steps)

    def reply(self, session, body):
        if not body.get("tools"):  # only the request for a title offers none
            return [say(TITLE)]
        opening = text_of(body["messages"][0]["content"])
        with self._lock:
            keys = [key for key in self._scripts if key == session or key in opening.splitlines()]
            self._marked.update(dict.fromkeys(keys, session))
            step = next((self._scripts[key].popleft() for key in keys if self._scripts[key]), say("Done."))
            self._requests[session].append(body)
        step = step(session) if callable(step) else step
        return step if isinstance(step, list) else [step]

    def session_of(self, marker):
        return self._marked.get(marker)

    def requests(self, session):
        return list(self._requests[session])

    def results(self, session):
        """Every tool result that the model has been shown."""
        return [
            Result(bool(block.get("is_error")), text_of(block["content"]))
            for block in self._heard(session)
            if block["type"] == "tool_result"
        ]

    def messages(self, session):
        """Everything else that it has been told."""
        return [block["text"] for block in self._heard(session) if block["type"] == "text"]

    def _heard(self, session):
        return [
            block
            for body in self._requests[session][-1:]
            for message in body["messages"]
            if message["role"] == "user"
            for block in message["content"]
        ]
