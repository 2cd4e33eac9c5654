import os

import pytest

from inbox_tray.analysis.shell.destinations.facts import table
from inbox_tray.present.destinations import KINDS, masked

UNKNOWN = "cannot be fully told"
URL = "postgres://app:hunter2@db.example.com/shop?sslmode=require"
ADDRESS = "Database address: postgres://***@db.example.com/shop"
KUBECONFIG = """\
current-context: dev
contexts:
- {name: dev, context: {cluster: small, namespace: shop}}
- {name: prod, context: {cluster: large}}
clusters:
- {name: small, cluster: {server: "https://dev.example.com"}}
- {name: large, cluster: {server: "https://prod.example.com"}}
users:
- {name: me, user: {token: hunter2}}
"""
RAILS = """\
default: &default
  pool: <%= ENV.fetch("RAILS_MAX_THREADS") { 5 } %>
  password: hunter2
development: {<<: *default, database: shop_dev}
production:
  <<: *default
  database: shop
  host: <%= ENV["DB_HOST"] %>
"""
FILES = {
    ".env": f'DATABASE_URL="{URL}"\nDB_HOST=db.example.com # live\nDB_DATABASE=shop\n',
    ".env.test": "DATABASE_URL=postgres://localhost/test\n",
    "package.json": '{"name": "@acme/shop", "version": "1.2.0"}',
    ".npmrc": "@acme:registry=https://npm.example.com/\n//npm.example.com/:_authToken=hunter2\n",
    "Cargo.toml": '[workspace.package]\nversion = "0.3.0"\n',
    "core/Cargo.toml": '[package]\nname = "core"\nversion.workspace = true\npublish = ["acme"]\n',
    "pyproject.toml": '[project]\nname = "shop"\nversion = "2.0"\n',
    "dist/shop-1.9.tar.gz": "",
    "dist/shop-2.0-py3-none-any.whl": "",
    "prisma/schema.prisma": 'datasource db {\n  url = env("DATABASE_URL")\n}\n',
    "rails/config/database.yml": RAILS,
    "manage.py": 'os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shop.settings")',
    "shop/settings.py": 'DATABASES = {"default": {"NAME": "shop", "HOST": os.environ["DB_HOST"]}}',
    "shop/hosted.py": 'DATABASES = {"default": env.db()}',
    "shop/mixed.py": 'DATABASES = {"default": {"NAME": "a"}}\nif LIVE:\n    DATABASES["default"] = other()',
    "infra/.terraform/environment": "staging",
    ".vercel/project.json": '{"projectId": "prj_1", "projectName": "shop"}',
    "fly.toml": 'app = "shop"',
    ".firebaserc": '{"projects": {"default": "shop-dev", "live": "shop-prod"}}',
    "wrangler.toml": 'name = "shop"\n[env.live]\nname = "shop-live"',
    "../home/.pypirc": "[acme]\nrepository = https://pypi.example.com/\npassword = hunter2",
    "../home/.kube/config": KUBECONFIG,
    "../home/.aws/config": "[default]\nregion = us-east-1\n[profile prod]\nregion = eu-west-1",
    "../home/.config/gcloud/active_config": "work",
    "../home/.config/gcloud/configurations/config_work": "[core]\nproject = shop-prod",
    "../home/.docker/config.json": '{"currentContext": "remote"}',
    "../home/.ssh/config": "Include more/*\nHost web* !web2\n  HostName %h.example.com\n",
    "../home/.ssh/more/db": "Host db\n  HostName db.example.com\n",
}
KUBE = "(from ~/.kube/config)"
CASES = {
    "cd src && npm publish": "Package: @acme/shop|Version: 1.2.0|Registry: https://npm.example.com/",
    "npm version patch && npm publish": f"Package: @acme/shop (from package.json)|{UNKNOWN}",
    "npm publish -w api": UNKNOWN,
    "cd core && cargo publish": "Package: core|Version: 0.3.0|Registry: acme",
    "poetry publish --build": "Package: shop|Version: 2.0 (from pyproject.toml)",
    "uv publish": "Package: shop (from dist)|Version: 1.9, 2.0 (from dist)",
    "twine upload -r acme -p hunter2 dist/*.whl": "Package: shop|Version: 2.0 (|pypi.example.com",
    "uv build && uv publish": UNKNOWN,
    "gem push pkg/my-shop-1.0.0.gem": "Package: my-shop|Version: 1.0.0",
    "docker push images.example.com/shop:2": "example.com/shop:2|Registry: images.example.com (",
    "gh release create v2 --notes Hi": "Tag: v2|https://***@example.com/shop.git (from .git/config)",
    'psql "$DATABASE_URL" -c "drop table a"': f"{ADDRESS} (from .env)",
    f"psql '{URL}'": f"{ADDRESS} (from the psql command)",
    "source .env.test && psql $DATABASE_URL": "postgres://localhost/test (from .env.test)",
    "PGPASSWORD=hunter2 psql -h db -U app -Atc 'truncate a' shop": "Database: shop|Host: db",
    'psql "$OTHER_URL"': UNKNOWN,
    'psql "$(cat url)"': UNKNOWN,
    "PGHOST=db; dropdb shop": f"Database: shop|{UNKNOWN}",
    "mysql -uroot -phunter2 -hprod shop -e 'drop table a'": "Database: shop|Host: prod",
    "mongosh mongodb://me:hunter2@db/shop --eval 'db.a.drop()'": "Database address: mongodb://***@db/shop",
    "redis-cli -h cache -a hunter2 -n 2 flushdb": "Host: cache|Database: 2",
    "sqlite3 -header shop.db 'delete from a'": "Database: shop.db",
    "npx prisma migrate reset": f"{ADDRESS} (from .env)",
    "DATABASE_URL=file:dev.db npx prisma migrate reset": "file:dev.db (from the prisma command)",
    "export DATABASE_URL=file:dev.db && npx prisma db push": "file:dev.db (from the prisma command)",
    "dotenv -e .env.test -- prisma migrate reset": "postgres://localhost/test (from .env.test)",
    "dotenv -e .env.test -- ls; prisma migrate reset": ADDRESS,
    "doppler run -- prisma migrate reset": UNKNOWN,
    "export $(cat .env.test | xargs) && prisma migrate reset": UNKNOWN,
    "cd rails && bin/rails db:drop": "Database: shop_dev",
    "cd rails && RAILS_ENV=production rake db:drop": f"Environment: production|Database: shop (|{UNKNOWN}",
    "python manage.py flush": "Database: shop (from shop/settings.py)|Host: db.example.com (from .env)",
    "python manage.py flush --settings shop.hosted": ADDRESS,
    "python manage.py flush --settings shop.mixed": UNKNOWN,
    "php artisan migrate:fresh": "Database: shop (from .env)|Host: db.example.com (from .env)",
    "kubectl delete pod a": f"Context: dev {KUBE}|Cluster: small|dev.example.com|Namespace: shop",
    "helm uninstall a --kube-context prod -n web": f"prod|large {KUBE}|prod.example.com|web",
    "kubectl config use-context prod && kubectl delete pod a": UNKNOWN,
    "KUBECONFIG=one:two kubectl delete pod a": UNKNOWN,
    "docker exec db psql -h db shop": "Context: remote (from ~/.docker/config.json)",
    "terraform -chdir=infra destroy": "Terraform workspace: staging (from infra/.terraform/environment)",
    "cd infra && terraform workspace select prod && terraform destroy": UNKNOWN,
    "AWS_PROFILE=prod aws s3 rb s3://a": "AWS profile: prod|Region: eu-west-1 (from ~/.aws/config)",
    "gcloud sql instances delete a": "Hosted project: shop-prod",
    "ssh me@web1 reboot": "Host: web1.example.com (from ~/.ssh/config)",
    "scp README db:/srv": "Host: db.example.com (from ~/.ssh/more/db)",
    "rsync -aP --delete dist/ db:/srv": "Host: db.example.com",
    "psql --secret hunter2 shop": UNKNOWN,
    "ssh web2 reboot": "",
    "vercel --prod": "Environment: production|Hosted project: shop (from .vercel/project.json)",
    "fly deploy": "Hosted project: shop (from fly.toml)",
    "firebase deploy -P live": "Hosted project: shop-prod (from .firebaserc)",
    "wrangler deploy -e live": "Environment: live|Hosted project: shop-live",
}


