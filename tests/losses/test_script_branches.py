"""The ways in which a committed script reaches a delete, or does not. `WIPE` stands for the delete."""

import pytest

LANGUAGES = {
    "bash": ("a.sh", "", "rm -rf var"),
    "python": ("a.py", "import os, shutil, sys\n", "shutil.rmtree('var')"),
    "node": ("a.js", "const fs = require('fs');\n", "fs.rmSync('var', {recursive: true})"),
}
FORCE = "import argparse\np = argparse.ArgumentParser()\np.add_argument('--force', action='store_true')\n"


def verdict(site, command, text):
    program, _, arguments = command.partition(" ")
    name, start, wipe = LANGUAGES[program]
    site.write(name, start + text.replace("WIPE", wipe) + "\n")
    site.commit_file(name)
    return site.verdict(f"{program} {name} {arguments}")


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("bash", '. ./.env; [ -z "$KEY" ] && exit 1; WIPE'),
        ("bash", 'export $(cat .env | xargs); [ -z "${KEY:-}" ] && exit 1; WIPE'),
        ("bash", 'source .env; rm -rf "${FOLDER:-var}"'),
        ("bash", ': "${MODE:=dev}"; if [ "$MODE" = dev ]; then WIPE; fi'),
        ("bash", "tsc; [ -f lib/out.js ] || exit 1; WIPE"),
        ("bash", "echo | exit 0; WIPE"),
        ("bash", 'set -- wipe; [ "$1" = wipe ] && WIPE'),
        ("bash", 'n=0; ((n++)); [ "$n" = 1 ] && WIPE'),
        ("bash", 'a=1; f() { local a=2; }; f; [ "$a" = 1 ] && WIPE'),
        ("bash", 'all=(dist); all+=(var); for each in "${all[@]}"; do rm -rf "$each"; done'),
        ("bash", "f() { WIPE; }; trap 'f; exit' EXIT"),
        ("bash", "case a in a) echo ;& b) WIPE;; esac"),
        ("bash -f", 'while getopts f o; do case $o in f) F=1;; esac; done; [ -n "$F" ] && WIPE'),
        ("python", "import dotenv\ndotenv.load_dotenv()\nif not os.getenv('KEY'): sys.exit(1)\nWIPE"),
        ("python", "import dotenv\ndotenv.load_dotenv()\nshutil.rmtree(os.getenv('FOLDER', 'var'))"),
        ("python", "os.environ['A'] = '1'\nif 'A' in os.environ: WIPE"),
        ("python", "found = []\nfill(found)\nif found: WIPE"),
        ("python", "options = {'all': False}\noptions.update(load())\nif options['all']: WIPE"),
        ("python", "for each in [f'./{name}' for name in {'dist', 'var'}]: shutil.rmtree(each)"),
        ("python", "for _, each in {'a': 'var'}.items(): shutil.rmtree(each)"),
        ("python", "def folders(): yield 'var'\nfor each in folders(): shutil.rmtree(each)"),
        ("python reset", "def reset(): WIPE\nglobals()[sys.argv[1]]()"),
        ("python", "def reset(): WIPE\n{'reset': reset}[input()]()"),
        ("python", "class A:\n def reset(self): WIPE\nclass B(A): pass\nB().reset()"),
        ("python", "class A:\n def __exit__(self, *_): WIPE\nwith A(): pass"),
        ("python", "import atexit\n@atexit.register\ndef reset(): WIPE"),
        ("python", "try: sys.exit(0)\nexcept SystemExit: pass\nWIPE"),
        ("python", "os.makedirs('new')\nif os.path.exists('new'): WIPE"),
        ("python", "def is_kept():\n if ask(): return True\nif not is_kept(): WIPE"),
        ("python --forc", FORCE + "if p.parse_args().force: WIPE"),
        ("node", "require('dotenv').config(); if (!process.env.KEY) process.exit(1); WIPE"),
        ("node reset", "const [, , task, ...rest] = process.argv; if (task === 'reset') WIPE"),
        ("node", "const {FOLDER = 'var'} = process.env; fs.rmSync(FOLDER, {recursive: true})"),
        (
            "node",
            "['var'].filter(fs.existsSync).map(a => './' + a).forEach(a => fs.rmSync(a, {recursive: true}))",
        ),
        ("node", "let a = 1; { let a = 0 } if (a) WIPE"),
        ("node", "done: { break done } WIPE"),
        ("node", "const a = {b: 1}; if (ask()) { a.b = 2; a[ask()] = 3 } WIPE"),
    ],
)
def test_a_delete_that_may_be_reached_is_queued(site, command, text):
    assert verdict(site, command, text) == "defer"


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("bash", "echo Start; [ -d absent ] && WIPE"),
        ("bash", 'source .venv/bin/activate; [ -n "$CI" ] && WIPE'),
        ("bash", 'while getopts f o; do case $o in f) F=1;; esac; done; [ -n "$F" ] && WIPE'),
        ("bash", 'all=(dist node_modules); for each in "${all[@]}"; do rm -rf "$each"; done'),
        ("python", FORCE + "if p.parse_args().force: WIPE"),
        ("python", "import glob\nfor each in [a for a in glob.glob('*') if is_old(a)]: shutil.rmtree(each)"),
        ("node build", "const [, , task] = process.argv; if (task !== 'build') WIPE"),
    ],
)
def test_a_delete_that_is_not_reached_passes(site, command, text):
    assert verdict(site, command, text) == "pass"


def test_a_file_that_an_earlier_step_may_make_is_not_taken_for_missing(site):
    assert verdict(site, "bash", "[ -f lib/out.js ] || exit 1; npm publish") == "pass"
    assert site.verdict("tsc && bash a.sh") == "defer"


@pytest.mark.parametrize(
    ("program", "text"),
    [
        ("python -c", "import shutil\ndef f(a=shutil.rmtree('var')): pass"),
        ("python -c", "import shutil\n@after(shutil.rmtree('var'))\ndef f(): pass"),
        ("python -c", "import shutil\nmatch 1:\n case 1 if shutil.rmtree('var'): pass"),
        ("python -c", "try: from shutil import rmtree\nexcept ImportError: rmtree = None\nrmtree('var')"),
        ("python -c", "import shutil; getattr(shutil, 'rmtree')('var')"),
        ("python -c", "import shutil; a = ['dist']; a.insert(0, 'var'); shutil.rmtree(a[0])"),
        ("node -e", "const a = ['dist']; a.unshift('var'); fs.rmSync(a[0], {recursive: true})"),
        ("node -e", "const a = {path: 'dist', ...given}; fs.rmSync(a.path, {recursive: true})"),
    ],
)
def test_inline_code_is_queued_wherever_its_delete_stands(site, program, text):
    assert site.verdict(f'{program} "{text}"') == "defer"
