import platform
import subprocess

import pytest


@pytest.mark.parametrize(
    ("macos", "libc", "machine", "needed"),
    [
        ("13.7.1", ("", ""), "arm64", "macOS 14"),
        ("14.0", ("", ""), "arm64", None),
        ("", ("glibc", "2.36"), "aarch64", "glibc 2.39"),
        ("", ("glibc", "2.39"), "aarch64", None),
        ("", ("glibc", "2.31"), "x86_64", "glibc 2.34"),
        ("", ("glibc", "2.36"), "x86_64", None),
        ("", ("", ""), "AMD64", None),
    ],
)
def test_a_failed_set_up_says_when_the_system_is_too_old(
    monkeypatch, pytestconfig, tmp_path, macos, libc, machine, needed
):
    monkeypatch.syspath_prepend(pytestconfig.rootpath / "packaging")
    import environment

    monkeypatch.setattr(environment, "VENV", tmp_path)
    monkeypatch.setattr(environment, "_make_venv", lambda: None)
    monkeypatch.setattr(subprocess, "run", lambda command, **_: subprocess.CompletedProcess(command, 1))
    monkeypatch.setattr(platform, "mac_ver", lambda: (macos, ("", "", ""), machine))
    monkeypatch.setattr(platform, "libc_ver", lambda: libc)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    with pytest.raises(SystemExit) as ended:
        environment.install_python("requirements.lock")
    _, *advice = str(ended.value).splitlines()
    assert [line.partition(" or newer")[0] for line in advice] == [f"Inbox Tray needs {needed}"] * bool(
        needed
    )
