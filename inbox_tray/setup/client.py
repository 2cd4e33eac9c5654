"""Calling the running app from another process."""

import http.client
import json
import re
from contextlib import closing
from typing import Any
from urllib.parse import urlsplit

from inbox_tray.support.errors import Problem
from inbox_tray.support.paths import API_PREFIX, Paths
from inbox_tray.support.text import Text, verbatim
from inbox_tray.surface import ACTIVATION_TOKEN


class NotRunning(Problem):
    def __init__(self) -> None:
        super().__init__(Text("Inbox Tray is not running. Start it with: inbox-tray"))


class WrongToken(Problem):
    def __init__(self) -> None:
        super().__init__(Text("That is not the control token. Preferences can make a new one."))


def ask_for_window(paths: Paths) -> None:
    """The token that a Wayland launcher gave this process lets the other one come forward."""
    token = paths.environ.get("XDG_ACTIVATION_TOKEN", "")
    is_sound = re.fullmatch(ACTIVATION_TOKEN, token)
    request(paths, "/show", {"activationToken": token if is_sound else ""}, timeout=5)


def request(paths: Paths, route: str, body: object = None, *, token: str = "", timeout: float = 30) -> Any:
    """GET, or POST where there is a body. It sends the hook token unless it is given another."""
    try:
        endpoint = json.loads(paths.endpoint.read_bytes())
        with closing(
            http.client.HTTPConnection("127.0.0.1", urlsplit(endpoint["url"]).port, timeout)
        ) as link:
            link.request(
                "GET" if body is None else "POST",
                API_PREFIX + route,
                None if body is None else json.dumps(body).encode(),
                {"Authorization": f"Bearer {token or endpoint['token']}".encode()},
            )
            response = link.getresponse()
            data = json.load(response)
        if response.status == http.client.OK:
            return data
        refusal = verbatim(data["error"])
    except (OSError, http.client.HTTPException, ValueError, KeyError, TypeError):
        raise NotRunning from None
    if token and response.status in (http.client.UNAUTHORIZED, http.client.FORBIDDEN):
        raise WrongToken
    raise Problem(refusal)
