import os
import shutil

from inbox_tray.disk.disk import Disk
from inbox_tray.support.place import locate
from inbox_tray.support.workers import Deadline


def names(project, *granted):
    place = locate(str(project.root), "", os.environ["HOME"])
    disk = Disk(place, Deadline(60), lambda _: map(str, granted))
    assert disk.is_outside("/elsewhere")
    return {root.rpartition("/")[2] for root in disk.roots}


def test_a_folder_without_git_is_its_own_workspace(folder):
    assert names(folder) == {"project"}


def test_every_worktree_belongs_to_it_from_wherever_the_agent_starts(repo):
    repo.git("worktree", "add", "../login")
    repo.git("worktree", "add", "../search")
    repo.at("../other").init()
    trees = {"project", "login", "search"}
    assert names(repo) == names(repo.at("../login")) == trees
    assert names(repo.at("../search/src")) == trees | {"src"}


def test_the_worktrees_of_a_bare_repository(repo):
    repo.git("clone", "--bare", ".", "../bare.git")
    for name in ("one", "two"):
        repo.at("../bare.git").git("worktree", "add", f"../{name}")
    assert names(repo.at("../one")) == {"one", "two"}


def test_a_folder_that_took_a_worktrees_place_is_outside(repo):
    repo.git("worktree", "add", "../login")
    shutil.rmtree(repo.root / "../login")
    repo.at("../login").init()
    assert names(repo) == {"project"}


def test_pointing_at_another_repository_does_not_bring_it_in(folder):
    folder.at("../other").init()
    folder.write(".git", "gitdir: ../other/.git\n")
    assert names(folder) == {"project"}


def test_the_home_folder_never_counts(folder):
    home = folder.at("../home").init()
    home.git("worktree", "add", "../dotfiles")
    (folder.root / "link").symlink_to(home.root)
    assert names(home.at("shop")) == {"shop"}
    assert names(home) == set()
    assert names(folder.at("../dotfiles")) == {"dotfiles"}
    assert names(folder, home.root, home.root.parent, "/", folder.root / "link", home.root / "a") == {
        "project",
        "a",
    }


def test_a_project_on_another_machine_keeps_its_path():
    assert Disk(locate(r"D:\work\shop", "", r"C:\Users\dev"), Deadline(60)).roots == ("D:/work/shop",)
