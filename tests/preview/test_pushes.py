import pytest

LOSES_ONE = "origin/main would lose 1 commit, as last fetched."


@pytest.fixture
def amended(pushed):
    pushed.git("commit", "--amend", "-m", "Rewritten")
    return pushed


@pytest.mark.parametrize(
    "words",
    [
        "-f",
        "--force origin",
        "-uf origin main",
        "origin main --force-with-lease=main:abc",
        "origin +main",
        "-f origin HEAD",
        "-f -o ci.skip origin HEAD:refs/heads/main",
        "--force --all",
        "--mirror origin",
    ],
)
def test_a_force_push_names_the_commits_that_the_remote_loses(amended, words):
    short = amended.git("rev-parse", "--short", "origin/main")
    assert amended.says(f"git push {words}")[LOSES_ONE] == (f"{short} Second (Dev)",)


def test_a_force_push_that_only_adds(pushed):
    pushed.commit("Third")
    assert list(pushed.says("git push -f")) == [
        "origin/main would lose no commits, as last fetched.",
        "origin/main would get 1 commit, as last fetched.",
    ]


def test_the_push_settings_choose_the_remote_and_the_branch(amended):
    amended.git("branch", "-m", "local")
    assert "origin/local has not been fetched, so what it would lose is not known." in amended.says(
        "git push -f"
    )
    amended.git("config", "push.default", "upstream")
    assert LOSES_ONE in amended.says("git push -f")
    amended.git("config", "remote.pushDefault", "fork")
    assert next(iter(amended.says("git push -f"))).startswith("fork/")


@pytest.mark.parametrize("words", ["origin :topic", "origin --delete topic", "--mirror"])
def test_deleting_a_remote_branch(pushed, words):
    pushed.commit("Only there")
    pushed.git("push", "origin", "HEAD:topic")
    [commit] = pushed.says(f"git push {words}")[
        "origin/topic would be deleted. As last fetched, it has 1 commit that no other branch there has."
    ]
    assert "Only there" in commit


def test_a_plain_push_loses_nothing(amended):
    assert list(amended.says("git push origin main")) == ["origin/main would get 1 commit, as last fetched."]


def test_a_pattern_of_branches_is_not_guessed_at(amended):
    assert list(amended.says("git push -f origin 'refs/heads/*:refs/heads/*'")) == [
        "Which branches this push changes cannot be told beforehand."
    ]


def test_an_earlier_step_that_rewrites_history_is_pointed_out(pushed):
    caveat = "This is how things stand now. Earlier steps of the command may change it."
    assert caveat in pushed.says("git commit --amend --no-edit && git push -f")
    assert caveat not in pushed.says("git status && git push -f")


def test_a_squash_is_told_from_a_push_that_changes_files(pushed):
    pushed.commit("Third", "src/a.py")
    pushed.git("push")
    pushed.git("reset", "--soft", "HEAD~2")
    pushed.commit("Squashed")
    squash = pushed.queue("git push -f")().findings
    assert [finding.level for finding in squash] == ["warning", "info", "info"]
    assert str(squash[1].text).startswith("Every file on origin/main would stay the same.")
    pushed.commit("More", "src/b.py")
    assert pushed.queue("git push -f")().findings[0].level == "danger"
    assert pushed.says("git push -f")["1 file on origin/main would be different afterwards."] == ("src/b.py",)
