"""Banners that come once: each stays until it is answered or dismissed, and never returns."""

import heapq
from datetime import timedelta

from inbox_tray.call import Kind
from inbox_tray.inbox import Item, Requests, Status, type_of
from inbox_tray.settings.config import Config
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.theme import Tone
from inbox_tray.ui.kit.widgets import Button
from inbox_tray.ui.window.memory import Memory

_DESK_WAIT_SECONDS = 60
_APPROVALS_IN_A_ROW = 3


class AwayNews(Banner):
    def __init__(self, memory: Memory) -> None:
        super().__init__(rounded=False)
        self.dismissed.connect(lambda: memory.keep(knows_wider_away=True))
        if not memory.knows_wider_away:
            news = Text(
                "Away now approves more: reading from the web and from services, the project's own code, "
                "and local changes that can be undone. Pushes, writes to a service, global installs "
                "and unknown programs still wait."
            )
            self.tell(news, Tone.ACCENT, "away")


class DeskWaitOffer(Banner):
    """For someone whose last approvals all came so soon that the calls could have waited for them."""

    def __init__(self, requests: Requests, config: Config, memory: Memory) -> None:
        self.accept = Button(Text("Wait for me"))
        super().__init__(self.accept, rounded=False)
        self._requests, self._config, self._memory = requests, config, memory
        self.accept.clicked.connect(self._accept)
        self.dismissed.connect(self._retire)

    def refresh(self) -> None:
        if self._config.settings.desk_wait_seconds:
            self._retire()
        elif not self._memory.was_offered_desk_wait and self._keeps_approving_at_once():
            offer = Text(
                "You often approve at once. Just after you have typed a prompt, a risky call can wait "
                "{seconds} seconds for your answer, which saves the agent a turn.",
                seconds=_DESK_WAIT_SECONDS,
            )
            self.tell(offer, Tone.ACCENT, "clock")

    def _keeps_approving_at_once(self) -> bool:
        decided = (
            item
            for item in self._requests.values()
            if item.decided_at and item.kind is Kind.TOOL and type_of(item).is_call and item.session_id
        )
        latest = heapq.nlargest(_APPROVALS_IN_A_ROW, decided, key=lambda item: item.id)
        return sum(map(_was_approved_at_once, latest)) == _APPROVALS_IN_A_ROW

    def _accept(self) -> None:
        with self.catching():
            self._config.update({"deskWaitSeconds": _DESK_WAIT_SECONDS})
            self._retire()

    def _retire(self) -> None:
        self.hide()
        self._memory.keep(was_offered_desk_wait=True)


def _was_approved_at_once(item: Item) -> bool:
    is_soon = item.decided_at and item.decided_at - item.created_at < timedelta(seconds=_DESK_WAIT_SECONDS)
    return bool(is_soon) and item.status in (Status.APPROVED, Status.USED)
