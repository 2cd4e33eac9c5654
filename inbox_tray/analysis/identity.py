"""What makes two calls the same, so that one approval fits both."""

import hashlib
import json
import re
from dataclasses import dataclass
from typing import NamedTuple

from inbox_tray.agents import tools
from inbox_tray.analysis import shell
from inbox_tray.call import Call, Intent
from inbox_tray.disk.disk import Disk

_LONG_TEXT = 100_000
_canonical = json.JSONEncoder(sort_keys=True, check_circular=False).encode
# `cd ..` and `$PWD` go by the directory as it was spelled, and not by where its links lead.
_SEES_THE_SPELLING = re.compile(r"\b(?:cd|pushd)\b[^;&|\n]{0,200}\.\.|\bpwd\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class GrantScope:
    """The conditions under which a call was asked for. Its field names are stored."""

    cwd: str = ""
    """Empty where the directory makes no difference."""
    real_cwd: str = ""
    """With its links followed. Empty where the disk was not asked."""
    escalation: str = ""
    scripts: str | None = None
    """A digest of the scripts that it starts, or empty if it starts none. None where nobody looked."""

    def covers(self, retry: "GrantScope") -> bool:
        """Whether an approval that was given here is good for the retry."""
        same_scripts = self.scripts in (None, retry.scripts)
        return self._is_same_place(retry) and same_scripts and retry.escalation in ("", self.escalation)

    def is_same_request(self, other: "GrantScope") -> bool:
        """Whatever has become of its scripts."""
        return self._is_same_place(other) and self.escalation == other.escalation

    def _is_same_place(self, other: "GrantScope") -> bool:
        if self.real_cwd and other.real_cwd:
            return self.real_cwd == other.real_cwd
        return self.cwd in (other.cwd, other.real_cwd or other.cwd) or other.cwd == (
            self.real_cwd or self.cwd
        )


class Identity(NamedTuple):
    key: str
    """A digest of the agent, the root session, the tool and the arguments."""
    scope: GrantScope
    same_as: str = ""
    """What it shares with other wordings of the same delete or discard."""


def last_word(call: Call) -> str:
    """The letters of a command's last word, which no quoting, spacing or leading `cd` changes."""
    words = re.split(r"[\s&|;]", tools.command_text(call.args).strip()[-200:])
    return re.sub(r"\W", "", words[-1])[-20:]


def identify(call: Call, intent: Intent, disk: Disk, scripts: str | None = None) -> Identity:
    place, script = intent.place, intent.script
    arguments = {
        name: value for name, value in intent.significant_args.items() if name not in intent.defaults
    }
    cwd = place.cwd if intent.uses_cwd else ""
    if script and intent.script_arg:
        directory, arguments[intent.script_arg] = shell.spell(script)
        cwd = place.resolve(directory) if directory else cwd
    # Encoding a long text as JSON holds up every thread, and hashing it does not.
    long_texts = {
        name: hashlib.sha256(value.encode(errors="surrogatepass")).hexdigest()
        for name, value in arguments.items()
        if isinstance(value, str) and len(value) > _LONG_TEXT
    }
    words = [
        call.host,
        call.root_session_id,
        call.tool,
        {name: value for name, value in arguments.items() if name not in long_texts},
        long_texts,
        [change.path for change in intent.changes],
    ]
    real_cwd = ""
    if cwd and disk.is_known:
        line = arguments.get(intent.script_arg or "", script.text) if script else ""
        sees_spelling = len(line) > _LONG_TEXT or _SEES_THE_SPELLING.search(line)
        real_cwd = cwd if sees_spelling else disk.real(cwd)
    key = hashlib.sha256(_canonical(words).encode()).hexdigest()
    return Identity(key, GrantScope(cwd, real_cwd, intent.escalation, scripts))
