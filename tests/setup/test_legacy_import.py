import json

import pytest

from inbox_tray.settings import Settings
from inbox_tray.settings.rules import factory_rules
from inbox_tray.setup.legacy_import import import_legacy
from inbox_tray.support.paths import Paths

OLD_CONFIG = "dsh-approval-inbox/config.json"
WATCHER = "@j0ss077/dsh-always-require-tools-approval"
WATCHED = "always-require-tools-approval:\n  tools: [bash, node]\n"


@pytest.fixture
def paths(tmp_path):
    return Paths(tmp_path / "home 用户", tmp_path / "config", tmp_path / "data")


@pytest.fixture
def put(paths):
    def put(name, content, encoding="utf-8"):
        path = paths.user_home / ".dsh" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False, indent=1)
        path.write_text(text, encoding=encoding, newline="\r\n")
        return path

    return put


def settings(paths):
    return Settings.model_validate_json(paths.config.read_bytes())


def save(paths, data):
    paths.config.parent.mkdir(exist_ok=True)
    paths.config.write_text(json.dumps(data))


def rule(rule_id, order, action="deny", **more):
    return {"id": rule_id, "order": order, "action": action, "match": {"regex": "生产"}, **more}


def said(texts):
    return "\n".join(map(str, texts))


def test_with_nothing_to_bring_nothing_is_written(paths, put):
    put("settings.yaml", "theme: !!js process.env.THEME\n")
    put("profiles/web/package.json", {"dependencies": {"dsh-approval-inbox-themes": "1"}})
    put("profiles/broken/package.json", "{")
    report = import_legacy(paths)
    assert (report.changed, report.to_do) == ((), ())
    assert not paths.config_folder.exists()
    assert not paths.data_folder.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_and_own_rules_come_over_and_the_old_file_stays(paths, put, encoding):
    save(paths, {"language": "zh", "peak": {"hosts": ["dsh", "codex"]}})
    config = {"grantTtlMinutes": 5, "peak": {"maxHoldHours": 3}, "rules": [rule("mine", 5)]}
    old = put(OLD_CONFIG, config, encoding)
    before = old.read_bytes()
    report = import_legacy(paths)
    now = settings(paths)
    assert (now.grant_ttl_minutes, now.peak.max_hold_hours) == (5, 3)
    assert (now.language, now.peak.hosts) == ("zh", ("dsh", "codex"))
    assert (now.rules[0].id, now.rules[0].order, now.rules[0].match.regex) == ("mine", 5, "生产")
    assert now.rules[1:] == factory_rules()
    assert "grantTtlMinutes, peak.maxHoldHours" in said(report.changed)
    assert report.to_do == ()
    assert old.read_bytes() == before


def test_each_plugin_is_taken_once(paths, put):
    put(OLD_CONFIG, {"grantTtlMinutes": 5})
    import_legacy(paths)
    save(paths, {"grantTtlMinutes": 7})
    put("settings.yaml", WATCHED)
    import_legacy(paths)
    assert (settings(paths).grant_ttl_minutes, settings(paths).watch.enabled) == (7, True)
    save(paths, {})
    assert import_legacy(paths).changed == ()
    assert paths.config.read_text() == "{}"


def test_old_factory_rules_give_way_and_keep_their_switch(paths, put):
    old = [rule("defer-publish", 130, "defer", enabled=False), rule("defer-destructive", 110, "defer")]
    put(OLD_CONFIG, {"rules": old})
    report = import_legacy(paths)
    assert [each.match for each in settings(paths).rules] == [each.match for each in factory_rules()]
    assert [each.id for each in settings(paths).rules if not each.enabled] == [
        "allow-undoable",
        "defer-publish",
    ]
    assert "defer-publish" in said(report.changed)


@pytest.mark.parametrize("orders", [(1, 10, 15, 16, 20, 25), (500, 600, 700, 701, 800, 900)])
def test_own_rules_keep_their_place_among_the_factory_rules(paths, put, orders):
    ids = ["first", "defer-destructive", "b", "a", "allow-local-build", "last"]
    put(OLD_CONFIG, {"rules": list(map(rule, ids, orders))[::-1]})
    import_legacy(paths)
    assert [each.id for each in settings(paths).rules if each.id in ids] == ids


def test_no_own_rule_is_lost_to_a_clash_of_ids(paths, put):
    put(OLD_CONFIG, {"rules": [rule("twin", 1), rule("twin", 2), rule("defer-infrastructure", 3)]})
    import_legacy(paths)
    assert [each.order for each in settings(paths).rules[:3]] == [1, 2, 3]
    assert settings(paths).rules[3:] == factory_rules()


