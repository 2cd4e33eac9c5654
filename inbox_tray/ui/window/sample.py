"""A request to try the inbox on. It goes through the real gate, and its command is never run."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from inbox_tray.agents.tools import shell_arguments
from inbox_tray.call import SAMPLE_HOST, Call, Decision
from inbox_tray.inbox import Decisions, Intake, Status
from inbox_tray.support.errors import CannotSave
from inbox_tray.support.language import tr
from inbox_tray.support.scratch import scratch_folder
from inbox_tray.support.text import Text


async def play_sample(intake: Intake, decisions: Decisions, show_item: Callable[[int], None]) -> Text:
    """Does what an agent would, and leaves no trace. Returns how it ended."""
    with scratch_folder() as scratch:
        project = Path(scratch) / "sample"
        (project / "drafts").mkdir(parents=True)
        for name in ("ideas.md", "outline.md", "todo.md"):
            (project / "drafts" / name).write_text("A file for the preview to count.\n")
        reason = tr("This is only a sample. Nothing is run, whatever you decide.")
        arguments = shell_arguments("rm -rf drafts && npm run build", reason)
        call = Call(SAMPLE_HOST, "", "bash", arguments, str(project), title=tr("Sample request"))
        verdict = await intake.ask(call)
        if verdict.id is None and verdict.decision is Decision.DENY:
            return Text("The gate refused the sample outright, so it was not queued.")
        if verdict.id is None:
            return Text(
                "The sample passed without a stop: Inbox Tray is paused, or your rules let a delete through."
            )
        try:
            show_item(verdict.id)
            if (await intake.outcome(verdict.id)).status is Status.APPROVED:
                return Text(
                    "You approved the sample. An agent would now be woken, and its call would run once."
                )
            return Text("The sample was not approved. An agent would be told so, and would not run the call.")
        finally:
            with suppress(CannotSave):
                decisions.forget_sample(verdict.id)
