"""Measure the app beside the bare stack, on a private Linux desktop: python -m tests.benchmark [PART ...]"""

import sys

from tests.benchmark import checkpoints, commands, disk, hook, load, month, record, server, window
from tests.support.desktop import PrivateDesktop

PARTS = {
    part.__name__: part
    for part in (
        *(server.calls, server.queueing, server.delivery, hook.hook, commands.commands, window.window),
        *(server.start, server.endurance, server.idle),
        *(disk.disk, disk.hung_git, record.copies, record.search),
        *(checkpoints.checkpoints, checkpoints.large_checkpoints),
        *(load.denials, load.large_calls, load.flood),
        month.month,
    )
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"There is no part {unknown.pop()}. Choose from: {', '.join(PARTS)}")
missed = 0
with PrivateDesktop() as desktop:
    for name in sys.argv[1:] or PARTS:
        for figure in PARTS[name](desktop):
            missed += (is_missed := figure.value > figure.target)
            result = f"{figure.value:.2f} {figure.unit}"
            verdict = f"{'MISSED' if is_missed else 'met'} (at most {figure.target})"
            print(f"{figure.what:58}{result:>18}  {verdict:22}{figure.detail}", flush=True)
sys.exit(1 if missed else 0)
