"""The cards that were sent. A press is believed only as far as this record bears it out."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from inbox_tray.inbox import Item, ItemChanges, Requests, Status
from inbox_tray.notify.chat.cards import can_be_undone, sessions_on_card
from inbox_tray.settings.config import Config
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import read_json_file, replace_file


@dataclass
class SentCard:
    seal: str
    item_id: int
    item_created_at: datetime
    """An inbox that was started afresh gives the same ids again."""
    sent_at: datetime
    choices: tuple[str, ...]
    promises_undo: bool = False
    is_live: bool = True
    """Whether it may still decide. Once it may not, it never may again."""
    fate: str = ""
    """What it was last edited to say."""
    note: str = ""
    sessions: list[tuple[str, str]] = field(default_factory=list)
    """The stalled ones that it named. A press or a reply must reach no other."""

    def item(self, requests: Requests) -> Item | None:
        item = requests.get(self.item_id)
        return item if item and item.created_at == self.item_created_at else None


@dataclass
class SummaryMessage:
    message_id: str
    sent_at: datetime
    item_ids: list[int]
    """The requests that it stood for when it was last written."""


@dataclass
class CardRecord:
    cards: dict[str, SentCard] = field(default_factory=dict)
    """By message id."""
    summary: SummaryMessage | None = None
    lost_gates: dict[str, str] = field(default_factory=dict)
    """The message id for each alert's topic."""

    def is_summary(self, message_id: str) -> bool:
        return self.summary is not None and self.summary.message_id == message_id


_RECORD = TypeAdapter(CardRecord)


class RecordKeeper:
    """Keeps the record on disk, and retires each card that may no longer decide.

    It must watch the inbox whether or not the link is up. A request whose decision was taken back looks as it
    did before, so a decision that went unseen would leave the old card alive.
    """

    def __init__(self, requests: Requests, config: Config, path: Path) -> None:
        self._requests, self._config, self._path = requests, config, path
        self.record = _read(path)
        self._revisions = Counter[int]()
        self._retire_the_outdated()
        requests.changed.connect(self._on_change)
        config.changed.connect(self._retire_the_outdated)

    def close(self) -> None:
        self._requests.changed.disconnect(self._on_change)
        self._config.changed.disconnect(self._retire_the_outdated)

    def revision(self, item_id: int) -> int:
        """A number that stays the same only while the request stays undecided."""
        return self._revisions[item_id]

    def add(self, message_id: str, sent: SentCard, revision: int) -> None:
        """`revision` is from before the send: a card is in the chat some time before its receipt is here."""
        sent.is_live = revision == self.revision(sent.item_id) and self._still_holds(sent)
        self.record.cards[message_id] = sent

    def save(self) -> None:
        with suppress(Problem):  # a full disk has an alert of its own, and the record in memory still holds
            replace_file(self._path, _RECORD.dump_json(self.record))

    def _on_change(self, change: ItemChanges) -> None:
        self._revisions.update(item.id for item in change.updated if item.status is not Status.PENDING)
        for item in change.removed:
            del self._revisions[item.id]
        if change.updated or change.removed:
            self._retire_the_outdated()

    def _retire_the_outdated(self) -> None:
        outdated = [
            sent for sent in self.record.cards.values() if sent.is_live and not self._still_holds(sent)
        ]
        for sent in outdated:
            sent.is_live = False
        if outdated:
            self.save()  # at once, or a crash would bring them back to life

    def _still_holds(self, sent: SentCard) -> bool:
        """Undo may have been switched off since the card promised it."""
        item = sent.item(self._requests)
        if item is None or item.status is not Status.PENDING:
            return False
        if not set(sessions_on_card(item)) <= set(sent.sessions):
            return False
        return not sent.promises_undo or can_be_undone(self._requests, item)


def _read(path: Path) -> CardRecord:
    """Without a sound record, no old card can decide, and what still waits is sent afresh."""
    with suppress(Problem, ValidationError):
        return _RECORD.validate_python(read_json_file(path))
    return CardRecord()
