"""Whatever a call changes in the workspace is seen, and is that call's alone to undo."""

import os
import subprocess
import sys

import pytest

from inbox_tray.call import Outcome, SessionState
from inbox_tray.disk.watcher import Watcher
from inbox_tray.history.activity import NoCheckpoint
from inbox_tray.history.merging import without_change
from tests.support.inbox import at_once

LEFT_ALONE = "1 file or branch is left alone, because someone else has changed it since."
POEM = "".join(f"line {number}\n" for number in range(20))


@pytest.fixture(autouse=True, params=["watched", "walked"])
def watcher(request, monkeypatch):
    if request.param == "walked":
        monkeypatch.setattr(Watcher, "changed_folders", lambda _: None)


def changed(night, entry):
    return {each.name: each.how for each in at_once(night.inbox.undo.changes(entry.id)).files}


def test_what_an_unknown_program_does_is_listed_and_undone(night):
    before = night.state()
    entry = night.unforeseen("echo more >> README; rm .env; mkdir -p new/deep; echo 1 > new/deep/file")
    assert entry.changed == 3
    assert changed(night, entry) == {"README": "changed", ".env": "removed", "new/deep/file": "added"}
    night.undo(entry)
    assert night.state() == before


def test_a_call_that_changes_nothing_has_nothing_to_undo(night):
    entry = night.unforeseen("touch README; echo 1 > node_modules/a/cache; cp .env x; mv x .env")
    assert (entry.changed, entry.undo) == (0, None)


def test_a_diff_is_of_the_call_and_a_secret_is_marked(night):
    entry = night.unforeseen("echo Second > README; echo KEY=2 > .env")
    secret, readme = at_once(night.inbox.undo.changes(entry.id)).files
    night.write("README", "Later\n")
    assert at_once(night.inbox.undo.diff(readme)).text.splitlines()[1:] == ["-First", "+Second"]
    assert (secret.is_secret, readme.is_secret) == (True, False)


def test_an_edit_needs_only_its_own_file(night):
    night.write("poem", POEM)
    night.begin({"file_path": "poem", "old_string": "line 3", "new_string": "x"}, "edit", "edit")
    night.write("poem", POEM.replace("line 3", "x"))
    night.write("typed", "By the person")
    entry = night.end("edit")
    assert changed(night, entry) == {"poem": "changed"}
    night.undo(entry)
    assert [(night.root / name).read_text() for name in ("poem", "typed")] == [POEM, "By the person"]


def test_a_rollback_leaves_what_the_person_did_between_and_after_the_calls(night):
    night.write("poem", POEM)
    first = night.unforeseen("sed -i 's/line 1$/agent/' poem; echo 1 > made")
    night.run("sed -i 's/line 9/person/' poem; echo mine > mine")
    night.unforeseen("sed -i 's/line 15/agent/' poem; echo 2 > made; rm notes/plan.md")
    night.run("echo end >> poem")
    done = night.state()

    assert "1 file was also changed by someone else. Their change is kept." in night.preview(
        first, rollback=True
    )
    night.undo(first, rollback=True)
    assert (night.root / "poem").read_text() == POEM.replace("line 9", "person") + "end\n"
    assert [(night.root / name).exists() for name in ("mine", "made", "notes/plan.md")] == [True, False, True]
    assert [each.undo for each in night.entries()] == ["available", "done", "done"]

    night.undo(night.entries()[0])
    assert night.state() == done
    assert [each.undo for each in night.entries()] == ["available", "done", "available", "available"]


def test_where_two_changes_meet_the_file_is_left_alone_unless_forced(night):
    entry = night.unforeseen("echo agent > README; echo agent > src/a.py")
    night.write("README", "person\n")
    assert night.preview(entry)[LEFT_ALONE] == ("README",)
    assert night.undo(entry).undo == "available"
    assert [(night.root / name).read_text() for name in ("README", "src/a.py")] == ["person\n", "First\n"]
    assert night.undo(entry, force=True).undo == "done"
    assert (night.root / "README").read_text() == "First\n"


def test_the_sessions_own_later_change_is_no_obstacle(night):
    first = night.unforeseen("echo one > .env")
    night.unforeseen("echo two > .env")
    night.undo(first)
    assert (night.root / ".env").read_text() == "The only .env"


