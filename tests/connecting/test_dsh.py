import codecs
import os
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from inbox_tray.agents.bridge_files import bundle, sealed
from inbox_tray.agents.dsh import Dsh
from inbox_tray.agents.dsh.patch_file import Patch, field, word
from inbox_tray.call import Call, Edit
from inbox_tray.support.errors import Problem
from inbox_tray.support.paths import Paths

OWN = """\
# 我的补丁
- id: sandbox-policy   # keep   this
  config:
    mode: !!js process.env.MODE ?? 'read-only'

- insert:
    - {id: mine, name: "./mine.mjs"}
# the end
"""
PATCHES = {
    "comments and tags": OWN,
    "bom and crlf": "\ufeff" + OWN.replace("\n", "\r\n"),
    "no final newline": "- id: a\n  disabled: true",
    "crlf and no final newline": "- id: a\r\n  disabled: true",
    "ends in a comment": "- id: a\n# no newline",
    "ends in a block of text": "- id: a\n  config:\n    text: |+\n      kept\n\n",
    "indented": "  - id: a\n  - id: b\n",
    "document markers": "%YAML 1.2\n---\n- id: a\n...\n",
    "anchors": "- id: a\n  config: &shared {x: 1}\n- id: b\n  config: *shared\n",
    "anchor on the list": "&all\n  - id: a\n",
    "emoji": "- id: a # 🐳🐳\n",
    "the harness's template": "# Your patch layer\n[]\n",
    "empty list with a gap": "[ ] # nothing yet",
    "json": '[\n  {"id": "a", "disabled": true}\n]\n',
    "trailing comma": "[\n  {id: a}, # one\n]\n",
}
UNREADABLE = {
    "bad yaml": (b"- id: a\n  - b: [\n", "Line 2"),
    "entries after an empty list": (b"[]\n- id: a\n", "Line 2"),
    "two documents": (b"- id: a\n---\n- id: b\n", "Line 2"),
    "a mapping": (b"id: a\n", "not a YAML list"),
    "utf-16": ("- id: a\n".encode("utf-16"), "UTF-8"),
    "utf-16 with no mark": ("- id: a\n".encode("utf-16-le"), "UTF-8"),
    "gbk": ("# 补丁\n[]\n".encode("gbk"), "UTF-8"),
    "too deep": (b"[" * 1000, "not valid YAML"),
}


@pytest.fixture
def dsh(tmp_path):
    app = tmp_path / "收件箱: it's #1"
    return Dsh(Paths(tmp_path / "home 用户", app, app))


@pytest.fixture
def patch(dsh):
    dsh.home.mkdir(parents=True)
    return dsh.home / "cordis.patch.yml"


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def entries(patch):
    return YAML().load(patch.read_text(encoding="utf-8-sig"))


def test_the_home_is_the_harnesss_own_variable_or_its_default(dsh, tmp_path):
    assert dsh.home == tmp_path / "home 用户" / ".dsh"
    assert Dsh(replace(dsh.paths, environ={"DSH_HOME": str(tmp_path / "other")})).home == tmp_path / "other"


def test_a_new_home_is_connected_and_left_empty_again(dsh):
    assert not dsh.inspect().installed
    assert len(dsh.connect().changed) == 2
    ((row,),) = (entry["insert"] for entry in entries(dsh.home / "cordis.patch.yml"))
    assert row["config"] == {"endpoint": str(dsh.paths.endpoint)}
    assert (dsh.home / row["name"]).read_bytes() == sealed(bundle("dsh.mjs")).encode()
    state = dsh.inspect()
    assert (state.installed, state.connected, state.current, state.problems) == (True, True, True, ())

    assert len(dsh.disconnect().changed) == 2
    assert list(dsh.home.iterdir()) == []
    assert not dsh.inspect().connected
    assert dsh.disconnect().changed == ()


@pytest.mark.parametrize("text", PATCHES.values(), ids=PATCHES)
def test_the_users_patch_survives_byte_for_byte(dsh, patch, text):
    patch.write_bytes(text.encode())
    count = len(entries(patch))
    dsh.connect()
    connected = files(dsh.home)
    assert len(entries(patch)) == count + 1
    assert entries(patch)[-1]["insert"][0]["id"] == "inbox-tray"
    assert connected[patch].startswith(codecs.BOM_UTF8) == text.startswith("\ufeff")
    assert connected[patch].count(b"\r\n") in (0, connected[patch].count(b"\n"))

    assert dsh.connect().changed == ()
    assert files(dsh.home) == connected
    dsh.disconnect()
    assert files(dsh.home) == {patch: text.encode()}


@pytest.mark.parametrize(("content", "cause"), UNREADABLE.values(), ids=UNREADABLE)
def test_an_unreadable_patch_is_left_alone(dsh, patch, content, cause):
    patch.write_bytes(content)
    for action in (dsh.connect, dsh.disconnect):
        with pytest.raises(Problem, match=cause) as raised:
            action()
        assert str(patch) in str(raised.value)
    assert files(dsh.home) == {patch: content}
    assert cause in str(dsh.inspect().problems[0])


