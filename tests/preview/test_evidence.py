"""What the disk can show of a call, beyond what it loses."""

RUNS = "It runs tidy.sh, which is not committed as it stands:"


def test_a_push_lists_its_commits(pushed):
    pushed.commit("Third")
    [line] = pushed.says("git push")["origin/main would get 1 commit, as last fetched."]
    assert "Third" in line


def test_a_script_is_shown_until_it_is_committed(repo):
    repo.write("tidy.sh", "export API_TOKEN=hunter2hunter2\nkubectl delete ns shop\n")
    first, second = repo.says("bash tidy.sh")[RUNS]
    assert (first.startswith("export API_TOKEN="), "hunter2" in first) == (True, False)
    assert second == "kubectl delete ns shop"
    repo.commit("Add the script")
    assert RUNS not in repo.says("bash tidy.sh")