def test_a_branch_that_the_person_has_built_on_stays(night):
    entry = night.unforeseen("git commit -q --allow-empty -m Agent")
    assert entry.changed == 1
    night.git("commit", "--allow-empty", "-m", "Person")
    assert night.preview(entry)[LEFT_ALONE] == ("main",)
    night.undo(entry)
    assert night.git("log", "-1", "--format=%s") == "Person"


def test_a_session_shows_its_files_and_commits(night):
    night.unforeseen("echo 1 > one; echo 1 > gone")
    night.unforeseen("rm gone; git add one; git commit -qm One")
    night.unforeseen("echo 1 > other", session_id="s2")
    files, (branch,) = at_once(night.inbox.undo.session_changes("dsh", "s1"))
    assert [(each.name, each.how) for each in files] == [("one", "added")]
    assert (branch.name, branch.commits.count, "One" in branch.commits.newest[0]) == ("main", 1, True)


def test_another_sessions_work_during_a_long_call_is_its_own(night):
    night.begin("./slow", "slow")
    night.begin({"file_path": "theirs", "content": "1"}, "write", "write", session_id="s2")
    night.write("theirs")
    night.end("write", session_id="s2")
    night.begin("echo 1 > named", "echo", session_id="s2")
    night.run("echo 1 > named; echo 1 > own")
    assert changed(night, night.end("echo", session_id="s2")) == {"named": "added"}
    assert changed(night, night.end("slow")) == {"own": "added"}


def test_what_either_of_two_calls_may_have_done_is_marked(night):
    night.begin("./one", "one")
    night.begin("./two", "two", session_id="s2")
    night.write("whose")
    entries = night.end("one"), night.end("two", session_id="s2")
    assert [
        each.is_shared for entry in entries for each in at_once(night.inbox.undo.changes(entry.id)).files
    ] == [True, True]


def test_a_call_that_outlasts_the_sessions_next_one_keeps_its_changes(night):
    night.begin("./slow", "slow")
    night.begin("./quick", "quick")
    night.end("quick")
    night.run("rm .env")
    night.unforeseen("true")
    night.undo(night.end("slow"))
    assert (night.root / ".env").exists()


@pytest.mark.parametrize("ending", ["next call", "turn"])
def test_a_call_without_a_result_ends_all_the_same(night, ending):
    night.begin("./tool", "lost")
    night.run("rm .env")
    if ending == "turn":
        night.inbox.sessions.report("dsh", "s1", state=SessionState.IDLE)
    else:
        night.verdict("ls")
    (entry,) = night.entries()
    night.write("typed")
    night.unforeseen("true")
    night.inbox.sessions.report("dsh", "s1", state=SessionState.IDLE)
    assert (entry.changed, changed(night, entry)) == (1, {".env": "removed"})


def test_what_a_program_in_the_background_does_later_can_be_undone(night):
    night.begin("./serve &", "serve")
    entry = night.end("serve")
    night.run("rm -r var/uploads")
    night.undo(entry)
    assert (night.root / "var/uploads/photo.jpg").exists()


def test_a_call_that_the_app_slept_through_can_be_undone(night, open_inbox):
    night.begin("./tool", "run")
    night.inbox.close()
    night.run("rm .env")
    night.inbox = open_inbox()
    night.undo(night.entries()[0])
    assert (night.root / ".env").exists()


@pytest.mark.parametrize("attributes", ["", "* text eol=crlf", "* filter=upper"])
def test_tracked_files_come_back_byte_for_byte_and_cost_no_room_if_git_has_them(night, attributes):
    night.git("config", "filter.upper.clean", "tr a-z A-Z")
    night.write(".gitattributes", attributes)
    for number in range(300):
        night.write(f"lib/{number}", f"{os.urandom(5000).hex()}\r\n")
    night.commit("Many")
    night.git("update-index", "--assume-unchanged", "lib/1")
    night.write("lib/1", "z" * 10_002)
    before = night.tree()
    night.unforeseen("true")
    assert (night.inbox.undo.used < 1_000_000) == (not attributes)
    entry = night.unforeseen("for name in lib/?; do echo > $name; done")
    night.undo(entry)
    assert night.tree() == before


