"""What the agents with command hooks share: Claude Code's hook format, which Codex follows.

The agent's settings name one command for each event. That command (`command`) passes the event to the app
unread, and the app reads it and words the reply (`events`). `hooks_file` edits the settings.

A notice always travels in a hook's reply, so it counts as delivered only when the agent itself fetched it,
and it can be withdrawn until then. Waking a session just makes it fire a hook.
"""
