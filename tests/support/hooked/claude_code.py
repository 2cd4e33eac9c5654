import json
import sys
from pathlib import Path

from tests.support.hooked.model import WORKER_TASK, Use
from tests.support.hooked.rig import Rig

_KEY = "sk-dummy-00000000000000000000000000"


class ClaudeCodeRig(Rig):
    host = "claude-code"
    program = "claude"
    input_box = "for agents"
    asking = ("--permission-mode", "manual")
    bypassing = ("--permission-mode", "bypassPermissions")
    asking_headless = (*asking, "--allowedTools", "Bash")
    own_prompt = "Do you want to proceed?"
    with_workers = ()
    spawn_worker = Use(
        "Agent", {"description": "Work", "prompt": WORKER_TASK, "subagent_type": "general-purpose"}
    )
    send_mail = Use("mcp__mail__send", {"to": "everyone"})

    def __init__(self, app):
        super().__init__(app)
        self.home = app.user_home / ".claude"
        self.home.mkdir()
        self.env |= {
            "CLAUDE_CONFIG_DIR": str(self.home),
            "CLAUDE_CODE_TMPDIR": self.env["TMPDIR"],
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_API_KEY": _KEY,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
            "DISABLE_TELEMETRY": "1",
            "IS_SANDBOX": "1",  # without it, root cannot use the bypass mode
        }
        first_run = {
            "hasCompletedOnboarding": True,
            "theme": "dark",
            "customApiKeyResponses": {"approved": [_KEY[-20:]]},
            "projects": {str(self.project): {"hasTrustDialogAccepted": True}},
        }
        (self.home / ".claude.json").write_text(json.dumps(first_run))
        (self.home / "settings.json").write_text(json.dumps({"skipDangerousModePermissionPrompt": True}))

    @staticmethod
    def shell(command):
        return Use("Bash", {"command": command, "description": "Run a step"})

    prompting_shell = shell

    def headless(self, *steps, mode=bypassing):
        self.model.steps.extend(steps)
        return self.run("-p", "Go on", *mode)

    def add_mail_server(self):
        server = Path(__file__).with_name("mcp_server.py")
        self.run(
            "mcp", "add", "--scope", "user", "mail", "--", sys.executable, server, self.project / "runs.txt"
        )