def test_a_small_change_to_a_large_file_costs_little(night):
    night.write("var/big", os.urandom(8_000_000))
    night.unforeseen("true")
    used, before = night.inbox.undo.used, night.tree()
    entry = night.unforeseen("printf x | dd of=var/big bs=1 seek=5000000 conv=notrunc")
    assert night.inbox.undo.used - used < 400_000
    night.undo(entry)
    assert night.tree() == before


def test_work_gets_room_before_ignored_data_and_the_rest_is_listed(night):
    night.inbox.config.update({"undo": {"maxSizeGib": 4 / 1024}})
    for name in ("var/data", "draft"):
        night.write(name, os.urandom(1_500_000))
    entry = night.unforeseen("true")
    (room,) = at_once(night.inbox.undo.rooms())
    assert set(room.not_covered) == {"var/data", "node_modules", ".venv"}
    entry = night.unforeseen("rm var/data draft")
    assert night.preview(entry)["1 file cannot come back: its content was not kept, or is damaged."] == (
        "var/data",
    )
    night.undo(entry)
    assert (night.root / "draft").stat().st_size == 1_500_000


def test_a_folder_that_only_comes_into_view_is_not_taken_for_new(night):
    night.write("cache/CACHEDIR.TAG")
    night.write("cache/old")
    night.unforeseen("rm cache/CACHEDIR.TAG; chmod 700 cache")
    assert night.entries()[0].changed == 0
    assert night.unforeseen("echo > cache/CACHEDIR.TAG").changed == 0


def test_a_nested_repository_comes_back_whole(night):
    night.at("tools/scraper").init().write("src/a.py", "Edited\n")
    before = night.tree()
    night.undo(night.unforeseen("rm -rf tools"))
    assert night.tree() == before
    assert night.at("tools/scraper").git("log", "--format=%s") == "First"


def test_a_project_can_be_left_out_and_forgotten(night):
    night.unforeseen("rm .env")
    at_once(night.inbox.undo.forget(str(night.root)))
    night.inbox.config.update({"undo": {"leftOut": [str(night.root)]}})
    entry = night.unforeseen("rm README")
    assert (entry.changed, entry.no_checkpoint) == (None, NoCheckpoint.LEFT_OUT)
    assert [each.undo for each in night.entries()] == [None, None]
    assert b"The only .env" not in b"".join(
        each.read_bytes() for each in night.inbox.home.paths.copies.iterdir()
    )


def test_the_home_folder_is_never_a_workspace(night, paths):
    night.begin("./tool", "run", cwd=str(paths.user_home))
    assert night.end("run").no_checkpoint is NoCheckpoint.NO_WORKSPACE


def test_nothing_is_written_into_the_project(night):
    def stamps():
        return {each: each.lstat().st_ctime_ns for each in night.root.rglob("*")}

    for number in range(300):
        night.write(f"lib/{number}")
    night.commit("Many")
    before = stamps()
    night.begin("./tool", "run")
    night.end("run")
    assert stamps() == before


@pytest.mark.skipif(sys.platform != "linux", reason="It fills inotify's queue")
def test_more_changes_than_the_watcher_can_queue_are_all_seen(night):
    flood = "for number in range(9000): open(f'src/{number}', 'w').close()"
    night.begin("./tool", "run")
    subprocess.run([sys.executable, "-c", flood], cwd=night.root, check=True)
    night.run("rm notes/plan.md")
    night.inbox.note_outcome("", "s1", "run", Outcome(True, 0))
    night.inbox.tracking.observer.look(str(night.root))
    assert night.entries()[0].changed == 9001


@pytest.mark.parametrize(
    ("before", "after", "now", "merged"),
    [
        ("a b c d", "A b c d", "A b c D", "a b c D"),
        ("a b c", "a c", "z a c", "z a b c"),
        ("a b", "a X b", "a X b c", "a b c"),
        ("a b", "a X", "a Y", None),
        ("a b c", "a c", "a Y c", None),
    ],
)
def test_a_change_is_taken_out_only_where_no_other_touches_it(before, after, now, merged):
    def lines(words):
        return words and "".join(f"{word}\n" for word in words.split()).encode()

    assert without_change(lines(before), lines(after), lines(now)) == lines(merged)
