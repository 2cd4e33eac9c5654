import subprocess
from dataclasses import replace

import pytest

from inbox_tray.present.headline import headline
from inbox_tray.settings.rules import factory_rules
from tests.support.inbox import ask

DEFER, PASS = "defer", "pass"
MAKEFILE = """\
DATA := var
.PHONY: test
test: lint
\tpytest
lint:
\t@ruff check
clean:
\t-$(RM) -r dist absent
\tfind . -name '*.tmp' -exec rm -rf {} +
wipe:
\trm -rf $(DATA)/uploads
again: clean wipe test
nested:
\t$(MAKE) wipe
ifdef CI
maybe:
\tnpm publish
endif
"""
JUSTFILE = """\
folder := "var"
test:
    pytest
remove name="dist":
    rm -rf {{name}}
again: wipe test
@wipe:
    rm -rf {{ folder }}
"""
TASKS = """\
#!/usr/bin/env bash
set -eu
ROOT="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
scratch=$(some-tool)
trap 'rm -rf "$scratch"' EXIT
wipe() { rm -rf "$ROOT/notes"; }
main() {
  case "${1:-test}" in
    test | lint) pytest; exit ;;
    wipe) wipe ;;
  esac
  if [ "$1" = ship ]; then npm publish; elif [ -n "$CI" ]; then git push --force; fi
  [ -f marker ] && git reset --hard HEAD~
}
main "$@"
"""
PYTHON = """\
import shutil, sys
def unused():
    shutil.rmtree("notes")
def main():
    if "--all" in sys.argv:
        shutil.rmtree("src")
    shutil.rmtree({})
if __name__ == "__main__":
    main()
"""


@pytest.fixture
def committed(site):
    site.scripts(
        build="rimraf dist && tsc",
        prefresh="dropdb site",
        fresh="echo",
        all="run-s build f*",
        git="git",
        loop="npm run loop",
    )
    site.write("Makefile", MAKEFILE)
    site.write("justfile", JUSTFILE)
    site.write("bin/tasks", TASKS)
    site.write("tidy.py", PYTHON.format("'dist'"))
    site.write("wipe.py", PYTHON.format("'var'"))
    site.write("reset.sql", "BEGIN;\nDROP TABLE orders;\n")
    site.write("packages/api/package.json", '{"name": "@site/api", "scripts": {"build": "npm publish"}}')
    site.git("add", "--all", ":!notes")
    site.git("commit", "-m", "Scripts")
    return site


def test_a_committed_script_counts_for_what_it_does(committed):
    passing = [
        *(
            "npm run build",
            "npm run loop",
            "npm run git -- status",
            "make",
            "make clean",
            "make -n wipe",
            "make maybe",
        ),
        *(
            "make wipe DATA=dist",
            "just",
            "just remove",
            "bin/tasks",
            "bash bin/tasks lint",
            "bin/tasks other",
        ),
        *("python3 tidy.py", "cat reset.sql", "sh -n bin/tasks"),
    ]
    queued = [
        *(
            "npm run fresh",
            "yarn fresh",
            "cd src && pnpm run all",
            "npm run git -- push --force",
            "bun fresh",
        ),
        *("pnpm --filter api build", "npm --prefix packages/api run build", "make again", "make -j 4 nested"),
        *(
            "just again",
            "just remove notes",
            "bin/tasks wipe",
            "cd src && ../bin/tasks wipe",
            "sh bin/tasks ship",
        ),
        *("uv run wipe.py", "psql -f reset.sql", "sqlite3 a.db < reset.sql", "cat reset.sql | mysql site"),
    ]
    assert [line for line in passing if committed.verdict(line) != PASS] == []
    assert [line for line in queued if committed.verdict(line) != DEFER] == []


@pytest.mark.parametrize(("name", "line"), [("bin/tasks", "bin/tasks lint"), ("tidy.py", "python3 tidy.py")])
def test_a_changed_script_is_read_as_strictly_as_inline_code(committed, name, line):
    committed.run(f"echo '# changed' >> {name}")
    assert committed.verdict(line) == DEFER


def test_a_new_script_may_clean_up_its_own_temp_folder(site):
    site.write("probe.py", "import shutil, tempfile\nwork = tempfile.mkdtemp()\nshutil.rmtree(work)\n")
    site.write("probe.sh", 'work=$(mktemp -d)\nrm -rf "$work" dist\n')
    assert site.verdict("python3 probe.py && sh probe.sh") == PASS


@pytest.mark.parametrize(
    ("line", "text", "via"),
    [
        ("make nested", "rm -rf var/uploads", ("Makefile: nested", "Makefile: wipe")),
        ("python3 wipe.py", "shutil.rmtree('var')", ("wipe.py",)),
    ],
)
def test_the_item_keeps_the_line_that_was_caught_and_the_way_to_it(committed, inbox, line, text, via):
    step = inbox.review(inbox.get(ask(inbox, committed.call(line)).id)).step
    assert (step.text, step.via) == (text, via)


