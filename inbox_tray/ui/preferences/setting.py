"""The rows that change something: one key of `config.json`, the start at login, or what Undo keeps."""

from collections.abc import Awaitable, Callable, Mapping
from operator import attrgetter
from typing import Any

from pydantic.alias_generators import to_snake
from PySide6.QtGui import (
    QShowEvent,
)

from inbox_tray.core import Home
from inbox_tray.present.findings import size_of
from inbox_tray.settings.config import Config
from inbox_tray.settings.rules import factory_rules, merge
from inbox_tray.setup.login import login_entry
from inbox_tray.support.errors import Problem
from inbox_tray.support.signals import Signal
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.dialogs import confirm
from inbox_tray.ui.kit.text import in_each_language, name_for_readers, shown
from inbox_tray.ui.kit.widgets import Button, ChoiceBox
from inbox_tray.ui.preferences.controls import HostBoxes, Number, Toggle, WordList
from inbox_tray.ui.preferences.form import FormRow, SettingsCard, follow
from inbox_tray.ui.preferences.week import Days
from inbox_tray.ui.tray.status import AWAY_APPROVES

_UNDOABLE_RULE = "allow-undoable"


class Usage(FormRow):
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


class UndoableRule(FormRow):
    """Switches the factory rule, and brings it back if it was deleted."""

    def __init__(self, config: Config) -> None:
        self._config, self.control = config, Toggle()
        title = Text("Let through what can be undone")
        explanation = Text(
            "Deletes and discards inside the workspace run without asking, once they are copied."
        )
        super().__init__(title, explanation, self.control)
        name_for_readers(self.control, title)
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


Control = Toggle | ChoiceBox | Number | WordList | HostBoxes | Days


class Setting(FormRow):
    """The explanation may differ with the value."""

    def __init__(
        self, config: Config, key: str, control: Control, title: Text, explanation: Text | Mapping[Any, Text]
    ) -> None:
        if isinstance(control, Toggle | ChoiceBox | Number):
            super().__init__(title, "", control)
        else:
            super().__init__(title, below=control)
        self.key, self.control = key, control
        self._config, self._title, self._explanation = config, title, explanation
        self._read = attrgetter(to_snake(key))
        self._value: Any = None
        control.edited.connect(self._save)
        if isinstance(control, Number | WordList):
            control.abandoned.connect(self._show)
        follow(self, config.changed, self._show_if_changed)
        in_each_language(self, self._word)

    def _save(self, value: object) -> None:
        try:
            self._config.update({self.key: value})
        except Problem as problem:
            if not isinstance(self.control, Number | WordList):  # what was typed stays, to be mended
                self._show()
            self.banner.tell(_without_the_key(problem.text))
        else:
            self._show()

    def _show_if_changed(self) -> None:
        """A change to another setting leaves the typing here alone."""
        if self._read(self._config.settings) != self._value:
            self._show()

    def _show(self) -> None:
        self._value = self._read(self._config.settings)
        self.control.display(self._value)
        self.banner.hide()
        self._word()

    def _word(self) -> None:
        given = self._explanation
        explanation = given if isinstance(given, Text) else given[self._value]
        self.explain(explanation)
        focused = self.control.focusProxy() or self.control
        focused.setAccessibleName(shown(self._title))
        focused.setAccessibleDescription(shown(explanation))


def away(config: Config) -> Setting:
    explanation = Text("Routine prompts are approved. The rest are queued or announced.")
    return Setting(config, "away", Toggle(), Text("Away"), explanation)


def away_approves(config: Config) -> Setting:
    explanations = {
        "routine": Text(
            "Reading, builds, tests, the project's own code, and local changes that can be undone."
        ),
        "everything": Text("Unknown programs too. Only what your rules stop waits for you."),
    }
    return Setting(config, "awayApproves", ChoiceBox(AWAY_APPROVES), Text("Away approves"), explanations)


def desk_wait(config: Config) -> Setting:
    explanation = Text(
        "Within two minutes of your last prompt, a risky call waits this long for your answer, "
        "which saves a turn. With 0 it is queued at once."
    )
    title = Text("Wait for me at the desk")
    return Setting(config, "deskWaitSeconds", Number(Text("seconds")), title, explanation)


def _without_the_key(refusal: Text) -> Text:
    """The message stands under its control, so it need not name the field."""
    if "field" in refusal.values:
        return Text("Not saved. {cause}", cause=refusal.values["cause"])
    return refusal


class LoginSwitch(SettingsCard):
    """The switch for starting at login. The system keeps its state, not `config.json`."""

    def __init__(self, home: Home) -> None:
        self._entry = login_entry(home.paths)
        self.switch = Toggle()
        title = Text("Start at login")
        self.row = FormRow(title, Text("Inbox Tray is in the tray before your agents need it."), self.switch)
        super().__init__(self.row)
        name_for_readers(self.switch, title)
        self.switch.clicked.connect(self._change)

    def showEvent(self, event: QShowEvent) -> None:
        self.switch.setChecked(self._entry.is_on())

    def _change(self, wanted: bool) -> None:
        with self.row.banner.catching():
            if wanted:
                self._entry.add()
            else:
                self._entry.remove()
        self.switch.setChecked(self._entry.is_on())


class LoginOffer(LoginSwitch):
    """Ticked for a newcomer. Nothing is written until they go ahead, or use the switch."""

    def __init__(self, home: Home) -> None:
        super().__init__(home)
        self._is_open = True
        self.switch.setChecked(True)
        self.row.explain(
            Text(
                "After a restart, agents are held up until Inbox Tray runs. "
                "This takes effect when you connect an agent or finish set-up."
            )
        )

    def showEvent(self, event: QShowEvent) -> None:
        if not self._is_open:
            super().showEvent(event)

    def accept(self) -> bool:
        """False if the system refused, which the row then says."""
        if not self._is_open:
            return True
        self._change(wanted=True)
        return self.switch.isChecked()

    def _change(self, wanted: bool) -> None:
        self._is_open = False
        super()._change(wanted)
