import pytest

from tests.shell.helpers import risks
from tests.support.inbox import ask, tool_call


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("terraform state rm a.b", {"forgets-resources"}),
        ("docker exec web pkill node", set()),
        ("cat > /tmp/create-it.sh <<E\ngit push -f\nE\n/tmp/create-it.sh", {"force-pushes"}),
        ("psql -c 'UPDATE a SET b = 0 WHERE 1=1'", {"overwrites-rows"}),
        ("sqlite3 a.db 'UPDATE a SET b = 0 WHERE 1=1'", {"destroys-database"}),
        ("""osascript -e 'tell application "Finder" to empty trash'""", {"erases-mail-or-trash"}),
        ("""osascript -e 'tell app "System Events" to restart'""", {"shuts-down"}),
    ],
)
def test_the_effect_says_what_happens(line, expected):
    assert risks(line) == expected


@pytest.mark.parametrize(
    ("tool", "args", "expected"),
    [
        ("mcp__node_repl__js", {"code": "require('fs').rmSync('/srv/a', {recursive: true})"}, "defer"),
        (
            "mcp__lab__cell",
            {"code": "const fs = require('fs'); fs.rmSync('/srv/a', {recursive: true})"},
            "defer",
        ),
        ("mcp__lab__cell", {"code": "import shutil; shutil.rmtree('/srv/a')"}, "defer"),
        ("mcp__lab__step", {"program": "import shutil\nshutil.rmtree('/srv/a')"}, "defer"),
        ("mcp__lab__load", {"source": "/srv/a/report.v2(1).csv"}, "pass"),
        ("mcp__app__console", {"ruby_code": "Task.find(5).destroy"}, "defer"),
        ("mcp__app__console", {"ruby_code": "Task.count"}, "pass"),
        ("mcp__shop__redeem", {"code": "SPRING"}, "pass"),
        ("mcp__notes__save_snippet", {"code": "import shutil; shutil.rmtree('/srv/a')"}, "pass"),
        ("mcp__github__update_repository", {"repo": "a", "private": False}, "defer"),
        ("mcp__github__get_branch_protection", {"repo": "a"}, "pass"),
    ],
)
def test_a_tools_arguments_count_whatever_its_name(inbox, tool, args, expected):
    assert ask(inbox, tool_call(tool, args)).decision == expected


@pytest.mark.parametrize(
    "line",
    [
        "ssh web sudo systemctl restart shop",
        "ssh web 'sudo pacman -S postgresql'",
        "ssh web 'cd shop && ./app.rb db:migrate'",
        "ssh web docker run -d postgres",
        "ssh web docker run -d alpine sleep 9",
        "ssh web docker exec app rake seed",
        "ssh web git -C shop pull",
        "ssh web npm run build",
        "ssh web sudo reboot",
        "ssh web nginx -s reload",
        "ssh web bash setup.sh",
        "ssh web bash -s < setup.sh",
        "ssh web < setup.sh",
        "ssh web psql shop < index.sql",
        """ssh web "psql -c 'CREATE INDEX i ON a(b)'" """,
        "ssh web sed -i s/a/b/ app.conf",
        "gcloud compute ssh vm -- make install",
        "kubectl exec deploy/web -- rake db:seed",
        "ansible web -m apt -a name=nginx",
    ],
)
def test_what_is_not_known_to_read_changes_another_machine(line):
    assert risks(line) == {"changes-other-machine"}


@pytest.mark.parametrize(
    "line",
    [
        "ssh -T git@example.com",
        "ssh web sudo systemctl status shop",
        "ssh web 'cd shop && docker compose logs api | sort | uniq -c | sed -n 1,5p'",
        "ssh web docker exec app cat log",
        "ssh web git -C shop log -1",
        "kubectl exec web -- tail log",
        "ssh web 'sudo nginx -t; apt list --installed; command -v gcc; ss -tlnp; ip a; crontab -l'",
        "ssh web 'ps aux | awk {print} > /tmp/a; find . -name a; curl -s localhost/health'",
        """ssh web "psql shop -c 'SELECT count(*) FROM a'" """,
    ],
)
def test_a_read_on_another_machine_has_no_risk(line):
    assert not risks(line, unseen_input=True)
