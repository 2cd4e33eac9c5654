"""A row that ties one control to one key of `config.json`."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from pydantic.alias_generators import to_snake

from inbox_tray.settings.config import Config
from inbox_tray.support.errors import Problem
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.text import in_each_language, shown
from inbox_tray.ui.preferences.controls import Choice, HostBoxes, Number, Toggle, Words
from inbox_tray.ui.preferences.days import Days
from inbox_tray.ui.preferences.form import Row, follow

Control = Toggle | Choice | Number | Words | HostBoxes | Days


class Setting(Row):
    """The explanation may differ with the value."""

    def __init__(
        self, config: Config, key: str, control: Control, title: Text, explanation: Text | Mapping[Any, Text]
    ) -> None:
        if isinstance(control, Toggle | Choice | Number):
            super().__init__(title, "", control)
        else:
            super().__init__(title, below=control)
        self.key, self.control = key, control
        self._config, self._title, self._explanation = config, title, explanation
        self._read = attrgetter(to_snake(key))
        self._value: Any = None
        control.edited.connect(self._save)
        if isinstance(control, Number | Words):
            control.abandoned.connect(self._show)
        follow(self, config.changed, self._show_if_changed)
        in_each_language(self, self._word)

    def _save(self, value: object) -> None:
        try:
            self._config.update({self.key: value})
        except Problem as problem:
            if not isinstance(self.control, Number | Words):  # what was typed stays, to be mended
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


def _without_the_key(refusal: Text) -> Text:
    """The message stands under its control, so it need not name the field."""
    if "field" in refusal.values:
        return Text("Not saved. {cause}", cause=refusal.values["cause"])
    return refusal
