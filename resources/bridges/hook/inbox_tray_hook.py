"""The command hook: it hands an agent's event to Inbox Tray unchanged, and prints the reply.

Arguments: FOLDER AGENT EVENT [PROJECT | --env=NAME,...], where FOLDER holds this file and lies beside
endpoint.json. `--env` names variables to pass on.

It runs before every tool call, so it imports only modules written in C: `os`, `socket` or `json` would each
cost more than all the rest. It is imported rather than run, so that Python keeps its compiled form.
"""

import _json
import _socket
import sys
import time

# The app sends a space every few seconds while a person decides, so silence means that it is stuck.
SILENCE_SECONDS = 10
# The agents end a hook after seven days, and one of them then runs the call.
LONGEST_WAIT_SECONDS = 7 * 24 * 3600 - 600
GATING_EVENTS = ("PreToolUse", "PermissionRequest")
system = __import__("nt" if sys.platform == "win32" else "posix")


class AppError(Exception):
    """The app is running, so its failure must not pass for being offline."""


def main(folder, agent="", event="", extra=""):
    endpoint = folder + "/../endpoint.json"
    payload = sys.stdin.buffer.read()
    if not event or b'"cursor_version"' in payload:
        from inbox_tray_strangers import answer_stranger

        if output := answer_stranger(event, payload):
            finish(output, 0)
    try:
        output, code = ask(endpoint, agent, event, extra, payload)
    except (OSError, ValueError, LookupError, OverflowError, AppError) as error:
        from inbox_tray_offline import answer

        output, code = answer(folder, agent, event, payload, isinstance(error, AppError))
    finish(output, code)


def finish(output, code):
    stream = (sys.stderr if code else sys.stdout).buffer
    stream.write(output)
    stream.flush()
    # Skips the interpreter's clean-up, which takes longer than the request.
    system._exit(code)


def fields_of(extra):
    if not extra.startswith("--env="):
        return f"project={extra.encode(errors='replace').hex()}"
    fields = []
    for name in extra.removeprefix("--env=").split(","):
        # Windows has its environment as text, and the others as bytes.
        if value := system.environ.get(name, "").encode(errors="replace") or system.environ.get(
            name.encode()
        ):
            fields.append(f"env.{name}={value.hex()}")
    return "&".join(fields)


class JsonSettings:
    """What the scanner that is written in C asks of a decoder. No number matters here."""

    strict = False
    parse_float = parse_int = parse_constant = str

    def __getattr__(self, hook):
        return None  # which hooks it asks for depends on the version of Python


def folder_id(payload):
    """Which folder this process finds at the event's `cwd`, as the app's folder_id.py works it out."""
    try:
        text = payload.decode(errors="replace")
        cwd = _json.make_scanner(JsonSettings())(text, text.index("{"))[0].get("cwd")
    except Exception:  # noqa: BLE001 (the scanner's errors vary, and the app says what is wrong)
        return "unproven"
    if not cwd or type(cwd) is not str:
        return ""
    try:
        status = system.stat(cwd)
    except (OSError, ValueError):
        return "missing"
    return f"{0 if sys.platform == 'win32' else status.st_dev % 2**32}:{status.st_ino % 2**64}"


def read(path, tries=10):
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            return file.read()
    except PermissionError:  # on Windows, also while the app replaces the file
        if not tries:
            raise
    time.sleep(0.02)
    return read(path, tries - 1)


def ask(endpoint, agent, event, extra, payload):
    words = read(endpoint).split(b'"')
    port = int(words[words.index(b"url") + 2].rpartition(b":")[2])
    token = words[words.index(b"token") + 2].decode()
    # By the deadline the app can tell, when it comes round, that nobody may be left to read its reply.
    query = f"{fields_of(extra)}&deadline={time.time() + SILENCE_SECONDS - 2}&pid={system.getpid()}"
    if event in GATING_EVENTS or event in ("SessionStart", "UserPromptSubmit"):  # these start a checkpoint
        query += f"&folderId={folder_id(payload)}"
    head = (
        f"POST /api/dsh-approval-inbox/hooks/{agent}/{event}?{query} HTTP/1.0\r\n"
        f"Host: 127.0.0.1:{port}\r\nAuthorization: Bearer {token}\r\nContent-Length: {len(payload)}\r\n\r\n"
    )
    connection = _socket.socket()
    connection.settimeout(SILENCE_SECONDS)
    connection.connect((b"127.0.0.1", port))  # as text, the address would load the IDNA codec
    connection.sendall(head.encode() + payload)
    reply, give_up = b"", time.time() + LONGEST_WAIT_SECONDS
    while more := connection.recv(65536):
        reply += more
        if time.time() > give_up:
            raise AppError
    # With 401 and 404, whatever has the port now is not the app that wrote the endpoint file.
    status = reply[9:12]
    if reply.startswith(b"HTTP/") and status >= b"400" and status not in (b"401", b"404"):
        raise AppError
    # The last line shows that the reply is whole, and that the app wrote it.
    output, _, last_line = reply.partition(b"\r\n\r\n")[2].rpartition(b"\n")
    return output.lstrip(), {b"exit 0": 0, b"exit 2": 2}[last_line]
