"""What a running app has saved of a session."""

import json
from datetime import UTC, datetime

from tests.support.wait import until


def saved_session(app, session_id):
    path = app.home / "sessions.json"
    rows = json.loads(path.read_bytes()) if path.exists() else []
    return next((row | (row["stall"] or {}) for row in rows if row["id"] == session_id), {})


def wait_for_state(app, session_id, state, **fields):
    def found():
        row = saved_session(app, session_id)
        return (fields | {"state": state}).items() <= row.items() and row

    try:
        return until(found, f"{state} with {fields}", timeout=40)
    except TimeoutError as error:
        error.add_note(str(saved_session(app, session_id)))
        raise


def seconds_left(row):
    return (datetime.fromisoformat(row["until"]) - datetime.now(UTC)).total_seconds()


def stall_request(app, session_id):
    """The id of the open request about its stall."""

    def found():
        asking = (item for item in app.items() if (item["cause"], item["status"]) == ("stalled", "pending"))
        return [item for item in asking if session_id in json.dumps(item["args"])]

    return until(found, "the request about the stall")[0]["id"]
