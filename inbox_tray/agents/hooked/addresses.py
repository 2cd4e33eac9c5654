"""Where sessions take pushed notices. It is kept on disk, since an idle session does not say it again."""

from contextlib import suppress
from pathlib import Path

from inbox_tray.support.errors import Problem
from inbox_tray.support.files import read_json_file, write_json_file

Address = tuple[str, ...]

_REMEMBERED = 200


class Addresses:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._known: dict[str, Address] | None = None

    def get(self, session_id: str) -> Address:
        return self._load().get(session_id, ())

    def set(self, session_id: str, address: Address) -> None:
        """An empty address forgets the session."""
        known = self._load()
        if known.get(session_id, ()) == address:
            return
        known.pop(session_id, None)
        if address:
            known[session_id] = address
        if len(known) > _REMEMBERED:
            del known[next(iter(known))]
        with suppress(Problem):  # it holds until the app stops, and then the request says what to do
            write_json_file(self._path, known)

    def _load(self) -> dict[str, Address]:
        if self._known is None:
            self._known = {}
            with suppress(Problem, AttributeError, TypeError):
                saved = read_json_file(self._path).items()
                self._known = {session_id: tuple(map(str, address)) for session_id, address in saved}
        return self._known
