"""The tray, the notifications and the windows. They call the inbox's methods and listen to its signals."""
