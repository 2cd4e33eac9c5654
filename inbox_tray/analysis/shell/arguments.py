"""Sorts a command's words into options and operands, the way its program does."""

from dataclasses import dataclass, field

from inbox_tray.analysis.shell.words import Word

Found = tuple[int, Word]
"""A value, and the index of the word that it came from."""
Findings = dict[str, list[Found]]
"""The catalogue's keys that fit a command, each with the values that its patterns capture."""

_OFF = frozenset({"false", "$false", "none"})
_POWERSHELL_SWITCHES = frozenset(
    {"-recurse", "-force", "-whatif", "-confirm", "-verbose", "-debug", "-passthru", "-append", "-noclobber"}
    | {"-nonewline", "-notypeinformation", "-usebasicparsing", "-wait", "-nonewwindow", "-raw", "-?"}
)


@dataclass(slots=True)
class Syntax:
    """How one program spells its options."""

    style: str = "plain"
    options_first: bool = False
    values: set[str] = field(default_factory=set)
    """The options that take a value."""
    known: set[str] = field(default_factory=set)
    """Every option that the catalogue names."""


class Arguments:
    __slots__ = ("doubtful", "operands", "options", "words")

    def __init__(self, words: list[Word], syntax: Syntax) -> None:
        self.words = words
        self.options: dict[str, list[Found]] = {}
        self.operands: list[Found] = []
        self.doubtful: set[int] = set()
        """The words that may be the value of an option that the catalogue does not list."""
        take = _STYLES[syntax.style]
        marks = ("/", "-") if syntax.style == "windows" else "-"
        index, count, ended = 1, len(words), False
        while index < count:
            word = words[index].text
            if not ended and word.startswith(marks) and len(word) > 1:
                if word == "--":
                    ended = True
                    index += 1
                    self.options[word] = [(index, each) for each in words[index : index + 1]]
                    continue
                if taken := take(self, index, syntax):
                    index += taken
                    continue
            self.operands.append((index, words[index]))
            ended = ended or syntax.options_first
            index += 1

    def _attached(self, name: str, index: int, value: str, syntax: Syntax) -> int:
        if name in syntax.values or value.lower() not in _OFF:
            self.options.setdefault(name, []).append(
                (index, _value(name, self.words[index].with_text(value)))
            )
        return 1

    def _detached(self, name: str, index: int, takes_value: bool) -> int:
        values = self.options.setdefault(name, [])
        if index + 1 < len(self.words):
            values.append((index + 1, _value(name, self.words[index + 1])))
        if takes_value:
            return 2
        self.doubtful.add(index + 1)
        return 1

    def _dashed(self, index: int, syntax: Syntax) -> int:
        word = self.words[index].text
        name, equals, value = word.partition("=")
        if word[1] == "-" or (len(name) > 2 and name in syntax.known):
            if syntax.style == "gnu":
                name = _complete(name, syntax.known)
            if equals:
                return self._attached(name, index, value, syntax)
            return self._detached(name, index, name in syntax.values)
        for position, letter in enumerate(word[1:32], 2):
            name = "-" + letter
            if position == len(word):
                return self._detached(name, index, name in syntax.values)
            if name in syntax.values:
                return self._attached(name, index, word[position:].removeprefix("="), syntax)
            if not letter.isalnum():
                break
            self.options.setdefault(name, [])
        return 1

    def _powershell(self, index: int, syntax: Syntax) -> int:
        name, colon, value = self.words[index].text.partition(":")
        name = _complete(name.lower(), syntax.known | _POWERSHELL_SWITCHES)
        if colon and value:
            return self._attached(name, index, value, syntax)
        following = self.words[index + 1].text if index + 1 < len(self.words) else "-"
        if colon and following.lower() in _OFF:
            return 2
        switch = name in _POWERSHELL_SWITCHES or (name in syntax.known and name not in syntax.values)
        return self._detached(name, index, not switch and not following.startswith("-"))

    def _windows(self, index: int, syntax: Syntax) -> int:
        # Git Bash needs `//s`, or it takes the switch for a path.
        name, colon, value = self.words[index].text.replace("=", ":", 1).partition(":")
        names = ["/" + each for each in name[1:].lower().lstrip("/").split("/")]
        if name.startswith("--") or (len(names) > 1 and any(len(each) > 2 for each in names)):
            return 0
        for each in names[:-1]:
            self.options.setdefault(each, [])
        if colon:
            return self._attached(names[-1], index, value, syntax)
        return self._detached(names[-1], index, names[-1] in syntax.values)


def _value(option: str, word: Word) -> Word:
    return word.quoted() if option == "-literalpath" else word


def _complete(name: str, known: set[str]) -> str:
    if name in known:
        return name
    return min((each for each in known if each.startswith(name)), key=lambda n: (len(n), n), default=name)


_STYLES = {
    "plain": Arguments._dashed,
    "gnu": Arguments._dashed,
    "powershell": Arguments._powershell,
    "windows": Arguments._windows,
}
