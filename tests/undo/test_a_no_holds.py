import pytest

from inbox_tray.call import Decision, SessionState
from inbox_tray.policy import Cause
from inbox_tray.status import Status
from tests.support.inbox import ask, at_once


@pytest.fixture
def asked(night):
    for name in ("old/a.md", "old/b.md"):
        night.write(name, name)
    return ask(night.inbox, night.call("rm -rf old")).id


def follow_up(night):
    night.entries()
    at_once(night.inbox.following_up.run())


def pending(night):
    return list(night.inbox.requests.with_status(Status.PENDING))


@pytest.mark.parametrize("is_denied", [False, True])
@pytest.mark.parametrize(
    "line",
    [
        "rm old/a.md old/b.md && rmdir old",
        "cd old && unlink a.md",
        ": > old/a.md",
        "cp /dev/null old/b.md",
        "truncate -s 0 old/a.md",
        "mv old /tmp/parked",
        "mv old/*.md /tmp/",
        'for f in old/*; do : > "$f"; done',
        "sed -i d old/a.md",
        "git stash -u",
        "python3 -c \"import os; os.remove('old/a.md')\"",
        {"file_path": "old/a.md", "content": ""},
    ],
)
def test_another_way_to_the_same_files_is_queued_and_marked(night, asked, line, is_denied):
    call = night.call(line, "bash" if isinstance(line, str) else "write")
    if is_denied:
        night.inbox.decide(asked, approve=False)
    item = night.inbox.get(ask(night.inbox, call).id)
    assert (item.goes_round, item.denied_before) == (asked, is_denied)
    night.inbox.decide(item.id, approve=True, now=True)
    assert ask(night.inbox, call).decision is Decision.ALLOW


def test_a_script_is_no_way_round_even_for_what_git_has(night, asked):
    night.write("tidy.sh", "rm old/a.md")
    for name in ("old", "tidy.sh"):
        night.commit_file(name)
    assert night.verdict("sh tidy.sh") == "defer"


def test_away_approves_no_prompt_for_a_way_round(night, asked):
    night.inbox.config.update({"away": True})
    call = night.call("mv old/*.md build/")
    assert night.inbox.get(at_once(night.inbox.prompt(call)).id).cause is Cause.WAY_ROUND


def test_a_file_cannot_be_emptied_by_an_edit_or_an_empty_file(night, asked):
    night.write("blank", "")
    edit = {"file_path": "old/a.md", "new_string": ""}
    assert night.verdict(edit | {"old_string": "a.md"}, "edit") == "pass"
    assert night.verdict(edit | {"old_string": "old/a.md"}, "edit") == "defer"
    assert night.verdict("cp blank old/b.md") == "defer"
    assert night.verdict("grep x .gitignore /dev/null > old/b.md") == "pass"


def test_edits_that_may_not_be_discarded_cannot_be_set_aside(night):
    night.write("package-lock.json", "edited")
    night.inbox.decide(ask(night.inbox, night.call("git restore package-lock.json")).id, approve=False)
    for line in ("git stash", "git show HEAD:package-lock.json > package-lock.json"):
        assert night.verdict(line) == "defer"
    for line in ("git stash && npm test; git stash pop", "git stash push build", "git stash list"):
        assert night.verdict(line) == "pass"


@pytest.mark.parametrize("first", ["rm -rf old", "rm -rf old/*"])
def test_a_no_holds_in_a_folder_that_is_not_on_this_disk(night, first):
    lines = first, "rm old/a.md", ": > old/b.md", "rm other.md"
    assert [night.verdict(line, cwd="/srv/elsewhere") for line in lines] == ["defer"] * 3 + ["pass"]


def test_the_approval_of_a_discard_switches_no_branch(night):
    night.write("package-lock.json", "edited")
    night.git("branch", "other")
    night.inbox.decide(ask(night.inbox, night.call("git restore .")).id, approve=True, now=True)
    assert [night.verdict(line) for line in ("git checkout -f other", "git checkout .")] == ["defer", "allow"]


