"""Assess: a call -> its steps, what each would lose, and the rule that wins.

Assessing changes nothing and knows no grants or peak hours. The inbox settles those afterwards, in one
synchronous step. `Policy` does the work and may block on the disk. `Assessor` keeps that off the loop.
"""

from inbox_tray.policy.assessment import Cause, Policy, Ruling
from inbox_tray.policy.assessor import Assessor

__all__ = ["Assessor", "Cause", "Policy", "Ruling"]
