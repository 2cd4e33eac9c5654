"""Wrappers are peeled with their own options, and flags count however they are spelt."""

import pytest

from tests.shell.helpers import risks, steps

WRAPPERS = [
    "sudo -u app -E",
    "doas -u app",
    "env -i -u HOME A=1",
    "nice -n 5",
    "timeout --signal KILL 5m",
    "xargs -0 -n 1",
    "npx -y -p tool",
    "pnpm --filter web exec",
    "uv run --with tool",
    "conda run -n ml",
    "bundle exec",
    "ssh -p 22 web",
    "docker exec -u root -it web",
    "docker compose -f a.yml run --rm web",
    "kubectl -n prod exec web -c app --",
    "eval",
]


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_a_wrapper_is_peeled(wrapper):
    assert steps(f"{wrapper} git push -f")[-1].argv == ("git", "push", "-f")
    assert risks(f"{wrapper} git push -f") == {"force-pushes"}
    assert not risks(f"{wrapper} echo git push -f")


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_a_dry_run_of_one_command_does_not_cover_another(wrapper):
    assert not risks(f"{wrapper} git push -f --dry-run")
    assert risks(f"{wrapper} git push -f; ls --help")


def test_options_after_the_wrapped_command_are_not_the_wrappers():
    assert risks("sudo sh -c 'rm -r a' --help") == {"deletes-tree"}
    assert risks("command rm -v -r a") == {"deletes-tree"}


def test_what_runs_elsewhere_is_marked():
    assert [step.remote for step in steps("ssh web 'ls; pwd' && ls")] == [False, True, True, False]


@pytest.mark.parametrize("wrapper", ["xargs rm", r"find . -exec rm {} \;", "fd -x rm", "parallel rm"])
def test_one_delete_for_each_name_is_a_bulk_delete(wrapper):
    assert risks(wrapper) == {"deletes-many"}


@pytest.mark.parametrize(
    "text",
    ["rm -rf a", "rm -fvR a", "rm a -r", "rm --recursive a", "rm --rec a", "/usr/bin/rm -r a", "RM.EXE -r a"],
)
def test_spellings_of_one_delete(text):
    assert risks(text) == {"deletes-tree"}


@pytest.mark.parametrize(
    "text",
    [
        "git --no-pager -C . -c a=b push -qf",
        "kubectl --request-timeout 5s --context=a delete ns b",
        "aws --no-cli-pager --ca-bundle a.pem s3 rb s3://b",
        "python3 -X utf8 -m twine upload a",
    ],
)
def test_global_options_before_a_subcommand(text):
    assert risks(text)


@pytest.mark.parametrize("off", ["--dry-run=false", "--dry-run=none"])
def test_a_dry_run_that_is_switched_off(off):
    assert risks(f"kubectl delete ns a {off}")


def test_a_flag_that_is_an_options_value_or_a_file():
    assert not risks("git commit -m --hard")
    assert not risks("rm -- -r")
    assert risks("rm -r -- --help")
