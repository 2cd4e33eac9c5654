"""What the page knows of each session, and the order in which it lists them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePath
from typing import NamedTuple

from inbox_tray.core import Core
from inbox_tray.disk.files import is_local
from inbox_tray.disk.repository import repository_of
from inbox_tray.history.activity import Source
from inbox_tray.inbox import Cause, Item, SessionState, Status
from inbox_tray.sessions import Session, SessionKey
from inbox_tray.support.language import tr
from inbox_tray.support.place import normalize
from inbox_tray.support.text import Text, one_line, verbatim
from inbox_tray.ui.kit.theme import Tone
from inbox_tray.ui.names import dotted, project_name, source_of

_LOOKS = {
    SessionState.UNKNOWN: ("question", Tone.MUTED),
    SessionState.BUSY: ("busy", Tone.ACCENT),
    SessionState.IDLE: ("check", Tone.MUTED),
    SessionState.ENDED: ("terminal", Tone.MUTED),
    SessionState.WAITING: ("clock", Tone.AMBER),
    SessionState.STOPPED: ("warning", Tone.AMBER),
}


class SessionOverview(NamedTuple):
    session: Session
    source: Source
    repository: str
    """The main worktree's folder, or else the session's own."""
    requests: list[Item]
    """Its calls and questions that wait or are held."""
    needs_person: bool
    sent: Item | None
    """The last message that the person sent it."""

    @property
    def waiting(self) -> int:
        return sum(item.status is Status.PENDING for item in self.requests)

    @property
    def place(self) -> str:
        """The repository, then the worktree or the folder if that is another."""
        names = project_name(self.source._replace(project_dir=self.repository)), project_name(self.source)
        return dotted(*dict.fromkeys(names))

    @property
    def task(self) -> str:
        """Agents often title a session late, or never."""
        title = self.source.title or self.session.prompt.partition("\n")[0]
        return one_line(title, 120) or tr("Session {id}", id=one_line(self.session.id, 14))

    @property
    def look(self) -> tuple[str, Tone]:
        if self.waiting and self.session.state is SessionState.IDLE:  # a tick would look finished
            return "inbox", Tone.AMBER
        icon, tone = _LOOKS[self.session.state]
        return icon, Tone.DANGER if self.needs_person and self.session.state is SessionState.STOPPED else tone


SessionRow = SessionOverview | Text
"""A text heads the sessions below it."""


def overviews(core: Core, repositories: Mapping[str, str]) -> dict[SessionKey, SessionOverview]:
    requests: defaultdict[SessionKey, list[Item]] = defaultdict(list)
    sent: dict[SessionKey, Item] = {}
    for item in core.requests.values():
        if item.cause is Cause.MESSAGE:
            sent[item.call.host, item.session_id] = item
        elif item.status in (Status.PENDING, Status.HELD) and item.cause is not Cause.STALLED:
            requests[item.call.host, item.session_id].append(item)
    found = {}
    for key in (*(each.key for each in core.sessions.roots()), *requests):
        if key[1] and key not in found:
            session, own = core.sessions.get(*key), requests.get(key, [])
            asker = source_of(own[-1]) if own else Source(*key, "", "")
            source = Source(*key, session.title or asker.title, session.folder or asker.project_dir)
            is_stuck = core.stalls.is_stuck(session)
            needs_person = is_stuck or any(item.status is Status.PENDING for item in own)
            repository = repositories.get(source.project_dir, source.project_dir)
            found[key] = SessionOverview(session, source, repository, own, needs_person, sent.get(key))
    return found


def in_order(sessions: Iterable[SessionOverview]) -> Iterator[SessionRow]:
    """Those that need the person, then each repository. A mere call does not change the order."""
    needing: defaultdict[str, list[SessionOverview]] = defaultdict(list)
    others: defaultdict[str, list[SessionOverview]] = defaultdict(list)
    for each in sorted(sessions, key=_urgency):
        (needing if each.needs_person else others)[each.repository].append(each)
    if needing:
        yield Text("Needs you")
        yield from (each for own in needing.values() for each in own)
    for repository, own in others.items():
        name = project_name(own[0].source._replace(project_dir=repository))
        yield verbatim(name) if name else Text("No project")
        yield from own


def repositories_of(folders: Iterable[str], user_home: Path) -> dict[str, str]:
    """It reads the disk. A home folder that is kept in git does not make one project of all below it."""
    found = {}
    for folder in folders:
        can_look = is_local(normalize(folder)) and PurePath(folder).is_absolute()
        repository = repository_of(Path(folder)) if can_look else None
        is_project = repository and not user_home.is_relative_to(repository.root)
        found[folder] = str(repository.main_root()) if repository and is_project else folder
    return found


def _urgency(each: SessionOverview) -> tuple[bool, bool, float]:
    session = each.session
    return (
        not session.stall,
        session.state is SessionState.ENDED,
        -(session.since.timestamp() if session.since else 0),
    )
