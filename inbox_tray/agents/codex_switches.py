"""What makes Codex skip the person's hooks, in each layer of its settings."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from inbox_tray.agents.codex_config import CodexConfig
from inbox_tray.agents.switches import Switches, managed_hooks_only, switched_off, working_folders
from inbox_tray.support.text import Text

MANAGED = Path("C:/ProgramData/OpenAI/Codex" if os.name == "nt" else "/etc/codex")
PROFILES = "*.config.toml"
_HOOKS_SETTING = r"\s*(?:\S*features\b.*hooks\W*=(?!\s*true\s*$)|hooks\b)"
SWITCHES = Switches(
    programs=("codex",),
    options={
        "--disable": r"(?:codex_)?hooks$",
        **dict.fromkeys(("-c", "--config"), _HOOKS_SETTING),
        "--ignore-user-config": "",  # which holds the trust in the hooks
    },
    commands=("features disable hooks", "features disable codex_hooks", "mcp add", "plugin add"),
    homes=("CODEX_HOME",),
)


def managed_paths() -> tuple[Path, Path, Path]:
    """The administrator's requirements, overrides and defaults."""
    return MANAGED / "requirements.toml", MANAGED / "managed_config.toml", MANAGED / "config.toml"


def problems(own: CodexConfig, user_home: Path) -> Iterator[Text]:
    requirements, overrides, defaults = map(CodexConfig.read_file, managed_paths())
    if requirements.data.get("allow_managed_hooks_only") is True:
        yield managed_hooks_only(requirements.path, "allow_managed_hooks_only")
    for config in (requirements, overrides, *(() if own.hooks_feature() else (defaults,))):
        yield from (managed_hooks_only(config.path, line) for line in _lines_against(config))
    for config in (own, *map(CodexConfig.read_file, _further_layers(own, user_home))):
        yield from (switched_off(config.path, line) for line in _lines_against(config))


def _lines_against(config: CodexConfig) -> list[str]:
    # Earlier versions keep their profiles in the same file.
    tables = [(), *(("profiles", name) for name in config.table("profiles"))]
    features = filter(None, (config.hooks_feature(*table) for table in tables))
    return list(dict.fromkeys(f"{name} = false" for name, is_on in features if not is_on))


def _further_layers(own: CodexConfig, user_home: Path) -> list[Path]:
    """The profiles, and the projects. Codex reads the settings of a project only if it is trusted."""
    trust = {Path(name): own.table("projects", name).get("trust_level") for name in own.table("projects")}
    projects = [folder for folder, level in trust.items() if level == "trusted"]
    projects += [folder for folder in working_folders(user_home) if folder not in trust]
    layers = [folder / ".codex" / "config.toml" for folder in projects]
    with suppress(OSError):
        layers += sorted(own.path.parent.glob(PROFILES))
    return [path for path in layers if path != own.path]
