"""What a command costs, which is nearly all in starting and importing."""

import subprocess
import sys
from functools import partial

from tests.benchmark.rig import inbox_tray, medians, ratio, risky
from tests.support.app import CONTROL_TOKEN

TARGETS = {"--version": 10, "list": 10, "show 1": 10, "log": 10, "away off": 10, "peak": 35}


def commands(desktop):
    with inbox_tray(desktop) as ours:
        ours.hook.call("/gate", risky())
        env = ours.app.env | {"INBOX_TRAY_TOKEN": CONTROL_TOKEN}
        run = partial(subprocess.run, env=env, cwd=ours.app.root, stdout=subprocess.DEVNULL, check=True)
        lines = [[sys.executable, "-c", "pass"], *([*ours.app.command, *each.split()] for each in TARGETS)]
        floor, *costs = medians([(line.copy, run) for line in lines], 20)
    for (words, target), cost in zip(TARGETS.items(), costs, strict=True):
        yield ratio(f"inbox-tray {words}, against python -c pass", cost, floor, target)
