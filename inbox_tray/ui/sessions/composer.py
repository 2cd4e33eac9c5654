"""The box in which the person writes to a session, and what became of the last message."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from inbox_tray.inbox import Deliveries, Delivery, Item, Requests
from inbox_tray.inbox.stalls import Stalls
from inbox_tray.sessions import SessionKey
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text, one_line, reveal
from inbox_tray.support.times import clock_time
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.parts import on_keys
from inbox_tray.ui.kit.text import in_each_language, name_for_readers
from inbox_tray.ui.kit.theme import GAP, Tone
from inbox_tray.ui.kit.widgets import Button, LinkButton, column, row


class Composer(QWidget):
    def __init__(self, requests: Requests, stalls: Stalls, deliveries: Deliveries) -> None:
        super().__init__()
        self._requests, self._stalls, self._deliveries = requests, stalls, deliveries
        self._key: SessionKey = ("", "")
        self._drafts: dict[SessionKey, str] = {}
        self._sent_id = 0
        self.retry = LinkButton(Text("Retry delivery"), self._retry)
        self.problem, self.fate = Banner(), Banner(self.retry, closable=False)
        self.box = QPlainTextEdit(tabChangesFocus=True)
        self.box.setFixedHeight(self.box.fontMetrics().lineSpacing() * 2 + GAP * 2)
        self.send = Button(Text("Send"), self._send, icon_name="send")
        self.send.setEnabled(False)
        self.send.setToolTip(QKeySequence("Ctrl+Enter").toString(QKeySequence.SequenceFormat.NativeText))
        line = row(self.box, self.send, gap=GAP - 2)
        line.setAlignment(self.send, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(column(self.problem, self.fate, line))
        self.box.textChanged.connect(lambda: self.send.setEnabled(bool(self.box.toPlainText().strip())))
        on_keys(self.send, "Ctrl+Enter", self.send.click)
        on_keys(self.box, "Ctrl+N", self.box.setFocus)
        name_for_readers(self.box, name := Text("Message to this session"))
        in_each_language(self.box, lambda: self.box.setPlaceholderText(tr(name)))

    def follow(self, key: SessionKey, sent: Item | None) -> None:
        """Each session keeps its own draft."""
        if key != self._key:
            self._drafts[self._key], self._key = self.box.toPlainText(), key
            self.box.setPlainText(self._drafts.pop(key, ""))
            self.problem.hide()
        self.fate.setVisible(sent is not None)
        if sent:
            self._show_fate(sent)

    def _show_fate(self, sent: Item) -> None:
        self._sent_id, has_failed = sent.id, sent.delivery is Delivery.FAILED
        said = one_line(sent.summary, 60)
        if sent.delivery is Delivery.DELIVERED:
            time = clock_time(sent.created_at, self._requests.now())
            self.fate.tell(
                Text("Your message of {time} has arrived: {text}", time=time, text=said), Tone.MUTED, "check"
            )
        elif cause := self._requests.delivery_problem(sent):
            text = tr("Your message has not arrived: {text}", text=said)
            self.fate.tell(f"{text}\n{reveal(tr(cause))}", Tone.DANGER if has_failed else Tone.AMBER)
        elif sent.delivery is Delivery.WAITING:
            self.fate.tell(Text("Your message is on its way: {text}", text=said), Tone.ACCENT, "send")
        else:
            self.fate.tell(Text("Your message has not arrived: {text}", text=said), Tone.MUTED, "denied")
        self.retry.setVisible(has_failed)

    def _send(self) -> None:
        with self.problem.catching():
            self._show_fate(self._stalls.tell(self._key, self.box.toPlainText()))
            self.box.clear()

    def _retry(self) -> None:
        with self.problem.catching():
            self._deliveries.retry(self._sent_id)
