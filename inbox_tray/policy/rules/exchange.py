"""Rule files."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any, Literal

from inbox_tray.settings.rules import Rule, merge, parse_rules
from inbox_tray.support.errors import Problem
from inbox_tray.support.models import read_json
from inbox_tray.support.text import Text, one_line

FORMAT = 1

ImportMode = Literal["merge", "replace"]


def export_rules(rules: Sequence[Rule]) -> dict[str, Any]:
    return {"format": FORMAT, "rules": [rule.model_dump(mode="json") for rule in rules]}


def import_rules(rules: Sequence[Rule], source: object, mode: ImportMode) -> tuple[Rule, ...]:
    """The list after an import. `source` is a rule file or a bare list: bytes, text or parsed JSON."""
    data = read_json(source) if isinstance(source, bytes | str) else source
    if isinstance(data, dict):
        _check_format(data.get("format"))
        # PowerShell's ConvertTo-Json turns a list of one into its only element.
        data = [data] if "action" in data else data.get("rules")
    if not isinstance(data, list):
        raise Problem(Text('This is not a rule file. It needs a list named "rules".'))
    incoming = parse_rules([_with_id(entry) for entry in data])
    return incoming if mode == "replace" else merge(rules, incoming)


def _check_format(stated: object) -> None:
    if stated in (None, FORMAT, str(FORMAT)):
        return
    found = one_line(str(stated), 20)
    if found.isdecimal() and int(found) > FORMAT:
        raise Problem(Text("This rule file has format {found}. Update Inbox Tray to read it.", found=found))
    raise Problem(Text('“{found}” is not a format of rule files. Set "format" to 1.', found=found))


def _with_id(entry: object) -> object:
    """Name a rule by its content, so that importing a file twice adds nothing."""
    if not isinstance(entry, dict) or entry.get("id"):
        return entry
    digest = hashlib.sha256(json.dumps(entry, sort_keys=True).encode()).hexdigest()
    return entry | {"id": f"rule-{digest[:8]}"}
