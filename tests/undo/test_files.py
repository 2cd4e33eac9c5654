import os
import shutil
import stat

import pytest

from inbox_tray.present.headline import Level
from inbox_tray.support.errors import Conflict, NotFound
from tests.support.inbox import ask, at_once

LARGE = 3 * 1024 * 1024


@pytest.fixture
def awkward(night):
    """A folder with every kind of thing in it."""
    night.write("notes/run.sh", "#!/bin/sh\n").chmod(0o750)
    night.write("notes/deep/er/数据 1.bin", os.urandom(LARGE))
    night.write("notes/empty.txt", "")
    night.write(os.fsdecode(b"notes/not-utf8-\xff"), "\r\n\0")
    night.write("notes/locked/secret", "s").chmod(0o400)
    night.run("mkdir -m 711 notes/nothing; ln -s ../README notes/link; ln -s nowhere notes/broken")
    night.run("ln -s ../src notes/folder-link; chmod 750 notes/locked")
    return night


def test_a_deleted_folder_comes_back_as_it_was(awkward):
    before, dated = awkward.tree(), (awkward.root / "notes/run.sh").stat().st_mtime_ns
    entry = awkward.approve_and_run("rm -rf notes")
    assert awkward.headline.level is Level.UNDOABLE
    assert str(awkward.headline.text) == "Deletes 9 files that git cannot bring back"
    assert (entry.undo, entry.decision, entry.item_id) == ("available", "allow", awkward.asked.id)
    assert not (awkward.root / "notes").exists()
    assert list(awkward.preview(entry)) == ["9 files come back (3.1 MB)."]

    assert awkward.undo(entry).undo == "done"

    assert awkward.tree() == before
    assert (awkward.root / "notes/run.sh").stat().st_mtime_ns == dated
    with pytest.raises(Conflict, match="already undone"):
        awkward.undo(entry)


@pytest.mark.parametrize(
    "command",
    [
        "rm notes/plan.md",
        "echo new > notes/plan.md",
        "cp README notes/plan.md",
        "mv var/uploads/photo.jpg notes/plan.md",
        "truncate -s 0 notes/plan.md",
        "sed -i s/only/last/ notes/plan.md",
        "cd notes && : > plan.md && rm ../var/uploads/photo.jpg",
        "mv notes/plan.md old.md && rm old.md",
        "gzip notes/plan.md && rm notes/plan.md.gz",
    ],
)
def test_a_call_that_passes_is_copied_too(night, command):
    before = night.tree()
    entry = night.let_run(command)
    assert night.tree() != before
    night.undo(entry)
    assert night.tree() == before


@pytest.mark.parametrize(
    "command",
    [
        "rm -rf var/* notes/",
        "find notes -delete",
        "find . -name '*.md' | xargs rm",
        "echo x > .env",
        "gzip notes/*.md && rm -rf notes/*.gz var/uploads",
        "rm -rf build",
    ],
)
def test_an_approved_call_is_copied(awkward, command):
    before = awkward.tree()
    entry = awkward.approve_and_run(command)
    assert awkward.headline.level is Level.UNDOABLE
    assert awkward.tree() != before
    awkward.undo(entry)
    assert awkward.tree() == before


def test_a_write_through_a_link_restores_the_file_behind_it(night):
    night.run("ln -s notes/plan.md plan; ln notes/plan.md same-inode")
    night.undo(night.let_run("echo gone > plan"))
    assert (night.root / "plan").is_symlink()
    assert (night.root / "notes/plan.md").read_text() == "The only notes/plan.md"


def test_a_write_tool_is_copied_whether_or_not_git_has_the_content(night):
    def write():
        assert night.verdict({"file_path": "src/a.py", "content": "new"}, "write") == "pass"
        night.write("src/a.py", "new")
        return night.entries()[0]

    night.undo(write())
    assert (night.root / "src/a.py").read_text() == "First\n"
    night.write("src/a.py", "a night's work")
    night.undo(write())
    assert (night.root / "src/a.py").read_text() == "a night's work"


def test_what_runs_under_an_allow_rule_or_in_a_script_is_copied(night):
    before = night.tree()
    night.allow(contains="rm -rf var")
    night.undo(night.let_run("rm -rf var"))
    night.write("../tidy.sh", "rm notes/plan.md\n")
    night.undo(night.let_run("bash ../tidy.sh"))
    assert night.tree() == before