def test_allowing_the_outer_command_covers_its_script(committed, inbox):
    inbox.config.update(
        {"rules": [{"action": "allow", "match": {"regex": "^make again$"}}, *factory_rules()]}
    )
    assert committed.verdict("make again") == PASS
    assert committed.verdict("make again && make wipe") == DEFER


def test_an_approval_does_not_fit_a_script_that_has_changed(site, inbox):
    site.write("tidy.sh", "rm -rf notes\n")
    inbox.decide(ask(inbox, site.call("sh tidy.sh")).id, approve=True)
    site.write("tidy.sh", "rm -rf notes src\n")
    assert site.verdict("sh tidy.sh") == DEFER
    site.write("tidy.sh", "rm -rf notes\n")
    assert site.verdict("sh tidy.sh") == "allow"


def test_nothing_that_a_project_names_is_run(site):
    site.write("Makefile", "NOW := $(shell touch ran)\nall:\n\techo $(NOW) `touch ran`\n")
    site.write("justfile", "now := `touch ran`\nall:\n    echo {{now}}\n")
    site.git("config", "core.fsmonitor", "touch ran")
    assert site.verdict("make; just; rm -rf dist; git status") == PASS
    assert not (site.root / "ran").exists()


TASKFILE = "vars: {DATA: var}\ntasks:\n  all: {deps: [wipe]}\n  wipe: {cmds: ['rm -rf {{.DATA}}']}\n"
MISE = '[tasks.all]\ndepends = ["wipe"]\n[tasks.wipe]\nrun = "rm -rf var"\n'
BESIDE = "import shutil\nROOT = Path(__file__).resolve().parents[1]\nshutil.rmtree(ROOT / 'var')\n"
RECURSIVE = "fs.rmSync(path.join(__dirname, '..', 'var'), {recursive: true})"


@pytest.mark.parametrize(
    ("files", "line"),
    [
        ({"Taskfile.yml": TASKFILE}, "task all"),
        ({"deno.jsonc": '{"tasks": {"wipe": "rm -rf var", // all of it\n}}'}, "deno task wipe"),
        ({"mise.toml": MISE}, "mise run all"),
        ({"mise.toml": "\n", "mise-tasks/db/wipe": "#!/bin/sh\nrm -rf var"}, "mise run db:wipe"),
        ({"Makefile": "include a.mk\n", "a.mk": "wipe:\n\trm -rf var\n"}, "make wipe"),
        ({"package.json": '{"scripts": {"wipe": "rm -rf var"}}'}, "npx concurrently npm:wipe tsc"),
        ({"apps/a/package.json": '{"scripts": {"wipe": "rm -rf ../../var"}}'}, "npx turbo run wipe"),
        ({"bin/a.sh": 'cd "$(git rev-parse --show-toplevel)"\nrm -rf var'}, "cd src && sh ../bin/a.sh"),
        ({"bin/a.sh": 'rm -rf "$(dirname "$0")/../var"'}, "sh bin/a.sh"),
        ({"a.sh": "if [ -d var ]; then\n  rm -rf var\nfi"}, "sh a.sh"),
        ({"a.sh": 'rm -rf "${DATA:-var}"'}, "sh a.sh"),
        ({"a.sh": '[ "${RESET:-0}" = 1 ] && rm -rf var'}, "RESET=1 sh a.sh"),
        ({"a.sh": 'do_wipe() { rm -rf var; }\n"do_$1"'}, "sh a.sh wipe"),
        ({"a.sh": 'wipe() { rm -rf var; }\n"$@"'}, "sh a.sh wipe"),
        ({"a.py": "if os.path.exists('var'):\n    shutil.rmtree('var')"}, "python a.py"),
        ({"pyproject.toml": '[tool.poe.tasks]\nall = ["wipe"]\nwipe = "rm -rf var"'}, "poe all"),
        ({"bin/a.py": BESIDE}, "cd src && python ../bin/a.py"),
        ({"bin/a.py": BESIDE}, "python -m bin.a"),
        ({"bin/a.js": RECURSIVE}, "node bin/a.js"),
    ],
)
def test_a_script_is_followed_to_what_it_removes(site, files, line):
    for folder, expected in (("var", DEFER), ("dist", PASS)):
        for name, text in files.items():
            site.write(name, text.replace("var", folder).replace(f"{folder}s:", "vars:"))
        site.git("add", *files)
        site.git("commit", "-m", folder)
        assert site.verdict(line) == expected


@pytest.mark.parametrize(
    "line",
    [
        "sqlite3 a.db '.read reset.sql'",
        "docker exec -i db psql < reset.sql",
        "cat reset.sql | sudo -u postgres psql",
        "npx wrangler d1 execute site --file reset.sql",
    ],
)
def test_a_file_of_sql_is_read_however_it_reaches_the_client(committed, line):
    assert committed.verdict(line) == DEFER


@pytest.mark.parametrize("rewritten", ["rm -rf src\n#\0\n", None])
def test_an_approval_does_not_fit_a_script_that_can_no_longer_be_read(site, inbox, rewritten):
    site.write("go.sh", "echo\n")
    inbox.decide(ask(inbox, site.call("sh go.sh && git push -f")).id, approve=True)
    site.write("go.sh", rewritten) if rewritten else (site.root / "go.sh").unlink()
    assert site.verdict("sh go.sh && git push -f") == DEFER