@pytest.mark.parametrize("text", ["# only a comment\n", "# no newline", "---\n", "\n"])
def test_disconnecting_never_leaves_a_patch_that_stops_the_harness_booting(dsh, patch, text):
    patch.write_text(text)
    dsh.connect()
    assert len(entries(patch)) == 1
    dsh.disconnect()
    assert entries(patch) == []
    assert patch.read_text().startswith(text)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (
            "- insert:\n    - id: inbox-tray\n      config:\n        endpoint: x\n\n# mine\n- id: a\n",
            "\n# mine\n- id: a\n",
        ),
        (
            "- insert:\n  - id: inbox-tray\n    name: x\n  # mine\n  - id: a\n",
            "- insert:\n  # mine\n  - id: a\n",
        ),
        ("- insert: [{id: inbox-tray}, {id: a}]\n", "- insert: [{id: a}]\n"),
        ("- insert: [{id: inbox-tray}]\n- id: a\n- insert: [{id: inbox-tray}]\n", "- id: a\n"),
        ("[{id: a}, # one,\n {insert: [{id: inbox-tray}]}, {id: b}]\n", "[{id: a}, # one,\n {id: b}]\n"),
        ("- id: a\n- # a-b\n  insert: [{id: inbox-tray}]\n", "- id: a\n"),
    ],
)
def test_the_bridge_is_removed_after_someone_has_rewritten_its_entry(dsh, patch, text, left):
    patch.write_text(text)
    dsh.disconnect()
    assert patch.read_text() == left


def test_entries_added_after_connecting_stay(dsh, patch):
    dsh.connect()
    patch.write_bytes(patch.read_bytes() + OWN.encode())
    dsh.disconnect()
    assert patch.read_bytes() == OWN.encode()


@given(st.text(st.characters(exclude_categories=["Cs"]), min_size=1))
def test_any_path_is_read_back_as_it_was_written(tmp_path_factory, path):
    patch = Patch(tmp_path_factory.getbasetemp()).with_plugin({"config": {"endpoint": path}})
    assert word(field(patch.plugins()[0], "config"), "endpoint") == path


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX links and modes")
def test_a_linked_patch_keeps_its_link_and_its_mode(dsh, patch, tmp_path):
    kept = tmp_path / "dotfiles.yml"
    kept.write_text("[]\n")
    kept.chmod(0o644)
    patch.symlink_to(kept)
    dsh.connect()
    assert "inbox-tray" in kept.read_text(encoding="utf-8")
    dsh.disconnect()
    assert (patch.is_symlink(), kept.read_text(), kept.stat().st_mode & 0o777) == (True, "[]\n", 0o644)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX links")
def test_a_patch_that_cannot_be_saved_leaves_the_harness_unconnected(dsh, patch, tmp_path):
    # Permissions do not stop root. A name that leaves no room for its draft's stops everyone.
    patch.symlink_to(tmp_path / ("long" * 62))
    with pytest.raises(Problem, match="Cannot save"):
        dsh.connect()
    assert not dsh.inspect().connected
    dsh.disconnect()
    assert list(dsh.home.iterdir()) == [patch]


@pytest.mark.parametrize("damage", [lambda path: path.write_text("// older"), lambda path: path.unlink()])
def test_connecting_again_renews_an_old_or_missing_bridge(dsh, damage):
    dsh.connect()
    damage(dsh.home / "inbox-tray" / "bridge.mjs")
    assert not dsh.inspect().current
    assert len(dsh.connect().changed) == 1
    assert dsh.inspect().current


def test_connecting_from_another_app_home_replaces_the_entry(dsh, patch, tmp_path):
    dsh.connect()
    moved = Dsh(replace(dsh.paths, data_folder=tmp_path / "moved"))
    assert not moved.inspect().current
    moved.connect()
    (entry,) = entries(patch)
    assert entry["insert"][0]["config"]["endpoint"] == str(moved.paths.endpoint)


def test_a_bridge_that_is_switched_off_is_reported(dsh, patch):
    dsh.connect()
    patch.write_bytes(patch.read_bytes() + b"- id: inbox-tray\n  disabled: true\n")
    (problem,) = dsh.inspect().problems
    assert "switches the bridge off" in str(problem)
    assert problem in dsh.connect().to_do


def test_everything_that_connecting_writes_is_guarded(dsh):
    dsh.connect()
    assert all(any(map(path.is_relative_to, dsh.guarded())) for path in files(dsh.home))


def test_a_failed_notice_is_explained(dsh):
    assert "deleted" in str(dsh.explain("session/not-found"))
    assert "{odd}" in str(dsh.explain("{odd}"))


def test_a_read_only_patch_gets_an_entry_to_paste(dsh, patch):
    patch.write_text("[]\n")
    patch.chmod(0o444)
    with pytest.raises(Problem, match="read-only") as refusal:
        dsh.connect()
    assert patch.read_text() == "[]\n"
    patch.chmod(0o644)
    patch.write_text(str(refusal.value.text).partition("\n")[2], "utf-8")
    assert dsh.inspect().connected


def test_the_reason_for_leaving_the_sandbox_is_not_read_as_a_part_of_the_patch(paths):
    patch = "*** Begin Patch\n*** Update File: /etc/hosts\n@@\n-old\n+new\n*** End Patch"
    args = {"input": patch, "sandbox_permissions": "danger-full-access", "justification": "- it is outside"}
    intent = Dsh(paths).read(Call("dsh", "s1", "apply_patch", args, cwd="/home/dev/app"))
    assert [change.edits for change in intent.changes] == [(Edit("old\n", "new\n"),)]
    assert intent.escalation == "danger-full-access"


def test_another_versions_bridge_is_offered_an_update_and_an_edited_one_is_a_fault(dsh):
    dsh.connect()
    bridge = dsh.home / "inbox-tray" / "bridge.mjs"
    bridge.write_bytes(other := sealed(bundle("dsh.mjs") + "// Another version\n").encode())
    assert (dsh.inspect().current, dsh.inspect().upgradable) == (True, True)
    for edited in (other[:-200], b"throw 1\n" + other):
        bridge.write_bytes(edited)
        assert (dsh.inspect().current, dsh.inspect().upgradable) == (False, False)
