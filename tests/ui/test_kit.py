import asyncio
from datetime import timedelta

import pytest
from PySide6.QtGui import QColor, QPalette, QTextDocument

from inbox_tray.support.errors import Problem
from inbox_tray.support.files import RESOURCES
from inbox_tray.support.language import tr
from inbox_tray.support.text import Text
from inbox_tray.support.times import age, duration
from inbox_tray.ui.kit import banner as banners
from inbox_tray.ui.kit.banner import Banner, Toast
from inbox_tray.ui.kit.text import in_each_language, plain_tooltip
from inbox_tray.ui.kit.theme import Tone, icon
from inbox_tray.ui.kit.widgets import Button, Label
from inbox_tray.ui.language import set_language
from tests.support.inbox import NOON

LINE_ICONS = [path.stem for path in (RESOURCES / "icons").glob("*.svg") if "currentColor" in path.read_text()]


def inks(name):
    image = icon(name).pixmap(48).toImage()
    pixels = (image.pixelColor(x, y) for x in range(48) for y in range(48))
    return {pixel.name() for pixel in pixels if pixel.alpha() == 255}


def test_icons_are_drawn_in_the_palettes_text_colour(qapp):
    before, palette = qapp.palette(), qapp.palette()
    palette.setColor(QPalette.ColorRole.Text, QColor("#00ff00"))
    qapp.setPalette(palette)
    try:
        assert LINE_ICONS
        assert [name for name in LINE_ICONS if "#00ff00" not in inks(name)] == []
    finally:
        qapp.setPalette(before)


def test_markup_in_a_tooltip_is_shown_as_typed():
    document = QTextDocument()
    document.setHtml(plain_tooltip("cat  <b>in</b> &amp;\n<img src=x>"))
    assert document.toPlainText() == "cat  <b>in</b> &amp;\n<img src=x>"


def test_widgets_follow_the_language(qtbot):
    label, button, heard = Label(Text("Dismiss")), Button(Text("Dismiss")), []
    in_each_language(label, lambda: heard.append(tr("Dismiss")))
    set_language("zh")
    qtbot.waitUntil(lambda: label.text() == button.text() == heard[-1] != "Dismiss")


def test_a_banner_shows_a_problem_until_the_next_try(qtbot):
    qtbot.addWidget(banner := Banner())
    with banner.catching():
        raise Problem(Text("Dismiss"))
    assert banner.isVisible()
    assert banner.label.text() == "Dismiss"
    with banner.catching():
        pass
    assert not banner.isVisible()


def test_tasks_advance_with_qt(qtbot, tasks):
    task = tasks.start(asyncio.to_thread(sum, [1, 2]), "sum")
    qtbot.waitUntil(task.done)
    assert task.result() == 3


@pytest.mark.parametrize(
    ("minutes", "ago", "left"),
    [
        (0.2, "just now", "1 min"),
        (59, "59 min ago", "59 min"),
        (120, "2 h ago", "2 h"),
        (1501, "1 day ago", "25 h 1 min"),
        (4400, "3 days ago", "3 days"),
    ],
)
def test_spans_in_words(minutes, ago, left):
    span = timedelta(minutes=minutes)
    assert (tr(age(NOON - span, NOON)), tr(duration(span))) == (ago, left)


def test_good_news_leaves_by_itself_and_an_error_stays(qtbot, monkeypatch):
    monkeypatch.setattr(banners, "_TOAST_MS", 1)
    error, news = Toast(), Toast()
    for toast in (error, news):
        qtbot.addWidget(toast)
        toast.move(300, 300)  # away from the pointer
    error.tell("Saved", Tone.SUCCESS)
    error.tell("The disk is full")
    news.tell("Saved", Tone.SUCCESS)
    qtbot.waitUntil(news.isHidden)
    assert error.isVisible()
