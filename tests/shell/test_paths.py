"""Where a command's files really are, and which of them it changes."""

import pytest

from inbox_tray.analysis.shell import read, spell
from inbox_tray.call import Script
from inbox_tray.disk.disk import Disk
from inbox_tray.support.place import locate
from inbox_tray.support.workers import Deadline
from tests.shell.helpers import risks, steps


@pytest.mark.parametrize(
    ("text", "language", "path"),
    [
        ("touch ~/a", "bash", "/home/dev/a"),
        ("touch ~ann/a", "bash", "/home/ann/a"),
        ('touch "${HOME}"/a', "bash", "/home/dev/a"),
        ("touch src/../../a", "bash", "/home/dev/a"),
        ("cd /etc && cd nginx; touch a", "bash", "/etc/nginx/a"),
        ("cd; touch a", "bash", "/home/dev/a"),
        ("cd /etc; cd -; touch a", "bash", "/home/dev/app/a"),
        ("pushd /etc; popd; touch a", "bash", "/home/dev/app/a"),
        ("(cd /etc); touch a", "bash", "/home/dev/app/a"),
        ("cd /etc | cat; touch a", "bash", "/home/dev/app/a"),
        ("sh -c 'cd /etc'; touch a", "bash", "/home/dev/app/a"),
        ("d=/etc; touch $d/a", "bash", "/etc/a"),
        ('touch "$(dirname /etc/b)/a"', "bash", "/etc/a"),
        ("env -C /etc touch a", "bash", "/etc/a"),
        ("cp /etc/a /etc/b docs/; cp /etc/a .", "bash", "/home/dev/app/a"),
        (r"cd ..; ni a", "pwsh", "C:/Users/dev/a"),
        (r"ni $env:USERPROFILE\a", "pwsh", "C:/Users/dev/a"),
        (r"ni (Join-Path $HOME a)", "pwsh", "C:/Users/dev/a"),
        (r"cd /d D:\b & echo x > a", "cmd", "D:/b/a"),
        (r"echo x > %APPDATA%\a", "cmd", "C:/Users/dev/AppData/Roaming/a"),
    ],
)
def test_resolves(text, language, path):
    assert steps(text, language)[-1].writes == (path,)


def test_a_source_is_told_from_a_destination():
    assert not risks("cp /etc/hosts .")
    assert risks("cp hosts /etc/") == {"writes-outside"}
    (moved,) = steps("mv /etc/hosts .")
    assert (moved.deletes, moved.writes) == (("/etc/hosts",), ("/home/dev/app/hosts",))


def test_a_neighbour_with_a_longer_name_is_outside():
    assert risks("touch /home/dev/app2/a") == {"writes-outside"}


def test_windows_paths_ignore_case():
    assert not risks(r"ni c:\users\DEV\App\a", "pwsh")


def effects_in(project, text):
    return read(Script(text, "bash"), Disk(locate(str(project), "", "/home/dev"), Deadline(60)))[0][
        -1
    ].effects


def test_a_link_is_followed_out_of_the_project(tmp_path):
    (tmp_path / "link").symlink_to("/etc")
    assert effects_in(tmp_path, "touch link/a") == {"writes-outside"}


def test_checking_out_a_name_that_is_on_disk_discards_work(tmp_path):
    assert "discards-work" not in effects_in(tmp_path, "git checkout notes")
    (tmp_path / "notes").mkdir()
    assert "discards-work" in effects_in(tmp_path, "git checkout notes")
    assert "discards-work" not in effects_in(tmp_path, "git checkout -b notes")


@pytest.mark.parametrize(
    ("text", "language", "parts"),
    [
        ("cd 'a b' && ls", "bash", ("a b", "ls")),
        ("Set-Location a && ls", "pwsh", ("a", "ls")),
        ("cd /d a && dir", "cmd", ("a", "dir")),
        ("cd my\\ app && ls", "bash", ("my app", "ls")),
        ("cd a && curl 'b?c&d'", "bash", ("a", "curl 'b?c&d'")),
        ("cd a; ls", "bash", None),
        ("cd a && make clean; rm -rf ./*", "bash", None),
        ("cd a && make clean || rm -rf ./*", "bash", None),
        ("cd a && make clean\nrm -rf ./*", "bash", None),
        ("cd a && dir; rm -r *", "pwsh", None),
        ("cd $a && ls", "bash", None),
        ("cd a && ls & pwd", "bash", None),
        ("cd a && cd - && ls", "bash", None),
    ],
)
def test_a_leading_cd(text, language, parts):
    directory, line = spell(Script(text, language))
    assert ((directory, line) if directory else None) == parts
