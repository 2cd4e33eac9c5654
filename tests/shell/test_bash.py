"""Which commands a bash line runs, and which of its words are only text."""

import pytest

from tests.shell.helpers import effects_of, is_vouched_for, risks, steps


def argvs(text):
    return [step.argv for step in steps(text) if step.argv]


@pytest.mark.parametrize(
    "text",
    [
        "ls; rm -r a",
        "ls && pwd || rm -r a",
        "ls | rm -r a",
        "ls |& rm -r a",
        "sleep 1 & rm -r a",
        "ls\r\nrm -r a",
        "for x in 1 2; do rm -r a; done",
        "for ((i = 0; i < 2; i++)); do rm -r a; done",
        "while rm -r a; do :; done",
        "if ls; then :; elif pwd; then :; else rm -r a; fi",
        "case $x in y) rm -r a ;; esac",
        "(rm -r a)",
        "{ rm -r a; } > log",
        "f() { rm -r a; }",
        "echo $(echo $(rm -r a))",
        'echo "it said `rm -r a`"',
        "cat <(rm -r a)",
        "ls > >(rm -r a)",
        "ls > $(rm -r a)",
        "x=$(rm -r a) ls",
        "export x=$(rm -r a)",
        "x=(1 $(rm -r a))",
        "[[ -n $(rm -r a) ]]",
        "echo $(( $(rm -r a) + 1 ))",
        "for x in $(rm -r a); do :; done",
        "trap 'rm -r a' EXIT",
        "bash <<'E'\nrm -r a\nE",
        "cat <<'E' | sh\nrm -r a\nE",
        "sh <<< 'rm -r a'",
        "cat > x.sh <<'E'\nrm -r a\nE\nsh x.sh",
        "echo cm0gLXIgYQ== | base64 -d | sh",
        "c='rm -r'; $c a",
        r"$'\x72m' -r a",
        "'r'm \"-r\" a",
        "rm 2>/dev/null -r a",
    ],
)
def test_finds_the_command(text):
    assert ("rm", "-r", "a") in argvs(text)
    assert risks(text) == {"deletes-tree"}


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("cat <<E\n`rm -r a`\nE", id="backticks in an unquoted heredoc"),
        pytest.param("cat <<E\n  $(rm -r a)\nE", id="substitution that starts an indented heredoc line"),
        pytest.param("cat <<-E\n\t$(rm -r a)\n\tE", id="the same with tabs"),
        pytest.param("echo ${x:-`rm -r a`}", id="backticks in a default"),
        pytest.param('echo "${x/b/`rm -r a`}"', id="backticks in a replacement"),
        pytest.param("echo b\n\\rm -r a", id="second line that starts with a backslash"),
        pytest.param("r\\\nm -r a", id="line break inside a name"),
        pytest.param("cat <<E; rm -r a\nb\nE", id="command after a heredoc's opener"),
        pytest.param("cat <<A <<B\n1\nA\n2\nB\nrm -r a", id="two heredocs"),
        pytest.param("echo '<<E'\nrm -r a\nE", id="opener inside a string"),
        pytest.param("ls # <<E\nrm -r a\nE", id="opener inside a comment"),
        pytest.param("echo 你好 && rm -r a", id="after wide characters"),
    ],
)
def test_sees_into_the_grammars_blind_spots(text):
    assert ("rm", "-r", "a") in argvs(text)
    assert not any(step.unparsed for step in steps(text))


@pytest.mark.parametrize(
    "text",
    [
        "echo rm -r a",
        "echo 'a; rm -r a'",
        "echo '$(rm -r a)'",
        r'echo "\$(rm -r a) \`rm -r a\`"',
        r"echo a\; rm -r a",
        "ls # ; rm -r a",
        "cat <<'E'\n$(rm -r a)\nE",
        "cat <<E | wc\nrm -r a\nE",
        "cat <<E; ls\nrm -r a\nE",
        "tee x.sh <<E\nrm -r a\nE",
        "git commit -F - <<E\nrm -r a\nE",
    ],
)
def test_text_is_not_a_command(text):
    assert is_vouched_for(text)


def test_a_heredoc_is_code_for_whoever_runs_it():
    assert risks("python3 <<E\nshutil.rmtree('a')\nE") == {"deletes-tree"}
    assert risks("psql <<E\nDROP TABLE a;\nE") == {"destroys-database"}
    assert not risks("psql <<E\nrm -r a\nE")
    assert not risks("python3 tool.py <<E\nshutil.rmtree('a')\nE")


def test_the_lines_of_a_heredoc_that_runs_belong_to_its_step():
    assert "DROP TABLE a" in steps("psql <<E\nDROP TABLE a;\nE")[0].text


def test_a_step_knows_where_it_stands():
    text = "echo 你好 && sudo sh -c 'rm -r a' 2>&1"
    assert [(step.text, text[slice(*step.span)]) for step in steps(text)][-1] == ("rm -r a", "rm -r a")


@pytest.mark.parametrize(
    "text", ["if true; then rm -r a", "echo 'a; git push -f", "ls | ; rm -r a", "rm -r a )"]
)
def test_a_broken_line_that_looks_risky_is_unread(text):
    assert "unread" in effects_of(text)


@pytest.mark.parametrize("text", ["if true; then ls", "echo 'a", "ls |", "cat <<E\na"])
def test_a_broken_line_is_never_vouched_for(text):
    assert not risks(text)
    assert any(step.unparsed for step in steps(text))


@pytest.mark.parametrize(
    "text",
    [
        "PATH=. ls",
        "./ls",
        "$tool status",
        "git -c core.pager=x log",
        "cd /etc && make",
        "ls > $out",
        "sed 'e x' a",
    ],
)
def test_doubt_is_never_vouched_for(text):
    assert not is_vouched_for(text)


def test_commands_that_a_pipeline_writes_for_a_shell():
    assert risks("""ls | awk '{print "rm " $1}' | sh""") == {"unread"}
    assert not risks("cat setup.sh | sh")


def test_a_bare_shell_is_a_risk_only_where_the_agent_can_type_into_it():
    assert risks("bash", unseen_input=True) == {"opens-shell"}
    assert not risks("bash")
    assert not risks("bash -c ls", unseen_input=True)
