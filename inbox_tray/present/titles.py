"""A headline's words for what a step names, and for where it aims."""

from collections.abc import Sequence

from inbox_tray.analysis.aims import Aim, target_of
from inbox_tray.step import Step
from inbox_tray.support.text import Text, counted

ACTS = {
    "delete": Text("Deletes {name}"),
    "delete-volume": Text("Deletes the volume {name}"),
    "delete-namespace": Text("Deletes the namespace {name}"),
    "delete-deployment": Text("Deletes the deployment {name}"),
    "uninstall": Text("Uninstalls the release {name}"),
    "deploy": Text("Deploys {name}"),
    "publish": Text("Publishes {name}"),
    "merge": Text("Merges pull request {name}"),
    "drop-table": Text("Drops the table {name}"),
    "drop-database": Text("Drops the database {name}"),
    "drop-schema": Text("Drops the schema {name}"),
    "empty-table": Text("Empties the table {name}"),
    "delete-rows": Text("Deletes rows of {name}"),
    "update-rows": Text("Changes rows of {name}"),
}
_BY_EFFECT = {
    "force-pushes": Text("Force push to {target}"),
    "deletes-remote-ref": Text("Deletes {target} on the remote"),
}


def title(plain: Text, step: Step, own: Aim | None, aims: Sequence[Aim]) -> Text:
    """`plain` says what the step does without naming anything. The call's other aims are never left out."""
    text = _of_step(plain, step, own) if own else plain
    others = [aim for aim in aims if aim is not own]
    if elsewhere := target_of(aim for aim in others if not own or aim.target != own.target):
        return Text("{act}, and also acts on {target}", act=text, target=elsewhere)
    if more := sum(bool(aim.act) for aim in others):
        return counted(more, "{act}, and 1 more step", "{act}, and {count} more steps", act=text)
    return text


def _of_step(plain: Text, step: Step, aim: Aim) -> Text:
    act = Text(ACTS[aim.act].template, name=aim.thing) if aim.act else plain
    if not aim.target or (aim.act == "publish" and aim.thing.startswith(aim.target)):
        return act
    if step.program == "git" and not step.remote:
        known = (text for effect, text in _BY_EFFECT.items() if effect in step.effects)
        return Text(next(known, Text("Pushes to {target}")).template, target=aim.target)
    if not aim.act and step.effects_elsewhere == {"changes-other-machine"}:
        return Text("Changes something on {target}", target=aim.target)
    if aim.act in ("publish", "deploy") or (not aim.act and step.effects & {"publishes", "deploys"}):
        return Text("{act} to {target}", act=act, target=aim.target)
    if step.remote:
        return Text("{act} on {target}", act=act, target=aim.target)
    return Text("{act} in {target}", act=act, target=aim.target)
