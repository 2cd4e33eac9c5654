"""The rows of the Undo page that are no plain setting: the room in use, and the rule that needs copies."""

from collections.abc import Awaitable, Callable

from PySide6.QtGui import QShowEvent

from inbox_tray.present.findings import size_of
from inbox_tray.settings.config import Config
from inbox_tray.settings.rules import factory_rules, merge
from inbox_tray.support.signals import Signal
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.dialogs import confirm
from inbox_tray.ui.kit.widgets import Button
from inbox_tray.ui.preferences.controls import Toggle
from inbox_tray.ui.preferences.form import Row, follow, name

_UNDOABLE_RULE = "allow-undoable"


class Usage(Row):
    def __init__(
        self,
        tasks: Tasks,
        used: Callable[[], int],
        changed: Signal[[]],
        clear: Callable[[], Awaitable[None]],
        caption: Text,
        question: Text,
    ) -> None:
        self.clear = Button(
            Text("{action}…", action=caption), lambda: confirm(self, question, caption, self._start)
        )
        super().__init__(Text("Room in use"), "", self.clear)
        self._tasks, self._used, self._clear = tasks, used, clear
        follow(self, changed, self._show_use)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_use()

    def _show_use(self) -> None:
        if self.isVisible():
            self.explain(size_of(self._used()))

    def _start(self) -> None:
        self._tasks.start(self._carry_out(), "clear stored data")

    async def _carry_out(self) -> None:
        with self.banner.catching():
            await self._clear()
        self._show_use()


class UndoableRule(Row):
    """Switches the factory rule, and brings it back if it was deleted."""

    def __init__(self, config: Config) -> None:
        self._config, self.control = config, Toggle()
        title = Text("Let through what can be undone")
        explanation = Text(
            "Deletes and discards inside the workspace run without asking, once they are copied."
        )
        super().__init__(title, explanation, self.control)
        name(self.control, title)
        self.control.edited.connect(self._switch)
        follow(self, config.changed, self._show)

    def _show(self) -> None:
        settings = self._config.settings
        self.control.display(any(rule.id == _UNDOABLE_RULE and rule.enabled for rule in settings.rules))
        self.control.setEnabled(settings.undo.enabled)

    def _switch(self, on: bool) -> None:
        self._config.refresh()
        rules = self._config.settings.rules
        rule = next(each for each in (*rules, *factory_rules()) if each.id == _UNDOABLE_RULE)
        with self.banner.catching():
            self._config.update({"rules": merge(rules, [rule.model_copy(update={"enabled": on})])})
        self._show()
