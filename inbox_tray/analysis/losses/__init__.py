"""What each step of a call would lose. Only positive evidence makes that nothing.

`evidence` weighs paths, `git_commands` the commands that discard work, and `only_copy` looks out for secrets
and databases. `file_history` remembers what earlier calls made and moved. Whatever cannot be told is
`unknown`, and the step is then judged by its text.
"""

from inbox_tray.analysis.losses.file_history import FileChanges, FileHistory
from inbox_tray.analysis.losses.steps import with_losses

__all__ = ["FileChanges", "FileHistory", "with_losses"]
