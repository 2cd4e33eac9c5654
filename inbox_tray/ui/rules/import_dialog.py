"""Rules from a file or the clipboard. It says what would change before anything does."""

import json
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QFileDialog, QPlainTextEdit, QRadioButton, QWidget

from inbox_tray.policy.rules import import_rules
from inbox_tray.settings.config import Config
from inbox_tray.settings.rules import parse_rules
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import cannot_read, format_json, read_json_file
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text, is_hidden
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.dialogs import pick_rule_file, with_cancel
from inbox_tray.ui.kit.text import in_each_language
from inbox_tray.ui.kit.theme import GAP, MARGIN, TIGHT, Tone, font
from inbox_tray.ui.kit.widgets import Button, Label, column, row
from inbox_tray.ui.rules.edits import Edits, Rules

_TYPING_PAUSE_MS = 200


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, config: Config, edits: Edits) -> None:
        super().__init__(parent)
        self._config, self._edits = config, edits
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._foresee)

        self.file_button = Button(Text("Choose a file…"), self._pick, icon_name="file")
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setFont(font(mono=True))
        self.merge, self.replace = QRadioButton(), QRadioButton()
        self.merge.setChecked(True)
        self.outcome = Banner(closable=False)
        self.import_button = Button(Text("Import rules"), self._import)
        self.import_button.setEnabled(False)
        buttons = with_cancel(self, self.import_button)
        source = row(
            ask := Label(Text("Paste rules below, or take them from a file."), wrap=True), self.file_button
        )
        source.setStretchFactor(ask, 1)
        modes = column(self.merge, self.replace, gap=TIGHT)
        self.setLayout(
            column(source, self.text, modes, self.outcome, buttons, gap=GAP + TIGHT, margin=MARGIN)
        )
        self.import_button.setDefault(True)
        self.text.setFocus()
        self.resize(36 * self.fontMetrics().height(), 28 * self.fontMetrics().height())

        self.text.textChanged.connect(self._edited)
        self.replace.toggled.connect(self._foresee)
        in_each_language(self, self._word)

    def _imported(self, rules: Rules) -> Rules:
        # `toPlainText` would turn a no-break space into a plain one.
        text = self.text.document().toRawText().replace("\u2029", "\n")
        return parse_rules(import_rules(rules, text, "replace" if self.replace.isChecked() else "merge"))

    def _edited(self) -> None:
        self.import_button.setEnabled(not self.text.document().isEmpty())
        self._pause.start()

    def _foresee(self) -> None:
        with self.outcome.catching():
            if self.text.document().isEmpty():
                return
            rules = self._config.settings.rules
            old, new = ({rule.id: rule for rule in each} for each in (rules, self._imported(rules)))
            removed = len(old.keys() - new.keys())
            text = Text(
                "Rules to add: {added}. To change: {changed}. To remove: {removed}.",
                added=len(new.keys() - old.keys()),
                changed=sum(old[key] != new[key] for key in old.keys() & new.keys()),
                removed=removed,
            )
            self.outcome.tell(text, Tone.AMBER if removed else Tone.MUTED)

    def _import(self) -> None:
        self._pause.stop()
        with self.outcome.catching():
            self._edits.apply(self._imported)
            self.accept()

    def _pick(self) -> None:
        dialog = pick_rule_file(self, Text("Import rules"), self._read)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def _read(self, path: Path) -> None:
        self._pause.stop()
        with self.outcome.catching():
            data = read_json_file(path)
            try:
                import_rules((), data, "replace")
            except Problem as problem:
                raise cannot_read(path, problem.text) from None
            text = format_json(data)
            escapes = {ord(each): json.dumps(each).strip('"') for each in set(text) if is_hidden(each)}
            self.text.setPlainText(text.translate(escapes))

    def _word(self) -> None:
        self.setWindowTitle(tr("Import rules"))
        self.text.setAccessibleName(tr("Rules to import"))
        self.text.setPlaceholderText(
            '[{"id": "no-prod", "action": "deny", "match": {"contains": "prod.db"}}]'
        )
        self.merge.setText(tr("Merge: a rule with the same id is replaced"))
        self.replace.setText(tr("Replace all my rules, the factory rules too"))
