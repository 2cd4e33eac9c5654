"""The variables whose values are known without asking the agent's shell."""

import re
from collections.abc import Mapping
from functools import lru_cache

from inbox_tray.analysis.shell.model import Scope
from inbox_tray.analysis.shell.words import Doubt, Word
from inbox_tray.support.place import Place

STEERING = re.compile(
    r"PATH|IFS|ENV|BASH_ENV|CDPATH|HOME|SHELL|PS4|PROMPT_COMMAND|(?:LD|DYLD)_\w+|\w*(?:PAGER|EDITOR|ASKPASS)"
    r"|GIT_(?!AUTHOR|COMMITTER)\w+|LESS\w+|\w+_CONFIG_PATH"
)
"""Setting one of these can make a harmless program run another."""

_USUALLY = {
    "XDG_CONFIG_HOME": ".config",
    "XDG_DATA_HOME": ".local/share",
    "XDG_STATE_HOME": ".local/state",
    "XDG_CACHE_HOME": ".cache",
    "CARGO_HOME": ".cargo",
    "GOPATH": "go",
    "NVM_DIR": ".nvm",
    "ZDOTDIR": "",
    "ZSH": ".oh-my-zsh",
    "HISTFILE": ".bash_history",
    "KUBECONFIG": ".kube/config",
    "ONEDRIVE": "OneDrive",
}
_SYSTEM = {
    "SYSTEMDRIVE": "C:",
    "HOMEDRIVE": "C:",
    "SYSTEMROOT": "C:/Windows",
    "WINDIR": "C:/Windows",
    "PROGRAMFILES": "C:/Program Files",
    "PROGRAMFILES(X86)": "C:/Program Files (x86)",
    "PROGRAMDATA": "C:/ProgramData",
    "ALLUSERSPROFILE": "C:/ProgramData",
    "PUBLIC": "C:/Users/Public",
    "PSHOME": "C:/Program Files/PowerShell/7",
    "COMSPEC": "cmd",
}


@lru_cache(maxsize=16)
def _environment(home: str, temp: str, windows: bool) -> Mapping[str, Word]:
    guessed = {name: f"{home}/{folder}" for name, folder in _USUALLY.items()} | {"SHELL": "bash"}
    known = {"HOME": home, "USERPROFILE": home, "TMPDIR": temp, "TEMP": temp, "TMP": temp}
    known |= {"APPDATA": f"{home}/AppData/Roaming", "LOCALAPPDATA": f"{home}/AppData/Local"}
    if windows:
        known |= {**_SYSTEM, "HOMEPATH": home[2:]}
    return {
        name: Word(text, Doubt.UNKNOWN if name in guessed else Doubt.NONE)
        for name, text in (guessed | known).items()
    }


def value_of(name: str, scope: Scope, place: Place) -> Word | None:
    """Shells that ignore case keep and ask for their names in upper case."""
    if (value := scope.variables.get(name)) is not None:
        return value
    if scope.where != "here":
        return Word("~") if name == "HOME" else None
    if name == "PWD" or (name == "CD" and scope.language == "cmd"):
        return scope.cwd if scope.cwd.text else None
    if name == "PROFILE" and scope.language == "pwsh":
        folder = "Documents/PowerShell" if place.windows else ".config/powershell"
        return Word(f"{place.home}/{folder}/Microsoft.PowerShell_profile.ps1")
    return _environment(place.home, place.scratch[0], place.windows).get(name)
