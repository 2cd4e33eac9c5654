"""One sentence of a preview, with the files or commits that it lists."""

from PySide6.QtWidgets import QLayout

from inbox_tray.present import Emphasis, Finding
from inbox_tray.support.language import tr
from inbox_tray.ui.kit.parts import remark
from inbox_tray.ui.kit.text_view import TextView
from inbox_tray.ui.kit.theme import Tone, font

_LOOKS = {
    Emphasis.INFO: ("info", Tone.MUTED),
    Emphasis.WARNING: ("warning", Tone.AMBER),
    Emphasis.DANGER: ("error", Tone.DANGER),
    Emphasis.UNKNOWN: ("question", Tone.AMBER),
}
_LISTED = 5


def finding_view(finding: Finding) -> QLayout:
    icon, tone = _LOOKS[finding.level]
    parts = [TextView(tr(finding.text), tone if finding.level is Emphasis.DANGER else Tone.TEXT)]
    if finding.lines:
        more = [tr("and {count} more", count=finding.more)] if finding.more else []
        listed = "\n".join((*finding.lines, *more))
        parts.append(TextView(listed, Tone.MUTED, font(0.9, mono=True), fold=_LISTED))
    return remark(icon, tone, *parts)
