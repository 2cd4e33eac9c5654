"""What a queued call would destroy or change, worked out on request.

`fingerprint` notes the branch and the targets when a call is queued, and is quick enough for the event loop.
`preview` looks at the disk as it is now. It blocks, so it belongs in a thread.

A preview only reads. It takes the call's steps as data, and puts questions of its own to git: see `git`
for how a repository is kept from running anything. Where it cannot tell, it says so and never guesses
that nothing is lost.
"""

from inbox_tray.present.findings import Diff, Emphasis, Finding, Preview
from inbox_tray.present.runner import preview

__all__ = ["Diff", "Emphasis", "Finding", "Preview", "preview"]
