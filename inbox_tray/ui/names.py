"""How projects, sessions and agents are named on every page."""

from inbox_tray.core import Home
from inbox_tray.history.activity import Source
from inbox_tray.inbox import Item
from inbox_tray.support.language import tr
from inbox_tray.support.text import one_line

_LONGEST = 120


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def source_of(item: Item) -> Source:
    call = item.call
    return Source(call.host, item.session_id, item.session_title, call.project_dir or call.cwd)


def project_name(source: Source) -> str:
    return one_line(source.project_dir.replace("\\", "/").rstrip("/").rpartition("/")[2], _LONGEST)


def session_name(source: Source) -> str:
    if source.title:
        return one_line(source.title, _LONGEST)
    if source.session_id:
        return tr("Session {id}", id=one_line(source.session_id, 14))
    return tr("From a script")


def agent_name(home: Home, source: Source) -> str:
    """A script that names no session is no agent's, whatever its host defaults to."""
    return one_line(home.hosts.find(source.host).label, _LONGEST) if source.session_id else ""


def short_name(source: Source) -> str:
    return dotted(project_name(source), session_name(source))


def full_name(home: Home, source: Source) -> str:
    return dotted(short_name(source), agent_name(home, source))
