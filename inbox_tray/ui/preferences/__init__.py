"""Preferences, and the two parts of it that the first-run page shows as well."""

from inbox_tray.ui.preferences.agents import AgentList
from inbox_tray.ui.preferences.login import LoginSwitch

__all__ = ["AgentList", "LoginSwitch"]
