import json
from dataclasses import replace

import pytest

from inbox_tray.settings import Settings
from inbox_tray.settings import upgrades as settings_upgrades
from inbox_tray.settings.config import Config
from inbox_tray.support.alerts import Alerts
from inbox_tray.support.errors import Conflict, Problem


def alerts(inbox):
    return " ".join(map(str, inbox.alerts.current.values()))


def test_the_first_start_makes_the_file(open_inbox, paths):
    assert open_inbox().config.is_new
    assert json.loads(paths.config.read_bytes()) == settings_upgrades.with_format(Settings().to_json())
    assert not open_inbox().config.is_new


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_hand_edit_takes_effect_and_missing_keys_take_defaults(inbox, paths, encoding):
    paths.config.write_text('{"away": true,\r\n "peak.hold": false}', encoding)
    inbox.tick()
    assert inbox.settings == Settings(away=True, peak={"hold": False})


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ('{"away": fals', "not valid JSON"),
        ("", "not valid JSON"),
        ('{"maxQueue": 5}', "maxQueue: Use 50 or more"),
    ],
)
def test_a_broken_file_is_reported_and_kept_and_the_last_good_settings_stay(open_inbox, paths, broken, cause):
    inbox = open_inbox()
    inbox.config.update({"away": True})
    paths.config.write_text(broken)
    inbox.tick()
    for _ in ("running", "restarted"):
        assert inbox.settings.away
        assert cause in alerts(inbox)
        with pytest.raises(Conflict):
            inbox.config.update({"away": False})
        inbox = open_inbox()
    assert paths.config.read_text() == broken
    paths.config.write_text("{}")
    inbox.tick()
    assert (inbox.settings.away, alerts(inbox)) == (False, "")


def test_an_update_keeps_a_hand_edit_that_was_just_made(inbox, paths):
    paths.config.write_text('{"watch": {"tools": "write"}}')
    watch = inbox.config.update({"watch": {"enabled": True}}).watch
    assert (watch.enabled, watch.tools) == (True, ("write",))


def test_an_unknown_key_in_the_file_is_named_and_kept(inbox, paths):
    paths.config.write_text('{"away": true, "peak": {"holds": false}}')
    inbox.tick()
    assert inbox.settings.away
    assert "peak.holds" in alerts(inbox)
    inbox.config.update({"away": False})
    assert json.loads(paths.config.read_bytes())["peak"]["holds"] is False


@pytest.mark.parametrize(
    "patch", [{"awya": True}, {"watch": {"on": 1}}, {"watch": 3}, {"grantTtlMinutes": 1e30}, {"rules": None}]
)
def test_a_bad_update_changes_nothing(inbox, paths, patch):
    before = paths.config.read_bytes()
    with pytest.raises(Problem, match=next(iter(patch))):
        inbox.config.update(patch | {"enabled": False})
    assert (inbox.settings.enabled, paths.config.read_bytes()) == (True, before)


def test_deleting_the_file_starts_afresh_unless_it_comes_straight_back(inbox, paths):
    inbox.config.update({"enabled": False})
    aside = paths.config.rename(paths.config.with_suffix(".old"))
    inbox.tick()
    aside.rename(paths.config)
    inbox.tick()
    assert not inbox.settings.enabled
    paths.config.unlink()
    inbox.tick(), inbox.tick()
    assert inbox.settings.enabled
    assert paths.config.exists()
    (copy,) = paths.backups.glob("config-*.json")
    assert json.loads(copy.read_bytes())["enabled"] is False
    assert str(copy) in alerts(inbox)


@pytest.mark.parametrize("linked", ["file", "folder"])
def test_settings_that_are_out_of_reach_stay_in_force(paths, tmp_path, linked):
    dotfiles, told = tmp_path / "dotfiles", Alerts()
    dotfiles.mkdir()
    (dotfiles / "config.json").write_text('{"away": true}')
    if linked == "file":
        paths.config.symlink_to(dotfiles / "config.json")
    else:
        paths = replace(paths, config_folder=tmp_path / "settings")
        paths.config_folder.symlink_to(dotfiles)
    config = Config(paths, told)
    config.keep()
    away = dotfiles.rename(tmp_path / "away")
    for _ in ("running", "restarted"):
        for _ in range(4):
            config.refresh()
        assert (config.settings.away, dotfiles.exists()) == (True, False)
        assert "out of reach" in str(told.current["config"])
        with pytest.raises(Conflict):
            config.update({"away": False})
        config = Config(paths, told)
        config.keep()
    away.rename(dotfiles)
    config.refresh()
    assert (config.settings.away, told.current) == (True, {})


@pytest.fixture
def add_upgrade(monkeypatch):
    return lambda step: monkeypatch.setattr(
        settings_upgrades, "UPGRADES", (*settings_upgrades.UPGRADES, step)
    )


def test_an_older_file_is_backed_up_and_upgraded_once(open_inbox, paths, add_upgrade):
    paths.config.write_text('{"maxQueue": 100}')
    add_upgrade(lambda data: data | {"maxQueue": data["maxQueue"] * 2})
    assert [open_inbox().settings.max_queue for _ in range(2)] == [200, 200]
    assert json.loads(paths.config.read_bytes())["maxQueue"] == 200
    assert [path.read_text() for path in paths.backups.glob("config-*")] == ['{"maxQueue": 100}']


@pytest.mark.parametrize(("content", "cause"), [("{}", "not be upgraded"), ('{"format": 99}', "newer")])
def test_a_format_that_cannot_be_used_refuses_the_start(paths, add_upgrade, content, cause):
    paths.config.write_text(content)
    add_upgrade(lambda data: data["no such key"])
    with pytest.raises(Problem, match=cause):
        Config(paths).require_known_format()
    assert paths.config.read_text() == content
