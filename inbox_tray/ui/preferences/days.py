"""The days on which the person overrules the holiday calendar."""

from collections.abc import Mapping

from PySide6.QtCore import QDate, QLocale, Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QDateEdit, QWidget

from inbox_tray.peak import BEIJING
from inbox_tray.support.text import Text
from inbox_tray.support.times import Clock
from inbox_tray.ui.kit.text import in_each_language
from inbox_tray.ui.kit.theme import TIGHT
from inbox_tray.ui.kit.widgets import STRETCH, Button, IconButton, Label, column, row
from inbox_tray.ui.preferences.controls import Choice
from inbox_tray.ui.preferences.form import name

_KINDS = {"holiday": Text("Holiday"), "workday": Text("Workday")}
_ISO = "yyyy-MM-dd"


class Days(QWidget):
    edited = Signal(object)

    def __init__(self, clock: Clock) -> None:
        super().__init__()
        self._days: dict[str, str] = {}
        self.lines: dict[str, _Line] = {}
        today = clock().astimezone(BEIJING)
        self.date = _DateField(QDate(today.year, today.month, today.day))
        self.date.entered.connect(self._add)
        self.kind = Choice(_KINDS)
        self.add = Button(Text("Add the day"), self._add, icon_name="add")
        name(self.date, Text("Date in Beijing"))
        name(self.kind, Text("Kind of day"))
        self._list = column(gap=TIGHT)
        self.setLayout(column(row(self.date, self.kind, self.add, STRETCH), self._list))

    def display(self, value: Mapping[str, str]) -> None:
        self._days = dict(value)
        for day in self.lines.keys() - value.keys():
            gone = self.lines.pop(day)
            if gone.remove.hasFocus():
                self.add.setFocus()
            self._list.removeWidget(gone)
            gone.hide()
            gone.deleteLater()
        before: QWidget = self.add
        for place, (day, kind) in enumerate(sorted(value.items())):
            if day not in self.lines:
                self._list.insertWidget(place, self._new_line(day))
            line = self.lines[day]
            line.kind.display(kind)
            self.setTabOrder(before, line.kind)
            self.setTabOrder(line.kind, before := line.remove)

    def _new_line(self, day: str) -> "_Line":
        self.lines[day] = line = _Line(day)
        line.kind.edited.connect(lambda kind: self._change(day, kind))
        line.remove.clicked.connect(lambda: self._change(day, None))
        return line

    def _add(self) -> None:
        self._change(self.date.date().toString(_ISO), self.kind.value)

    def _change(self, day: str, kind: str | None) -> None:
        self.edited.emit({day: kind for day, kind in sorted((self._days | {day: kind}).items()) if kind})


class _Line(QWidget):
    def __init__(self, day: str) -> None:
        super().__init__()
        label, date = Label(), QDate.fromString(day, _ISO)
        in_each_language(self, lambda: label.say(QLocale().toString(date, QLocale.FormatType.LongFormat)))
        self.kind = Choice(_KINDS)
        name(self.kind, Text("Kind of day for {day}", day=day))
        self.remove = IconButton("trash", Text("Remove {day}", day=day))
        self.setLayout(row(label, STRETCH, self.kind, self.remove))


class _DateField(QDateEdit):
    entered = Signal()

    def __init__(self, date: QDate) -> None:
        super().__init__(date)
        self.setDisplayFormat(_ISO)
        self.setCalendarPopup(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        in_each_language(self, lambda: self.setLocale(QLocale()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the page