def test_the_old_default_peak_tools_give_way_and_a_chosen_list_does_not(paths, put, tmp_path):
    put(OLD_CONFIG, {"peak": {"deferTools": ["task", "subagent", "web_search", "image_gen", "video_gen"]}})
    import_legacy(paths)
    assert "workflow" in settings(paths).peak.defer_tools
    put(OLD_CONFIG, {"peak": {"deferTools": ["task"]}})
    other = Paths(paths.user_home, tmp_path / "other", tmp_path / "other")
    import_legacy(other)
    assert settings(other).peak.defer_tools == ("task",)


def test_what_cannot_be_taken_is_named_and_the_rest_comes(paths, put):
    broken = {"id": "broken", "action": "deny", "match": {"regex": "("}}
    config = {"maxQueue": 1, "sidebar": True, "grantScope": "tool", "rules": [broken, 7, rule("good", 1)]}
    put(OLD_CONFIG, config)
    warnings = said(import_legacy(paths).to_do)
    assert all(name in warnings for name in ("maxQueue", "sidebar", "broken"))
    now = settings(paths)
    assert (now.max_queue, now.grant_scope, now.rules[0].id) == (400, "tool", "good")


def test_a_plugin_that_was_switched_off_is_pointed_out(paths, put):
    put(OLD_CONFIG, {"enabled": False})
    assert "stops nothing" in said(import_legacy(paths).to_do)
    assert not settings(paths).enabled


@pytest.mark.parametrize(
    ("name", "bad", "good"),
    [
        (OLD_CONFIG, "{", '{"away": true}'),
        (OLD_CONFIG, "[]", '{"away": true}'),
        ("settings.yaml", "a: [", WATCHED),
        ("settings.yaml", "always-require-tools-approval: {tools: {a: b}}", WATCHED),
    ],
)
def test_an_unreadable_file_is_reported_and_taken_once_it_is_corrected(paths, put, name, bad, good):
    path = put(name, bad)
    assert str(path) in said(import_legacy(paths).to_do)
    assert not paths.config.exists()
    put(name, good)
    assert import_legacy(paths).changed


def test_the_apps_own_broken_config_is_never_overwritten(paths, put):
    put(OLD_CONFIG, {"away": True})
    paths.config.parent.mkdir()
    paths.config.write_text("{oops")
    assert str(paths.config) in said(import_legacy(paths).to_do)
    assert paths.config.read_text() == "{oops"
    save(paths, {})
    import_legacy(paths)
    assert settings(paths).away


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("settings.yaml", WATCHED + "other: !!js 1 + 1\n", "utf-8"),
        ("settings.yaml", WATCHED, "utf-8-sig"),
        ("settings.yaml", WATCHED, "utf-16"),
        ("settings.yaml", "always-require-tools-approval.tools:\n- bash\n- node\n", "utf-8"),
        ("settings.yaml.imported", WATCHED, "utf-8"),
        (
            "profiles/web/cordis.patch.yml",
            "- id: always-require-tools-approval\n  config: {tools: [bash, node]}",
            "utf-8",
        ),
    ],
)
def test_a_list_of_watched_tools_turns_the_watch_list_on(paths, put, name, text, encoding):
    put(name, text, encoding)
    report = import_legacy(paths)
    assert (settings(paths).watch.enabled, settings(paths).watch.tools) == (True, ("bash", "node"))
    assert "bash, node" in said(report.changed)


def test_tools_that_are_watched_already_stay_watched(paths, put):
    save(paths, {"watch": {"enabled": True, "tools": ["write"]}})
    put("settings.yaml", WATCHED)
    import_legacy(paths)
    assert settings(paths).watch.tools == ("write", "bash", "node")


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("profiles/web/package.json", {"dependencies": {WATCHER: "1"}}, f"--profile web remove {WATCHER}"),
        ("profiles/tui/package.json", {"dsh": {"profile": {"bundles": [WATCHER]}}}, "--profile tui remove"),
        ("cordis.patch.yml", [{"insert": [{"id": "gate", "name": WATCHER}]}], "cordis.patch.yml"),
    ],
)
def test_an_installed_watcher_turns_the_watch_list_on_and_is_warned_of_each_time(
    paths, put, name, content, advice
):
    put(name, content)
    assert advice in said(import_legacy(paths).to_do)
    assert (settings(paths).watch.enabled, settings(paths).watch.tools) == (True, ("bash", "pwsh"))
    assert advice in said(import_legacy(paths).to_do)


def test_an_installed_approval_inbox_is_warned_of(paths, put):
    put("profiles/desktop/package.json", {"dependencies": {"dsh-approval-inbox": "github:owner/repo"}})
    assert "dsh-approval-inbox is still installed" in said(import_legacy(paths).to_do)
