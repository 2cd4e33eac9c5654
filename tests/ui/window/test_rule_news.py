from PySide6.QtWidgets import QLabel

from inbox_tray.ui.window.notices import RuleNews


def test_changed_rules_are_named_until_the_news_is_dismissed(qtbot, inbox):
    inbox.config.update({"changedRules": ["defer-only-copy"]})
    qtbot.addWidget(news := RuleNews(inbox.config))
    assert any("The only copy of secrets" in label.text() for label in news.findChildren(QLabel))
    news.dismissed.emit()
    qtbot.addWidget(again := RuleNews(inbox.config))
    assert not any(label.text() for label in again.findChildren(QLabel))
