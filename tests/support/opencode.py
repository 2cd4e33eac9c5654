"""The real OpenCode in a scratch home. Its scripted model speaks Chat Completions, as DeepSeek's does."""

import json
import sys
import threading
import uuid
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.support.hooked.model import WORKER_TASK, Use
from tests.support.hooked.rig import Rig

_SWITCHED_OFF = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")
_MODELS = ("plain", "deepseek-chat", "gpt-5.5")
"""OpenCode gives a GPT model `apply_patch` in place of `edit` and `write`."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        step = self.server.model.next_step(request, request["messages"])
        if isinstance(step, str):
            text = step if request.get("tools") else json.loads(step)["title"]
            choice = {"delta": {"content": text}, "finish_reason": "stop"}
        else:
            calls = [
                {
                    "index": index,
                    "id": uuid.uuid4().hex,
                    "function": {"name": use.tool, "arguments": json.dumps(use.args)},
                }
                for index, use in enumerate(step if isinstance(step, list) else [step])
            ]
            choice = {"delta": {"tool_calls": calls}, "finish_reason": "tool_calls"}
        with suppress(ConnectionError):  # the turn was interrupted
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            self.wfile.write(f"data: {json.dumps({'choices': [choice]})}\n\ndata: [DONE]\n\n".encode())

    def log_message(self, *_):
        pass


class OpenCodeRig(Rig):
    """A list of calls, as one step, runs in parallel."""

    host = program = "opencode"
    input_box = "ctrl+p commands"
    own_prompt = "Permission required"
    spawn_worker = Use("task", {"description": "Work", "prompt": WORKER_TASK, "subagent_type": "general"})

    def __init__(self, app):
        super().__init__(app)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self.model
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        self.home = app.user_home / ".config" / "opencode"
        self.home.mkdir(parents=True)
        self.env |= {f"OPENCODE_DISABLE_{name}": "1" for name in _SWITCHED_OFF}
        self.env |= {"npm_config_offline": "true", "npm_config_fetch_retries": "0"}
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "models": {name: {} for name in _MODELS},
            "options": {"baseURL": f"http://127.0.0.1:{self._server.server_port}", "apiKey": "dummy"},
        }
        self._settings = {}
        self.configure(
            provider={"scripted": provider}, enabled_providers=["scripted"], model="scripted/plain", share="disabled"
        )

    def close(self):
        super().close()
        self._server.shutdown()
        self._server.server_close()

    def configure(self, **settings):
        self._settings |= settings
        (self.home / "opencode.json").write_text(json.dumps(self._settings))

    def add_mail_server(self):
        server = Path(__file__).with_name("hooked") / "mcp_server.py"
        command = [sys.executable, str(server), str(self.project / "runs.txt")]
        self.configure(mcp={"mail": {"type": "local", "command": command}})

    @staticmethod
    def shell(command, **more):
        return Use("bash", {"command": command, "description": "Run a step", **more})

    def headless(self, *steps, arguments=()):
        self.model.steps.extend(steps)
        return self.run("run", *arguments, "Go on")
