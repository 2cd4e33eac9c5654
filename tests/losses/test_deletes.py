import os

import pytest

from inbox_tray.settings.rules import factory_rules
from tests.support.inbox import ask, bash, prompt

DEFER, PASS = "defer", "pass"


@pytest.mark.parametrize(
    ("setup", "command", "expected"),
    [
        ("", "rm -rf node_modules dist .venv && npm test", PASS),
        ("", "rm -rf node_modules package-lock.json", PASS),
        ("", "rm -rf node_modules/.vite dist/* *.egg-info", PASS),
        ("", "cd src && rm -rf __pycache__", PASS),
        ("", "find . -name __pycache__ -prune -exec rm -rf {} +", PASS),
        ("", "find . -name '*.pyc' -delete", PASS),
        ("", "find src -name '*.pyc' | xargs rm -f", PASS),
        ("", "npx rimraf dist", PASS),
        ("", "for each in dist .venv; do rm -rf $each; done", PASS),
        ("", "for each in dist notes; do rm -rf $each; done", DEFER),
        (
            "touch Gemfile; mkdir -p vendor/bundle; echo bundle > .git/info/exclude",
            "rm -rf vendor/bundle",
            PASS,
        ),
        ("ln -s ../notes/deep dist/link; mkdir notes/deep", "rm -rf dist/link/../plan.md", DEFER),
        ("", "python3 -c \"import shutil; shutil.rmtree('dist')\"", PASS),
        ("rm -r dist", "rm -rf dist", PASS),
        ("mkdir env2; touch env2/pyvenv.cfg", "rm -rf env2", PASS),
        ("mkdir -p target/debug; touch target/CACHEDIR.TAG target/debug/a.key", "rm -rf target", PASS),
        ("", "rm -rf build", DEFER),
        ("", "rm -rf var/uploads", DEFER),
        ("", "rm -rf src", DEFER),
        ("", "rm -rf absent", DEFER),
        ("", "rm -rf dist notes", DEFER),
        ("", "rm -rf *", DEFER),
        ("", 'rm -rf dist "$MORE"', DEFER),
        ("", "rm -rf dist/../notes", DEFER),
        ("", "find . -name '*.md' -delete", DEFER),
        ("", "find . -name '*.absent' -delete", DEFER),
        ("", "ssh web rm -rf dist", DEFER),
        ("git rm -q package.json", "rm -rf node_modules", DEFER),
        ("git add -f dist/app.js", "rm -rf dist", DEFER),
        ("touch dist/model.safetensors", "rm -rf dist", DEFER),
        ("git init -q dist/site", "rm -rf dist", DEFER),
        ("cp var/state dist", "rm -rf dist", DEFER),
        ("touch notes/pyvenv.cfg", "rm -rf notes", DEFER),
        ("echo mine >> package-lock.json", "rm -rf node_modules package-lock.json", DEFER),
        ("rm -r dist; ln -s notes dist", "rm -rf dist/", DEFER),
        ("ln -s ../notes dist/link", "rm -rf dist/link/*", DEFER),
        ("", "ln -s ../notes dist/link && rm -rf dist/link/", DEFER),
        ("", "mv notes dist && rm -rf dist", DEFER),
        ("", 'mv notes "$THERE"; rm -rf dist', DEFER),
        ("", "mv dist/app.js dist/old.js && rm -rf dist", PASS),
    ],
)
def test_rebuildable(site, setup, command, expected):
    site.run(setup)
    assert site.verdict(command) == expected


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("rm -rf {temp}/probe", PASS),
        ("rm -rf {temp}/probe-*", PASS),
        ("d={temp}/probe-$$-$(date +%s); mkdir $d; rm -rf $d", PASS),
        ("rm -rf notes/$$", DEFER),
        ("git worktree add {temp}/old && git worktree remove --force {temp}/old", PASS),
        ("cd {temp}/absent && rm -rf *", PASS),
        ("mkdir {temp}/new; cd {temp}/new; rm -rf src", PASS),
        ('d=$(mktemp -d); trap \'rm -rf "$d"\' EXIT; cp -r src "$d"', PASS),
        ("cd {temp} && git init probe && cd probe && git reset --hard", PASS),
        ("mkdir trial && touch trial/a && rm -rf trial", PASS),
        ("cd {temp}/absent; rm -rf *", DEFER),
        ("rm -rf /tmp/*", DEFER),
        ("rm -rf /tmp", DEFER),
        ("rm -rf {temp}", DEFER),
        ("mv notes {temp}/kept && rm -rf {temp}/kept", DEFER),
        ('d=$(mktemp -d); trap \'rm -rf "$d"\' EXIT; mv notes "$d"', DEFER),
        ("mkdir -p notes && rm -rf notes", DEFER),
    ],
)
def test_scratch(site, tmp_path, command, expected):
    assert site.verdict(command.format(temp=tmp_path)) == expected


