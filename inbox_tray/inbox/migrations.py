"""Bringing what a release stored up to today's format, once.

The version is in the database, so an old backup that is opened later is migrated too. `config.json` names
its own format. People also replace that file by hand, so `settings.upgrades` looks at it when it is read.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from inbox_tray.agents.hooked.hooks_file import forget_values
from inbox_tray.analysis.identity import Identity
from inbox_tray.call import Call
from inbox_tray.inbox import arguments
from inbox_tray.inbox.item import Item
from inbox_tray.inbox.request_types import type_of
from inbox_tray.support.errors import CannotSave
from inbox_tray.support.paths import Paths

if TYPE_CHECKING:
    from inbox_tray.inbox.store import Store

# Each script takes the schema one version up. Released ones never change. A new field of `Item` or `Call`
# needs only a default. A new value of an old field needs a new version, so that an older app refuses it.
SCHEMA_STEPS = (
    """
    CREATE TABLE items (id INTEGER PRIMARY KEY AUTOINCREMENT, state TEXT NOT NULL);
    CREATE TABLE calls (id INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE, call TEXT NOT NULL);
    CREATE TABLE revision (number INTEGER NOT NULL);
    INSERT INTO revision VALUES (0);
    """,
    # With a file, `call` holds only an outline of the arguments.
    "ALTER TABLE calls ADD COLUMN arguments_file TEXT;",
    # It stands until `finish` has run, so a crash in between loses no step.
    "CREATE TABLE unfinished_upgrade (unused);",
)

Identify = Callable[[Call], Identity]


def finish(store: "Store", items: list[Item], identify: Identify, paths: Paths) -> list[Item]:
    """The steps that SQL cannot take. Returns the items as they are afterwards."""
    if store.is_upgraded():
        return items
    upgraded = [_with_identity(item, identify) for item in items]
    with suppress(CannotSave):  # the grants fit meanwhile, and the next start tries again
        # Format 1 kept large arguments in the database.
        stored = [replace(item, call=arguments.store(item.call, store.arguments_folder)) for item in upgraded]
        if changed := [
            new for new, old in zip(stored, items, strict=True) if new.call is not old.call or new != old
        ]:
            store.save((), changed, (), moved=changed)
        upgraded = stored
        forget_values(paths.connections)
        store.end_upgrade(shrink=bool(changed))
    return upgraded


def _with_identity(item: Item, identify: Identify) -> Item:
    """Format 1 had no scope, and made its keys another way."""
    if item.scope or not type_of(item).is_call:
        return item
    identity = identify(item.call)
    return replace(item, key=identity.key, scope=identity.scope)
