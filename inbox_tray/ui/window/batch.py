"""Several selected requests: which of them a decision covers, and each of those in full."""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from inbox_tray.agents.tools import texts
from inbox_tray.call import Kind
from inbox_tray.core import Home
from inbox_tray.inbox import Cause, Item, Requests, Status, type_of
from inbox_tray.present.call_view import PartKind
from inbox_tray.present.headline import Level
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text, counted, one_line
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.call_widgets import Form
from inbox_tray.ui.kit.text_view import TextView
from inbox_tray.ui.kit.theme import MARGIN, SECTION, TIGHT, Tone, font
from inbox_tray.ui.kit.widgets import STRETCH, Button, Glyph, Label, LinkButton, column, row
from inbox_tray.ui.names import dotted, full_name, source_of
from inbox_tray.ui.window import words
from inbox_tray.ui.window.request_model import bundle_headline

_SHORT = 300
_LEVELS_ABREAST = 2


@dataclass(frozen=True)
class Batch:
    covered: Sequence[Item]
    """The selected rows that have been on the screen."""
    unseen: Sequence[Item] = ()
    folder: str = ""
    """Where they all write, if they are one bundle."""
    production: Sequence[Item] = ()
    """Those of `covered` that an approval leaves out: each needs a press of its own."""

    @classmethod
    def of(cls, requests: Requests, selected: Sequence[Item], seen: Container[int], folder: str) -> "Batch":
        covered = [item for item in selected if item.id in seen]
        production = [
            item
            for item in covered
            if item.status is Status.PENDING
            and item.aims_at_production
            and words.level(requests, item) is Level.PERMANENT
        ]
        return cls(covered, [item for item in selected if item.id not in seen], folder, production)

    @property
    def key(self) -> object:
        return [(item.id, item.status) for item in self.covered], len(self.unseen), self.folder


class BatchDetails(QWidget):
    unbundle_requested = Signal()

    def __init__(
        self, requests: Requests, home: Home, batch: Batch, deny: Callable[[Sequence[Item]], None]
    ) -> None:
        super().__init__()
        everything = [*batch.covered, *batch.unseen]
        title = Text("{count} requests are selected", count=len(everything))
        if batch.folder:
            title = bundle_headline(len(everything), batch.folder)
        layout = column(TextView(tr(title), face=font(1.3, bold=True)), gap=MARGIN - TIGHT)
        layout.setContentsMargins(SECTION, MARGIN, SECTION, MARGIN)
        self.setLayout(layout)
        if batch.folder:
            layout.addWidget(TextView(full_name(home, source_of(everything[0])), Tone.MUTED))
            layout.addWidget(LinkButton(Text("Decide them one by one"), self.unbundle_requested.emit))
        layout.addLayout(_levels(requests, batch.covered))
        if batch.production:
            left_out = counted(
                len(batch.production),
                "Approve leaves out 1 permanent call to {target}, which looks like production. "
                "Approve it by itself.",
                "Approve leaves out {count} permanent calls that seem to aim at production: {target}. "
                "Approve each by itself.",
                target=one_line(", ".join(dict.fromkeys(map(_production_name, batch.production))), 200),
            )
            layout.addWidget(banner := Banner(closable=False))
            banner.tell(left_out, Tone.DANGER)
        if batch.unseen:
            left_out = counted(
                len(batch.unseen),
                "1 has not been on the screen, and is left out. Scroll the list to include it.",
                "{count} have not been on the screen, and are left out. Scroll the list to include them.",
            )
            layout.addWidget(banner := Banner(closable=False))
            banner.tell(left_out, Tone.AMBER)
            if pending := [item for item in everything if item.status is Status.PENDING]:
                deny_all = Button(Text("Deny all {count}", count=len(pending)), lambda: deny(pending))
                layout.addLayout(row(deny_all, STRETCH))
        singly = [
            item for item in batch.covered if item.status is Status.PENDING and item.kind is not Kind.TOOL
        ]
        if any(item.cause is Cause.STALLED for item in singly):
            layout.addWidget(
                Label(Text("An approval of several continues no session."), Tone.MUTED, wrap=True)
            )
        if any(item.cause is Cause.WENT_ROUND for item in singly):
            layout.addWidget(Label(Text("An approval of several undoes nothing."), Tone.MUTED, wrap=True))
        if any(not type_of(item).is_own for item in singly):
            layout.addWidget(Label(Text("Questions are answered one at a time."), Tone.MUTED, wrap=True))
        form, left_out_ids = Form(), {item.id for item in batch.production}
        # Long calls last, or one of them would push the others into later parts.
        whole = sorted(map(requests.whole, batch.covered), key=lambda item: -words.level(requests, item))
        by_target: dict[str, list[Item]] = {}
        for item in sorted(whole, key=lambda item: sum(map(len, texts(dict(item.call.args)))) > _SHORT):
            by_target.setdefault(item.target, []).append(item)
        for target, items in sorted(by_target.items(), key=lambda each: not each[1][0].aims_at_production):
            if any(by_target):
                name = target or tr("No known target")
                form.add_heading(tr("{action} ({count})", action=name, count=len(items)), Tone.ACCENT)
            for item in items:
                _describe(form, requests, item, is_left_out=item.id in left_out_ids)
        if batch.covered:
            layout.addWidget(
                TextView(form.text.rstrip("\n"), box=Text("The selected requests"), styles=form.styles)
            )
        layout.addStretch()


def _levels(requests: Requests, items: Sequence[Item]) -> QLayout:
    counts = Counter(headline.level for item in items if (headline := requests.headline(item)))
    grid = QGridLayout()
    grid.setHorizontalSpacing(MARGIN)
    grid.setVerticalSpacing(TIGHT)
    grid.setColumnStretch(_LEVELS_ABREAST, 1)
    for at, level in enumerate(sorted(counts, reverse=True)):
        icon, tone = words.LEVELS[level]
        label = Label(Text("{action} ({count})", action=level.label, count=counts[level]), tone)
        grid.addLayout(row(Glyph(icon, tone), label, gap=TIGHT), *divmod(at, _LEVELS_ABREAST))
    return grid


def _production_name(item: Item) -> str:
    return next(aim.target or aim.thing for aim in item.aims if aim.is_production)


def _describe(form: Form, requests: Requests, item: Item, *, is_left_out: bool) -> None:
    view, fate = requests.view(item), words.fate(requests, item)
    form.add_heading(dotted(tr(words.headline(requests, item)), tr(fate.label)), fate.tone)
    marks = [tr(mark) for mark, tone in words.marks(requests, item) if tone is Tone.DANGER]
    marks += [tr("Not in this approval")] * is_left_out
    form.add(dotted(f"#{item.id}", one_line(item.call.tool, 200), view.directory, *marks))
    for part in view.parts():
        if part.kind is PartKind.SCRIPT:
            form.add("", part.text)
        elif part.kind is PartKind.SANDBOX:
            form.add(tr("Leaves the sandbox: {mode}", mode=part.text))
    if type_of(item).is_own:
        form.add("", words.gist(item))
    elif item.kind is Kind.TOOL or not type_of(item).is_call:
        form.add_arguments(view.arguments)
    else:
        form.add("", item.summary)
    form.add("")
