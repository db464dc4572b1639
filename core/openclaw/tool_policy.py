"""Which agents the host's tool policy hides a plugin's tools from, and the least change that shows them."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from msgspec import Struct

from core.openclaw.config import lookup, lookup_dict, lookup_list, lookup_text

PROFILES = ("coding", "messaging")  # these admit MCP tools by themselves, and a plugin's only by name
_READS_PROFILES = (2026, 9, 6)  # from this release on, a plugin's manifest can join a profile
_GLOBAL = "tools"

Changes = dict[str, list[str] | None]  # new values by their path in the configuration; None takes one out


class Scope(Struct, frozen=True):
    """The `tools` block of the whole host, or of one agent."""

    path: str = _GLOBAL
    agent: str = ""
    profile: str = ""
    allow: tuple[str, ...] = ()
    also: tuple[str, ...] | None = None  # an agent's list, even an empty one, replaces the host's
    deny: tuple[str, ...] = ()
    in_sandbox: tuple[str, ...] = ()


class ToolPolicy(Struct, frozen=True):
    whole: Scope = Scope()
    agents: tuple[Scope, ...] = ()
    reads_profiles: bool = False

    def hiding(self, plugin: str, tool: str) -> dict[str, list[str]]:
        """Return the agents that cannot see the tool, under the path of the setting to change."""
        names, found = (plugin, tool, "group:plugins"), dict[str, list[str]]()
        for agent in self.agents:
            if path := self._listed_out(agent, names) or self._profiled_out(agent, names):
                found.setdefault(path, []).append(agent.agent)
        return found

    def to_show(self, plugin: str, tool: str) -> Changes:
        """Return the `alsoAllow` lists that let the plugin past a profile. An `allow`, a `deny` or `minimal` stands."""
        changes: Changes = {}
        is_shared_with_minimal = any(self._profile(agent) == "minimal" and agent.also is None for agent in self.agents)
        for agent in self.agents:
            if self._profile(agent) in PROFILES and self._profiled_out(agent, (plugin, tool, "group:plugins")):
                scope = self._also_of(agent)
                if not (scope.allow or (scope is self.whole and is_shared_with_minimal)):
                    changes[f"{scope.path}.alsoAllow"] = [*(scope.also or ()), plugin]
        return changes

    def to_take_back(self, plugin: str) -> Changes:
        changes: Changes = {}
        inherited = set(self.whole.also or ()) - {plugin}
        for scope in self.whole, *self.agents:
            if scope.also and plugin in scope.also:
                rest = [name for name in scope.also if name != plugin]
                changes[f"{scope.path}.alsoAllow"] = rest if rest or inherited else None
        return changes

    def _profile(self, agent: Scope) -> str:
        return agent.profile or self.whole.profile

    def _also_of(self, agent: Scope) -> Scope:
        """Return the scope whose `alsoAllow` counts for the agent, or where a new one belongs."""
        is_own = agent.also is not None or (agent.profile and self.whole.also is None)
        return agent if is_own else self.whole

    def _profiled_out(self, agent: Scope, names: Sequence[str]) -> str:
        profile, scope = self._profile(agent), self._also_of(agent)
        is_narrow = profile == "minimal" or (profile in PROFILES and not self.reads_profiles)
        return f"{scope.path}.alsoAllow" if is_narrow and not _matches(scope.also or (), names) else ""

    def _listed_out(self, agent: Scope, names: Sequence[str]) -> str:
        for scope in self.whole, agent:
            if _matches(scope.deny, names):
                return f"{scope.path}.deny"
            if scope.allow and not _matches(scope.allow, names):
                return f"{scope.path}.allow"
            if "bundle-mcp" in scope.in_sandbox and not _matches(scope.in_sandbox, names):
                return f"{scope.path}.sandbox.tools"
        return ""


def read_tool_policy(config: object) -> ToolPolicy:
    agents = [
        _scope(entry, f"agents.entries.{name}.tools", name)
        for name, entry in lookup_dict(config, "agents", "entries").items()
    ] or [
        _scope(entry, f"agents.list[{place}].tools", lookup_text(entry, "id"))
        for place, entry in enumerate(lookup_list(config, "agents", "list"))
    ]
    release = tuple(map(int, re.findall(r"\d{1,6}", lookup_text(config, "meta", "lastTouchedVersion"))))
    return ToolPolicy(_scope(config, _GLOBAL, ""), tuple(agents or [Scope(agent="main")]), release >= _READS_PROFILES)


def _scope(owner: object, path: str, agent: str) -> Scope:
    def names(*keys: str) -> tuple[str, ...]:
        return tuple(map(str, lookup_list(owner, "tools", *keys)))

    return Scope(
        path,
        agent,
        lookup_text(owner, "tools", "profile"),
        names("allow"),
        None if lookup(owner, "tools", "alsoAllow") is None else names("alsoAllow"),
        names("deny"),
        names("sandbox", "tools", "allow") + names("sandbox", "tools", "alsoAllow"),
    )


def _matches(patterns: Iterable[str], names: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern.strip().lower()) for pattern in patterns for name in names)
