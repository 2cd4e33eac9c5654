"""What the command hook answers when Inbox Tray is out of reach: the policy that it left in endpoint.json."""

import json
from fnmatch import fnmatchcase
from pathlib import Path

WITHOUT_POLICY = {
    "readOnly": ["read", "glob", "grep", "todowrite", "view_image", "update_plan"],
    "watched": [],
    "others": "ask",
    "reason": "Inbox Tray is not running, so this call was not checked. Ask the user to start Inbox Tray.",
}


def answer(folder, agent, event, payload):
    output = {}
    if event == "PreToolUse":
        output = judge(read_policy(folder), agent, json.loads(payload))
    elif event in ("SessionStart", "CwdChanged") and agent == "claude-code":
        # The app may start later, and must then be able to wake this session.
        output = {"watchPaths": [str(Path(folder, "claude-code.bell"))]}
    return json.dumps({"hookSpecificOutput": {"hookEventName": event, **output}} if output else {}).encode()


def read_policy(folder):
    try:
        left = json.loads(Path(folder).with_name("endpoint.json").read_bytes())["offline"]
        policy = {name: left[name] for name in WITHOUT_POLICY}
    except (OSError, ValueError, LookupError, TypeError):
        return WITHOUT_POLICY
    is_sound = all(type(policy[name]) is type(usual) for name, usual in WITHOUT_POLICY.items())
    return policy if is_sound else WITHOUT_POLICY


def judge(policy, agent, call):
    tool = call["tool_name"].lower()
    if any(fnmatchcase(tool, pattern) for pattern in policy["watched"]):
        decision = "deny"
    elif tool in policy["readOnly"] or policy["others"] == "pass":
        return {}
    else:
        # A Codex hook cannot raise a prompt, and nobody expects one in the modes that switch prompts off.
        prompts = agent == "claude-code" and call.get("permission_mode") not in (
            "bypassPermissions",
            "dontAsk",
        )
        decision = "ask" if prompts else "deny"
    return {"permissionDecision": decision, "permissionDecisionReason": policy["reason"]}
