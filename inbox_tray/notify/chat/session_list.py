"""The answer to `/sessions`."""

from collections.abc import Callable, Iterator

from inbox_tray.inbox import Requests
from inbox_tray.inbox.stalls import Stalls
from inbox_tray.notify.chat.channel import Card, Line
from inbox_tray.present.call_view import masked_line
from inbox_tray.sessions import Session, words
from inbox_tray.support.text import Text

_MOST = 10


def session_list(requests: Requests, stalls: Stalls, fits: Callable[[Card], bool]) -> Card:
    """As many as fit, those that need the person first."""
    say, sessions = requests.translate, stalls.by_urgency()

    def lines(session: Session) -> Iterator[Line]:
        names = (session.as_call({}).project, session.title or session.prompt or session.id, session.host)
        name = " · ".join(masked_line(each, 60) for each in names if each)
        yield Line(say(words.state_of(session)), name)
        if step := words.next_step(session, stalls.resume_time(session), requests.now()):
            yield Line(say(step))
        elif message := session.closing or session.message:
            yield Line("", masked_line(message, 200), boxed=True)

    for count in range(min(_MOST, len(sessions)), 0, -1):
        shown = [line for each in sessions[:count] for line in lines(each)]
        if more := len(sessions) - count:
            shown.append(Line(say(Text("and {count} more", count=more))))
        if fits(card := Card(say(Text("Sessions")), tuple(shown))):
            return card
    return Card(say(Text("No session has been heard from.")))
