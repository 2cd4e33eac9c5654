"""The text of the scripts that a call starts and git does not vouch for, such as one that the agent wrote."""

from collections.abc import Iterator
from pathlib import Path

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.disk.contents import is_precious
from inbox_tray.present.findings import Emphasis, Finding, PreviewContext, shown
from inbox_tray.support.masking import mask
from inbox_tray.support.text import Text

_MOST_SCRIPTS = 3
_MOST_LINES = 200
_LONGEST = 100_000
_MANIFESTS = (".json", ".toml", ".yaml", ".yml")


def uncommitted_scripts(analysis: Analysis, context: PreviewContext) -> Iterator[Finding]:
    reached = " ".join(name for step in analysis.steps for name in step.via)
    paths = [
        path
        for path in map(Path, analysis.script_texts)
        if (path.name in reached or path.name in analysis.text)
        and path.suffix not in _MANIFESTS
        and not is_precious(path.name, path.parent.name)
        and not context.disk.is_committed(path)
    ]
    for path in paths[:_MOST_SCRIPTS]:
        whole = analysis.script_texts[path.as_posix()]
        lines = mask(whole[:_LONGEST]).splitlines()[:_MOST_LINES]
        text = Text(
            "It runs {script}, which is not committed as it stands:", script=shown(context.name(path))
        )
        yield Finding(text, Emphasis.INFO, tuple(map(shown, lines)), len(whole.splitlines()[len(lines) :]))
