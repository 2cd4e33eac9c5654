"""Telling listeners about a change, without knowing who they are."""

import logging
from collections.abc import Callable
from typing import Generic, ParamSpec

log = logging.getLogger(__name__)

News = ParamSpec("News")


class Signal(Generic[News]):
    def __init__(self) -> None:
        self._listeners: list[Callable[News, object]] = []

    def connect(self, listener: Callable[News, object]) -> None:
        self._listeners.append(listener)

    def disconnect(self, listener: Callable[News, object]) -> None:
        self._listeners.remove(listener)

    def emit(self, *args: News.args, **kwargs: News.kwargs) -> None:
        for listener in tuple(self._listeners):
            try:
                listener(*args, **kwargs)
            except Exception:
                # The change is already on disk: a faulty listener must not make it look refused.
                log.exception("A listener failed")
