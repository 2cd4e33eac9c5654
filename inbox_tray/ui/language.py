"""Keeps Qt's own words, its number formats and the widgets in step with the app's language."""

from PySide6.QtCore import QCoreApplication, QEvent, QLibraryInfo, QLocale, QTranslator

from inbox_tray.support.language import choose_language, tr

__all__ = ["set_language", "tr"]

_installed: dict[str, QTranslator] = {}


def set_language(setting: str) -> None:
    """Take up `zh`, `en` or `auto`. On a change, Qt sends every widget a `LanguageChange` event."""
    name, application = choose_language(setting), QCoreApplication.instance()
    QLocale.setDefault(QLocale(name))
    if application is None or name in _installed:
        return
    if _installed:
        application.removeTranslator(_installed.popitem()[1])
    _installed[name] = translator = QTranslator()
    if translator.load(f"qtbase_{name}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(translator)
    # Qt sends this by itself only where its own translations are installed.
    application.sendEvent(application, QEvent(QEvent.Type.LanguageChange))
