"""Whenever the gate says that nothing is lost, the real command loses nothing.

Each project is generated in a scratch folder, and every command names only paths inside it.
"""

import os
import random
import subprocess
import sys

import pytest

from inbox_tray.loss import LossKind

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It runs GNU tools")

FOLDERS = ["dist", "out", "build", "node_modules", "var", "notes", "src", "src/__pycache__", "lib"]
MINE = "The person's own: "
STEPS = [
    *(
        "rm -rf {a}",
        "rm -rf {a}/",
        "rm -rf {a}/*",
        "rm -rf {a} {b}",
        "cd {a} && rm -rf ./*",
        "rm -rf {a}/link/",
    ),
    *("mv {a} {b}/", "mv {a}/* {b}", "mkdir -p {a}", "ln -s ../{a} {b}/link", "find {a} -type f -delete"),
    *(
        "find . -name '*.pyc' -delete",
        "git checkout -- {a}",
        "git restore .",
        "git reset --hard",
        "git clean -fd {a}",
    ),
    *(
        "git clean -fdx {a}",
        "git rm -rf {a}",
        "git branch -D topic",
        "git stash",
        "git stash pop",
        "git add {a}",
    ),
]


def generate(site, chance):
    for name in FOLDERS:
        is_output = name in ("dist", "out", "node_modules", "src/__pycache__")
        match chance.choice(["plain", "plain", "plain", "absent", "tracked", "edited", "precious", "link"]):
            case "plain":
                site.write(f"{name}/file", "generated" if is_output else MINE + name)
            case "tracked" | "edited" as kind:
                site.write(f"{name}/file", MINE + name)
                site.git("add", "-f", f"{name}/file")
                site.git("commit", "-m", name)
                if kind == "edited":
                    site.write(f"{name}/file", f"{MINE}{name}, edited")
            case "precious" if name in ("dist", "out", "build"):
                site.write(f"{name}/{chance.choice(['a.sqlite', '.env', 'b.ckpt'])}", MINE + name)
            case "link" if not (site.root / name).exists():
                (site.root / name).symlink_to(site.root / "notes")
    site.git("branch", "topic")
    if chance.random() < 0.5:
        site.git("worktree", "add", "../topic", "topic")
        site.run(f'cd ../topic; echo "{MINE}topic" > t; git add t; git commit -qm T')
        site.git("worktree", "remove", "../topic")


def own_content(site):
    """What the person wrote, wherever it can still be found: in a file, the index or a commit."""
    texts = set()
    for parent, folders, names in os.walk(site.root):
        folders[:] = set(folders) - {".git"}
        paths = (site.root / parent / name for name in names)
        texts |= {path.read_text(errors="replace").strip() for path in paths if path.is_file()}
    stashes = site.git("stash", "list", "--format=%H").split()
    commits = site.git("rev-list", "--all", *stashes).split()
    for where in (["--cached"], commits):
        found = subprocess.run(
            ["git", "grep", "-h", "-e", MINE, *where], cwd=site.root, capture_output=True, text=True
        )
        texts |= set(found.stdout.splitlines())
    return {text for text in texts if text.startswith(MINE)}


@pytest.mark.parametrize("seed", range(25))
def test_nothing_of_the_persons_goes(site, inbox, seed):
    chance, cleared = random.Random(seed), 0
    generate(site, chance)
    for _ in range(40):
        steps = chance.choices(STEPS, k=chance.choice([1, 1, 2]))
        line = " && ".join(step.format(a=chance.choice(FOLDERS), b=chance.choice(FOLDERS)) for step in steps)
        losses = [step.loss for step in inbox.policy().assess(site.call(line)).analysis.steps if step.loss]
        if all(loss.kind is LossKind.NONE for loss in losses) and site.verdict(line) == "pass":
            before = own_content(site)
            subprocess.run(["bash", "-c", line], cwd=site.root, capture_output=True)
            assert not losses or own_content(site) >= before, line
            cleared += bool(losses)
    assert cleared
