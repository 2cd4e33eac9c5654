"""Which calls wait for a person: the rules, and the gate's guard over itself.

`Policy.judge` is a pure function of an analysis, and knows no grants or peak hours. The inbox settles those
afterwards, in one synchronous step. `Assessor` has each call analysed and judged off the loop.
"""

from inbox_tray.policy.assessor import Assessor
from inbox_tray.policy.judge import Cause, Policy, Ruling

__all__ = ["Assessor", "Cause", "Policy", "Ruling"]