@pytest.fixture
def project(repo):
    repo.git("remote", "add", "origin", "https://hunter2@example.com/shop.git")
    for name, text in FILES.items():
        repo.write(name, text)
    return repo


def aims(project, command):
    return [text for text in project.says(command) if "(from " in text or UNKNOWN in text]


@pytest.mark.parametrize("command", CASES)
def test_what_a_command_aims_at(project, command):
    said, expected = aims(project, command), CASES[command].split("|") if CASES[command] else []
    assert len(said) == len(expected), said
    assert all(part in text for part, text in zip(expected, said, strict=True)), said
    assert "hunter2" not in str(said)


def test_a_file_that_the_call_replaces_is_not_believed(project):
    assert aims(project, "cp .env.test .env && prisma migrate reset") == [
        "What prisma aims at cannot be fully told beforehand."
    ]


def test_the_variable_that_would_win_is_named(project):
    caveat = "The agent's shell cannot be seen from here. If it sets KUBECONFIG, that counts instead."
    assert caveat in project.says("kubectl delete pod a")
    assert caveat not in project.says("kubectl --kubeconfig ~/.kube/config delete pod a")


def test_the_project_that_firebase_was_told_to_use(project):
    project.write(
        "../home/.config/configstore/firebase-tools.json",
        f'{{"activeProjects": {{"{project.root}": "live"}}}}',
    )
    assert aims(project, "firebase deploy") == ["Hosted project: shop-prod (from .firebaserc)"]


