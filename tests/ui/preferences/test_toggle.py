from PySide6.QtGui import QColor, QPalette

from inbox_tray.ui.preferences.controls import Toggle


def test_a_switch_that_is_on_has_a_colour_where_the_theme_leaves_the_accent_black(qapp, qtbot):
    before, palette = qapp.palette(), qapp.palette()
    palette.setColor(QPalette.ColorRole.Accent, QColor("black"))
    palette.setColor(QPalette.ColorRole.Highlight, QColor("#3584e4"))
    qapp.setPalette(palette)
    try:
        qtbot.addWidget(switch := Toggle())
        switch.setPalette(palette)
        switch.display(True)
        picture = switch.grab().toImage()
        assert picture.pixelColor(picture.width() // 4, picture.height() // 2).name() == "#3584e4"
    finally:
        qapp.setPalette(before)
