"""What a rule's form knows of the inbox: the time, the sessions that it can offer, and the policy."""

from collections.abc import Sequence
from itertools import chain

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.core import Home
from inbox_tray.history.activity import Source
from inbox_tray.inbox import Requests, RuleAdvisor
from inbox_tray.support.text import one_line
from inbox_tray.ui.names import full_name, source_of


class Known:
    def __init__(
        self, requests: Requests, advisor: RuleAdvisor, home: Home, origin: Analysis | None = None
    ) -> None:
        self._requests, self._home = requests, home
        self.origin = origin
        """The call that the rule is made from."""
        self.now, self.policy = requests.now, advisor.policy
        self.recorded: Sequence[Source] = ()
        """The sessions of the activity record. It is read in a thread, so the form's owner sets them."""

    def sessions(self) -> dict[str, Source]:
        """By their ids, the latest first."""
        found: dict[str, Source] = {}
        for source in chain(self.recorded, map(source_of, reversed(list(self._requests.values())))):
            if source.session_id:
                found.setdefault(source.session_id, source)
        return found

    def name(self, source: Source) -> str:
        return one_line(full_name(self._home, source), 100)
