"""What looks disposable passes, and is still copied where it may hold someone's work."""

import json
import os
import time

import pytest

from inbox_tray.analysis import precautions
from inbox_tray.analysis.file_history import FileHistory
from inbox_tray.analysis.impact import FileMoves
from inbox_tray.present.headline import Level, headline
from tests.support.inbox import at_once, bash


def age(*folders):
    then = time.time() - 3600
    for path in (each for folder in folders for each in folder.rglob("*")):
        os.utime(path, (then, then))


@pytest.fixture
def installed(night):
    for name in ("node_modules/a/package.json", "node_modules/.package-lock.json", ".venv/bin/activate"):
        night.write(name)
    age(night.root / "node_modules", night.root / ".venv")
    return night


@pytest.fixture
def temp(tmp_path):
    (folder := tmp_path / "export").mkdir()
    (folder / "rows.csv").write_text("mine")
    return folder


def level_of(night, entry):
    return headline("bash", at_once(night.inbox.activity.get(entry.id)).steps).level


@pytest.mark.parametrize(
    "command",
    [
        "rm -rf {temp}",
        "echo other > {temp}/rows.csv",
        "mv {temp} {temp}.old && rm -rf {temp}.old",
        "mkdir new && echo other > new/rows.csv && cp -r new/. {temp}",
    ],
)
def test_a_temp_folder_comes_back(night, temp, command):
    entry = night.let_run(command.format(temp=temp))
    night.undo(entry)
    assert (temp / "rows.csv").read_text() == "mine"


def test_a_backup_that_the_session_put_in_a_temp_folder_comes_back(night, temp):
    night.let_run(f"cp .env {temp}/saved")
    night.undo(night.let_run(f"rm {temp}/saved"))
    assert (temp / "saved").read_text() == (night.root / ".env").read_text()


def test_of_a_large_temp_folder_the_work_is_kept_and_no_promise_made(night, temp, monkeypatch):
    monkeypatch.setattr(precautions, "LARGEST_WHOLE", 1000)
    night.run(f"git clone -q . {temp}/clone; cd {temp}; seq 900 | tee large .env clone/README clone/new.py")
    entry = night.let_run(f"rm -rf {temp}")
    assert level_of(night, entry) is Level.UNKNOWN
    night.undo(entry)
    kept = {name for name in ("large", ".env", "clone/README", "clone/new.py") if (temp / name).exists()}
    assert kept == {".env", "clone/README", "clone/new.py"}


def test_changes_that_git_discards_in_a_temp_folder_come_back(night, temp):
    night.run(f"git clone -q . {temp}/clone; echo mine > {temp}/clone/README")
    night.undo(night.let_run(f"git -C {temp}/clone reset --hard"))
    assert (temp / "clone/README").read_text() == "mine\n"


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("node_modules/a/index.js", "rm -rf node_modules"),
        ("node_modules/a/index.js", "sed -i d node_modules/a/index.js"),
        ("node_modules/by-hand/index.js", "find node_modules -name '*.js' -delete"),
        (".venv/bin/activate", "rm -rf .venv"),
        ("dist/written-by-hand.html", "rm -rf dist"),
    ],
)
def test_a_file_that_changed_after_the_install_comes_back(installed, name, command):
    installed.write(name, "mine")
    entry = installed.let_run(command)
    assert level_of(installed, entry) is Level.UNDOABLE
    installed.undo(entry)
    assert (installed.root / name).read_text() == "mine"


def test_a_later_install_does_not_hide_an_edit(installed):
    installed.write("node_modules/a/index.js", "mine")
    installed.write("node_modules/.package-lock.json", "{}")
    installed.begin("npm ci", "install")
    installed.run("rm -r node_modules")
    installed.undo(installed.end("install"))
    assert [each.name for each in (installed.root / "node_modules/a").iterdir()] == ["index.js"]


