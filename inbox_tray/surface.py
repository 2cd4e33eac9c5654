"""The HTTP routes and the commands, declared once.

The server and the parser are built from these, and self-protection reads them, so none can go unguarded.
"""

from enum import Enum, IntEnum

TOKEN_VARIABLE = "INBOX_TRAY_TOKEN"
ACTIVATION_TOKEN = "[ -~]{0,1024}"
"""The form of the Wayland token that `Route.SHOW` takes."""


class Access(IntEnum):
    NONE = 0
    HOOK = 1
    CONTROL = 2


class Route(Enum):
    GATE = "POST", "/gate", Access.HOOK
    PROMPT = "POST", "/prompt", Access.HOOK
    # An agent that reported outcomes could pass a failure off as a success.
    RESULT = "POST", "/result", Access.HOOK, True
    SESSION = "POST", "/session", Access.HOOK
    # An agent that fetched notices could hide a denial from another.
    DELIVERIES = "GET", "/deliveries", Access.HOOK, True
    ACKNOWLEDGE = "POST", "/deliveries/ack", Access.HOOK, True
    HOOK = "POST", "/hooks/{agent}/{event}", Access.HOOK
    RAISE = "POST", "/raise", Access.HOOK
    ITEM = "GET", "/item", Access.HOOK
    STATE = "GET", "/state", Access.HOOK
    COUNTS = "GET", "/counts", Access.HOOK
    HEALTH = "GET", "/health", Access.HOOK
    SHOW = "POST", "/show", Access.HOOK
    EXPORT_RULES = "GET", "/rules/export", Access.HOOK
    TEST_RULES = "POST", "/rules/test", Access.HOOK
    PREVIEW = "GET", "/item/preview", Access.HOOK
    ACTIVITY = "GET", "/activity", Access.CONTROL
    PREVIEW_UNDO = "GET", "/activity/preview", Access.CONTROL
    CHANGES = "GET", "/changes", Access.CONTROL
    UNDO = "POST", "/undo", Access.CONTROL
    ROLLBACK = "POST", "/rollback", Access.CONTROL
    SESSIONS = "GET", "/sessions", Access.CONTROL
    MESSAGE = "POST", "/message", Access.CONTROL
    DECIDE = "POST", "/decide", Access.CONTROL
    DECIDE_BATCH = "POST", "/decide-batch", Access.CONTROL
    REVOKE = "POST", "/revoke", Access.CONTROL
    IMPORT_RULES = "POST", "/rules/import", Access.CONTROL
    CONFIG = "POST", "/config", Access.CONTROL
    REFRESH_PHONES = "POST", "/phone/refresh", Access.CONTROL
    REMOVE_PHONE = "POST", "/phone/remove", Access.CONTROL

    def __init__(self, method: str, path: str, access: Access, guarded: bool = False) -> None:
        self.method, self.path, self.access = method, path, access
        self.guarded = guarded or (access is Access.CONTROL and method != "GET")
        """Whether an agent's call that names it is queued."""


class Command(Enum):
    """Each is guarded, unless it is marked as one that only reads or asks."""

    CONNECT = "connect"
    DISCONNECT = "disconnect"
    DOCTOR = "doctor", False
    LIST = "list", False
    SHOW = "show", False
    LOG = "log", False
    DIFF = "diff", False
    UNDO = "undo"
    ROLLBACK = "rollback"
    SESSIONS = "sessions", False
    TELL = "tell"
    PAUSE = "pause"
    RESUME = "resume"
    AWAY = "away"
    APPROVE = "approve"
    DENY = "deny"
    RAISE = "raise", False
    EXPORT_RULES = "rules export", False
    IMPORT_RULES = "rules import"
    TEST_RULES = "rules test", False
    ADD_PHONE = "phone add"
    REMOVE_PHONE = "phone remove"
    PEAK = "peak", False

    def __init__(self, words: str, guarded: bool = True) -> None:
        self.words, self.guarded = tuple(words.split()), guarded
