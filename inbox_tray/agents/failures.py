"""What a provider's error means for the session."""

import re

from inbox_tray.call import StallCause

_BY_STATUS = {
    401: StallCause.SIGN_IN,
    403: StallCause.SIGN_IN,
    408: StallCause.OVERLOAD,
    413: StallCause.TOO_LONG,
    429: StallCause.OVERLOAD,
}
# Providers send these under various statuses, so the words come first.
_BY_WORDS = {
    StallCause.BALANCE: r"insufficient.(balance|quota|credit|fund)|credit balance|arrearage|余额不足|欠费",
    StallCause.TOO_LONG: r"(prompt|input) is too long|context.?(length|window|overflow)|of input length",
    StallCause.LIMIT: r"(?<!not your )usage.?limit|quota",
}
_BY_CODE = {
    StallCause.LIMIT: r"(?<!rate)-limit$",
    StallCause.SIGN_IN: r"auth|credential",
    StallCause.OVERLOAD: r"rate.?limit|server|internal|transport|timeout|empty.response",
}
_NO_CONNECTION = (
    r"connection error|(unable to|cannot) connect|fetch failed|timed? ?out|ECONN|ENOTFOUND|EAI_AGAIN"
    r"|terminated|disconnected|socket|overloaded"
)


def cause_of_error(status: object, message: str, code: str = "", *, has_reset: bool = False) -> StallCause:
    """`status` is the HTTP status, and `code` the agent's own name for the error, where they are known."""
    is_throttled = status == 429 or _has(r"(rate|usage).?limit|-limit$", code)
    if is_throttled and has_reset:
        return StallCause.LIMIT
    if status == 402 or (_has("quota", code) and not is_throttled):
        return StallCause.BALANCE
    for patterns, text in ((_BY_WORDS, f"{code} {message}"), (_BY_CODE, code)):
        for cause, pattern in patterns.items():
            if _has(pattern, text):
                return cause
    if isinstance(status, int):
        return StallCause.OVERLOAD if status >= 500 else _BY_STATUS.get(status, StallCause.ERROR)
    return StallCause.OVERLOAD if _has(_NO_CONNECTION, message) else StallCause.ERROR


def _has(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.IGNORECASE))
