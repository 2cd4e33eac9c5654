"""What the agents with command hooks share.

A `HookedAgent` connects itself, and has three parts of its own: a `Dialect`, its `Results` and its `Waking`.

The agent's settings (`hooks_file`) name one command for each event. That command (`command`) passes the event
to the app unread. The agent's `dialect` turns it into one of the neutral `events`, `handler` decides what to
answer, and the dialect words the reply.

A notice travels in a hook's reply, so it counts as delivered only when the agent itself fetched it, and it
can be withdrawn until then. The `waker` just makes a session fire a hook. Where waking fires none, it pushes
the notice to the session's address (`sessions`), and the agent's receipt counts instead.

`dialogs` follows the agent's own prompts, and lets the inbox answer them.
`outcomes` follows each call that was let through, until a hook or the transcript says how it ended.
`watch` follows each session itself, through its process and its transcript.
"""
