"""A file that was changed: one line, which opens on its diff."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QLayout, QSizePolicy, QWidget
from shiboken6 import isValid

from inbox_tray.disk.versions import holds_secrets
from inbox_tray.history.changes import ChangedFile, How
from inbox_tray.inbox.undoing import Undoing
from inbox_tray.present.findings import Diff, shown
from inbox_tray.support.errors import Problem
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.diff_view import diff_view
from inbox_tray.ui.kit.painting import pill, rounded, smooth_painter, take_right, write
from inbox_tray.ui.kit.parts import Slot, holder, remark
from inbox_tray.ui.kit.text import plain_caption, plain_tooltip
from inbox_tray.ui.kit.theme import GAP, RADIUS, TIGHT, Tone, colour, font, paint_icon, wash
from inbox_tray.ui.kit.widgets import STRETCH, Label, LinkButton, column, row
from inbox_tray.ui.names import dotted

_HOW = {
    How.ADDED: (Text("Added"), Tone.SUCCESS),
    How.CHANGED: (Text("Changed"), Tone.MUTED),
    How.REMOVED: (Text("Removed"), Tone.DANGER),
}
_SHARED = Text("May be another call's")
_ICON = 12
_DIFF_LINES = 24


class ChangedFileView(QWidget):
    def __init__(self, undo: Undoing, tasks: Tasks, file: ChangedFile) -> None:
        super().__init__()
        self._undo, self._tasks, self.file = undo, tasks, file
        self._is_read = False
        self.line, self._body = _FileLine(file), Slot()
        self._body.setContentsMargins(0, TIGHT // 2, 0, GAP)
        self.setLayout(column(self.line, self._body, gap=0))
        self._body.hide()
        self.line.toggled.connect(self._open)

    def _open(self, is_open: bool) -> None:
        self._body.setVisible(is_open)
        if is_open and not self._is_read:
            self._is_read = True
            if self.file.is_secret or holds_secrets(self.file.name):
                self._hold_back()
            else:
                self._read(with_secrets=False)

    def _hold_back(self) -> None:
        note = Label(Text("This file may hold secrets, so its changes are hidden."), Tone.MUTED, wrap=True)
        show = LinkButton(Text("Show the changes"), lambda: self._read(with_secrets=True))
        self._say(remark("key", Tone.MUTED, holder(column(note, row(show, STRETCH), gap=TIGHT))))

    def _read(self, *, with_secrets: bool) -> None:
        self._say(column(Label(Text("Checking…"), Tone.MUTED)))
        self._tasks.start(self._compare(with_secrets), "read a diff")

    async def _compare(self, with_secrets: bool) -> None:
        try:
            diff = await self._undo.diff(self.file)
        except Problem as problem:
            diff = problem.text
        if not isValid(self):
            return
        if not isinstance(diff, Diff) or not diff.text:
            why = diff if isinstance(diff, Text) else Text("It is empty.")
            self._say(column(Label(why, Tone.MUTED, wrap=True)))
        elif "PRIVATE KEY-----" in diff.text and not with_secrets:
            self._hold_back()
        else:
            self._body.fill(diff_view(diff, fold=_DIFF_LINES))

    def _say(self, words: QLayout) -> None:
        words.setContentsMargins(TIGHT + _ICON + GAP, 0, 0, 0)
        self._body.fill(words)


class _FileLine(QAbstractButton):
    def __init__(self, file: ChangedFile) -> None:
        super().__init__()
        self._file, self._name = file, shown(file.name)
        self.setCheckable(True)
        self.setText(plain_caption(self._name))
        self.setAccessibleDescription(dotted(tr(_HOW[file.how][0]), tr(_SHARED) if file.is_shared else ""))
        self.setToolTip(plain_tooltip(self._name))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + GAP)

    def paintEvent(self, event: QPaintEvent) -> None:
        line, small, mono = self.rect().adjusted(TIGHT, 0, -GAP, 0), font(0.85), font(0.95, mono=True)
        how, tone = _HOW[self._file.how]
        with smooth_painter(self) as painter:
            if self.hasFocus() or self.underMouse():
                rounded(painter, self.rect(), wash(Tone.ACCENT if self.hasFocus() else Tone.TEXT), RADIUS)
            arrow = QRect(line.left(), (line.height() - _ICON) // 2, _ICON, _ICON)
            paint_icon(painter, "expanded" if self.isChecked() else "forward", arrow, colour(Tone.MUTED))
            line.setLeft(arrow.right() + GAP)
            width = QFontMetrics(small).horizontalAdvance(tr(how)) + 2
            write(painter, take_right(line, width, line.height()), tr(how), small, tone)
            if self._file.is_shared:
                pill(painter, line, tr(_SHARED), small, colour(Tone.AMBER), wash(Tone.AMBER))
            # The end of a path says more than its start.
            name = QFontMetrics(mono).elidedText(self._name, Qt.TextElideMode.ElideLeft, line.width() - 2)
            write(painter, line, name, mono)
