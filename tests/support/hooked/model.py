"""A scripted model on loopback that speaks Anthropic Messages, OpenAI Responses and Chat Completions."""

import itertools
import json
import threading
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

WORKER_TASK = "The worker's task"
"""A conversation that opens with these words is a subagent's."""
TITLE = "Scripted title"

_numbers = itertools.count(1)


@dataclass(frozen=True)
class Use:
    """A tool call. Text as `args` makes it a free-form call."""

    tool: str
    args: dict | str
    namespace: str | None = None
    saying: str = ""
    """What the model says before it, in the same reply."""


@dataclass(frozen=True)
class Until:
    """A step that repeats until the model has been told some words."""

    words: str
    step: Use | str


@dataclass(frozen=True)
class Outage:
    """The provider's error reply."""

    status: int
    message: str
    details: dict = field(default_factory=dict)
    headers: dict = field(default_factory=dict)


class ScriptedModel:
    """Each request that offers tools takes the next step. With none left, the model ends its turn."""

    def __init__(self):
        self.steps = deque()
        self.worker_steps = deque()
        self.requests = []
        self.turns_ended = 0
        self.classifier_blocks = False
        self.outage = None
        """While it is set, every request gets it."""
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def times_told(self, words):
        """How often the main conversation holds these words, in what the model did not write itself."""
        told = [entry for entry in (self.requests or [[]])[-1] if not _is_the_models(entry)]
        return json.dumps(told, ensure_ascii=False).count(words)

    def next_chat_step(self, request):
        """Qwen Code's side jobs offer one tool, whose arguments are the answer."""
        tools = [tool["function"] for tool in request.get("tools", ())]
        if [tool["name"] for tool in tools] != ["respond_in_schema"]:
            return self.next_step(request, request["messages"])
        answers = {"title": TITLE, "shouldBlock": self.classifier_blocks}
        fields = tools[0]["parameters"]["properties"]
        return Use("respond_in_schema", {name: answers.get(name, "Scripted") for name in fields})

    def next_step(self, request, history):
        offers_tools = request.get("tools") or any(e.get("type") == "additional_tools" for e in history)
        if not offers_tools or (request.get("text") or {}).get("format"):
            return json.dumps({"title": TITLE})
        opening = itertools.takewhile(lambda entry: not _is_the_models(entry), history)
        if WORKER_TASK in json.dumps(list(opening)):
            return self.worker_steps.popleft() if self.worker_steps else "Done."
        self.requests.append(history)
        if self.steps and isinstance(repeated := self.steps[0], Until):
            if not self.times_told(repeated.words):
                return repeated.step
            self.steps.popleft()
        if self.steps:
            return self.steps.popleft()
        self.turns_ended += 1
        return "Done."


def _is_the_models(entry):
    return entry.get("role") == "assistant" or entry.get("type") in ("function_call", "custom_tool_call")


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        model = self.server.model
        if outage := model.outage:
            self._fail(outage)
            return
        match self.path.partition("?")[0]:
            case "/v1/messages" if not (request.get("stream") or request.get("tools")):
                self._classify(request)
                return
            case "/v1/messages":
                events = _message(model.next_step(request, request["messages"]), request["model"])
            case "/v1/responses":
                events = _response(model.next_step(request, request["input"]))
            case "/v1/chat/completions":
                self._complete(request, model.next_chat_step(request))
                return
            case _:
                self.send_error(404)
                return
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write("".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events).encode())

    def _classify(self, request):
        """For Claude Code's auto mode."""
        text = f"<severity>{100 if self.server.model.classifier_blocks else 0}</severity>"
        message = next(_message("", request["model"]))["message"]
        message |= {"content": [{"type": "text", "text": text}], "stop_reason": "end_turn"}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(message).encode())

    def _fail(self, outage):
        self.send_response(outage.status)
        for name, value in {"Content-Type": "application/json", **outage.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        error = {"type": "api_error", "message": outage.message, **outage.details}
        self.wfile.write(json.dumps({"type": "error", "error": error}).encode())

    def _complete(self, request, step):
        streams = request.get("stream")
        completion = json.dumps(_completion(step, "delta" if streams else "message"))
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if streams else "application/json")
        self.end_headers()
        self.wfile.write((f"data: {completion}\n\ndata: [DONE]\n\n" if streams else completion).encode())

    def handle(self):
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True  # the agent was interrupted, or has exited

    def log_message(self, *_):
        pass


def _message(step, model):
    number, usage = next(_numbers), {"input_tokens": 10, "output_tokens": 5}
    if isinstance(step, Use):
        block = {"type": "tool_use", "id": f"call_{number}", "name": step.tool, "input": {}}
        delta, stop = {"type": "input_json_delta", "partial_json": json.dumps(step.args)}, "tool_use"
    else:
        (block, delta), stop = _text_block(step), "end_turn"
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": model, "content": []}
    said = [_text_block(step.saying)] if isinstance(step, Use) and step.saying else []
    yield {"type": "message_start", "message": message | {"usage": usage}}
    for index, (opening, content) in enumerate([*said, (block, delta)]):
        yield {"type": "content_block_start", "index": index, "content_block": opening}
        yield {"type": "content_block_delta", "index": index, "delta": content}
        yield {"type": "content_block_stop", "index": index}
    yield {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage}
    yield {"type": "message_stop"}


def _completion(step, part):
    """A tuple of calls makes one batch."""
    uses = step if isinstance(step, tuple) else (step,) if isinstance(step, Use) else ()
    message = {"role": "assistant", "content": uses[0].saying if uses else step}
    for index, use in enumerate(uses):
        function = {"name": use.tool, "arguments": json.dumps(use.args)}
        call = {"index": index, "id": f"call_{next(_numbers)}", "type": "function", "function": function}
        message.setdefault("tool_calls", []).append(call)
    choice = {"index": 0, part: message, "finish_reason": "tool_calls" if uses else "stop"}
    usage = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}
    return {"id": f"chat_{next(_numbers)}", "model": "scripted", "choices": [choice], "usage": usage}


def _text_block(text):
    return {"type": "text", "text": ""}, {"type": "text_delta", "text": text}


def _text_item(text, number):
    content = [{"type": "output_text", "text": text}]
    return {"type": "message", "role": "assistant", "id": f"msg_{number}", "content": content}


def _response(step):
    number = next(_numbers)
    if isinstance(step, Use):
        item = {"call_id": f"call_{number}", "name": step.tool, "namespace": step.namespace}
        if isinstance(step.args, str):
            item |= {"type": "custom_tool_call", "input": step.args}
        else:
            item |= {"type": "function_call", "arguments": json.dumps(step.args)}
    else:
        item = _text_item(step, number)
    said = [_text_item(step.saying, number)] if isinstance(step, Use) and step.saying else []
    usage = {"input_tokens": 10, "output_tokens": 5, "total_tokens": 15}
    return [
        {"type": "response.created", "response": {"id": f"resp_{number}"}},
        *({"type": "response.output_item.done", "item": each} for each in (*said, item)),
        {"type": "response.completed", "response": {"id": f"resp_{number}", "usage": usage}},
    ]
