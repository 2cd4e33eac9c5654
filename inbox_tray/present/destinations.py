"""What a command publishes, or the database, cluster or host that it aims at, with the file that says so.

- A program's built-in default, such as npm's public registry, is not shown, since no file says so.
- The login and the password of an address are masked.
- Variables that the call sets, or loads with `source .env` or `dotenv`, are followed. Those of the agent's
  own shell cannot be seen, so the preview names the ones that would win.
- It says that it cannot tell where a value is computed, where a wrapper such as `doppler run` brings the
  variables, and where an earlier step may change the answer, as in `kubectl config use-context prod &&
  kubectl delete pod web`.
"""

from collections.abc import Iterator

from inbox_tray.analysis.analyze import Analysis
from inbox_tray.analysis.shell.destinations import Fact, destinations_of, masked
from inbox_tray.present.findings import Emphasis, Finding, PreviewContext, shown
from inbox_tray.support.place import native
from inbox_tray.support.text import Text

KINDS = {
    "package": Text("Package"),
    "version": Text("Version"),
    "registry": Text("Registry"),
    "tag": Text("Tag"),
    "image": Text("Image"),
    "repository": Text("Repository"),
    "address": Text("Database address"),
    "database": Text("Database"),
    "host": Text("Host"),
    "port": Text("Port"),
    "context": Text("Context"),
    "cluster": Text("Cluster"),
    "server": Text("Server"),
    "namespace": Text("Namespace"),
    "workspace": Text("Terraform workspace"),
    "profile": Text("AWS profile"),
    "region": Text("Region"),
    "account": Text("Account"),
    "project": Text("Hosted project"),
    "environment": Text("Environment"),
}


def destinations(analysis: Analysis, context: PreviewContext) -> Iterator[Finding]:
    found = list(dict.fromkeys(destinations_of(analysis.invocations, analysis.steps, context.disk)))
    for each in found:
        program = shown(each.argv[0])
        yield from (_finding(fact, program, context) for fact in each.facts)
        if not each.complete:
            yield Finding(
                Text("What {program} aims at cannot be fully told beforehand.", program=program),
                Emphasis.UNKNOWN,
            )
    if names := dict.fromkeys(name for each in found for name in each.overriding):
        text = Text(
            "The agent's shell cannot be seen from here. If it sets {names}, that counts instead.",
            names=shown(" / ".join(names)),
        )
        yield Finding(text, Emphasis.INFO)


def _finding(fact: Fact, program: str, context: PreviewContext) -> Finding:
    kind, value = KINDS[fact.kind], shown(masked(fact.value))
    if not fact.file:
        return Finding(
            Text("{kind}: {value} (from the {program} command)", kind=kind, value=value, program=program),
            Emphasis.INFO,
        )
    home, file = native(context.disk.place.home), context.name(fact.file)
    file = f"~{file.removeprefix(home)}" if file.startswith((f"{home}/", f"{home}\\")) else file
    return Finding(
        Text("{kind}: {value} (from {file})", kind=kind, value=value, file=shown(file)), Emphasis.INFO
    )
