import pytest
from PySide6.QtCore import QSize

from inbox_tray.inbox.requests import Counts
from inbox_tray.support.alerts import GATE_TOPIC
from inbox_tray.support.text import verbatim
from inbox_tray.ui.kit.theme import BADGE
from inbox_tray.ui.tray import presence
from inbox_tray.ui.tray.badge import SIZES, Look, draw_icon
from tests.support.inbox import PEAK
from tests.support.screen import queue

FIGURES = [*map(str, range(1, 100)), "99+"]


def picture(look, side=22):
    return draw_icon(look).pixmap(side).toImage()


def pixels(image):
    return bytes(image.constBits())


def ink(image):
    """Where the figure is: the dark points of the amber sheet."""
    sheet = ((x, y) for x in range(image.width()) for y in range(image.height() * 11 // 16))
    return [at for at in sheet if (dot := image.pixelColor(*at)).alpha() == 255 and dot.lightness() < 90]


@pytest.mark.parametrize(("pending", "figure"), [(0, ""), (1, "1"), (99, "99"), (100, "99+"), (5000, "99+")])
def test_the_figure_counts_what_waits_and_not_what_is_held(pending, figure):
    assert Look.of(Counts(pending, held=7), paused=False) == Look(figure, paused=False, held=True)


@pytest.mark.parametrize("side", [16, 22, 32])
def test_every_count_and_state_has_a_picture_of_its_own(side):
    looks = {Look(figure, False, False) for figure in FIGURES} | {
        Look(figure, paused, held)
        for figure in ("", "8")
        for paused in (False, True)
        for held in (False, True)
    }
    assert len({pixels(picture(look, side)) for look in looks}) == len(looks)


@pytest.mark.parametrize("side", SIZES)
@pytest.mark.parametrize("figure", ["1", "8", "48", "99", "99+"])
def test_the_figure_is_large_and_in_the_middle(figure, side):
    columns, rows = zip(*ink(picture(Look(figure, False, False), side)), strict=True)
    assert max(rows) - min(rows) + 1 >= side * 5 // 16
    assert abs(min(columns) - (side - 1 - max(columns))) <= max(2, side // 12)


def test_the_figure_has_its_own_ground_whatever_the_panel():
    image = picture(Look("1", False, False), 16)
    assert {image.pixelColor(x, 5).rgba() for x in (0, 15)} == {BADGE.rgba()}


@pytest.mark.parametrize("side", [16, 22, 32])
def test_a_dense_screen_gets_a_picture_painted_for_it(side):
    icon = draw_icon(Look("12", False, False))
    assert QSize(2 * side, 2 * side) in icon.availableSizes()
    assert icon.pixmap(QSize(side, side), 2).width() == 2 * side


def test_the_icon_follows_the_inbox(inbox, clock, tray, settle):
    def shows(look):
        settle()
        return tray.icon.icon().pixmap(22).toImage() == picture(look)

    assert shows(Look("", False, False))
    first, second = queue(inbox), queue(inbox, "rm -rf dist")
    assert shows(Look("2", False, False))
    clock.now = PEAK
    inbox.decide(first, approve=True)
    assert shows(Look("1", False, True))
    inbox.config.update({"enabled": False})
    assert shows(Look("1", True, True))
    inbox.decide_many([first, second], approve=False)
    assert shows(Look("", True, False))
    inbox.alerts.show(f"{GATE_TOPIC}lost codex", verbatim("Codex is not guarded."))
    assert shows(Look("", True, False, alarmed=True))
    assert picture(Look("", True, False, alarmed=True)) != picture(Look("", True, False))


def test_agents_do_not_wait_for_painting(inbox, tray, settle, monkeypatch):
    painted = []
    monkeypatch.setattr(presence, "draw_icon", lambda look: painted.append(look.figure) or draw_icon(look))
    for number in range(100):
        queue(inbox, f"rm -rf build/{number}")
    assert painted == []
    settle()
    assert painted == ["99+"]
