"""Inbox Tray queues a coding agent's risky calls until a person decides.

The public surface is the command line, the HTTP routes and the files that docs/ describes. No Python
name in this package is public. docs/architecture.md has the map.
"""

__version__ = "0.1.0"
