from inbox_tray.ui.preferences import AgentList
from tests.support.hands import button, click, reading
from tests.support.inbox import ask, bash
from tests.upgrade import release


def test_preferences_offers_the_newer_bridge_and_installs_it(qtbot, inbox, tasks, tmp_path):
    dsh = inbox.home.hosts.agents["dsh"]
    dsh.connect()
    release.unpack("format-1", old := tmp_path / "release", "bridge.mjs")
    next(old.rglob("bridge.mjs")).replace(dsh.home / "inbox-tray" / "bridge.mjs")
    qtbot.addWidget(agents := AgentList(inbox.sessions, inbox.home, tasks))
    agents.show()
    row = agents.agents["dsh"]
    ask(inbox, bash("ls"))
    qtbot.waitUntil(lambda: "Its calls are checked. A newer bridge" in reading(row))

    click(button(row, "Update"))

    qtbot.waitUntil(lambda: "It counts as guarded once a call from it has been seen." in reading(row))
    assert row.renew.isHidden()