@pytest.mark.parametrize("content", [b"a: [hunter2", b"\xff\xfe", b"[" * 5000, b"a: !!python/name:os.system"])
def test_a_damaged_file_is_not_quoted(project, content):
    project.write("../home/.kube/config", content)
    assert list(project.says("kubectl delete pod a")) == [
        "What kubectl aims at cannot be fully told beforehand."
    ]


def test_nothing_that_a_file_names_is_run_or_waited_for(project):
    project.write("../home/.ssh/config", f'Match exec "touch {project.root}/ran"\n  HostName other\n')
    project.write("shop/settings.py", f'open("{project.root}/ran", "w")\nDATABASES = made()')
    (project.root / "fly.toml").unlink()
    os.mkfifo(project.root / "fly.toml")
    assert all(
        UNKNOWN in text for text in aims(project, "ssh web1 reboot; python manage.py flush; fly deploy")
    )
    assert not (project.root / "ran").exists()


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("postgres://me:p@ss/w#rd@db:5432/shop", "postgres://***@db:5432/shop"),
        ("postgres://me:a?b=c@db/shop", "postgres://***"),
        ("postgres://db:5432/shop?password=a@b&host=other", "postgres://db:5432/shop host=other"),
        ("host=db password='a host=b' dbname=shop", "host=db dbname=shop"),
        ("sqlserver://db:1433;database=shop;password={a;host=b}", "sqlserver://db:1433 database=shop"),
        ("me:secret@tcp(db)/shop", "***@tcp(db)/shop"),
        ("git@example.com:acme/shop.git", "git@example.com:acme/shop.git"),
    ],
)
def test_passwords_are_masked(value, shown):
    assert masked(value) == shown


def test_every_fact_has_a_label():
    tables = [*table()["shared"].values(), *(entry.get("facts", {}) for entry in table()["aim"])]
    assert {kind for facts in tables for kind in facts if kind[0] != "_"} == KINDS.keys()
