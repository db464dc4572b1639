import json

import pytest

from core.openclaw.installation import find_installation
from core.wording import UsageProblem


def install(home, config, folder=".openclaw", name="openclaw.json", **env):
    (home / folder).mkdir(parents=True, exist_ok=True)
    text = config if isinstance(config, str | bytes) else json.dumps(config)
    (home / folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return find_installation(env, home)


def workspaces(found, home):
    return {agent.id: str(agent.workspace.relative_to(home)) for agent in found.agents}


@pytest.mark.parametrize(
    ("folder", "name", "env"),
    [
        (".openclaw", "openclaw.json", {"OPENCLAW_PROFILE": "default"}),
        (".openclaw-work", "openclaw.json", {"OPENCLAW_PROFILE": "work"}),
        (".clawdbot", "clawdbot.json", {}),
        ("elsewhere", "openclaw.json", {"OPENCLAW_STATE_DIR": "~/elsewhere"}),
        ("other/.openclaw", "openclaw.json", {"OPENCLAW_HOME": "~/other"}),
        (".openclaw", "mine.json", {"OPENCLAW_CONFIG_PATH": "~/.openclaw/mine.json"}),
    ],
)
def test_the_state_folder_is_found_as_the_host_finds_it(tmp_path, folder, name, env):
    (tmp_path / folder / "agents").mkdir(parents=True)
    found = install(tmp_path, {}, folder, name, **env)
    assert found.state == tmp_path / folder
    assert found.config == tmp_path / folder / name


def test_without_openclaw_the_message_says_where_it_looked(tmp_path):
    with pytest.raises(UsageProblem, match=r"\.openclaw, .*\.clawdbot.*OPENCLAW_STATE_DIR"):
        find_installation({}, tmp_path)


@pytest.mark.parametrize("empty_file", [False, True])
def test_a_state_folder_without_a_configuration_works(tmp_path, empty_file):
    (tmp_path / ".openclaw/agents/coder").mkdir(parents=True)
    if empty_file:
        (tmp_path / ".openclaw/openclaw.json").touch()
    found = find_installation({}, tmp_path)
    assert workspaces(found, tmp_path) == {"main": ".openclaw/workspace", "coder": ".openclaw/workspace-coder"}


@pytest.mark.parametrize(
    ("agents", "expected", "default"),
    [
        ({}, {"main": ".openclaw/workspace"}, "main"),
        (
            {"list": [{"id": "My Coder!"}, {"id": "b", "default": True}]},
            {"my-coder": ".openclaw/workspace-my-coder", "b": ".openclaw/workspace"},
            "b",
        ),
        (
            {"defaults": {"workspace": "~/w"}, "list": [{"id": "a"}, {"id": "b"}]},
            {"a": "w", "b": ".openclaw/workspace-b"},
            "a",
        ),
        ({"entries": {"solo": {}}, "list": [{"id": "old"}]}, {"solo": ".openclaw/workspace"}, "solo"),
        (
            {"defaults": {"workspace": "~/w"}, "entries": {"a": {"default": True}, "b": {}}},
            {"a": "w", "b": "w/b"},
            "a",
        ),
        (
            {
                "ownership": "explicit",
                "defaults": {"systemAgent": {"agentId": "b"}},
                "entries": {"main": {}, "b": {"workspace": "${WORK}/b"}},
            },
            {"main": ".openclaw/workspace-main", "b": "w/b"},
            "b",
        ),
    ],
)
def test_rosters_and_workspaces(tmp_path, agents, expected, default):
    found = install(tmp_path, {"agents": agents}, WORK=str(tmp_path / "w"))
    assert workspaces(found, tmp_path) == expected
    assert found.default_agent == default


def test_an_old_release_keeps_a_profiles_workspace_in_the_plain_folder(tmp_path):
    (tmp_path / ".openclaw/workspace-work").mkdir(parents=True)
    found = install(tmp_path, {}, ".openclaw-work", OPENCLAW_PROFILE="work")
    assert workspaces(found, tmp_path) == {"main": ".openclaw/workspace-work"}


def test_includes_merge_in_order_and_siblings_win(tmp_path):
    parts = tmp_path / ".openclaw/parts"
    parts.mkdir(parents=True)
    (parts / "a.json5").write_text("{list: [{id: 'a'}], defaults: {$include: 'zone.json5', bootstrapMaxChars: 900}}")
    (parts / "zone.json5").write_text("{userTimezone: 'Asia/Tokyo', bootstrapMaxChars: 1,}")
    (parts / "b.json5").write_text("// the second\n{list: [{id: 'b'}]}")
    found = install(tmp_path, "{agents: {$include: ['parts/a.json5', './parts/b.json5']}}")
    assert [(agent.id, agent.load_cap) for agent in found.agents] == [("a", 900), ("b", 900)]
    assert found.zone_name == "Asia/Tokyo"


@pytest.mark.parametrize("cap", ["8000.0", "'8000'", "8e3"])
def test_a_number_however_it_is_written_and_a_name_without_terminal_codes(tmp_path, cap):
    (found,) = install(
        tmp_path, f"{{agents: {{list: [{{id: 'a', name: '\x1b[32m小助手', bootstrapMaxChars: {cap}}}]}}}}"
    ).agents
    assert found.name == "小助手"
    assert found.load_cap == 8000


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_configuration_saved_on_windows_reads_the_same(tmp_path, encoding):
    found = install(tmp_path, '{\r\n"agents": {"list": [{"id": "a", "name": "管家"}]}}'.encode(encoding))
    assert found.agent("管家").id == "a"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{\ntoken: 'hush',\nagents: {{", "near line 3"),
        ("[]", "object"),
        ("{$include: 'openclaw.json'}", "circle"),
        ("{$include: '../outside.json'}", "outside"),
        ("{$include: 'gone.json'}", "gone.json: No such file"),
        ("{$include: 5}", "list of paths"),
        ("{agents: {list: [{id: 'a', workspace: '${NOWHERE}'}]}}", "NOWHERE"),
        pytest.param(" " * 3_000_000, "2 MB", id="huge"),
    ],
)
def test_a_bad_configuration_is_named_and_not_quoted(tmp_path, text, cause):
    with pytest.raises(UsageProblem, match=cause) as raised:
        install(tmp_path, text)
    assert "hush" not in str(raised.value)
