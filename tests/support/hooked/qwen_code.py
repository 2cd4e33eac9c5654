import json
import sys
from pathlib import Path

from tests.support.hooked.model import WORKER_TASK, Use
from tests.support.hooked.rig import PINNED, Rig
from tests.support.needs import require

_PACKAGES = PINNED.parents[1] / "qwen_code" / "node_modules"
NEWER_NODE = _PACKAGES / ".node" / "bin"
_SETTINGS = {
    "$version": 4,
    "security": {"auth": {"selectedType": "openai"}},
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
    "general": {"enableAutoUpdate": False},
    "memory": {"enableManagedAutoMemory": False, "enableManagedAutoDream": False},
    "ui": {"enableFollowupSuggestions": False},
    "tools": {"useRipgrep": False},
    "fastModel": "scripted",  # without one it makes no titles
}


class QwenCodeRig(Rig):
    host = "qwen-code"
    program = "qwen"
    pinned = _PACKAGES / ".bin"
    input_box = "Type your message"
    asking = ("--approval-mode", "default")
    bypassing = ("--approval-mode", "yolo")
    asking_headless = (*asking, "--allowed-tools", "run_shell_command,edit,write_file")
    own_prompt = "Allow execution"
    with_workers = ()
    spawn_worker = Use(
        "agent",
        {
            "description": "Work",
            "prompt": WORKER_TASK,
            "subagent_type": "general-purpose",
            "run_in_background": False,
        },
    )
    send_mail = Use("tool_call", {"name": "mcp__mail__send", "arguments": {"to": "everyone"}})

    def __init__(self, app):
        require(
            (NEWER_NODE / "node").exists(),
            "Node.js 22: packaging/check.py installs it with micromamba or conda",
        )
        super().__init__(app)
        self.home = app.user_home / ".qwen"
        self.home.mkdir()
        self.env |= {
            "PATH": f"{NEWER_NODE}:{self.env['PATH']}",
            "OPENAI_BASE_URL": f"{self.model.url}/v1",
            "OPENAI_API_KEY": "dummy",
            "OPENAI_MODEL": "scripted",
            "QWEN_CODE_SYSTEM_SETTINGS_PATH": str(app.root / "system" / "settings.json"),
            # With these two it starts sooner.
            "QWEN_CODE_NO_RELAUNCH": "true",
            "NODE_COMPILE_CACHE": str(_PACKAGES / ".cache"),
        }
        (self.home / "settings.json").write_text(json.dumps(_SETTINGS))

    @staticmethod
    def shell(command, **more):
        return Use("run_shell_command", {"command": command, "description": "Run a step", **more})

    prompting_shell = shell

    def headless(self, *steps, mode=bypassing):
        self.model.steps.extend(steps)
        return self.run("-p", "Go on", *mode)

    def configure(self, **settings):
        path = self.home / "settings.json"
        path.write_text(json.dumps(json.loads(path.read_bytes()) | settings))

    def add_mail_server(self):
        arguments = [str(Path(__file__).with_name("mcp_server.py")), str(self.project / "runs.txt")]
        self.configure(mcpServers={"mail": {"command": sys.executable, "args": arguments}})
