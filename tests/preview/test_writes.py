import os
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inbox_tray.call import Edit, FileChange
from inbox_tray.present.diffs import unified
from inbox_tray.present.findings import Diff, Emphasis
from inbox_tray.support.workers import Deadline


def changing(folder, content=None, *edits):
    return folder.queue(changes=[FileChange(str(folder.root / "file"), content, edits)])()


def sentences(preview):
    return [str(finding.text) for finding in preview.findings]


def test_a_new_file(folder):
    assert changing(folder, "a\nb\n").diffs == (Diff("file", "@@ -0,0 +1,2 @@\n+a\n+b\n", 2, 0, is_new=True),)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_an_edit_is_shown_in_its_place_however_the_file_is_saved(folder, encoding, ending):
    folder.write("file", "".join(f"行{number}{ending}" for number in range(1, 30)).encode(encoding))
    preview = changing(folder, None, Edit("行9\n行10\n", "行9\nten\n"))
    assert preview.findings == ()
    assert preview.diffs == (
        Diff("file", "@@ -7,7 +7,7 @@\n 行7\n 行8\n 行9\n-行10\n+ten\n 行11\n 行12\n 行13\n", 1, 1),
    )


def test_edits_build_on_each_other(folder):
    folder.write("file", "a a\n")
    [diff] = changing(folder, None, Edit("a", "b", everywhere=True), Edit("b b", "c")).diffs
    assert diff.text.endswith("-a a\n+c\n")


def test_an_ambiguous_edit(folder):
    folder.write("file", "a a\n")
    preview = changing(folder, None, Edit("a", "b"))
    assert sentences(preview) == ["The text to replace is in file 2 times. The first is shown."]
    assert preview.diffs[0].text.endswith("+b a\n")


def test_changed_line_endings_are_one_sentence(folder):
    folder.write("file", "a\r\nb\r\n")
    assert sentences(changing(folder, "a\nb\n")) == [
        "The line endings of file change to LF.",
        "The text of file would stay the same.",
    ]


def test_hidden_characters_and_a_missing_last_line_feed_show(folder):
    folder.write("file", "a\n")
    [diff] = changing(folder, "a\u202e\u2028b\rc").diffs
    assert diff.text.endswith("+a<U+202E><U+2028>b<U+000D>c\n\\ No newline at end of file\n")


@pytest.mark.parametrize(
    ("content", "edit", "reason"),
    [
        (None, Edit("a", "b"), "file does not exist"),
        ("x", Edit("a", "b"), "The text to replace is not in file"),
        ("x", Edit("", "b"), "does not say which part"),
        (b"a\0b", Edit("a", "b"), "file (3 B) is not UTF-8 or UTF-16 text"),
        ("a中文".encode("gbk"), Edit("a", "b"), "is not UTF-8 or UTF-16 text"),
        ("a" * 3_000_000, Edit("a", "b"), "too large"),
        ("a" * 1_000_000, Edit("a", "b" * 1_000_000, everywhere=True), "too large"),
    ],
    ids=["missing", "absent", "unplaced", "binary", "gbk", "huge", "exploding"],
)
def test_an_edit_that_cannot_be_shown_says_why(folder, content, edit, reason):
    if content is not None:
        folder.write("file", content)
    preview = changing(folder, None, edit)
    [finding] = preview.findings
    assert (finding.level, preview.diffs) == (Emphasis.UNKNOWN, ())
    assert reason in str(finding.text)


def test_a_pipe_is_not_opened(folder):
    os.mkfifo(folder.root / "file")
    assert sentences(changing(folder, "a")) == [
        "file is not an ordinary file, so there is nothing to compare."
    ]


def test_a_link_is_pointed_out(folder):
    target = folder.write("../secret", "old\n").resolve()
    (folder.root / "file").symlink_to(target)
    preview = changing(folder, "new\n")
    assert sentences(preview) == [f"file is a link, so this writes to {target}."]
    assert preview.diffs[0].removed == 1


def test_a_link_to_itself(folder):
    (folder.root / "file").symlink_to("file")
    assert sentences(changing(folder, "a"))[-1].startswith("Cannot read")


def test_a_long_diff_is_cut_and_says_by_how_much(folder):
    [diff] = changing(folder, "line\n" * 5000).diffs
    assert (diff.added, diff.text.count("\n"), diff.more) == (5000, 2000, 3001)


def test_changes_far_apart_stay_small():
    old = [f"{number}\n" for number in range(20_000)]
    new = ["changed\n" if number % 4000 == 5 else line for number, line in enumerate(old)]
    diff = unified("file", "".join(old), "".join(new), Deadline(60))
    assert (diff.added, diff.removed) == (5, 5)


def test_a_command_that_writes_over_a_file(folder):
    folder.write("notes")
    assert folder.says("echo x > notes; echo x > new") == {"It changes 1 existing file.": ("notes (5 B)",)}


LINES = st.lists(st.sampled_from(["a\n", "b\n", "c\n", "\n"]), max_size=40)


@given(LINES, LINES, LINES, LINES, st.sampled_from([0, 60]))
def test_a_diff_turns_the_old_text_into_the_new_even_out_of_time(head, old, new, tail, seconds):
    old, new = head + old + tail, head + new + tail
    text = unified("file", "".join(old), "".join(new), Deadline(seconds)).text
    patched = list(old)
    for start, length, body in reversed(re.findall(r"@@ -(\d+),(\d+) \S+ @@\n([^@]*)", text)):
        first, rows = int(start) - (length != "0"), body.splitlines(keepends=True)
        assert patched[first : first + int(length)] == [row[1:] for row in rows if row[0] != "+"]
        patched[first : first + int(length)] = [row[1:] for row in rows if row[0] != "-"]
    assert patched == new
