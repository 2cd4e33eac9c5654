"""The evidence for what a call sends away for good."""

from collections.abc import Iterator

from inbox_tray.analysis.impact import Impact
from inbox_tray.effects import known_effects
from inbox_tray.present.findings import Emphasis, Finding, listing


def leaving(impact: Impact) -> Iterator[Finding]:
    for name, rows in impact.leaving.items():
        effect = known_effects()[name]
        level = Emphasis.DANGER if effect.risk == 3 else Emphasis.WARNING
        yield listing(effect.sentence, level, list(dict.fromkeys(rows)))
