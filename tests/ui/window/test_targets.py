"""A request says where it aims: in its title, its row, the search and a batch."""

import pytest

from inbox_tray.history.activity import Filter
from inbox_tray.inbox import Status
from inbox_tray.support.language import tr
from inbox_tray.ui.activity.words import state
from tests.support.hands import button, click, lines, reading
from tests.support.inbox import ask, at_once, bash, tool_call
from tests.support.project import Project
from tests.support.screen import queue

TITLES = {
    "kubectl delete pvc data-postgres-0": "Deletes the volume data-postgres-0 in prod-eu",
    "kubectl --context dev -n shop delete deploy web api": "Deletes the deployment web api in dev",
    "kubectl --context eu -n prod delete deploy/web": "Deletes the deployment web in eu (prod)",
    "kubectl config use-context qa && kubectl delete ns shop": "Deletes the namespace shop in qa",
    "kubectl --context qa delete ns a; kubectl delete ns b": (
        "Deletes the namespace b in prod-eu, and also acts on qa"
    ),
    "kubectl delete ns a && kubectl delete pvc b": "Deletes the namespace a in prod-eu, and 1 more step",
    "helm uninstall shop --kube-context staging": "Uninstalls the release shop in staging",
    'psql "$DATABASE_URL" -c "DROP TABLE orders"': "Drops the table orders in db.example.com/shop",
    "mysql -h db1 -phunter2 shop -e 'truncate carts'": "Empties the table carts in db1/shop",
    "psql -h db1 -c 'drop table a; truncate b'": "Destroys data in db1",
    "AWS_PROFILE=live aws s3 rm s3://backups --recursive": "Deletes s3://backups in live",
    "terraform destroy -var-file=envs/prod.tfvars": "Destroys resources in prod",
    "ssh deploy@web1 'psql -c \"drop database shop\"'": "Drops the database shop on web1",
    "bash tidy.sh": "Deletes a folder on prod1, and also acts on dev, qa1",
    "gh pr merge 12 -R acme/shop": "Merges pull request 12 in acme/shop",
    "git push --force": "Force push to origin/main",
    "git push origin :old": "Deletes origin/old on the remote",
    "npm publish -w api": "Publishes api 2.1.0",
    "npm publish --workspace=packages/server": "Publishes api 2.1.0",
    "npm publish -w absent": "Publishes a release",
    "vercel --prod": "Deploys changes to production",
    "heroku pg:reset --app shop-live": "Destroys data in shop-live",
}


@pytest.fixture
def shop(tmp_path, paths):
    (project := Project(tmp_path / "shop")).git("init", "-b", "main")
    project.write(".env", "DATABASE_URL=postgres://app:hunter2@db.example.com/shop?password=hunter2\n")
    project.write("package.json", '{"name": "root", "version": "0.0.1", "workspaces": ["packages/*"]}')
    project.write("packages/server/package.json", '{"name": "api", "version": "2.1.0"}')
    project.write("tidy.sh", "kubectl --context dev delete ns a\nssh prod1 rm -rf /a\nssh qa1 'rm -rf /b'\n")
    (paths.user_home / ".kube").mkdir(parents=True)
    (paths.user_home / ".kube/config").write_text("current-context: prod-eu\n")
    return {"cwd": str(project.root)}


def test_titles_name_the_thing_and_the_place(inbox, shop):
    items = {line: inbox.requests.get(queue(inbox, line, **shop)) for line in TITLES}
    assert {line: tr(inbox.requests.headline(item).text) for line, item in items.items()} == TITLES
    assert "hunter2" not in str([item.aims for item in items.values()])


def test_a_tools_arguments_give_its_target(inbox, shop):
    args = {"project_id": "shop-prod", "query": "drop table orders"}
    item = inbox.requests.get(ask(inbox, tool_call("mcp__db__execute_sql", args, **shop)).id)
    assert tr(inbox.requests.headline(item).text) == "Drops the table orders in shop-prod"


def test_what_looks_like_production(inbox, shop):
    names = dict.fromkeys(["prod", "eu_PRD1", "shop-live", "gke_production"], True)
    names |= dict.fromkeys(["products", "non-prod", "preprod", "delivery"], False)
    asked = {name: queue(inbox, f"kubectl --context {name} delete ns a", **shop) for name in names}
    assert {name: inbox.requests.get(each).aims_at_production for name, each in asked.items()} == names


def test_a_batch_leaves_out_production_and_the_search_finds_it(inbox, shop, open_window, use):
    live = queue(inbox, "kubectl delete pvc data-0", **shop)
    tests = [queue(inbox, f"kubectl --context dev delete ns {name}", **shop) for name in "ab"]
    page = (window := open_window()).inbox_page
    page.tabs.search.setText("prod")
    page.load()
    assert ["data-0" in line for line in lines(page.list)] == [True]
    page.turn_to(page.tab)
    window.repaint()
    page.list.selectAll()
    text = str(reading(page.detail))
    assert "leaves out 1 permanent call to prod-eu" in text
    assert text.index("prod-eu (1)") < text.index("dev (2)")
    assert button(window, "Deny (3)")
    click(use(button(window, "Approve (2)")))
    assert [inbox.requests.get(each).status for each in (live, *tests)] == [
        Status.PENDING,
        Status.APPROVED,
        Status.APPROVED,
    ]
    window.show_item(live)
    click(use(button(window, "Approve")))
    assert inbox.requests.get(live).status is Status.APPROVED


def test_another_sessions_push_to_the_branch_is_pointed_out(inbox, shop):
    pushes = [("a", "main"), ("a", "+main"), ("b", "HEAD:main"), ("c", "other")]
    first, _, rival, _ = (
        ask(inbox, bash(f"git push -f origin {spec}", session_id=session, **shop)).id
        for session, spec in pushes
    )
    warning = at_once(inbox.requests.preview(inbox.requests.get(first))).findings[0]
    assert tr(warning.text) == "Another session has an open request for origin/main too."
    assert [line.split(":")[0] for line in warning.lines] == [f"#{rival}"]


def test_the_activity_follows_a_queued_calls_request(inbox, shop):
    ids = [queue(inbox, f"kubectl delete ns {name}", **shop) for name in "abc"]
    inbox.decisions.decide(ids[0], approve=True)
    inbox.decisions.decide(ids[1], approve=False)
    entries = at_once(inbox.activity.find(Filter(), 10))
    labels = {entry.item_id: tr(state(entry, inbox.requests).label) for entry in entries}
    assert [labels[each] for each in ids] == ["Approved later", "Denied", "Queued"]
