"""The `exact` condition for a call that holds a secret.

The rule keeps the masked text, and on a last line a digest of the real one. So it covers that call alone,
and neither config.json nor an export holds the secret.
"""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.support.masking import MASK, mask, mask_by_name

_DIGEST_LINE = "\n# with secrets: "
# Slow enough to hinder guessing a password from a shared rule, and quick enough for the gate.
_ROUNDS = 20_000


def without_secrets(analysis: Analysis) -> str:
    text, arguments = analysis.exact, mask_by_name(dict(analysis.intent.significant_args))
    masked = mask(analysis._replace(intent=replace(analysis.intent, significant_args=arguments)).exact)
    return text if masked == text else f"{masked}{_DIGEST_LINE}{_digest(text, masked)}"


def exact_test(exact: str) -> Callable[[str], bool]:
    masked, has_digest, digest = exact.rpartition(_DIGEST_LINE)
    return partial(_fits, masked, digest) if has_digest else exact.__eq__


def _fits(masked: str, digest: str, text: str) -> bool:
    """The visible parts are compared first: that is cheap, and a rule cannot cover what it does not show."""
    first, *others = masked.split(MASK)
    if not (text.startswith(first) and others and text.endswith(others[-1])):
        return False
    return all(part in text for part in others) and _digest(text, masked) == digest


def _digest(text: str, masked: str) -> str:
    data, salt = (each.encode(errors="surrogatepass") for each in (text, masked))
    return hashlib.pbkdf2_hmac("sha256", data, salt, _ROUNDS).hex()[:32]
