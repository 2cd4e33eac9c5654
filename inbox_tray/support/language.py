"""The language of everything that people and agents read. The catalogue is a gettext file in i18n/."""

import gettext
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from inbox_tray.support.paths import SHIPPED
from inbox_tray.support.text import Text

_WINDOWS_CHINESE = 0x04  # the primary language, which is the low ten bits of an id
_look_up = gettext.NullTranslations().gettext


def tr(text: str | Text, /, **values: object) -> str:
    """Translate a `Text`, or a literal English template with its values."""
    return (text if isinstance(text, Text) else Text(text, **values)).render(_look_up)


def choose_language(setting: str) -> str:
    """Take up `zh`, `en` or `auto`. Returns the locale's name."""
    global _look_up
    chinese = setting == "zh" or (setting == "auto" and _system_is_chinese())
    _look_up = (_chinese() if chinese else gettext.NullTranslations()).gettext
    return "zh_CN" if chinese else "en_US"


@cache
def _chinese() -> gettext.NullTranslations:
    with (SHIPPED / "i18n" / "inbox_tray_zh_CN.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def _system_is_chinese() -> bool:
    if sys.platform == "win32":
        import ctypes

        return bool(ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _WINDOWS_CHINESE)
    if sys.platform == "darwin":  # a program that Finder or launchd starts has no LANG
        import plistlib

        with suppress(OSError, ValueError, LookupError):
            preferences = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
            return str(plistlib.loads(preferences)["AppleLanguages"][0]).startswith("zh")
    names = filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")))
    return next(names, "").startswith("zh")
