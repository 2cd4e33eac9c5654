"""The pages, in the order of the sidebar."""

from collections.abc import Callable
from dataclasses import dataclass

from inbox_tray.support.text import Text
from inbox_tray.ui.preferences import pages
from inbox_tray.ui.preferences.agents import AgentList
from inbox_tray.ui.preferences.checkup import Checkup
from inbox_tray.ui.preferences.pages import Context, Parts
from inbox_tray.ui.preferences.token import TokenCard


@dataclass(frozen=True)
class Topic:
    icon: str
    title: Text
    parts: Callable[[Context], Parts]
    about: Text | None = None


AGENTS = Topic(
    "terminal",
    Text("Agents"),
    lambda context: [AgentList(context.core.sessions, context.core.home, context.tasks, every=True)],
    Text(
        "A connected agent asks Inbox Tray before each call. Disconnecting leaves its settings as they were."
    ),
)
TOPICS = (
    Topic("preferences", Text("General"), pages.general),
    AGENTS,
    Topic("shield", Text("Protection"), pages.protection),
    Topic("done", Text("Approvals"), pages.approvals),
    Topic(
        "phone",
        Text("Phone"),
        pages.phone,
        Text("Decide from a chat when you have left the desk. It needs no server and no public address."),
    ),
    Topic("undo", Text("Undo and activity"), pages.undo),
    Topic(
        "eye",
        Text("Watch list"),
        pages.watch_list,
        Text("Every call of a watched tool needs your yes, however harmless."),
    ),
    Topic(
        "peak",
        Text("Peak hours"),
        pages.peak,
        Text("DeepSeek costs twice as much at peak. Work that spends tokens can wait for the cheap hours."),
    ),
    Topic(
        "key",
        Text("Control token"),
        lambda context: [TokenCard(context.core.home)],
        Text("The command line and scripts need it to approve, deny or change settings. This app does not."),
    ),
    Topic(
        "pulse",
        Text("Am I protected?"),
        lambda context: [
            Checkup(
                context.core.config,
                context.core.alerts,
                context.core.home,
                context.core.clock,
                context.tasks,
                context.remedies,
            )
        ],
    ),
)
