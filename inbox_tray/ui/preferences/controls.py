"""Controls for one value. Each tells of an edit by the person, and of no other change."""

import re
import unicodedata
from collections.abc import Sequence

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QPaintEvent,
    QPen,
    QShowEvent,
    QTextCursor,
)
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QLineEdit,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QTextEdit,
    QWidget,
)

from inbox_tray.core import Home
from inbox_tray.sessions import Sessions
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text, one_line
from inbox_tray.ui.kit.painting import rounded, smooth_painter
from inbox_tray.ui.kit.text import in_each_language, plain_caption
from inbox_tray.ui.kit.theme import GAP, MARGIN, Tone, accent, base, colour, mix
from inbox_tray.ui.kit.widgets import Label, row

# A Chinese keyboard has its own comma, semicolon and list mark.
_BETWEEN_PHRASES = ",;，；、\n"
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_RING = 3


class Toggle(QCheckBox):
    """An on-off switch. To the keyboard and to screen readers it is a check box."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: self.edited.emit(self.isChecked()))

    def display(self, value: bool) -> None:
        self.setChecked(value)

    def sizeHint(self) -> QSize:
        height = max(20, self.fontMetrics().height() + 2)
        return QSize(round(height * 1.8) + 2 * _RING, height + 2 * _RING)

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)

    def paintEvent(self, event: QPaintEvent) -> None:
        track = QRectF(self.rect()).adjusted(_RING, _RING, -_RING, -_RING)
        radius = track.height() / 2
        knob = track.right() - radius if self.isChecked() else track.left() + radius
        option = QStyleOptionButton()
        self.initStyleOption(option)
        with smooth_painter(self) as painter:
            if self.hasFocus() and QStyle.StateFlag.State_KeyboardFocusChange in option.state:
                painter.setPen(QPen(colour(Tone.ACCENT), 1.5))
                painter.drawRoundedRect(track.adjusted(-2, -2, 2, 2), radius + 2, radius + 2)
            fill = accent() if self.isChecked() else mix(colour(Tone.TEXT), base(), 0.3)
            rounded(painter, track, fill, radius)
            painter.setBrush(QColor("white"))
            painter.drawEllipse(QPointF(knob, track.center().y()), radius - 2.5, radius - 2.5)


class Number(QWidget):
    """Not a spin box, which drops a bad value without a word."""

    edited = Signal(object)
    abandoned = Signal()

    def __init__(self, unit: Text) -> None:
        super().__init__()
        self._shown = ""
        self.field = QLineEdit(alignment=Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.field.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 9))
        self.field.editingFinished.connect(self._finish)
        after = Label(unit, Tone.MUTED)
        after.setMinimumWidth(self.fontMetrics().horizontalAdvance("0" * 7))
        self.setLayout(row(self.field, after))
        self.setFocusProxy(self.field)

    def display(self, value: float) -> None:
        self._shown = str(value).removesuffix(".0")
        self.field.setText(self._shown)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.field.text() != self._shown:
            self.abandoned.emit()
        else:
            event.ignore()

    def _finish(self) -> None:
        typed = unicodedata.normalize("NFKC", self.field.text()).replace("。", ".").strip()
        self.edited.emit(typed.replace(",", "") if _IN_THOUSANDS.fullmatch(typed) else typed)


class WordList(QTextEdit):
    """A list, typed with commas. It wraps and grows, so that all of it is in sight."""

    edited = Signal(object)
    abandoned = Signal()

    def __init__(self, *, spaces_divide: bool = True) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True)
        self._between = _BETWEEN_PHRASES + (r"\s" if spaces_divide else "")
        self._shown = ""
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        in_each_language(
            self, lambda: self.setPlaceholderText(tr("None yet. Type them with commas between."))
        )

    def display(self, value: Sequence[str]) -> None:
        self._shown = ", ".join(value)
        self.setPlainText(self._shown)
        self.moveCursor(QTextCursor.MoveOperation.End)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER:
            self._finish()
        elif event.key() == Qt.Key.Key_Escape and self.toPlainText() != self._shown:
            self.abandoned.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() is not Qt.FocusReason.PopupFocusReason and self.document().isModified():
            self._finish()

    def _finish(self) -> None:
        # Quotes and brackets come along when a list is pasted from `config.json`.
        words = (word.strip(" \t\"'“”") for word in re.split(f"[{self._between}]", self._unbracketed()))
        self.edited.emit(list(dict.fromkeys(filter(None, words))))

    def _unbracketed(self) -> str:
        typed = self.toPlainText().strip()
        return typed[1:-1] if re.fullmatch(r'\[\s*(".*"\s*)?\]', typed, re.DOTALL) else typed

    def _fit(self, size: QSizeF) -> None:
        self.setFixedHeight(round(size.height()) + 2 * self.frameWidth())


class HostBoxes(QWidget):
    """A check box for each agent that the app knows, has heard from, or finds in the setting."""

    edited = Signal(object)

    def __init__(self, sessions: Sessions, home: Home) -> None:
        super().__init__()
        self._sessions, self._home = sessions, home
        self.boxes: dict[str, QCheckBox] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(MARGIN)
        self._grid.setVerticalSpacing(GAP)
        self._offer(*home.hosts.agents)

    def display(self, value: Sequence[str]) -> None:
        self._offer(*value)
        for host, box in self.boxes.items():
            box.setChecked(host in value)

    def showEvent(self, event: QShowEvent) -> None:
        self._offer(*self._sessions.last_heard)

    def _offer(self, *hosts: str) -> None:
        for host in hosts:
            if host not in self.boxes:
                box = QCheckBox(plain_caption(one_line(self._home.hosts.find(host).label, 24)))
                box.clicked.connect(self._finish)
                self._grid.addWidget(box, *divmod(len(self.boxes), 2))
                if self.boxes:
                    self.setTabOrder([*self.boxes.values()][-1], box)
                self.boxes[host] = box

    def _finish(self) -> None:
        self.edited.emit([host for host, box in self.boxes.items() if box.isChecked()])
