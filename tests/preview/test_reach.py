"""Previews of the steps inside a script, and of the commands in a tool's arguments."""

import pytest

from tests.support.inbox import ask, at_once, tool_call


@pytest.fixture
def look(repo, inbox):
    def look(tool, **args):
        item = inbox.get(ask(inbox, tool_call(tool, args, cwd=str(repo.root))).id)
        found = at_once(inbox.requests.preview(item))
        return [str(finding.text) for finding in found.findings] + [diff.path for diff in found.diffs]

    repo.write("README", "Work\n")
    return look


def test_a_script(repo, look):
    repo.write("go.sh", "git reset --hard\nrm -r src\nexport PGHOST=db.example.com\ndropdb shop\n")
    repo.write("package.json", '{"name": "shop", "scripts": {"go": "sh go.sh && npm publish"}}')
    assert {
        "Uncommitted changes in 1 file would be lost.",
        "README",
        "It deletes 2 files (12 B).",
        "Host: db.example.com (from the dropdb command)",
        "Package: shop (from package.json)",
    } <= set(look("bash", command="npm run go"))


def test_a_variable_that_the_line_hands_to_a_script(repo, look):
    repo.write("go.sh", "dropdb shop\n")
    assert "Host: prod (from the dropdb command)" in look("bash", command="PGHOST=prod sh go.sh")


def test_a_tools_arguments(repo, look):
    assert look("mcp__git__git_reset", mode="hard") == [
        "Uncommitted changes in 1 file would be lost.",
        "README",
    ]
    assert "It deletes 2 files (12 B)." in look("mcp__files__delete_directory", path="src")
    assert "Namespace: shop (from the kubectl command)" in look(
        "mcp__k8s__kubectl", command="delete pod a -n shop"
    )
    repo.write("key.pem", "Old\n")
    assert look("mcp__files__write_file", path="key.pem", content="New\n") == ["key.pem"]
