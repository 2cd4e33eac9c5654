"""Wine, and in build/wine a Python for Windows with the locked packages."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from environment import DEV_LOCK, ROOT, install_system, lock_for_short_sets, once, run

CACHE = ROOT / "build" / "wine"
PYTHON = CACHE / "python"

# The lock has markers on Python's patch version, so the whole of it is named.
PYTHON_VERSION = "3.11.16"
FOR_WINDOWS = (f"python={PYTHON_VERSION}", "icu=78", "powershell=7.5")
SYSTEM_PACKAGES = {
    "/usr/bin/wine": "wine",
    "/usr/lib/wine/wine64": "wine64",
    "/usr/bin/x86_64-w64-mingw32-ld": "binutils-mingw-w64-x86-64",
    "/usr/bin/Xvfb": "xvfb",
    "/usr/share/fonts/truetype/liberation": "fonts-liberation",
}


def install() -> None:
    if not shutil.which("micromamba"):
        sys.exit("Python for Windows comes from conda-forge. Install micromamba, and run this again.")
    install_system([package for path, package in SYSTEM_PACKAGES.items() if not Path(path).exists()])
    if not all(Path(path).exists() for path in SYSTEM_PACKAGES):
        sys.exit(1)
    once(CACHE / "done", [DEV_LOCK, Path(__file__)], _install_python)


def _install_python() -> None:
    print(f"Setting up {CACHE}.", file=sys.stderr)
    shutil.rmtree(CACHE, ignore_errors=True)
    CACHE.mkdir(parents=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as name:
        work = Path(name)
        env = os.environ | {"XDG_CACHE_HOME": name, "MAMBA_REGISTER_ENVS": "false"}
        create = ("micromamba", "create", "--yes", "--quiet", "--root-prefix", work / "mamba")
        create += ("--override-channels", "--channel", "conda-forge")
        run(*create, "--prefix", PYTHON, "--platform", "win-64", *FOR_WINDOWS, env=env)
        run(*create, "--prefix", work / "installer", "uv", env=env)
        # Pure-Python packages land in a Linux-style lib/, which Wine would take for Lib/.
        for stray in ("lib", "bin"):
            shutil.rmtree(PYTHON / stray, ignore_errors=True)
        (work / "lock.txt").write_text(lock_for_short_sets())
        packages = PYTHON / "Lib" / "site-packages"
        # pip would judge the lock's markers by this machine, and leave out what only Windows needs.
        run(
            *(work / "installer" / "bin" / "uv", "pip", "install", "--quiet", "--python", sys.executable),
            *("--python-platform", "windows", "--python-version", PYTHON_VERSION),
            *("--no-deps", "--require-hashes", "--requirement", work / "lock.txt", "--target", packages),
            cwd=Path(ROOT.anchor),  # in the checkout, uv would add pyproject.toml's loose constraints
            env=env,
        )
        (packages / "checkout.pth").write_text("C:\\src\n")  # as an editable install would
        _build_missing_libraries(work)


def _build_missing_libraries(work: Path) -> None:
    """What Windows 10 has and Wine 8 lacks. pydantic needs the first, and Qt the other two."""
    icu = PYTHON / "Library" / "bin" / "icuuc78.dll"
    listing = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", icu], text=True)
    converters = re.findall(r"(?mi)\] (ucnv_\w+)_78$", listing)
    colours = ("OpenColorProfileW", "CloseColorProfile", "GetColorProfileFromHandle", "WcsCreateIccProfile")
    libraries = {
        "bcryptprimitives": ["ProcessPrng=advapi32.SystemFunction036"],
        "icuuc": [f"{name}=icuuc78.{name}_78" for name in converters],
        "mscms": [f"{name}=fail" for name in colours],
    }
    (work / "fail.s").write_text(".globl fail\nfail: xor %eax, %eax\nret\n")
    run("x86_64-w64-mingw32-as", "-o", "fail.o", "fail.s", cwd=work)
    (CACHE / "system32").mkdir()
    for name, exports in libraries.items():
        (work / "exports.def").write_text("\n".join(["EXPORTS", *exports, ""]))
        built = CACHE / "system32" / f"{name}.dll"
        run(
            "x86_64-w64-mingw32-ld",
            "--shared",
            "--entry",
            "0",
            "-o",
            built,
            "fail.o",
            "exports.def",
            cwd=work,
        )
