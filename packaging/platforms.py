"""Run the short set of tests for each other platform, and install what that needs.

python3 packaging/platforms.py                              the newest Python, Wine, then Wayland
python3 packaging/platforms.py python|wine|wayland [ARG...] one of them, with arguments for pytest

It needs Debian 12 on x86-64, and micromamba for the first two. As root it installs the missing system
packages, and otherwise it prints the line that does. The newest Python is installed anew for each run.
"""

import sys


def on_newest_python(arguments: list[str]) -> int:
    import newest_python

    return newest_python.main(arguments)


def on_wine(arguments: list[str]) -> int:
    import wine

    return wine.call("python", "-m", "pytest", "tests/windows", *arguments)


def on_wayland(arguments: list[str]) -> int:
    import wayland

    return wayland.main(arguments)


PLATFORMS = {"python": on_newest_python, "wine": on_wine, "wayland": on_wayland}


def main(arguments: list[str]) -> int:
    chosen = arguments[:1] or list(PLATFORMS)
    if chosen[0] not in PLATFORMS:
        sys.exit(__doc__)
    failed = [name for name in chosen if PLATFORMS[name](arguments[1:])]
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
