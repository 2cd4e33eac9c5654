"""What the command hook adds to every tool call of Claude Code and Codex."""

import json
import os
import subprocess
import sys
from functools import partial

from inbox_tray.agents import Hosts
from inbox_tray.support.paths import Paths
from tests.benchmark.rig import inbox_tray, medians, passing, ratio

FLOOR = (sys.executable, "-I", "-S", "-c", "pass")
SHELL = ("/bin/bash", "-c")
"""Codex hands its hook's line to the user's shell. Claude Code uses /bin/sh."""


def hook(desktop):
    """Both sides run under the app's own interpreter. The floor has no shell, so a shell counts as ours."""
    with inbox_tray(desktop) as ours:
        app = ours.app
        claude_code, codex = (installed(app, host) for host in ("claude-code", "codex"))
        transcript = app.root / "transcript.jsonl"
        transcript.write_text((json.dumps({"type": "assistant", "text": "x" * 1000}) + "\n") * 2000)
        env = app.env | {"CLAUDE_PROJECT_DIR": "/home/dev/app"}
        lines = {
            FLOOR: b"",
            ("/bin/sh", "-c", claude_code["command"]): b"{}",
            (*SHELL, codex["command"]): b"{}",
        }
        variants = [(partial(payload, transcript), partial(run, env, *line)) for line in lines.items()]
        floor, *costs = medians(variants, 300)
    for label, cost in zip(("Claude Code", "Codex"), costs, strict=True):
        yield ratio(f"{label}'s hook, against python -I -S -c pass", cost, floor, 1.5)


def installed(app, host):
    assert app.cli("connect", host).returncode == 0
    settings = Hosts(Paths(app.user_home, app.home, app.home)).find(host).hooks_path
    return json.loads(settings.read_bytes())["hooks"]["PreToolUse"][0]["hooks"][0]


def payload(transcript):
    call = json.loads(passing())
    fields = {"session_id": call["sessionId"], "transcript_path": os.fspath(transcript), "cwd": call["cwd"]}
    return json.dumps(fields | {"tool_name": "Bash", "tool_input": call["args"]}).encode()


def run(env, words, expected, payload):
    """With the app out of reach the reply would not be empty, so this times a real verdict."""
    assert subprocess.run(words, input=payload, capture_output=True, env=env, check=True).stdout == expected
