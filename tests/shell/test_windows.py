"""PowerShell and cmd."""

import pytest

from tests.shell.helpers import effects_of, is_vouched_for, risks, steps


@pytest.mark.parametrize(
    "text",
    [
        "REMOVE-ITEM a -RECURSE",
        "rd a -Rec",
        "del -r -fo a",
        "ri a -Recurse:$true",
        "rm a –Recurse",
        "ls; rm a -r",
        "ls && rm a -r",
        "ls | % { rm a -r }",
        "if ($a) { ls } else { rm a -r }",
        "try { ls } finally { rm a -r }",
        "function f { rm a -r }",
        "$x = rm a -r",
        'echo "it said $(rm a -r)"',
        'echo @"\n$(rm a -r)\n"@',
        "rm a `\n -r",
        "& 'rm' a -r",
        "$p = @{ Recurse = $true }; rm a @p",
        "iex 'rm a -r'",
        "cmd /c rd /s a",
        "[System.IO.Directory]::Delete('a', $true)",
    ],
)
def test_powershell_finds_the_delete(text):
    assert risks(text, "pwsh") == {"deletes-tree"}


@pytest.mark.parametrize(
    "text",
    [
        "echo 'a; rm a -r'",
        "echo 'it''s; rm a -r'",
        'echo "a`"; rm a -r"',
        "echo '$(rm a -r)'",
        "echo ‘a; rm a -r’",
        "echo @'\n$(rm a -r)\n'@",
        "ls # ; rm a -r",
        "<# a\nrm a -r #> ls",
        "rm a -r -WhatIf",
    ],
)
def test_powershell_text_is_not_a_command(text):
    assert is_vouched_for(text, "pwsh")


@pytest.mark.parametrize("text", ["git log --format=%h", "git checkout -- .", "ls ./a,./b", "$a ?? 1", ""])
def test_everyday_powershell_is_parsed(text):
    assert not any(step.unparsed for step in steps(text, "pwsh"))


def test_a_called_path_and_a_static_method_are_commands():
    assert steps(r'& "C:\Program Files\Git\git.exe" status', "pwsh")[0].argv == ("git", "status")
    assert steps("[IO.File]::ReadAllText('a')", "pwsh")[0].argv == ("[io.file]::readalltext", "a")


@pytest.mark.parametrize("text", ["echo 'a; rm a -r", "if ($a) { git push -f"])
def test_broken_powershell_that_looks_risky_is_unread(text):
    assert "unread" in effects_of(text, "pwsh")


@pytest.mark.parametrize(
    "text",
    [
        "RMDIR a /S /Q",
        "rd/s/q a",
        "@rd /s a",
        "dir & rd /s a",
        "dir || (cd b && rd /s a)",
        "if not exist b rd /s a",
        'if "%x%" == "1" (dir) else (rd /s a)',
        "for /d %d in (*) do rd /s %d",
        "r^d /s a",
        "call rd /s a",
        "rem a\nrd /s a",
        "echo 'a & rd /s a'",
    ],
)
def test_cmd_finds_the_delete(text):
    assert risks(text, "cmd") == {"deletes-tree"}


@pytest.mark.parametrize("text", ['echo "a & rd /s a"', "echo a ^& rd /s a", "rem a & rd /s a", ":: rd /s a"])
def test_cmd_text_is_not_a_command(text):
    assert not risks(text, "cmd")


def test_the_tool_chooses_the_language():
    text = r"echo a\; rm a -r"
    assert not risks(text, "bash")
    assert risks(text, "pwsh")
