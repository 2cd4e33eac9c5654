"""Patterns for the commands that are like one command: to the same branch, database, host or subcommand.

Each spells out the whole command, and takes no option that the example lacks.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inbox_tray.step import Step
from inbox_tray.support.masking import mask
from inbox_tray.support.sql import select_pattern
from inbox_tray.support.text import Text, one_line

_SHOWN = 60
_LONGEST = 2000
_STEERING = (
    r"GIT_\w+|\w*(?:HOST|ADDR|PORT|URL|REPO|SERVICE|DATABASE|CONTEXT|CONFIG|PROFILE|PROXY|PATH|PRELOAD"
    r"|OPTIONS)\w*"
)
_CAN_BE_REWRITTEN = Text(
    "This rule is wider than it looks. The agent can rewrite the script, and it still runs."
)
_TOKEN = re.compile(r"""(?:[^\s'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+""", re.DOTALL)
_QUOTED = r"""'[^'{0}][^']*'|"[^"$`\\{0}][^"$`\\]*["]"""
_OPERAND = rf"(?![\"']?\w+://)(?:[\w./][\w./:=,@+-]*|{_QUOTED.format('-')})"
_BODY = rf"(?:[\w=.-]+|{_QUOTED.format('@')})"
_SELECT = f"""(?:'{select_pattern("'")}'|"{select_pattern('"')}")"""
_END = "(?: +2>&1)?$"
_PLAIN = re.compile(r"\w[\w./-]*")
_SUBCOMMAND = re.compile(r"[a-z][a-z:-]*")
_URL = re.compile(r"""(["']?)(https?://[\w.:-]+)(?:[/?].*)?\1""")
_SCRIPT = re.compile(r"[\w./-]+\.(?:py|sh|[cm]?[jt]s|rb|php|pl|ps1)|\.?[\w.-]*/[\w./-]+")
_INTERPRETER = re.compile(r"python[\d.]*|node|bash|sh|zsh|ruby|php|perl|tsx|bun|deno|uv|poetry|npx|pwsh")
_DATABASE_CLIENTS = frozenset(
    {"psql", "mysql", "mariadb", "sqlite3", "duckdb", "sqlcmd", "clickhouse-client"}
)
_PUSH_FLAGS = "--set-upstream|--quiet|--verbose|-u|-q|-v"
_LEASE_FLAGS = r"--force-with-lease(?:=\S+)?|--force-if-includes"
_BODY_OPTIONS = ("-d", "--data", "--data-raw", "--json")
_TARGET_OPTION = re.compile(
    r"-[hHnRXCaep]|--(?:host|hostname|server|context|namespace|repo|profile|project|region|registry|app|env"
    r"|environment|stage|target|cluster|account|subscription|endpoint-url|kubeconfig|method|request)"
)
_SUBCOMMAND_DEPTH = dict.fromkeys(
    ("gh", "glab", "aws", "kubectl", "fly", "heroku", "wrangler", "stripe"), 2
) | (
    dict.fromkeys(("gcloud", "az"), 4)
    | dict.fromkeys(
        ("git", "docker", "podman", "helm", "terraform", "tofu", "pulumi", "vercel", "netlify"), 1
    )
    | dict.fromkeys(
        ("npm", "pnpm", "yarn", "pip", "pip3", "uv", "cargo", "go", "brew", "gem", "make", "just"), 1
    )
)
_LEADS_TO_ANOTHER = (
    "run",
    "exec",
    "dlx",
    "compose",
    "tool",
    "pip",
    "stash",
    "remote",
    "image",
    "volume",
    "state",
)


class Family(NamedTuple):
    caption: Text
    name: str
    pattern: str
    needs_its_folder: bool = False
    warning: Text | None = None


def families(step: Step) -> Iterator[Family]:
    """From the narrowest on."""
    text = step.text.removesuffix("2>&1").strip()
    words = _TOKEN.findall(text)
    if not words or step.remote or step.via or len(text) > _LONGEST or mask(text) != text:
        return
    if "$(" in text or "`" in text:
        return
    if step.program == "git" and "push" in words:
        yield from _push(words)
    elif step.program in _DATABASE_CLIENTS:
        yield from _select(words)
    elif step.program in ("curl", "wget", "http"):
        yield from _request(words)
    elif at := _script_end(step, words):
        name = " ".join(words[:at])
        caption = Text("Any run of {script}", script=one_line(name, _SHOWN))
        pattern = _with_any_operands(words, range(at))[0]
        yield Family(caption, name, pattern, needs_its_folder=True, warning=_CAN_BE_REWRITTEN)
    else:
        yield from _subcommand(step, words)


def steering_pattern(step: Step) -> str:
    """As a `notRegex`: the variables that would send the same words to another place."""
    used = re.findall(r"\$\{?(\w+)", step.text)
    return f"^(?:{'|'.join((_STEERING, *used))})="


def _push(words: list[str]) -> Iterator[Family]:
    """Only for a push that names its branch. Any other goes to whichever branch is checked out."""
    names = [word for word in words[2:] if not word.startswith("-")]
    if words[1] != "push" or len(names) != 2:
        return
    remote, branch = names[0], names[1].removeprefix("HEAD:")
    if branch == "HEAD" or not (_PLAIN.fullmatch(remote) and _PLAIN.fullmatch(branch)):
        return
    shown = one_line(f"{remote}/{branch}", _SHOWN)
    caption, flags, name = Text("Any push to {branch}, without force", branch=shown), _PUSH_FLAGS, "git push"
    if any(word.startswith("--force-with-lease") for word in words):
        caption = Text("Any --force-with-lease push to {branch}", branch=shown)
        flags, name = f"{flags}|{_LEASE_FLAGS}", "git push --force-with-lease"
    parts = ("^git +push", f" +{re.escape(remote)}", f" +(?:HEAD:)?{re.escape(branch)}", _END)
    yield Family(caption, f"{name} {remote} {branch}", f"(?: +(?:{flags}))*".join(parts))


def _select(words: list[str]) -> Iterator[Family]:
    queries = [word for word in words if re.fullmatch(_SELECT, word)]
    if len(queries) == 1:
        client = " ".join(word for word in words if word not in (*queries, "-c", "-e"))
        caption = Text("Any SELECT with {client}", client=one_line(client, _SHOWN))
        pattern = _spelled([_SELECT if word in queries else re.escape(word) for word in words])
        yield Family(caption, f"{client} SELECT", pattern, needs_its_folder=words[0] in ("sqlite3", "duckdb"))


def _request(words: list[str]) -> Iterator[Family]:
    urls = [found for word in words if (found := _URL.fullmatch(word))]
    if len(urls) != 1:
        return
    url, quote, host = urls[0].group(0, 1, 2)
    path = r"[\w./%=?&:,+~-]*" if quote else r"[\w./%=?:,+~-]*"
    parts = [re.escape(word) for word in words]
    for at, word in enumerate(words):
        if word == url:
            parts[at] = f"{quote}{re.escape(host)}(?:[/?]{path})?{quote}"
        elif words[at - 1] in _BODY_OPTIONS and words[0] == "curl" and re.fullmatch(_BODY, word):
            parts[at] = _BODY
    caption = Text("The same kind of request to any path of {host}", host=one_line(host, _SHOWN))
    warning = Text(
        "This rule is wider than it looks. Another path of that host may do something else entirely."
    )
    yield Family(caption, f"{words[0]} {host}", _spelled(parts), warning=warning)


def _script_end(step: Step, words: list[str]) -> int:
    """How many words it takes to name the script. 0 if there is none."""
    for at, word in enumerate(words):
        is_interpreter = _INTERPRETER.fullmatch(word if at else step.program)
        if not is_interpreter and _SCRIPT.fullmatch(word) and not word.startswith("/"):
            return at + 1
        if not (is_interpreter or (at and word in ("run", "-u"))):
            break
    return 0


def _subcommand(step: Step, words: list[str]) -> Iterator[Family]:
    depth, head, at = _SUBCOMMAND_DEPTH.get(step.program, 0), [0], 1
    while at < len(words) and len(head) <= depth:
        if _TARGET_OPTION.fullmatch(words[at].partition("=")[0]):
            at += 1 if "=" in words[at] else 2
            continue
        if not _SUBCOMMAND.fullmatch(words[at]):
            break
        head.append(at)
        depth += words[at] in _LEADS_TO_ANOTHER
        at += 1
    if len(head) > 1 and words[head[-1]] not in (*_LEADS_TO_ANOTHER, "api"):
        pattern, name = _with_any_operands(words, range(head[-1] + 1))
        caption = Text("Any {command}, with no new options", command=one_line(name, _SHOWN))
        warning = Text(
            "This rule is wider than it looks. It holds whatever is named after {command}.",
            command=one_line(name, _SHOWN),
        )
        if step.program in ("make", "just") or "run" in words[: head[-1]]:
            warning = _CAN_BE_REWRITTEN
        yield Family(caption, name, pattern, needs_its_folder=True, warning=warning)


def _with_any_operands(words: list[str], head: range) -> tuple[str, str]:
    """The pattern, and the words that it fixes: the head, and each option that names a target."""
    targets, options, rest = [], [], iter(words[len(head) :])
    for word in rest:
        option, has_value, _ = word.partition("=")
        if _TARGET_OPTION.fullmatch(option):
            targets.append(word if has_value else f"{word} {next(rest, '')}".strip())
        elif word.startswith("-"):
            options.append(re.escape(option) + (f"={_OPERAND}" if has_value else ""))
    free = f"(?: +(?:{'|'.join((*dict.fromkeys(options), _OPERAND))}))*"
    start = " +".join(re.escape(words[at]) for at in head)
    pattern = free.join((f"^{start}", *(f" +{re.escape(each)}" for each in targets), _END))
    return pattern, " ".join((*words[: len(head)], *targets))


def _spelled(parts: list[str]) -> str:
    return f"^{' +'.join(parts)}{_END}"
