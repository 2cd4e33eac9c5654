"""What a step says of each path that it changes: only a path that is certain is called known."""

import pytest

from tests.shell.helpers import steps


def removed(text, language="bash"):
    return [target for step in steps(text, language) for target in step.targets if target.removes]


GUESSED = {
    "bash": [
        'rm -rf $(printf "$X/%s" a)',
        "rm -rf $(printf '%3s' a)",
        'rm -rf "$(echo -e "a$X")"',
        'rm -rf $(echo "YQ==${X:-}" | base64 -d)',
        "rm -rf ${X:-build}",
        'sh -c "rm -rf ${X:-build}"',
        "sh -c \"rm -rf '$X'\"",
        "python -c \"import shutil; shutil.rmtree('a${X:-b}')\"",
        "env D=a$X sh -c 'rm -rf $D'",
        "rm -rf a{1..3}",
        "rm -rf {a,b}$X",
        "cd ../${X:-other}; rm -rf a",
        "cd a*; rm -rf b",
        "test -d a && cd a; rm -rf b",
        "if x; then D=a; fi; rm -rf $D",
        "x || D=a && rm -rf $D",
        "D=a; source .env; rm -rf $D",
        "D=a; printf -v D %s b; rm -rf $D",
        "D='a b'; rm -rf $D/c",
        "echo a >> list; rm -rf $(cat list)",
        "ls | xargs -I D rm -rf D/build",
        "rm -rf $(realpath link)",
        "rm -rf link/../a",
        "rm -rf '~/a'",
    ],
    "pwsh": [
        "rm -r ('{0}/a' -f $x)",
        "rm -r ('dist' -replace 'dist', 'src')",
        "if ($x) { $d = 'a' }; rm -r $d",
        "rm -r (Join-Path a $x)",
        'iex "rm -r a$x"',
    ],
    "cmd": ["set D=a& rd /s %D%", "rd /s %TEMP:a=b%", "rd/s a%X%"],
    "python": [
        "p = 'a'\np = input()\nshutil.rmtree(p)",
        "p = 'a'\np += input()\nshutil.rmtree(p)",
        "shutil.rmtree(os.path.join('a', other))",
        "shutil.rmtree(os.path.expandvars('a/$X'))",
        "os.chdir(x); shutil.rmtree('a')",
        "os.system(f\"rm -rf 'a{x}'\")",
    ],
    "javascript": ["fs.rmSync(`a${x}`, {recursive: true})", "execSync('rm -rf a' + x)"],
}


@pytest.mark.parametrize(("language", "text"), [(key, each) for key in GUESSED for each in GUESSED[key]])
def test_a_guess_is_never_known(language, text):
    targets = removed(text, language)
    assert targets
    assert not any(target.known or target.temporary for target in targets)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("rm -rf a", "bash"),
        ('D=a; rm -rf "$PWD/$D"', "bash"),
        ("make && cd b && rm -rf ../a", "bash"),
        ("cd b || exit; rm -rf ~/app/a", "bash"),
        ("rm -rf $(printf %s a)", "bash"),
        ("sh -c 'rm -rf a' > $LOG", "bash"),
        ("$d = 'a'; rm -r $d", "pwsh"),
        ("rd /s a", "cmd"),
        ("p = os.path.join('.', 'a')\nshutil.rmtree(p)", "python"),
        ("p = './'\np += 'a'\nshutil.rmtree(p)", "python"),
        ("shutil.rmtree('./' + 'a')", "python"),
        ("shutil.rmtree(os.path.join('b', os.getcwd(), 'a'))", "python"),
    ],
)
def test_a_certain_path_is_known(text, language):
    (target,) = removed(text, language)
    assert target.known
    assert target.path.endswith("/dev/app/a")


def test_a_copy_into_a_folder_is_as_unknown_as_its_source():
    assert [target.known for target in steps("cp a b$X docs/")[0].targets] == [True, False]


@pytest.mark.parametrize(
    ("text", "temporary"),
    [
        ('d=$(mktemp -d); rm -rf "$d"', True),
        ('d=$(mktemp -d); trap "rm -rf $d/a" EXIT', True),
        ('cd "$(mktemp -d)" && rm -rf a', True),
        ('d=$(mktemp -d); rm -rf "$d/../a"', False),
        ('d=$(mktemp -d); rm -rf "$d/$X"', False),
        ('d=$(mktemp -d); rm -rf "$d"*', False),
        ('d=/data; x && d=$(mktemp -d); rm -rf "$d"', False),
    ],
)
def test_a_mktemp_result(text, temporary):
    (target,) = removed(text)
    assert (target.known, target.temporary) == (False, temporary)


@pytest.mark.parametrize(
    ("text", "language", "pattern"),
    [
        ("rm *.o", "bash", "*.o"),
        ("rm '*.o'", "bash", ""),
        (r"rm \*.o", "bash", ""),
        ("rm '[id]'/*", "bash", "[[]id]/*"),
        ("x='*.o'; rm $x", "bash", "*.o"),
        ('x=*.o; rm "$x"', "bash", ""),
        ("rimraf '*.o'", "bash", "*.o"),
        ("rm '*.o'", "pwsh", "*.o"),
        ("rm -LiteralPath '[id]'", "pwsh", ""),
        ('del "[a]*.o"', "cmd", "[[]a]*.o"),
        ("os.remove('*.o')", "python", ""),
    ],
)
def test_a_quoted_glob_is_literal(text, language, pattern):
    (target,) = removed(text, language)
    assert target.glob.partition("/dev/app/")[2] == pattern


def test_a_trailing_slash_is_kept():
    assert [target.slash for target in removed("rm -rf a b/ c/.")] == [False, True, True]


@pytest.mark.parametrize("language", ["bash", "pwsh", "cmd"])
def test_appending_is_told_from_replacing(language):
    changes = [
        target.change for step in steps("echo x > a\necho x >> b", language) for target in step.targets
    ]
    assert changes == ["write", "append"]
