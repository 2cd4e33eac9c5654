"""The controls that limit a rule to a time or to a session."""

import glob
from datetime import datetime, timedelta
from functools import partial
from itertools import islice
from typing import Any

from PySide6.QtCore import QDateTime, QSignalBlocker, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QDateTimeEdit, QMenu

from inbox_tray.support.language import tr
from inbox_tray.support.text import Text
from inbox_tray.support.times import duration
from inbox_tray.ui.kit.menu_button import MenuButton
from inbox_tray.ui.kit.text import plain_caption
from inbox_tray.ui.kit.widgets import STRETCH, row
from inbox_tray.ui.rules.fields import Field, Glob
from inbox_tray.ui.rules.known import Known

_MOST_SESSIONS = 20


class _SteadyTimeBox(QDateTimeEdit):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it must not make a rule last for years."""
        event.ignore()


class EndTime(Field):
    """A moment by this computer's clock. A new one is an hour from now."""

    def __init__(self, title: Text, known: Known) -> None:
        super().__init__()
        self._now = known.now
        self._given: datetime | None = None
        self._shown = QDateTime()
        self.box = _SteadyTimeBox(calendarPopup=True)
        self.box.setDisplayFormat("yyyy-MM-dd HH:mm")
        self.box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.box.dateTimeChanged.connect(self.edited)
        self.setLayout(row(self.box, STRETCH))
        self._hold(self.box, title)

    def put(self, value: Any) -> None:
        self._given = value
        moment = (value or self._now() + timedelta(hours=1)).replace(second=0, microsecond=0)
        with QSignalBlocker(self):
            self.box.setDateTime(QDateTime.fromSecsSinceEpoch(int(moment.timestamp())))
        self._shown = self.box.dateTime()

    def value(self) -> datetime:
        if self._given and self.box.dateTime() == self._shown:
            return self._given
        # Python cannot convert a time before 1970 on Windows, and any past time is as good.
        seconds = max(self.box.dateTime().toSecsSinceEpoch(), 2 * 86_400)
        return datetime.fromtimestamp(seconds).astimezone()

    def fault(self) -> Text | None:
        return Text("This time has passed. Choose a later one.") if self.value() <= self._now() else None

    def hint(self) -> Text:
        return Text(
            "The rule ends in {time}, and is then removed.", time=duration(self.value() - self._now())
        )


class SessionChoice(Glob):
    def __init__(self, title: Text, known: Known) -> None:
        super().__init__(title, Text("Such as {example}", example="nightly-*"))
        self._known = known
        self.choose = MenuButton(Text("Choose…"), "session", self._offer)
        if layout := self.layout():
            layout.addWidget(self.choose)

    def hint(self) -> str | None:
        source = self._known.sessions().get(self.value())
        return self._known.name(source) if source else None

    def _offer(self, menu: QMenu) -> None:
        for session_id, source in islice(self._known.sessions().items(), _MOST_SESSIONS):
            menu.addAction(plain_caption(self._known.name(source)), partial(self._take, session_id))
        if menu.isEmpty():
            menu.addAction(tr("No session is known yet")).setEnabled(False)

    def _take(self, session_id: str) -> None:
        self.put(glob.escape(session_id))
        self.edited.emit()
