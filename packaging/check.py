"""Set up what is missing, then run the linters and the tests. Arguments go to pytest."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from environment import (
    CONDA,
    DEV_LOCK,
    ROOT,
    SCRIPTS,
    VENV,
    install_for_desktop,
    install_from_conda_forge,
    install_python,
    once,
    run,
)

AGENTS = ROOT / "tests" / "agents"
QWEN_CODE = AGENTS / "qwen_code"
NEWEST_GIT = VENV / "newest-git"
# The private desktop, the agents' sandbox and terminal, and what PyInstaller needs.
PROGRAMS = {
    "Xvfb": "xvfb",
    "dbus-daemon": "dbus",
    "openbox": "openbox",
    "trayer": "trayer",
    "dunst": "dunst",
    "xdotool": "xdotool",
    "import": "imagemagick",
    "status-notifier-watcher": "haskell-status-notifier-item-utils",
    "gtk-sni-tray-standalone": "haskell-gtk-sni-tray-utils",
    "bwrap": "bubblewrap",
    "tmux": "tmux",
    "curl": "curl",
    "npm": "npm",
    "objdump": "binutils",
    "desktop-file-validate": "desktop-file-utils",
}


def install_for_linux() -> None:
    install_for_desktop(PROGRAMS)
    if shutil.which("npm"):
        for folder in (AGENTS, AGENTS / "opencode2", AGENTS / "pi", QWEN_CODE):
            once(
                folder / "node_modules" / ".done", [folder / "package.json"], partial(install_agents, folder)
            )
        if CONDA:
            node = QWEN_CODE / "node_modules" / ".node"
            once(node / ".done", [QWEN_CODE / "package.json"], partial(install_node, node))


def install_node(folder: Path) -> None:
    """Qwen Code and pi need a newer one than Debian has."""
    version = json.loads((QWEN_CODE / "package.json").read_bytes())["engines"]["node"]
    install_from_conda_forge(folder, f"nodejs={version}")


def install_newest_git() -> None:
    """A new git can run programs that a repository names in new ways, which Debian's would not show."""
    once(NEWEST_GIT / ".done", [DEV_LOCK], partial(install_from_conda_forge, NEWEST_GIT, "git"))


def install_agents(folder: Path) -> None:
    # The agents are pinned exactly, and depend on nothing but their own builds, so there is no lock.
    run("npm", "install", "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund", cwd=folder)
    # OpenCode's install script starts OpenCode, which must not find the developer's own home.
    with tempfile.TemporaryDirectory() as home:
        scratch = {"PATH": os.environ["PATH"], "HOME": home, "TMPDIR": home}
        run("npm", "rebuild", "--no-update-notifier", cwd=folder, env=scratch)


def main() -> int:
    if sys.platform == "linux":
        install_for_linux()
    install_python(DEV_LOCK.name)
    if CONDA and sys.platform != "win32":
        install_newest_git()
    checks = (
        ("ruff", "check"),
        ("ruff", "format", "--check"),
        ("mypy",),
        ("lint-imports",),
        ("pytest", "--numprocesses", str(min(os.cpu_count() or 1, 2)), "--dist", "loadfile", *sys.argv[1:]),
    )
    failed = [tool for tool, *words in checks if subprocess.call([SCRIPTS / tool, *words], cwd=ROOT)]
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
