"""The ordered list that says which calls wait for a person.

`steps` splits a call into the things it does. `Rulebook.judge` gives each step the first rule that matches
it, and the call the strictest of their results. Nothing here keeps state or touches a file of the user's.
"""

from inbox_tray.policy.rules.always import draft_rule
from inbox_tray.policy.rules.exchange import export_rules, import_rules
from inbox_tray.policy.rules.judge import Rulebook, RulesResult, StepResult

__all__ = ["Rulebook", "RulesResult", "StepResult", "draft_rule", "export_rules", "import_rules"]