def test_a_worktree_in_a_temp_folder_is_no_scratch(site, tmp_path):
    site.git("worktree", "add", str(tmp_path / "tree"))
    assert site.verdict(f"rm -rf {tmp_path}/tree/src") == DEFER


def test_a_home_in_a_temp_folder_is_no_scratch(site, paths):
    assert site.verdict("rm -rf work", cwd=str(paths.user_home)) == DEFER
    assert site.verdict("rm -rf ~/Documents") == DEFER


def test_a_project_on_another_machine_is_judged_by_its_text(inbox):
    assert [
        ask(inbox, bash(line)).decision for line in ("rm -rf node_modules", "rm -rf /tmp/a", "rm .env")
    ] == [DEFER, DEFER, DEFER]


def test_a_session_may_remove_what_it_made(site):
    site.do("mkdir -p trial/deep")
    site.do("echo a > trial/deep/case.py")
    assert site.verdict("rm -rf trial", session_id="other") == DEFER
    assert site.verdict("rm -rf trial") == PASS


@pytest.mark.parametrize("folder_name", ["trial", "dist"])
def test_a_folder_that_files_were_moved_into_is_kept(site, folder_name):
    site.do("mkdir trial")
    site.do(f"mv notes/plan.md {folder_name}/", session_id="other")
    assert site.verdict(f"rm -rf {folder_name}") == DEFER


def test_a_session_may_remove_a_copy_that_kept_its_dates(site):
    site.run("touch -d yesterday notes/plan.md")
    site.do("cp -a notes notes.old")
    assert site.verdict("rm -rf notes.old") == PASS


def test_a_stash_may_put_the_persons_work_into_a_new_folder(site):
    site.run("git stash -qu")
    site.do("mkdir notes")
    assert site.verdict("git stash pop && rm -rf notes") == DEFER
    site.do("git stash pop")
    assert site.verdict("rm -rf notes") == DEFER


def test_a_folder_that_the_person_put_files_in_is_kept(site):
    site.do("mkdir trial")
    site.run("touch -d yesterday notes/plan.md; mv notes/plan.md trial")
    assert site.verdict("rm -rf trial") == DEFER


@pytest.mark.parametrize(
    ("setup", "command", "expected"),
    [
        ("", "rm .env", DEFER),
        ("", "rm var/state", DEFER),
        ("", ": > .env", DEFER),
        ("", "cat > .env <<'E'\nA=1\nE", DEFER),
        ("", "cp .env.example .env", DEFER),
        ("", "mv README .env", DEFER),
        ("", "echo A=1 | tee .env", DEFER),
        ("", "truncate -s 0 var/state", DEFER),
        ("", "python3 -c \"open('.env', 'w').write('')\"", DEFER),
        ("", "node -e \"fs.unlinkSync('.env')\"", DEFER),
        ("", "rm .git/index", DEFER),
        ("", "scp web:.env .", DEFER),
        ("", "op inject -i .env.example -o .env", DEFER),
        ("", "docker cp api:/app/.env .env", DEFER),
        ("", "docker cp .env api:/app/.env", PASS),
        ("mkdir secrets; echo a > secrets/live.json", "rm secrets/live.json", DEFER),
        ("""echo '{"private_key": "a"}' > admin.json""", "rm admin.json", DEFER),
        ("mkdir new; echo a > new/.env", "cp new/.env .", DEFER),
        ("ln -s .env link", "echo > link", DEFER),
        ("cp .env .env.bak", "rm .env .env.bak", DEFER),
        ("cp .env .env.bak", "rm .env", PASS),
        ("git add -f .env; git commit -qm Env", "rm .env", PASS),
        ("touch .git/index.lock", "rm -f .git/index.lock", PASS),
        ("", "echo A=1 >> .env; echo B=2 | tee -a .env; sed -i s/A/C/ .env", PASS),
        ("", "python3 -c \"open('.env', 'a').write('A=1')\"", PASS),
        ("", "cp -n .env.example .env", PASS),
        ("", "[ -f .env ] || cp .env.example .env", PASS),
        ("", "cp .env .env.old && cp .env.example .env", PASS),
        ("", "mv .env .env.old", PASS),
        ("", "rm .env.example notes/plan.md", PASS),
    ],
)
def test_the_only_copy(site, setup, command, expected):
    site.run(setup)
    assert site.verdict(command) == expected


