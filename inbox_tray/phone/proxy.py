"""Which proxy a service is reached through. Its address may hold a login, so no error quotes it."""

import urllib.request
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import urlsplit

from inbox_tray.notify.chat.channel import LinkDown
from inbox_tray.support.errors import Problem
from inbox_tray.support.masking import MASK
from inbox_tray.support.text import Text


def system_proxy(url: str) -> str | None:
    """aiohttp's own lookup finds no proxy for a WebSocket, and would also sign in with `.netrc`."""
    return _proxy_among(urllib.request.getproxies(), url)


def environment_proxy(url: str) -> str:
    """The one that a terminal has and an app that starts at login lacks. Both see the system's setting."""
    return _proxy_among(urllib.request.getproxies_environment(), url) or ""


def tidied_proxy(typed: str) -> str:
    """As it is stored: a scheme, perhaps a login, a host and a port. Empty for none."""
    if not (typed := typed.strip()):
        return ""
    if MASK in typed:
        raise Problem(Text("Type the proxy's name and password again, in place of the dots."))
    with suppress(ValueError):
        parts = urlsplit(_with_scheme(typed))
        # A slash in a password would end the host early, and the password would then be shown as the port.
        is_bare = not (parts.path.strip("/") or parts.query or parts.fragment or " " in typed)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and is_bare:
            return f"{parts.scheme}://{parts.netloc}"
    raise Problem(
        Text("Give an HTTP proxy, such as http://127.0.0.1:7890 or http://name:password@host:8080.")
    )


def masked_proxy(proxy: str) -> str:
    """The name goes too, since some proxies take a token there."""
    before, _, host = proxy.rpartition("@")
    return f"{urlsplit(proxy).scheme}://{MASK}@{host}" if before else proxy


def _proxy_among(proxies: Mapping[str, str], url: str) -> str | None:
    address = urlsplit(url)
    proxy = proxies.get("https" if address.scheme in ("https", "wss") else "http") or proxies.get("all")
    if not proxy or urllib.request.proxy_bypass(address.netloc):
        return None
    if proxy.startswith("socks"):
        raise LinkDown(
            Text("The system's proxy is a SOCKS one. Give its HTTP port in Preferences, or in HTTPS_PROXY.")
        )
    return _with_scheme(proxy)


def _with_scheme(proxy: str) -> str:
    return proxy if "://" in proxy else f"http://{proxy}"
