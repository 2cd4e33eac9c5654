"""The catalogue's patterns, such as `push -f|--force`.

What each term fits:
- `push`, `up|down`, `*.sql`: The next operand, ignoring case.
- `...`, `$`, `^`: Any number of operands, their end, the very first even if it follows an option.
- `-f|--force`, `--prune=now`: An option anywhere, with that value if one is given.
- `!--cached`, `!list`: The absence of that option or operand.
- `<one>`, `<rest>`, `<last>`, `<sources>`: Captures the next operand, all that follow, the last, or all but
  the last.
- `-o=<one>`: Captures an option's value.
- `<into>`, `<of>`, `<here>`, `<input>`: Captures where a copy lands, `dd`'s output, the current folder,
  standard input.
- `<command>`, `<bin>`, `<launched>`: Captures the words from here on, the same if they start a known
  program, or what `Start-Process` starts.
"""

import fnmatch
import posixpath
import re
from operator import itemgetter

from inbox_tray.analysis.shell.arguments import Arguments, Found
from inbox_tray.analysis.shell.words import Word, join

INPUT = -1
"""The index under which `<input>` is captured."""

_BAR = re.compile(r"(?<!\[)\|")
_LONGEST = 20_000
_MOST_READINGS = 20
_LAUNCHED = ("-filepath", "-argumentlist", "-args")
_CAPTURES = frozenset(
    {"<one>", "<rest>", "<last>", "<sources>", "<into>", "<of>", "<here>", "<input>", "<command>", "<bin>"}
    | {"<launched>"}
)


class Choice:
    """Words and globs, any of which may fit. Case is ignored."""

    __slots__ = ("glob", "words")

    def __init__(self, term: str) -> None:
        choices = _BAR.split(term.lower())
        globs = [each for each in choices if "*" in each or "[" in each or "?" in each]
        self.glob = re.compile("|".join(map(fnmatch.translate, globs))) if globs else None
        self.words = frozenset(choices).difference(globs)

    def fits(self, word: Word) -> bool:
        text = word.text[:_LONGEST].lower()
        return text in self.words or (self.glob is not None and self.glob.match(text) is not None)


class Pattern:
    __slots__ = ("absent", "capture", "captured_options", "flags", "key", "lenient", "needs", "path")

    def __init__(self, key: str, text: str, mark: str, *, lenient: bool) -> None:
        self.key = key
        self.lenient = lenient
        """Whether to look past a word that may be an option's value. What vouches never does."""
        self.path: list[Choice | str] = []
        self.flags: list[tuple[frozenset[str], Choice | None, bool]] = []
        self.absent: list[Choice] = []
        self.capture = ""
        self.captured_options: list[str] = []
        for written in text.split():
            term = written.removeprefix("!")
            if term == "^":
                self.lenient = False
            elif term in _CAPTURES:
                self.capture = term
            elif term[0] == mark and term.partition("|")[0] != "-":
                names, _, value = term.partition("=")
                if value == "<one>":
                    self.captured_options, value = names.split("|"), ""
                self.flags.append(
                    (frozenset(names.split("|")), Choice(value) if value else None, term == written)
                )
            elif term != written:
                self.absent.append(Choice(term))
            else:
                self.path.append(term if term in ("...", "$") else Choice(term))
        if key == "code" and self.capture == "<command>":
            self.key = "line"
        self.needs = next((names for names, _, wanted in self.flags if wanted), None)
        """Options of which one must be there. Most patterns are ruled out by this alone."""

    def first_words(self) -> frozenset[str]:
        """The subcommands that it is about. None, if it may fit any."""
        first = self.path[0] if self.path else None
        return first.words if isinstance(first, Choice) and not first.glob else frozenset()

    def match(self, arguments: Arguments, subcommands: frozenset[str]) -> list[Found] | None:
        """What is captured, or nothing if the pattern does not fit."""
        options, operands = arguments.options, arguments.operands
        for names, value, wanted in self.flags:
            if value is None:
                present = not names.isdisjoint(options)
            else:
                present = any(value.fits(each) for name in names for _, each in options.get(name, ()))
            if present != wanted:
                return None
        # Where in the operands the next term may stand, for each way of reading them.
        starts, count, skips = [0], len(operands), self.lenient and arguments.doubtful
        for term in self.path:
            if isinstance(term, Choice):
                tried, starts = _with_skips(starts, arguments, subcommands) if skips else starts, []
                for start in tried:
                    if start < count and term.fits(operands[start][1]):
                        starts.append(start + 1)
            elif term == "...":
                starts = list(range(starts[0], count + 1))
            else:
                starts = [count] if count in starts else []
            if not starts:
                return None
        for choice in self.absent:
            # In `... delete !config`, a later `config` is only the name of what is deleted.
            # `deploy` is different: it also names a group of subcommands, as in `deploy releases list`.
            is_subcommand = self.path[:1] == ["..."] and not choice.glob and self.key != "deploys"
            if any(choice.fits(word) for _, word in (operands[: starts[0]] if is_subcommand else operands)):
                return None
        if self.captured_options:
            return [each for name in self.captured_options for each in options.get(name, ())]
        if self.capture in ("<command>", "<bin>"):
            tried = _with_skips(starts, arguments, subcommands) if skips else starts
            return [operands[start] for start in tried if start < count] or None
        if self.capture == "<launched>":
            words = sorted(
                operands + [each for name in _LAUNCHED for each in options.get(name, ())], key=itemgetter(0)
            )
            return [(words[0][0], join([word for _, word in words], " "))] if words else None
        if skips and self.capture in ("<last>", "<into>"):
            return _each_destination(self.capture, operands[starts[0] :], arguments.doubtful)
        return _capture(self.capture, operands[starts[0] :]) if self.capture else []


def _each_destination(capture: str, rest: list[Found], doubtful: set[int]) -> list[Found]:
    """In `rsync a b --new-option c`, the destination is `b` or `c`."""
    captured = _capture(capture, rest)
    for end in range(len(rest) - 1, 1, -1)[:_MOST_READINGS]:
        if rest[end][0] not in doubtful:
            break
        captured += _capture(capture, rest[:end])
    return captured


def _with_skips(starts: list[int], arguments: Arguments, subcommands: frozenset[str]) -> list[int]:
    """Add the positions that follow, where the operands between may be the values of options."""
    operands = arguments.operands
    positions: list[int] = []
    for position in starts:
        if positions and position <= positions[-1]:
            continue
        positions.append(position)
        while position < len(operands) and operands[position][0] in arguments.doubtful:
            if position == 0 and operands[0][1].text in subcommands:
                break
            position += 1
            positions.append(position)
    return positions


def _last_name(path: Word) -> Word:
    return path.with_text(posixpath.basename(re.sub(r"[\\:]", "/", path.text)).replace("..", "."))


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
            return [
                (index, word.with_text(word.text[3:])) for index, word in rest if word.text.startswith("of=")
            ]
        case "<here>":
            return [(0, Word("."))]
        case "<input>":
            return [(INPUT, Word(""))]
        case "<into>" if len(rest) > 1:
            index, target = rest[-1]
            if len(rest) == 2 and not target.text.endswith(("/", "\\", ".")):
                return rest[-1:]
            return [(index, join([target, _last_name(word)], "/")) for _, word in rest[:-1]]
    return []