def test_an_approval_of_format_1_fits_whatever_scripts_its_call_starts(site, inbox, open_inbox):
    item = inbox.decide(ask(inbox, site.call("npm test && git push -f")).id, approve=True)
    scope = inbox._assessor.policy.identity(item.call).scope  # as the migration makes it
    inbox._ledger.update(replace(item, scope=scope, steps=()))
    inbox.close()
    assert ask(open_inbox(), site.call("npm test && git push -f")).decision == "allow"


@pytest.mark.parametrize("through_link", [False, True])
def test_a_call_with_scripts_that_ran_during_a_pause_is_closed(site, inbox, through_link):
    (link := site.root.with_name("link")).symlink_to(site.root)
    item = inbox.decide(ask(inbox, site.call("npm test && git push -f")).id, approve=True)
    inbox.config.update({"enabled": False})
    assert site.verdict("npm test && git push -f", cwd=str(link if through_link else site.root)) == PASS
    inbox.config.update({"enabled": True})
    assert not inbox.get(item.id).is_open
    assert site.verdict("npm test && git push -f") == DEFER


@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('const path = require("path")\nfs.rmSync(path.join(__dirname, "../var"), {recursive: true})', DEFER),
        ('const p = require("node:path")\nconst db = p.join(__dirname, "../.env")\nfs.unlinkSync(db)', DEFER),
        ('fs.unlinkSync(require("path").join("var", "state"))', DEFER),
        ('const path = require("path")\nfs.rmSync(path.join(__dirname, "../dist"), {recursive: true})', PASS),
    ],
)
def test_paths_that_node_builds_with_a_required_module(site, code, expected, is_committed):
    site.write("tools/reset.js", code)
    if is_committed:
        site.commit_file("tools/reset.js")
    assert site.verdict("node tools/reset.js") == expected


def test_a_file_given_to_an_orms_console_is_read(site):
    site.write("a.sql", "DROP TABLE users;")
    site.write("b.sql", "SELECT 1;")
    assert [site.verdict(f"npx prisma db execute --file {name}.sql") for name in "ab"] == [DEFER, PASS]


RESET = "import shutil, sys\ndef reset():\n    shutil.rmtree('var')\n"
OPTIONS = """\
import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--fresh", action="store_true")
"""
LOOP = 'for word in "$@"; do case $word in --fresh) rm -rf var;; esac; done'


@pytest.mark.parametrize(
    ("name", "text", "taken", "not_taken"),
    [
        ("a.sh", 'if [ -z "$CI" ]; then rm -rf var; fi', "sh a.sh", "CI=1 sh a.sh"),
        ("a.sh", 'test -d "$1" && rm -rf var', "sh a.sh notes", "sh a.sh absent"),
        ("a.sh", '[ "$1" = keep ] || { probe && rm -rf var; }', "sh a.sh", "sh a.sh keep"),
        ("a.sh", LOOP, "sh a.sh -v --fresh", "sh a.sh -v"),
        ("a.py", f"{RESET}if len(sys.argv) == 1:\n    reset()", "python a.py", "python a.py keep"),
        (
            "a.py",
            f"{RESET}{OPTIONS}if parser.parse_args().fresh:\n    reset()",
            "python a.py --fresh",
            "python a.py",
        ),
        (
            "a.js",
            "function reset() { fs.rmSync('var', {recursive: true}) }\nif (!process.env.CI) reset()",
            "node a.js",
            "CI=1 node a.js",
        ),
    ],
)
def test_a_committed_scripts_branch_counts_where_it_is_taken(site, name, text, taken, not_taken):
    site.write(name, text)
    site.commit_file(name)
    assert (site.verdict(taken), site.verdict(not_taken)) == (DEFER, PASS)


def test_a_workspaces_build_starts_git_a_few_times_in_all(site, monkeypatch):
    site.write("pnpm-workspace.yaml", "packages: ['packages/*']")
    for number in range(200):
        site.write(
            f"packages/p{number}/package.json", '{"scripts": {"build": "rm -rf dist && node make.js"}}'
        )
        site.write(f"packages/p{number}/make.js", "console.log(1)")
        site.write(f"packages/p{number}/dist/index.js")
    site.commit("Packages")
    starts, start = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *words, **more: starts.append(words) or start(*words, **more)
    )
    assert site.verdict("pnpm -r build") == PASS
    assert 0 < len(starts) <= 12
    site.write("packages/p150/package.json", '{"scripts": {"build": "rm -rf ../../notes"}}')
    assert site.verdict("pnpm -r build") == DEFER


@pytest.mark.parametrize(
    ("line", "is_local"),
    [("sqlite3 var/state 'DROP TABLE orders'", True), ("psql -c 'DROP TABLE orders'", False)],
)
def test_sql_on_a_file_is_local(site, inbox, line, is_local):
    item = inbox.get(ask(inbox, site.call(line)).id)
    assert ("another machine" in str(headline("bash", item.steps).undo)) != is_local
