"""The words of an agent's git command, read as data."""

import re
from dataclasses import dataclass, field

from inbox_tray.step import Step
from inbox_tray.support.place import Place

_GLOBAL_WITH_VALUE = frozenset({"-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env"})
_REDIRECTING = re.compile(r"--(?:git-dir|work-tree|namespace|config-env|bare|\w+-pathspecs)")
_STEERING_SETTING = re.compile(r"(?:push|remote|branch|include\w*|submodule)\.|core\.(?:worktree|excl)", re.I)
_WITH_VALUE = {
    "checkout": ("-b", "-B", "--orphan", "--conflict", "--pathspec-from-file"),
    "clean": ("-e", "--exclude"),
    "push": ("-o", "--push-option", "--repo", "--receive-pack", "--exec"),
    "restore": ("-s", "--source", "--conflict", "--pathspec-from-file"),
    "switch": ("-c", "-C", "--create", "--force-create", "--orphan", "--conflict"),
}


@dataclass(slots=True)
class GitCommand:
    folder: str
    name: str = ""
    options: list[tuple[str, str]] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)
    """The words after `--`."""
    redirected: bool = False
    """Its options change which repository it uses, or how."""

    def values(self, *names: str) -> list[str]:
        """The value of each use of these options. As in git, a long one may be cut short."""
        return [
            value
            for given, value in self.options
            if given in names or (len(given) > 3 and any(name.startswith(given) for name in names))
        ]

    def has(self, *names: str) -> bool:
        return bool(self.values(*names))


def read_git(step: Step, place: Place) -> GitCommand | None:
    if step.argv[:1] != ("git",):
        return None
    command = GitCommand(step.cwd)
    words = iter(step.argv[1:])
    for word in words:
        if not word.startswith("-"):
            command.name = word
            break
        value = next(words, "") if word in _GLOBAL_WITH_VALUE else ""
        if word == "-C":
            command.folder = place.resolve(value, command.folder)
        elif _REDIRECTING.match(word) or _STEERING_SETTING.match(value):
            command.redirected = True

    with_value = _WITH_VALUE.get(command.name, ())
    for word in words:
        if word == "--":
            command.paths = list(words)
        elif word.startswith("--"):
            name, _, value = word.partition("=")
            command.options.append((name, next(words, "") if word in with_value else value))
        elif word.startswith("-") and word != "-":
            for index, letter in enumerate(word[1:], 2):
                if f"-{letter}" in with_value:
                    command.options.append((f"-{letter}", word[index:] or next(words, "")))
                    break
                command.options.append((f"-{letter}", ""))
        else:
            command.words.append(word)
    return command
