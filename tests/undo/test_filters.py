"""Files that git holds in another form, or that are not checked out."""

import pytest


@pytest.fixture
def large_files(either):
    """As with Git LFS: the repository has a pointer, and a filter has the content."""
    (vault := either.root.parent / "vault").mkdir()
    either.git(
        "config",
        "filter.large.clean",
        f'cd "{vault}"; cat > new; id=$(git hash-object new); mv new $id; echo $id',
    )
    either.git("config", "filter.large.smudge", f'cat "{vault}/$(cat)"')
    either.write(".gitattributes", "*.psd filter=large\n")
    either.commit("The first drawing", "art/logo.psd", "art/old.psd")
    either.git("rm", "art/old.psd")
    either.commit("The second drawing", "art/logo.psd", "art/new.psd", "README")
    return either


@pytest.mark.parametrize(
    "command",
    [
        "git reset --hard HEAD~1",
        "git reset --hard HEAD~1 && git reset --hard HEAD~1",
        "rm -rf art",
        "git rm -rf art",
    ],
)
def test_the_files_come_back_and_not_their_pointers(large_files, command):
    large_files.allow()
    before, entry = large_files.state(), large_files.let_run(command)
    after = large_files.state()
    large_files.undo(entry)
    assert large_files.state() == before
    large_files.undo(large_files.entries()[0])
    assert large_files.state() == after


@pytest.mark.parametrize(
    "command", ["rm study.ipynb", "git rm -f study.ipynb", "git reset --hard HEAD~1", "echo > study.ipynb"]
)
def test_what_a_clean_filter_keeps_out_of_git_comes_back(either, command):
    either.git("config", "filter.strip.clean", "grep -v output")
    either.write(".gitattributes", "*.ipynb filter=strip\n")
    either.write("study.ipynb", "code\noutput of a night\n")
    either.commit("A study")
    either.allow()
    either.undo(either.let_run(command))
    assert (either.root / "study.ipynb").read_text() == "code\noutput of a night\n"


@pytest.mark.parametrize("options", [(), ("--sparse-index",)])
def test_nothing_is_written_outside_a_sparse_checkout(either, options):
    either.commit("Second", "docs/old.md", "docs/gone.md")
    either.git("rm", "docs/gone.md")
    either.commit("Third", "src/a.py", "src/new/c.py", "docs/old.md", "docs/new.md", "other/new.md")
    either.git("sparse-checkout", "set", *options, "src", "notes", "var", "build")
    before = either.state(), either.git("ls-files", "-t")
    either.undo(either.approve_and_run("git reset --hard HEAD~1"))
    assert (either.state(), either.git("ls-files", "-t")) == before
