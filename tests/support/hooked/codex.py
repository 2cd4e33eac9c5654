import json
import shutil
import sys
from pathlib import Path

from inbox_tray.agents.codex.config import CodexConfig
from inbox_tray.agents.hooked.hooks_file import HooksFile
from tests.support.hooked.model import WORKER_TASK, Use
from tests.support.hooked.rig import Rig
from tests.support.wait import until

CODE_MODE = "gpt-6.2-sol"
UNLOAD_SECONDS = 5
_BYPASS = "--dangerously-bypass-approvals-and-sandbox"
_CONFIG = """\
model = "gpt-5.5"
model_provider = "scripted"
approval_policy = "on-request"
sandbox_mode = "workspace-write"
check_for_update_on_startup = false
thread_unload_delay_secs = {unload_seconds}
analytics.enabled = false
features = {{ daemon_updates = false, plugins = false, apps = false }}
notice.model_migrations = {{ "gpt-5.5" = "gpt-6-sol" }}

[model_providers.scripted]
name = "scripted"
base_url = "{url}/v1"
wire_api = "responses"
env_key = "DUMMY_KEY"
request_max_retries = 0
stream_max_retries = 0

[projects.{project}]
trust_level = "trusted"
"""


class CodexRig(Rig):
    host = "codex"
    program = "codex"
    input_box = " · /"  # the model and the folder, once the session is set up
    # One mode runs under the shared daemon and the other without it, where a wake takes up to 10 seconds.
    asking = ()
    bypassing = ("--no-daemon", _BYPASS)
    asking_headless = ()
    own_prompt = "Would you like to run"
    with_workers = ("--model", CODE_MODE)
    spawn_worker = Use(
        "spawn_agent", {"task_name": "work", "message": WORKER_TASK, "fork_turns": "none"}, "collaboration"
    )
    send_mail = Use("send", {"to": "everyone"}, "mcp__mail")

    def __init__(self, app):
        super().__init__(app)
        self.home = app.user_home / ".codex"
        self.home.mkdir()
        self.env |= {"CODEX_HOME": str(self.home), "DUMMY_KEY": "dummy"}
        project = json.dumps(str(self.project), ensure_ascii=False)
        config = _CONFIG.format(url=self.model.url, project=project, unload_seconds=UNLOAD_SECONDS)
        (self.home / "config.toml").write_text(config, "utf-8")

    def close(self):
        super().close()
        shutil.rmtree(self.home / "packages", ignore_errors=True)

    @staticmethod
    def shell(command, **more):
        return Use("exec_command", {"cmd": command, **more})

    def prompting_shell(self, command):
        """Codex prompts for a forced delete inside its sandbox too."""
        return self.shell(f"rm -f nothing && {command}")

    def _trusts_every_hook(self):
        return all(
            map(CodexConfig.read(self.agent.home).trusts, HooksFile.read(self.agent.hooks_path).entries())
        )

    def wait_for_input_box(self):
        is_first = "trusted_hash" not in (self.home / "config.toml").read_text("utf-8")
        if is_first or not self._trusts_every_hook():
            self.wait_for("Trust all and continue")
            until(lambda: self.press("2") or "› 2. Trust all" in self.screen(), "the choice to move")
            self.press("Enter")
            until(lambda: "Trust all" not in self.screen(), "the review to close")
        super().wait_for_input_box()

    def headless(self, *steps, mode=(_BYPASS,), model="gpt-5.5"):
        self.model.steps.extend(steps)
        unasked = ("--skip-git-repo-check", "--dangerously-bypass-hook-trust")
        return self.run("exec", *unasked, *mode, "--model", model, "Go on")

    def add_mail_server(self):
        server = Path(__file__).with_name("mcp_server.py")
        self.run("mcp", "add", "mail", "--", sys.executable, server, self.project / "runs.txt")
