"""What the parts of one preview share."""

from dataclasses import dataclass
from pathlib import Path

from inbox_tray.disk import Disk
from inbox_tray.support.place import normalize


@dataclass(frozen=True, slots=True)
class Context:
    disk: Disk
    asked_at_ns: int | None

    def name(self, path: str | Path) -> str:
        """A path as the person knows it: from the call's folder, if it lies there."""
        place = self.disk.place
        name = normalize(str(path)).removeprefix(place.cwd.rstrip("/") + "/") if place.cwd else str(path)
        return name.replace("/", "\\") if place.windows else name
