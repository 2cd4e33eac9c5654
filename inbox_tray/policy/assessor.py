"""Assesses calls for the event loop, which must never wait for a disk or for a very large call."""

import logging
from collections.abc import Sequence
from functools import partial

from inbox_tray.agents import Hosts
from inbox_tray.analysis.file_history import FileHistory
from inbox_tray.call import Call
from inbox_tray.policy.judge import Policy, Ruling, look_deadline
from inbox_tray.policy.self_protection import SelfProtection
from inbox_tray.settings import Settings
from inbox_tray.settings.rules import Rule
from inbox_tray.support.paths import Paths
from inbox_tray.support.workers import Deadline, OutOfTime, Workers

log = logging.getLogger(__name__)

# In characters. Each value in the arguments costs about as much as `_VALUE` of them.
_LARGE = 20_000
_VALUE = 20


class Assessor:
    def __init__(self, paths: Paths, hosts: Hosts, settings: Settings) -> None:
        self.workers = Workers()
        self._paths, self._hosts, self._port = paths, hosts, 0
        self._connections = hosts.connections_stamp()
        self._self_protection = SelfProtection(paths, hosts)
        self.history = FileHistory(paths.file_history)
        self.policy = Policy(settings, hosts, self._self_protection, self.history)

    def follow(self, settings: Settings) -> None:
        self.policy = Policy(settings, self._hosts, self._self_protection, self.history)

    def guard_port(self, port: int) -> None:
        self._port = port
        self._renew_self_protection()

    def follow_connections(self) -> None:
        """`connect` runs in a process of its own, and may name a folder that this one has not heard of."""
        if (stamp := self._hosts.connections_stamp()) != self._connections:
            self._connections = stamp
            self._renew_self_protection()

    def with_rules(self, rules: Sequence[Rule]) -> Policy:
        """The policy in force, with these rules in place of its own."""
        settings = self.policy.settings.model_copy(update={"rules": tuple(rules)})
        return Policy(settings, self._hosts, self._self_protection, self.history)

    async def assess(
        self, policy: Policy, call: Call, *, prompting: bool = False, identified: bool = False
    ) -> Ruling:
        """It never raises."""
        is_large = is_large_call(call)
        # A large call is slow without any disk, and is no more suspect for that.
        deadline = Deadline(10) if is_large else look_deadline()
        work = partial(policy.assess, call, deadline, prompting=prompting, identified=identified)
        try:
            return await self.workers.in_thread((call.host, call.session_id), work, deadline)
        except (TimeoutError, OutOfTime):
            log.warning("A call in %s could not be assessed in time", call.cwd)
            return policy.assess_unread(call, parse=not is_large, timed_out=True)
        except Exception:
            log.exception("A call could not be assessed")
            return policy.assess_unread(call, parse=not is_large, timed_out=False)

    def _renew_self_protection(self) -> None:
        self._self_protection = SelfProtection(self._paths, self._hosts, self._port)
        self.follow(self.policy.settings)


def is_large_call(call: Call) -> bool:
    """It stops counting at the limit, so the answer is quick for any call."""
    size, values = 0, list[object]([call.args])
    while values and size <= _LARGE:
        value = values.pop()
        if isinstance(value, str):
            size += len(value)
        elif isinstance(value, dict | list):
            size += _VALUE * len(value)
            if size <= _LARGE:
                values += value.values() if isinstance(value, dict) else value
    return size > _LARGE
