"""The catalogue's patterns, such as `push -f|--force`. `docs/catalogue.md` describes their terms."""

import fnmatch
import posixpath
import re
from collections.abc import Iterator

from inbox_tray.shell.arguments import Arguments, Found
from inbox_tray.shell.model import join

INPUT = -1
"""The index under which `<input>` is captured."""

_BAR = re.compile(r"(?<!\[)\|")
_LAUNCHED = ("-filepath", "-argumentlist", "-args")
_CAPTURES = frozenset(
    {"<one>", "<rest>", "<last>", "<sources>", "<into>", "<of>", "<here>", "<input>", "<command>", "<bin>"}
    | {"<launched>"}
)


class Choice:
    """Words and globs, any of which may fit. Case is ignored."""

    __slots__ = ("globs", "words")

    def __init__(self, term: str) -> None:
        choices = _BAR.split(term.lower())
        self.globs = [each for each in choices if "*" in each or "[" in each or "?" in each]
        self.words = frozenset(choices).difference(self.globs)

    def fits(self, word: str) -> bool:
        word = word.lower()
        return word in self.words or any(fnmatch.fnmatchcase(word, glob) for glob in self.globs)


class Pattern:
    __slots__ = ("absent", "capture", "captured_options", "flags", "lenient", "path")

    def __init__(self, text: str, marks: str, *, lenient: bool) -> None:
        self.lenient = lenient
        """Whether to look past a word that may be an option's value. What vouches never does."""
        self.path: list[Choice | str] = []
        self.flags: list[tuple[list[str], Choice | None, bool]] = []
        self.absent: list[Choice] = []
        self.capture = ""
        self.captured_options: list[str] = []
        for written in text.split():
            term = written.removeprefix("!")
            if term in _CAPTURES:
                self.capture = term
            elif term[0] in marks and term != "-" and not term.startswith("-|/"):
                names, _, value = term.partition("=")
                if value == "<one>":
                    self.captured_options, value = names.split("|"), ""
                self.flags.append((names.split("|"), Choice(value) if value else None, term == written))
            elif term != written:
                self.absent.append(Choice(term))
            else:
                self.path.append(term if term in ("...", "$") else Choice(term))

    def first_words(self) -> frozenset[str]:
        """The subcommands that it is about. None, if it may fit any."""
        first = self.path[0] if self.path else None
        return first.words if isinstance(first, Choice) and not first.globs else frozenset()

    def matches(self, arguments: Arguments, subcommands: frozenset[str]) -> Iterator[list[Found]]:
        """What is captured, for each way that the pattern fits. The plainest reading comes first."""
        options, operands = arguments.options, arguments.operands
        for names, value, wanted in self.flags:
            if value is None:
                present = not options.keys().isdisjoint(names)
            else:
                present = any(value.fits(each) for name in names for _, each in options.get(name, ()))
            if present != wanted:
                return
        for choice in self.absent:
            if any(choice.fits(word) for _, word in operands):
                return

        def onwards(position: int) -> Iterator[int]:
            yield position
            while self.lenient and position < len(operands):
                index, word = operands[position]
                if index not in arguments.doubtful or (position == 0 and word in subcommands):
                    return
                position += 1
                yield position

        ends = [0]
        for term in self.path:
            if isinstance(term, Choice):
                tried = sorted({each for end in ends for each in onwards(end)})
                ends = [each + 1 for each in tried if each < len(operands) and term.fits(operands[each][1])]
            elif term == "...":
                ends = list(range(ends[0], len(operands) + 1))
            else:
                ends = [end for end in ends if end == len(operands)]
            if not ends:
                return
        if self.capture in ("<command>", "<bin>"):
            for start in sorted({each for end in ends for each in onwards(end)} - {len(operands)}):
                yield [operands[start]]
        elif self.capture == "<launched>":
            named = [
                each for name in ("-filepath", "-argumentlist", "-args") for each in options.get(name, ())
            ]
            if words := sorted(named + operands):
                yield [(words[0][0], join([word for _, word in words], " "))]
        elif self.captured_options:
            yield [each for name in self.captured_options for each in options.get(name, ())]
        else:
            yield _capture(self.capture, operands[ends[0] :])


def _capture(capture: str, rest: list[Found]) -> list[Found]:
    match capture:
        case "<one>":
            return rest[:1]
        case "<rest>":
            return rest
        case "<last>":
            return rest[-1:]
        case "<sources>":
            return rest[:-1]
        case "<of>":
            return [(index, type(word)(word[3:])) for index, word in rest if word.startswith("of=")]
        case "<here>":
            return [(0, ".")]
        case "<input>":
            return [(INPUT, "")]
        case "<into>" if len(rest) > 1:
            index, target = rest[-1]
            if len(rest) == 2 and not target.endswith(("/", "\\", ".")):
                return rest[-1:]
            names = (posixpath.basename(word.replace("\\", "/")) for _, word in rest[:-1])
            return [(index, join([target, "/", name.replace("..", ".")])) for name in names]
    return []
