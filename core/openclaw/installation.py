"""Where OpenClaw keeps its state, agents and workspaces, by the host's own rules."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from core.openclaw.config import (
    agent_entries,
    channel_accounts,
    load_config,
    lookup,
    lookup_dict,
    lookup_list,
    lookup_text,
    whole_number,
)
from core.openclaw.owners import Owners, read_paired
from core.openclaw.paths import Paths, first_existing
from core.openclaw.tool_policy import ToolPolicy, read_tool_policy
from core.text.patterns import lazy
from core.text.strings import md5, one_line
from core.wording import UsageProblem, problems

DEFAULT_LOAD_CAP = 20_000
DATABASE_NAME = "openclaw-agent.sqlite"
_SHARED_DATABASE = "state/openclaw.sqlite"
_CONFIG_NAMES = ("openclaw.json", "clawdbot.json")
# Such as "- **Name:** Clawd 🦞". The template's hint is in brackets, and is no name.
_OWN_NAME = lazy(r"(?im)^[-* ]*(?:name|名字|名称|姓名)[* ]*[:：][* ]*([^\W_][\w .-]{1,30})")

_Settings = dict[str, Any]


class Agent(Struct, frozen=True):
    id: str
    name: str
    workspace: Path
    written_as: Path | None  # its workspace in the host's configuration, where that names one
    session_folders: tuple[Path, ...]
    databases: tuple[Path, ...]
    load_cap: int  # characters of one file that the host puts in the prompt
    heartbeat_target: tuple[str, str]  # a channel, `last`, `owner` or `none`; and the chat, if one is named

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.name.lower() not in ("", self.id) else self.id

    @property
    def names(self) -> list[str]:
        """Its id, its name in the configuration, and the name in its `IDENTITY.md`."""
        try:
            own = _OWN_NAME.search((self.workspace / "IDENTITY.md").read_text("utf-8", "replace"))
        except OSError:
            own = None
        return [name for name in (self.id, self.name, own[1].strip() if own else "") if name]


class Installation(Struct, frozen=True):
    state: Path
    config: Path | None
    agents: tuple[Agent, ...]
    default_agent: str
    zone_name: str
    owners: Owners
    owner_chats: tuple[str, ...]  # `channel:id`, in the case that the owner typed
    bots: frozenset[str]  # digests of the chat credentials that the host itself uses
    plugins: frozenset[str]  # those that its configuration turns on
    plugin_folders: frozenset[str]  # those that it loads plugins from
    mcp_servers: frozenset[str]
    tools: ToolPolicy

    @property
    def shared_database(self) -> Path:
        return self.state / _SHARED_DATABASE

    def agent(self, name: str) -> Agent:
        """Find an agent by id, or else by the name that the owner gave it."""
        wanted = name.strip().lower()
        matches = [agent for agent in self.agents if agent.id == wanted]
        matches += [agent for agent in self.agents if wanted and agent.name.lower() == wanted]
        matches = matches or [agent for agent in self.agents if wanted in map(str.lower, agent.names)]
        if not matches:
            known = ", ".join(agent.id for agent in self.agents)
            raise UsageProblem(problems.UNKNOWN_AGENT(name=name[:64], known=known))
        return matches[0]

    def uses_bot(self, app_id_or_token: str) -> bool:
        return md5(app_id_or_token) in self.bots

    def unlisted_agents(self) -> list[str]:
        """Agents that left transcripts but are no longer in the roster."""
        return sorted(set(_agents_on_disk(self.state)) - {agent.id for agent in self.agents})


def find_installation(env: Mapping[str, str], user_home: Path) -> Installation:
    paths = Paths(env, Paths(env, user_home).variable("OPENCLAW_HOME") or user_home)
    state = _find_state(paths)
    paths = structs.replace(paths, state=state)
    config_path = paths.variable("OPENCLAW_CONFIG_PATH") or first_existing([state / name for name in _CONFIG_NAMES])
    has_config = config_path.exists() or paths.variable("OPENCLAW_CONFIG_PATH") is not None
    roots = [paths.expand(root) for root in env.get("OPENCLAW_INCLUDE_ROOTS", "").split(os.pathsep) if root]
    config = load_config(config_path, roots) if has_config else {}

    roster = _roster(config) or {name: {} for name in ("main", *([] if config else _agents_on_disk(state)))}
    default = _default_agent(config, roster)
    system_agent = normalise_id(lookup_text(config, "agents", "defaults", "systemAgent", "agentId"))
    return Installation(
        state=state,
        config=config_path if has_config else None,
        agents=tuple(_agent(name, entry, name == default, config, state, paths) for name, entry in roster.items()),
        default_agent=default or (system_agent if system_agent in roster else next(iter(roster))),
        zone_name=lookup_text(config, "agents", "defaults", "userTimezone"),
        owners=Owners.from_config(config, read_paired(state, state / _SHARED_DATABASE)),
        owner_chats=_owner_chats(config),
        bots=_bots(config, env),
        plugins=_plugins(config),
        plugin_folders=frozenset(map(str, lookup_list(config, "plugins", "load", "paths"))),
        mcp_servers=frozenset(lookup_dict(config, "mcp", "servers")),
        tools=read_tool_policy(config),
    )


def normalise_id(name: str) -> str:
    name = name.strip().lower()
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,63}", name):
        return name
    return re.sub(r"[^a-z0-9_-]+", "-", name).strip("-")[:64] or "main"


def _find_state(paths: Paths) -> Path:
    if chosen := paths.variable("OPENCLAW_STATE_DIR"):
        places = [chosen]
    elif paths.profile:
        places = [paths.home / f".openclaw{paths.profile}"]
    else:
        places = [paths.home / ".openclaw", paths.home / ".clawdbot"]
    for place in places:
        if any((place / name).exists() for name in (*_CONFIG_NAMES, "agents", "workspace")):
            return place
    raise UsageProblem(problems.NO_OPENCLAW(places=", ".join(map(str, places))))


def _agents_on_disk(state: Path) -> list[str]:
    return sorted(
        path.name for path in state.glob("agents/*") if path.is_dir() and path.name == normalise_id(path.name)
    )


def _roster(config: _Settings) -> dict[str, _Settings]:
    roster: dict[str, _Settings] = {}
    for name, entry in agent_entries(config):
        roster.setdefault(normalise_id(name), entry)
    return roster


def _is_modern(config: _Settings) -> bool:
    return bool(lookup(config, "agents", "entries") or lookup(config, "agents", "ownership"))


def _default_agent(config: _Settings, roster: dict[str, _Settings]) -> str | None:
    """The agent that gets the default workspace. From 2026.8 on, there may be none."""
    marked = [name for name, entry in roster.items() if entry.get("default") is True]
    if len(roster) == 1 or not _is_modern(config):
        return next(iter(marked or roster))
    return marked[0] if len(marked) == 1 and lookup(config, "agents", "ownership") != "explicit" else None


def _workspace(name: str, is_default: bool, config: _Settings, state: Path, paths: Paths) -> Path:
    """The workspace of an agent that names none. Where releases disagree, the folder that exists is the right one."""
    base = lookup_text(config, "agents", "defaults", "workspace")
    if not is_default:
        beside = state / f"workspace-{name}"
        if not base:
            return beside
        return paths.expand(base) / name if _is_modern(config) else first_existing([beside, paths.expand(base) / name])
    if base:
        return paths.expand(base)
    current = paths.variable("OPENCLAW_WORKSPACE_DIR") or state / "workspace"
    if _is_modern(config):
        return current
    return first_existing([current, paths.home / ".openclaw" / f"workspace{paths.profile}"])


def _agent(name: str, entry: _Settings, is_default: bool, config: _Settings, state: Path, paths: Paths) -> Agent:
    folder = state / "agents" / name
    sessions, databases = [folder / "sessions"], [folder / "agent" / DATABASE_NAME]
    if agent_dir := lookup_text(entry, "agentDir"):
        databases.append(paths.expand(agent_dir) / DATABASE_NAME)
    if store := lookup_text(config, "session", "store"):
        index = paths.expand(store.replace("{agentId}", name))
        sessions.append(index.parent)
        databases += [index.with_suffix(".sqlite"), index.with_name(DATABASE_NAME)]
        databases.append(index.parent.parent / "agent" / DATABASE_NAME)
    workspace = lookup_text(entry, "workspace")
    place = paths.expand(workspace) if workspace else _workspace(name, is_default, config, state, paths)
    written = workspace or (lookup_text(config, "agents", "defaults", "workspace") if is_default else "")
    cap = whole_number(entry.get("bootstrapMaxChars") or lookup(config, "agents", "defaults", "bootstrapMaxChars"))

    def heartbeat(key: str) -> str:
        return str(lookup(entry, "heartbeat", key) or lookup(config, "agents", "defaults", "heartbeat", key) or "")

    return Agent(
        id=name,
        name=one_line(lookup_text(entry, "name") or lookup_text(entry, "identity", "name")),
        workspace=place.resolve(),
        written_as=paths.as_written(written) if written else None,
        session_folders=tuple(dict.fromkeys(sessions)),
        databases=tuple(dict.fromkeys(databases)),
        load_cap=cap if cap and cap > 0 else DEFAULT_LOAD_CAP,
        heartbeat_target=(heartbeat("target"), heartbeat("to")),
    )


def _owner_chats(config: _Settings) -> tuple[str, ...]:
    entries = (str(entry).strip() for entry in lookup_list(config, "commands", "ownerAllowFrom"))
    return tuple(entry for entry in entries if re.fullmatch(r"(?!user:)[a-z][\w-]*:[^*\s]+", entry))


def _bots(config: _Settings, env: Mapping[str, str]) -> frozenset[str]:
    credentials = set()
    for channel, account in channel_accounts(config):
        if lookup(account, "enabled") is not False and lookup(config, "channels", channel, "enabled") is not False:
            name = str(lookup(account, "appId") or lookup_text(account, "token"))
            name = re.sub(r"\$\{(\w+)\}", lambda variable: env.get(variable[1], ""), name)
            credentials.add(name or (env.get("DISCORD_BOT_TOKEN", "") if channel == "discord" else ""))
    return frozenset(md5(name) for name in credentials if name)


def _plugins(config: _Settings) -> frozenset[str]:
    entries = {} if lookup(config, "plugins", "enabled") is False else lookup_dict(config, "plugins", "entries")
    return frozenset(name for name, entry in entries.items() if lookup(entry, "enabled") is not False)
