import json

import pytest

from inbox_tray.support.files import RESOURCES
from tests.support.inbox import ask, bash, prompt

MINE = {"id": "mine", "action": "allow", "match": {"contains": ["gh pr merge"]}}


@pytest.fixture
def old_rules():
    rules = json.loads((RESOURCES / "factory-rules-1.json").read_bytes())["rules"]
    return {rule["id"]: rule for rule in rules}


def upgraded(open_inbox, paths, rules):
    paths.config.write_text(json.dumps({"rules": list(rules)}))
    return open_inbox()


def test_unedited_rules_are_updated_and_edited_ones_left(open_inbox, paths, old_rules):
    old_rules["defer-destructive"]["enabled"] = False
    old_rules["defer-force-push"]["match"] = {"effect": ["force-pushes"]}
    del old_rules["defer-publish"]
    inbox = upgraded(open_inbox, paths, [MINE, *old_rules.values()])
    rules = {rule.id: rule for rule in inbox.settings.rules}
    assert rules["defer-destructive"].match.loss
    assert not rules["defer-destructive"].enabled
    assert rules["defer-force-push"].match.effect == ("force-pushes",)
    assert not rules["defer-force-push"].match.loss
    assert "defer-publish" not in rules
    updated = {"defer-destructive", "allow-local-build"}
    assert set(inbox.settings.changed_rules) == rules.keys() - {"mine", *old_rules} | updated
    assert ask(inbox, bash("gh secret set A")).decision == "defer"
    assert ask(inbox, bash("gh pr merge 4")).decision == "pass"


def test_a_new_rule_that_is_then_removed_stays_removed(open_inbox, paths, old_rules):
    inbox = upgraded(open_inbox, paths, old_rules.values())
    inbox.config.update({"rules": [rule for rule in inbox.settings.rules if rule.id != "defer-merge"]})
    assert "defer-merge" not in {rule.id for rule in open_inbox().settings.rules}


def test_a_person_who_removed_every_factory_rule_gets_none_back(open_inbox, paths):
    inbox = upgraded(open_inbox, paths, [MINE])
    assert [rule.id for rule in inbox.settings.rules] == ["mine"]
    assert not inbox.settings.changed_rules


def test_the_rules_of_format_2_let_away_approve_more(open_inbox, paths):
    stored = json.loads((RESOURCES / "factory-rules-2.json").read_bytes())["rules"]
    paths.config.write_text(json.dumps({"format": 2, "away": True, "rules": stored}))
    inbox = open_inbox()
    assert set(inbox.settings.changed_rules) >= {"allow-local-build", "allow-copied-file", "defer-shutdown"}
    assert ask(inbox, bash("pkill node")).decision == "defer"
    assert prompt(inbox, bash("gh pr checks")).decision == "allow"
