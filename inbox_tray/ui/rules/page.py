"""What the rules page does when the person asks, or when the rules change elsewhere."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog

from inbox_tray.core import Core
from inbox_tray.policy.rules import export_rules
from inbox_tray.settings.rules import Action, Match, Rule, new_rule_id, restore_factory
from inbox_tray.support.files import write_json_file
from inbox_tray.support.language import tr
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text, counted
from inbox_tray.ui.kit.dialogs import confirm_discarding, pick_rule_file
from inbox_tray.ui.kit.theme import Tone
from inbox_tray.ui.rules.edits import Edits, Rules, moved, switched, without
from inbox_tray.ui.rules.import_dialog import ImportDialog
from inbox_tray.ui.rules.panes import HOW_RULES_WORK, Panes
from inbox_tray.ui.rules.wording import fits_search, title

_TYPING_PAUSE_MS = 120


class RulesPage(Panes):
    def __init__(self, core: Core, tasks: Tasks) -> None:
        super().__init__(core, tasks)
        self._advisor, self._config, self._home = core.advisor, core.config, core.home
        self._edits = Edits(core.config)
        self._listing = False
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._preview)

        bar, editor = self.toolbar, self.editor
        for button, act in (
            (bar.new, self._add),
            (bar.copy, self._copy),
            (bar.delete, self._delete),
            (bar.up, lambda: self._move_by(-1)),
            (bar.down, lambda: self._move_by(1)),
            (bar.undo, self._undo),
            (bar.import_, self._import),
            (bar.export, self._pick_export),
            (bar.restore, self._restore),
            (editor.save_button, self._save),
            (editor.keep_both, self._keep_both),
        ):
            button.clicked.connect(act)
        self.model.switched.connect(self._switch)
        self.model.dropped.connect(self._move)
        self.list.selectionModel().currentChanged.connect(self._open_current)
        self.list.activated.connect(lambda: editor.form and editor.form.setFocus())
        self.search.textChanged.connect(self._list)
        self.try_it.rule_requested.connect(self._select)
        editor.changed.connect(self._list)
        core.config.changed.connect(self._follow)

    def confirm_leaving(self, leave: Callable[[], object]) -> None:
        """Asks whether the drafts may be lost."""

        def discard() -> None:
            for rule_id in self.editor.drafts():
                self.editor.discard(rule_id)
            leave()

        drafts = self.editor.drafts()
        self._select(drafts[0])
        question = counted(len(drafts), "1 rule has unsaved changes.", "{count} rules have unsaved changes.")
        confirm_discarding(self, question, discard)

    def showEvent(self, event: QShowEvent) -> None:
        self.status.say(HOW_RULES_WORK, Tone.MUTED)
        self._follow()

    # Showing

    def _follow(self) -> None:
        if self.isVisible():
            self.editor.follow(self._config.settings.rules)
            self._list()

    def _list(self) -> None:
        """A rule that goes hands the selection to its neighbour. A draft is listed whatever the search."""
        editor, words, row = (
            self.editor,
            self.search.text().casefold().split(),
            self.list.currentIndex().row(),
        )
        rules = editor.with_all_drafts(self._config.settings.rules)
        self.list.when_empty = Text("No rule fits the search.") if rules else Text("There are no rules.")
        self._listing = True
        self.list.fill(
            {rule.id: rule for rule in rules if editor.is_draft(rule.id) or fits_search(rule, words)}
        )
        if not self.list.current():
            self.list.setCurrentIndex(self.model.index(max(0, min(row, self.model.rowCount() - 1))))
        self._listing = False
        self._open_current()

    def _open_current(self) -> None:
        if self._listing:
            return
        rule, row, bar = self.list.current(), self.list.currentIndex().row(), self.toolbar
        self.editor.open(rule)
        movable = rule is not None and rule.id not in self.editor.new
        bar.copy.setEnabled(bool(self.editor.form and self.editor.form.rule()))
        bar.delete.setEnabled(rule is not None)
        bar.up.setEnabled(movable and row > 0)
        bar.down.setEnabled(movable and row < self.model.rowCount() - 1)
        bar.undo.setEnabled(self._edits.can_undo)
        self._pause.start()

    def _preview(self) -> None:
        rules = self.editor.with_draft(self._config.settings.rules)
        draft = self._advisor.policy(rules) if self.editor.draft() else None
        self.try_it.judge_by(draft)
        self.past.compare_with(draft)

    def _select(self, rule_id: str) -> None:
        if rule_id not in self.model.keys:
            self.search.clear()
        self.list.select(rule_id)

    def _report(self, done: Text) -> None:
        self.status.say(done, Tone.TEXT)
        self._open_current()

    # Changing

    def _apply(self, change: Callable[[Rules], Rules], done: Text, subject: str = "") -> None:
        with self.problem.catching():
            self._report(done if self._edits.apply(change, subject) else Text("Nothing needed changing."))

    def _add(self) -> None:
        self._begin(Rule(action=Action.DEFER, match=Match()))
        if form := self.editor.form:
            form.add_condition("contains")
            form.setFocus()

    def _copy(self) -> None:
        rule = self.list.current()
        wording = {
            "name": tr("{name} (copy)", name=rule.label),
            "reason": rule.reason and tr(rule.explanation),
        }
        self._begin(rule.model_copy(update={"id": new_rule_id()} | wording), after=rule.id)

    def _begin(self, rule: Rule, after: str = "") -> None:
        self.editor.begin(rule, after)
        self._list()
        self._select(rule.id)
        if form := self.editor.form:
            form.setFocus()

    def _keep_both(self) -> None:
        original = self.list.current().id
        self._copy()
        self.editor.discard(original)

    def _save(self) -> None:
        editor, known = self.editor, set(self.editor.clashes)
        self._config.refresh()
        if (rule := editor.draft()) and rule.id not in editor.clashes - known:
            self._apply(editor.with_draft, Text("Saved “{rule}”.", rule=title(rule)), rule.id)

    def _delete(self) -> None:
        rule = self.list.current()

        def delete() -> None:
            is_saved = rule.id not in self.editor.new
            self.editor.discard(rule.id)
            if is_saved:
                done = Text("Deleted “{rule}”. Undo brings it back.", rule=title(rule))
                self._apply(lambda rules: without(rules, rule.id), done, rule.id)

        if self.editor.is_draft(rule.id):
            confirm_discarding(self, Text("Delete this rule, with the changes that are not saved?"), delete)
        else:
            delete()

    def _switch(self, rule: Rule, on: bool) -> None:
        name = title(rule)
        done = Text("“{rule}” is on.", rule=name) if on else Text("“{rule}” is off.", rule=name)
        self._apply(lambda rules: switched(rules, rule.id, on), done, rule.id)
        self.list.select(rule.id)

    def _move_by(self, rows: int) -> None:
        self._move(self.list.current().id, self.list.currentIndex().row() + (rows if rows < 0 else rows + 1))

    def _move(self, rule_id: str, row: int) -> None:
        """To just above a row. A search may hide the rules between, and a draft has no place yet."""
        below = rule_id in self.model.keys[:row]
        passed = reversed(self.model.entries[:row]) if below else iter(self.model.entries[row:])
        if target := next((rule.id for rule in passed if rule.id not in self.editor.new), None):
            self._apply(
                lambda rules: moved(rules, rule_id, target, below=below), Text("Rule moved."), rule_id
            )
            self.list.select(rule_id)

    def _restore(self) -> None:
        self._apply(restore_factory, Text("The factory rules are restored. Your own are as they were."))

    def _undo(self) -> None:
        with self.problem.catching():
            if subject := self._edits.undo():
                self._select(subject)
            self.status.say(Text("The last change is undone."), Tone.TEXT)
        self._open_current()

    def _import(self) -> None:
        dialog = ImportDialog(self, self._config, self._edits)
        dialog.accepted.connect(self._report_import)
        dialog.open()

    def _report_import(self) -> None:
        count = len(self._config.settings.rules)
        self._report(
            counted(count, "Imported. There is now 1 rule.", "Imported. There are now {count} rules.")
        )

    def _pick_export(self) -> None:
        dialog = pick_rule_file(self, Text("Export rules"), self._export)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("json")
        dialog.selectFile(str(self._home.paths.user_home / "inbox-tray-rules.json"))
        dialog.open()

    def _export(self, path: Path) -> None:
        with self.problem.catching():
            write_json_file(path, export_rules(self._config.settings.rules))
            self._report(Text("The saved rules are exported to {name}.", name=path.name))
