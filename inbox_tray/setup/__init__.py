"""Getting the app ready: connecting agents, moving over from the old plugins, `doctor`, start at login."""
