"""The two tokens. Agents can read the hook token, so only the control token can decide."""

import hashlib
import hmac
import secrets
from contextlib import suppress

from inbox_tray.support.errors import Problem
from inbox_tray.support.files import read_json_file, replace_file
from inbox_tray.support.paths import Paths
from inbox_tray.surface import TOKEN_VARIABLE, Access


class Tokens:
    def __init__(self, paths: Paths) -> None:
        self._file = paths.control_token_hash
        given = paths.environ.get(TOKEN_VARIABLE, "").strip()
        self._given = _digest(given) if given else b""
        self._stored = b""
        with suppress(OSError):
            self._stored = self._file.read_bytes().strip()
        self.hook = _new_token()
        # Scripts keep the hook token, so it outlives a restart.
        with suppress(Problem, KeyError, TypeError):
            kept = read_json_file(paths.endpoint)["token"]
            if isinstance(kept, str) and kept.isascii() and len(kept) == len(self.hook):
                self.hook = kept

    @property
    def has_control(self) -> bool:
        return bool(self._given or self._stored)

    def renew_hook(self) -> None:
        self.hook = _new_token()

    def renew_control(self) -> str:
        """Make a control token in place of the stored one. Only its hash is kept, so show it now."""
        token = _new_token()
        replace_file(self._file, _digest(token))
        self._stored = _digest(token)
        return token

    def access(self, token: str) -> Access:
        if token.isascii() and hmac.compare_digest(token, self.hook):
            return Access.HOOK
        digest = _digest(token)
        known = hmac.compare_digest(digest, self._given) | hmac.compare_digest(digest, self._stored)
        return Access.CONTROL if known else Access.NONE


def _new_token() -> str:
    return secrets.token_hex(24)


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest().encode()
