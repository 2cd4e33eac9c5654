import json

import pytest

from inbox_tray.policy.rules import export_rules, import_rules
from inbox_tray.settings.rules import factory_rules, restore_factory
from inbox_tray.support.errors import Problem

RULE = {
    "id": "db",
    "name": "生产库",
    "action": "deny",
    "order": 5,
    "match": {"tool": ["bash"]},
    "reason": "No",
}
FILE = json.dumps({"format": 1, "rules": [RULE]}, ensure_ascii=False, indent=2)


def imported(source, mode="replace"):
    return export_rules(import_rules(factory_rules(), source, mode))["rules"]


@pytest.mark.parametrize(
    "source",
    [
        FILE,
        "\ufeff" + FILE,
        FILE.encode("utf-8-sig"),
        FILE.replace("\n", "\r\n").encode("utf-16"),
        [RULE],
        RULE,
        [RULE | {"match": {"tool": "bash", "regex": None, "contains": []}}],
    ],
)
def test_files_as_people_save_them(source):
    assert imported(source) == [RULE | {"enabled": True}]


def test_export_then_import_changes_nothing():
    assert import_rules((), json.dumps(export_rules(factory_rules())), "replace") == factory_rules()


def test_merge_replaces_by_id_and_a_new_rule_goes_first():
    off = {"id": "defer-publish", "action": "defer", "enabled": False, "order": 130, "match": {}}
    rules = imported([off, {"id": "new", "action": "allow", "match": {"tool": "x"}}], "merge")
    assert [rule["id"] for rule in rules] == ["new", *(rule.id for rule in factory_rules())]
    assert [rule["id"] for rule in rules if not rule["enabled"]] == ["allow-undoable", "defer-publish"]


def test_importing_a_rule_with_no_id_twice_adds_it_once():
    source = [{"action": "deny", "match": {"tool": "x"}}]
    once = import_rules((), source, "merge")
    assert len(once) == 1
    assert import_rules(once, source, "merge") == once


def test_restoring_the_factory_rules_keeps_your_own():
    assert restore_factory(import_rules((), [RULE], "replace"))[1:] == factory_rules()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ([RULE | {"action": "block"}], "Rule db: action: Use one of"),
        ([RULE | {"match": {"tools": ["x"]}}], "Rule db: match.tools: This name is not known"),
        ([RULE | {"match": {"regex": "("}}], "Rule db: match.regex: This is not a valid regular"),
        ([RULE | {"match": {"regex": "((a{999}){999}){999}"}}], "match.regex: .* repeats too much"),
        ([RULE | {"match": {"effect": ["explodes"]}}], "match.effect: Use one of"),
        ([RULE | {"match": {"minRisk": 4}}], "match.minRisk: Use 3 or less"),
        ([RULE | {"regex": "x"}], "regex is a condition"),
        ([RULE | {"enable": False}], "Did you mean enabled"),
        ([{"id": "db", "action": "allow"}], "Rule db: match: This field is required"),
        ([RULE, 7], "Rule 2: Use a JSON object"),
        ([RULE, RULE], "Two rules have the id db"),
        ([RULE | {"id": str(number)} for number in range(1001)], "more than 1000 rules"),
        ({"format": 2, "rules": []}, "format 2"),
        ({"format": "one", "rules": []}, "not a format"),
        ({"enabled": True}, "not a rule file"),
        (FILE[:-3], "not valid JSON: .* line"),
        (FILE.encode("gbk"), "not UTF-8"),
    ],
)
def test_a_bad_file_is_refused_by_rule_and_field(source, message):
    with pytest.raises(Problem, match=message):
        imported(source)
