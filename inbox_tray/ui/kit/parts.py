"""The small pieces that a pane of details is made of."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QKeySequence, QPalette, QShortcut
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

from inbox_tray.present.findings import Emphasis, Finding
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.text_view import TextView
from inbox_tray.ui.kit.theme import GAP, MARGIN, TIGHT, Tone, font
from inbox_tray.ui.kit.widgets import STRETCH, Glyph, Label, column, row

_LOOKS = {
    Emphasis.INFO: ("info", Tone.MUTED),
    Emphasis.WARNING: ("warning", Tone.AMBER),
    Emphasis.DANGER: ("error", Tone.DANGER),
    Emphasis.UNKNOWN: ("question", Tone.AMBER),
}
_LISTED = 5


def heading(text: Text) -> Label:
    return Label(text, Tone.MUTED, font=font(0.9, bold=True))


def section(title: Text, *parts: QWidget | QLayout, corner: QWidget | None = None) -> QVBoxLayout:
    top = row(heading(title), STRETCH, *filter(None, [corner]))
    return column(top, *parts, gap=GAP - 2)


def remark(icon: str, tone: Tone, *parts: QWidget) -> QLayout:
    """An icon, with sentences beside it."""
    glyph = Glyph(icon, tone)
    layout = row(glyph, column(*parts, gap=TIGHT))
    layout.setAlignment(glyph, Qt.AlignmentFlag.AlignTop)
    layout.setStretch(1, 1)
    return layout


def facts(lines: Iterable[tuple[Text, QWidget]]) -> QGridLayout:
    """Names on the left, and what they name on the right."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(MARGIN)
    grid.setVerticalSpacing(GAP - 2)
    grid.setColumnStretch(1, 1)
    grid.setColumnMinimumWidth(0, QFontMetrics(font()).horizontalAdvance(tr("Agent's reason")) + GAP)
    for at, (name, value) in enumerate(lines):
        grid.addWidget(Label(name, Tone.MUTED), at, 0, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(value, at, 1)
    return grid


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class Slot(QWidget):
    """A place in a layout whose content comes later, or is replaced."""

    def __init__(self) -> None:
        super().__init__()
        self._box, self._content = column(), QWidget()
        self._box.addWidget(self._content)
        self.setLayout(self._box)

    def fill(self, layout: QLayout) -> None:
        """The old content goes a moment later: one of its own buttons may be the reason."""
        old, self._content = self._content, holder(layout)
        self._box.replaceWidget(old, self._content)
        old.hide()
        old.deleteLater()
        self._content.show()
        _tab_after(self, self._content)


def scrolling() -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.viewport().setBackgroundRole(QPalette.ColorRole.Base)
    return area


def show_in(area: QScrollArea, page: QWidget) -> None:
    """In place of the old page, which goes a moment later: one of its own buttons may be the reason."""
    if old := area.takeWidget():
        old.setParent(area)
        old.deleteLater()
    area.setWidget(page)
    page.setAutoFillBackground(False)
    _tab_after(area, page)


def _tab_after(place: QWidget, content: QWidget) -> None:
    """Qt puts new widgets last in the order of Tab."""
    before, outer = place, place.parentWidget()
    while outer and not _takes_tab(before):
        inside = outer.findChildren(QWidget)
        earlier = (outer, *inside[: inside.index(place)])
        before = next(filter(_takes_tab, reversed(earlier)), place)
        outer = outer.parentWidget()
    for widget in filter(_takes_tab, content.findChildren(QWidget)):
        QWidget.setTabOrder(before, widget)
        before = widget


def _takes_tab(widget: QWidget) -> bool:
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and not widget.focusProxy()


def on_keys(
    widget: QWidget,
    keys: str,
    act: Callable[[], object],
    *,
    repeats: bool = False,
    only_focused: bool = False,
) -> None:
    """Anywhere in the window, while `widget` is shown and enabled. Either Enter key will do."""
    shortcut = QShortcut(widget)
    shortcut.setKeys([QKeySequence(each) for each in {keys, keys.replace("Enter", "Return")}])
    shortcut.setAutoRepeat(repeats)
    if only_focused:
        shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
    shortcut.activated.connect(lambda: act())


def finding_view(finding: Finding) -> QLayout:
    """One sentence of a preview, with the files or commits that it lists."""
    icon, tone = _LOOKS[finding.level]
    parts = [TextView(tr(finding.text), tone if finding.level is Emphasis.DANGER else Tone.TEXT)]
    if finding.lines:
        more = [tr("and {count} more", count=finding.more)] if finding.more else []
        listed = "\n".join((*finding.lines, *more))
        parts.append(TextView(listed, Tone.MUTED, font(0.9, mono=True), fold=_LISTED))
    return remark(icon, tone, *parts)
