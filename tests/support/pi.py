"""The real pi in a scratch home. Its scripted model speaks Chat Completions."""

import json

from tests.support.hooked.model import Use
from tests.support.hooked.qwen_code import NEWER_NODE
from tests.support.hooked.rig import PINNED
from tests.support.needs import require
from tests.support.opencode import ChatRig

_PACKAGES = PINNED.parents[1] / "pi" / "node_modules"


class PiRig(ChatRig):
    host = program = "pi"
    pinned = _PACKAGES / ".bin"
    input_box = "inbox-tray.js"
    """It lists its extensions once the session has opened."""
    session = "night"

    def __init__(self, app):
        require((NEWER_NODE / "node").exists(), "Node.js 22: packaging/check.py installs it")
        super().__init__(app)
        self.home = app.user_home / ".pi" / "agent"
        self.home.mkdir(parents=True)
        self.env |= {
            "PATH": f"{NEWER_NODE}:{self.env['PATH']}",
            "PI_OFFLINE": "1",
            "PI_TELEMETRY": "0",
            "NODE_COMPILE_CACHE": str(_PACKAGES / ".cache"),
        }
        provider = {
            "baseUrl": f"http://{self.model_address}",
            "api": "openai-completions",
            "apiKey": "dummy",
            "models": [{"id": "plain"}],
        }
        (self.home / "models.json").write_text(json.dumps({"providers": {"scripted": provider}}))
        self.configure()

    def configure(self, **more):
        settings = {
            "defaultProvider": "scripted",
            "defaultModel": "plain",
            "defaultTools": ["+codemode", "+ls"],
            "enableInstallTelemetry": False,
            "retry": {"maxRetries": 1, "baseDelayMs": 60_000},
        }
        (self.home / "settings.json").write_text(json.dumps(settings | more))

    def open(self):
        self.start("--session-id", self.session, "--name", "Tidy up")

    @staticmethod
    def shell(command, **more):
        return Use("bash", {"command": command, **more})

    def headless(self, *steps):
        self.model.steps.extend(steps)
        return self.run("-p", "Go on")
