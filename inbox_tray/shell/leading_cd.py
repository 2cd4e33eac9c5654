"""Tells `cd DIR && rest` from lines where the directory is not the whole of what `cd` does."""

import re

from inbox_tray.call import Script

_LEADING_CD = {
    "bash": re.compile(
        r"""\s*cd[ \t]+(?:'([^'~\n-][^'\n]*)'|"([^"~$`\\\n-][^"$`\\\n]*)"|(~|(?:~/|[\w./])[\w./:@+,=-]*))"""
        r"[ \t]*&&\s*"
    ),
    "pwsh": re.compile(
        r"""\s*(?:cd|Set-Location)[ \t]+"""
        r"""(?:'([^'*?\[\n]+)'|"([^"$`*?\[\n]+)"|(~|(?:~[/\\]|[\w./\\])[\w./\\:-]*))[ \t]*&&\s*""",
        re.IGNORECASE,
    ),
    "cmd": re.compile(
        r"""\s*cd[ \t]+/d[ \t]+(?:"([^"%!~\n]+)"|([\w.\\][\w.\\:-]*))[ \t]*&&\s*""", re.IGNORECASE
    ),
}
# These see the directory that was left, or go on in it: a lone `&` sends the `cd` away with its job.
_LOOKS_BACK = re.compile(
    r"OLDPWD|~-|\b(?:cd|pushd|Set-Location)\s+-(?![\w-])|(?<![&>|<])&(?![&>])|%CD%", re.I
)


def split_leading_cd(script: Script) -> tuple[str, str] | None:
    """The directory and the rest of the line, where running the rest there comes to the same."""
    pattern = _LEADING_CD.get(script.language)
    if pattern is None or (found := pattern.match(script.text)) is None:
        return None
    rest = script.text[found.end() :]
    if not rest or _LOOKS_BACK.search(rest):
        return None
    return found[found.lastindex or 0], rest
