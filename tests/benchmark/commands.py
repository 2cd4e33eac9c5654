"""What a command costs, which is nearly all in starting and importing."""

import subprocess
import sys
from functools import partial

from tests.benchmark.rig import inbox_tray, medians, ratio, risky
from tests.support.app import CONTROL_TOKEN

COMMANDS = ("--version", "list", "show 1", "log", "away off", "peak")


def commands(desktop):
    with inbox_tray(desktop) as ours:
        ours.hook.call("/gate", risky())
        env = ours.app.env | {"INBOX_TRAY_TOKEN": CONTROL_TOKEN}
        run = partial(subprocess.run, env=env, cwd=ours.app.root, stdout=subprocess.DEVNULL, check=True)
        lines = [[sys.executable, "-c", "pass"], *([*ours.app.command, *each.split()] for each in COMMANDS)]
        floor, *costs = medians([(line.copy, run) for line in lines], 20)
    for words, cost in zip(COMMANDS, costs, strict=True):
        yield ratio(f"inbox-tray {words}, against python -c pass", cost, floor, 10)
