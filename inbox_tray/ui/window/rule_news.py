"""Says which factory rules an upgrade has changed or added, until the person has seen it."""

from contextlib import suppress

from inbox_tray.settings.config import Config
from inbox_tray.support.errors import Problem
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.theme import Tone


class RuleNews(Banner):
    def __init__(self, config: Config) -> None:
        super().__init__(rounded=False)
        self._config = config
        self.dismissed.connect(self._forget)
        changed = [
            tr(rule.label) for rule in config.settings.rules if rule.id in config.settings.changed_rules
        ]
        if changed:
            text = Text(
                "The gate now looks at what a call would lose, so deleting build output passes. "
                "These factory rules are new or updated: {rules}. Your own rules are as they were.",
                rules=" · ".join(changed),
            )
            self.tell(text, Tone.ACCENT, "info")

    def _forget(self) -> None:
        with suppress(Problem):  # settings that cannot be saved have an alert of their own
            self._config.update({"changedRules": []})