def test_an_approval_carries_no_way_round_another_request(night, asked):
    night.inbox.decide(ask(night.inbox, night.call("rm -rf notes")).id, approve=False)
    night.inbox.decide(asked, approve=True, now=True)
    assert night.verdict("rm -r old && rm notes/plan.md") == "defer"
    assert night.verdict("rm -r old") == "allow"


def test_other_work_goes_on_after_a_no(night, asked):
    night.inbox.decide(asked, approve=False)
    night.do("echo scratch > old/new.md")
    for line in ("echo more >> old/a.md", "echo new > old/a.md", "sed -i s/a/b/ old/b.md", "rm old/new.md"):
        assert night.verdict(line) == "pass"
    assert night.verdict({"file_path": "old/a.md", "content": "new"}, "write") == "pass"
    assert night.verdict("rm old/a.md", session_id="another") == "pass"
    night.inbox.clock.advance(hours=25)
    assert night.verdict("rm old/a.md") == "pass"


def test_rewordings_are_one_request_with_one_approval(night, asked):
    wordings = ["rm -r ./old/", f"rm -fr {night.root}/old", "cd notes && rm -rf ../old && ls"]
    assert {ask(night.inbox, night.call(line)).id for line in wordings} == {asked}
    night.inbox.decide(asked, approve=True, now=True)
    for wider in (
        "rm -rf old notes",
        "rm -rf old && git push --force",
        "rm -rf old; rm .env",
        "mv notes old/ && rm -rf old",
        "rm -rf old & mv notes old/",
        "sudo rm -rf old",
    ):
        assert night.verdict(wider) == "defer"
    assert [night.verdict(line) for line in wordings[:2]] == ["allow", "defer"]


def test_discards_are_one_request_only_where_the_same_goes(night):
    for name in ("package-lock.json", ".env.example"):
        night.write(name, "edited")
    lines = ["git checkout -- .env.example", "git restore ./.env.example", "git checkout -- ."]
    first, second, wider = (ask(night.inbox, night.call(line)).id for line in lines)
    assert first == second != wider


def test_a_request_closes_once_its_targets_have_gone(night, asked):
    missing, mixed = (
        ask(night.inbox, night.call(line)).id for line in ("rm -rf never", "rm -rf old; npm publish")
    )
    follow_up(night)
    assert len(pending(night)) == 3
    night.run("rm -rf old")
    follow_up(night)
    assert [each.id for each in pending(night)] == [missing, mixed]
    assert not night.inbox.deliveries.take("dsh")
    night.verdict("ls")
    assert "has gone" in night.inbox.deliveries.take("dsh")[0].text


@pytest.mark.parametrize("is_denied", [False, True])
def test_what_went_unforeseen_is_told_and_can_be_undone(night, asked, is_denied):
    if is_denied:
        night.inbox.decide(asked, approve=False)
    night.unforeseen("rm notes/plan.md")
    night.unforeseen("rm -r old")
    follow_up(night)
    (offer,) = pending(night)
    assert (offer.cause, offer.goes_round) == (Cause.WENT_ROUND, asked)
    night.inbox.decide(offer.id, approve=True)
    follow_up(night)
    assert (night.root / "old/a.md").read_text() == "old/a.md"


def test_a_question_closes_when_the_person_types_into_its_session(night):
    night.verdict({"question": "Which port?"}, "ask_user_question")
    night.inbox.clock.advance(seconds=5)
    night.inbox.sessions.report("dsh", "s1", state=SessionState.IDLE, message="I asked for the port")
    assert pending(night)
    night.inbox.sessions.report("dsh", "s1", state=SessionState.BUSY, prompt="Use 8080")
    assert not pending(night)


def test_deleting_what_is_not_there_goes_round_nothing(night):
    night.inbox.config.update({"nativeApproval": "defer"})
    assert at_once(night.inbox.prompt(night.call("rm -f nothing && ./one"))).decision is Decision.DEFER
    assert night.verdict("rm -f nothing && ./two") == "pass"


def test_the_offer_closes_when_its_call_is_undone_another_way(night, asked):
    night.inbox.decide(asked, approve=False)
    entry = night.unforeseen("rm -r old")
    follow_up(night)
    assert pending(night)
    night.undo(entry, rollback=True)
    assert not pending(night)
