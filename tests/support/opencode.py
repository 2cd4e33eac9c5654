"""The real OpenCode in a scratch home. Its scripted model speaks Chat Completions, as DeepSeek's does."""

import json
import shutil
import socket
import subprocess
import sys
import threading
import uuid
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.support.hooked.model import WORKER_TASK, ScriptedModel, Use
from tests.support.hooked.rig import PINNED, Rig
from tests.support.outages import Outage
from tests.support.start_up import running, start_agent
from tests.support.wait import until

_SWITCHED_OFF = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")
_MODELS = ("plain", "deepseek-chat", "gpt-5.5")
"""OpenCode gives a GPT model `apply_patch` in place of `edit` and `write`."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        step = self.server.rig.model.next_step(request, request["messages"])
        if isinstance(step, Outage):
            step.send(self)
            return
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
            said = {"content": step.saying} if isinstance(step, Use) and step.saying else {}
            choice = {"delta": {**said, "tool_calls": calls}, "finish_reason": "tool_calls"}
        with suppress(ConnectionError):  # the turn was interrupted
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            self.wfile.write(f"data: {json.dumps({'choices': [choice]})}\n\ndata: [DONE]\n\n".encode())

    def log_message(self, *_):
        pass


class ChatRig(Rig):
    """A list of calls, as one step, runs in parallel."""

    def __init__(self, app):
        super().__init__(app)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.rig = self
        self.model_address = f"127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def close(self):
        super().close()
        self._server.shutdown()
        self._server.server_close()


class OpenCodeRig(ChatRig):
    host = program = "opencode"
    input_box = "ctrl+p commands"
    own_prompt = "Permission required"
    spawn_worker = Use("task", {"description": "Work", "prompt": WORKER_TASK, "subagent_type": "general"})

    def __init__(self, app):
        super().__init__(app)
        self.home = app.user_home / ".config" / "opencode"
        # As if its plugin kit were installed. An install cut short by an exit stalls the next start.
        (self.home / "node_modules").mkdir(parents=True)
        lock = {"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*"}}}}
        (self.home / "package-lock.json").write_text(json.dumps(lock))
        self.env |= {f"OPENCODE_DISABLE_{name}": "1" for name in _SWITCHED_OFF}
        self.env |= {"npm_config_offline": "true", "npm_config_fetch_retries": "0"}
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "models": {name: {} for name in _MODELS},
            "options": {"baseURL": f"http://{self.model_address}", "apiKey": "dummy"},
        }
        self._settings = {}
        self.configure(
            provider={"scripted": provider},
            enabled_providers=["scripted"],
            model="scripted/plain",
            share="disabled",
        )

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


class ServedRig(OpenCodeRig):
    """`opencode serve`, driven as its web and desktop apps drive it. It starts slowly, so tests share it."""

    headers = (("Content-Type", "application/json"),)

    def serve(self, proxy):
        """Only the model and OpenCode itself are exempt from the proxy, and the app is not."""
        self._proxy = proxy
        self.serve_again()

    def serve_again(self):
        start_agent(lambda: self._launch(self._proxy), self.kill)

    def kill(self):
        self._process.kill()
        self._process.wait()

    def _launch(self, proxy):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self._address, log = f"127.0.0.1:{port}", self.app.root / "serve.log"
        with log.open("wb") as output:
            self._process = subprocess.Popen(
                [PINNED / self.program, "serve", "--port", str(port)],
                env=self.env | {"HTTP_PROXY": proxy, "NO_PROXY": f"{self.model_address},{self._address}"},
                cwd=self.project,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        until(
            lambda: running(self._process, log) and "listening on" in log.read_text(),
            "the server to listen",
            timeout=120,
        )

    def close(self):
        super().close()
        self._process.wait()

    def renew(self, app):
        """Leave nothing of the last test."""
        self.app = app
        self.model.close()
        self.model = ScriptedModel()
        for entry in self.project.iterdir():
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
        (self.project / "scrap").mkdir()
        self.new_session()

    def new_session(self, *, asking=(), agent="build", model="plain"):
        """`asking` names the tools that OpenCode prompts for."""
        rules = [{"permission": tool, "pattern": "*", "action": "ask"} for tool in asking]
        self.session = self.request("POST", "/session", {"permission": rules})["id"]
        self._manner = {"agent": agent, "model": {"providerID": "scripted", "modelID": model}}

    def type(self, text):
        self.act("prompt_async", parts=[{"type": "text", "text": text}], **self._manner)

    def turn(self, *steps, cause=None):
        self.play(*steps, cause=cause)
        self.wait_until_idle()

    def wait_until_idle(self):
        until(lambda: not self.request("GET", "/session/status"), "the sessions to rest")

    def stop_turn(self):
        self.act("abort")
        self.wait_until_idle()

    def act(self, action, **body):
        return self.request("POST", f"/session/{self.session}/{action}", body)

    def messages(self):
        return [each["info"] for each in self.request("GET", f"/session/{self.session}/message")]

    def prompts(self):
        return [each for each in self.request("GET", "/permission") if each["sessionID"] == self.session]

    def answer_prompt(self):
        self.request("POST", f"/permission/{self.prompts()[0]['id']}/reply", {"reply": "once"})

    def request(self, method, route, body=None):
        with closing(HTTPConnection(self._address, timeout=120)) as link:
            data = None if body is None else json.dumps(body)
            link.request(method, route, data, dict(self.headers))
            response = link.getresponse()
            content = response.read()
        assert response.status < 300, content
        return json.loads(content or "null")
