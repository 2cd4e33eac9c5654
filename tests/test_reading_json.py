"""JSON as people save and type it."""

import pytest

from inbox_tray.support.errors import Problem
from inbox_tray.support.models import read_json


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" \r\n", "it is empty"),
        ('{\r\n  "名字": 1, // why\r\n  "b": 2\r\n}', "line 2 has a comment"),
        ('```json\n{"a": 1}\n```', "line 1 is a Markdown fence"),
        ('{"名字": “规则”}', "line 1 has “"),
        ('{"a": 1，\n"b": 2}', "line 1 has ，"),
        ("{'a': 1}", "line 1 has '"),
        ('{"a": 1,}', "trailing comma"),
        ('{"a": "https://x\n', "line 2"),
    ],
)
def test_a_slip_is_named(typed, cause):
    with pytest.raises(Problem, match=cause):
        read_json(typed.encode())
