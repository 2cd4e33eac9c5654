"""What the hooks need of the inbox, which stands above them in the house."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

from inbox_tray.call import Call, Notice, Outcome, SessionState, Verdict
from inbox_tray.support.text import Text

CallerGone = Callable[[], bool]
"""Whether the caller has given up, so that nobody would read the answer."""


class InboxPort(Protocol):
    async def ask(self, call: Call, caller_gone: CallerGone) -> Verdict: ...

    async def prompt(self, call: Call, caller_gone: CallerGone, *, before_gate: bool = False) -> Verdict: ...

    def report(
        self,
        host: str,
        session_id: str,
        *,
        state: SessionState | None = None,
        title: str = "",
        model: str = "",
        prompt: str = "",
        message: str = "",
    ) -> None: ...

    def note_outcome(self, host: str, session_id: str, call_id: str, outcome: Outcome) -> None: ...

    def take_notices(self, host: str, session_id: str) -> list[Notice]: ...

    def return_notices(self, notice_ids: Sequence[int], *, delivered: bool) -> None:
        """Those that were not delivered are offered again."""

    def note_obstacle(self, notice_ids: Iterable[int], obstacle: str) -> None:
        """Why these notices still wait."""

    def translate(self, text: Text) -> str: ...
