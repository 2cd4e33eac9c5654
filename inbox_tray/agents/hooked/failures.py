"""What a provider's error means for the session."""

import re

from inbox_tray.call import StallCause

_BY_STATUS = {
    401: StallCause.SIGN_IN,
    402: StallCause.BALANCE,
    403: StallCause.SIGN_IN,
    408: StallCause.OVERLOAD,
    413: StallCause.TOO_LONG,
    429: StallCause.OVERLOAD,
}
# Providers send these under various statuses, so the words come first.
_BY_WORDS = {
    StallCause.BALANCE: r"insufficient.(balance|quota|credit|funds)|credit balance|arrearage|余额不足",
    StallCause.TOO_LONG: r"(prompt|input) is too long|context.(length|window)|range of input length",
    StallCause.LIMIT: r"(?<!not your )usage limit|quota",
}
_NO_CONNECTION = (
    r"connection error|fetch failed|timed? ?out|ECONN|ENOTFOUND|EAI_AGAIN|terminated|disconnected"
)


def cause_of_error(status: object, message: str) -> StallCause:
    """`status` is the HTTP status, where one is known."""
    for cause, words in _BY_WORDS.items():
        if re.search(words, message, re.IGNORECASE):
            return cause
    if isinstance(status, int):
        return StallCause.OVERLOAD if status >= 500 else _BY_STATUS.get(status, StallCause.ERROR)
    return StallCause.OVERLOAD if re.search(_NO_CONNECTION, message, re.IGNORECASE) else StallCause.ERROR
