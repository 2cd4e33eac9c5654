"""The rules editor, and the form for one rule that Always allow also shows."""

from inbox_tray.ui.rules.form import RuleForm

__all__ = ["RuleForm"]
