"""Everyday tidying passes on evidence, and its look-alikes are queued."""

import pytest

from inbox_tray.call import Outcome

PASS, DEFER = "pass", "defer"
LINES = "seq 30 > list; git add list; git commit -qm List; "
WORK = LINES + "git switch -qc topic; sed -i 2s/$/a/ list; git commit -qam A; "
WORK += "sed -i 3s/$/b/ list; git commit -qam B; git switch -q main; "
SQUASH = "git merge -q --squash topic; git commit -qm Topic; "
ELSEWHERE = "sed -i 25s/$/c/ list; git commit -qam C; "
MORE = "git switch -q topic; echo d >> list; git commit -qam D; git switch -q main; "
PUSH = "git init -q --bare ../o.git; git remote add origin ../o.git; git push -qu origin --all; "
TREE = "git worktree add -q ../tree; "


@pytest.mark.parametrize(
    ("setup", "line", "expected"),
    [
        (WORK + SQUASH, "git branch -D topic", PASS),
        (WORK + ELSEWHERE + SQUASH, "git branch -D topic", PASS),
        (WORK + SQUASH + ELSEWHERE + PUSH, "git push origin :topic && git branch -D topic", PASS),
        (WORK + SQUASH + MORE, "git branch -D topic", DEFER),
        (WORK + ELSEWHERE, "git branch -D topic", DEFER),
        (WORK + SQUASH + PUSH, "git branch -D topic && git push -d origin topic", PASS),
        (WORK + PUSH + SQUASH, "git push -d origin topic", DEFER),
        (WORK + SQUASH + PUSH, "git push -d origin topic main", DEFER),
        (WORK + SQUASH + PUSH + MORE, "git push origin topic && git push -d origin topic", DEFER),
        ("git branch staging; " + PUSH, "git push -d origin staging", DEFER),
        (PUSH, "git fetch && git reset --hard origin/main", PASS),
        (PUSH + LINES, "git fetch && git reset --hard origin/main", DEFER),
        (LINES + PUSH + "echo a >> list", "git fetch && git reset --hard @{u}", DEFER),
        (PUSH + WORK, "git fetch && git switch topic && git reset --hard origin/main", DEFER),
        (PUSH, "git fetch -q origin main && git reset --hard FETCH_HEAD", PASS),
        (PUSH, "git fetch; git reset --hard FETCH_HEAD", PASS),
        (PUSH + LINES, "git fetch origin main && git reset --hard FETCH_HEAD", DEFER),
        (PUSH + "git fetch -q", "git fetch origin pull/4/head && git reset --hard FETCH_HEAD", DEFER),
        (PUSH, "git fetch --append origin main && git reset --hard FETCH_HEAD", DEFER),
        (PUSH, "test -f a && git fetch origin main; git reset --hard FETCH_HEAD", DEFER),
        (TREE + "echo KEY=a > ../tree/.env", "git worktree remove ../tree", DEFER),
        (TREE + "cp .env ../tree; cp -r node_modules ../tree", "git worktree remove ../tree", PASS),
        ("", 'a="${a%]}${a//]/}${a#{}"; rm -rf dist', PASS),
        ("", 'a="${a%]}"; rm -rf notes', DEFER),
    ],
)
def test_git_and_the_shell(site, setup, line, expected):
    site.run(setup)
    assert site.verdict(line) == expected


@pytest.mark.parametrize(
    "prefix",
    ["V = 0\nq_0 = @\nQ = $(q_$(V))", "Q = $(if $(filter 1,$V),,@)", "ifeq ($(shell a),b)\nQ = @\nendif"],
)
def test_a_makefiles_computed_prefix(site, prefix):
    site.write("Makefile", f"{prefix}\nclean:\n\t$(Q)rm -rf dist\nwipe:\n\t$(Q)rm -rf notes\n")
    assert [site.verdict("make clean"), site.verdict("make wipe")] == [PASS, DEFER]


@pytest.mark.parametrize(("end", "expected"), [("rm -rf dist", PASS), ("rm -rf notes", DEFER)])
def test_a_long_new_script_is_read_to_its_end(site, end, expected):
    site.write("long.sh", f"check '{'it works ' * 10}' | grep -q ok || echo failed\n" * 700 + end)
    assert site.verdict("bash long.sh") == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("docker run -d -p 80:80 --name web nginx && npm test && docker rm -f web", PASS),
        ("docker run --name tmp-db -e A=b postgres; npm test; docker rm -fv tmp-db", PASS),
        ("docker run -d --name e2e-$$ app; docker rm -f e2e-$$", PASS),
        ("n=smoke-$RANDOM; trap 'docker rm -f $n' EXIT; docker run --name $n app", PASS),
        ("trap 'docker rm -f smoke-$$' EXIT; docker run --name other app", DEFER),
        ("createdb -h db site && dropdb --if-exists -h db site", PASS),
        ("psql -c 'CREATE DATABASE site' && psql -c 'DROP DATABASE site'", PASS),
        ("k3d cluster create one && k3d cluster delete one", PASS),
        ("minikube start --driver docker -p e2e && minikube delete --profile=e2e", PASS),
        ("minikube -p smoke start; minikube -p smoke delete", PASS),
        ("minikube start -p site && minikube delete -p site", DEFER),
        ("minikube start -p e2e && minikube delete -p e2e --all", DEFER),
        ("minikube status -p e2e && minikube delete -p e2e", DEFER),
        ("createdb site; dropdb site", DEFER),
        ("createdb site || dropdb site", DEFER),
        ("createdb site | cat && dropdb site", DEFER),
        ("createdb site || true && dropdb site", DEFER),
        ("dropdb site_test && createdb site_test", DEFER),
        ("createdb site && dropdb -h db site", DEFER),
        ("createdb site && PGHOST=db dropdb site", DEFER),
        ("docker run -d app --name web && docker rm -f web", DEFER),
        ("docker run --name web app && docker rm -f web db", DEFER),
        ("docker run --name tmp app && docker ps -q | xargs docker rm -f tmp", DEFER),
        ("docker volume create tmp && docker volume rm tmp", DEFER),
    ],
)
def test_removing_what_the_line_made(site, line, expected):
    assert site.verdict(line) == expected


@pytest.mark.parametrize(("ok", "expected"), [(True, PASS), (False, DEFER), (None, DEFER)])
def test_removing_what_the_session_made(site, inbox, ok, expected):
    assert site.verdict("createdb site", call_id="c1") == PASS
    inbox.intake.note_outcome("dsh", "s1", "c1", Outcome(ok))
    assert site.verdict("dropdb site", session_id="other") == DEFER
    assert site.verdict("dropdb site") == expected
    assert site.verdict("dropdb --if-exists site") == DEFER


@pytest.mark.parametrize(("merge", "expected"), [("git merge -q worktree-a", PASS), ("", DEFER)])
def test_leaving_claude_codes_worktree(site, merge, expected):
    site.run("git worktree add -q .claude/worktrees/a -b worktree-a")
    site.run(f"(cd .claude/worktrees/a; {LINES}); {merge}")
    args, cwd = {"action": "remove", "discard_changes": True}, str(site.root / ".claude/worktrees/a")
    assert (
        site.verdict(args, "ExitWorktree", host="claude-code", cwd=cwd, project_dir=str(site.root))
        == expected
    )


def test_a_prefix_computed_in_the_recipe_hides_no_delete(site):
    site.write("Makefile", "wipe:\n\t$(if $(V),,@)rm -rf notes\n")
    assert site.verdict("make wipe") == DEFER