def test_a_tool_may_edit_a_secrets_file_and_not_replace_it(site):
    assert site.verdict({"file_path": ".env", "old_string": "only", "new_string": "a"}, "edit") == PASS
    assert site.verdict({"file_path": ".env", "content": ""}, "write") == DEFER
    assert (
        site.verdict({"input": "*** Begin Patch\n*** Delete File: .env\n*** End Patch"}, "apply_patch")
        == DEFER
    )


UNMERGED = "git switch -qc topic; git commit -qm Topic --allow-empty; git switch -q main"


@pytest.mark.parametrize(
    ("setup", "command", "expected"),
    [
        ("", "git checkout -- src && git restore README && git reset --hard", PASS),
        ("", "git rm -rf src", PASS),
        ("echo a >> README", "git checkout -- src", PASS),
        ("git branch done", "git checkout main && git branch -D done", PASS),
        ("", "git clean -fdX src dist", PASS),
        ("git worktree add -q ../tree", "git worktree remove --force ../tree", PASS),
        ("echo a >> README", "git reset --hard", DEFER),
        ("echo a >> src/a.py", "git rm -rf src", DEFER),
        ("echo a >> README; git stash -q", "git stash pop && git checkout .", DEFER),
        ("echo a >> README; git stash -q", "git stash drop", DEFER),
        ("git commit -qm More --allow-empty", "git reset --hard HEAD~", DEFER),
        ("", "git fetch && git reset --hard main", DEFER),
        ("", "./format.sh; git restore .", DEFER),
        ("", "git clean -fd", DEFER),
        ("", "git clean -fdX", DEFER),
        ("", "git --work-tree=.. reset --hard", DEFER),
        (UNMERGED, "git branch -D topic", DEFER),
        (UNMERGED, "git branch -f topic main", DEFER),
        (UNMERGED, "git checkout -B topic", DEFER),
        (UNMERGED, "git checkout -qB topic", DEFER),
        (UNMERGED, "git checkout -qBtopic main", DEFER),
        (UNMERGED, "git checkout -B other && git branch -f main topic", PASS),
        ("", "git stash clear", PASS),
        (f"{UNMERGED}; git branch twin topic", "git branch -D topic; git branch -D twin", DEFER),
        ("git worktree add -q ../tree; echo a > ../tree/.env", "git worktree remove --force ../tree", DEFER),
    ],
)
def test_git(site, setup, command, expected):
    site.run(setup)
    assert site.verdict(command) == expected


def test_one_rule_restores_the_strictness_of_text_alone(site, inbox):
    rule = {"action": "defer", "match": {"effect": ["deletes-tree", "deletes-many", "discards-work"]}}
    inbox.config.update({"rules": [rule, *factory_rules()]})
    assert site.verdict("rm -rf dist") == site.verdict("git reset --hard") == DEFER


def test_a_rule_on_the_loss_covers_nothing_else(site, inbox):
    inbox.config.update({"rules": [{"action": "allow", "match": {"loss": "undoable"}}, *factory_rules()]})
    assert site.verdict("rm -rf notes .env") == PASS
    assert site.verdict("npm publish > README") == site.verdict('rm -rf "$X"') == DEFER


def test_a_rule_that_allowed_writes_inside_still_does(site, inbox):
    inbox.config.update(
        {"rules": [{"action": "allow", "match": {"effect": "writes-inside"}}, *factory_rules()]}
    )
    assert site.verdict("cp .env.example .env") == PASS


def test_while_away_the_agents_own_prompt_does_not_stall_a_clean_build(site, inbox):
    inbox.config.update({"away": True})
    assert prompt(inbox, site.call("rm -rf dist && npm run build")).decision == "allow"


def test_a_git_that_hangs_queues_the_call(site, inbox):
    (site.root / ".git" / "index").unlink()
    os.mkfifo(site.root / ".git" / "index")
    assert site.verdict("git reset --hard") == DEFER
    assert site.verdict("ls") == PASS
