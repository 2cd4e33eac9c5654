"""Rules for the source that the linters cannot state."""

import ast
from pathlib import Path

import inbox_tray


def test_nothing_runs_a_nested_event_loop():
    """Inside a task, these calls stall every other task for good."""
    found = [
        f"{path.name}:{node.lineno}"
        for path in Path(inbox_tray.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Attribute)
        and node.attr in ("exec", "exec_", "processEvents", "getOpenFileName", "getSaveFileName")
    ]
    assert found == []
