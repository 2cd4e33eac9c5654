"""One file's diff."""

from collections.abc import Iterator

from PySide6.QtWidgets import QLayout

from inbox_tray.present.findings import Diff
from inbox_tray.support.text import Text, counted
from inbox_tray.ui.kit.text_view import TextView, diff_lines
from inbox_tray.ui.kit.theme import TIGHT, Tone, font
from inbox_tray.ui.kit.widgets import Label, column, row


def titled_diff(diff: Diff) -> QLayout:
    title = row(TextView(diff.path, face=font(bold=True)), *_tallies(diff))
    title.setStretch(0, 1)
    return column(title, diff_view(diff), gap=TIGHT)


def diff_view(diff: Diff, *, fold: int = 0) -> QLayout:
    text = diff.text.removesuffix("\n")
    lines = TextView(text, face=font(0.95, mono=True), box=Text("Changes"), highlight=diff_lines, fold=fold)
    layout = column(lines, gap=TIGHT)
    if diff.more:
        cut = counted(diff.more, "1 more line is not shown here.", "{count} more lines are not shown here.")
        layout.addWidget(Label(cut, Tone.AMBER, wrap=True))
    return layout


def _tallies(diff: Diff) -> Iterator[Label]:
    if diff.is_new:
        yield Label(Text("New file"), Tone.MUTED)
    if diff.added:
        yield Label(f"+{diff.added}", Tone.SUCCESS)
    if diff.removed:
        yield Label(f"−{diff.removed}", Tone.DANGER)
