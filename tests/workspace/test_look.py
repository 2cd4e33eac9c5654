import pytest


def test_what_git_knows_of_some_paths(repo):
    repo.write(".gitignore", "*.log\ndist/\n")
    for name in ("src/a.py", "run.log", "new"):
        repo.write(name, "changed\n")
    paths = {
        name: repo.root / name for name in ("SRC", "src/a.py", "run.log", "dist", "new", "[R]EADME", ":odd")
    }
    with repo.disk() as workspace:
        git = workspace.git_at(repo.root)
        assert git.tracked_among(paths.values()) == {paths["SRC"], paths["src/a.py"]}
        assert git.ignored_among(paths.values()) == {paths["run.log"], paths["dist"]}
        assert [workspace.is_committed(repo.root / name) for name in ("README", "src/a.py", "new")] == [
            True,
            False,
            False,
        ]


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_a_file_that_git_overlooks_is_compared_all_the_same(repo, flag):
    repo.git("update-index", flag, "src/a.py", "src/b.py")
    repo.write("src/a.py", "changed\n")
    with repo.disk() as workspace:
        assert not workspace.is_committed(repo.root / "src/a.py")
        assert workspace.is_committed(repo.root / "src/b.py")