def test_an_edit_outside_the_project_can_be_undone(night, paths):
    (profile := paths.user_home / ".profile").write_text("mine\n")
    night.undo(night.approve_and_run(f"echo more >> {profile}"))
    assert night.headline.level is Level.UNDOABLE
    assert profile.read_text() == "mine\n"


def test_the_sessions_own_work_is_copied(night):
    night.let_run("mkdir draft")
    night.let_run("echo work > draft/one")
    night.undo(night.let_run("rm -rf draft"))
    assert (night.root / "draft/one").read_text() == "work\n"


def test_build_output_comes_back_and_installed_dependencies_do_not(night):
    night.write("node_modules/.package-lock.json")
    night.undo(night.let_run("rm -rf node_modules dist"))
    assert {"node_modules/a/index.js", "dist/app.js"} & night.files() == {"dist/app.js"}


def test_nothing_installed_is_copied_by_name(night):
    night.leave_out()
    night.write("node_modules/.package-lock.json")
    assert night.let_run("rm -rf node_modules").undo is None
    night.write("tool/package.json", "{}")
    night.write("tool/node_modules/big/index.js", os.urandom(LARGE))
    night.write("tool/node_modules/.package-lock.json")
    night.write("tool/data/dist/kept.txt")
    night.git("add", "-f", "tool/data")
    night.undo(night.approve_and_run("rm -rf tool"))
    assert {name for name in night.files() if "tool" in name} == {
        "tool/package.json",
        "tool/data/dist/kept.txt",
    }
    assert night.inbox.undo.used < LARGE


def test_files_that_were_moved_into_a_rebuildable_folder_are_copied(night):
    night.write("tool/package.json", "{}")
    night.write("tool/node_modules/a.js")
    night.let_run("mv notes/plan.md tool/node_modules/")
    night.undo(night.approve_and_run("rm -rf tool"))
    assert (night.root / "tool/node_modules/plan.md").exists()


@pytest.mark.parametrize("size", [500_000, LARGE])
def test_the_same_content_is_kept_once(night, size):
    content, entries = os.urandom(size), []
    for name in ("a.bin", "b.bin", "c.bin"):
        night.write(name, content)
        entries.append(night.let_run(f"rm {name}"))
    assert size < night.inbox.undo.used < 1.5 * size
    night.undo(entries[1])
    assert (night.root / "b.bin").read_bytes() == content


def test_copies_are_for_the_owner_alone(awkward, paths):
    usual = os.umask(0)
    try:
        awkward.approve_and_run("rm -rf notes")
    finally:
        os.umask(usual)
    kept = [paths.copies, *paths.copies.iterdir(), paths.activity]
    assert len(kept) > 3
    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in kept)


def test_undo_warns_of_later_changes_and_can_be_undone(night):
    entry = night.let_run("echo new > notes/plan.md; rm var/uploads/photo.jpg")
    assert not any("changed since" in text for text in night.preview(entry))
    plan = night.root / "notes/plan.md"
    while plan.stat().st_ctime_ns <= entry.ended_ns:  # a file's clock is coarse
        plan.write_text("my later edit")
    later = night.tree()
    left = "1 file or branch is left alone, because someone else has changed it since."
    replaced = "1 file has changed since. It is copied before it is replaced."
    assert night.preview(entry)[left] == night.preview(entry, force=True)[replaced] == ("notes/plan.md",)

    night.undo(entry, force=True)
    assert plan.read_text() == "The only notes/plan.md"
    night.undo(own := night.entries()[0])

    assert (own.undoes, str(own.title)[:10]) == (entry.id, "Undo: echo")
    assert night.tree() == later
    assert night.entries(ids=[entry.id])[0].undo == "available"


def test_a_forced_undo_leaves_new_files_alone_and_replaces_what_is_in_the_way(night):
    night.write("notes/deep/file")
    entry = night.approve_and_run("rm -rf notes")
    for name in ("notes/new.md", "notes/plan.md/inside", "notes/deep"):
        night.write(name, "later")
    later = night.tree()
    assert night.undo(entry).undo == "available"
    assert night.tree() == later
    night.undo(entry, force=True)
    assert {name for name in night.files() if name.startswith("notes")} == {
        "notes/new.md",
        "notes/plan.md",
        "notes/deep/file",
    }
    night.undo(night.entries()[0])
    assert night.tree() == later


