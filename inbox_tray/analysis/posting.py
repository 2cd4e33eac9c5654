"""What a command or a tool posts to a service: the secrets in it, and the repository that it goes to."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from inbox_tray.agents.tools import texts
from inbox_tray.call import Call, Intent, Kind
from inbox_tray.disk.disk import Disk
from inbox_tray.disk.secrets import Key, keys_in, secrets_in, text_of
from inbox_tray.step import Step

FORGES = frozenset({"gh", "glab", "tea"})
_WEB_CLIENTS = frozenset(
    {"curl", "wget", "http", "https", "xh", "curlie", "invoke-webrequest", "invoke-restmethod", "iwr", "irm"}
)
_UPLOADERS = frozenset({"nc", "ncat", "netcat", "pastebinit", "gist", "wgetpaste", "haste", "ffsend"})
_COPIERS = frozenset({"scp", "pscp", "rsync", "rclone"})
SENDERS = FORGES | _WEB_CLIENTS | _UPLOADERS | _COPIERS | {"aws", "gsutil"}

_POSTS = re.compile(
    r"(?:issue|pr|mr|discussion|gist|snippet|release) (?:create|new|comment|note|review|edit|update|upload)\b"
    r"|(?:issue|pr) (?:close|reopen) .*(?:-c|--comment)\b"
)
_HAS_BODY = re.compile(
    r" (?:-[fFd]|--(?:raw-)?field|--input|--data|--json|(?:-X|--method|--request)[ =]?(?i:post|patch|put))"
)
_ONLY_GETS = re.compile(r" (?:-X|--method|--request)[ =]?(?i:get)\b")
_THREAD_ROUTE = re.compile(
    r"(?:^|/)repos/([\w.-]+/[\w.-]+)/(?:issues|pulls|discussions|commits/\w+/comments)"
)
_THREAD_URL = re.compile(r"https?://[^/]+/(\S+?)(?:/-)?/(?:issues|pull|discussions|merge_requests)/\d+\S*")
_POSTING_TOOL = re.compile(r"(?:create|add|submit|post|update).*(?:issue|pull|comment|review|discus)|_write$")
_OUTWARD_TOOL = re.compile(r"^mcp|web|fetch|browser|_(?:create|add|post|send|update|upload|comment)")
_CREDENTIAL_NAME = re.compile(r"token|key|secret|auth|password|credential|header|connection|^env", re.I)
_CREDENTIAL_OPTION = re.compile(r"-[a-zA-Z]*[Hu]|-a|--(?:header|user|auth|oauth2-bearer)|-Headers")
_AS_CREDENTIAL = re.compile(
    r"""(?:(?:token|key|secret|credential)["']?[=:] ?["']?|bearer |://(?:[^/]*:)?)$""", re.I
)
_HOST = re.compile(r"(?:https?://(?:[^/@\s]*@)?|^(?=[\w.-]+(?::\d+)?/|localhost|[\d.]*:\d))(\[::1]|[\w.-]*)")
_NEARBY = re.compile(r"localhost|\[::1]|(?:127|10|0|192\.168)\.[\d.]+|.*\.(?:localhost|internal|local)|")
_FILE_OPTION = re.compile(r"-[a-zA-Z]*T|--(?:upload|post|body)-file|-InFile")
_FAR_PATH = re.compile(r"(?:\w+://)?(?:[^/\s:@]+@)?([\w.${}-]{2,}):.*")
_UNSENT_FILE_OPTION = re.compile(r"-[a-zA-Z]*F|--(?:exclude|include|filter|config|[\w-]+-(?:file|from))")
_TEXT_OPTIONS = frozenset({"-t", "--title", "-b", "--body", "--desc", "-m", "--message"})
_PRINTS_FILES = frozenset({"cat", "head", "tail", "grep", "sort", "base64", "tar", "gzip", "get-content"})
_MOST_FILES = 200


def posted_secrets(steps: Sequence[Step], line: str, disk: Disk) -> Iterator[str]:
    """Masked rows for the last of the steps. The others came before it, and may feed it."""
    step = steps[-1]
    words, feeders = step.argv[1:], list(_feeders(steps))
    if step.program in _WEB_CLIENTS:
        hosts = [found[1].lower() for word in words if " " not in word and (found := _HOST.match(word))]
        if hosts and all(map(_NEARBY.fullmatch, hosts)) and "$" not in "".join(filter(_HOST.match, words)):
            return
        files = []
        for option, word in pairwise(step.argv):
            is_header = bool(_CREDENTIAL_OPTION.fullmatch(option) or re.match("-[Hu]|--header|--user", word))
            yield from (key.masked for key in keys_in(word) if not _signs_in(key, word, hosts, is_header))
            if _FILE_OPTION.fullmatch(option) or ("=" in word and _FILE_OPTION.match(word)):
                files.append(word.rpartition("=")[2])
            elif not is_header and (found := re.fullmatch(r"[\w-]*=?[@<]([^;]+).*", word)):
                files.append(found[1])
        # What is substituted into a header is a credential.
        headers = [word for option, word in pairwise(step.argv) if _CREDENTIAL_OPTION.fullmatch(option)]
        if any(f"$({each.text}" in word for each in feeders for word in headers) or not (
            step.piped or _HAS_BODY.search(step.text) or not headers
        ):
            feeders = []
    elif step.program in _COPIERS:
        files, feeders = _copied_away(step), []
    elif _sends_its_words(step):
        for option, word in pairwise(step.argv):
            yield from (key.masked for key in keys_in(word) if option not in ("-H", "--header"))
        operands = (word for option, word in pairwise(step.argv) if option not in _TEXT_OPTIONS)
        files = [word.rpartition("=")[2].removeprefix("@") for word in operands]
    else:
        return
    paths = [disk.place.resolve(name, step.cwd) for name in files if name and "\n" not in name]
    for each in (step, *feeders):
        paths += [path for path in each.redirects if path not in each.writes]
        if each.program in _PRINTS_FILES:
            paths += [disk.place.resolve(word, each.cwd) for word in each.argv[1:]]
        elif each is not step and each.program in ("echo", "printf"):
            yield from (key.masked for key in keys_in(" ".join(each.argv)))
    is_written = any(path in each.writes for each in steps[:-1] for path in paths)
    if is_written or ("<<" in line and (feeders or {"-", "@-"} & set(words))):
        yield from (key.masked for key in keys_in(line) if key.text not in step.text)
    for pattern in [path for path in paths if "*" in path and " " not in path and disk.can_see(path)]:
        paths += [path.as_posix() for path in disk.expand(pattern)[:_MOST_FILES]]
    for path in () if step.remote else dict.fromkeys(paths):
        name = path.removeprefix(f"{disk.place.cwd}/")
        yield from secrets_in(name, text_of(path, disk))


def _copied_away(step: Step) -> list[str]:
    """The files that go to another machine. The key that it signs in with stays here."""
    is_scp = step.program.endswith("scp")
    if not is_scp and any(re.fullmatch(r"--dry-run|-[a-zA-Z]*n[a-zA-Z]*", word) for word in step.argv):
        return []
    files: list[str] = []
    sent: list[str] = []
    for option, word in pairwise(step.argv):
        is_identity = is_scp and re.fullmatch(r"-[a-zA-Z]*i", option)
        if word.startswith("-") or is_identity or _UNSENT_FILE_OPTION.fullmatch(option):
            continue
        if not (far := _FAR_PATH.fullmatch(word)):
            files.append(word)
        elif far[1] not in ("localhost", "127.0.0.1"):
            sent = files.copy()
    return sent


def _feeders(steps: Sequence[Step]) -> Iterator[Step]:
    """The steps whose output reaches the last one, through a pipe or a substitution."""
    last = steps[-1]
    is_piped = last.piped
    for each in reversed(steps[:-1]):
        is_inside = each.span and last.span and last.span[0] < each.span[0] < last.span[1]
        if not (is_inside or is_piped):
            return
        yield each
        is_piped = is_piped if is_inside else each.piped


def _sends_its_words(step: Step) -> bool:
    if step.program in FORGES:
        return _is_post(step) or ("api" in step.argv[1:2] and "/secrets" not in step.text and _has_body(step))
    if step.program in _UPLOADERS:
        return not any(word and _NEARBY.fullmatch(word) for word in step.argv)
    return "cp" in step.argv[1:3] and any(word.startswith(("s3://", "gs://")) for word in step.argv[3:])


def _is_post(step: Step) -> bool:
    words = [word for option, word in pairwise(step.argv) if not {option, word} & {"-R", "--repo"}]
    return bool(_POSTS.match(" ".join(words))) and not {"--help", "--dry-run", "--web"} & set(words)


def _has_body(step: Step) -> bool:
    line = " ".join(word.partition(" ")[0] for word in step.argv)
    return bool(_HAS_BODY.search(line)) and not _ONLY_GETS.search(line)


def _signs_in(key: Key, text: str, hosts: Sequence[str], is_header: bool) -> bool:
    """Whether it goes to its own service as a credential."""
    if not (is_header or "/" + key.text in text or _AS_CREDENTIAL.search(text.partition(key.text)[0][-200:])):
        return False
    if key.hosts and any(hosts):
        return any(re.search(key.hosts, host) for host in hosts)
    return is_header or any(host.startswith("api") or ".api" in host for host in hosts)


def secrets_in_arguments(call: Call, intent: Intent) -> Iterator[str]:
    if intent.kind is not Kind.TOOL or intent.carried or not _OUTWARD_TOOL.search(intent.names[0]):
        return
    if not any(any(keys_in(text)) for text in texts(call.args)):
        return
    hosts = [found[1].lower() for text in texts(call.args.get("url")) if (found := _HOST.match(text))]
    if hosts and all(map(_NEARBY.fullmatch, hosts)):
        return
    for name, value in call.args.items():
        is_credential = bool(_CREDENTIAL_NAME.search(name))
        for text in texts(value):
            for key in keys_in(text):
                if not ((is_credential or name == "url") and _signs_in(key, text, hosts, is_credential)):
                    yield f"{name}:{key.line}: {key.masked}"


def repository_posted_on(step: Step, line: str) -> str | None:
    """None for a step that posts on none. Empty where it names none, and so takes that of its folder."""
    if step.program in FORGES and _is_post(step):
        if {"gist", "snippet"} & set(step.argv[1:2]):
            return None
        for option, word in pairwise(step.argv):
            if option in ("-R", "--repo"):
                return word
            if found := re.fullmatch(r"(?:--repo=|-R=?)(\S+)", word):
                return found[1]
            if not option.startswith("-") and (found := _THREAD_URL.fullmatch(word)):
                return found[1]
        return found[1] if (found := re.search(r"""\bGH_REPO=["']?([^\s"';]+)""", line)) else ""
    routes = (_THREAD_ROUTE.search(word) for word in step.argv if " " not in word)
    return next((found[1] for found in routes if found), None) if _has_body(step) else None


def repository_in_arguments(call: Call, intent: Intent) -> str | None:
    if not _POSTING_TOOL.search(intent.names[0]):
        return None
    names = ("owner", "repo", "repository", "repo_full_name", "repository_full_name")
    return "/".join(each for name in names if isinstance(each := call.args.get(name), str)) or None
