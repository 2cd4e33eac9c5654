"""The room that each project's history takes, leaving a project out, and forgetting it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QWidget
from shiboken6 import isValid

from inbox_tray.core import Core
from inbox_tray.history.workspaces import is_left_out
from inbox_tray.inbox.undoing import ProjectRoom
from inbox_tray.present.findings import shown, size_of
from inbox_tray.support.errors import Problem
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Delay, Tasks
from inbox_tray.support.text import Text
from inbox_tray.ui.kit.dialogs import confirm, pick_file
from inbox_tray.ui.kit.text import in_each_language
from inbox_tray.ui.kit.theme import Tone
from inbox_tray.ui.kit.widgets import Button, Label, column
from inbox_tray.ui.preferences.controls import Toggle
from inbox_tray.ui.preferences.form import FormRow, SettingsCard, follow, paragraph

_MOST_NAMED = 12
_SECONDS_BETWEEN_LOOKS = 1


class Projects(QWidget):
    """A row for each project that takes room, and for each folder that is left out."""

    def __init__(self, core: Core, tasks: Tasks) -> None:
        super().__init__()
        self._core, self._tasks = core, tasks
        self._rooms: list[ProjectRoom] = []
        self.rows: dict[str, ProjectRow] = {}
        self._list = SettingsCard()
        self._other = FormRow(
            Text("Leave a folder out"),
            Text("No checkpoints are taken of the projects in it. What a call names is still copied."),
            Button(Text("Choose…"), self._choose),
        )
        self.setLayout(column(self._list, SettingsCard(self._other)))
        self._soon = Delay(tasks, self._look)
        follow(self, core.undo.changed, self._look_soon)
        follow(self, core.config.changed, self._show)
        in_each_language(self, self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._look()

    def _look_soon(self) -> None:
        if self.isVisible():
            self._soon.start_within(_SECONDS_BETWEEN_LOOKS)

    def _look(self) -> None:
        self._tasks.start(self._measure(), "measure the projects' room")

    async def _measure(self) -> None:
        try:
            self._rooms = await self._core.undo.rooms()
        except Problem as problem:
            if isValid(self):
                self._other.banner.tell(problem.text)
        if isValid(self):
            self._show()

    def _show(self) -> None:
        rooms = {each.project: each for each in self._rooms if each.project}
        for folder in filter(None, self._core.config.settings.undo.left_out):
            rooms.setdefault(real := _real(folder), ProjectRoom(real, 0, []))
        if rooms.keys() != self.rows.keys():  # a change of size must not move a row under a click
            self.rows = {each: ProjectRow(self._core, self._tasks, each, self._look) for each in rooms}
            self._list.refill(*self.rows.values())
        self._list.setVisible(bool(rooms))
        for project, room in rooms.items():
            self.rows[project].display(room)

    def _choose(self) -> None:
        dialog = pick_file(self, Text("Leave a folder out"), self._leave_out)
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setOption(QFileDialog.Option.ShowDirsOnly)
        dialog.open()

    def _leave_out(self, folder: Path) -> None:
        with self._other.banner.catching():
            _cover(self._core, _real(str(folder)), False)


class ProjectRow(FormRow):
    def __init__(self, core: Core, tasks: Tasks, project: str, forgotten: Callable[[], object]) -> None:
        self._core, self._tasks, self._project, self._forgotten = core, tasks, project, forgotten
        self._name = shown(Path(project).name or project)
        self._size, self._note = Label(tone=Tone.MUTED), paragraph(tone=Tone.MUTED, scale=0.92)
        self.forget, self.switch = Button(Text("Forget…"), self._confirm), Toggle()
        super().__init__(self._name, shown(project), self._size, self.forget, self.switch, below=self._note)
        self.switch.edited.connect(self._switch)

    def display(self, room: ProjectRoom) -> None:
        settings = self._core.config.settings.undo
        causes = [_real(each) for each in settings.left_out if is_left_out(self._project, [each])]
        above = next((each for each in causes if each != self._project), None)
        self.switch.display(not causes)
        self.switch.setEnabled(settings.enabled and not above)
        self.switch.setAccessibleName(tr("Take checkpoints of {project}", project=self._name))
        self._size.say(size_of(room.size) if room.size else "")
        self.forget.setVisible(room.size > 0)
        note: Text | str = ""
        if above:
            note = Text("Left out, with all of {folder}.", folder=shown(above))
        elif causes:
            note = Text("Left out. Only what a call names is copied.")
        elif room.not_covered:
            named, others = room.not_covered[:_MOST_NAMED], len(room.not_covered) - _MOST_NAMED
            more = [tr("and {count} more", count=others)] if others > 0 else []
            note = Text("Not covered: {paths}", paths=", ".join((*map(shown, named), *more)))
        self._note.say(note)
        self._note.setVisible(bool(note))

    def _switch(self, on: bool) -> None:
        self.switch.display(not on)  # until the setting is saved
        with self.banner.catching():
            _cover(self._core, self._project, on)

    def _confirm(self) -> None:
        question = Text(
            "Forget the history of {project}? Nothing that has run there can then be undone. Its files stay.",
            project=self._name,
        )
        # The rows may be built anew while the question is open.
        confirm(self.window(), question, Text("Forget the history"), self._start_forgetting)

    def _start_forgetting(self) -> None:
        self._tasks.start(self._forget(), "forget a project's history")

    async def _forget(self) -> None:
        try:
            await self._core.undo.forget(self._project)
        except Problem as problem:
            if isValid(self):
                self.banner.tell(problem.text)
        self._forgotten()


def _cover(core: Core, project: str, on: bool) -> None:
    core.config.refresh()
    others = [each for each in core.config.settings.undo.left_out if _real(each) != project]
    core.config.update({"undo.leftOut": others if on else [*others, project]})


def _real(folder: str) -> str:
    return str(Path(folder).expanduser().resolve())
