"""The commands for setting up, and for the rules and the switches."""

import sys
from argparse import Namespace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from inbox_tray.cli.terminal import (
    control_token,
    print_result,
    reading_token,
)
from inbox_tray.setup.client import request
from inbox_tray.support.language import tr
from inbox_tray.support.paths import Paths
from inbox_tray.support.text import Text, counted, one_line, reveal
from inbox_tray.support.times import clock_time


def connect(paths: Paths, options: Namespace, *, undo: bool = False) -> None:
    from inbox_tray.agents import Hosts
    from inbox_tray.setup import connections

    agent = Hosts(paths).agents[options.host]
    if undo:
        report, summary = connections.disconnect(agent), tr("{agent} is disconnected.", agent=agent.label)
    else:
        report, summary = connections.connect(agent), tr("{agent} is connected.", agent=agent.label)
    changed, to_do = [tr(each) for each in report.changed], [tr(each) for each in report.to_do]
    notes = [tr(each) for each in report.notes]
    lines = [*(changed or [tr("Nothing needed changing.")]), summary, *notes, *to_do]
    print_result(options, {"changed": changed, "toDo": to_do, "notes": notes}, lines)


def disconnect(paths: Paths, options: Namespace) -> None:
    connect(paths, options, undo=True)


def doctor(paths: Paths, options: Namespace) -> int:
    from inbox_tray.setup.doctor import CheckState, examine, summarise

    marks = {CheckState.OK: "✓", CheckState.NOTE: "·", CheckState.PROBLEM: "✗"}
    checks = examine(paths)
    protected = all(check.state is not CheckState.PROBLEM for check in checks)
    rows, lines, above = [], [], None
    for check in checks:
        subject, text, fix = tr(check.subject), tr(check.text), check.fix and tr(check.fix)
        rows.append({"subject": subject, "state": check.state, "text": text, "fix": fix})
        if subject != above:
            lines.append(above := subject)
        lines.append(f"  {marks[check.state]} {text}")
        if fix:
            lines.append(f"    {fix}")
    print_result(options, {"ok": protected, "checks": rows}, [*lines, "", tr(summarise(checks))])
    return 0 if protected else 1


def export_rules(paths: Paths, options: Namespace) -> None:
    from inbox_tray.support.files import format_json, write_json_file

    rules = request(paths, "/rules/export")
    if options.file and options.file != "-":
        write_json_file(Path(options.file), rules)
    else:
        print(format_json(rules), end="")


def import_rules(paths: Paths, options: Namespace) -> None:
    from inbox_tray.support.files import read_json_file
    from inbox_tray.support.models import MAX_BYTES, read_json

    from_input = options.file == "-"
    source = (
        read_json(sys.stdin.buffer.read(MAX_BYTES + 1)) if from_input else read_json_file(Path(options.file))
    )
    body = {"json": source, "mode": "replace" if options.replace else "merge"}
    result = request(paths, "/rules/import", body, token=control_token(paths))
    count = len(result["rules"])
    told = counted(count, "Imported. There is now 1 rule.", "Imported. There are now {count} rules.")
    print_result(options, result, [tr(told)])


def test_rules(paths: Paths, options: Namespace) -> None:
    from inbox_tray.agents import tools
    from inbox_tray.support.models import read_json
    from inbox_tray.support.place import is_windows

    is_shell = not tools.SHELLS.keys().isdisjoint(
        (options.tool.lower(), tools.ALIASES.get(options.tool.lower()))
    )
    args = {"command": options.line} if is_shell else read_json(options.line)
    cwd = options.cwd or ""
    if not (is_windows(cwd) or cwd.startswith("/")):  # either style may be tried on any machine
        cwd = str(Path(cwd).absolute())
    call = {"tool": options.tool, "args": args, "host": options.host, "cwd": cwd}
    result = request(paths, "/rules/test", call, token=reading_token(paths))
    rows = []
    for step in result["steps"]:
        rows.append(f"  {step['action'] or '-':6}{step['rule'] or '-':26} {one_line(step['text'], 200)}")
        remarks = (
            step["ruleName"] != step["rule"] and step["ruleName"],
            " → ".join(step["via"]),
            step["lossReason"],
        )
        rows += [f"{'':35}{one_line(remark, 200)}" for remark in remarks if remark]
    because = result["rule"] or result["cause"]
    print_result(
        options, result, [f"{result['decision']} ({because})" if because else result["decision"], *rows]
    )


def pause(paths: Paths, options: Namespace) -> None:
    until = datetime.now().astimezone() + timedelta(minutes=options.minutes) if options.minutes else None
    if until:
        told = Text("Protection is paused until {time}.", time=clock_time(until, datetime.now(UTC)))
    else:
        told = Text("Protection is paused. Resume it with: inbox-tray resume")
    _set(paths, options, {"enabled": False, "pausedUntil": until and until.isoformat()}, told)


def resume(paths: Paths, options: Namespace) -> None:
    _set(paths, options, {"enabled": True, "pausedUntil": None}, Text("Protection is on."))


def away(paths: Paths, options: Namespace) -> None:
    is_on = options.state == "on"
    _set(paths, options, {"away": is_on}, Text("Away is on.") if is_on else Text("Away is off."))


def _set(paths: Paths, options: Namespace, patch: dict[str, object], told: Text) -> None:
    settings = request(paths, "/config", patch, token=control_token(paths))
    print_result(options, {key: settings[key] for key in patch}, [tr(told)])


def peak(paths: Paths, options: Namespace) -> None:
    from inbox_tray.agents import Hosts
    from inbox_tray.peak import Calendar
    from inbox_tray.settings.config import Config

    config, calendar = Config(paths), Calendar(Hosts(paths).peak_guard_home)
    if config.problem:
        print(reveal(tr(config.problem)), file=sys.stderr)
    schedule = config.settings.peak
    phase = (
        calendar.phase_at(options.at, schedule) if options.at else calendar.phase(datetime.now(UTC), schedule)
    )
    lines = [tr("Peak") if phase.is_peak else tr("Off-peak")]
    if phase.next_change_at:
        lines.append(
            tr("Next change: {time}", time=phase.next_change_at.astimezone().isoformat(" ", "minutes"))
        )
    lines.append(tr("Source: {source}", source=phase.source.label))
    if phase.estimated:
        lines.append(tr("This is an estimate: that year's holidays are not official yet."))
    print_result(options, phase.to_json(), lines)
