import json

from tests.support.wait import until


def report(app, session, **fields):
    app.post("/session", {"sessionId": session, **fields})


def test_those_that_need_the_person_come_first(app):
    report(app, "broke", state="stopped", cause="balance", detail="402", cwd="/srv/shop")
    report(app, "limited", state="stopped", cause="limit", until="2099-01-01T00:00:00Z")
    report(app, "busy", state="busy", message="Reading")
    report(app, "done", state="idle", message="All tests pass")
    report(app, "worker", state="busy", parentSessionId="busy")
    broke, limited, busy, done = app.get("/sessions")["sessions"]
    assert (broke["state"], broke["cause"], broke["project"]) == ("stopped", "balance", "shop")
    assert limited["until"] < limited["resumesAt"]
    assert (busy["message"], done["message"]) == ("Reading", "All tests pass")
    rows = app.cli("sessions").stdout.splitlines()
    assert [row.split()[0] for row in rows] == ["broke", "limited", "busy", "done"]
    assert "the balance is used up" in rows[0]


def test_tell_takes_an_id_or_a_start_that_fits_one_session(app):
    for session in ("ab", "abc1", "abd2"):
        report(app, session, state="idle")
    assert "Several sessions" in app.cli("tell", "a", "hello").stderr
    assert "no session" in app.cli("tell", "", "hello").stderr
    assert app.cli("tell", "ab", "one").returncode == app.cli("tell", "abc", "用", "two").returncode == 0
    notices = app.get("/deliveries?host=dsh")["deliveries"]
    told = [(each["sessionId"], each["text"].splitlines()[-1]) for each in notices]
    assert told == [("ab", "one"), ("abc1", "用 two")]
    assert json.loads(app.cli("list", "--all", "--json").stdout) == []
    assert app.request("POST", "/message", {"sessionId": "zz", "text": "x"})[0] == 404
    assert app.request("POST", "/message", {"sessionId": "ab", "text": " "})[0] == 400


def test_the_hook_token_reads_neither_a_stall_nor_a_message(app):
    words = {name: f"swordfish {name}" for name in ("detail", "title", "prompt", "message")}
    for session in ("s1", "s2"):
        report(app, session, state="stopped", cause="error", **words)
    app.decide(1, note="swordfish note")
    until(lambda: len(app.items()) == 3)
    app.post("/message", {"sessionId": "s1", "text": "swordfish text"})
    hook = app.endpoint["token"]
    for route in ("/state", *(f"/item?id={each['id']}" for each in app.items())):
        assert "swordfish" in json.dumps(app.get(route))
        status, reply = app.request("GET", route, token=hook)
        assert (status, "swordfish" in json.dumps(reply)) == (200, False)
    assert app.request("GET", "/sessions", token=hook)[0] == 403
    assert app.request("POST", "/message", {"sessionId": "s1", "text": "x"}, token=hook)[0] == 403


def test_the_cause_is_worked_out_from_a_providers_error(app):
    reset = "2099-01-01T00:00:00Z"
    for status, code, detail, until_then, cause in (
        (429, "", "Too many requests", None, "overload"),
        (None, "provider.rate-limit", "Slow down", None, "overload"),
        (429, "RATE_LIMIT", "Slow down", reset, "limit"),
        (429, "", "Your daily quota is used up", None, "limit"),
        (429, "insufficient_quota", "Check your plan", None, "balance"),
        (None, "QUOTA", "", None, "balance"),
        (401, "APIError", "Bad key", None, "sign-in"),
        (None, "ContextOverflowError", "", None, "too-long"),
        (None, "APIError", "Cannot connect to API", None, "overload"),
        (None, "max-tokens", "", None, "error"),
    ):
        report(
            app, "s", state="stopped", error={"status": status, "code": code}, detail=detail, until=until_then
        )
        assert app.get("/sessions")["sessions"][0]["cause"] == cause, (status, code)
        report(app, "s", state="busy")


def test_a_reset_at_either_end_of_time_is_none_and_the_person_is_asked(app):
    for reset in ("9999-12-31T23:59:59Z", "0001-01-01T00:00:00+14:00"):
        report(app, reset, state="stopped", cause="limit", until=reset)
    assert [each["until"] for each in app.get("/sessions")["sessions"]] == [None, None]
    assert [item["summary"] for item in app.items()] == ["Stopped: a usage limit is reached (2 sessions)"]


def test_a_message_for_an_agent_that_is_not_connected_says_so(app):
    report(app, "s", host="claude-code", state="idle")
    app.post("/message", {"host": "claude-code", "sessionId": "s", "text": "Hello"})
    until(lambda: "is not connected" in (app.item(1).get("deliveryError") or ""))
