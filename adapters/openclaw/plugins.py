"""OpenClaw's command line: its plugins and MCP servers."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from adapters.system.programs import Programs

NAME = "clawdiary"


@dataclass(frozen=True)
class HostPlugins:
    programs: Programs

    @cached_property
    def _install_help(self) -> str:
        return " ".join(self.programs.run("openclaw", "plugins", "install", "--help").split())

    @property
    def refuses_spawning(self) -> bool:
        """Whether this release refuses a plugin that starts a program itself, as 2026.4.1 does."""
        return "dangerous-code install blocking" in self._install_help

    def install(self, folder: Path) -> None:
        """Releases differ in which flags they know, and in whether hooks need leave to read conversations."""
        consents = "--accept-capabilities" in self._install_help
        flags = ("--force", "--accept-capabilities") if consents else ()
        self.programs.run("openclaw", "plugins", "install", "--link", str(folder), *flags)
        self.programs.run("openclaw", "config", "set", f"plugins.entries.{NAME}.enabled", "true")
        grant = self.programs.run if consents else self.programs.attempt
        grant("openclaw", "config", "set", f"plugins.entries.{NAME}.hooks.allowConversationAccess", "true")

    def uninstall(self) -> None:
        self.programs.run("openclaw", "plugins", "uninstall", NAME, "--force")

    def remove_entry(self) -> None:
        """An uninstall leaves a disabled one. It fails where there is none, which is as good."""
        self.programs.attempt("openclaw", "config", "unset", f"plugins.entries.{NAME}")

    def change_lists(self, changes: Mapping[str, list[str] | None]) -> None:
        for path, names in changes.items():
            words = ("unset", path) if names is None else ("set", path, json.dumps(names))
            self.programs.run("openclaw", "config", *words)

    def remove_server(self) -> None:
        self.programs.run("openclaw", "mcp", "unset", NAME)
