"""Peak hours: a week's chart by this computer's clock, and the days that the person sets by hand."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from PySide6.QtCore import QDate, QLocale, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QPainter, QPaintEvent, QPen, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QDateEdit, QWidget

from inbox_tray.inbox.scheduler import Prices
from inbox_tray.peak import BEIJING, PhaseSource
from inbox_tray.peak.schedule import MINUTES_A_DAY
from inbox_tray.settings.config import Config
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text
from inbox_tray.support.times import Clock
from inbox_tray.ui.kit.painting import rounded, smooth_painter
from inbox_tray.ui.kit.text import in_each_language, name_for_readers, plain_tooltip
from inbox_tray.ui.kit.theme import BADGE, GAP, ON_BADGE, TIGHT, Tone, colour, font, hairline, wash
from inbox_tray.ui.kit.widgets import STRETCH, Button, ChoiceBox, IconButton, Label, column, row
from inbox_tray.ui.preferences.form import FormRow, follow
from inbox_tray.ui.tray import status

_BAR_RADIUS = 3
_DAY = timedelta(days=1)
_DAYS = 7
_REDRAW_MS = 60_000
_KINDS = {"holiday": Text("Holiday"), "workday": Text("Workday")}
_ISO = "yyyy-MM-dd"


@dataclass(frozen=True)
class Day:
    date: date
    peaks: list[tuple[int, int]]
    """Each period's start and end, in minutes on the local clock."""

    def label(self) -> str:
        return QLocale().toString(QDate(self.date.year, self.date.month, self.date.day), tr("ddd, MMM d"))

    def describe(self) -> str:
        hours = ", ".join(map(_hours, self.peaks)) or tr("Off-peak")
        return f"{self.label()}  {hours}"


def _hours(peak: tuple[int, int]) -> str:
    return "–".join(f"{minute // 60:02}:{minute % 60:02}" for minute in peak)


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time()).astimezone()


def _minute(moment: datetime) -> int:
    local = moment.astimezone()
    return local.hour * 60 + local.minute


