"""Setting up a checkout, with nothing but the standard library."""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (this runs before pip can check)
    sys.exit("Inbox Tray needs Python 3.11 or newer.")

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
FONTS = {"opentype/noto/NotoSansCJK-Regular.ttc": "fonts-noto-cjk", "truetype/dejavu": "fonts-dejavu-core"}
DEV_LOCK = ROOT / "packaging" / "requirements-dev.lock"
CONDA = shutil.which("micromamba") or shutil.which("conda")
# The locks list every package. Following dependencies would add chinese-days' release tools.
PIP_INSTALL = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps")
_LARGE_TOOLS = re.compile(r"(?m)^(?:deepseek-harness-[\w-]+|mypy|ruff)==.*\n(?: +--hash.*\n)+")

sys.path.append(str(ROOT))
from inbox_tray.support.system import install_line, missing_packages  # noqa: E402

__all__ = [
    "CONDA",
    "DEV_LOCK",
    "PIP_INSTALL",
    "ROOT",
    "SCRIPTS",
    "VENV",
    "install_for_desktop",
    "install_from_conda_forge",
    "install_python",
    "install_system",
    "lock_for_short_sets",
    "missing_packages",
    "once",
    "run",
]


def run(*command: str | Path, cwd: Path = ROOT, env: dict[str, str] | None = None, advice: str = "") -> None:
    """Set-up output goes to standard error, so that the app's own output can be piped."""
    if status := subprocess.run(
        command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=sys.stderr
    ).returncode:
        sys.exit(f"This failed with status {status}: {' '.join(map(str, command))}\n{advice}".rstrip())


def once(stamp: Path, sources: list[Path], work: Callable[[], None]) -> None:
    """Do the work unless it was done for these very sources."""
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        work()
        stamp.write_text(digest)


def install_system(packages: list[str]) -> None:
    """Install them where that needs no password. Otherwise name the line that does."""
    if not packages:
        return
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        print(
            f"Some system packages are missing. On Debian or Ubuntu, run:\n  {install_line(packages)}",
            file=sys.stderr,
        )
        return
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    run("apt-get", "update", "-qq", env=quiet)
    patient = ("-o", "DPkg::Lock::Timeout=300")  # the system may be updating itself
    run("apt-get", "install", "-qq", "--yes", "--no-install-recommends", *patient, *packages, env=quiet)


def install_for_desktop(programs: dict[str, str], path: str | None = None) -> None:
    """Qt's libraries, the fonts, and the package of each program that is not found on `path`."""
    missing = [package for program, package in programs.items() if not shutil.which(program, path=path)]
    fonts = [package for font, package in FONTS.items() if not Path("/usr/share/fonts", font).exists()]
    install_system([*missing_packages(), *missing, *fonts])


def install_from_conda_forge(folder: Path, *packages: str) -> None:
    """Whatever the folder held is replaced."""
    shutil.rmtree(folder, ignore_errors=True)
    create = (CONDA, "create", "--quiet", "--yes", "--override-channels", "--channel", "conda-forge")
    run(*create, "--prefix", folder, *packages)


def lock_for_short_sets() -> str:
    """The developers' lock without the large tools, which the tests for other platforms do not use."""
    return _LARGE_TOOLS.sub("", DEV_LOCK.read_text())


def install_python(lock_name: str) -> None:
    lock = ROOT / "packaging" / lock_name
    pip = (SCRIPTS / "python", *PIP_INSTALL)

    def install() -> None:
        print(f"Setting up {VENV}. This takes a minute or two.", file=sys.stderr)
        if not shutil.which("pip", path=SCRIPTS):
            _make_venv()
        run(*pip, "--require-hashes", "--requirement", lock, advice=_too_old_for_qt())
        run(*pip, "--editable", ROOT)

    once(VENV / f"{lock_name}.done", [lock, ROOT / "pyproject.toml"], install)


def _too_old_for_qt() -> str:
    """Empty unless the system is older than the locked PySide6's wheels. pip names no reason then."""
    if version := platform.mac_ver()[0]:
        name, needed = "macOS", "14"
    else:
        name, version = platform.libc_ver()
        needed = "2.39" if platform.machine() == "aarch64" else "2.34"
    if name not in ("macOS", "glibc") or _numbers(version) >= _numbers(needed):
        return ""
    return f"Inbox Tray needs {name} {needed} or newer, because PySide6 does. This system has {version}."


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def _make_venv() -> None:
    try:
        import ensurepip  # noqa: F401
    except ImportError:
        install_system([f"python3.{sys.version_info.minor}-venv"])  # Debian splits it off
    run(sys.executable, "-m", "venv", VENV)
