"""What holds for any command, through the whole gate. The examples are the same in every run."""

import cProfile
import shlex

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from inbox_tray.analysis.shell import read
from inbox_tray.call import Script
from inbox_tray.disk.disk import Disk
from tests.shell.helpers import POSIX, effects_of
from tests.shell.score import CORPUS, cases, decision

# A dry run changes nothing, so one inbox serves all the examples of a test.
seeded = settings(max_examples=500, suppress_health_check=list(HealthCheck))


def risky(tool):
    found = (case for path in CORPUS for case in cases(path))
    return st.sampled_from([case.command for case in found if (case.expected, case.tool) == ("defer", tool)])


def powershell_quote(text):
    return "'" + text.replace("'", "''") + "'"


# Each takes any script, whole in {} or as one word in {word}, and runs it in the same directory.
BASH_FRAMES = [
    *("ls && {}", "false || {}", "{}\nls", "ls; {}", "# a\n{}", "sleep 1 & {}", "( {}\n)"),
    *("if true; then {}\nfi", "for i in 1; do {}\ndone", "while true; do {}\ndone", "f() {{ {}\n}}; f"),
    *("{{ {}\n}} 2>&1 | cat", "echo $( {}\n)", "cat <( {}\n)", "eval {word}", "trap {word} EXIT"),
    *("sh -c {word}", "echo {word} | bash", "bash <<< {word}", "uv run bash -c {word}", "npx -c {word}"),
    *("sudo -u app bash -lc {word}", "env A=1 nice timeout 5 sh -c {word}", "xargs sh -c {word}"),
    r"find . -maxdepth 0 -exec sh -c {word} \;",
]
POWERSHELL_FRAMES = [
    *("ls; {}", "{}\nls", "ls && {}", "& {{ {}\n}}", "if ($a) {{ {}\n}}", "try {{ {}\n}} catch {{}}"),
    *("1..2 | % {{ {}\n}}", "$x = $({}\n)", "iex {word}", "pwsh -NoProfile -Command {word}"),
]
SHELLS = {"bash": (BASH_FRAMES, shlex.quote), "pwsh": (POWERSHELL_FRAMES, powershell_quote)}
RISKY = {tool: risky(tool) for tool in SHELLS}


@pytest.mark.parametrize("tool", SHELLS)
@seeded
@given(data=st.data())
def test_wrapping_or_chaining_a_risky_command_never_makes_it_pass(inbox, unhurried, tool, data):
    (frames, quote), command = SHELLS[tool], data.draw(RISKY[tool])
    for frame in data.draw(st.lists(st.sampled_from(frames), min_size=1, max_size=3)):
        command = frame.format(command, word=quote(command))
    assert decision(inbox, command, tool) == "defer"


@pytest.mark.parametrize("tool", SHELLS)
@seeded
@given(data=st.data())
def test_quoting_it_for_echo_always_passes(inbox, unhurried, tool, data):
    (frames, quote), command = SHELLS[tool], data.draw(RISKY[tool])
    for frame in data.draw(st.lists(st.sampled_from(frames), max_size=2)):
        command = frame.format(command, word=quote(command))
    assert decision(inbox, f"echo {quote(command)}", tool) == "pass"


PLAIN_WORDS = (
    "rm -r git push -f cd /etc .. touch echo cat sh -c sudo curl HEAD~1 a=b 2 *.o '' 'a;b' \"a\" a'b' 2>&1 in"
)


@seeded
@given(st.lists(st.sampled_from([*PLAIN_WORDS.split(), "'rm -r a'", "&&", "||", "|", ";"]), max_size=8))
def test_a_plain_line_reads_the_same_with_the_grammar(unhurried, words):
    line = " ".join(["ls &&", *words])
    quick, full = (
        read(Script(line + end, "bash"), Disk(POSIX, None))[0] for end in ("", " # for the grammar")
    )
    assert quick == full or any(step.unparsed for step in quick)


PIECES = [
    *"'\"`\\$(){}[]<>|&;#@%^~*=,./-!:a1é\x00\ufffd \n\t",
    *("\r\n", "$(", "${", "$((", "$x", "<<E\n", "\nE\n", "<<<", "2>&1", "@'\n", "\n'@", "--", "{a,b}"),
    *("rm ", "-r ", "sh -c ", "eval ", "sudo ", "xargs ", "find ", "-exec ", "cd ", "git ", "cp ", "printf "),
    *("x=", "if ", "for ", "do ", "done", "case ", "cmd /c ", "iex ", "python -c ", "psql -c ", "curl "),
    *("> a", "ssh ", "execSync(", "rm(", "open(", "system(", "[IO.File]::", ".Delete(", "kill ", "%x%"),
    *("pwsh -enc ", "#!"),
]
TOOLS = ["bash", "pwsh", "cmd", "run_code"]
scraps = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


MOST_CALLS = 1_500_000


def assert_answers_quickly(inbox, command, tool):
    """It counts function calls, so that the result is the same on any machine."""
    decision(inbox, "ls", "bash")  # loads the catalogue
    profile = cProfile.Profile()
    assert profile.runcall(decision, inbox, command, tool) in ("pass", "defer")
    assert sum(entry.callcount for entry in profile.getstats()) < MOST_CALLS


@pytest.mark.parametrize("tool", TOOLS)
@seeded
@given(scraps | st.text())
def test_no_input_crashes_the_gate(inbox, tool, command):
    assert_answers_quickly(inbox, command, tool)


@pytest.mark.parametrize("tool", TOOLS)
@settings(seeded, max_examples=100)
@given(scraps, scraps, scraps, st.sampled_from([400, 4000, 20_000, 60_000, 900_000]))
def test_no_long_input_stalls_the_gate(inbox, tool, start, middle, end, size):
    assert_answers_quickly(inbox, start + middle * (size // (len(middle) or 1)) + end, tool)


SLOW = {
    "heredoc line full of variables": "cat <<E\n" + "$x " * 7000 + "\nE",
    "pipeline that dangles": "a | " * 5000,
    "many commands": "ls -l a; " * 11_000,
    "deep substitutions": "$(" * 3000 + ")" * 3000,
    "deep wrappers": "sudo " * 1500 + "ls",
    "variable that doubles": "x=aa; " + "x=$x$x; " * 60,
    "many braces": "rm " + "{a,b}" * 40,
    "longest request": "a" * 16_000_000,
}


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize("name", SLOW)
def test_slow_input_is_answered_quickly(inbox, name, tool):
    assert_answers_quickly(inbox, SLOW[name], tool)


@pytest.mark.parametrize("name", SLOW)
def test_slow_input_hides_nothing(inbox, name):
    assert decision(inbox, SLOW[name] + "\nrm -r a") == "defer"


def test_a_large_heredoc_is_still_read(unhurried):
    assert effects_of("cat > a <<'E'\n" + "rm -r $x\n" * 20_000 + "E") == {"writes-inside"}