def test_an_untouched_install_loses_nothing_and_is_not_copied(installed):
    entry = installed.let_run("rm -rf node_modules .venv")
    assert (level_of(installed, entry), entry.undo) == (Level.NOTHING_LOST, None)


def test_with_copies_off_nothing_is_promised(night, temp):
    night.inbox.config.update({"undo.enabled": False})
    assert level_of(night, night.let_run(f"rm -rf {temp}")) is Level.UNKNOWN


def test_a_removed_worktree_comes_back_with_its_ignored_files(night):
    night.run("git worktree add -q ../tree; echo mine > ../tree/local.log")
    night.run("echo local.log >> .git/info/exclude")
    night.undo(night.let_run("git worktree remove ../tree"))
    assert (night.root.parent / "tree/local.log").read_text() == "mine\n"
    assert night.git("-C", "../tree", "branch", "--show-current").strip() == "tree"


def test_a_small_folder_outside_comes_back_after_a_copy_landed_on_it(night):
    night.run("mkdir ../shared; echo mine > ../shared/plan.md")
    night.undo(night.approve_and_run("cp -r notes/. ../shared"))
    assert (night.root.parent / "shared/plan.md").read_text() == "mine\n"


def test_git_does_not_have_a_file_that_its_filter_strips(night):
    night.run("git config filter.strip.clean 'sed /result/d'; echo '*.nb filter=strip' > .gitattributes")
    night.run("printf 'code\\nresult\\n' > a.nb; touch -d yesterday a.nb; git add a.nb; git commit -qm Study")
    night.undo(night.approve_and_run("git rm -rf a.nb"))
    assert (night.root / "a.nb").read_text() == "code\nresult\n"


@pytest.fixture
def many(night):
    """So many committed files that a checkpoint only notes their blobs."""
    night.run(
        "mkdir many; for n in $(seq 250); do echo $n > many/$n; done; git add many; git commit -qm Many"
    )
    night.unforeseen("true")
    return night


@pytest.mark.parametrize("command", ["rm -rf .git", "rm -rf .git; git init -q"])
def test_committed_files_are_copied_once_their_repository_is_gone(many, command):
    many.run(command)
    many.undo(many.unforeseen("rm -r many"))
    assert (many.root / "many/7").read_text() == "7\n"


def test_a_foreseen_delete_of_the_repository_is_undone(many):
    before = many.state()
    many.undo(many.approve_and_run("rm -rf .git many"))
    assert many.state() == before


def test_an_unforeseen_delete_of_the_repository_is_named_as_missing(many):
    entry = many.unforeseen("rm -rf .git notes")
    assert at_once(many.inbox.undo.undo(entry.id)).missing == [".git/objects"]
    assert (many.root / "notes/plan.md").exists()


def test_what_was_made_and_moved_outlasts_a_restart(night, paths):
    night.do("mv notes dist/")
    night.do("mkdir trial")
    with paths.file_history.open("a") as log:
        log.write('\n[1, "cut sh')
    again = FileHistory(paths.file_history)
    assert again.move_destinations() == [f"{night.root}/dist/notes"]
    assert again.created_at(bash(""), f"{night.root}/trial")


def test_old_moves_are_forgotten(tmp_path):
    (file := tmp_path / "log").write_text(json.dumps([1, "dsh", "s1", FileMoves(move_destinations=("/a",))]))
    assert FileHistory(file).move_destinations() == []


def test_staged_content_comes_back_though_the_call_pruned_it(night):
    night.run("echo staged > README; git add README; echo later > README")
    night.undo(night.approve_and_run("git reset -q && git gc -q --prune=now"))
    assert night.git("show", ":README").strip() == "staged"


def test_git_clean_weighs_an_install_as_one_and_keeps_its_edits(installed):
    installed.write("node_modules/a/index.js", "mine")
    installed.undo(installed.approve_and_run("git clean -qfdX"))
    assert [each.name for each in (installed.root / "node_modules/a").iterdir()] == ["index.js"]
