"""The language of everything that people and agents read. It needs QtCore alone, so it works headless."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from inbox_tray.support.files import TRANSLATIONS
from inbox_tray.support.text import Text

_CONTEXT = "InboxTray"
_installed: list[QTranslator] = []


def tr(text: str | Text, /, **values: object) -> str:
    """Translate a `Text`, or a literal English template with its values."""
    return (text if isinstance(text, Text) else Text(text, **values)).render(_look_up)


def set_language(setting: str) -> None:
    """Take up `zh`, `en` or `auto`. Qt then sends every widget a `LanguageChange` event."""
    if not QCoreApplication.instance():
        QCoreApplication([])  # a command that runs no loop still needs one to translate
    system = QLocale.system().uiLanguages()
    chinese = setting == "zh" or (setting == "auto" and bool(system) and system[0].startswith("zh"))
    if chinese and not _installed:
        QLocale.setDefault(QLocale("zh_CN"))
        _install("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        _install("inbox_tray_zh_CN", str(TRANSLATIONS))
    elif not chinese:
        QLocale.setDefault(QLocale("en_US"))
        while _installed:
            QCoreApplication.removeTranslator(_installed.pop())


def _install(name: str, folder: str) -> None:
    translator = QTranslator()
    translator.load(name, folder)
    _installed.append(translator)
    QCoreApplication.installTranslator(translator)


def _look_up(template: str) -> str:
    return QCoreApplication.translate(_CONTEXT, template)
