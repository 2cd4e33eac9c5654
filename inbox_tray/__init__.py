"""Inbox Tray queues a coding agent's risky calls until a person decides.

The public surface is the command line, the HTTP routes and the files that docs/ describes. No Python
name in this package is public. docs/architecture.md has the map.

The words that the code uses:
- host: A program that calls the gate. An agent is a host that the app can connect by itself.
- bridge: The plugin or hook inside an agent.
- gate: What gives each call its verdict: `pass`, `allow`, `defer` or `deny`.
- `Call`, `Intent`: What the agent sent, and the same in no agent's terms.
- `Step`: One thing that a call does. It has effects, and targets: the paths that it changes.
- `Word`: A word of a command, with how far its text is known before it runs.
- `Impact`: What a call will change, what brings each change back, and the gaps in that knowledge.
- loss: What a step would lose, with the evidence for that.
- `Analysis`, `Ruling`: A call with its steps and its impact, and what the rules make of that.
- headline: What a call does and loses in one sentence, with the level that a row shows.
- item: A request in the inbox: a queued call, a price hold or a raised request.
- grant: An approval that has not been used. It fits calls of the same identity.
- notice: The message that tells an agent of a decision. A notification is for the person.
- entry: One call in the activity record. Its manifest holds each path that it changed, before and after.
- baseline: A workspace as its latest checkpoint found it. Earlier states live only in the manifests.
- ledger: The items in memory, kept in step with the store.
- drop box: The folder in which a program can save a request.
"""

__version__ = "0.2.0"
