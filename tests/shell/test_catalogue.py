"""Runs the examples that stand in the catalogue, and checks that its entries are well formed."""

import pytest

from inbox_tray.analysis.shell.catalogue import EXAMPLES, SETTINGS, aliases, entries, families
from inbox_tray.analysis.shell.inline import languages
from inbox_tray.effects import known_effects
from tests.shell.helpers import risks, steps

ROLES = frozenset(
    {"dry-run", "unsure", "writes", "deletes", "moves", "reverts", "directory", "downloads"}
    | {"runs", "own", "code", "encoded", "script", "sql", "machine", "database"}
)
"""With the names of the effects, the keys that hold patterns."""
ENTRIES = [(family, names, entry) for family, tables in families() for names, entry in tables.items()]


def examples(kind):
    found = [(text, entry.get("shell", "bash")) for _, _, entry in ENTRIES for text in entry.get(kind, ())]
    return found + [(text, name) for name, table in languages().items() for text in table[kind]]


@pytest.mark.parametrize(("text", "language"), examples("caught"))
def test_caught(text, language):
    assert risks(text, language) - {"unread"}
    assert not any(step.unparsed for step in steps(text, language))


@pytest.mark.parametrize(("text", "language"), examples("harmless"))
def test_harmless(text, language):
    assert not risks(text, language)
    assert not any(step.unparsed for step in steps(text, language))


def test_every_entry_has_known_keys_and_examples():
    for family, names, entry in ENTRIES:
        assert entry.keys() <= SETTINGS | EXAMPLES | ROLES | known_effects().keys(), (
            family,
            names,
        )
        assert entry.get("harmless"), (family, names)
        if any(key in known_effects() and known_effects()[key].risk >= 2 for key in entry):
            assert entry.get("caught"), (family, names)


def test_entries_for_one_program_agree():
    for name, found in entries().items():
        for key in ("style", "language", "where", "options-first"):
            assert len({entry[key] for entry in found if key in entry}) <= 1, (name, key)


def test_every_language_can_be_read():
    named = {entry["language"] for _, _, entry in ENTRIES if "language" in entry}
    assert named == languages().keys() | {"pwsh", "cmd"}


def test_an_alias_is_not_also_a_cmdlet():
    assert aliases().keys().isdisjoint(aliases().values())
