"""Preferences, and the parts of it that the first-run page shows as well.

There is no Apply. A control hands each edit to `Config.update`, which alone knows what is valid, and then
shows what the settings hold. So changes from here, from the tray, over HTTP and by hand all look the same.
`pages` lists the settings with their words, `setting` ties a control to its key, and `form` lays them out.
"""

from inbox_tray.ui.preferences.agents import AgentList
from inbox_tray.ui.preferences.setting import LoginSwitch
from inbox_tray.ui.preferences.window import PreferencesWindow

__all__ = ["AgentList", "LoginSwitch", "PreferencesWindow"]