class Week(FormRow):
    """The phase and its source, over the seven days from today. The arrows go to other weeks."""

    def __init__(self, prices: Prices, config: Config, clock: Clock) -> None:
        self.chart = Chart()
        self.earlier = IconButton("back", Text("The week before"), lambda: self._turn(-1))
        self.later = IconButton("forward", Text("The week after"), lambda: self._turn(1))
        super().__init__("", "", self.earlier, self.later, below=self.chart)
        self.title.setFont(font(bold=True))
        self._prices, self._config, self._clock, self._weeks_ahead = prices, config, clock, 0
        self._passing = QTimer(self, interval=_REDRAW_MS)
        self._passing.timeout.connect(self._show)
        follow(self, config.changed, self._show)
        follow(self, prices.changed, self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._passing.start()
        self._show()

    def hideEvent(self, event: QHideEvent) -> None:
        self._passing.stop()
        self._weeks_ahead = 0

    def _turn(self, weeks: int) -> None:
        self._weeks_ahead += weeks
        self._show()

    def _show(self) -> None:
        now = self._clock().astimezone()
        first = now.date() + timedelta(weeks=self._weeks_ahead)
        dates = [first + number * _DAY for number in range(_DAYS)]
        self.chart.draw([self._day(each) for each in dates], now)
        self.title.say(status.phase(self._prices, self._clock))
        self.explain(
            Text("Shown in your local time. Source: {source}", source=self._prices.phase().source.label)
        )
        phases = [
            self._prices.calendar.phase_at(_midnight(each), self._config.settings.peak) for each in dates
        ]
        if any(phase.source is PhaseSource.NONE for phase in phases):
            unknown = Text("No calendar covers these days. Update Inbox Tray, or set the workdays below.")
            self.banner.tell(unknown, Tone.AMBER)
        elif any(phase.estimated for phase in phases):
            guess = Text("Estimated: the year's official holidays are not known yet. You can set days below.")
            self.banner.tell(guess, Tone.AMBER)
        else:
            self.banner.hide()

    def _day(self, day: date) -> Day:
        start, end = _midnight(day), _midnight(day + _DAY)
        spans = self._prices.calendar.peak_spans(start, end, self._config.settings.peak)
        return Day(day, [(_minute(opens), _minute(closes) or MINUTES_A_DAY) for opens, closes in spans])


class Chart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.days: list[Day] = []
        self.setFont(font(0.88))
        self._line = self.fontMetrics().height() + GAP + 2
        self.setFixedHeight(self._line * (_DAYS + 1) - TIGHT)
        name_for_readers(self, Text("Peak hours of the week"))
        in_each_language(self, self._describe)

    def draw(self, days: list[Day], now: datetime) -> None:
        self.days, self._now = days, now
        self._describe()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            painter.setFont(font(0.88, bold=True))
            left = max(painter.fontMetrics().horizontalAdvance(day.label()) for day in self.days) + GAP
            track = QRectF(left, TIGHT / 2, self.width() - left - GAP, self._line - TIGHT)
            for day in self.days:
                self._paint_day(painter, day, track)
                track.translate(0, self._line)
            painter.setPen(colour(Tone.MUTED))
            for hour in range(0, 25, 3):
                area = QRectF(_x(track, hour * 60) - 20, track.top(), 40, track.height())
                painter.drawText(area, Qt.AlignmentFlag.AlignHCenter, str(hour))

    def _paint_day(self, painter: QPainter, day: Day, track: QRectF) -> None:
        is_today = day.date == self._now.date()
        painter.setFont(font(0.88, bold=is_today))
        painter.setPen(colour(Tone.TEXT if is_today else Tone.MUTED))
        beside = QRectF(0, track.top(), track.left(), track.height())
        painter.drawText(beside, Qt.AlignmentFlag.AlignVCenter, day.label())
        painter.setFont(self.font())
        rounded(painter, track, wash(Tone.MUTED), _BAR_RADIUS)
        for hour in range(3, 24, 3):
            painter.fillRect(QRectF(round(_x(track, hour * 60)), track.top(), 1, track.height()), hairline())
        for peak in day.peaks:
            opens, closes = (_x(track, minute) for minute in peak)
            bar = QRectF(opens, track.top(), closes - opens, track.height())
            rounded(painter, bar, BADGE, _BAR_RADIUS)
            painter.setPen(ON_BADGE)
            for words in (_hours(peak), _hours(peak).replace(":00", "")):
                if painter.fontMetrics().horizontalAdvance(words) + TIGHT < bar.width():
                    painter.drawText(bar, Qt.AlignmentFlag.AlignCenter, words)
                    break
        if is_today:
            now = _x(track, _minute(self._now))
            painter.setPen(QPen(colour(Tone.ACCENT), 2, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(QPointF(now, track.top() - 1), QPointF(now, track.bottom() + 1))

    def _describe(self) -> None:
        words = "\n".join(day.describe() for day in self.days)
        self.setAccessibleDescription(words)
        self.setToolTip(plain_tooltip(words))
        self.update()


def _x(track: QRectF, minute: int) -> float:
    return track.left() + track.width() * minute / MINUTES_A_DAY


class Days(QWidget):
    """The days on which the person overrules the holiday calendar."""

    edited = Signal(object)

    def __init__(self, clock: Clock) -> None:
        super().__init__()
        self._days: dict[str, str] = {}
        self.lines: dict[str, _DayLine] = {}
        today = clock().astimezone(BEIJING)
        self.date = _DateField(QDate(today.year, today.month, today.day))
        self.date.entered.connect(self._add)
        self.kind = ChoiceBox(_KINDS)
        self.add = Button(Text("Add the day"), self._add, icon_name="add")
        name_for_readers(self.date, Text("Date in Beijing"))
        name_for_readers(self.kind, Text("Kind of day"))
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

    def _new_line(self, day: str) -> "_DayLine":
        self.lines[day] = line = _DayLine(day)
        line.kind.edited.connect(lambda kind: self._change(day, kind))
        line.remove.clicked.connect(lambda: self._change(day, None))
        return line

    def _add(self) -> None:
        self._change(self.date.date().toString(_ISO), self.kind.value)

    def _change(self, day: str, kind: str | None) -> None:
        self.edited.emit({day: kind for day, kind in sorted((self._days | {day: kind}).items()) if kind})


class _DayLine(QWidget):
    def __init__(self, day: str) -> None:
        super().__init__()
        label, date = Label(), QDate.fromString(day, _ISO)
        in_each_language(self, lambda: label.say(QLocale().toString(date, QLocale.FormatType.LongFormat)))
        self.kind = ChoiceBox(_KINDS)
        name_for_readers(self.kind, Text("Kind of day for {day}", day=day))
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
