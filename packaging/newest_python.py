"""Run a short set of tests on the newest Python that conda-forge has. Arguments go to pytest."""

import subprocess
import sys

from check import PROGRAMS
from environment import (
    CONDA,
    PIP_INSTALL,
    ROOT,
    install_for_desktop,
    install_from_conda_forge,
    lock_for_short_sets,
    run,
)

FOLDER = ROOT / "build" / "newest-python"
PYTHON = FOLDER / "bin" / "python"
# The event loop alone, the headless app with the real hook, and the app on a desktop.
SHORT_SET = (
    "tests/ui/test_event_loop.py",
    "tests/server/test_hooks.py",
    "tests/faults/test_process.py",
    "tests/desktop",
)


def install() -> None:
    """Anew for each run, since a kept Python would stop being the newest."""
    if not CONDA:
        sys.exit("The newest Python comes from conda-forge. Install micromamba, and run this again.")
    install_for_desktop(PROGRAMS)
    print(f"Setting up {FOLDER}.", file=sys.stderr)
    install_from_conda_forge(FOLDER, "python", "pip")
    (lock := FOLDER / "lock.txt").write_text(lock_for_short_sets())
    run(PYTHON, *PIP_INSTALL, "--no-compile", "--require-hashes", "--requirement", lock)
    run(PYTHON, *PIP_INSTALL, "--editable", ROOT)


def main(arguments: list[str]) -> int:
    install()
    return subprocess.call([PYTHON, "-m", "pytest", *SHORT_SET, *arguments], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