@pytest.mark.parametrize(("link", "target"), [("notes", "."), ("notes/plan.md", "plan.md")])
def test_a_link_in_the_place_of_what_comes_back_is_replaced(night, link, target):
    elsewhere = night.at("../elsewhere")
    elsewhere.write("plan.md", "not to be touched")
    before, entry = night.tree(), night.approve_and_run("rm -rf notes")
    (night.root / link).parent.mkdir(exist_ok=True)
    (night.root / link).symlink_to(elsewhere.root / target)
    later = night.tree()
    night.undo(entry)
    assert night.tree() == later
    night.undo(entry, force=True)
    assert night.tree() == before
    night.undo(night.entries()[0])
    assert night.tree() == later
    assert (elsewhere.root / "plan.md").read_text() == "not to be touched"


def test_a_link_above_what_comes_back_stops_the_undo(night):
    elsewhere, entry = night.at("../elsewhere"), night.let_run("rm var/uploads/photo.jpg")
    shutil.rmtree(night.root / "var")
    (night.root / "var").symlink_to(elsewhere.root)
    with pytest.raises(Conflict, match="var has become a link"):
        night.undo(entry)
    assert not any(elsewhere.root.iterdir())
    (night.root / "var").unlink()
    night.undo(entry)
    assert (night.root / "var/uploads/photo.jpg").exists()


def test_only_an_entry_with_a_copy_can_be_undone(night):
    with pytest.raises(Conflict, match="changed nothing"):
        night.undo(night.let_run("mkdir -p notes"))
    night.leave_out()
    with pytest.raises(Conflict, match="has no copy"):
        night.undo(night.let_run("touch new"))
    with pytest.raises(NotFound):
        at_once(night.inbox.undo.undo(99))


def test_the_agent_is_told_at_its_next_turn_also_after_a_restart(night, open_inbox):
    night.undo(night.let_run("rm notes/plan.md"))
    assert night.inbox.deliveries.take("dsh") == []
    inbox = open_inbox()
    assert inbox.deliveries.take("dsh") == []
    assert inbox.items.counts().pending == 0
    ask(inbox, night.call("ls"))
    (notice,) = inbox.deliveries.take("dsh")
    assert notice.session_id == "s1"
    assert "the user undid this call" in notice.text
    assert "rm notes/plan.md" in notice.text


@pytest.mark.parametrize(
    "command",
    [
        "cp new/*.md notes/",
        "mv new/* notes",
        "sed -i s/only/last/ notes/*.md",
        "sed -i s/only/last/ link",
        "mv new/plan.md link",
        "ln -sf README link",
        "git mv -f README notes/plan.md",
        "rm -rf notes && mv new notes",
    ],
)
def test_what_is_replaced_by_a_pattern_or_a_move_comes_back(night, command):
    night.write("new/plan.md", "another plan")
    night.run("ln -s notes/plan.md link")
    night.allow(contains=command[:2])
    night.allow(contains="mv")
    before = night.tree()
    entry = night.let_run(command)
    assert night.tree() != before
    night.undo(entry)
    assert night.tree() == before


def test_a_copy_by_pattern_puts_only_the_names_that_it_brings_at_stake(night):
    night.leave_out()
    night.write("new/fresh.md")
    assert night.let_run("cp new/* notes/").undo is None
    assert night.let_run("mv new/* .").undo is None


@pytest.mark.parametrize(
    "command",
    [
        "rm src/*.py",
        "rm src/a.py; rm -rf notes",
        "shopt -s dotglob; rm -rf notes/*",
        'for f in notes/*.md; do rm "$f"; done',
    ],
)
def test_undo_takes_back_all_of_a_bulk_delete(night, command):
    night.write("notes/.hidden")
    before = night.tree()
    night.undo(night.approve_and_run(command))
    assert night.tree() == before


def test_a_file_in_a_read_only_folder_comes_back(night):
    (night.root / "notes").chmod(0o555)
    before = night.tree()
    night.undo(night.let_run("echo new > notes/plan.md"))
    assert night.tree() == before
    (night.root / "notes").chmod(0o755)
