"""What replies to the hook token leave out.

Every agent can read that token, and the app runs outside the agent's sandbox. A caller chooses the paths that
the app looks at, so nothing that the app has read in a file may go back to it.
"""

from dataclasses import replace

from inbox_tray.agents.hooked.agent import HookedAgent
from inbox_tray.core import Home
from inbox_tray.inbox import Item
from inbox_tray.inbox.wording import CAUSE_WITHHELD
from inbox_tray.policy import Cause
from inbox_tray.present.call_view import without_file_text
from inbox_tray.present.findings import Emphasis, Finding, Preview
from inbox_tray.support.text import Text, Translate

PREVIEW = Preview(
    (
        Finding(
            Text("A preview shows what files hold, so it needs the control token in INBOX_TRAY_TOKEN."),
            Emphasis.UNKNOWN,
        ),
    )
)
"""Its sentences go too: they quote settings files and commits, and tell whether a file holds some text."""

# The cause of such an alert may be git's own message, which quotes the file that git could not use.
_QUOTING_TOPICS = ("copies", "git")


def item(home: Home, translate: Translate, item: Item) -> Item:
    """Messages, output and a hooked agent's titles can come from a transcript that the caller named."""
    if item.cause is Cause.STALLED:  # its detail has errors and titles, and its note is a message
        item = replace(_with_args(item, detail=""), last_prompt="", note="")
    elif item.cause is Cause.WENT_ROUND:  # its detail and its note name files
        item = replace(_with_args(item, detail=""), note="")
    elif item.cause is Cause.MESSAGE:
        summary = translate(Text("A message from you"))
        item = replace(_with_args(item, title=summary, text=summary), summary=summary)
    is_hooked = isinstance(home.hosts.find(item.call.host), HookedAgent)
    return replace(
        item,
        steps=tuple(map(without_file_text, item.steps)),
        aims=tuple(aim.without_file_text() for aim in item.aims if not item.steps[aim.step].via),
        session_title="" if is_hooked else item.session_title,
        last_message="",
        outcome=item.outcome and replace(item.outcome, output=""),
        copy_failure=item.copy_failure and translate(CAUSE_WITHHELD),
    )


def _with_args(item: Item, **args: str) -> Item:
    return replace(item, call=replace(item.call, args={**item.call.args, **args}))


def alert(topic: str, text: Text) -> Text:
    if not topic.startswith(_QUOTING_TOPICS):
        return text
    return Text(text.template, **(text.values | {"cause": CAUSE_WITHHELD}))
