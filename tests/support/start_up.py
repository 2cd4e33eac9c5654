"""A real agent now and then fails to come up. That alone is tried again, and the summary says so."""

_restarts = []


class DidNotStart(Exception):
    """The agent's process ended before it was ready."""


def start_agent(start, discard):
    """`start` launches the agent and waits until it is ready. `discard` ends one that never was."""
    try:
        return start()
    except (TimeoutError, DidNotStart) as error:
        _restarts.append(str(error))
    discard()
    return start()


def take_restarts():
    """Why each start was repeated since the last call."""
    taken = _restarts.copy()
    _restarts.clear()
    return taken


def running(process, log):
    """True, or it raises with what the process wrote."""
    if process.poll() is not None:
        raise DidNotStart(f"It ended with status {process.returncode}: {log.read_text(errors='replace')}")
    return True
