"""What a page is made of: headings, and cards that hold rows."""

from collections.abc import Callable, Iterable
from functools import reduce

from PySide6.QtCore import QMargins, QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from inbox_tray.support.signals import Signal
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.painting import smooth_painter
from inbox_tray.ui.kit.text import name_for_readers
from inbox_tray.ui.kit.theme import GAP, MARGIN, RADIUS, SECTION, TIGHT, Tone, base, font, hairline
from inbox_tray.ui.kit.widgets import STRETCH, Glyph, Label, LinkButton, column, row

PADDING = GAP + TIGHT
_WIDEST_IN_LINES = 54


def paragraph(text: str | Text = "", tone: Tone = Tone.TEXT, scale: float = 1) -> Label:
    """It takes the width that it is given, so a long path in it cannot widen the page."""
    label = Label(text, tone, wrap=True, font=font(scale))
    policy = label.sizePolicy()  # a new one would forget that the height follows the width
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    label.setSizePolicy(policy)
    return label


def bullets(heading: Text, points: Iterable[Text]) -> Text:
    return reduce(lambda above, point: Text("{above}\n• {point}", above=above, point=point), points, heading)


def follow(widget: QWidget, signal: Signal[...], show: Callable[[], object]) -> None:
    """Call `show` now, and at each `signal` while `widget` lives."""

    def listener(*_: object) -> None:
        show()

    signal.connect(listener)
    widget.destroyed.connect(lambda: signal.disconnect(listener))
    show()


class FormRow(QWidget):
    """A title over its explanation. Small controls stand `beside` them, and a wide one `below`."""

    def __init__(
        self,
        title: str | Text,
        explanation: str | Text = "",
        *beside: QWidget,
        before: QWidget | None = None,
        below: QWidget | None = None,
    ) -> None:
        super().__init__()
        self.title = paragraph(title)
        self.explanation = paragraph(tone=Tone.MUTED, scale=0.92)
        self.banner = Banner(closable=False)
        words = column(self.title, self.explanation, gap=TIGHT // 2)
        line = row(*filter(None, [before]), words, row(*beside), gap=PADDING)
        line.setStretchFactor(words, 1)
        line.setAlignment(words, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(column(line, *filter(None, [below]), self.banner))
        self.setContentsMargins(QMargins(MARGIN, PADDING - 2, MARGIN, PADDING - 2))
        self.explain(explanation)

    def explain(self, text: str | Text) -> None:
        self.explanation.say(text)
        self.explanation.setVisible(bool(text))


class SettingsCard(QWidget):
    """Rows on a rounded panel, with a line between them."""

    def __init__(self, *rows: QWidget) -> None:
        super().__init__()
        self.rows = list(rows)
        self._box = column(*rows, gap=0)
        self.setLayout(self._box)

    def refill(self, *rows: QWidget) -> None:
        for old in self.rows:
            self._box.removeWidget(old)
            old.hide()
            old.deleteLater()
        self.rows = list(rows)
        for new in rows:
            self._box.addWidget(new)
            new.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            painter.setPen(hairline())
            painter.setBrush(base())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), RADIUS, RADIUS)
            for each in [each for each in self.rows if not each.isHidden()][1:]:
                painter.fillRect(MARGIN, each.y(), self.width() - 2 * MARGIN, 1, hairline())


def _stack(box: QVBoxLayout, parts: Iterable[QWidget | Text]) -> None:
    space = PADDING
    for part in parts:
        is_heading = isinstance(part, Text)
        box.addSpacing(SECTION if is_heading else space)
        box.addWidget(Label(part, font=font(bold=True)) if isinstance(part, Text) else part)
        space = GAP - 2 if is_heading else PADDING


class MoreSettings(QWidget):
    """The end of a page: what few people change, folded away until it is asked for."""

    def __init__(self, *parts: QWidget | Text) -> None:
        super().__init__()
        self._arrow, self._inside = Glyph("forward", Tone.ACCENT), QWidget()
        self.opener = LinkButton(Text("More settings"))
        self.opener.setCheckable(True)
        self.opener.toggled.connect(self._unfold)
        self._inside.setLayout(box := column(gap=0))
        _stack(box, parts)
        self.setLayout(column(row(self._arrow, self.opener, STRETCH, gap=TIGHT), self._inside, gap=0))
        self._inside.hide()

    def _unfold(self, is_open: bool) -> None:
        self._arrow.draw("expanded" if is_open else "forward", Tone.ACCENT)
        self._inside.setVisible(is_open)


class SettingsPage(QScrollArea):
    """A `Text` among the parts heads what follows it."""

    def __init__(self, title: Text, about: Text | None, *parts: QWidget | Text) -> None:
        super().__init__()
        box = column(Label(title, font=font(1.45, bold=True)), gap=0, margin=SECTION)
        if about:
            box.addSpacing(TIGHT)
            box.addWidget(paragraph(about, Tone.MUTED))
        _stack(box, parts)
        box.addStretch()
        sheet, content = QWidget(), QWidget()
        sheet.setLayout(box)
        sheet.setMaximumWidth(self.fontMetrics().height() * _WIDEST_IN_LINES)
        centred = row(STRETCH, sheet, STRETCH, gap=0)
        centred.setStretchFactor(sheet, 1)
        content.setLayout(centred)
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        name_for_readers(self, title)
