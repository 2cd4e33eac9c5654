"""A call that is only judged: which rule wins for each of its steps."""

import asyncio
import json
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QModelIndex, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QFileDialog, QLineEdit, QSizePolicy, QWidget

from inbox_tray.agents import tools
from inbox_tray.analysis.analyze import Analysis
from inbox_tray.call import Call, Decision
from inbox_tray.core import Home
from inbox_tray.inbox import RuleAdvisor
from inbox_tray.policy import Policy
from inbox_tray.policy.rules import StepResult
from inbox_tray.support.errors import Problem
from inbox_tray.support.language import tr
from inbox_tray.support.models import read_json
from inbox_tray.support.place import native
from inbox_tray.support.tasks import Tasks
from inbox_tray.support.text import Text, one_line, verbatim
from inbox_tray.ui.kit.banner import Banner
from inbox_tray.ui.kit.dialogs import pick_file
from inbox_tray.ui.kit.text import in_each_language, plain_tooltip
from inbox_tray.ui.kit.theme import GAP, TIGHT, Tone
from inbox_tray.ui.kit.widgets import Hairline, IconButton, column, row
from inbox_tray.ui.rules.fields import OneOf, TextBox, spell, unspell
from inbox_tray.ui.rules.rows import RowModel, RowView, RuleRow
from inbox_tray.ui.rules.wording import ACTION_TAGS, LONGEST_LINE, because, outcome, winner

_TYPING_PAUSE_MS = 60
_NO_SESSION = Call("", "", "", {})
_PROMPTS = {
    **dict.fromkeys(tools.SHELLS, Text("Type a command. It is never run.")),
    **dict.fromkeys(tools.FILE_TOOLS, Text("Type a file's path. Nothing is touched.")),
}
_VERDICTS = {Decision.PASS: Text("It passes."), Decision.DEFER: Text("It waits for you.")}


class TryIt(QWidget):
    rule_requested = Signal(str)

    def __init__(self, advisor: RuleAdvisor, home: Home, tasks: Tasks) -> None:
        super().__init__()
        self._advisor, self._home, self._tasks = advisor, home, tasks
        self._judging: asyncio.Task[None] | None = None
        self._draft: Policy | None = None
        self._session = _NO_SESSION
        self._recalled: Call | None = None
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._judge)

        self.text = TextBox(lines=True, most_lines=3)
        agents = {name: verbatim(agent.label) for name, agent in home.hosts.agents.items()}
        self.agent = OneOf(Text("Agent that makes the call"), agents)
        self.agent.box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.tool = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.tool.addItems(tools.USUAL)
        self.folder = QLineEdit("~/project")
        self.browse = IconButton("folder", Text("Choose a folder"), self._browse)
        self.verdict = Banner(closable=False, rounded=False)
        self.steps = RowView(RowModel(_step_row), Text("Steps of the call"))
        where = row(self.agent, self.tool, self.folder, self.browse, gap=TIGHT)
        where.setStretchFactor(self.folder, 1)
        inputs = column(self.text, where, gap=TIGHT, margin=GAP)
        self.steps.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(column(inputs, Hairline(), self.verdict, self.steps, gap=0))

        for edited in (
            self.text.textChanged,
            self.agent.edited,
            self.tool.editTextChanged,
            self.folder.textChanged,
        ):
            edited.connect(self._edited)
        self.steps.activated.connect(self._show_rule)
        in_each_language(self, self._refresh)

    def judge_by(self, draft: Policy | None) -> None:
        """With no draft, the saved rules judge."""
        self._draft = draft
        self._pause.start()

    def recall(self, analysis: Analysis) -> None:
        """Show a call that an agent made. It is judged as it was recorded, until the person edits it."""
        call, intent = analysis.call, analysis.intent
        self.text.setPlainText(
            spell(intent.script.text if intent.script else json.dumps(call.args, ensure_ascii=False))
        )
        self.agent.put(call.host)
        self.tool.setEditText(call.tool)
        self.folder.setText(native(intent.place.cwd))
        self._session = self._recalled = call
        self._judge()

    def _edited(self) -> None:
        self._recalled = None
        if not self.text.text():
            self._session = _NO_SESSION
        self._refresh()

    def _judge(self) -> None:
        if self._judging:
            self._judging.cancel()
        try:
            call = self._recalled or self._typed()
        except Problem as problem:
            self.verdict.tell(problem.text)
        else:
            if call:
                self._judging = self._tasks.start(self._assess(call), "try a call")
                return
            self.verdict.hide()
        self.steps.fill({})

    async def _assess(self, call: Call) -> None:
        ruling = await self._advisor.dry_run(call, self._draft)
        self.steps.fill(dict(enumerate(ruling.rules_result.step_results)))
        text, tone = because(ruling), ACTION_TAGS[outcome(ruling)].tone
        if verdict := _VERDICTS.get(ruling.decision):
            text = Text("{verdict} {because}", verdict=verdict, because=text)
        if self._draft:
            text = Text("Once your edit is saved: {verdict}", verdict=text)
        self.verdict.tell(one_line(tr(text), LONGEST_LINE), tone, "clock" if tone is Tone.AMBER else "")

    def _typed(self) -> Call | None:
        text, tool = unspell(self.text.text()), self._common_tool()
        if not text.strip():
            return None
        is_json = tool in ("", *tools.FILE_TOOLS) and text.lstrip().startswith("{")
        args: dict[str, Any] = read_json(text) if is_json else {tools.MAIN_ARGUMENT.get(tool, "input"): text}
        return replace(self._blank(), args=args)

    def _blank(self) -> Call:
        folder = self.folder.text().strip().strip('"')
        if folder[:2] in ("~", "~/", "~\\"):
            folder = str(self._home.paths.user_home) + folder[1:]
        session = self._session
        # A recalled call may have run in a folder below its project.
        project = session.project_dir if folder.startswith(session.project_dir) else ""
        tool = self.tool.currentText().strip()
        return replace(
            session,
            host=self.agent.value(),
            tool=tool,
            args={},
            cwd=folder,
            project_dir=project,
            escalation="",
        )

    def _common_tool(self) -> str:
        """The tool's common name, if it is one that plain text can be typed for."""
        call = self._blank()
        names = self._home.hosts.find(call.host).read(call).names
        return next((name for name in names[:2] if name in tools.MAIN_ARGUMENT), "")

    def _browse(self) -> None:
        dialog = pick_file(self, Text("Choose a folder"), lambda path: self.folder.setText(str(path)))
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setDirectory(self._blank().cwd)
        dialog.open()

    def _show_rule(self, index: QModelIndex) -> None:
        if rule := self.steps.rows.entries[index.row()].rule:
            self.rule_requested.emit(rule.id)

    def _refresh(self) -> None:
        prompt = _PROMPTS.get(self._common_tool(), Text("Type the arguments, as text or as JSON."))
        self.text.setPlaceholderText(tr(prompt))
        self.text.setAccessibleName(tr("Call to try"))
        for control, name in ((self.tool, tr("Tool that is called")), (self.folder, tr("Folder it runs in"))):
            control.setAccessibleName(name)
            control.setToolTip(plain_tooltip(name))
        self.folder.setPlaceholderText(self.folder.accessibleName())
        self._pause.start()


def _step_row(step_result: StepResult) -> RuleRow:
    return RuleRow(
        one_line(step_result.step.text, LONGEST_LINE),
        winner(step_result),
        ACTION_TAGS[step_result.action],
        mono=True,
    )
