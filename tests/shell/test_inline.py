"""Code that is not a shell's: given to an interpreter, or to the harness's `run_code`."""

import pytest

from tests.shell.helpers import risks, steps
from tests.shell.score import decision


@pytest.mark.parametrize(
    "text",
    [
        """python3 -c 'import shutil; shutil.rmtree("a")'""",
        """python3 -c 'os.system("rm -r a")'""",
        """node -e 'fs.rmSync("a", {recursive: true})'""",
        """node -e 'cp.execSync("rm -r a")'""",
        """ruby -e 'FileUtils.rm_rf "a"'""",
        """ruby -e '`rm -r a`'""",
        """perl -e 'rmtree("a")'""",
        """perl -e 'system("rm -r a")'""",
    ],
)
def test_deletes_a_tree_or_starts_a_shell_that_does(text):
    assert risks(text) == {"deletes-tree"}


def test_a_started_command_is_a_step_of_its_own():
    code = "subprocess.run(['git', 'push', '-f'], check=True)"
    assert steps(code, "python")[-1].argv == ("git", "push", "-f")


def test_a_path_is_followed_through_a_name():
    code = "target = Path.home() / '.zshrc'\ntarget.write_text('')"
    assert steps(code, "python")[0].writes == ("/home/dev/.zshrc",)


@pytest.mark.parametrize(
    "code",
    [
        "const { execSync } = await import('node:child_process'); execSync('rm -rf build')",
        "const cp = require('child_process')\ncp.spawnSync('git', ['reset', '--hard'])",
        "(await import('node:child_process')).execFileSync('sh', ['-c', 'npm publish'])",
        "const line: string = 'rm -rf build'; execSync(line)",
        "const words = ['rm', '-rf', 'build']; execSync(words.join(' '))",
        "for (const line of ['ls', 'git push -f']) execSync(line)",
        "await (await import('node:fs/promises')).rm('build', { recursive: true })",
        "fs.writeFileSync('/etc/hosts', '')",
    ],
)
def test_run_code_is_queued(inbox, code):
    assert decision(inbox, code, "run_code") == "defer"


@pytest.mark.parametrize(
    "code",
    [
        "return await tools.bash({ command: 'rm -rf build' })",  # the nested call is asked about by itself
        "// execSync('rm -rf build')\nreturn 1",
        "console.log(`execSync('rm -rf build')`)",
        "execSync('git status')",
        "fs.writeFileSync('notes.txt', 'rm -rf build')",
    ],
)
def test_run_code_passes(inbox, code):
    assert decision(inbox, code, "run_code") == "pass"
