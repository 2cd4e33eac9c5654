"""A pairing on disk.

The bot's secret is in the system's keyring, or else in an owner-only file. So is a proxy that has a login.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from inbox_tray.inbox import Venue
from inbox_tray.notify.chat.phones import Bot
from inbox_tray.phone.proxy import masked_proxy
from inbox_tray.support.errors import Problem
from inbox_tray.support.files import (
    cannot_read,
    delete_files,
    read_json_file,
    replace_file,
    write_json_file,
)
from inbox_tray.support.masking import MASK
from inbox_tray.support.models import Model, validate
from inbox_tray.support.paths import APP_NAME, Paths
from inbox_tray.support.text import Text
from inbox_tray.support.workers import Workers

Result = TypeVar("Result")

# A locked keyring asks the person for its password.
_KEYRING_SECONDS = 120


class Pairing(Model):
    person: str
    """The service's id for the one who may decide."""
    app_id: str = ""
    api: str = ""
    is_lark: bool = False
    keyring_entry: str = ""
    """Empty where the secret is in a file."""
    proxy: str = ""
    """With its login masked."""

    @property
    def has_proxy_login(self) -> bool:
        return MASK in self.proxy

    @property
    def proxy_entry(self) -> str:
        return self.keyring_entry and f"{self.keyring_entry} proxy"


class Saved:
    def __init__(self, paths: Paths, service: Venue) -> None:
        self.service = service
        self._file = paths.phone / f"{service}.json"
        self._secret_file = paths.phone / f"{service}.secret"
        self._proxy_file = paths.phone / f"{service}-proxy.secret"
        self.cards_file = paths.phone / f"{service}-cards.json"

    def exists(self) -> bool:
        return self._file.exists()

    def read(self) -> Pairing:
        written = read_json_file(self._file)
        try:
            return validate(Pairing, written)
        except Problem as problem:
            raise cannot_read(self._file, problem.text) from None

    async def bot(self, pairing: Pairing) -> Bot:
        secret, proxy = await _read_secret(pairing.keyring_entry, self._secret_file), pairing.proxy
        if pairing.has_proxy_login:
            proxy = await _read_secret(pairing.proxy_entry, self._proxy_file)
        return Bot(self.service, secret, pairing.app_id, pairing.api, pairing.is_lark, proxy)

    async def write(self, bot: Bot, person: str) -> Pairing:
        entry = f"{self.service} {secrets.token_hex(4)}"  # two homes may share one keyring
        if not await _in_keyring(partial(_set, entry, bot.secret)):
            replace_file(self._secret_file, bot.secret.encode())
            entry = ""
        pairing = Pairing(
            person=person, app_id=bot.app_id, api=bot.api, is_lark=bot.is_lark, keyring_entry=entry
        )
        return await self._write_with_proxy(pairing, bot.proxy)

    async def set_proxy(self, proxy: str) -> None:
        before = self.read()
        after = await self._write_with_proxy(before, proxy)
        if before.has_proxy_login and not after.has_proxy_login:
            delete_files(self._proxy_file)
            if before.proxy_entry and not await _in_keyring(partial(_delete, before.proxy_entry)):
                told = Text(
                    "The proxy is changed. Its old password may still be in the keyring, as “{entry}”.",
                    entry=before.proxy_entry,
                )
                raise Problem(told)

    async def remove(self) -> None:
        entries = []
        with suppress(Problem):
            pairing = self.read()
            entries = [pairing.keyring_entry, pairing.proxy_entry if pairing.has_proxy_login else ""]
        delete_files(self._file, self._secret_file, self._proxy_file, self.cards_file)
        left = [entry for entry in entries if entry and not await _in_keyring(partial(_delete, entry))]
        if left:
            raise Problem(
                Text(
                    "It is unpaired. Its secret may still be in the keyring, as “{entry}”.",
                    entry=", ".join(left),
                )
            )

    async def _write_with_proxy(self, pairing: Pairing, proxy: str) -> Pairing:
        pairing = pairing.model_copy(update={"proxy": masked_proxy(proxy)})
        if pairing.has_proxy_login:
            if not pairing.proxy_entry:
                replace_file(self._proxy_file, proxy.encode())
            elif not await _in_keyring(partial(_set, pairing.proxy_entry, proxy)):
                raise Problem(
                    Text("The keyring did not take the proxy's password. Unlock it, and try again.")
                )
        write_json_file(self._file, pairing.model_dump())
        return pairing


async def _read_secret(entry: str, file: Path) -> str:
    if not entry:
        return _read_file(file)
    if secret := await _in_keyring(partial(_get, entry)):
        return secret
    raise Problem(Text("The keyring did not give the bot's secret. Unlock it, or pair again."))


def _read_file(file: Path) -> str:
    try:
        return file.read_text("utf-8", "replace").strip()
    except OSError as error:
        raise cannot_read(file, error.strerror) from None


async def _in_keyring(work: Callable[[], Result]) -> Result | None:
    try:
        return await Workers().in_thread("keyring", work, _KEYRING_SECONDS)
    except Exception:  # noqa: BLE001 - each system's keyring fails with errors of its own
        return None


def _get(entry: str) -> str | None:
    import keyring

    return keyring.get_password(APP_NAME, entry)


def _set(entry: str, secret: str) -> bool:
    import keyring

    keyring.set_password(APP_NAME, entry, secret)
    return _get(entry) == secret  # a keyring that is switched off takes anything and keeps nothing


def _delete(entry: str) -> bool:
    import keyring

    keyring.delete_password(APP_NAME, entry)
    return True
