"""The sentence for each reason why the workspace could not tell."""

from inbox_tray.disk import CannotTell, Obstacle
from inbox_tray.present.findings import shown
from inbox_tray.support.place import native
from inbox_tray.support.text import Text


def explain(error: CannotTell) -> Text:
    subject = shown(error.subject)
    return {
        Obstacle.OUT_OF_TIME: Text("Time ran out before everything was checked."),
        Obstacle.NO_FOLDER: Text("The folder that this runs in is not known, so it cannot be checked."),
        Obstacle.NOT_HERE: Text("{path} cannot be located on this computer.", path=native(subject)),
        Obstacle.COMPLEX_PATTERN: Text("The pattern {pattern} is too complex to check.", pattern=subject),
        Obstacle.NO_GIT: Text("Git was not found on this computer, so the repository cannot be checked."),
        Obstacle.NO_REPOSITORY: Text("At present there is no git repository in {path}.", path=subject),
        Obstacle.GIT_FAILED: Text("Git could not check the repository: {cause}", cause=subject),
        Obstacle.REPOSITORY_TOO_LARGE: Text("The repository is too large to check."),
        Obstacle.FILES_ELSEWHERE: Text(
            "This repository keeps its files elsewhere, so they cannot be checked."
        ),
        Obstacle.UNKNOWN_TO_GIT: Text('Git does not know "{name}" here at present.', name=subject),
        Obstacle.GIT_REDIRECTED: Text("This command gives git settings of its own, so it cannot be checked."),
        Obstacle.UNCLEAR_PUSH: Text("Which branches this push changes cannot be told beforehand."),
        Obstacle.UNCLEAR_TARGETS: Text("What this would remove cannot be told beforehand."),
    }[error.obstacle]
